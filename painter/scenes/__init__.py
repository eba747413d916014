"""The sources of a scene, which says what a painting shows."""
