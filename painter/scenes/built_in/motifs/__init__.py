"""Things that several layouts draw: skies, trees, houses, boats and flowers."""
