"""Profiles, paintings and exports on disk."""
