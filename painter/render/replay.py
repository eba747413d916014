"""Turns a surface into pixels: whole, in bands, or stroke by stroke. Every way gives the same pixels."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from painter.base import cores
from painter.base.arrays import Array
from painter.base.progress import Progress, quiet
from painter.model.painting import Surface
from painter.render import numbering, stencil
from painter.render.media import load_medium
from painter.render.tiles import HEIGHT, RenderArea, Size, Tile, View


def _paint_band(frame: RenderArea, y: int, band: Array, upto: int | None = None) -> Array:
    strokes = frame.strokes_in(y, 0, None if upto is None else max(upto, 0))
    for x in frame.columns:
        tile = Tile(frame, x, y)
        tile.lay(strokes)
        tile.develop(band, x)
    return band


def _paint(frame: RenderArea, channels: int, upto: int | None, progress: Progress, threads: int | None) -> Array:
    image = np.empty((frame.height, frame.width, channels), np.uint8)
    painted = cores.spread(lambda y: _paint_band(frame, y, image[y : y + HEIGHT], upto), frame.rows, threads)
    for done, _ in enumerate(painted, 1):
        progress(done / len(frame.rows), "Painting")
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
    frame = RenderArea(surface, load_medium(surface.medium), size, view)
    return _paint(frame, 3 + transparent, upto, progress, threads)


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
    frame = RenderArea(surface, load_medium(surface.medium), size, view)

    def painted(y: int) -> Any:
        band = _paint_band(frame, y, np.empty((min(HEIGHT, frame.height - y), frame.width, 3 + transparent), np.uint8))
        return finish(band) if finish else band

    return cores.spread(painted, frame.rows, threads)


def topmost(surface: Surface, size: Size, *, view: View | None = None, upto: int | None = None) -> Array:
    """The stroke whose shape is on top at each pixel's center, or -1 for the ground."""
    frame = RenderArea(surface, numbering, size, view, stencil.CENTERED)
    return numbering.read(_paint(frame, 4, upto, quiet, None))


class Replay:
    """Keeps the paint wet, so that going forward costs only the new strokes."""

    def __init__(self, surface: Surface, size: Size, *, view: View | None = None) -> None:
        self._frame = frame = RenderArea(surface, load_medium(surface.medium), size, view)
        self._bands: dict[int, list[Tile]] = {}
        self._image = np.empty((frame.height, frame.width, 3), np.uint8)
        self._count = 0

    def seek(self, count: int) -> Array:
        """A new image of the first `count` strokes."""
        frame = self._frame
        count = min(max(count, 0), len(frame.surface.strokes))
        rewound = count < self._count

        def advance(y: int) -> None:
            fresh = y not in self._bands
            if fresh:
                self._bands[y] = [Tile(frame, x, y) for x in frame.columns]
            strokes = frame.strokes_in(y, 0 if rewound else self._count, count)
            for x, tile in zip(frame.columns, self._bands[y], strict=True):
                if rewound:
                    tile.clear()
                if tile.lay(strokes) or rewound or fresh:
                    tile.develop(self._image[y : y + HEIGHT], x)

        list(cores.spread(advance, frame.rows))
        self._count = count
        return self._image.copy()
