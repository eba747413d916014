"""Cuts a tile into its regions.

Each block of pixels gets one layer for each region that shows in it, with that region's share of each pixel. A layer
is painted whole, as if its region had no edge, and the shares are applied once, at the end. So neighbors meet with no
seam, and no number of strokes hardens an edge.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe import numbers

from painter.base.arrays import Array
from painter.base.kernel import kernel
from painter.model.strokes import FREE
from painter.render.outlines import Outlines
from painter.render.simd.stages import BLOCK, ROW
from painter.render.simd.vectors import COUNT, Mask, Rows, Vector, lanewise, where

# Where a pixel is sampled: x, then y. No two samples share a row or column, and from no angle is there a wide gap
# between them, so a hairline meets some however it runs.
SCATTERED = (np.array([[3, 12, 5, 0, 13, 6, 10, 7, 4, 14, 8, 1, 9, 2, 15, 11], range(COUNT)], np.float32) + 0.5) / COUNT
CENTERED = np.full((2, COUNT), 0.5, np.float32)
_MIXED = -2
_WORD = 64
_lowest_bit: Any = numbers.trailing_zeros


class Stencil(NamedTuple):
    first: Array  # block b, counted row by row, has the layers first[b] : first[b + 1]
    place: Array  # each layer's block, as row * ROW + column, and its region
    share: Array  # how many of each pixel's samples are the layer's
    extent: Array  # the first and last column and row of blocks of each region; FREE's, the last, is the whole tile

    @classmethod
    def blank(cls, blocks: int, layers: int, regions: int) -> "Stencil":
        return cls(
            np.empty(blocks + 1, np.int32),
            np.empty((layers, 2), np.int32),
            np.empty((layers, COUNT), np.int8),
            np.empty((regions + 1, 4), np.int16),
        )


class Scan(NamedTuple):
    """Working space."""

    owner: Array  # each pixel's region, unless it is mixed
    samples: Array  # the region at each sample of a mixed pixel
    turns: Array  # the change in winding number at each sample, from the pixel to its left
    crossed: Array  # one bit for each pixel that has turns
    winding: Array

    @classmethod
    def blank(cls, width: int, height: int) -> "Scan":
        return cls(
            np.empty((height, width), np.int16),
            np.empty((height, width, COUNT), np.int16),
            np.zeros((height, width, COUNT), np.int16),
            np.zeros((height, width // _WORD + 1), np.int64),
            np.zeros(COUNT, np.float32),
        )


@lanewise
def _cross(
    turns: Rows,
    pattern: Rows,
    top: Vector,
    bottom: Vector,
    x: Vector,
    slope: Vector,
    low: Vector,
    high: Vector,
    way: Vector,
) -> None:
    """Count an edge at the samples whose first pixel past it lies between `low` and `high`."""
    past = x + (pattern[1] - top) * slope - pattern[0]
    turns[0] += where((pattern[1] >= top) & (pattern[1] < bottom) & (past >= low) & (past < high), way, 0)


@lanewise
def _wind(winding: Rows, turns: Rows, carried: Vector) -> Mask:
    winding[0] = winding[0] * carried + turns[0]
    turns[0] *= 0
    return winding[0].differs(0)


@lanewise
def _claim(samples: Rows, winding: Rows, owner: Vector, region: Vector) -> None:
    samples[0] = where(winding[0].differs(0), region, where(owner.equals(_MIXED), samples[0], owner))


@lanewise
def _holds(samples: Rows, region: Vector) -> Mask:
    return samples[0].equals(region)


@lanewise
def _release(samples: Rows, region: Vector) -> None:
    samples[0] = where(samples[0].equals(region), _MIXED, samples[0])


@kernel(_nrt=False, fastmath=True)
def _trace_edge(
    scan: Scan, pattern: Array, width: int, height: int, x0: float, y0: float, x1: float, y1: float
) -> None:
    way = 1
    if y0 > y1:  # always downward, so that two polygons agree on an edge that they share
        x0, y0, x1, y1, way = x1, y1, x0, y0, -1
    slope = (x1 - x0) / max(y1 - y0, 1e-9)
    for y in range(int(max(y0, 0.0)), math.ceil(min(y1, height))):
        top, bottom = max(y0 - y, 0.0), min(y1 - y, 1.0)
        enters, leaves = x0 + (y + top - y0) * slope, x0 + (y + bottom - y0) * slope
        first = int(min(max(min(enters, leaves), 0.0), width))
        last = int(min(max(max(enters, leaves) + 1, 0.0), width))
        for x in range(first, min(last + 1, width)):
            low, high = -1e30 if x == first else x - 1.0, 1e30 if x == last else x * 1.0
            _cross(scan.turns[y, x], pattern, top, bottom, enters, slope, low, high, way)
            scan.crossed[y, x // _WORD] |= 1 << (x % _WORD)


@kernel(_nrt=False, fastmath=True)
def _fill_row(scan: Scan, y: int, width: int, region: int) -> None:
    owner, start, inside, word = scan.owner[y], 0, 0, 0
    while start < width:
        while word < scan.crossed.shape[1] and scan.crossed[y, word] == 0:
            word += 1
        stop = word * _WORD + _lowest_bit(scan.crossed[y, word]) if word < scan.crossed.shape[1] else width
        if inside == COUNT:
            run = owner[start:stop]
            for x in range(len(run)):
                run[x] = region
        elif inside:
            for x in range(start, stop):
                _claim(scan.samples[y, x], scan.winding, owner[x], region)
                owner[x] = _MIXED
        if stop < width:
            scan.crossed[y, word] &= scan.crossed[y, word] - 1
            inside = _wind(scan.winding, scan.turns[y, stop], inside > 0)
        start = stop


@kernel(_nrt=False, fastmath=True)
def stack(scan: Scan, pattern: Array, window: tuple, outlines: Outlines) -> None:
    """Find the topmost region at every sample of the tile."""
    left, top, step_x, step_y, width, height = window
    points, starts, region, boxes = outlines
    for y in range(height):
        for x in range(width):
            scan.owner[y, x] = FREE
    right, bottom, across, down = left + width * step_x, top + height * step_y, 1 / step_x, 1 / step_y
    for polygon in range(len(region)):
        if (
            boxes[polygon, 1] > bottom
            or boxes[polygon, 3] < top
            or boxes[polygon, 0] > right
            or boxes[polygon, 2] < left
        ):
            continue
        last = starts[polygon + 1] - 1
        x0, y0 = (points[0, last] - left) * across, (points[1, last] - top) * down
        for corner in range(starts[polygon], last + 1):
            x1, y1 = (points[0, corner] - left) * across, (points[1, corner] - top) * down
            if max(y0, y1) > 0 and min(y0, y1) < height and min(x0, x1) < width:
                _trace_edge(scan, pattern, width, height, x0, y0, x1, y1)
            x0, y0 = x1, y1
        first_row = int(max((boxes[polygon, 1] - top) * down - 1, 0.0))
        for y in range(first_row, int(min((boxes[polygon, 3] - top) * down + 2, height))):
            _fill_row(scan, y, width, region[polygon])


@kernel(_nrt=False, fastmath=True)
def _layer_of(stencil: Stencil, first: int, count: int, region: int, column: int, row: int) -> int:
    """The block's layer for this region, which is `count` if it had to be opened."""
    for layer in range(first, count):
        if stencil.place[layer, 1] == region:
            return layer
    stencil.place[count, 0], stencil.place[count, 1] = row * ROW + column, region
    for lane in range(COUNT):
        stencil.share[count, lane] = 0
    extent = stencil.extent[region]
    extent[0], extent[1] = min(extent[0], column), min(extent[1], row)
    extent[2], extent[3] = max(extent[2], column), max(extent[3], row)
    return count


