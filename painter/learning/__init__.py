"""Samples to an artist: traces pictures into strokes, measures the hand, and finds the palette."""
