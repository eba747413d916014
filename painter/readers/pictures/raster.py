"""Decodes a raster file as a color-managed viewer shows it: upright, in sRGB, and scaled down."""

import logging
import math
import threading
import warnings
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import IO, Any

import numpy as np
from PIL import ExifTags, Image, ImageOps

from painter.base import limits
from painter.base.errors import PainterError
from painter.readers.kinds import Kind
from painter.readers.pictures.channels import eight_bit_channel
from painter.readers.pictures.color_spaces import ADOBE_RGB, ColorSpace, in_srgb
from painter.readers.pictures.formats import open_image
from painter.readers.pictures.margins import is_plain

_DAMAGED_NOTES = "(possibly )?corrupt EXIF|metadata warning|truncated file read|image appears to be a malformed MPO"
warnings.filterwarnings("ignore", _DAMAGED_NOTES, UserWarning, r"PIL\.")
logging.getLogger("tifffile").addHandler(logging.NullHandler())

_NEARLY = 1.25  # shrinking a picture by less than this would only blur it
_NO_OVERSHOOT = Image.Resampling.HAMMING  # so it invents no colors
_TURNS = {code: Image.Transpose(turn) for code, turn in enumerate((0, 3, 1, 5, 4, 6, 2), 2)}  # by EXIF orientation
_ANIMATED = ("GIF", "PNG", "WEBP", "AVIF")
_BAND_PIXELS = 4_000_000
_HUGE_PIXELS = 30_000_000
_one_huge_at_a_time = threading.Lock()


def decoded(path: Path, pixels: int, kind: Kind, page: int = 0) -> Image.Image:
    with path.open("rb") as file:
        try:
            return _small_upright_srgb(file, pixels, kind, page)
        except PainterError:
            raise
        except MemoryError:
            raise PainterError("there is not enough memory to open it") from None
        except Exception as error:  # each decoder fails in its own way
            raise PainterError(f"the picture is cut off or damaged ({error})") from None


def _small_upright_srgb(file: IO[bytes], pixels: int, kind: Kind, page: int) -> Image.Image:
    image = open_image(file, kind, page)
    with _one_huge_at_a_time if image.width * image.height > _HUGE_PIXELS else nullcontext():
        image.draft(None, _fitted(image.size, pixels))
        image.load()
        orientation, space = _orientation(image), _color_space(image)
        small = _scaled(image, _fitted(image.size, pixels))
        if image.format in _ANIMATED and getattr(image, "is_animated", False) and _is_blank(small):
            small = _last_frame(image, small.copy())
        del image
    small = in_srgb(small, space)
    return small.transpose(_TURNS[orientation]) if orientation in _TURNS else small


def _is_blank(image: Image.Image) -> bool:
    return is_plain(np.asarray(image.resize((64, 64), Image.Resampling.NEAREST).convert("RGB")))


def _last_frame(animation: Any, first: Image.Image) -> Image.Image:
    """A replay begins on a blank page, and ends with the work."""
    if animation.n_frames * animation.width * animation.height > limits.PICTURE_PIXELS:
        raise PainterError("it begins blank, and is too long to play through; save its last frame as a picture")
    animation.seek(animation.n_frames - 1)
    last = _scaled(animation, first.size)
    return first if _is_blank(last) else last


def _fitted(size: tuple[int, int], pixels: int) -> tuple[int, int]:
    if size[0] * size[1] <= _NEARLY * pixels:
        return size
    scale = math.sqrt(pixels / (size[0] * size[1]))
    return min(max(1, round(size[0] * scale)), pixels), min(max(1, round(size[1] * scale)), pixels)


def _orientation(image: Image.Image) -> int:
    with suppress(Exception):  # a damaged EXIF block does not spoil the picture
        return int(image.getexif()[ExifTags.Base.Orientation])
    return 1


def _color_space(image: Image.Image) -> ColorSpace | bytes | None:
    if space := image.info.get("color_space") or image.info.get("icc_profile"):
        return space
    with suppress(Exception):  # a camera marks Adobe RGB in its EXIF block, with no profile
        if image.getexif().get_ifd(ExifTags.IFD.Interop)[ExifTags.Interop.InteropIndex] == "R03":
            return ADOBE_RGB
    return None


def _scaled(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Shrinks band by band first, so that a huge picture is never held twice."""
    width, height = image.size
    factor = max(1, min(width // size[0], height // size[1]) // 2)
    if factor == 1:
        return _eight_bit(image) if image.size == size else _eight_bit(image).resize(size, _NO_OVERSHOOT)
    rows = max(1, _BAND_PIXELS // (width * factor)) * factor
    reduced = None
    for top in range(0, height, rows):
        band = _eight_bit(image.crop((0, top, width, min(top + rows, height)))).reduce(factor)
        reduced = reduced or Image.new(band.mode, (band.width, math.ceil(height / factor)))
        reduced.paste(band, (0, top // factor))
    assert reduced is not None
    return reduced.resize(size, _NO_OVERSHOOT)


def _eight_bit(image: Image.Image) -> Image.Image:
    """As gray, RGB, RGBA or CMYK."""
    if image.mode == "F" or image.mode.startswith("I"):
        levels = np.asarray(image)
        gray = eight_bit_channel(levels, image.info.get("white", 1 if image.mode == "F" else 65535))
        if image.info.get("negative"):
            gray = ImageOps.invert(gray)
        if "transparency" in image.info:
            gray.putalpha(Image.fromarray(levels != image.info["transparency"]))
        return gray
    if image.has_transparency_data:
        return image.convert("LA" if image.mode in ("1", "L", "LA") else "RGBA")
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("L" if image.mode == "1" else "RGB")
