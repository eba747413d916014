"""Cuts a tile into its regions.

Each block of pixels gets one layer for each region that shows in it, with that region's share of each pixel. A layer
is painted whole, as if its region had no edge, and the shares are applied once, at the end. So neighbors meet with no
seam, and no number of strokes hardens an edge.

Regions are found by a scanline fill with sixteen samples to a pixel, one in each lane. Their outlines first get a
slight wobble, as if they were painted or carved by hand. Every point moves by an amount that depends on its place
alone, so neighbors still meet and a hairline stays whole.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, record
from painter.base.kernel import clamped, kernel, step
from painter.model.painting import Surface
from painter.model.strokes import FREE
from painter.render.grain import speckle
from painter.render.shaders import BLOCK, LAYER, MOST_LAYERS, TILE_BLOCKS, TILE_HEIGHT, TILE_WIDTH
from painter.render.simd import LANES, Mask, Vector, VectorRecord, aligned, bit_count, trailing_zeros, vectorized, where

# Where a pixel is sampled: x, then y. No two samples share a row or column, and from no angle is there a wide gap
# between them, so a hairline meets some however it runs.
_SCATTERED = (np.array([[3, 12, 5, 0, 13, 6, 10, 7, 4, 14, 8, 1, 9, 2, 15, 11], range(LANES)]) + 0.5) / LANES

_EXTENT = record("i4 left top right bottom")
_SAMPLES = record(
    "16i2 region",  # known only in a mixed pixel
    "16i2 turns",  # the change in winding number from the pixel to the left
)
_SCANLINE = record("16f4 sample_x sample_y winding")
_MIXED = -2  # in place of a region, for a pixel whose samples may lie in several
_WORD = 64
_EVERY_LANE = 2**LANES - 1
_UNBOUNDED = 1e30

_WAVELENGTHS = 0.05, 0.008, 0.0014
_FINEST_STEP, _STEP_PIXELS = min(_WAVELENGTHS) / 4, 1.5
_BORDER = 0.01  # outlines settle over this distance as they near the canvas's edge, so that no gap opens there
_POLYGON = record("f4 left top right bottom", "i4 start stop region")
_COORDINATES = record("16f4 values")


class Stencil(NamedTuple):
    layers: Array  # of LAYER
    first_layer: Array  # block b, counted row by row, has the layers from first_layer[b] to first_layer[b + 1]
    extents: Array  # the blocks that each region spans, all zeros if none; the last, which is FREE's, is the tile


class Scan(NamedTuple):
    """Working space. Pixels are counted row by row."""

    owner: Array  # each pixel's region, or _MIXED
    samples: Array  # each pixel's
    crossed: Array  # one bit for each pixel that has turns
    line: Any  # a _SCANLINE
    layers: Array

    @classmethod
    def blank(cls, smooth: bool) -> "Scan":
        pixels, line = TILE_WIDTH * TILE_HEIGHT, aligned(1, _SCANLINE)
        line[0] = (*_SCATTERED, 0) if smooth else (0.5, 0.5, 0)
        crossed, layers = np.zeros(pixels // _WORD, np.int64), np.empty(MOST_LAYERS, LAYER)
        return cls(np.empty(pixels, np.int16), np.zeros(pixels, _SAMPLES), crossed, line[0], layers)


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


def stencil_of(outlines: Outlines, window: Any, scan: Scan) -> Stencil:
    first_layer = np.empty(TILE_BLOCKS + 1, np.int32)
    extents = np.zeros(outlines.regions + 1, _EXTENT)
    extents[FREE] = 0, 0, window["columns"], window["rows"]
    scan.owner.fill(FREE)
    _fill_polygons(scan, window, outlines)
    count = _build_layers(scan, window, first_layer, extents)
    return Stencil(scan.layers.take(np.arange(count)), first_layer, extents)  # much faster than a copy of records


@vectorized
def _count_crossing(pixel: VectorRecord, line: VectorRecord, *crossing: Vector) -> None:
    """Count an edge at each sample for which the first pixel past it lies between `low` and `high`.

    The edge passes through a row of pixels from `top`, where it is at `x`, to `bottom`. Its `way` is 1 if it runs down.
    """
    top, bottom, x, slope, way, low, high = crossing
    past = x + (line.sample_y - top) * slope - line.sample_x
    pixel.turns += where((line.sample_y >= top) & (line.sample_y < bottom) & (past >= low) & (past < high), way, 0)


@vectorized
def _wind(line: VectorRecord, pixel: VectorRecord, carried: Vector) -> Mask:
    """Move a pixel's turns into the winding numbers, and say which samples are now inside the polygon."""
    line.winding = line.winding * carried + pixel.turns
    pixel.turns *= 0
    return line.winding.differs(0)


@vectorized
def _claim_inside(pixel: VectorRecord, line: VectorRecord, owner: Vector, region: Vector) -> None:
    pixel.region = where(line.winding.differs(0), region, where(owner.equals(_MIXED), pixel.region, owner))


@vectorized
def _samples_in(pixel: VectorRecord, region: Vector) -> Mask:
    return pixel.region.equals(region)


@vectorized
def _set_shares(layer: VectorRecord, share: Vector) -> None:
    layer.share = share


