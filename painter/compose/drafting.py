"""Kernels that draw a scene's parts into a study, and lay the artist's marks over them."""

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import kernel, step
from painter.compose.scene import Flow
from painter.model.color_areas import SWATCH, SWATCH_STEP

# The columns of a table of parts. Lengths are in pixels.
X, Y, DX, DY, ROUND, FLOW, ANGLE, MOTTLE, MIRROR, GLOW, OVER, REGION = range(12)
AROUND, STREAM = int(Flow.AROUND), int(Flow.STREAM)
CELL = 20
HUE_GAIN = np.array([1, 1.1, 1.1], np.float32)


@kernel
def draft(
    corners: Array,
    starts: Array,
    firsts: Array,
    table: Array,
    colors: Array,
    fields: Array,
    form: Array,
    owner: Array,
    label: Array,
) -> None:
    """Back to front. `fields` holds mottle, ripple and the bands of the current; `firsts`, each part's polygons.

    The first pass finds the part that shows at each pixel, so that the second shades nothing hidden.
    """
    height, width = owner.shape
    crossings = np.empty((height, 64), np.int32)
    counts = np.zeros(height, np.int32)
    mirror = -1  # what lies behind water is needed for its reflection, even where something nearer hides it
    for shading in (False, True):
        for part in range(len(table)):
            if table[part, MIRROR] > 0:
                mirror = max(mirror, part)
            if shading and table[part, GLOW] > 0:
                _glow(table[part], part, part < mirror, colors[part, 0], fields, form, owner)
            for polygon in range(firsts[part], firsts[part + 1]):
                top, bottom = _cross(corners[starts[polygon] : starts[polygon + 1]], width, crossings, counts)
                for y in range(top, bottom):
                    winding, reflected = 0, part < mirror and y < table[mirror, Y]
                    for index in range(counts[y] - 1):
                        winding += 2 * (crossings[y, index] & 1) - 1
                        left, right = crossings[y, index] >> 1, crossings[y, index + 1] >> 1
                        if winding and shading:
                            for x in range(left, right):
                                if reflected or owner[y, x] == part:
                                    _shade(table, colors, part, fields, form, y, x)
                        elif winding:
                            owner[y, left:right] = part
                            if table[part, REGION] >= 0:
                                label[y, left:right] = np.int16(table[part, REGION])
                    counts[y] = 0


@step
def _cross(polygon: Array, width: int, crossings: Array, counts: Array) -> tuple[int, int]:
    """Where the outline crosses each row, in order: the column doubled, plus 1 on the way down."""
    top, bottom = len(counts), 0
    for corner in range(len(polygon)):
        x0, y0, x1, y1 = polygon[corner - 1, 0], polygon[corner - 1, 1], polygon[corner, 0], polygon[corner, 1]
        first, last = max(int(np.ceil(min(y0, y1) - 0.5)), 0), min(int(np.ceil(max(y0, y1) - 0.5)), len(counts))
        for y in range(first, last):
            place = counts[y]
            if place < crossings.shape[1]:
                x = x0 + (x1 - x0) * (y + 0.5 - y0) / (y1 - y0)
                crossing = 2 * min(max(int(x + 0.5), 0), width) + (y1 > y0)
                while place and crossings[y, place - 1] > crossing:
                    crossings[y, place] = crossings[y, place - 1]
                    place -= 1
                crossings[y, place] = crossing
                counts[y] += 1
            top, bottom = min(top, y), max(bottom, y + 1)
    return top, bottom


