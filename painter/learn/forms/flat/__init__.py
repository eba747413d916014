"""Traces flat art, and painted ovals, into shapes. `flat_art.py` is the place to start."""
