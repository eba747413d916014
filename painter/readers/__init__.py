"""Reads what people bring: pictures, SVG drawings, sequence files, tables and matrices."""
