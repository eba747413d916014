"""The walks as threads, laid side by side in a basket weave that winds down the canvas."""

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.scenes.geometry import TAU, lengths, points
from painter.scenes.paths.layout import Laid, PathLayout

BORDER = 0.045


def lay(count: int, aspect: float, rng: Generator) -> Laid:
    border = BORDER * min(aspect, 1)
    wide, tall = aspect - 2 * border, 1 - 2 * border
    wanted = max(count / rng.choice([5, 7, 9, 12]), 1)
    rows = int(np.clip(round(np.sqrt(wanted * tall / wide)), 1, wanted))
    columns = max(int(wanted / rows), 1)
    # Each block holds a whole number of threads, and the blocks are visited to and fro.
    block = np.arange(count) * rows * columns // count
    first = np.searchsorted(block, np.arange(rows * columns + 1))
    threads = np.diff(first)[block]
    place = (np.arange(count) - first[block] + 0.5) / threads
    row, column = np.divmod(block, columns)
    back = row % 2 == 1
    column = np.where(back, columns - 1 - column, column)
    upright = (row + column) % 2 == 0
    along = np.linspace(0.01, 0.99, 5) + rng.normal(0, 0.012, (count, 1))
    across = np.where(upright & back, 1 - place, place)
    swell, speeds, phases = rng.uniform(0.25, 0.55), TAU * rng.integers(1, 4, 2), rng.uniform(0, TAU, 2)

    def laid(across: Array) -> Array:
        """The cloth billows: its blocks swell and crowd, while its hem stays straight."""
        within = points(across[:, None], along)
        within = np.where(upright[:, None, None], within, within[..., ::-1])
        flat = (points(column, row)[:, None] + within) / (columns, rows)
        billow = swell * np.sin(speeds * flat) / speeds * np.cos(2.5 * flat[..., ::-1] + phases)
        return border + (flat + billow) * (wide, tall)

    lines = laid(across)
    width = 0.9 * lengths(laid(across + 1 / threads) - lines)[:, 2]
    return lines, width, rng.normal(np.where(upright, 0.018, -0.018), 0.008)


LAYOUT = PathLayout(lay, strokes=1500, sequences=0.7, dark=1.0)
