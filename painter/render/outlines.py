"""Gives the regions' outlines a slight wobble, as if they were painted or carved by hand.

Every point moves by an amount that depends on its place alone, so neighbors still meet and a hairline stays whole.
"""

import math
from typing import NamedTuple

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.kernel import kernel
from painter.model.painting import Surface
from painter.render.grain import speckle
from painter.render.simd import LANES, Vector, VectorRecord, record, vectorized

_WAVELENGTHS = 0.05, 0.008, 0.0014
_FINEST_STEP, _STEP_PIXELS = min(_WAVELENGTHS) / 4, 1.5
_BORDER = 0.01  # outlines settle over this distance as they near the canvas's edge, so that no gap opens there
_POLYGON = record("f4 left top right bottom", "i4 start stop region")
_COORDINATES = record("16f4 values")


class Outlines(NamedTuple):
    x: Array  # the corners of every polygon, end to end
    y: Array
    polygons: Array  # each one's box, its range of corners and its region
    regions: int  # one more than the highest


@vectorized
def _shift(xs: VectorRecord, ys: VectorRecord, aspect: Vector, pixel: Vector, *amounts: Vector) -> None:
    x, y = xs.values, ys.values
    free_x, free_y = (x.at_most(aspect - x) / _BORDER).clip(), (y.at_most(1 - y) / _BORDER).clip()
    for amount, size in zip(amounts, _WAVELENGTHS, strict=True):
        xs.values += speckle(x, y, pixel, size, 0.4).height * amount * free_x
        ys.values += speckle(y + 1, x, pixel, size, 0.7).height * amount * free_y


@kernel
def _wobble(xs: Array, ys: Array, aspect: float, pixel: float, amounts: tuple) -> None:
    for row in range(len(xs)):
        _shift(xs[row], ys[row], aspect, pixel, *amounts)


def _divided(points: Array, starts: Array, step: float, view: Array) -> tuple[Array, Array]:
    """The same polygons, with a corner wherever an edge crosses a line of one shared grid within the view."""
    following = np.arange(1, starts[-1] + 1)
    following[starts[1:] - 1] = starts[:-1]
    edges = points.take(following, 1) - points
    axis = np.abs(edges).argmax(0)  # along which each edge runs farther
    begin, change = axis.choose(points), axis.choose(edges)
    seen = np.clip([begin, begin + change], view[axis], view[2 + axis])
    low, high = seen.min(0), seen.max(0)
    while (high - low).sum() > step * limits.REGION_POINTS:
        step *= 2
    first, last = np.floor(low / step) + 1, np.ceil(high / step) - 1
    corners = (last - first + 2).clip(1).astype(int)
    ends = corners.cumsum()
    # How far along its edge the first new corner lies, and the next ones after that.
    per_line = step / np.where(corners > 1, change, 1)
    offset = (np.where(change > 0, first, last) - begin / step) * per_line
    index = np.arange(ends[-1]) - (ends - corners + 1).repeat(corners)
    share = offset.repeat(corners) + index * np.abs(per_line).repeat(corners)
    share[ends - corners] = 0
    return points.repeat(corners, 1) + edges.repeat(corners, 1) * share, np.append(0, ends)[starts]


def outlines_of(surface: Surface, wobble: tuple[float, ...], pixel: float, view: Array) -> Outlines:
    """The regions' polygons for a picture whose pixels have this size, with their wobble where it shows in `view`."""
    regions, amounts = surface.regions, tuple(np.multiply(wobble, 0.4 + 0.6 * surface.roughness))
    points, starts = regions.points[: regions.starts[-1]].T.astype(float, "C"), regions.starts
    if any(amounts) and points.size:
        step = _FINEST_STEP * 2 ** max(math.ceil(math.log2(_STEP_PIXELS * pixel / _FINEST_STEP)), 0)
        points, starts = _divided(points, starts, step, view + 2 * (sum(amounts) + step) * np.array([-1, -1, 1, 1]))
        points = np.pad(points.astype(np.float32), ((0, 0), (0, -starts[-1] % LANES)))
        _wobble(*points.view(_COORDINATES), float(surface.aspect), pixel, amounts)
    polygons, corners = np.empty(len(regions.region), _POLYGON), points[:, : starts[-1]].astype(np.float32)
    polygons["left"], polygons["top"] = np.minimum.reduceat(corners, starts[:-1], axis=1)
    polygons["right"], polygons["bottom"] = np.maximum.reduceat(corners, starts[:-1], axis=1)
    polygons["start"], polygons["stop"], polygons["region"] = starts[:-1], starts[1:], regions.region
    return Outlines(corners[0], corners[1], polygons, int(regions.region.max(initial=-1)) + 1)
