"""Reads any picture or drawing, whatever its file is named, and finds the work in it."""

import io
import re
import struct
import zipfile
import zlib
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import IO, Any

import cv2
import numpy as np
from PIL import Image, PngImagePlugin

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.color.oklab import srgb_curve
from painter.readers.paths import export_advice, is_drawing, name_of, naming
from painter.readers.pictures.color_spaces import (
    SRGB,
    ColorSpace,
    Space,
    coded_space,
    linear_space,
    needs_depth,
    power_curve,
)
from painter.readers.pictures.cropping import area_of, cropped, find_work
from painter.readers.pictures.raster import from_image, from_planes, opened, room_for, upright
from painter.readers.source import Picture

FAINT = 12  # of 255; anything more transparent is not paint
_RIM = 2  # how many pixels the soft edge of a shape may span
_SMALL_WORK = 0.6  # a work that fills less of its picture is read again, larger, so that it keeps its detail
_MOST_ENLARGED = 4

_EXPORT = "export it as PNG or JPEG"
_NOT_MERGED = f"it holds no merged picture; {_EXPORT}"
_NOT_DAMAGE = re.compile("KeyError|unsupported|not supported|cannot handle|pixel mode|imagecodecs", re.IGNORECASE)
_FORMATS = ("JPEG", "GIF", "BMP", "PPM", "WEBP", "AVIF", "JPEG2000")
_PIXEL_BYTES = {"WEBP": 16, "AVIF": 9, "HEIF": 10}  # of memory, to decode one
_HEADER_BYTES = 4_000_000
_PNG_CHUNKS = (b"tRNS", b"eXIf", b"pHYs", b"acTL", b"fcTL", b"fdAT")  # the optional ones that Pillow is shown
_PROFILE_BYTES = 50_000_000
_PNG_UNIT = 100_000
_SRGB_GAMMAS = range(44_000, 47_000)  # programs write 1/2.2 to mean sRGB
_PHOTOSHOP_MODES = {1: "L", 2: "P", 3: "RGB", 4: "CMYK", 8: "L", 9: "LAB"}
_PHOTOSHOP_NUMBERS = {8: "u1", 16: ">u2", 32: ">f4"}
_PROFILE, _VERSION_INFO = b"8BIM\4\x0f\0\0", b"8BIM\4\x21\0\0"  # how these resources begin, before their sizes


def read_picture(path: str | Path, pixels: int = 1_000_000, trim: bool = True, page: int = 0) -> Picture:
    """The picture at no more than about `pixels` pixels. With `trim`, only the work: no frame, wall or margin."""
    path = Path(path)
    with naming(path):
        whole = _whole(path, pixels, trim, page)
        if not trim or whole.order is not None:
            return whole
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
    require(painted.any(), "it is wholly transparent")
    return Picture(name, rgb, None if painted.all() else painted)


