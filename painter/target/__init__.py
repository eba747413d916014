"""The middle stage: draws a scene as the small picture that the strokes will aim at."""
