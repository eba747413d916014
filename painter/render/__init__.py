"""Strokes to pixels, at any size: one rasterizer, and the media that it hands each touch to."""