def on_white(rgba: Array) -> tuple[Array, Array]:
    """The colors as a white page shows them, and where there is paint."""
    page, layer = Image.new("RGB", rgba.shape[1::-1], "white"), Image.fromarray(rgba)
    page.paste(layer, mask=layer)
    alpha = rgba[..., 3]
    return np.asarray(page), alpha > min(FAINT, alpha.max() // 2)


def _with_hard_edges(rgba: Array) -> Array:
    """Each pixel on the smoothed edge of a shape goes to the shape or to the ground, so that it is no pale paint."""
    alpha, nearby = rgba[..., 3], np.ones((2 * _RIM + 1,) * 2)
    inside, rim = cv2.dilate(alpha, nearby), cv2.erode(alpha, nearby) <= FAINT
    return np.dstack([rgba[..., :3], np.where(rim, inside * (alpha > inside // 2), alpha)])


def decoded(file: IO[bytes], pixels: int, page: int = 0) -> Array:
    """8-bit sRGB at no more than about `pixels` pixels, with a fourth channel if there is transparency."""
    head = file.read(_HEADER_BYTES)
    file.seek(0)
    try:
        if head.startswith((b"II*\0", b"II+\0", b"MM\0")):
            from painter.readers.pictures.tiff import read_tiff  # tifffile is slow to import

            return read_tiff(file, pixels, page)
        if head.startswith((b"PK\3\4", b"8BPS")):
            merged = (_archive if head.startswith(b"PK") else _photoshop)(file, pixels)
            if (merged == merged[0, 0]).all():  # some programs save only the layers
                raise PainterError(f"its merged picture is blank; {_EXPORT}")
            return merged
        return _png(file, pixels) if head.startswith(b"\x89PNG") else _by_pillow(file, head, pixels)
    except (PainterError, MemoryError):
        raise
    except Image.UnidentifiedImageError:
        raise PainterError("it is not a picture, or its start is cut off or damaged") from None
    except Image.DecompressionBombError:
        raise PainterError(f"it is far past the limit of {limits.PICTURE_PIXELS // 10**6} megapixels") from None
    except Exception as error:  # each decoder fails in its own way
        if _NOT_DAMAGE.search(repr(error)):
            raise PainterError(f"it is stored in a rare way that Painter cannot read; {_EXPORT}") from None
        raise PainterError(f"the picture is cut off or damaged ({error})") from None


def _by_pillow(file: IO[bytes], head: bytes, pixels: int) -> Array:
    boxes = head.partition(b"mdat")[0] if head[4:8] == b"ftyp" else b""  # of an AVIF or a HEIC
    try:
        is_heic = boxes and b"av1C" not in head[:4096]
        image = import_module("pillow_heif").HeifImageFile(file) if is_heic else opened(file, _FORMATS)
    except ImportError:
        raise PainterError("it is a HEIC picture; to read these, run: pip install pillow-heif") from None
    codes = not image.info.get("icc_profile") and boxes.partition(b"colrnclx")[2][:4]
    return from_image(image, pixels, _pixel_bytes(image, head), coded_space(codes[1], codes[3]) if codes else None)


def _pixel_bytes(image: Any, head: bytes) -> float:
    """The memory that one pixel takes to decode."""
    if image.info.get("progressive"):
        # However small a JPEG is decoded, every sample of every channel is held first, in two bytes.
        samples = [across * down for _, across, down, _ in image.layer]
        return 2 * sum(samples) / max(samples)
    if image.format == "JPEG2000":  # one tile at a time is held, in five bytes a sample
        tile_width, tile_height = struct.unpack_from(">II", head.partition(b"\xff\x4f\xff\x51")[2], 20)
        return 4 + 5 * len(image.getbands()) * min(tile_width * tile_height / image.width / image.height, 1)
    return _PIXEL_BYTES.get(image.format, 16 if image.mode in "IF" else 4)


def _png(file: IO[bytes], pixels: int) -> Array:
    """As a browser reads it: its color chunks count, and no fault in its notes spoils the picture."""
    kept, chunks = io.BytesIO(), dict[bytes, bytes]()
    kept.write(file.read(8))
    while (name := (header := file.read(8))[4:]).isalpha() and b"IEND" not in chunks:
        body, checksum = file.read(int.from_bytes(header[:4])), file.read(4)
        if name[:1].isupper() or checksum == zlib.crc32(body, zlib.crc32(name)).to_bytes(4):
            chunks[name] = body
            if name[:1].isupper() or name in _PNG_CHUNKS:
                kept.writelines([header, body, checksum])
    kept.seek(0)
    image, space, bits = PngImagePlugin.PngImageFile(kept), _png_space(chunks), chunks[b"IHDR"][8]
    mode = "L" if chunks[b"IHDR"][9] == 4 else "RGB"
    if bits == 16 and image.mode.startswith("RGB") and needs_depth(space, mode):  # Pillow would drop the low 8 bits
        with room_for(image.width, image.height, 16):
            blue, green, red, *alpha = np.moveaxis(cv2.imdecode(np.asarray(kept.getbuffer()), -1), 2, 0)  # type: ignore
            colors = [red, green, blue][: len(mode)]
            return upright(from_planes(colors + alpha, mode, pixels, space), image.info, image.getexif)
    if image.mode == "L" and "transparency" in image.info:
        # Older Pillows widen the pixels of a 2- or 4-bit gray to 8 bits, but not the gray that is transparent.
        image.info["transparency"] = int.from_bytes(chunks[b"tRNS"]) * 255 // (2**bits - 1)
    return from_image(image, pixels, 6 if image.mode[0] == "I" else 4, space)


def _png_space(chunks: dict[bytes, bytes]) -> Space:
    """The chunks outrank one another in the order that the PNG standard gives."""
    if len(coded := chunks.get(b"cICP", b"")) == 4:
        space = coded_space(coded[0], coded[1])
        narrow = ColorSpace(space.primaries, lambda levels: space.curve(((255 * levels - 16) / 219).clip(0, 1)))
        return space if coded[3] else narrow
    with suppress(KeyError, zlib.error):
        return zlib.decompressobj().decompress(chunks[b"iCCP"].partition(b"\0")[2][1:], _PROFILE_BYTES)
    gamma, points = int.from_bytes(chunks.get(b"gAMA", b"")[:4]), chunks.get(b"cHRM", b"")
    if b"sRGB" in chunks or not gamma:
        return None
    primaries = tuple(value / _PNG_UNIT for value in struct.unpack(">8I", points)) if len(points) == 32 else SRGB
    curve = srgb_curve if gamma in _SRGB_GAMMAS else power_curve(_PNG_UNIT / gamma)
    return ColorSpace(primaries if all(primaries[1::2]) else SRGB, curve)


def _archive(file: IO[bytes], pixels: int) -> Array:
    """The merged picture of a Krita or OpenRaster document."""
    with zipfile.ZipFile(file) as archive:
        if (merged := archive.NameToInfo.get("mergedimage.png")) is None:
            raise PainterError(_NOT_MERGED)
        limits.check(merged.file_size, limits.DECODING_BYTES, "bytes in its merged picture")
        return _png(archive.open(merged), pixels)


def _photoshop(file: IO[bytes], pixels: int) -> Array:
    """The merged picture. Pillow's reader takes only 8 bits, and mistakes a saved selection for transparency."""
    version, count, height, width, bits, mode = struct.unpack(">4xH6xHIIHH", file.read(26))
    if mode not in _PHOTOSHOP_MODES or bits not in _PHOTOSHOP_NUMBERS:
        raise PainterError(f"it is in Photoshop's Bitmap or Multichannel mode; {_EXPORT}")
    mode, number, length_size = _PHOTOSHOP_MODES[mode], np.dtype(_PHOTOSHOP_NUMBERS[bits]), 4 * version
    palette = np.frombuffer(file.read(int.from_bytes(file.read(4))), np.uint8)
    resources = file.read(int.from_bytes(file.read(4)))
    profile = resources.partition(_PROFILE)[2][4:]
    if resources.partition(_VERSION_INFO)[2][8:9] == b"\0":  # saved without Maximize Compatibility
        raise PainterError(_NOT_MERGED)
    end = int.from_bytes(file.read(length_size)) + file.tell()
    layers = file.read(min(end - file.tell(), 64))
    # The merged picture has transparency if the count of layers is negative, or a block says so in its place.
    clear = layers[length_size] >= 128 if any(layers[:length_size]) else b"8BIMMt" in layers
    file.seek(end)
    packed, planes = int.from_bytes(file.read(2)) == 1, []
    with room_for(width, height, 4 + bits * 0.75):
        rows = np.frombuffer(file.read(count * height * 2 * version * packed), f">u{2 * version}").reshape(count, -1)
        for sizes in rows[: len(mode) + clear]:
            data = file.read(int(sizes.sum()) if packed else width * height * number.itemsize)
            if packed:
                data = Image.frombytes("L", (width * number.itemsize, height), data, "packbits", "L").tobytes()
            planes.append(np.frombuffer(data, number).reshape(height, width))
        if mode == "P":
            mode, planes = "RGB", [channel[planes[0]] for channel in palette.reshape(3, -1)]
        # Photoshop merges the layers over white, so no channel is darker than its alpha allows. Some programs do not.
        white = 1 if bits == 32 else 2**bits - 1
        matted = all((plane[::5] * 1.0 + planes[-1][::5]).min() > 0.99 * white for plane in planes[:-1])
        space = linear_space(profile) if bits == 32 else profile
        return from_planes(planes, mode, pixels, space, 1 if matted else None, negative=mode == "CMYK")
