"""What every layer needs: errors, limits, progress, the cores, and checked arrays."""
