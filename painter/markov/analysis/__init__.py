"""What a transition matrix implies, such as its steady state."""
