"""The rasterizer that all media share. It finds where each pixel lies in a stroke, and calls the medium's shader.

A stroke's curve is cut into straight segments. Each block of pixels near a segment is measured against it, and each
pixel keeps its coordinates on the nearest one. Last, a tile's layers are dried and merged into pixels.
"""

import math
import threading
from functools import partial
from typing import Any

import numpy as np

from painter.base.arrays import Array, record
from painter.base.kernel import kernel, step
from painter.model.strokes import FREE, Strokes, Tip
from painter.render.curves import beziers
from painter.render.grain import mix
from painter.render.medium import BROAD, half_width
from painter.render.shaders import (
    BLOCK,
    COLORS,
    HIT,
    MOST_LAYERS,
    STROKE,
    STROKE_COORDINATES,
    TILE_BLOCKS,
    TILE_HEIGHT,
    Shaders,
    places,
    run_shader,
)
from painter.render.simd import (
    LANES,
    Mask,
    Number,
    Vector,
    VectorRecord,
    aligned,
    if_any,
    trailing_zeros,
    vectorized,
    where,
)
from painter.render.stencil import Scan, Stencil

_SEGMENT = record(
    "f4 x y heading_x heading_y span",  # where it starts, from the tile's corner; its direction and length
    "f4 start",  # how far along the stroke it starts
    "f4 turn_in turn_out",  # the tangent of half the turn at each end
    "f4 before after",  # how far the stroke's own ends may overhang it
)
_COLUMN_RANGES = record("16i4 first stop")
_MOST_SEGMENTS = 1024
_FLATNESS = 0.08  # how far, in pixels, a straight segment may stray from its curve
_RAGGED_FLATNESS, _RAGGED_SHARE = 0.3, 0.04  # and if the mark's edge is ragged anyway: up to this share of its radius
_SHORTEST, _FAR = 1e-7, 1e6
_TIE_BREAK = 0.004  # around a joint both segments are equally near; this parts them at the miter
_SHARP = 0.5  # the sine of a turn past which a corner is rounded in full
_UNSEEN = -1

_LEVELS = record("16i4 red green blue alpha")  # a block's pixels, from 0 to 255
_RGB = "red", "green", "blue"


def stroke_table(strokes: Strokes, fringe: float, pixel: float) -> tuple[Array, Array, Array, Array]:
    """Each stroke, for one size of pixel: its STROKE, its Bézier pieces, and the top and bottom that it can change."""
    pieces, radius = beziers(strokes), strokes.width / 2
    reach = radius + fringe * np.minimum(radius, BROAD) + pixel * 0.6
    table = np.zeros(len(strokes), STROKE)
    table["red"], table["green"], table["blue"] = strokes.color.T / np.float32(255)
    for name in ("tip", "region", "softness", "dryness"):
        table[name] = getattr(strokes, name)
    table["number"], table["radius"], table["reach"] = np.arange(len(strokes)), radius, reach
    # A curve's largest acceleration, as it is followed from 0 to 1, bounds how far it strays from a chord.
    bend = np.abs(np.diff(pieces, 2, 2)).max((1, 2, 3)) * (6 * pieces.shape[1] ** 2)
    stray = (radius * _RAGGED_SHARE).clip(_FLATNESS * pixel, (_RAGGED_FLATNESS if fringe else _FLATNESS) * pixel)
    table["segments"] = np.ceil(np.sqrt(bend / (8 * stray))).clip(1, _MOST_SEGMENTS)
    (table["left"], tops), (table["right"], bottoms) = pieces.min((1, 2)).T - reach, pieces.max((1, 2)).T + reach
    return table, pieces.copy().view(np.complex64)[..., 0], tops, bottoms


