"""A sample taken apart into shapes: bands that run from side to side, and motifs that lie on them.

Lengths are shares of the sample's height, and y runs down. Colors are 8-bit sRGB.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from painter.base.arrays import Array, checked, hold
from painter.base.errors import PainterError
from painter.model.scene import Outline
from painter.model.strokes import REACH

LAYERED, STRIPES, REPEAT, TILING, SHAPES = "layered", "stripes", "repeat", "tiling", "shapes"
FLAT_LENDERS = {LAYERED: 1, STRIPES: 2, REPEAT: 2, TILING: 1, SHAPES: 3}
LEAST_LENGTH = 1e-3


@dataclass(frozen=True, eq=False)
class Band:
    """All that lies below one edge, such as a ridge, a row of roofs or a stripe. Nearer bands hide part of it."""

    edge: Array  # corners, from left to right
    colors: Array  # at even steps from `top` to `bottom`; one color if it is flat
    top: float = 0.0
    bottom: float = 1.0

    def __post_init__(self) -> None:
        hold(self, "edge", np.float32, (None, 2), -REACH, REACH)
        hold(self, "colors", np.uint8, (None, 3), 0, 255)
        checked([self.top, self.bottom], "a band's top or bottom", float, (2,), -REACH, REACH)
        if len(self.edge) < 2 or not len(self.colors):
            raise PainterError("a band needs an edge and a color")


@dataclass(frozen=True, eq=False)
class Motif:
    outline: Outline  # one polygon for each part, back to front, around (0, 0)
    colors: Array  # of each part
    places: Array  # the x and y of each of its copies in the sample
    band: int = 0  # on which it lies

    def __post_init__(self) -> None:
        hold(self, "colors", np.uint8, (len(self.outline.sizes), 3), 0, 255)
        hold(self, "places", np.float32, (None, 2), -REACH, REACH)
        if not (len(self.colors) and len(self.places)) or self.band < 0:
            raise PainterError("a motif needs a part and a place")

    @cached_property
    def size(self) -> Array:
        """Its width and height."""
        return np.maximum(np.ptp(self.outline.corners, axis=0), LEAST_LENGTH).astype(float)

    @cached_property
    def area(self) -> float:
        """Of its first part, which is the largest."""
        x, y = self.outline.polygons()[0].T.astype(float)
        return max(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2, LEAST_LENGTH**2)

    @cached_property
    def radius(self) -> float:
        return max(float(np.hypot(*self.outline.corners.T).max()), LEAST_LENGTH)


@dataclass(frozen=True, eq=False)
class FlatArt:
    aspect: float
    bands: tuple[Band, ...]  # back to front; the first is the sky or the ground
    motifs: tuple[Motif, ...] = ()
    angle: float = 0.0  # by which the bands are turned, in radians
    steps: Array = field(default_factory=lambda: np.zeros((0, 2)))  # two that repeat a tiling, or a grid of windows
    tumbled: bool = False  # the motifs lie at any angle
    cover: float = 0.0  # the share of the picture that they cover
    even: bool = False  # they are strewn evenly over all of it
    bare: bool = False  # the ground is unpainted paper

    def __post_init__(self) -> None:
        hold(self, "steps", np.float32, (None, 2), -REACH, REACH)
        checked([self.aspect], "the shape of a sample", float, (1,), 1 / REACH, REACH)
        checked([self.cover], "the share that motifs cover", float, (1,), 0, 1)
        if not self.bands or len(self.steps) not in (0, 2) or any(m.band >= len(self.bands) for m in self.motifs):
            raise PainterError("a sample's shapes do not fit together")

    def can_be(self, kind: str) -> bool:
        return kind in FLAT_LENDERS and (len(self.bands) > 1 if kind in (LAYERED, STRIPES) else bool(self.motifs))
