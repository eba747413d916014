"""Divides a target picture among the colors that the chain drew, and each color's share into patches."""

import numpy as np

from painter.base.arrays import Array
from painter.brush.placing import Patches
from painter.color.oklab import nearest_on_grid, squared_distances

CELL = 16  # the side of a patch's grid cell, in pixels
GRID_STEP = 0.006  # colors are looked up on a grid this fine, in OKLab
PROBES, BARGAINING = 2500, 12  # pixels and rounds with which the colors' claims are settled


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


def patches_of(wanted: Array, wrong: Array, colors: int) -> Patches:
    """Groups pixels by grid cell and wanted color. In the map `wanted`, the value `colors` means not to paint."""
    height, width = wanted.shape
    columns = -(-width // CELL)
    cell = (
        (np.arange(height, dtype=np.int16) // CELL * columns)[:, None] + np.arange(width, dtype=np.int16) // CELL
    ).ravel()
    cells = int(cell[-1]) + 1
    key = wanted.ravel().astype(np.int32) * cells + cell
    key = np.minimum(key, colors * cells)
    sizes = np.bincount(key, minlength=colors * cells + 1)
    keys = np.append(np.flatnonzero(sizes[:-1]), colors * cells)
    number = np.zeros(len(sizes), np.int32)
    number[keys] = np.arange(len(keys))
    of_pixel = number.take(key)
    pixels, starts = grouped(of_pixel.astype(np.min_scalar_type(len(keys))), len(keys))
    row, column = np.divmod(keys % cells, columns)
    return Patches(
        of_pixel=of_pixel,
        pixels=pixels,
        starts=starts,
        firsts=np.searchsorted(keys, np.arange(colors + 1) * cells),
        x=((column + 0.5) * CELL).astype(np.float32),
        y=((row + 0.5) * CELL).astype(np.float32),
        need=np.bincount(of_pixel, wrong * wrong, len(keys)).astype(np.float32),
        appeal=np.ones(len(keys), np.float32),
    )
