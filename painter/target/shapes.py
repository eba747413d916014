"""Gathers a scene's shapes into one stack of arrays, and draws that."""

from typing import Any, NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import clamped, kernel, spanned, step
from painter.model.scene import EVERYTHING, SHAPE, Fill, Flow, Scene, new_shapes
from painter.model.strokes import Regions

AROUND, STREAM, RADIAL, PICTURE = map(int, (Flow.AROUND, Flow.STREAM, Fill.RADIAL, Fill.PICTURE))
NOTHING = -1


class ShapeStack(NamedTuple):
    corners: Array  # in canvas units
    starts: Array  # each polygon's first corner
    firsts: Array  # each shape's first polygon
    shapes: Array  # rows of SHAPE, back to front; `over` counts from the back of the stack
    thing: Array  # each shape's thing

    @classmethod
    def of(cls, scene: Scene) -> "ShapeStack":
        things = scene.things
        shapes = np.concatenate([thing.table for thing in things]).view(SHAPE)[:, 0]
        lengths = np.array([len(thing.table) for thing in things])
        thing = np.arange(len(things), dtype=np.int32).repeat(lengths)
        shapes["over"] += np.where(shapes["over"] == EVERYTHING, 1, (lengths.cumsum() - lengths)[thing])
        corners = np.concatenate([each.outline.corners for each in things])
        starts = np.append(0, np.concatenate([each.outline.sizes for each in things]).cumsum())
        return cls(corners, starts, np.append(0, shapes["polygons"].astype(int).cumsum()), shapes, thing)

    def in_pixels(self, height: int) -> "ShapeStack":
        shapes = self.shapes.copy()
        for length in ("x", "y", "dx", "dy"):
            shapes[length] *= height
        return self._replace(corners=self.corners * height, shapes=shapes)

    def outlined(self, width: int, height: int) -> "Drawing":
        """A drawing that knows which shape shows at each pixel, but is not shaded yet."""
        owner, turns = np.full((height, width), NOTHING, np.int32), np.zeros((height, width + 1), np.int32)
        blank = *np.zeros((2, height, width, 3), np.float32), *np.zeros((5, height, width), np.float32)
        drawing = Drawing._make((owner, *blank, turns))
        _draw(self.in_pixels(height), drawing, False)
        return drawing

    def shaded(self, drawing: "Drawing") -> "Drawing":
        _draw(self.in_pixels(len(drawing.owner)), drawing, True)
        return drawing

    def thing_map(self, width: int, height: int) -> Array:
        """The thing that shows at each pixel, or NOTHING."""
        return np.append(self.thing, NOTHING).take(self.outlined(width, height).owner)


def labels_of(regions: Regions, shape: tuple[int, ...]) -> Array:
    """Each pixel's region; 0 where there is none."""
    count = len(regions.region)
    stack = ShapeStack(
        regions.points,
        regions.starts.astype(int),
        np.arange(count + 1),
        new_shapes(count),
        regions.region.astype(np.int32),
    )
    return stack.thing_map(shape[1], shape[0]).clip(0).astype(np.int16)


class Drawing(NamedTuple):
    owner: Array  # the shape that shows at each pixel
    color: Array  # OKLab
    pictures: Array  # the color of the things' pictures, where one shows
    angle: Array  # of the brush
    stream: Array  # the angle of the scene's current
    bands: Array  # of light and dark, along that current
    mottle: Array
    ripple: Array
    turns: Array  # room for one polygon's changes in winding number, from each pixel to the next


