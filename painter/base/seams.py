"""The cheapest line across a grid of whole-number costs, by dynamic programming."""

from itertools import pairwise

import numpy as np

from painter.base.arrays import Array


def cheapest_totals(costs: Array, climb: int) -> Array:
    """The cost of the cheapest line from the first row to each cell. Each column that it moves costs `climb`.

    Any further axes hold other grids.
    """
    totals = costs.copy()
    slope = climb * np.arange(costs.shape[1], dtype=costs.dtype).reshape(-1, *[1] * (costs.ndim - 2))
    for above, row in pairwise(totals):
        from_left = np.minimum.accumulate(above - slope) + slope
        row += np.minimum(from_left, np.minimum.accumulate((above + slope)[::-1])[::-1] - slope)
    return totals


def cheapest_line(costs: Array, climb: int) -> Array:
    """Its column in each row."""
    totals, columns = cheapest_totals(costs, climb), np.arange(costs.shape[1])
    line = [totals[-1].argmin()]
    for total in totals[-2::-1]:
        line.append((total + climb * np.abs(columns - line[-1])).argmin())
    return np.array(line[::-1])
