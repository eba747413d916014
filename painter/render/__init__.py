"""Turns strokes into pixels at any size. One rasterizer finds the pixels of a stroke, and a medium colors them."""
