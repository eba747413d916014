"""The strokes that one edit added to a painting: further walks, from a matrix of their own."""

from dataclasses import dataclass

import numpy as np

from painter.base.arrays import Array, hold
from painter.base.errors import PainterError
from painter.markov.chain import Chain
from painter.model.edit import Edit
from painter.model.palette import Palette


@dataclass(frozen=True, eq=False)
class Retouch:
    edit: Edit
    chain: Chain  # the one that was sampled
    palette: Palette  # its colors, in the order of `chain.names`; a recoloring may bring some that the artist lacks
    start: int  # its strokes are the painting's from `start` up to, but not including, `stop`
    stop: int
    area: Array  # a coarse grid over the canvas, true wherever a pixel may have changed

    def __post_init__(self) -> None:
        if self.palette.names != self.chain.names or not 0 < self.start < self.stop:
            raise PainterError("a retouch's palette or strokes do not match its chain")
        hold(self, "area", np.bool_, (None, None), 0, 1)
        if not self.area.any():
            raise PainterError("a retouch has no area")

    @property
    def box(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of its area, as shares of the canvas."""
        (height, width), (rows, columns) = self.area.shape, np.nonzero(self.area)
        left, top, right, bottom = (int(edge) for edge in (columns.min(), rows.min(), columns.max(), rows.max()))
        return left / width, top / height, (right + 1) / width, (bottom + 1) / height

    def covers(self, x: float, y: float) -> bool:
        height, width = self.area.shape
        return 0 <= x < 1 and 0 <= y < 1 and bool(self.area[int(y * height), int(x * width)])
