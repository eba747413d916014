"""Finds what a painted picture can lend, and paints out its faces and words. `finding.py` is the place to start."""
