"""Turns a surface into pixels: whole, in bands, or stroke by stroke. Every way gives the same pixels.

A picture is divided into bands, which threads share, and a band into tiles that stay in the processor's cache.
"""

import math
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

from painter.base import cores, limits
from painter.base.arrays import Array, checked
from painter.base.errors import PainterError
from painter.model.page import Size, View
from painter.model.painting import Surface
from painter.model.strokes import REACH
from painter.render import stroke_numbers
from painter.render.media import load_medium
from painter.render.raster import Scratch, lay_strokes, stroke_table, write_pixels
from painter.render.shaders import BLOCK, TILE_HEIGHT, TILE_WIDTH, WINDOW, film_dtype, shaders_of
from painter.render.simd import aligned
from painter.render.stencil import outlines_of, stencil_of

_SMALLEST_VIEW = 1e-6


class Renderer:
    """Makes 8-bit sRGB of a surface at one size; if `transparent`, with straight alpha in place of the ground.

    `view` is the left, top, right and bottom to show, in canvas units; what lies off the canvas is plain ground.
    `module` defines a medium to use in place of the surface's.
    """

    lasting = False  # whether tiles keep their paint from one run of strokes to the next

    def __init__(
        self,
        surface: Surface,
        size: Size,
        view: View | None = None,
        transparent: bool = False,
        threads: int | None = None,
        module: ModuleType | None = None,
    ) -> None:
        width, height = checked(size, "a picture's size", int, (2,), 1, limits.SIDE_PIXELS).tolist()
        edges = checked(view or (0, 0, surface.aspect, 1), "the view", float, (4,), -REACH, REACH)
        self._corner, span = edges[:2], edges[2:] - edges[:2]
        if min(span) < _SMALLEST_VIEW:
            raise PainterError("the view is empty: its right must lie past its left, and its bottom below its top")
        self._step = span / size
        self._image = np.empty((height, width, 3 + transparent), np.uint8)  # `bands` never touches it
        self._rows, self._threads = range(0, height, TILE_HEIGHT), threads
        module, pixel = module or load_medium(surface.medium), math.sqrt(self._step.prod())
        medium = module.MEDIUM
        self._film, self._shaders, self._scratch = film_dtype(medium), shaders_of(module), Scratch(medium.smooth)
        self._table = stroke_table(surface.strokes, medium.fringe, pixel)
        self._outlines = outlines_of(surface, medium.wobble, pixel, edges)
        self._canvas = pixel, surface.aspect, surface.roughness, *surface.ground / 255
        self._tiles: dict[tuple[int, int], tuple] = {}

    def bands(self) -> Iterator[Array]:
        """The picture's rows from top to bottom, a few at a time."""
        return cores.spread(self._paint_band, self._rows, self._threads)

    def paint(self, start: int, stop: int | None) -> Array:
        """The picture after a run of strokes."""
        list(cores.spread(lambda y: self._paint_band(y, start, stop, in_place=True), self._rows, self._threads))
        return self._image

    def _paint_band(self, y: int, start: int = 0, stop: int | None = None, in_place: bool = False) -> Array:
        rows = self._image[y : y + TILE_HEIGHT]
        band = rows if in_place else np.empty_like(rows)
        table, curves, tops, bottoms = self._table
        top, bottom = self._corner[1] + self._step[1] * np.array([y, y + TILE_HEIGHT])
        strokes = start + np.flatnonzero((bottoms[start:stop] >= top) & (tops[start:stop] <= bottom))
        for x in range(0, band.shape[1], TILE_WIDTH):
            old = self._tiles.get((x, y))
            tile = old or self._tile(x, y, min(TILE_WIDTH, band.shape[1] - x), len(band))
            if lay_strokes(*tile, not old, table, curves, strokes, self._scratch.laying):
                write_pixels(*tile, *self._scratch.drying, band, x)
            if self.lasting:
                self._tiles[x, y] = tile
        return band

    def _tile(self, x: int, y: int, width: int, height: int) -> tuple:
        """The shaders, window, stencil and films of the tile whose corner is this pixel."""
        place = math.ceil(width / BLOCK), math.ceil(height / BLOCK), *self._corner + self._step * (x, y), *self._step
        window = np.array(place + self._canvas, WINDOW)[()]
        stencil = stencil_of(self._outlines, window, self._scratch.scan)
        return self._shaders, window, stencil, aligned(len(stencil.layers), self._film).view(np.float32)


def render(surface: Surface, size: Size, upto: int | None = None, **options: Any) -> Array:
    """A picture of the first `upto` strokes. The `options` are those of a `Renderer`."""
    return Renderer(surface, size, **options).paint(0, upto)


def topmost(surface: Surface, size: Size, **options: Any) -> Array:
    """The stroke whose shape is on top at each pixel's center, or -1 for the ground."""
    image = render(surface, size, transparent=True, module=stroke_numbers, **options)
    return np.where(image[..., 3] > 127, image.view("<i4")[..., 0] & 0xFFFFFF, 0) - 1


class Replay(Renderer):
    """Renders a surface stroke by stroke. Going forward costs only the new strokes."""

    lasting, _count = True, 0

    def seek(self, count: int) -> Array:
        """A new image of the first `count` strokes."""
        if count < self._count:
            self._tiles, self._count = {}, 0
        start, self._count = self._count, max(count, 0)
        return self.paint(start, self._count).copy()
