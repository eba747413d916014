"""Turns decoded pixels into what a color-managed viewer shows: upright, in sRGB, and scaled down.

The result is 8-bit RGB, with a fourth channel if the picture has transparency.
"""

import math
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from typing import IO, Any

import numpy as np
from PIL import ExifTags, Image, ImageOps

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.fields import fitted
from painter.readers.pictures.color_spaces import ADOBE_RGB, Space, in_srgb, linear_space, needs_depth
from painter.readers.pictures.margins import is_plain

_DAMAGED_NOTES = "(possibly )?corrupt EXIF|metadata warning|truncated file read|image appears to be a malformed MPO"
warnings.filterwarnings("ignore", _DAMAGED_NOTES, UserWarning, r"PIL\.")

Size = tuple[int, int]
_NEARLY = 1.25  # shrinking a picture by less than this would only blur it
_MOST_STRETCH = 5  # resolutions across and down that differ by more than this are junk
_NO_OVERSHOOT = Image.Resampling.HAMMING  # so it invents no colors
_BAND_PIXELS = 4_000_000
_HUGE_PIXELS = 30_000_000
_one_at_a_time = threading.RLock()


@contextmanager
def own_limit(pixels: float = math.inf) -> Iterator[None]:
    """Pillow's limit refuses museum scans. It holds for the whole program, so it is raised only for one of those."""
    with _one_at_a_time:
        if pixels > ((usual := Image.MAX_IMAGE_PIXELS) or math.inf):
            Image.MAX_IMAGE_PIXELS = 8 * limits.PICTURE_PIXELS
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = usual


def opened(file: IO[bytes], formats: tuple[str, ...]) -> Image.Image:
    """Reads the header; and again if Pillow finds the picture too large, which each plugin says in its own way."""
    with _one_at_a_time, suppress(Exception), warnings.catch_warnings(action="error", category=RuntimeWarning):
        return Image.open(file, formats=formats)
    with own_limit():
        return Image.open(file, formats=formats)


def room_for(width: int, height: int, pixel_bytes: float) -> AbstractContextManager:
    """Decode within this."""
    most = min(limits.PICTURE_PIXELS, int(limits.DECODING_BYTES / pixel_bytes))
    if width * height > most:
        advice = " for its format; save it as a baseline JPEG or an 8-bit PNG" * (most < limits.PICTURE_PIXELS)
        raise PainterError(f"it is {width:,}×{height:,}, past the limit of {most // 10**6} megapixels{advice}")
    # A costly format counts for more, since Pillow allows an AVIF only half its limit.
    return own_limit(width * height * pixel_bytes / 4) if width * height > _HUGE_PIXELS else nullcontext()


