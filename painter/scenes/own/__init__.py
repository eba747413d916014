"""The layout `own`: a new composition, from the forms in the artist's samples."""
