"""One file for each view. A view reads its controls, and plans a figure that is worked out on another thread."""
