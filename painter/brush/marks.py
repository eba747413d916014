"""Strokes that have their places, and the tints that they would like. The chain's colors finish them."""

from typing import Any, NamedTuple

import numpy as np

from painter.base.arrays import Array, grouped
from painter.base.kernel import kernel
from painter.color.oklab import VIVID, nearest, to_lab, to_rgb
from painter.model.palette import Palette
from painter.model.strokes import FREE, Strokes, Tip

WIDEST_TINT = 0.13  # with chroma doubled, so a tint is mostly lighter or darker
INSIDE = 0.96  # of the way to the border with the next color
RUN = 256  # places that are searched at once


class Marks(NamedTuple):
    """One row a stroke, in canvas units."""

    points: Array
    width: Array
    tint: Array  # OKLab
    tip: Array
    region: Array
    softness: Array
    dryness: Array
    wash: Array  # whether it fills its region

    @classmethod
    def of(cls, points: Array, width: Any, tint: Array, **style: Any) -> "Marks":
        """Round, free, crisp and loaded unless `style` says otherwise. One value serves for every stroke."""
        usual = {"width": width, "tip": Tip.ROUND, "region": FREE, "softness": 0.0, "dryness": 0.0, "wash": False}
        columns = {name: np.array(np.broadcast_to(value, len(points))) for name, value in (usual | style).items()}
        return cls(points=points, tint=tint, **columns)

    @classmethod
    def joined(cls, *parts: "Marks") -> "Marks":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def middles(self) -> Array:
        return self.points[:, self.points.shape[1] // 2]

    def painted(self, states: Array, palette: Palette) -> Strokes:
        color = tinted(self.tint - palette.lab[states], states, palette)
        return Strokes(self.points, self.width, color, self.tip, self.region, self.softness, self.dryness)


def borders_of(palette: Array) -> Array:
    """For each color and each other, a vector whose product with a lean from the first is 1 at their border."""
    apart = palette - palette[:, None]
    return 2 * apart / (np.square(apart).sum(2, keepdims=True) + 1e-12)


def in_canvas(places: Array, height: int) -> Array:
    """Complex places in the pixels of a picture this high, as x and y in canvas units."""
    return np.stack([places.real, places.imag], -1) / height


def tinted(lean: Array, states: Array, palette: Palette) -> Array:
    """Each stroke leans from its palette color as far as it likes, but stays nearer that one than any other."""
    lab, borders = palette.lab, borders_of(palette.lab)
    share = np.minimum(1, WIDEST_TINT / (np.linalg.norm(lean * VIVID, axis=1) + 1e-9))
    for state in np.unique(states):
        own = states == state
        share[own] = np.minimum(share[own], INSIDE / (borders[state] @ lean[own].T).max(0).clip(1e-9))
    rgb = palette.rgb[states]
    astray = np.flatnonzero(lean.any(1))
    # Rounding to 8 bits, or to the gamut, can carry a tint over the border.
    for retreat in (1, 0.85, 0.5):
        tried = to_rgb(lab[states[astray]] + retreat * share[astray, None] * lean[astray])
        kept = nearest(to_lab(tried), lab) == states[astray]
        rgb[astray[kept]] = tried[kept]
        astray = astray[~kept]
    return rgb


def tour(places: Array, kinds: Array, start: Array) -> Array:
    """Reorders the places but not their kinds, each time going to the nearest one that is left of the next kind."""
    order, starts = grouped(kinds)
    x, y = np.ascontiguousarray(np.vstack([places[order], start]).T, np.float32)
    visited = np.empty(len(kinds), np.int32)
    _tour(x, y, order, starts[:-1].copy(), starts[1:].copy(), kinds.astype(np.int32), visited)
    return visited


@kernel
def _tour(x: Array, y: Array, number: Array, firsts: Array, ends: Array, wanted: Array, visited: Array) -> None:
    """The last of `x` and `y` is the start. A visited place is overwritten by the first that is left of its kind."""
    here_x, here_y = x[-1], y[-1]
    for turn in range(len(wanted)):
        first, end = firsts[wanted[turn]], ends[wanted[turn]]
        least, best = np.int32(2**31 - 1), first
        for start in range(first, end, RUN):  # a plain minimum is vectorized, where a search for its place is not
            gap = least
            for other in range(np.uint32(start), np.uint32(min(start + RUN, end))):
                gap = min(gap, np.int32((x[other] - here_x) ** 2 + (y[other] - here_y) ** 2))
            if gap < least:
                least, best = gap, start
        while np.int32((x[best] - here_x) ** 2 + (y[best] - here_y) ** 2) > least:
            best += 1
        here_x, here_y, visited[turn] = x[best], y[best], number[best]
        x[best], y[best], number[best] = x[first], y[first], number[first]
        firsts[wanted[turn]] += 1
