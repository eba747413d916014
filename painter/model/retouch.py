"""The strokes that one edit added to a painting: further walks, from a matrix of their own."""

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import require
from painter.markov.chain import Chain
from painter.model.arrays import Mask
from painter.model.checks import Checked
from painter.model.edit import Edit
from painter.model.palette import Palette


class Retouch(Checked):
    edit: Edit
    chain: Chain  # the one that was sampled
    palette: Palette  # its colors, in the order of `chain.names`; a recoloring may bring some that the artist lacks
    start: int  # its strokes are the painting's from `start` up to, but not including, `stop`
    stop: int
    area: Mask  # a coarse grid over the canvas, true wherever a pixel may have changed

    def _check(self) -> None:
        require(self.palette.names == self.chain.names, "a retouch's palette does not match its chain")
        require(0 < self.start < self.stop and self.area.any(), "a retouch has no strokes or no area")

    @property
    def box(self) -> tuple[float, ...]:
        return box_of(self.area)

    def covers(self, x: float, y: float) -> bool:
        height, width = self.area.shape
        return 0 <= x < 1 and 0 <= y < 1 and bool(self.area[int(y * height), int(x * width)])


def box_of(mask: Array) -> tuple[float, ...]:
    """The left, top, right and bottom of what is true, as shares of the whole."""
    cells = np.argwhere(mask.T)
    return tuple((np.array([cells.min(0), cells.max(0) + 1]) / mask.T.shape).ravel().tolist())
