"""Divides a picture into tiles small enough to stay in the processor's cache, and paints them."""

import math
import threading
from types import ModuleType

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, checked
from painter.base.errors import PainterError
from painter.model.painting import Surface
from painter.model.strokes import FREE, REACH, Strokes
from painter.render import curves, pixels, raster, stencil
from painter.render.blocks import BLOCK, STROKE, TILE_BLOCKS, TILE_HEIGHT, TILE_WIDTH, WINDOW
from painter.render.medium import BROAD, Medium, Wobble
from painter.render.outlines import outlines_of
from painter.render.simd.records import aligned
from painter.render.simd.shaders import film_dtype, shaders_of

Size = tuple[int, int]
View = tuple[float, float, float, float]

_FLATNESS = 0.08  # how far, in pixels, a straight segment may stray from its curve
_RAGGED_FLATNESS, _RAGGED_SHARE = 0.3, 0.04  # and if the mark's edge is ragged anyway: up to this share of its radius
_SMALLEST_VIEW = 1e-6


class _Scratch(threading.local):
    """Each thread's working space."""

    def __init__(self, pattern: Array) -> None:
        self.scan, self.layers = stencil.Scan.blank(pattern), 0
        self.reserve(2 * TILE_BLOCKS)

    def reserve(self, layers: int) -> "_Scratch":
        """Make sure of room for a tile with this many layers."""
        if layers > self.layers:
            self.layers = layers
            self.footprint, self.block_row = raster.Footprint.blank(layers), pixels.BlockRow.blank(layers)
        return self


def _stroke_table(strokes: Strokes, medium: Medium, pixel: float) -> tuple[raster.StrokeTable, Array, Array]:
    """The strokes as the rasterizer takes them, and the top and bottom of what each can change."""
    curve, radius = curves.fit(strokes), strokes.width / 2
    reach = radius + medium.fringe * np.minimum(radius, BROAD) + pixel * 0.6
    table = np.zeros(len(strokes), STROKE)
    table["red"], table["green"], table["blue"] = strokes.color.T / np.float32(255)
    for name in ("tip", "region", "softness", "dryness"):
        table[name] = getattr(strokes, name)
    table["number"], table["radius"], table["reach"] = np.arange(len(strokes)), radius, reach
    stray = (radius * _RAGGED_SHARE).clip(_FLATNESS * pixel, (_RAGGED_FLATNESS if medium.fringe else _FLATNESS) * pixel)
    table["segments"] = np.ceil(np.sqrt(curve.bend / (8 * stray))).clip(1, curves.MOST_SEGMENTS)
    (table["left"], top), (table["right"], bottom) = curve.low - reach, curve.high + reach
    knots = np.concatenate([curve.points, curve.tangents]).T.copy().view(raster.KNOT)[..., 0]
    return raster.StrokeTable(table, knots), top, bottom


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
        self.pixel = math.sqrt(self.step_x * self.step_y)
        self.medium: Medium = module.MEDIUM
        self.surface, self.shaders, self.scratch = surface, shaders_of(module), _Scratch(pattern)
        self.table, self._tops, self._bottoms = _stroke_table(surface.strokes, self.medium, self.pixel)
        wobble = Wobble(*(amount * (0.4 + 0.6 * float(surface.roughness)) for amount in self.medium.wobble))
        self.outlines = outlines_of(surface.regions, float(surface.aspect), wobble, self.pixel, edges)
        self._canvas = self.pixel, surface.aspect, surface.roughness, *(surface.ground / 255).tolist()
        self.region_count = int(surface.regions.region.max(initial=-1)) + 1

    @property
    def rows(self) -> range:
        """The top of each band of tiles, in pixels."""
        return range(0, self.height, TILE_HEIGHT)

    @property
    def columns(self) -> range:
        """The left of each tile in a band."""
        return range(0, self.width, TILE_WIDTH)

    def strokes_in(self, y: int, start: int, stop: int | None) -> Array:
        """Those of a run of strokes that may touch the band at `y`."""
        top, bottom = self.top + y * self.step_y, self.top + (y + TILE_HEIGHT) * self.step_y
        return np.flatnonzero((self._bottoms[start:stop] >= top) & (self._tops[start:stop] <= bottom)) + start

    def window(self, x: int, y: int) -> np.void:
        """The WINDOW of the tile whose corner is this pixel."""
        width, height = min(TILE_WIDTH, self.width - x), min(TILE_HEIGHT, self.height - y)
        place = self.left + x * self.step_x, self.top + y * self.step_y, self.step_x, self.step_y
        size = x, width, height, -(-width // BLOCK), -(-height // BLOCK)
        return np.array([place + size + self._canvas], WINDOW)[0]


class Tile:
    """One tile's layers, and the film of paint on each."""

    def __init__(self, area: RenderArea, x: int, y: int) -> None:
        self._area, self._window, scratch = area, area.window(x, y), area.scratch
        scratch.scan.owner.fill(FREE)
        stencil.fill_polygons(scratch.scan, self._window, area.outlines)
        while True:
            blank = stencil.Stencil.blank(self._window, scratch.layers, area.region_count)
            if count := stencil.build_layers(blank, scratch.scan, self._window):
                break
            scratch.reserve(4 * scratch.layers)
        self._stencil = blank._replace(layers=blank.layers[:count])
        self._films = aligned(count, film_dtype(area.medium)).view(np.float32)  # one type for all media
        self.clear()

    def clear(self) -> None:
        pixels.prime(self._area.shaders.prime, self._window, self._stencil.layers, self._films)

    def lay(self, strokes: Array) -> bool:
        """Paint these strokes, and say whether any touched the tile."""
        area, work = self._area, self._scratch().footprint
        return raster.lay_strokes(area.shaders.lay, self._window, self._stencil, self._films, area.table, strokes, work)

    def write_pixels(self, band: Array) -> None:
        """Into its own part of the band."""
        work = self._scratch().block_row
        pixels.write_pixels(self._area.shaders.dry, self._window, self._stencil, self._films, work, band)

    def _scratch(self) -> _Scratch:
        return self._area.scratch.reserve(len(self._stencil.layers))  # another thread may have made this tile
