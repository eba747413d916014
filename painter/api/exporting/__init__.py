"""Writes paintings to files: one, a batch of seeds, or a set. The formats themselves are in `painter.export`."""
