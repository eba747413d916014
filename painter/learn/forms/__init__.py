"""Decides what kind of picture a sample is, and paints out what must never come through into a new one."""