class Scratch(threading.local):
    """Each thread's working space. It has room for the worst tile, but memory that is never touched costs nothing."""

    def __init__(self, smooth: bool) -> None:
        self.scan = Scan.blank(smooth)
        self.laying = (  # for the blocks that one stroke touches
            np.empty(_MOST_SEGMENTS + 1, _SEGMENT),
            aligned(1, _COLUMN_RANGES)[0],  # the columns of blocks near one segment, in sixteen rows of blocks
            np.full(TILE_BLOCKS, _UNSEEN, np.int32),  # each block's row of coordinates
            np.empty(TILE_BLOCKS, np.uint32),  # and each row's block
            aligned(TILE_BLOCKS, STROKE_COORDINATES),
            np.empty(MOST_LAYERS + 1, HIT),
        )
        # For the colors of the layers in one row of blocks, and for the levels of one block.
        self.drying = aligned(MOST_LAYERS * BLOCK // TILE_HEIGHT, COLORS), aligned(1, _LEVELS)[0]


@step
def _flatten(segments: Array, pieces: Array, stroke: Any, corner: complex) -> int:
    """Follows a stroke's curve with straight segments, and gives their number. Places are complex numbers.

    It sets the stroke's length, which is the same from every tile, so threads may share the table.
    """
    count, along, start, heading = 0, 0.0, complex(pieces[0, 0]), 0j
    for index in range(1, stroke.segments + 1):
        place = index * len(pieces) / stroke.segments
        piece = math.ceil(place) - 1
        controls, t, left = pieces[piece], place - piece, piece + 1 - place
        start_part = left * left * (left * controls[0] + 3 * t * controls[1])
        end = start_part + t * t * (3 * left * controls[2] + t * controls[3])
        run, before = end - start, heading.conjugate()
        span = math.sqrt(run.real**2 + run.imag**2)
        if span >= _SHORTEST:
            heading = run * (1 / span)
        elif count or index < stroke.segments:
            continue
        else:  # a dot, whose bristles may run any way
            heading = complex(math.cos(stroke.number), math.sin(stroke.number))
        new, offset, bend = segments[count], start - corner, heading * before
        new.x, new.y, new.heading_x, new.heading_y = offset.real, offset.imag, heading.real, heading.imag
        new.span, new.start, new.turn_in, new.turn_out, new.before, new.after = span, along, 0.0, 0.0, _FAR, _FAR
        if count:
            last = segments[count - 1]
            turn = bend.imag / (1 + bend.real) if bend.real > 0 else math.copysign(1.0, bend.imag)
            last.turn_out, new.turn_in, last.after, new.before = turn, -turn, 0.0, 0.0
        start, along, count = end, along + span, count + 1
    stroke.length = along
    return count


def _inverse(number: Vector) -> Vector:
    return 1 / where(abs(number) < 1e-9, 1e-9, number)


@vectorized
def _find_columns(
    ranges: VectorRecord, segment: VectorRecord, window: VectorRecord, extent: VectorRecord, reach: Vector, top: Vector
) -> Mask:
    """For sixteen rows of blocks from `top`, the columns that meet a rectangle around the segment, if there are any."""
    heading_x, heading_y = segment.heading_x, segment.heading_y
    back = reach * (abs(segment.turn_in) / _SHARP + segment.before).at_most(1)
    ahead = reach * (abs(segment.turn_out) / _SHARP + segment.after).at_most(1)
    middle, half = (segment.span + ahead - back) * 0.5, (segment.span + ahead + back) * 0.5
    # A block meets the rectangle if its center lies in one that is larger by half the distance across its pixels.
    slack_x, slack_y = window.step_x * ((BLOCK - 1) / 2), window.step_y * ((BLOCK - 1) / 2)
    half_x = half * abs(heading_x) + reach * abs(heading_y) + slack_x
    half_y = half * abs(heading_y) + reach * abs(heading_x) + slack_y
    per_along, per_across = _inverse(heading_x), _inverse(heading_y)
    lengthwise = (half + slack_x * abs(heading_x) + slack_y * abs(heading_y)) * abs(per_along)
    sideways = (reach + slack_x * abs(heading_y) + slack_y * abs(heading_x)) * abs(per_across)
    row = top + top.per_lane(range(LANES))
    down = (row + 0.5) * (window.step_y * BLOCK) - (segment.y + middle * heading_y)
    on_middle, on_spine = down * -heading_y * per_along, down * heading_x * per_across
    low = (on_middle - lengthwise).at_least(on_spine - sideways).at_least(-half_x)
    high = (on_middle + lengthwise).at_most(on_spine + sideways).at_most(half_x)
    center, per_column = segment.x + middle * heading_x, (1 / BLOCK) / window.step_x
    ranges.first = first = ((center + low) * per_column - 0.5).ceil().clip(extent.left, extent.right)
    ranges.stop = stop = ((center + high) * per_column + 0.5).floor().clip(extent.left, extent.right)
    return (first < stop) & (abs(down) < half_y) & (row < extent.bottom)


@vectorized
def _measure(
    found: VectorRecord, segment: VectorRecord, window: VectorRecord, column: Vector, row: Vector, seen: Vector
) -> None:
    """Give a block's pixels their coordinates on this segment, wherever it is the nearest so far."""
    x, y = places(window, column, row)
    x, y = x - segment.x, y - segment.y
    heading_x, heading_y, span, turn_in = segment.heading_x, segment.heading_y, segment.span, segment.turn_in
    along, across = x * heading_x + y * heading_y, y * heading_x - x * heading_y
    overhang = along - along.clip(0, span)
    past_end = overhang.clip(-segment.before, segment.after)
    squared = overhang * (overhang + (overhang - past_end) * _TIE_BREAK) + across * across
    # The cross-sections fan from one joint's miter to the next, which leaves no facet between segments.
    turning = turn_in - segment.turn_out
    share = ((along + across * turn_in) / (span + across * turning).at_least(_SHORTEST)).clip()
    turn, along = turn_in - share * turning, segment.start + share * span + past_end
    nearest = where(seen > 0, found.distance_squared, 1e30)
    new = along, across, heading_x - turn * heading_y, heading_y + turn * heading_x
    # The zeros are never kept. They stop LLVM from using masked stores, which are very slow on AMD's processors.
    old = [where(seen > 0, value, 0) for value in (found.along, found.across, found.heading_x, found.heading_y)]
    found.distance_squared = squared.at_most(nearest)
    found.along, found.across, found.heading_x, found.heading_y = map(partial(where, squared < nearest), new, old)


@vectorized
def _within_reach(found: VectorRecord, stroke: VectorRecord) -> Mask:
    margin = stroke.reach - stroke.radius
    reach = half_width(found.along, stroke.length, stroke.radius, stroke.tip) + margin
    cap = where(stroke.tip.equals(Tip.ROUND), stroke.radius, 0) + margin
    return (found.distance_squared < reach * reach) & (found.along > -cap) & (found.along < stroke.length + cap)


@kernel
def lay_strokes(
    shaders: Shaders,
    window: Any,
    stencil: Stencil,
    films: Array,
    blank: bool,
    strokes: Array,
    curves: Array,
    chosen: Array,
    work: tuple,
) -> bool:
    """Paints the chosen strokes on a tile, which is first primed if it is `blank`. Says whether it has changed."""
    layers, first_layer, extents = stencil
    segments, columns, row_of, block_of, coordinates, hits = work
    touched, right = blank, window.left + window.columns * BLOCK * window.step_x
    run_shader(shaders.prime, 0, len(layers) * blank, layers, window, window, films, films)
    for number in chosen:
        stroke, seen_count, hit_count = strokes[number], 0, 0
        extent = extents[stroke.region]
        if stroke.left > right or stroke.right < window.left or extent.right == 0:
            continue
        for index in range(_flatten(segments, curves[number], stroke, complex(window.left, window.top))):
            segment = segments[index]
            for top in range(extent.top, extent.bottom, LANES):
                rows = _find_columns(columns, segment, window, extent, stroke.reach, top)
                while rows:
                    lane = trailing_zeros(rows)
                    rows &= rows - 1
                    for column in range(columns.first[lane], columns.stop[lane]):
                        block = np.uint32((top + lane) * window.columns + column)
                        seen = row_of[block] != _UNSEEN
                        found = np.uint32(row_of[block] if seen else seen_count)
                        _measure(coordinates[found], segment, window, column, top + lane, seen)
                        block_of[found], row_of[block] = block, found
                        seen_count += not seen
        for row in range(seen_count):
            block = block_of[row]
            row_of[block] = _UNSEEN
            near = _within_reach(coordinates[row], stroke) != 0
            for layer in range(first_layer[block], first_layer[block + 1]):
                hit = hits[hit_count]
                hit.coordinates, hit.layer = row, layer
                hit_count += near & ((stroke.region == FREE) | (stroke.region == layers[layer].region))
        if hit_count:
            run_shader(shaders.lay, 0, hit_count, hits, window, stroke, coordinates, films)
            touched = True
    return touched


@vectorized
def _add_layer(total: VectorRecord, colors: VectorRecord, layer: VectorRecord, carried: Vector) -> None:
    share = layer.share / LANES
    for name in (*_RGB, "cover"):
        setattr(total, name, where(carried > 0, getattr(total, name), 0) + getattr(colors, name) * share)


def _on_canvas(place: Vector, size: Number, step: Vector) -> Vector:
    """Along one axis, the share of a pixel that lies on the canvas."""
    # A little steeper, so that an edge on a pixel boundary stays there, despite rounding.
    return (place.at_most(size - place) * (1.04 / step) + 0.5).clip()


@vectorized
def _quantize(
    levels: VectorRecord, total: VectorRecord, window: VectorRecord, column: Vector, row: Vector, transparent: Vector
) -> None:
    """Cut the paint off at the canvas's edges, take the ground out of it if that is to be transparent, and round."""
    x, y = places(window, column, row)
    within = _on_canvas(x + window.left, window.aspect, window.step_x) * _on_canvas(y + window.top, 1, window.step_y)
    cover = total.cover.clip() * within
    weight = if_any(transparent > 0, lambda: where(cover > 1 / 510, within / cover.at_least(1 / 510), 0), within)
    for name in _RGB:
        setattr(levels, name, mix(getattr(window, name), getattr(total, name), weight).clip() * 255 + 0.5)
    levels.alpha = cover * 255 + 0.5


@kernel
def write_pixels(
    shaders: Shaders, window: Any, stencil: Stencil, films: Array, colors: Array, levels: Any, band: Array, left: int
) -> None:
    """Writes the tile into its band, which has an alpha channel if the ground is to be transparent."""
    (layers, first_layer, _), (height, width, channels) = stencil, band.shape
    for row in range(window.rows):
        firsts = first_layer[row * window.columns :]
        run_shader(shaders.dry, firsts[0], firsts[window.columns], layers, window, window, colors, films)
        for column in range(window.columns):
            first, stop = firsts[column], firsts[column + 1]
            total, x, y = colors[first - firsts[0]], left + column * BLOCK, row * BLOCK
            if stop - first > 1:
                for layer in range(first, stop):
                    _add_layer(total, colors[layer - firsts[0]], layers[layer], layer > first)
            _quantize(levels, total, window, column, row, channels > 3)
            for lane in range(LANES):
                if y + lane // BLOCK < height and x + lane % BLOCK < width:
                    pixel = band[np.uint32(y + lane // BLOCK), np.uint32(x + lane % BLOCK)]
                    pixel[0], pixel[1], pixel[2] = levels.red[lane], levels.green[lane], levels.blue[lane]
                    if channels > 3:
                        pixel[3] = levels.alpha[lane]
