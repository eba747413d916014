"""Colors placed strokes. Each leans toward the target's color, but stays nearest to the color that the chain drew."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import VIVID, nearest, to_lab, to_rgb
from painter.model.palette import Palette
from painter.model.strokes import Strokes

WIDEST_TINT = 0.13  # with chroma doubled, so a tint is mostly lighter or darker
INSIDE = 0.96  # of the way to the border with the next color


@dataclass(frozen=True, eq=False)
class PlacedStrokes:
    points: Array
    width: Array
    tints: Array  # OKLab
    style: dict[str, Any]  # further fields of `Strokes`
    thing: Array | None = None  # each stroke's place among the things of the scene

    def painted(self, states: Array, learned: Array, palette: Palette) -> Strokes:
        """`learned` is the palette as the tints knew it, before any edit."""
        return Strokes.of(self.points, self.width, tinted(self.tints - learned[states], states, palette), **self.style)


def tinted(lean: Array, states: Array, palette: Palette) -> Array:
    """Each stroke leans from its palette color as far as it likes, but stays nearer that one than any other."""
    lab = palette.lab
    share = np.minimum(1, WIDEST_TINT / (np.linalg.norm(lean * VIVID, axis=1) + 1e-9))
    for state in np.unique(states):
        own, others = states == state, lab - lab[state]
        toward = 2 * lean[own] @ (others / (np.square(others).sum(1, keepdims=True) + 1e-12)).T
        share[own] = np.minimum(share[own], INSIDE / np.maximum(toward.max(1), 1e-9))
    rgb = palette.rgb[states]
    astray = np.flatnonzero(lean.any(1))
    # Rounding to 8 bits, or to the gamut, can carry a tint over the border.
    for retreat in (1, 0.85, 0.5):
        tried = to_rgb(lab[states[astray]] + retreat * share[astray, None] * lean[astray])
        kept = nearest(to_lab(tried), lab) == states[astray]
        rgb[astray[kept]] = tried[kept]
        astray = astray[~kept]
    return rgb
