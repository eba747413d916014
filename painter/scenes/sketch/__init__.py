"""A rough sketch as a scene: its blobs become things, in the artist's own material."""
