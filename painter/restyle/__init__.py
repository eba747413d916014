"""Redraws a plain picture in the manner of a few samples. See docs/restyling.md."""