@step
def _trace_edge(scan: Scan, width: int, height: int, x0: float, y0: float, x1: float, y1: float) -> None:
    """Record a polygon's edge, given in pixels, as turns in the pixels that it crosses."""
    _, samples, crossed, line, _ = scan
    way = 1.0
    if y0 > y1:  # always downward, so that two polygons agree on an edge that they share
        x0, y0, x1, y1, way = x1, y1, x0, y0, -1.0
    slope = (x1 - x0) / (y1 - y0 + 1e-12)
    for y in range(math.floor(clamped(y0, height)), math.ceil(clamped(y1, height))):
        top, bottom = clamped(y0 - y, 1), clamped(y1 - y, 1)
        enters, leaves = x0 + (y + top - y0) * slope, x0 + (y + bottom - y0) * slope
        left, right = (enters, leaves) if slope > 0 else (leaves, enters)
        first, last = math.floor(clamped(left, width)), math.floor(clamped(right + 1, width))
        for x in range(first, last + (last < width)):
            low, high = -_UNBOUNDED if x == first else x - 1.0, _UNBOUNDED if x == last else x * 1.0
            pixel = np.uint32(y * TILE_WIDTH + x)
            _count_crossing(samples[pixel], line, top, bottom, enters, slope, way, low, high)
            crossed[pixel // _WORD] |= 1 << (x % _WORD)


@step
def _fill_row(scan: Scan, y: int, width: int, region: int) -> None:
    """Give a region the samples of one row that lie inside the polygon just traced, and clear its turns."""
    owner, samples, crossed, line, _ = scan
    start, inside = y * TILE_WIDTH, 0
    word, end = start // _WORD, start + width
    while start < end:
        while word * _WORD < end and crossed[word] == 0:
            word += 1
        stop = word * _WORD + trailing_zeros(crossed[word]) if word * _WORD < end else end
        if inside == _EVERY_LANE:
            for pixel in range(np.uint32(start), np.uint32(stop)):
                owner[pixel] = region
        elif inside:
            for pixel in range(np.uint32(start), np.uint32(stop)):
                _claim_inside(samples[pixel], line, owner[pixel], region)
                owner[pixel] = _MIXED
        if stop < end:
            crossed[word] &= crossed[word] - 1
            inside = _wind(line, samples[stop], inside != 0)
        start = stop


@kernel
def _fill_polygons(scan: Scan, window: Any, outlines: Outlines) -> None:
    """Find the topmost region at every sample of a tile whose pixels all start as FREE."""
    xs, ys, polygons, _ = outlines
    left, top, width, height = window.left, window.top, window.columns * BLOCK, window.rows * BLOCK
    across, down = 1 / window.step_x, 1 / window.step_y
    right, bottom = left + width * window.step_x, top + height * window.step_y
    for polygon in polygons:
        if (polygon.top > bottom) | (polygon.bottom < top) | (polygon.left > right) | (polygon.right < left):
            continue
        x0, y0 = (xs[polygon.stop - 1] - left) * across, (ys[polygon.stop - 1] - top) * down
        for corner in range(polygon.start, polygon.stop):
            x1, y1 = (xs[corner] - left) * across, (ys[corner] - top) * down
            if ((y0 > 0) | (y1 > 0)) & ((y0 < height) | (y1 < height)) & ((x0 < width) | (x1 < width)):
                _trace_edge(scan, width, height, x0, y0, x1, y1)
            x0, y0 = x1, y1
        first, last = clamped((polygon.top - top) * down, height), clamped((polygon.bottom - top) * down, height)
        for y in range(math.floor(first), math.ceil(last)):
            _fill_row(scan, y, width, polygon.region)


@kernel
def _build_layers(scan: Scan, window: Any, first_layer: Array, extents: Array) -> int:
    """Turn what `_fill_polygons` found into layers, and count them."""
    owner, samples, _, _, layers = scan
    count = 0
    for block in range(window.rows * window.columns):
        row, column = divmod(block, window.columns)
        corner, first = (row * TILE_WIDTH + column) * BLOCK, count
        first_layer[block], region, unlike = first, owner[corner], 0
        for lane in range(LANES):
            unlike |= owner[np.uint32(corner + lane // BLOCK * TILE_WIDTH + lane % BLOCK)] ^ region
        if unlike == 0 and region != _MIXED:
            layers[first].region, count = region, first + 1
            _set_shares(layers[first], LANES)
        else:
            for lane in range(LANES):
                pixel, unshared = corner + lane // BLOCK * TILE_WIDTH + lane % BLOCK, _EVERY_LANE
                while unshared:
                    region, taken, index = owner[pixel], _EVERY_LANE, first
                    if region == _MIXED:
                        region = samples[pixel].region[trailing_zeros(unshared)]
                        taken = _samples_in(samples[pixel], region)
                    while index < count and layers[index].region != region:
                        index += 1
                    layer = layers[index]
                    if index == count:
                        layer.region, count = region, count + 1
                        _set_shares(layer, 0)
                    layer.share[lane], unshared = bit_count(taken), unshared & ~taken
        for index in range(first, count):
            layer = layers[index]
            layer.column, layer.row, extent = column, row, extents[layer.region]
            if extent.right == 0:
                extent.left, extent.top = column, row
            extent.left, extent.right = min(extent.left, column), max(extent.right, column + 1)
            extent.bottom = max(extent.bottom, row + 1)
    first_layer[window.rows * window.columns] = count
    return count
