"""Runs the stages that make one painting: its mood and walks, then its scene, its target picture and its strokes."""
