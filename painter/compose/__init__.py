"""From an artist and a recipe to strokes. The chain gives the colors; a layout and the hand place them."""
