"""From a chain to random walks."""