@step
def _shade(table: Array, colors: Array, part: int, fields: Array, form: Array, y: int, x: int) -> None:
    row = table[part]
    across, down = np.float32(x + 0.5) - row[X], np.float32(y + 0.5) - row[Y]
    if row[ROUND]:
        mix = np.sqrt((across / row[DX]) ** 2 + (down / row[DY]) ** 2)
    else:
        mix = (across * row[DX] + down * row[DY]) / (row[DX] ** 2 + row[DY] ** 2 + np.float32(1e-6))
    mix = min(max(mix, np.float32(0)), np.float32(1)) + row[MOTTLE] * fields[2 if row[FLOW] == STREAM else 0, y, x]
    mix = min(max(mix, np.float32(0)), np.float32(1))
    mix *= mix * (np.float32(3) - np.float32(2) * mix)
    for channel in range(3):
        form[y, x, channel] = colors[part, 0, channel] + mix * (colors[part, 1, channel] - colors[part, 0, channel])
    if row[MIRROR] > 0:
        ripple = fields[1, y, x] * (1.5 + 0.05 * down)
        above = max(min(int(row[Y] - down + ripple), int(row[Y]) - 1, len(form) - 1), 0)
        beside = min(max(int(x + 0.6 * ripple), 0), form.shape[1] - 1)
        for channel in range(3):
            form[y, x, channel] += row[MIRROR] * (form[above, beside, channel] - form[y, x, channel])


@step
def _glow(row: Array, part: int, reflected: bool, color: Array, fields: Array, form: Array, owner: Array) -> None:
    height, width = owner.shape
    cosine, sine = np.cos(row[ANGLE]), np.sin(row[ANGLE])
    wide, tall = np.hypot(row[DX] * cosine, row[DY] * sine), np.hypot(row[DX] * sine, row[DY] * cosine)
    for y in range(max(int(row[Y] - tall), 0), min(int(row[Y] + tall) + 1, height)):
        for x in range(max(int(row[X] - wide), 0), min(int(row[X] + wide) + 1, width)):
            across, down = np.float32(x) - row[X], np.float32(y) - row[Y]
            inside = np.float32(1) - ((across * cosine + down * sine) / row[DX]) ** 2
            inside -= ((down * cosine - across * sine) / row[DY]) ** 2
            if inside > 0 and owner[y, x] >= row[OVER] and (reflected or owner[y, x] < part):
                mix = min(row[GLOW] * inside * inside * max(1 + row[MOTTLE] * fields[0, y, x], 0), 1)
                for channel in range(3):
                    form[y, x, channel] += mix * (color[channel] - form[y, x, channel])


@kernel
def directions(table: Array, owner: Array, stream: Array) -> Array:
    """The angle of the brush at each pixel."""
    angle = np.empty(owner.shape, np.float32)
    for y in range(owner.shape[0]):
        for x in range(owner.shape[1]):
            part = owner[y, x]
            angle[y, x] = table[part, ANGLE]
            if table[part, FLOW] == STREAM:
                angle[y, x] += stream[y, x]
            elif table[part, FLOW] == AROUND:
                across, down = x - table[part, X], y - table[part, Y]
                angle[y, x] += np.arctan2(across * table[part, DY] ** 2, -down * table[part, DX] ** 2)
    return angle


@kernel
def mark(form: Array, angle: Array, passage: Array, gain: Array, swatches: Array, offsets: Array) -> Array:
    """The form with each pixel's swatch over it, in cells that are each shifted and turned to the brush."""
    height, width = angle.shape
    color = np.empty_like(form)
    for y in range(height):
        heading, cosine, sine = np.float32(99), np.float32(1), np.float32(0)
        for x in range(width):
            row = y // CELL
            column = (x + row % 2 * CELL // 2) // CELL
            across, down = x + row % 2 * CELL // 2 - column * CELL - CELL // 2, y - row * CELL - CELL // 2
            if abs(angle[y, x] - heading) > 0.1:
                heading = angle[y, x]
                cosine, sine = np.cos(heading), np.sin(heading)
            u = int((across * cosine + down * sine) * offsets[row, column, 2] + offsets[row, column, 0])
            v = int(down * cosine - across * sine + offsets[row, column, 1])
            u, v = min(max(u, 0), SWATCH - 1), min(max(v, 0), SWATCH - 1)
            strength = gain[y, x] * np.float32(SWATCH_STEP)
            for channel in range(3):
                color[y, x, channel] = (
                    form[y, x, channel] + strength * HUE_GAIN[channel] * swatches[passage[y, x], v, u, channel]
                )
    return color
