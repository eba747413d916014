"""From sequences to counts, and how much memory the counts support."""
