"""Kernels that draw a stack of shapes, and lay the artist's marks over them. Lengths are in pixels."""

from typing import Any, NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import kernel, step
from painter.model.color_areas import SWATCH, SWATCH_STEP
from painter.model.scene import Fill, Flow
from painter.target.stack import ShapeStack

AROUND, STREAM, RADIAL, PICTURE = int(Flow.AROUND), int(Flow.STREAM), int(Fill.RADIAL), int(Fill.PICTURE)
MOST_CROSSINGS = 256  # of one polygon with one row
CELL = 20
HUE_GAIN = np.array([1, 1.1, 1.1], np.float32)
F = np.float32


class Drawing(NamedTuple):
    owner: Array  # the shape that shows at each pixel
    label: Array  # each pixel's region
    form: Array  # its color
    pictures: Array  # the color of the things' pictures, where one shows
    mottle: Array
    ripple: Array
    bands: Array  # of light and dark, along the scene's current
    crossings: Array  # room for those of one polygon with each row
    counts: Array  # how many each row has


@kernel(_nrt=False)
def draw(stack: ShapeStack, drawing: Drawing, shading: bool) -> None:
    """Back to front. A first pass finds the shape that shows at each pixel, so that `shading` skips what is hidden."""
    shapes, owner, crossings, counts = stack.shapes, drawing.owner, drawing.crossings, drawing.counts
    mirror = -1  # what lies behind water is needed for its reflection, even where something nearer hides it
    for place in range(len(shapes)):
        if shapes[place].mirror > 0:
            mirror = place
    for place in range(len(shapes)):
        if shading and shapes[place].glow > 0:
            _glow(shapes[place], place, place < mirror, drawing)
        for polygon in range(stack.firsts[place], stack.firsts[place + 1]):
            corners = stack.corners[stack.starts[polygon] : stack.starts[polygon + 1]]
            top, bottom = _cross(corners, owner.shape[1], crossings, counts)
            for y in range(top, bottom):
                winding, reflected = 0, place < mirror and y < shapes[mirror].y
                for index in range(counts[y] - 1):
                    winding += 2 * (crossings[y, index] & 1) - 1
                    for x in range(crossings[y, index] >> 1, crossings[y, index + 1] >> 1 if winding else 0):
                        if not shading:
                            owner[y, x] = place
                            if stack.region[place] >= 0:
                                drawing.label[y, x] = stack.region[place]
                        elif reflected or owner[y, x] == place:
                            _shade(shapes[place], drawing, y, x)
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
def _shade(shape: Any, drawing: Drawing, y: int, x: int) -> None:
    form = drawing.form
    if shape.fill == PICTURE:
        for channel in range(3):
            form[y, x, channel] = drawing.pictures[y, x, channel]
        return
    across, down = F(x + 0.5) - shape.x, F(y + 0.5) - shape.y
    if shape.fill == RADIAL:
        mix = np.sqrt((across / shape.dx) ** 2 + (down / shape.dy) ** 2)
    else:
        mix = (across * shape.dx + down * shape.dy) / (shape.dx**2 + shape.dy**2 + F(1e-6))
    uneven = drawing.bands[y, x] if shape.flow == STREAM else drawing.mottle[y, x]
    mix = min(max(min(max(mix, F(0)), F(1)) + shape.mottle * uneven, F(0)), F(1))
    mix *= mix * (F(3) - F(2) * mix)
    for channel in range(3):
        form[y, x, channel] = shape.start[channel] + mix * (shape.end[channel] - shape.start[channel])
    if shape.mirror > 0:
        ripple = drawing.ripple[y, x] * (1.5 + 0.05 * down)
        above = max(min(int(shape.y - down + ripple), int(shape.y) - 1, len(form) - 1), 0)
        beside = min(max(int(x + 0.6 * ripple), 0), form.shape[1] - 1)
        for channel in range(3):
            form[y, x, channel] += shape.mirror * (form[above, beside, channel] - form[y, x, channel])


@step
def _glow(shape: Any, place: int, reflected: bool, drawing: Drawing) -> None:
    owner, form = drawing.owner, drawing.form
    height, width = owner.shape
    cosine, sine = np.cos(shape.angle), np.sin(shape.angle)
    wide, tall = np.hypot(shape.dx * cosine, shape.dy * sine), np.hypot(shape.dx * sine, shape.dy * cosine)
    for y in range(max(int(shape.y - tall), 0), min(int(shape.y + tall) + 1, height)):
        for x in range(max(int(shape.x - wide), 0), min(int(shape.x + wide) + 1, width)):
            across, down = F(x) - shape.x, F(y) - shape.y
            inside = F(1) - ((across * cosine + down * sine) / shape.dx) ** 2
            inside -= ((down * cosine - across * sine) / shape.dy) ** 2
            if inside > 0 and owner[y, x] >= shape.over and (reflected or owner[y, x] < place):
                mix = min(shape.glow * inside * inside * max(F(1) + shape.mottle * drawing.mottle[y, x], F(0)), F(1))
                for channel in range(3):
                    form[y, x, channel] += mix * (shape.start[channel] - form[y, x, channel])


@kernel(_nrt=False)
def directions(shapes: Array, owner: Array, stream: Array, angle: Array) -> None:
    """Fills in the angle of the brush at each pixel."""
    for y in range(owner.shape[0]):
        for x in range(owner.shape[1]):
            shape = shapes[owner[y, x]]
            angle[y, x] = shape.angle
            if shape.flow == STREAM:
                angle[y, x] += stream[y, x]
            elif shape.flow == AROUND:
                angle[y, x] += np.arctan2((F(x) - shape.x) * shape.dy**2, (shape.y - F(y)) * shape.dx**2)


@kernel(_nrt=False)
def mark(color: Array, angle: Array, swatch: Array, gain: Array, swatches: Array, offsets: Array) -> None:
    """Adds each pixel's swatch to its color, in cells that are each shifted and turned to the brush."""
    height, width = angle.shape
    for y in range(height):
        heading, cosine, sine = F(99), F(1), F(0)
        for x in range(width):
            row = y // CELL
            column = (x + row % 2 * CELL // 2) // CELL
            across, down = x + row % 2 * CELL // 2 - column * CELL - CELL // 2, y - row * CELL - CELL // 2
            rounded = F(int(angle[y, x] * F(8) + F(400.5)) - 400) / F(8)  # so that most pixels need no new sine
            if rounded != heading:
                heading, cosine, sine = rounded, np.cos(rounded), np.sin(rounded)
            u = int((across * cosine + down * sine) * offsets[row, column, 2] + offsets[row, column, 0])
            v = int(down * cosine - across * sine + offsets[row, column, 1])
            u, v = min(max(u, 0), SWATCH - 1), min(max(v, 0), SWATCH - 1)
            strength = gain[y, x] * F(SWATCH_STEP)
            for channel in range(3):
                color[y, x, channel] += strength * HUE_GAIN[channel] * swatches[swatch[y, x], v, u, channel]
