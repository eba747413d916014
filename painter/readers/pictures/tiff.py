"""Opens a TIFF. Pillow decodes the usual kinds and every compression; tifffile, the kinds that Pillow misreads."""

from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO

import numpy as np
from PIL import ExifTags, Image, ImageOps
from PIL.TiffImagePlugin import TiffImageFile
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, SAMPLEFORMAT, TiffFile, TiffPage

from painter.base import limits
from painter.base.errors import PainterError
from painter.readers.kinds import RAW_ADVICE
from painter.readers.pictures.channels import eight_bit_channel, merged
from painter.readers.pictures.sizes import check_size

_MODES: dict[int, str] = {
    PHOTOMETRIC.MINISWHITE: "L",
    PHOTOMETRIC.MINISBLACK: "L",
    PHOTOMETRIC.RGB: "RGB",
    PHOTOMETRIC.SEPARATED: "CMYK",
}
_SENSOR_DATA = (PHOTOMETRIC.CFA, PHOTOMETRIC.LINEAR_RAW)
_ALPHAS = (EXTRASAMPLE.ASSOCALPHA, EXTRASAMPLE.UNASSALPHA)


def page_count(path: Path) -> int:
    with suppress(Exception), TiffFile(path) as tiff:  # reading it will tell what is wrong
        return len(_pictures(tiff))
    return 1


def _pictures(tiff: TiffFile) -> list[int]:
    """The places of the pages that are no previews, masks, or halved copies of the page before."""
    places, before = [], (0, 0)
    for place, each in enumerate(islice(tiff.pages, limits.SAMPLES + 1)):
        page = each.aspage()
        size = page.imagewidth, page.imagelength
        halved = all(abs(2 * side - whole) <= 1 for side, whole in zip(size, before, strict=True))
        if not (page.is_reduced or page.is_mask or halved):
            places.append(place)
        before = size
    return places or [0]


def open_tiff(file: IO[bytes], number: int) -> Image.Image:
    is_canon_raw = file.read(10)[8:] == b"CR"
    file.seek(0)
    with TiffFile(file) as tiff:
        first = tiff.pages.first
        inner = [page.keyframe for page in first.pages or ()]
        if is_canon_raw or first.is_dng or any(page and page.photometric in _SENSOR_DATA for page in [first, *inner]):
            raise PainterError(RAW_ADVICE)
        place = _pictures(tiff)[number]
        page = tiff.pages[place].aspage()
        check_size(page.imagewidth, page.imagelength)
        if _misread_by_pillow(page):
            return _from_array(page)
    file.seek(0)
    image = TiffImageFile(file)
    image.seek(place)
    image.im = Image.new(image.mode, (page.imagewidth, page.imagelength), None).im  # or Pillow applies its own limit
    if page.photometric == PHOTOMETRIC.MINISWHITE and page.bitspersample > 8:
        image.info["negative"] = True
    if page.bitspersample == 12:
        image.info["white"] = 2**12 - 1
    return image


def _misread_by_pillow(page: TiffPage) -> bool:
    if page.photometric not in _MODES:
        return False
    deep, several = page.bitspersample > 8, page.samplesperpixel > 1
    if page.sampleformat != SAMPLEFORMAT.UINT or page.bitspersample > 16:
        return several or page.dtype != np.float32 or page.parent.byteorder == ">"
    if _MODES[page.photometric] == "L":
        return deep and (several or (page.photometric == PHOTOMETRIC.MINISWHITE and page.parent.byteorder == ">"))
    return page.shaped[0] > 1 and page.compression == COMPRESSION.NONE


def _from_array(page: TiffPage) -> Image.Image:
    width, height, mode = page.imagewidth, page.imagelength, _MODES[page.photometric]
    check_size(width, height, 8 + page.nbytes / width / height)
    try:
        planes = np.moveaxis(page.asarray(squeeze=False)[:, 0], -1, 0).reshape(-1, height, width)
    except (ValueError, ImportError, NotImplementedError) as error:
        if "imagecodecs" not in str(error):
            raise
        kind = f"{page.bitspersample}-bit TIFF with {COMPRESSION(page.compression).name} compression"
        raise PainterError(f"it is a kind of {kind} that Painter cannot read; save it with 8 bits") from None
    channels = [eight_bit_channel(plane) for plane in planes[: len(mode) + 1]]
    if page.photometric == PHOTOMETRIC.MINISWHITE:
        channels[0] = ImageOps.invert(channels[0])
    extra = page.extrasamples[0] if page.extrasamples else None
    image = merged(mode, channels[: len(mode)], channels[-1] if extra in _ALPHAS else None)
    if extra == EXTRASAMPLE.ASSOCALPHA and image.mode.endswith("A"):
        image = Image.merge(f"{mode}a", image.split()).convert(image.mode)
    image.info["icc_profile"] = page.iccprofile
    image.getexif()[ExifTags.Base.Orientation] = int(page.tags.valueof("Orientation", 1))
    return image
