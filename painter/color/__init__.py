"""Color spaces and color names. Knows nothing of painting."""
