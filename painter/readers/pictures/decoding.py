"""Reads any picture or drawing, and finds the work in it."""

from pathlib import Path

import numpy as np
from PIL import Image

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.readers.kinds import export_advice, is_drawing
from painter.readers.paths import name_of, naming
from painter.readers.pictures.formats import decoded
from painter.readers.source import Picture

FAINT = 12  # of 255; anything more transparent is not paint
_RIM = 2  # how many pixels the soft edge of a shape may span
_SMALL_WORK = 0.6  # a work that fills less of its picture is read again, larger, so that it keeps its detail
_MOST_ENLARGED = 4


def read_picture(path: str | Path, pixels: int = 1_000_000, trim: bool = True, page: int = 0) -> Picture:
    """The picture at no more than about `pixels` pixels. With `trim`, only the work: no frame, wall or margin."""
    path = Path(path)
    with naming(path):
        whole = _whole(path, pixels, trim, page)
        if not trim or whole.order is not None:
            return whole
        from painter.readers.pictures.cropping import area_of, cropped, find_work

        corners = find_work(whole)
        if (share := area_of(corners)) < _SMALL_WORK and whole.pixels[..., 0].size > 0.9 * pixels:
            whole = _whole(path, round(pixels * min(_SMALL_WORK / share, _MOST_ENLARGED)), trim, page)
        return cropped(whole, corners)


def _whole(path: Path, pixels: int, as_sample: bool, page: int) -> Picture:
    drawn = is_drawing(path)
    if advice := export_advice(path):
        raise PainterError(advice)
    if drawn:
        from painter.readers.svg.drawings import read_drawing

        return read_drawing(path, pixels, as_sample)
    with path.open("rb") as file:
        name, shown = name_of(path) + f", page {page + 1}" * (page > 0), decoded(file, pixels, page)
    if shown.shape[2] == 3:
        return Picture(name, shown)
    rgb, painted = on_white(_with_hard_edges(shown))
    if not painted.any():
        raise PainterError("it is wholly transparent")
    return Picture(name, rgb, None if painted.all() else painted)


def on_white(rgba: Array) -> tuple[Array, Array]:
    """The colors as a white page shows them, and where there is paint."""
    page, layer = Image.new("RGB", rgba.shape[1::-1], "white"), Image.fromarray(rgba)
    page.paste(layer, mask=layer)
    alpha = rgba[..., 3]
    return np.asarray(page), alpha > min(FAINT, alpha.max() // 2)


def _with_hard_edges(rgba: Array) -> Array:
    """Each pixel on the smoothed edge of a shape goes to the shape or to the ground, so that it is no pale paint."""
    import cv2

    alpha, nearby = rgba[..., 3], np.ones((2 * _RIM + 1,) * 2)
    inside, rim = cv2.dilate(alpha, nearby), cv2.erode(alpha, nearby) <= FAINT
    return np.dstack([rgba[..., :3], np.where(rim, inside * (alpha > inside // 2), alpha)])
