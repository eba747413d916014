"""Painter's own files on disk: profiles, paintings and the last session."""
