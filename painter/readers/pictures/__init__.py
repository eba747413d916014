"""Reads raster pictures."""
