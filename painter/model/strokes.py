"""Marks and the regions that they may be clipped to.

Lengths are in canvas units: the canvas is 1 high and `aspect` wide, and y runs down.
"""

from dataclasses import dataclass, fields
from enum import IntEnum
from itertools import pairwise
from typing import Any

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, hold
from painter.base.errors import PainterError

REACH = 4 * limits.ASPECT
FREE = -1
"""The region of a stroke that is clipped to none."""
SCRAPED = -64.0
"""Both coordinates of a stroke that a retouch has scraped off, which lie far off the canvas."""


class Tip(IntEnum):
    ROUND = 0  # reaches half a width past each end point
    SQUARE = 1  # cut off straight at each end point
    POINTED = 2  # full width in the middle, tapering to each end point


@dataclass(frozen=True, eq=False)
class Strokes:
    """Strokes in paint order, one row each. A stroke is a smooth curve through its points."""

    points: Array  # (strokes, points, 2); all the points of a round stroke may coincide, which is a dot
    width: Array
    color: Array  # 8-bit sRGB
    tip: Array
    region: Array
    softness: Array  # the share of the half-width over which the edge fades, from 0 (crisp) to 1
    dryness: Array  # from 0, a loaded brush that covers all of its shape, to 1, a scumble

    def __post_init__(self) -> None:
        hold(self, "points", np.float32, (None, None, 2), -REACH, REACH)
        count, points = self.points.shape[:2]
        if count > limits.STROKES:
            raise PainterError(f"a painting holds at most {limits.STROKES:,} strokes, not {count:,}")
        if not 2 <= points <= limits.STROKE_POINTS:
            raise PainterError(f"a stroke has 2 to {limits.STROKE_POINTS} points, not {points}")
        hold(self, "width", np.float32, (count,), 0, REACH)
        hold(self, "color", np.uint8, (count, 3), 0, 255)
        hold(self, "tip", np.uint8, (count,), 0, max(Tip))
        hold(self, "region", np.int16, (count,), FREE, np.iinfo(np.int16).max)
        hold(self, "softness", np.float32, (count,), 0, 1)
        hold(self, "dryness", np.float32, (count,), 0, 1)

    @classmethod
    def of(cls, points: Any, width: Any, color: Any, **style: Any) -> "Strokes":
        """Round, free, crisp and loaded unless `style` says otherwise. One value serves for every stroke."""
        columns = {"width": width, "tip": Tip.ROUND, "region": FREE, "softness": 0, "dryness": 0} | style
        count = len(points)
        full = {name: np.broadcast_to(values, count) for name, values in columns.items()}
        return cls(points=points, color=np.broadcast_to(color, (count, 3)), **full)

    @classmethod
    def joined(cls, *parts: "Strokes") -> "Strokes":
        return cls(*(np.concatenate([getattr(part, column.name) for part in parts]) for column in fields(cls)))

    @property
    def middles(self) -> Array:
        count = self.points.shape[1]
        return (self.points[:, count // 2] + self.points[:, (count - 1) // 2]) / 2

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, rows: slice | Array) -> "Strokes":
        return Strokes(*(getattr(self, column.name)[rows] for column in fields(self)))


@dataclass(frozen=True, eq=False)
class Regions:
    """Polygons stacked back to front, like cut paper, each filled by the nonzero rule.

    A point belongs to the region of the topmost polygon over it. Many polygons may share one region.
    """

    points: Array  # the corners of every polygon, end to end
    starts: Array  # polygon i is points[starts[i] : starts[i + 1]]
    region: Array

    def __post_init__(self) -> None:
        hold(self, "points", np.float32, (None, 2), -REACH, REACH)
        if len(self.points) > limits.REGION_POINTS:
            raise PainterError(f"a painting's regions hold at most {limits.REGION_POINTS:,} corners")
        hold(self, "region", np.int16, (None,), 0, np.iinfo(np.int16).max)
        hold(self, "starts", np.int32, (len(self.region) + 1,), 0, len(self.points))
        if (np.diff(self.starts) < 3).any():
            raise PainterError("each polygon of a region needs at least three corners")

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
