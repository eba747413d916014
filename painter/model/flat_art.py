"""A sample taken apart into shapes: bands that run from side to side, and motifs that lie on them.

Lengths are shares of the sample's height, and y runs down. Colors are 8-bit sRGB.
"""

from functools import cached_property
from typing import Annotated

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import require
from painter.model.arrays import Bytes, zeros
from painter.model.checks import Checked, Share, within
from painter.model.scene import Outline
from painter.model.strokes import REACH, Corners, Lengths

LAYERED, STRIPES, REPEAT, TILING, SHAPES = "layered", "stripes", "repeat", "tiling", "shapes"
FLAT_LENDERS = {LAYERED: 1, STRIPES: 2, REPEAT: 2, TILING: 1, SHAPES: 3}
LEAST_LENGTH = 1e-3


class Band(Checked):
    """All that lies below one edge, such as a ridge, a row of roofs or a stripe. Nearer bands hide part of it."""

    edge: Corners  # from left to right
    colors: Annotated[Bytes, "colors 3"]  # at even steps from `top` to `bottom`; one color if it is flat
    top: Annotated[float, within(-REACH, REACH)] = 0.0
    bottom: Annotated[float, within(-REACH, REACH)] = 1.0

    def _check(self) -> None:
        require(len(self.edge) >= 2 and len(self.colors), "a band needs an edge and a color")


class Motif(Checked):
    outline: Outline  # one polygon for each part, back to front, around (0, 0)
    colors: Annotated[Bytes, "parts 3"]
    places: Annotated[Lengths, "copies 2"]  # in the sample
    band: int = 0  # on which it lies

    def _check(self) -> None:
        require(0 < len(self.colors) == len(self.outline.sizes), "a motif needs parts, each with a color")
        require(len(self.places) and self.band >= 0, "a motif needs a place")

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


class FlatArt(Checked):
    aspect: Annotated[float, within(1 / REACH, REACH)]
    bands: tuple[Band, ...]  # back to front; the first is the sky or the ground
    motifs: tuple[Motif, ...] = ()
    angle: float = 0.0  # by which the bands are turned, in radians
    steps: Annotated[Lengths, "steps 2"] = zeros(0, 2)  # two that repeat a tiling, or a grid of windows
    tumbled: bool = False  # the motifs lie at any angle
    cover: Share = 0.0  # the share of the picture that they cover
    even: bool = False  # they are strewn evenly over all of it
    bare: bool = False  # the ground is unpainted paper

    def _check(self) -> None:
        on_bands = max((motif.band for motif in self.motifs), default=0) < len(self.bands)
        require(on_bands and len(self.steps) in (0, 2), "a sample's shapes do not fit together")

    def can_be(self, kind: str) -> bool:
        return kind in FLAT_LENDERS and (len(self.bands) > 1 if kind in (LAYERED, STRIPES) else bool(self.motifs))
