"""The file formats that a painting or a table can be written in."""
