"""Lays dabs over a target picture. Each bends with the brush's direction, and keeps to the form on which it starts."""

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import kernel, step

F = np.float32
DAB = np.dtype([("x", "f4"), ("y", "f4"), ("radius", "f4"), ("reach", "f4"), ("taper", "f4"), ("square", "f4")])
OTHER_FORM = 0.09  # a difference in OKLab at which a dab stops


def dabbed(dabs: Array, heading: Array, form: Array) -> Array:
    """The dab that lies on top at each pixel, or -1. `heading` is the cosine and sine of the brush's direction."""
    top = np.full(form.shape[:2], -1, np.int32)
    _lay(dabs, heading, form, top)
    return top


@kernel(_nrt=False)
def _lay(dabs: Array, heading: Array, form: Array, top: Array) -> None:
    """Sweeps a line across each dab, from its middle to either end, in steps too short to skip a pixel."""
    height, width = top.shape
    for number in range(len(dabs)):
        dab = dabs[number]
        row, column = int(dab.y), int(dab.x)
        steps = int(dab.reach / F(0.6)) + 1
        for side in (F(-1), F(1)):
            x, y, dx, dy = dab.x, dab.y, side * heading[row, column, 0], side * heading[row, column, 1]
            for taken in range(steps):
                along = F(taken) / F(steps)
                across = int(dab.radius * (F(1) - dab.taper * along * along) / F(0.6))
                for offset in range(-across, across + 1):
                    u, v = int(x - F(0.6) * F(offset) * dy), int(y + F(0.6) * F(offset) * dx)
                    if 0 <= u < width and 0 <= v < height and top[v, u] != number and _alike(form, row, column, v, u):
                        top[v, u] = number
                x, y = x + F(0.6) * dx, y + F(0.6) * dy
                if not (0 <= x < width and 0 <= y < height):
                    break
                nx, ny = heading[int(y), int(x), 0], heading[int(y), int(x), 1]
                pull = F(0.15) * (F(1) - dab.square) * (nx * dx + ny * dy)
                dx, dy = dx + pull * nx, dy + pull * ny
                norm = F(1) / np.sqrt(dx * dx + dy * dy)
                dx, dy = dx * norm, dy * norm


@step
def _alike(form: Array, row: int, column: int, v: int, u: int) -> bool:
    lighter, redder, yellower = (
        form[v, u, 0] - form[row, column, 0],
        form[v, u, 1] - form[row, column, 1],
        form[v, u, 2] - form[row, column, 2],
    )
    return bool(lighter * lighter + F(2) * (redder * redder + yellower * yellower) < F(OTHER_FORM**2))
