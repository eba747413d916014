"""Reads a TIFF. Pillow decodes the usual kinds, and tifffile those whose channels Pillow would misread."""

import io
import logging
from collections import ChainMap
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

import numpy as np
from PIL import Image, TiffImagePlugin
from tifffile import TIFF, TiffFile

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.readers.paths import RAW_ADVICE
from painter.readers.pictures.color_spaces import needs_depth
from painter.readers.pictures.raster import from_image, from_planes, own_limit, room_for, upright

logging.getLogger("tifffile").addHandler(logging.NullHandler())

_MODES = {0: "L", 1: "L", 2: "RGB", 5: "CMYK", 8: "LAB", 9: "LAB"}  # by photometric code
_USUAL = ((1, 1), (2, 3), (2, 4), (5, 4))  # photometric codes with their channels: gray, RGB, RGBA and CMYK
_WHITE_IS_ZERO, _SIGNED_LAB = 0, 8
_DIFFERENCES = 2  # the one predictor that tifffile undoes
_SENSOR_DATA = (32803, 34892)  # photometric codes
_PREMULTIPLIED, _STRAIGHT = 1, 2  # kinds of alpha
_LZW, _PACKBITS, _ZSTD = 5, 32773, 50000


def _decompressed(compression: int, data: bytes, out: int) -> bytes:
    """For a codec that tifffile lacks. Pillow is shown the strip as a TIFF of one row of `out` gray pixels."""
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    tags.update({256: out, 257: 1, 258: 8, 259: compression, 262: 1, 273: 0, 279: len(data)})
    tags.save(file := io.BytesIO())
    file.write(data)
    with own_limit(out):
        return Image.open(file, formats=["TIFF"]).tobytes()


_CODECS: Any = TIFF.DECOMPRESSORS
TIFF.DECOMPRESSORS = ChainMap({code: partial(_decompressed, code) for code in (_LZW, _PACKBITS, _ZSTD)}, _CODECS)


def page_count(path: Path) -> int:
    with suppress(Exception), TiffFile(path) as tiff:  # reading it will tell what is wrong
        return len(_pictures(tiff))
    return 1


def _pictures(tiff: TiffFile) -> list[Any]:
    """The pages that are no previews, masks, or halved copies of the page before."""
    pages, before = [], np.zeros(2)
    for each in islice(tiff.pages, limits.SAMPLES + 1):
        page = each.aspage()
        size = np.array([page.imagewidth, page.imagelength])
        if not (page.is_reduced or page.is_mask or np.abs(2 * size - before).max() <= 1):
            pages.append(page)
        before = size
    return pages or [tiff.pages.first]


def _suits_pillow(page: Any) -> bool:
    """Whether it is of a usual kind, or of one that only Pillow decodes, such as a fax, a palette or a JPEG."""
    coded = page.compression not in TIFF.DECOMPRESSORS or page.predictor > _DIFFERENCES
    if coded or page.photometric not in _MODES or page.bitspersample % 8:
        return True
    usual = (page.photometric, page.shaped[-1]) in _USUAL and page.shaped[0] == 1 and page.parent.tiff != TIFF.BIG_BE
    return usual and (
        page.dtype == "u1" or (page.dtype == "u2" and not needs_depth(page.iccprofile, _MODES[page.photometric]))
    )


def read_tiff(file: IO[bytes], pixels: int, number: int) -> Array:
    is_canon_raw = file.read(10)[8:] == b"CR"
    with TiffFile(file, offset=0) as tiff:
        first = tiff.pages.first
        inner = [page.keyframe for page in first.pages or ()]
        if is_canon_raw or first.is_dng or any(page and page.photometric in _SENSOR_DATA for page in [first, *inner]):
            raise PainterError(RAW_ADVICE)
        page = _pictures(tiff)[number]
        width, height, kind = page.imagewidth, page.imagelength, page.photometric
        orientation = int(page.tags.valueof("Orientation", 1))
        if _suits_pillow(page):
            file.seek(0)
            with own_limit(width * height):
                image = TiffImagePlugin.TiffImageFile(file)
                image.seek(page.index)
            image.info["dpi"] = page.resolution[:: -1 if orientation > 4 else 1]  # Pillow turns a TIFF as it loads
            image.info["white"] = 2**page.bitspersample - 1
            return from_image(image, pixels)
        with room_for(width, height, page.nbytes / width / height):
            stored = page.asarray(squeeze=False, maxworkers=1, buffersize=2**24)[:, 0]
            planes, mode = [plane for part in stored for plane in np.moveaxis(part, 2, 0)], _MODES[kind]
            if kind == _SIGNED_LAB:
                for plane in planes[1:3]:
                    plane += 2 ** (page.bitspersample - 1)
            extras = dict(zip(page.extrasamples, planes[len(mode) :], strict=False))
            alpha = [extras[code] for code in (_PREMULTIPLIED, _STRAIGHT) if code in extras][:1]
            matte = 0 if _PREMULTIPLIED in extras else None
            shown = from_planes(
                planes[: len(mode)] + alpha, mode, pixels, page.iccprofile, matte, kind == _WHITE_IS_ZERO
            )
        return upright(shown, {"dpi": page.resolution}, lambda: {274: orientation})
