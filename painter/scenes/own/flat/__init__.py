"""New compositions from samples that were traced into shapes. `scene.py` is the place to start."""
