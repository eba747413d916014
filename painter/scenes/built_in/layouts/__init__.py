"""One file for each hand-written layout."""
