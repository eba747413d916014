"""Paints pictures, edits them, and keeps or repeats them."""
