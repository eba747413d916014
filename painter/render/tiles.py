"""Divides a picture into tiles small enough to stay in the processor's cache, and paints them."""

import threading
from types import ModuleType

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, checked
from painter.base.errors import PainterError
from painter.model.painting import Surface
from painter.model.strokes import REACH
from painter.render import curves, pixels, raster, stencil
from painter.render.medium import BROAD, Medium
from painter.render.outlines import outlines_of
from painter.render.simd.stages import BLOCK, COLOR, LOOK_ROWS, NUMBERS, stages_of
from painter.render.simd.vectors import COUNT, aligned

Size = tuple[int, int]
View = tuple[float, float, float, float]

WIDTH, HEIGHT = 256, 128
_BLOCKS = WIDTH * HEIGHT // COUNT
_FLATNESS = 0.08  # how far, in pixels, a straight segment may stray from its curve
_SMALLEST_VIEW = 1e-6


class _Bench(threading.local):
    """Each thread's working space."""

    def __init__(self) -> None:
        self.scan = stencil.Scan.blank(WIDTH, HEIGHT)
        self.footprint = raster.Footprint.blank(_BLOCKS)
        self.levels = np.empty((WIDTH // BLOCK, LOOK_ROWS, COUNT), np.int32)
        self.make_room(2 * _BLOCKS)

    def make_room(self, layers: int) -> None:
        self.pairs = np.empty((layers + 1, 2), np.int32)
        self.looks = aligned(layers, LOOK_ROWS)


class RenderArea:
    """A view of a surface at one size, in the medium that a module defines."""

    def __init__(
        self, surface: Surface, module: ModuleType, size: Size, view: View | None, pattern: Array = stencil.SCATTERED
    ) -> None:
        self.width, self.height = checked(size, "a picture's size", int, (2,), 1, limits.SIDE_PIXELS).tolist()
        whole = (0, 0, surface.aspect, 1)
        edges = checked(whole if view is None else view, "the view", float, (4,), -REACH, REACH)
        self.left, self.top, right, bottom = edges.tolist()
        if min(right - self.left, bottom - self.top) < _SMALLEST_VIEW:
            raise PainterError("the view is empty: its right must lie past its left, and its bottom below its top")
        self.step_x, self.step_y = (right - self.left) / self.width, (bottom - self.top) / self.height
        self.pixel = (self.step_x * self.step_y) ** 0.5
        self.medium: Medium = module.MEDIUM
        self.surface, self.pattern, self.stages = surface, pattern, stages_of(module)
        self.marks, self.bench = self._marks(), _Bench()
        self.outlines = outlines_of(surface, self.medium.waver, self.pixel, edges)
        self.region_count = int(surface.regions.region.max(initial=-1)) + 1

    def _marks(self) -> raster.StrokeArrays:
        strokes = self.surface.strokes
        tangents, boxes, bends = curves.fit(strokes)
        radius = strokes.width / 2
        reach = radius + self.medium.fringe * np.minimum(radius, BROAD) + self.pixel * 0.6
        boxes[:2] -= reach
        boxes[2:] += reach
        segments = np.ceil(np.sqrt(bends / (8 * _FLATNESS * self.pixel))).clip(1, curves.MOST_SEGMENTS).astype(np.int32)
        style = strokes.width, strokes.color, strokes.tip, strokes.region, strokes.softness, strokes.dryness
        return raster.StrokeArrays(strokes.points, tangents, segments, reach, boxes, *style)

    @property
    def rows(self) -> range:
        """The top of each band of tiles, in pixels."""
        return range(0, self.height, HEIGHT)

    @property
    def columns(self) -> range:
        return range(0, self.width, WIDTH)

    def strokes_in(self, y: int, start: int, stop: int | None) -> Array:
        """Those of a run of strokes that may touch the band at `y`."""
        boxes, top = self.marks.boxes[:, start:stop], self.top + y * self.step_y
        return np.flatnonzero((boxes[3] >= top) & (boxes[1] <= top + HEIGHT * self.step_y)) + start


class Tile:
    """The wet paint on one tile of a frame."""

    def __init__(self, frame: RenderArea, x: int, y: int) -> None:
        self.frame = frame
        self.columns, self.rows = -(-min(WIDTH, frame.width - x) // BLOCK), -(-min(HEIGHT, frame.height - y) // BLOCK)
        place = frame.left + x * frame.step_x, frame.top + y * frame.step_y, frame.step_x, frame.step_y
        self.numbers = np.zeros(NUMBERS, np.float32)
        self.numbers[:COLOR] = *place, frame.pixel, frame.surface.roughness, *frame.surface.ground / 255
        scan = frame.bench.scan
        window = *place, self.columns * BLOCK, self.rows * BLOCK
        while True:
            stencil.stack(scan, frame.pattern, window, frame.outlines)
            self.stencil = stencil.Stencil.blank(_BLOCKS, len(frame.bench.looks), frame.region_count)
            if layers := stencil.cut(self.stencil, scan, self.columns, self.rows):
                break
            frame.bench.make_room(4 * len(frame.bench.looks))
        self.films = aligned(layers, frame.medium.channels)
        self.clear()

    @property
    def _bench(self) -> _Bench:
        bench = self.frame.bench
        if len(bench.looks) < len(self.films):
            bench.make_room(len(self.films))
        return bench

    def clear(self) -> None:
        pixels.prime(self.frame.stages.prime, self.films, self.stencil, self.numbers)

    def lay(self, strokes: Array) -> bool:
        """Paint these strokes, and say whether any touched the tile."""
        frame, bench = self.frame, self._bench
        tile = self.films, self.stencil, frame.marks, strokes, self.numbers, self.columns, self.rows
        return raster.lay(frame.stages.lay, *tile, bench.footprint, bench.pairs)

    def develop(self, band: Array, x: int) -> None:
        """Write the tile's pixels into its band."""
        frame, bench = self.frame, self._bench
        tile = self.films, self.stencil, self.numbers, float(frame.surface.aspect)
        pixels.develop(frame.stages.dry, *tile, bench.looks, bench.levels, band, x, min(WIDTH, frame.width - x))
