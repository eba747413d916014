"""Rescales a table's rows and columns in turn until they have given sums (Sinkhorn 1967)."""

import numpy as np

from painter.base.arrays import Array

ROUNDS = 80
LEAST = 1e-300  # stands for a sum of 0, so that an empty row or column stays empty


def sinkhorn(kernel: Array, rows: Array | float, columns: Array | float) -> Array:
    """The table nearest to `kernel` with these sums. Zeros stay zeros. If no table has both, the rows' are kept."""
    across = np.ones(len(kernel))
    for _ in range(ROUNDS):
        down = columns / np.maximum(across @ kernel, LEAST)
        across = rows / np.maximum(kernel @ (down / down.max()), LEAST)
    return across[:, None] * (kernel * (down / down.max()))


def affinities(cost: Array, blur: float) -> Array:
    """A kernel that favors low costs, in which no row or column is all zeros. A cost of `blur` counts as small."""
    cost = cost.astype(float)
    cost -= cost.min(0)
    return np.exp((cost.min(1, keepdims=True) - cost) / blur).clip(1e-150)
