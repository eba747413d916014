"""Reads any picture or drawing, and finds the work in it."""

from pathlib import Path

import numpy as np
from PIL import Image

from painter.base.errors import PainterError
from painter.readers.kinds import Kind, export_advice, kind_of
from painter.readers.paths import name_of, naming
from painter.readers.pictures.raster import decoded
from painter.readers.pictures.transparency import on_white, with_hard_edges
from painter.readers.source import Picture

_SMALL_WORK = 0.6  # a work that fills less of its picture is read again, larger, so that it keeps its detail
_MOST_ENLARGED = 4


def read_picture(path: str | Path, pixels: int = 1_000_000, trim: bool = True, page: int = 0) -> Picture:
    """The picture at no more than about `pixels` pixels. With `trim`, only the work: no frame, wall or margin."""
    path = Path(path)
    with naming(path):
        kind = kind_of(path)
        if advice := export_advice(path):
            raise PainterError(advice)
        whole = _whole(path, pixels, kind, trim, page)
        if not trim or whole.order is not None:
            return whole
        from painter.readers.pictures.cropping import area_of, cropped, find_work

        corners = find_work(whole)
        if (share := area_of(corners)) < _SMALL_WORK and whole.pixels[..., 0].size > 0.9 * pixels:
            whole = _whole(path, round(pixels * min(_SMALL_WORK / share, _MOST_ENLARGED)), kind, trim, page)
        return cropped(whole, corners)


def _whole(path: Path, pixels: int, kind: Kind, as_sample: bool, page: int) -> Picture:
    if kind is Kind.DRAWING:
        from painter.readers.svg.drawings import read_drawing

        return read_drawing(path, pixels, as_sample)
    return picture_of(name_of(path) + f", page {page + 1}" * (page > 0), decoded(path, pixels, kind, page))


def picture_of(name: str, image: Image.Image) -> Picture:
    """An sRGB image as a Picture. Translucent paint is taken as it shows on white."""
    if not image.has_transparency_data:
        return Picture(name, np.asarray(image if image.mode == "RGB" else image.convert("RGB")))
    rgb, painted = on_white(with_hard_edges(np.asarray(image.convert("RGBA"))))
    if not painted.any():
        raise PainterError("it is wholly transparent")
    return Picture(name, rgb, None if painted.all() else painted)
