"""The rasterizer that every medium shares: it finds where each stroke touches a tile, and hands that to the medium."""

import math
from typing import NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import kernel
from painter.model.strokes import FREE, Tip
from painter.render.curves import MOST_SEGMENTS
from painter.render.medium import half_width
from painter.render.simd.stages import (
    BLOCK,
    COLOR,
    COLUMNS,
    DRYNESS,
    LEFT,
    LENGTH,
    MARK_ROWS,
    NUMBER,
    RADIUS,
    ROWS,
    SOFTNESS,
    STEP_X,
    STEP_Y,
    TIP,
    TOP,
    run,
)
from painter.render.simd.vectors import Mask, Rows, Vector, aligned, lanewise, where
from painter.render.stencil import Stencil

_X, _Y, _ALONG, _HEADING_X, _HEADING_Y, _SPAN, _TURN_IN, _TURN_OUT = range(8)
_SHORTEST, _FAR = 1e-7, 1e6
_TIE_BREAK = 0.004  # around a joint both segments are equally near; this parts them at the miter
_SHARP = 0.5  # the sine of a turn past which a corner is rounded in full


class StrokeArrays(NamedTuple):
    """Every stroke, made ready for one size of picture."""

    points: Array
    tangents: Array
    segments: Array  # how many straight pieces follow the curve closely enough
    reach: Array  # how far from its spine it can change a pixel
    boxes: Array  # left, top, right and bottom, with the reach
    width: Array
    color: Array
    tip: Array
    region: Array
    softness: Array
    dryness: Array


class Footprint(NamedTuple):
    """Working space: the blocks that one stroke touches."""

    spine: Array  # one row for each straight segment
    mark_of: Array  # each block's row of `marks`, or -1
    block_of: Array
    marks: Array  # where each pixel lies in the stroke

    @classmethod
    def blank(cls, blocks: int) -> "Footprint":
        spine = np.empty((MOST_SEGMENTS + 1, 8))
        return cls(spine, np.full(blocks, -1, np.int32), np.empty(blocks, np.int32), aligned(blocks, MARK_ROWS))


@kernel(_nrt=False, fastmath=True)
def _flatten(spine: Array, knots: Array, tangents: Array, steps: int, number: int) -> int:
    """Follow a curve with straight segments, and give their number."""
    pieces, count, along = len(knots) - 1, 0, 0.0
    x0, y0 = knots[0, 0] * 1.0, knots[0, 1] * 1.0
    for step in range(1, steps + 1):
        place = step * (pieces / steps)
        k = min(int(place), pieces - 1)
        t = place - k
        onward, leaving, arriving = t * t * (3 - 2 * t), t * (1 - t) * (1 - t), t * t * (t - 1)
        x = knots[k, 0] + (knots[k + 1, 0] - knots[k, 0]) * onward + tangents[k, 0] * leaving
        y = knots[k, 1] + (knots[k + 1, 1] - knots[k, 1]) * onward + tangents[k, 1] * leaving
        x, y = x + tangents[k + 1, 0] * arriving, y + tangents[k + 1, 1] * arriving
        span = math.sqrt((x - x0) * (x - x0) + (y - y0) * (y - y0))
        if span < _SHORTEST and (count or step < steps):
            continue
        segment = spine[count]
        segment[_X], segment[_Y], segment[_ALONG], segment[_SPAN] = x0, y0, along, span
        if span < _SHORTEST:  # a dot's bristles may run any way
            segment[_HEADING_X], segment[_HEADING_Y] = math.cos(number), math.sin(number)
        else:
            segment[_HEADING_X], segment[_HEADING_Y] = (x - x0) / span, (y - y0) / span
        segment[_TURN_IN] = segment[_TURN_OUT] = 0
        if count:
            before = spine[count - 1]
            sine = before[_HEADING_X] * segment[_HEADING_Y] - before[_HEADING_Y] * segment[_HEADING_X]
            cosine = before[_HEADING_X] * segment[_HEADING_X] + before[_HEADING_Y] * segment[_HEADING_Y]
            turn = sine / (1 + cosine) if cosine > 0 else math.copysign(1.0, sine)
            before[_TURN_OUT], segment[_TURN_IN] = turn, -turn
        x0, y0, along, count = x, y, along + span, count + 1
    return count


@lanewise
def _measure(
    mark: Rows,
    seen: Vector,
    left: Vector,
    top: Vector,
    step_x: Vector,
    step_y: Vector,
    start: Vector,
    heading_x: Vector,
    heading_y: Vector,
    span: Vector,
    turn_in: Vector,
    turn_out: Vector,
    before: Vector,
    after: Vector,
) -> None:
    """Place a block's pixels on a segment, where it is the nearest so far.

    `before` and `after` are how far the stroke's own ends may overhang it.
    """
    x, y = left + left.each(COLUMNS) * step_x, top + top.each(ROWS) * step_y
    along, across = x * heading_x + y * heading_y, y * heading_x - x * heading_y
    overhang = along - along.clip(0, span)
    past_end = overhang.clip(-before, after)
    squared = overhang * (overhang + (overhang - past_end) * _TIE_BREAK) + across * across
    # The cross-sections fan from one joint's miter to the next, which leaves no facet between segments.
    share = ((along + across * turn_in) / (span + across * (turn_in - turn_out)).at_least(_SHORTEST)).clip()
    turn = turn_in + share * (turn_out - turn_in)
    nearer = squared < where(seen > 0, mark[2], 1e30)
    found = start + share * span + past_end, across, squared, heading_x - turn * heading_y, heading_y + turn * heading_x
    for row, value in enumerate(found):
        mark[row] = where(nearer, value, mark[row])


