"""The middle stages: from a scene to its plain picture, and from the restyled picture to what the strokes aim at."""
