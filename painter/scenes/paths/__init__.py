"""Layouts that lay the strokes side by side, in the order of the walk."""
