"""Marks and the regions that they may be clipped to.

Lengths are in canvas units: the canvas is 1 high and `aspect` wide, and y runs down.
"""

from enum import IntEnum
from itertools import pairwise
from typing import Annotated, Any

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, hold
from painter.base.errors import require
from painter.model.arrays import Bytes, Shares, array_of
from painter.model.checks import Checked

REACH = 4 * limits.ASPECT
FREE = -1
"""The region of a stroke that is clipped to none."""
SCRAPED = -64.0
"""Both coordinates of a stroke that a retouch has scraped off, which lie far off the canvas."""
Lengths = Annotated[Array, array_of(np.float32, -REACH, REACH)]
Corners = Annotated[Lengths, "corners 2"]
_MOST_REGIONS = np.iinfo(np.int16).max


class Tip(IntEnum):
    ROUND = 0  # reaches half a width past each end point
    SQUARE = 1  # cut off straight at each end point
    POINTED = 2  # full width in the middle, tapering to each end point


class Strokes(Checked):
    """Strokes in paint order, one row each. A stroke is a smooth curve through its points."""

    points: Annotated[Lengths, "strokes points 2"]  # all those of a round stroke may coincide, which is a dot
    width: Annotated[Array, array_of(np.float32, 0, REACH), "strokes"]
    color: Annotated[Bytes, "strokes 3"]
    tip: Annotated[Array, array_of(np.uint8, 0, max(Tip)), "strokes"]
    region: Annotated[Array, array_of(np.int16, FREE, _MOST_REGIONS), "strokes"]
    softness: Annotated[Shares, "strokes"]  # the share of the half-width over which the edge fades; 0 is crisp
    dryness: Annotated[Shares, "strokes"]  # from 0, a loaded brush that covers all of its shape, to 1, a scumble

    def _check(self) -> None:
        count, points, _ = self.points.shape
        require(count <= limits.STROKES, f"a painting holds at most {limits.STROKES:,} strokes, not {count:,}")
        require(2 <= points <= limits.STROKE_POINTS, f"a stroke has 2 to {limits.STROKE_POINTS} points, not {points}")

    @classmethod
    def of(cls, points: Any, width: Any, color: Any, **style: Any) -> "Strokes":
        """Round, free, crisp and loaded unless `style` says otherwise. One value serves for every stroke."""
        columns = {"width": width, "tip": Tip.ROUND, "region": FREE, "softness": 0, "dryness": 0} | style
        count = len(points)
        full = {name: np.broadcast_to(values, count) for name, values in columns.items()}
        return cls(points=points, color=np.broadcast_to(color, (count, 3)), **full)

    @classmethod
    def joined(cls, *parts: "Strokes") -> "Strokes":
        return cls(*(np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])))

    @property
    def middles(self) -> Array:
        count = self.points.shape[1]
        return (self.points[:, count // 2] + self.points[:, (count - 1) // 2]) / 2

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, rows: slice | Array) -> "Strokes":
        return Strokes(*(column[rows] for column in vars(self).values()))


class Regions(Checked):
    """Polygons stacked back to front, like cut paper, each filled by the nonzero rule.

    A point belongs to the region of the topmost polygon over it. Many polygons may share one region.
    """

    points: Corners  # of every polygon, end to end
    starts: Array  # polygon i is points[starts[i] : starts[i + 1]]
    region: Annotated[Array, array_of(np.int16, 0, _MOST_REGIONS), "polygons"]

    def _check(self) -> None:
        most = limits.REGION_POINTS
        require(len(self.points) <= most, f"a painting's regions hold at most {most:,} corners")
        hold(self, "starts", np.int32, (len(self.region) + 1,), 0, len(self.points))
        require((np.diff(self.starts) >= 3).all(), "each polygon of a region needs at least three corners")

    @classmethod
    def none(cls) -> "Regions":
        return cls.of([], [])

    @classmethod
    def of(cls, polygons: list[Array], region: Any) -> "Regions":
        return cls(np.concatenate([np.zeros((0, 2)), *polygons]), np.cumsum([0, *map(len, polygons)]), region)

    def only(self, chosen: Array) -> "Regions":
        sizes = np.diff(self.starts)
        return Regions(self.points[chosen.repeat(sizes)], np.append(0, sizes[chosen].cumsum()), self.region[chosen])

    def polygons(self) -> list[Array]:
        return [self.points[start:stop] for start, stop in pairwise(self.starts.tolist())]
