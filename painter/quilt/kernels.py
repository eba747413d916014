"""The two searches behind quilting. They work in whole numbers, so every CPU finds the same answer."""

from painter.base.arrays import Array
from painter.base.kernel import kernel


@kernel(_nrt=False)
def mismatches(keys: Array, wanted: Array, weight: Array, corners: Array, totals: Array) -> None:
    """The weighted squared difference between `wanted` and the window of `keys` at each corner (row, column)."""
    for index in range(len(corners)):
        total = 0
        for y in range(wanted.shape[0]):
            row, ours, counted = keys[corners[index, 0] + y, corners[index, 1] :], wanted[y], weight[y]
            for x in range(wanted.shape[1]):
                step = row[x] - ours[x]
                total += step * step * counted[x]
        totals[index] = total


@kernel(_nrt=False)
def spread(distance: Array, side: Array, toll: Array, sweeps: int) -> None:
    """Gives each cell the `side` of the nearest cell at distance 0, where entering a cell costs its toll."""
    height, width = toll.shape
    for sweep in range(sweeps):
        way = 1 - 2 * (sweep % 2)
        for row in range(height):
            y = row if way > 0 else height - 1 - row
            for column in range(width):
                x = column if way > 0 else width - 1 - column
                for neighbor in range(4):
                    v, u = (y, x - way) if neighbor == 3 else (y - way, x + neighbor - 1)
                    if 0 <= v < height and 0 <= u < width:
                        reached = distance[v, u] + toll[y, x] * (2 if neighbor % 2 else 3)
                        if reached < distance[y, x]:
                            distance[y, x], side[y, x] = reached, side[v, u]
