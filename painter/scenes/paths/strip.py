"""One walk from START to END, as a row of squares. A long walk wraps like text."""

import numpy as np
from numpy.random import Generator

from painter.scenes.geometry import points
from painter.scenes.paths.layout import Laid, PathLayout

ONE_ROW = 9  # squares that fit in one row of a square canvas
BORDER = 0.07


def lay(count: int, aspect: float, rng: Generator) -> Laid:
    border = BORDER * min(aspect, 1)
    wide, tall = aspect - 2 * border, 1 - 2 * border
    leading = 1.3 if count < 400 else 1.0
    columns = count if count <= ONE_ROW * aspect else min(int(np.ceil(np.sqrt(count * leading * wide / tall))), count)
    rows = -(-count // columns)
    pitch = min(wide / columns, tall / (leading * (rows - 1) + 1), 0.45)
    row, column = np.divmod(np.arange(count), columns)
    x = aspect / 2 + pitch * (column - (columns - 1) / 2)
    y = 0.5 + pitch * leading * (row - (rows - 1) / 2)
    side = 0.92 * pitch
    squares = points(x[:, None] + side * np.array([-0.5, 0.5]), y[:, None])
    return squares, np.full(count, side), np.zeros(count)


LAYOUT = PathLayout(lay, strokes=None, sequences=0.4, dryness=0.0)
