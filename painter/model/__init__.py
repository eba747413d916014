"""Plain, immutable data: artists, recipes, paintings and strokes. Each checks itself when it is built."""
