"""Divides a target picture among the colors that the chain drew, and each color's share into patches."""

from typing import NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import nearest_on_grid, squared_distances

CELL = 16  # the side of a patch's grid cell, in pixels
GRID_STEP = 0.006  # colors are looked up on a grid this fine, in OKLab
PROBES, BARGAINING = 2500, 12  # pixels and rounds with which the colors' claims are settled


class Patches(NamedTuple):
    """A patch is the pixels of one grid cell that want one color."""

    places: Array  # of the pixels, patch by patch, as complex numbers
    starts: Array  # where each patch's pixels begin
    firsts: Array  # each color's first patch
    x: Array
    y: Array
    need: Array  # the sum of its squared errors
    appeal: Array  # falls with each stroke laid there


def wanted_states(colors: Array, palette: Array, counts: Array, give: float) -> Array:
    """The drawn color that should paint each pixel: the nearest, or one up to `give` away that has strokes to spare."""
    drawn = np.flatnonzero(counts).astype(np.int16)
    handicap = _handicaps(colors[:: len(colors) // PROBES + 1], palette[drawn], counts[drawn] / counts.sum(), give)
    return drawn.take(nearest_on_grid(colors, np.column_stack([palette[drawn], handicap**0.5]), GRID_STEP))


def _handicaps(colors: Array, palette: Array, shares: Array, give: float) -> Array:
    """A cost for each color, which rises while it claims more of the picture than its share of the strokes."""
    gaps, handicap = squared_distances(colors, palette), np.full(len(palette), 0.5)
    for turn in range(BARGAINING * (give > 0)):
        claimed = np.bincount((gaps + give**2 * handicap).argmin(1), minlength=len(palette)) / len(colors)
        handicap = (handicap + (claimed - shares) / (claimed + shares) / (2 + turn / 2)).clip(0, 1)
    return (give**2 * handicap).astype(np.float32)


def grouped(keys: Array, count: int) -> tuple[Array, Array]:
    """The places sorted by key, and where each key's begin."""
    starts = np.cumsum([0, *np.bincount(keys, minlength=count)])
    return np.argsort(keys, kind="stable").astype(np.int32), starts


def patches_of(wanted: Array, wrong: Array, colors: int) -> tuple[Patches, Array]:
    """The patches, and each pixel's. In the map `wanted`, the value `colors` means not to paint."""
    y, x = np.arange(len(wanted), dtype=np.int32)[:, None], np.arange(wanted.shape[1], dtype=np.int32)
    shape = colors + 1, len(y) // CELL + 1, x.size // CELL + 1
    key = (wanted * np.int32(shape[1]) + y // CELL) * shape[2] + x // CELL
    used = np.bincount(key.ravel()) > 0
    state, row, column = np.unravel_index(np.flatnonzero(used), shape)
    patch = (used.cumsum() - 1).astype(np.min_scalar_type(len(state))).take(key)  # a short type sorts much faster
    pixels, starts = grouped(patch.ravel(), len(state))
    places = ((x + 0.5).astype(np.complex64) + (y * 1j + 0.5j).astype(np.complex64)).take(pixels)
    need = np.bincount(patch.ravel(), np.square(wrong).ravel())
    numbers = np.array([(column + 0.5) * CELL, (row + 0.5) * CELL, need, np.ones(len(state))], np.float32)
    return Patches(places, starts, np.searchsorted(state, range(colors + 1)), *numbers), patch
