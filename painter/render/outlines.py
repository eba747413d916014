"""The regions' outlines as a hand would paint or carve them: never quite straight.

Every point moves by an amount that depends on its place alone, so neighbors still meet and a hairline stays whole.
"""

from typing import NamedTuple

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.kernel import kernel
from painter.model.painting import Surface
from painter.render.grain import speckle
from painter.render.medium import Waver
from painter.render.simd.vectors import COUNT, Rows, Vector, lanewise

SWAY, TREMOR, FRAY = 0.05, 0.008, 0.0014  # the lengths over which each part of a `Waver` changes
_FINEST_STEP, _STEP_PIXELS = FRAY / 4, 1.5
_BORDER = 0.01  # outlines settle over this distance as they near the canvas's edge, so that no gap opens there


class Outlines(NamedTuple):
    points: Array
    starts: Array
    region: Array
    boxes: Array  # each polygon's left, top, right and bottom


@lanewise
def _shift(xs: Rows, ys: Rows, aspect: Vector, pixel: Vector, *amounts: Vector) -> None:
    x, y = xs[0], ys[0]
    free_x, free_y = (x.at_most(aspect - x) * (1 / _BORDER)).clip(), (y.at_most(1 - y) * (1 / _BORDER)).clip()
    for amount, size in zip(amounts, (SWAY, TREMOR, FRAY), strict=True):
        xs[0] += speckle(x, y, pixel, size, 0.4).height * amount * free_x
        ys[0] += speckle(y + 1, x, pixel, size, 0.7).height * amount * free_y


@kernel(_nrt=False, fastmath=True)
def _waver(xs: Array, ys: Array, aspect: float, pixel: float, sway: float, tremor: float, fray: float) -> None:
    for row in range(len(xs)):
        _shift(xs[row], ys[row], aspect, pixel, sway, tremor, fray)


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
    share = np.repeat(offset - (ends - corners + 1) * stride, corners) + np.arange(ends[-1]) * np.repeat(
        stride, corners
    )
    share[ends - corners] = 0
    x, y = (np.repeat(place, corners) + np.repeat(move, corners) * share for place, move in ((x, run), (y, rise)))
    return x, y, np.append(0, ends)[starts]


def outlines_of(surface: Surface, waver: Waver, pixel: float, view: Array) -> Outlines:
    regions = surface.regions
    starts = regions.starts - regions.starts[0]
    x, y = regions.points[regions.starts[0] : regions.starts[-1]].T.astype(float)
    amounts = np.multiply(waver, 0.4 + 0.6 * surface.roughness)
    wavers = amounts.any() and len(x) > 0
    if wavers:
        step = _FINEST_STEP * 2 ** max(np.ceil(np.log2(_STEP_PIXELS * pixel / _FINEST_STEP)), 0)
        margin = 2 * (amounts.sum() + step)
        x, y, starts = _divided(x, y, starts, step, view + np.array([-margin, -margin, margin, margin]))
    points = np.zeros((2, -(-len(x) // COUNT) * COUNT), np.float32)
    points[0, : len(x)], points[1, : len(x)] = x, y
    if wavers:
        _waver(*points.reshape(2, -1, COUNT), float(surface.aspect), pixel, *amounts)
    boxes = [extreme.reduceat(axis[: len(x)], starts[:-1]) for extreme in (np.minimum, np.maximum) for axis in points]
    return Outlines(points, starts.astype(np.int32), regions.region, np.stack(boxes, axis=1))