@kernel(_nrt=False, fastmath=True)
def cut(stencil: Stencil, scan: Scan, columns: int, rows: int) -> int:
    """Turn what `stack` found into layers. Gives their number, or 0 if the stencil has too little room."""
    for extent in stencil.extent:
        extent[0], extent[1], extent[2], extent[3] = columns, rows, -1, -1
    count = 0
    for row in range(rows):
        for column in range(columns):
            if count + COUNT * COUNT > len(stencil.place):
                return 0
            first = stencil.first[row * columns + column] = count
            left, top = column * BLOCK, row * BLOCK
            region, unlike = scan.owner[top, left], 0
            for y in range(BLOCK):
                owners = scan.owner[top + y, left:]
                for x in range(BLOCK):
                    unlike |= owners[x] ^ region
            if not unlike and region != _MIXED:
                count = _layer_of(stencil, first, count, region, column, row) + 1
                for lane in range(COUNT):
                    stencil.share[first, lane] = COUNT
                continue
            for lane in range(COUNT):
                y, x = top + lane // BLOCK, left + lane % BLOCK
                owner, samples, sample, unshared = scan.owner[y, x], scan.samples[y, x], 0, COUNT
                while unshared:
                    region, share = owner, COUNT
                    if owner == _MIXED:
                        while samples[sample] == _MIXED:
                            sample += 1
                        region = samples[sample]
                        share = _holds(samples, region)
                        _release(samples, region)
                    layer = _layer_of(stencil, first, count, region, column, row)
                    stencil.share[layer, lane], count, unshared = share, max(count, layer + 1), unshared - share
    stencil.first[rows * columns] = count
    extent = stencil.extent[FREE]
    extent[0], extent[1], extent[2], extent[3] = 0, 0, columns - 1, rows - 1
    return count
