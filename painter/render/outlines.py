"""Gives the regions' outlines a slight wobble, as if they were painted or carved by hand.

Every point moves by an amount that depends on its place alone, so neighbors still meet and a hairline stays whole.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.kernel import kernel
from painter.model.strokes import Regions
from painter.render.grain import speckle
from painter.render.medium import Wobble
from painter.render.simd.records import VectorRecord, lane_fields, scalar_fields, vectorized
from painter.render.simd.vectors import LANES, Vector

_WAVELENGTHS = Wobble(sway=0.05, tremor=0.008, fray=0.0014)
_FINEST_STEP, _STEP_PIXELS = _WAVELENGTHS.fray / 4, 1.5
_BORDER = 0.01  # outlines settle over this distance as they near the canvas's edge, so that no gap opens there
_POLYGON = np.dtype(scalar_fields("left top right bottom") + scalar_fields("start stop region", np.int32), align=True)
_COORDINATES = np.dtype(lane_fields("values"), align=True)


class Outlines(NamedTuple):
    x: Array  # the corners of every polygon, end to end
    y: Array
    polygons: Array  # each one's box, its range of corners and its region


@vectorized
def _shift(xs: VectorRecord, ys: VectorRecord, aspect: Vector, pixel: Vector, amounts: Any) -> None:
    x, y = xs.values, ys.values
    free_x, free_y = (x.at_most(aspect - x) * (1 / _BORDER)).clip(), (y.at_most(1 - y) * (1 / _BORDER)).clip()
    for amount, size in zip(amounts, _WAVELENGTHS, strict=True):
        xs.values += speckle(x, y, pixel, size, 0.4).height * amount * free_x
        ys.values += speckle(y + 1, x, pixel, size, 0.7).height * amount * free_y


@kernel(_nrt=False)
def _wobble(xs: Array, ys: Array, aspect: float, pixel: float, amounts: Wobble) -> None:
    for row in range(len(xs)):
        _shift(xs[row], ys[row], aspect, pixel, amounts)


def _divided(x: Array, y: Array, starts: Array, step: float, view: Array) -> tuple[Array, Array, Array]:
    """The same polygons, with a corner wherever an edge crosses a line of one shared grid within the view."""
    following = np.arange(1, len(x) + 1)
    following[starts[1:] - 1] = starts[:-1]
    run, rise = x[following] - x, y[following] - y
    steep = np.abs(rise) > np.abs(run)
    begin, change = np.where(steep, y, x), np.where(steep, rise, run)
    low = np.maximum(np.minimum(begin, begin + change), np.where(steep, view[1], view[0]))
    high = np.minimum(np.maximum(begin, begin + change), np.where(steep, view[3], view[2]))
    while np.maximum(high - low, 0).sum() > step * limits.REGION_POINTS:
        step *= 2
    first, last = np.floor(low / step) + 1, np.ceil(high / step) - 1
    corners = np.maximum(last - first + 1, 0).astype(np.intp) + 1
    ends = corners.cumsum()
    # How far along its edge the first new corner lies, and the next ones after that.
    per_line = step / np.where(corners > 1, change, 1)
    offset = (np.where(change > 0, first, last) - begin / step) * per_line
    stride = np.abs(per_line)
    index = np.arange(ends[-1]) - np.repeat(ends - corners + 1, corners)
    share = np.repeat(offset, corners) + index * np.repeat(stride, corners)
    share[ends - corners] = 0
    x, y = (np.repeat(place, corners) + np.repeat(move, corners) * share for place, move in ((x, run), (y, rise)))
    return x, y, np.append(0, ends)[starts]


def outlines_of(regions: Regions, aspect: float, amounts: Wobble, pixel: float, view: Array) -> Outlines:
    """The regions' polygons for a picture whose pixels have this size, with their wobble where it shows in `view`."""
    starts = regions.starts - regions.starts[0]
    x, y = regions.points[regions.starts[0] : regions.starts[-1]].T.astype(float)
    wobbles = any(amounts) and len(x) > 0
    if wobbles:
        step = _FINEST_STEP * 2 ** max(math.ceil(math.log2(_STEP_PIXELS * pixel / _FINEST_STEP)), 0)
        margin = 2 * (sum(amounts) + step)
        x, y, starts = _divided(x, y, starts, step, view + np.array([-margin, -margin, margin, margin]))
    points = np.zeros((2, -(-len(x) // LANES) * LANES), np.float32)
    points[0, : len(x)], points[1, : len(x)] = x, y
    if wobbles:
        _wobble(*points.view(_COORDINATES), aspect, pixel, amounts)
    polygons, corners = np.empty(len(regions.region), _POLYGON), points[:, : len(x)]
    polygons["left"], polygons["top"] = np.minimum.reduceat(corners, starts[:-1], axis=1)
    polygons["right"], polygons["bottom"] = np.maximum.reduceat(corners, starts[:-1], axis=1)
    polygons["start"], polygons["stop"], polygons["region"] = starts[:-1], starts[1:], regions.region
    return Outlines(points[0], points[1], polygons)
