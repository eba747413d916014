"""Layouts that need no scene: strokes lie side by side in the order of the walk, so that transitions can be seen."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.brush.marks import Marks
from painter.color.oklab import squared_distances
from painter.model.strokes import Tip
from painter.scenes.geometry import TAU, lengths, points, wander

PAPERS = np.linspace((0.97, 0.002, 0.01), (0.85, 0.002, 0.01), 5)  # in OKLab, the best first
CHARCOALS = np.linspace((0.2, 0.002, -0.006), (0.3, 0.002, -0.006), 3)
Laid = tuple[Array, Array, Array]  # each stroke's line, its width, and how much lighter it is than its color

ONE_ROW = 9  # squares that fit in one row of a square canvas
STRIP_BORDER, WEAVE_BORDER = 0.07, 0.045
STEPS = 400  # along a ribbon


@dataclass(frozen=True)
class PathLayout:
    lay: Callable[[int, float, Generator], Laid]  # this many strokes, on a canvas of this shape
    strokes: int | None  # None for a single walk, which ends by itself
    sequences: float  # its odds under `auto`, for an artist without pictures
    dark: float = 0.0  # the chance of a charcoal ground, and not a paper one
    dryness: float = 0.08

    def arrange(self, colors: Array, aspect: float, rng: Generator) -> tuple[Marks, Array]:
        """The marks, and a ground that is shifted so that none is lost against it."""
        lines, widths, light = self.lay(len(colors), aspect, rng)
        marks = Marks.of(lines, widths, colors + np.outer(light, (1, 0, 0)), tip=Tip.SQUARE, dryness=self.dryness)
        grounds = CHARCOALS if rng.random() < self.dark else PAPERS
        return marks, grounds[squared_distances(grounds, colors[:2000]).min(1).clip(0, 0.04**2).argmax()]


def _strip(count: int, aspect: float, rng: Generator) -> Laid:
    """One walk from START to END, as a row of squares. A long walk wraps like text."""
    border = STRIP_BORDER * min(aspect, 1)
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


def _weave(count: int, aspect: float, rng: Generator) -> Laid:
    """The walks as threads, laid side by side in a basket weave that winds down the canvas."""
    border = WEAVE_BORDER * min(aspect, 1)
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


def _ribbons(count: int, aspect: float, rng: Generator) -> Laid:
    """The walks as flowing bands, stroke beside stroke, to and fro down the canvas."""
    bands = int(np.clip(round(np.sqrt(count / aspect) * rng.uniform(0.27, 0.36)), 1, count))
    x = np.linspace(-0.02, aspect + 0.02, STEPS)
    # Each band swells and pinches a little after the one above, so that together they fold like cloth.
    lag, span = rng.uniform(0.08, 0.2) * rng.choice([-1, 1]), rng.uniform(0.8, 1.4)
    shifted = (x + lag * np.arange(bands)[:, None] * 12 / bands).ravel()
    girth = np.exp(wander(rng, shifted, span, 2, 0.25)).reshape(bands, STEPS) * rng.uniform(0.7, 1.3, (bands, 1))
    edges = np.vstack([np.zeros(STEPS), girth.cumsum(0) / girth.sum(0)])
    edges = edges * 1.04 - 0.02 + 0.09 * np.sin(np.pi * edges) * wander(rng, x, 1.5, 1)

    shares, ribbons = np.diff(np.arange(bands + 1) * count // bands), []
    for band, depth in enumerate(np.diff(edges, axis=0)):
        spent = np.cumsum(depth**-0.5)
        borders = np.interp(np.linspace(spent[0], spent[-1], shares[band] + 1), spent, x)[:: -1 if band % 2 else 1]
        middles = (borders[1:] + borders[:-1]) / 2
        top, deep = np.interp(middles, x, edges[band]), np.interp(middles, x, depth)
        ribbons.append([middles, top, deep, np.abs(np.diff(borders)), np.log(deep / depth.mean())])
    middles, top, deep, widths, light = np.hstack(ribbons)[..., None]
    return points(middles, top + deep * (0.03, 0.5, 0.97)), 1.04 * widths[:, 0], 0.035 * light


LAYOUTS = {
    "strip": PathLayout(_strip, strokes=None, sequences=0.4, dryness=0.0),
    "weave": PathLayout(_weave, strokes=1500, sequences=0.7, dark=1.0),
    "ribbons": PathLayout(_ribbons, strokes=1500, sequences=1.0, dark=0.5),
}
