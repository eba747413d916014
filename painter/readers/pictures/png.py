"""Opens a PNG as a browser does: its color chunks count, and no fault in its notes spoils the picture."""

import mmap
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, cast

from PIL.PngImagePlugin import PngImageFile

from painter.readers.pictures.color_spaces import SRGB, ColorSpace, coded_space, power_curve, srgb_curve

_COLOR_CHUNKS = (b"cICP", b"iCCP", b"sRGB", b"gAMA", b"cHRM")
_FOR_PILLOW = (b"tRNS", b"eXIf", b"acTL", b"fcTL", b"fdAT")
_UNKNOWN = b"sKIP"
_PROFILE_BYTES = 50_000_000
_UNIT = 100_000
_SRGB_GAMMAS = range(44_000, 47_000)  # programs write 1/2.2 to mean sRGB


def open_png(file: IO[bytes]) -> PngImageFile:
    """Pillow refuses long or damaged notes, so they are renamed in a private view of the file."""
    view = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    color = {}
    for name, start, stop in _optional_chunks(view):
        body = view[start:stop]
        sound = view[stop : stop + 4] == _checksum(name, body)
        if sound and name in _COLOR_CHUNKS:
            color[name] = body
        if not (sound and name in _FOR_PILLOW):
            view[start - 4 : start], view[stop : stop + 4] = _UNKNOWN, _checksum(_UNKNOWN, body)
    image = PngImageFile(cast(IO[bytes], view))
    image.info["color_space"] = _color_space(color)
    if image.mode == "L" and "transparency" in image.info:
        # Pillow widens the pixels of a 2- or 4-bit gray to 8 bits, but not the gray that is transparent.
        image.info["transparency"] *= {"L;2": 85, "L;4": 17}.get(str(image.tile[0].args), 1)
    return image


def _optional_chunks(view: mmap.mmap) -> Iterator[tuple[bytes, int, int]]:
    """The name of each, and where its body starts and stops."""
    start = 16
    while start <= len(view):
        length, name = struct.unpack_from(">I4s", view, start - 8)
        if name == b"IEND" or not name.isalpha() or start + length + 4 > len(view):
            return
        if name[:1].islower():
            yield name, start, start + length
        start += length + 12


def _checksum(name: bytes, body: bytes) -> bytes:
    return zlib.crc32(body, zlib.crc32(name)).to_bytes(4)


def _color_space(chunks: dict[bytes, bytes]) -> ColorSpace | bytes | None:
    """The chunks outrank one another in the order that the PNG standard gives."""
    if len(coded := chunks.get(b"cICP", b"")) == 4:
        space = coded_space(coded[0], coded[1])
        if coded[3]:
            return space
        return ColorSpace(space.primaries, lambda levels: space.curve(((255 * levels - 16) / 219).clip(0, 1)))
    with suppress(KeyError, zlib.error):
        return zlib.decompressobj().decompress(chunks[b"iCCP"].partition(b"\0")[2][1:], _PROFILE_BYTES)
    gamma = int.from_bytes(chunks.get(b"gAMA", b"")[:4])
    if b"sRGB" in chunks or not gamma:
        return None
    points = chunks.get(b"cHRM", b"")
    primaries = tuple(value / _UNIT for value in struct.unpack(">8I", points)) if len(points) == 32 else SRGB
    curve = srgb_curve if gamma in _SRGB_GAMMAS else power_curve(_UNIT / gamma)
    return ColorSpace(primaries if all(primaries[1::2]) else SRGB, curve)
