"""Finds the skyline of a view, and the parts of a picture that must never come through into a new one."""
