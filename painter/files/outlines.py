"""Cuts strokes to their regions as true outlines, in whole units.

A vector file could clip each stroke instead, but thousands of clips take a viewer half a minute to draw.
"""

from contextlib import suppress
from functools import cache
from itertools import pairwise

import numpy as np
import pyclipper

from painter.base.arrays import Array
from painter.model.strokes import Regions, Tip

# Rings are kept as arrays: Clipper's nested lists, in such numbers, make the garbage collector stall the window.
Ring = Array
NONZERO = pyclipper.PFT_NONZERO
TOLERANCE = 1.5  # how far, in units, an outline may stray from the true curve
CELLS = 8  # to one canvas unit


class Stencils:
    """What shows of each region, worked out when it is first needed."""

    def __init__(self, regions: Regions, scale: float) -> None:
        corners = np.rint(regions.points * scale).astype(int)
        polygons = [corners[start:stop] for start, stop in pairwise(regions.starts)]
        self._polygons, self._region, self._cell = polygons, regions.region, round(scale / CELLS)
        self._boxes = _boxes(polygons)
        self._shape, self._visible, self._nearby = cache(self._untangled), cache(self._uncovered), cache(self._within)

    def cut(self, shape: list[Ring], region: int) -> list[Ring] | None:
        """The part of a shape that lies in a region, or None if all of it does."""
        if not shape:
            return []
        left, top, right, bottom = (_box(np.concatenate(shape)) // self._cell).tolist()
        part = _clipped(shape, self._nearby(region, left, top, right + 1, bottom + 1), pyclipper.CT_INTERSECTION)
        return None if _area(part) >= _area(shape) - 1 else part

    def _untangled(self, place: int) -> list[Ring]:
        return filled(self._polygons[place])

    def _uncovered(self, region: int) -> tuple[list[Ring], Array]:
        """The region's rings, and their boxes."""
        pieces = []
        for place in np.flatnonzero(self._region == region).tolist():
            box = self._boxes[place]
            above = place + np.flatnonzero(_meeting(self._boxes[place:], box) & (self._region[place:] != region))
            covers = [ring for other in above.tolist() for ring in self._shape(other)]
            pieces += _clipped(self._shape(place), covers, pyclipper.CT_DIFFERENCE)
        rings = _clipped(pieces, [], pyclipper.CT_DIFFERENCE)
        return rings, _boxes(rings)

    def _within(self, region: int, *cells: int) -> list[Ring]:
        """A block of cells of a region: many strokes share it, and it has far fewer corners than the whole."""
        left, top, right, bottom = box = np.multiply(cells, self._cell)
        rings, boxes = self._visible(region)
        near = [rings[place] for place in np.flatnonzero(_meeting(boxes, box))]
        block = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
        return _clipped([block], near, pyclipper.CT_INTERSECTION)


def widened(spine: Array, width: float, tip: int) -> list[Ring]:
    """The shape of a round or square stroke."""
    offset = pyclipper.PyclipperOffset(arc_tolerance=TOLERANCE)
    ends = pyclipper.ET_OPENBUTT if tip == Tip.SQUARE else pyclipper.ET_OPENROUND
    offset.AddPath(spine.tolist(), pyclipper.JT_ROUND, ends)
    return _cleaned(offset.Execute(width / 2))


def filled(polygon: Array) -> list[Ring]:
    """Untangled and wound one way, so that two shapes which overlap cannot cancel out."""
    return _cleaned(pyclipper.SimplifyPolygon(polygon.tolist(), NONZERO))


def _clipped(rings: list[Ring], others: list[Ring], operation: int) -> list[Ring]:
    clipper = pyclipper.Pyclipper()
    for paths, role in ((rings, pyclipper.PT_SUBJECT), (others, pyclipper.PT_CLIP)):
        with suppress(pyclipper.ClipperException):  # they enclose nothing
            clipper.AddPaths([ring.tolist() for ring in paths], role)
    try:
        return [np.array(ring) for ring in clipper.Execute(operation, NONZERO, NONZERO)]
    except pyclipper.ClipperException:  # neither enclosed anything
        return []


def _cleaned(rings: list[list[list[int]]]) -> list[Ring]:
    return [np.array(ring) for ring in pyclipper.CleanPolygons(rings, TOLERANCE) if ring]


def _area(rings: list[Ring]) -> float:
    return sum(pyclipper.Area(ring.tolist()) for ring in rings)


def _box(points: Array) -> Array:
    return np.concatenate([points.min(0), points.max(0)])


def _boxes(rings: list[Ring]) -> Array:
    return np.array([_box(ring) for ring in rings]).reshape(-1, 4)


def _meeting(boxes: Array, box: Array) -> Array:
    return np.asarray(((boxes[:, :2] < box[2:]) & (boxes[:, 2:] > box[:2])).all(1))