@lanewise
def _within_reach(mark: Rows, length: Vector, radius: Vector, margin: Vector, tip: Vector) -> Mask:
    reach = half_width(mark[0], length, radius, tip) + margin
    cap = where(tip.equals(Tip.ROUND), radius, 0) + margin
    return (mark[2] < reach * reach) & (mark[0] > -cap) & (mark[0] < length + cap)


@kernel(_nrt=False, fastmath=True)
def _sweep(
    foot: Footprint, count: int, k: int, segments: int, numbers: Array, extent: Array, columns: int, reach: float
) -> int:
    """Measure the blocks in a rectangle around one segment. Gives the new number of marks."""
    segment = foot.spine[k]
    start, span, turn_in, turn_out = segment[_ALONG], segment[_SPAN], segment[_TURN_IN], segment[_TURN_OUT]
    heading_x, heading_y, step_x, step_y = segment[_HEADING_X], segment[_HEADING_Y], numbers[STEP_X], numbers[STEP_Y]
    before, after = _FAR * (k == 0), _FAR * (k == segments - 1)
    back, ahead = reach * min(1.0, abs(turn_in) / _SHARP + before), reach * min(1.0, abs(turn_out) / _SHARP + after)
    wide, tall = step_x * BLOCK, step_y * BLOCK
    # From here on the rectangle is centered, and measured from the middle of the tile's first block.
    middle, half = (span + ahead - back) / 2, (span + ahead + back) / 2
    x, y = segment[_X] - numbers[LEFT], segment[_Y] - numbers[TOP]
    center_x, center_y = (x + middle * heading_x) / wide - 0.5, (y + middle * heading_y) / tall - 0.5
    slack = (BLOCK - 1) / (2 * BLOCK)
    half_x = (half * abs(heading_x) + reach * abs(heading_y)) / wide + slack
    half_y = (half * abs(heading_y) + reach * abs(heading_x)) / tall + slack
    first, last = max(center_x - half_x, extent[0]), min(center_x + half_x, extent[2])
    top, bottom = max(center_y - half_y, extent[1]), min(center_y + half_y, extent[3])
    if first > last or top > bottom:
        return count
    per_along = 1 / (wide * math.copysign(max(abs(heading_x), 1e-9), heading_x))
    per_across = 1 / (wide * math.copysign(max(abs(heading_y), 1e-9), heading_y))
    lengthwise = (half + slack * (wide * abs(heading_x) + tall * abs(heading_y))) * abs(per_along)
    sideways = (reach + slack * (wide * abs(heading_y) + tall * abs(heading_x))) * abs(per_across)
    for row in range(math.ceil(top), int(bottom) + 1):
        down = (row - center_y) * tall
        on_middle, on_spine = center_x - down * heading_y * per_along, center_x + down * heading_x * per_across
        low = max(first, on_middle - lengthwise, on_spine - sideways)
        high = min(last, on_middle + lengthwise, on_spine + sideways)
        for column in range(math.ceil(min(low, last + 1)), math.floor(max(high, -1.0)) + 1):
            block = np.uint32(row * columns + column)
            seen = foot.mark_of[block] >= 0
            mark = np.uint32(foot.mark_of[block] if seen else count)
            place = column * wide - x, row * tall - y, step_x, step_y
            _measure(
                foot.marks[mark], seen, *place, start, heading_x, heading_y, span, turn_in, turn_out, before, after
            )
            foot.block_of[mark], foot.mark_of[block] = block, mark
            count += not seen
    return count


@kernel(_nrt=False, fastmath=True)
def lay(
    stage: int,
    films: Array,
    stencil: Stencil,
    marks: StrokeArrays,
    chosen: Array,
    numbers: Array,
    columns: int,
    rows: int,
    foot: Footprint,
    pairs: Array,
) -> bool:
    """Paint the chosen strokes on a tile, and say whether any touched it."""
    left, right = numbers[LEFT], numbers[LEFT] + columns * BLOCK * numbers[STEP_X]
    touched = False
    for stroke in chosen:
        if marks.boxes[0, stroke] > right or marks.boxes[2, stroke] < left:
            continue
        region, reach, radius = marks.region[stroke], marks.reach[stroke], marks.width[stroke] / 2
        extent = stencil.extent[region]
        if extent[2] < 0:
            continue
        segments = _flatten(foot.spine, marks.points[stroke], marks.tangents[stroke], marks.segments[stroke], stroke)
        length, tip = foot.spine[segments - 1, _ALONG] + foot.spine[segments - 1, _SPAN], marks.tip[stroke]
        count = paired = 0
        for k in range(segments):
            count = _sweep(foot, count, k, segments, numbers, extent, columns, reach)
        for mark in range(count):
            block = np.uint32(foot.block_of[mark])
            foot.mark_of[block] = -1
            near = _within_reach(foot.marks[mark], length, radius, reach - radius, tip) > 0
            for layer in range(stencil.first[block], stencil.first[block + 1]):
                pairs[paired, 0], pairs[paired, 1] = mark, layer
                paired += near & ((region == FREE) | (region == stencil.place[layer, 1]))
        if paired:
            for channel in range(3):
                numbers[COLOR + channel] = marks.color[stroke, channel] / 255
            numbers[NUMBER], numbers[RADIUS], numbers[LENGTH], numbers[TIP] = stroke, radius, length, tip
            numbers[SOFTNESS], numbers[DRYNESS] = marks.softness[stroke], marks.dryness[stroke]
            run(stage, paired, pairs, numbers, foot.marks, films)
            touched = True
    return touched
