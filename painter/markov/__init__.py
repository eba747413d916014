"""Markov chains over named states. Nothing here knows of color."""
