"""Divides a picture into tiles small enough to stay in the processor's cache, and paints them."""

import math
import threading
from types import ModuleType

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, checked
from painter.base.errors import PainterError
from painter.model.painting import Surface
from painter.model.strokes import REACH
from painter.render import pixels, raster, stencil
from painter.render.blocks import BLOCK, COLORS, MOST_LAYERS, TILE_HEIGHT, TILE_WIDTH, WINDOW
from painter.render.medium import Medium, Wobble
from painter.render.outlines import outlines_of
from painter.render.simd.records import aligned
from painter.render.simd.shaders import film_dtype, shaders_of

Size = tuple[int, int]
View = tuple[float, float, float, float]

_SMALLEST_VIEW = 1e-6


class _Scratch(threading.local):
    """Each thread's working space. It has room for the worst tile, but memory that is never touched costs nothing."""

    def __init__(self, pattern: Array) -> None:
        self.scan, self.raster = stencil.Scan.blank(pattern), raster.working_space()
        self.colors, self.levels = aligned(MOST_LAYERS * BLOCK // TILE_HEIGHT, COLORS), aligned(1, pixels.LEVELS)[0]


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
        self.rows, self.columns = range(0, self.height, TILE_HEIGHT), range(0, self.width, TILE_WIDTH)  # tiles' corners
        medium: Medium = module.MEDIUM
        pixel = math.sqrt(self.step_x * self.step_y)
        self.film, self.shaders, self.scratch = film_dtype(medium), shaders_of(module), _Scratch(pattern)
        self.table = raster.stroke_table(surface.strokes, medium.fringe, pixel)
        wobble = Wobble(*(amount * (0.4 + 0.6 * float(surface.roughness)) for amount in medium.wobble))
        self.outlines = outlines_of(surface.regions, float(surface.aspect), wobble, pixel, edges)
        self._canvas = pixel, surface.aspect, surface.roughness, *(surface.ground / 255).tolist()

    def strokes_in(self, y: int, start: int, stop: int | None) -> Array:
        """Those of a run of strokes that may touch the band at `y`."""
        top, bottom = self.top + y * self.step_y, self.top + (y + TILE_HEIGHT) * self.step_y
        return np.flatnonzero((self.table.bottoms[start:stop] >= top) & (self.table.tops[start:stop] <= bottom)) + start

    def window(self, x: int, y: int) -> np.void:
        """The WINDOW of the tile whose corner is this pixel."""
        width, height = min(TILE_WIDTH, self.width - x), min(TILE_HEIGHT, self.height - y)
        place = self.left + x * self.step_x, self.top + y * self.step_y, self.step_x, self.step_y
        size = x, width, height, -(-width // BLOCK), -(-height // BLOCK)
        return np.array([place + size + self._canvas], WINDOW)[0]


class Tile:
    """One tile's layers, and the film of paint on each."""

    def __init__(self, area: RenderArea, x: int, y: int) -> None:
        self._area, window = area, area.window(x, y)
        cut = stencil.stencil_of(area.outlines, window, area.scratch.scan)
        self._state = (
            window,
            cut,
            aligned(len(cut.layers), area.film).view(np.float32),
        )  # one type for all media's films
        self.clear()

    def clear(self) -> None:
        pixels.prime(self._area.shaders.prime, *self._state)

    def lay(self, strokes: Array) -> bool:
        """Paint these strokes, and say whether any touched the tile."""
        area = self._area
        return raster.lay_strokes(area.shaders.lay, *self._state, area.table, strokes, area.scratch.raster)

    def write_pixels(self, band: Array) -> None:
        """Into its own part of the band."""
        area = self._area
        pixels.write_pixels(area.shaders.dry, *self._state, area.scratch.colors, area.scratch.levels, band)
