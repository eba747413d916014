"""Reads sequence files, tables and matrices."""
