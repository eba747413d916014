"""Streams a PNG band by band, and reads a PNG's chunks without decoding its pixels.

Each band is deflated on its own and ends on a byte boundary, as in pigz, so bands compress on any thread.
"""

import os
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
from isal import isal_zlib

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.model.page import METERS_PER_INCH, Page
from painter.store.stored import cut_off

SIGNATURE = b"\x89PNG\r\n\x1a\n"
CHUNK_HEAD = struct.Struct(">I4s")
CHECKSUM_BYTES = 4
RGB, RGBA = 2, 6
SUB, UP, AVERAGE = 1, 2, 3
TRIAL_ROWS = 5
ZLIB_HEADER = b"\x78\x01"
LAST_BLOCK = b"\x03\x00"
ADLER_PRIME = 65521


class Deflated(NamedTuple):
    """One band, compressed, with what the stream's closing checksum needs."""

    data: bytes
    adler: int
    length: int


def chunk(kind: bytes, data: bytes) -> bytes:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return b"".join((CHUNK_HEAD.pack(len(data), kind), data, checksum.to_bytes(CHECKSUM_BYTES)))


def text_chunk(keyword: str, text: str) -> bytes:
    return chunk(b"tEXt", f"{keyword}\0{text}".encode("latin-1"))


def deflate(band: Array) -> Deflated:
    # The best filter depends on how the strokes lie, and is worth a tenth of the file, so each band tries a few rows.
    trial = band[len(band) // 2 :][:TRIAL_ROWS]
    best = min((SUB, UP, AVERAGE), key=lambda way: len(isal_zlib.compress(_filtered(trial, way).data, 1)))
    lines = _filtered(band, best)
    packer = isal_zlib.compressobj(1, wbits=-isal_zlib.MAX_WBITS)
    data = packer.compress(lines.data) + packer.flush(isal_zlib.Z_SYNC_FLUSH)
    return Deflated(data, isal_zlib.adler32(lines.data), lines.size)


def _filtered(band: Array, way: int) -> Array:
    """Each row as its filter's number, then its bytes less that filter's guess from their neighbors."""
    height, _, step = band.shape
    rows = band.reshape(height, -1)
    lines = np.empty((height, 1 + rows.shape[1]), np.uint8)
    lines[:, 0], guess = way, lines[:, 1:]
    guess[:, :step], guess[:, step:] = 0, rows[:, :-step]
    lines[0, 0] = SUB  # the row above the first is in another band
    above, left = rows[:-1], guess[1:]
    if way == UP:
        guess[1:] = above
    elif way == AVERAGE:
        differing = left ^ above
        differing //= 2
        left &= above
        left += differing  # their mean, with no overflow
    np.subtract(rows, guess, out=guess)
    return lines


def write_png(file: BinaryIO, page: Page, bands: Iterable[Deflated], chunks: Iterable[bytes] = ()) -> None:
    per_meter = round(page.recorded_dpi / METERS_PER_INCH)
    file.write(SIGNATURE)
    file.write(chunk(b"IHDR", struct.pack(">2I5B", *page.size, 8, RGBA if page.transparent else RGB, 0, 0, 0)))
    file.write(chunk(b"sRGB", b"\0"))
    file.write(chunk(b"pHYs", struct.pack(">2IB", per_meter, per_meter, 1)))
    file.writelines(chunks)
    file.writelines(chunk(b"IDAT", piece) for piece in zlib_stream(bands))
    file.write(chunk(b"IEND", b""))


def zlib_stream(bands: Iterable[Deflated]) -> Iterator[bytes]:
    """The bands joined into the one stream that a PNG, or an image in a PDF, holds."""
    yield ZLIB_HEADER
    low, high = 1, 0
    for band in bands:
        yield band.data
        high = (high + (band.adler >> 16) + band.length * (low - 1)) % ADLER_PRIME  # zlib's adler32_combine
        low = (low + (band.adler & 0xFFFF) - 1) % ADLER_PRIME
    yield LAST_BLOCK + struct.pack(">2H", high, low)


def chunks_of(file: BinaryIO, name: str | Path) -> Iterator[tuple[bytes, int]]:
    """Each chunk's kind and length, with `file` left at its data."""
    end = file.seek(0, os.SEEK_END)
    file.seek(0)
    if not SIGNATURE.startswith(file.read(len(SIGNATURE))):
        raise PainterError(f"{name} is not a PNG; only Painter's own PNG files hold a painting")
    while len(head := file.read(CHUNK_HEAD.size)) == CHUNK_HEAD.size:
        length, kind = CHUNK_HEAD.unpack(head)
        if kind == b"IEND":
            return
        if not kind.isalpha():
            raise PainterError(f"{name} is damaged: it is not a valid PNG")
        following = file.tell() + length + CHECKSUM_BYTES
        if following > end:
            break
        yield kind, length
        file.seek(following)
    raise cut_off(name)


def write_picture(file: BinaryIO, picture: Array, chunks: Iterable[bytes] = ()) -> None:
    """A picture that is already whole in memory."""
    height, width, channels = picture.shape
    write_png(file, Page.filled((width, height), channels == 4), [deflate(picture)], chunks)
