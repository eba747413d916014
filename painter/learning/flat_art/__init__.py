"""Traces flat art into shapes. `kinds.py` is the place to start."""