def from_image(image: Any, pixels: int, pixel_bytes: float = 4, space: Space = None) -> Array:
    """From a Pillow image that is not decoded yet."""
    with room_for(image.width, image.height, pixel_bytes), image:
        image.draft(None, _fitted(image.size, pixels))
        image.load()
        space = image.info.get("icc_profile") or space
        with suppress(Exception):  # a camera marks Adobe RGB in its EXIF block, with no profile
            if image.getexif().get_ifd(ExifTags.IFD.Interop)[ExifTags.Interop.InteropIndex] == "R03":
                space = space or ADOBE_RGB
        if image.mode[0] in "IF":  # a deep gray
            gray = np.asarray(image)
            alpha = [gray != image.info["transparency"]] if image.has_transparency_data else []
            gray = gray if image.mode == "F" else gray.astype("u2") * (65535 // image.info.get("white", 65535))
            return upright(from_planes([gray, *alpha], "L", pixels, space), image.info, image.getexif)
        small = _scaled(partial(_eight_bit, image), image.size, pixels)
        if image.format not in ("TIFF", "MPO") and getattr(image, "is_animated", False) and _is_blank(small):
            # A replay begins on a blank page, and ends with the work.
            if image.n_frames * image.width * image.height > limits.PICTURE_PIXELS:
                raise PainterError("it begins blank, and is too long to play through; save its last frame as a picture")
            image.seek(image.n_frames - 1)
            last = _scaled(partial(_eight_bit, image), image.size, pixels)
            small = small if _is_blank(last) else last
        levels, mode = np.atleast_3d(np.asarray(small)), small.mode.removesuffix("A")
        rgb = in_srgb(levels[..., : len(mode)], mode, space)
        return upright(np.dstack([rgb, levels[..., len(mode) :]]), image.info, image.getexif)


def from_planes(
    planes: Sequence[Array], mode: str, pixels: int, space: Space, matte: float | None = None, negative: bool = False
) -> Array:
    """From the mode's channels and any alpha, in any kind of number.

    `matte` is the level, from 0 to 1, that translucent colors were blended with, if they were.
    """

    def band(place: int, box: tuple[int, ...]) -> Image.Image:
        levels = _shares(planes[place][box[1] : box[3]])
        if matte is None and place < len(mode) < len(planes):
            levels *= _shares(planes[-1][box[1] : box[3]])
        return Image.fromarray(levels)

    small: Any = [_scaled(partial(band, place), planes[0].shape[::-1], pixels) for place in range(len(planes))]
    colors, alpha = np.split(np.dstack(small), [len(mode)], 2)
    if alpha.size:
        colors = ((colors - (matte or 0) * (1 - alpha)) / alpha.clip(1e-6)).clip(0, 1)
    if isinstance(space, bytes) and needs_depth(space, mode):
        space = linear_space(space)
    rgb = in_srgb(255 * (1 - colors if negative else colors), mode, space)
    return np.dstack([rgb, np.rint(255 * alpha).astype(np.uint8)])


def upright(shown: Array, info: dict, exif: Callable[[], Any]) -> Array:
    """Turned as its EXIF block says, and with square pixels. `info` has Pillow's keys."""
    resolution = info.get("dpi") or info.get("aspect") or info.get("jfif_density") or (1, 1)
    image, (across, down) = Image.fromarray(shown), map(float, resolution)
    if across != down and across < _MOST_STRETCH * down and down < _MOST_STRETCH * across:
        size = image.width * min(down / across, 1), image.height * min(across / down, 1)
        image = image.resize((math.ceil(size[0] - 0.01), math.ceil(size[1] - 0.01)), _NO_OVERSHOOT)
    with suppress(Exception):  # a damaged EXIF block does not spoil the picture
        image.getexif()[ExifTags.Base.Orientation] = int(exif()[ExifTags.Base.Orientation])
    return np.asarray(ImageOps.exif_transpose(image))


def _shares(levels: Array) -> Array:
    """White is 1 among floats, and the largest value that other numbers can hold."""
    shares = levels.astype(np.float32) / (np.iinfo(levels.dtype).max if levels.dtype.kind in "iu" else 1)
    return shares if levels.dtype.kind == "u" else np.nan_to_num(shares).clip(0, 1)


def _is_blank(image: Image.Image) -> bool:
    return is_plain(np.asarray(image.resize((64, 64), Image.Resampling.NEAREST).convert("RGB")))


def _fitted(size: tuple[int, ...], pixels: int) -> Size:
    width, height = fitted(size[0] / size[1], pixels) if math.prod(size) > _NEARLY * pixels else size
    return min(width, pixels), min(height, pixels)


def _scaled(band: Callable[[tuple[int, ...]], Image.Image], whole: tuple[int, ...], pixels: int) -> Image.Image:
    """Shrinks band by band first, so that a huge picture is never held twice."""
    (width, height), size = whole, _fitted(whole, pixels)
    factor = max(1, min(width // size[0], height // size[1]) // 2)
    rows = max(1, _BAND_PIXELS // (width * factor)) * factor
    reduced = Image.new(band((0, 0, 1, 1)).mode, (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, rows):
        reduced.paste(band((0, top, width, min(top + rows, height))).reduce(factor), (0, top // factor))
    return reduced.resize(size, _NO_OVERSHOOT)


def _eight_bit(image: Image.Image, box: Any) -> Image.Image:
    """This part as gray or RGB, with any transparency, or as CMYK."""
    mode = "CMYK" if image.mode == "CMYK" else "L" if image.mode in ("1", "L", "LA") else "RGB"
    return image.crop(box).convert(mode + "A" * image.has_transparency_data)
