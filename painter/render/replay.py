"""Turns a surface into pixels: whole, in bands, or stroke by stroke. Every way gives the same pixels."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from painter.base import cores
from painter.base.arrays import Array
from painter.base.progress import Progress, quiet
from painter.model.painting import Surface
from painter.render import stencil, stroke_numbers
from painter.render.blocks import TILE_HEIGHT
from painter.render.media import load_medium
from painter.render.tiles import RenderArea, Size, Tile, View


def _paint_band(area: RenderArea, y: int, band: Array, upto: int | None = None) -> Array:
    strokes = area.strokes_in(y, 0, upto and max(upto, 0))
    for x in area.columns:
        tile = Tile(area, x, y)
        tile.lay(strokes)
        tile.write_pixels(band)
    return band


def _paint(area: RenderArea, channels: int, upto: int | None, progress: Progress, threads: int | None) -> Array:
    image = np.empty((area.height, area.width, channels), np.uint8)
    painted = cores.spread(lambda y: _paint_band(area, y, image[y : y + TILE_HEIGHT], upto), area.rows, threads)
    for done, _ in enumerate(painted, 1):
        progress(done / len(area.rows), "Painting")
    return image


def render(
    surface: Surface,
    size: Size,
    *,
    view: View | None = None,
    upto: int | None = None,
    transparent: bool = False,
    progress: Progress = quiet,
    threads: int | None = None,
) -> Array:
    """8-bit sRGB, (height, width, 3), or with straight alpha in place of the ground.

    `view` is the left, top, right and bottom to show, in canvas units; what lies off the canvas is plain ground.
    `upto` is how many strokes to paint.
    """
    area = RenderArea(surface, load_medium(surface.medium), size, view)
    return _paint(area, 3 + transparent, upto, progress, threads)


def bands(
    surface: Surface,
    size: Size,
    *,
    view: View | None = None,
    transparent: bool = False,
    threads: int | None = None,
    finish: Callable[[Array], Any] | None = None,
) -> Iterator[Any]:
    """The rows of `render` from top to bottom, a few at a time. `finish` turns each band, on its worker thread."""
    area = RenderArea(surface, load_medium(surface.medium), size, view)

    def painted(y: int) -> Any:
        band = _paint_band(
            area, y, np.empty((min(TILE_HEIGHT, area.height - y), area.width, 3 + transparent), np.uint8)
        )
        return finish(band) if finish else band

    return cores.spread(painted, area.rows, threads)


def topmost(surface: Surface, size: Size, *, view: View | None = None, upto: int | None = None) -> Array:
    """The stroke whose shape is on top at each pixel's center, or -1 for the ground."""
    area = RenderArea(surface, stroke_numbers, size, view, stencil.CENTERED)
    return stroke_numbers.read(_paint(area, 4, upto, quiet, None))


class Replay:
    """Renders a surface stroke by stroke. It keeps every tile's films, so going forward costs only the new strokes."""

    def __init__(self, surface: Surface, size: Size, *, view: View | None = None) -> None:
        self._area = area = RenderArea(surface, load_medium(surface.medium), size, view)
        self._bands: dict[int, list[Tile]] = {}
        self._image = np.empty((area.height, area.width, 3), np.uint8)
        self._count = 0

    def seek(self, count: int) -> Array:
        """A new image of the first `count` strokes."""
        area = self._area
        count = min(max(count, 0), len(area.table.strokes))
        rewound = count < self._count

        def advance(y: int) -> None:
            fresh = y not in self._bands
            if fresh:
                self._bands[y] = [Tile(area, x, y) for x in area.columns]
            strokes = area.strokes_in(y, 0 if rewound else self._count, count)
            for tile in self._bands[y]:
                if rewound:
                    tile.clear()
                if tile.lay(strokes) or rewound or fresh:
                    tile.write_pixels(self._image[y : y + TILE_HEIGHT])

        list(cores.spread(advance, area.rows))
        self._count = count
        return self._image.copy()