@kernel
def _draw(stack: ShapeStack, drawing: Drawing, shading: bool) -> None:
    """Back to front. A first pass finds the shape that shows at each pixel, so that `shading` skips what is hidden."""
    shapes, owner, turns = stack.shapes, drawing.owner, drawing.turns
    mirror = -1  # what lies behind water is needed for its reflection, even where something nearer hides it
    for place in range(len(shapes)):
        if shapes[place].mirror > 0:
            mirror = place
    for place in range(len(shapes)):
        if shading and shapes[place].glow > 0:
            _glow(shapes[place], place, place < mirror, drawing)
        for polygon in range(stack.firsts[place], stack.firsts[place + 1]):
            corners = stack.corners[stack.starts[polygon] : stack.starts[polygon + 1]]
            left, top, right, bottom = _trace(corners, turns)
            for y in range(top, bottom):
                winding, reflected = 0, place < mirror and y < shapes[mirror].y
                for x in range(np.uint32(left), np.uint32(right + 1)):
                    winding, turns[y, x] = winding + turns[y, x], 0
                    if winding and not shading:
                        owner[y, x] = place
                    elif winding and (reflected or owner[y, x] == place):
                        _shade(shapes[place], drawing, y, x)


@step
def _trace(polygon: Array, turns: Array) -> tuple[int, int, int, int]:
    """Records where the outline crosses each row, and gives the box around those places."""
    height, width = len(turns), turns.shape[1] - 1
    left, top, right, bottom = width, height, 0, 0
    for corner in range(len(polygon)):
        (x0, y0), (x1, y1) = polygon[corner - 1], polygon[corner]
        for y in spanned(y0, y1, 0, height):
            x = int(clamped(x0 + (x1 - x0) * (y + 0.5 - y0) / (y1 - y0) + 0.5, width))
            turns[y, x] += 1 if y1 > y0 else -1
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y + 1)
    return left, top, right, bottom


@step
def _shade(shape: Any, drawing: Drawing, y: int, x: int) -> None:
    color, pixel = drawing.color, drawing.color[y, x]
    drawing.angle[y, x] = shape.angle
    if shape.flow == STREAM:
        drawing.angle[y, x] += drawing.stream[y, x]
    elif shape.flow == AROUND:
        drawing.angle[y, x] += np.arctan2((x - shape.x) * shape.dy**2, (shape.y - y) * shape.dx**2)
    if shape.fill == PICTURE:
        _mix(pixel, drawing.pictures[y, x], pixel, 0.0)
        return
    across, down = x + 0.5 - shape.x, y + 0.5 - shape.y
    if shape.fill == RADIAL:
        mix = np.sqrt((across / shape.dx) ** 2 + (down / shape.dy) ** 2)
    else:
        mix = (across * shape.dx + down * shape.dy) / (shape.dx**2 + shape.dy**2 + 1e-6)
    uneven = drawing.bands[y, x] if shape.flow == STREAM else drawing.mottle[y, x]
    mix = clamped(clamped(mix, 1) + shape.mottle * uneven, 1)
    _mix(pixel, shape.start, shape.end, mix * mix * (3 - 2 * mix))
    if shape.mirror > 0:
        ripple = drawing.ripple[y, x] * (1.5 + 0.05 * down)
        above = max(min(int(shape.y - down + ripple), int(shape.y) - 1, len(color) - 1), 0)
        beside = int(clamped(x + 0.6 * ripple, color.shape[1] - 1))
        _mix(pixel, pixel, color[above, beside], shape.mirror)


@step
def _glow(shape: Any, place: int, reflected: bool, drawing: Drawing) -> None:
    owner, color = drawing.owner, drawing.color
    height, width = owner.shape
    cosine, sine = np.cos(shape.angle), np.sin(shape.angle)
    wide, tall = np.hypot(shape.dx * cosine, shape.dy * sine), np.hypot(shape.dx * sine, shape.dy * cosine)
    for y in spanned(shape.y, shape.y, tall, height):
        for x in spanned(shape.x, shape.x, wide, width):
            across, down = x - shape.x, y - shape.y
            inside = 1 - ((across * cosine + down * sine) / shape.dx) ** 2
            inside -= ((down * cosine - across * sine) / shape.dy) ** 2
            if inside > 0 and owner[y, x] >= shape.over and (reflected or owner[y, x] < place):
                mix = clamped(shape.glow * inside * inside * (1 + shape.mottle * drawing.mottle[y, x]), 1)
                _mix(color[y, x], color[y, x], shape.start, mix)


@step
def _mix(pixel: Array, start: Array, end: Array, share: float) -> None:
    for channel in range(3):
        pixel[channel] = start[channel] + share * (end[channel] - start[channel])
