"""Opens the merged picture that Krita, OpenRaster and Photoshop documents hold beside their layers."""

import mmap
import shutil
import struct
import zipfile
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO

import numpy as np
from PIL import Image, ImageChops, ImageOps

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.readers.pictures.channels import eight_bit_channel, merged
from painter.readers.pictures.color_spaces import srgb_levels
from painter.readers.pictures.png import open_png
from painter.readers.pictures.sizes import check_size

_NOT_MERGED = "it holds no merged picture; export it as PNG or JPEG"
_MERGED = "mergedimage.png"
_MODES = {1: "L", 2: "P", 3: "RGB", 4: "CMYK", 8: "L", 9: "LAB"}  # by Photoshop's numbers
_NUMBERS = {8: "u1", 16: ">u2", 32: ">f4"}
_PROFILE, _VERSION_INFO = 1039, 1057  # resources
_PACKBITS = 1


def open_archive(file: IO[bytes]) -> Image.Image:
    with zipfile.ZipFile(file) as archive, TemporaryFile() as png:
        if _MERGED not in archive.namelist():
            raise PainterError(_NOT_MERGED)
        if archive.getinfo(_MERGED).file_size > limits.DECODING_BYTES:
            raise PainterError(f"its merged picture is past the limit of {limits.DECODING_BYTES // 10**6:,} MB")
        with archive.open(_MERGED) as packed:
            shutil.copyfileobj(packed, png)
        png.flush()
        return open_png(png)


def open_photoshop(file: IO[bytes]) -> Image.Image:
    """Pillow's reader takes only 8 bits, and mistakes a saved selection for transparency."""
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as view:
        version, count, height, width, bits, mode_number = struct.unpack(">4xH6xHIIHH", view.read(26))
        if mode_number not in _MODES or bits not in _NUMBERS:
            raise PainterError("it is in Photoshop's Bitmap or Multichannel mode; export it as PNG or JPEG")
        check_size(width, height, 8 + bits / 4)
        mode, length_size = _MODES[mode_number], 4 * version
        palette = view.read(int.from_bytes(view.read(4)))
        resources = dict(_resources(view.read(int.from_bytes(view.read(4)))))
        if resources.get(_VERSION_INFO, b"")[4:5] == b"\0":  # saved without Maximize Compatibility
            raise PainterError(_NOT_MERGED)
        clear = _skip_layers(view, length_size) and count > len(mode)
        planes = _planes(view, (count, height, width), np.dtype(_NUMBERS[bits]), length_size // 2)
        channels = [eight_bit_channel(_encoded(next(planes))) for _ in range(len(mode) + clear)]
    alpha = channels.pop() if clear else None
    if alpha and mode in ("L", "RGB"):
        channels = _without_white(channels, alpha)
    if mode == "P":
        image = channels[0]
        image.putpalette(palette, "RGB;L")
    else:
        image = merged(mode, [ImageOps.invert(ink) for ink in channels] if mode == "CMYK" else channels, alpha)
    image.info["icc_profile"] = None if bits == 32 else resources.get(_PROFILE)
    return image


def _resources(section: bytes) -> Iterator[tuple[int, bytes]]:
    start = 0
    while start + 12 <= len(section):
        number, name_size = struct.unpack_from(">HB", section, start + 4)
        body = start + 12 + name_size // 2 * 2
        size = int.from_bytes(section[body - 4 : body])
        yield number, section[body : body + size]
        start = body + size + size % 2


def _skip_layers(view: mmap.mmap, length_size: int) -> bool:
    """Whether the merged picture has transparency: the count of layers is then negative, or a block says so."""
    size, start = int.from_bytes(view.read(length_size)), view.tell()
    view.seek(start + size)
    if size and any(view[start : start + length_size]):
        return view[start + length_size] >= 128
    return any(view.find(block, start, start + size) >= 0 for block in (b"Mt16\0\0\0\0", b"Mt32\0\0\0\0"))


def _planes(view: mmap.mmap, shape: tuple[int, int, int], number: np.dtype, count_size: int) -> Iterator[Array]:
    count, height, width = shape
    row_bytes = width * number.itemsize
    packed = int.from_bytes(view.read(2)) == _PACKBITS
    rows = np.frombuffer(view.read(count * height * count_size * packed), f">u{count_size}")
    for channel in range(count):
        if packed:
            data = view.read(int(rows[channel * height : (channel + 1) * height].sum()))
            data = Image.frombytes("L", (row_bytes, height), data, "packbits", "L").tobytes()
        else:
            data = view.read(row_bytes * height)
        yield np.frombuffer(data, number).reshape(height, width)


def _encoded(plane: Array) -> Array:
    """Photoshop's 32-bit channels hold linear light."""
    return srgb_levels(np.nan_to_num(plane)) if plane.dtype.kind == "f" else plane


def _without_white(channels: list[Image.Image], alpha: Image.Image) -> list[Image.Image]:
    """Photoshop merges the layers over white, so no channel is darker than its alpha allows. Some programs do not."""
    inks = [ImageOps.invert(channel) for channel in channels]
    if any(np.asarray(ImageChops.subtract(ink, alpha)).max() > 1 for ink in inks):
        return channels
    return [ImageOps.invert(Image.merge("La", [ink, alpha]).convert("LA").getchannel("L")) for ink in inks]
