"""Streams a PNG band by band.

Each band is deflated on its own and ends on a byte boundary, as in pigz, so bands compress on any thread.
"""

import struct
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import numpy as np
from isal import isal_zlib

from painter.base import cores
from painter.base.arrays import Array
from painter.model.page import METERS_PER_INCH, Page

SIGNATURE = b"\x89PNG\r\n\x1a\n"
CHUNK_HEAD = struct.Struct(">I4s")
CHECKSUM_BYTES = 4
RGB, RGBA = 2, 6
SUB = 1  # the filter that stores each byte less the one to its left; choosing among all would save only 3%
ZLIB_HEADER = b"\x78\x01"
LAST_BLOCK = b"\x03\x00"


def chunk(kind: bytes, data: bytes) -> bytes:
    return CHUNK_HEAD.pack(len(data), kind) + data + isal_zlib.crc32(kind + data).to_bytes(CHECKSUM_BYTES)


def write_png(
    file: BinaryIO, page: Page, bands: Iterable[Array], chunks: Iterable[bytes] = (), threads: int | None = None
) -> None:
    per_meter = round(page.recorded_dpi / METERS_PER_INCH)
    header = chunk(b"IHDR", struct.pack(">2I5B", *page.size, 8, RGBA if page.transparent else RGB, 0, 0, 0))
    resolution = chunk(b"pHYs", struct.pack(">2IB", per_meter, per_meter, 1))
    file.writelines([SIGNATURE, header, chunk(b"sRGB", b"\0"), resolution, *chunks])
    file.writelines(chunk(b"IDAT", piece) for piece in zlib_stream(bands, threads))
    file.write(chunk(b"IEND", b""))


def zlib_stream(bands: Iterable[Array], threads: int | None) -> Iterator[bytes]:
    """The bands of a picture as the one stream that a PNG, or an image in a PDF, holds."""
    yield ZLIB_HEADER
    checksum = 1
    for lines, packed in cores.spread(_deflated, bands, threads):
        checksum = isal_zlib.adler32(lines, checksum)
        yield packed
    yield LAST_BLOCK + checksum.to_bytes(CHECKSUM_BYTES)


def _deflated(band: Array) -> tuple[memoryview, bytes]:
    """Its filtered lines, and those compressed."""
    rows, step = band.ravel().reshape(len(band), -1), band.shape[2]
    lines = np.insert(rows, 0, SUB, 1)
    lines[:, 1 + step :] -= rows[:, :-step]
    packer = isal_zlib.compressobj(1, wbits=-isal_zlib.MAX_WBITS)
    return lines.data, packer.compress(lines.data) + packer.flush(isal_zlib.Z_SYNC_FLUSH)


def write_picture(file: BinaryIO, picture: Array, chunks: Iterable[bytes] = ()) -> None:
    """A picture that is already whole in memory."""
    height, width, channels = picture.shape
    write_png(file, Page.filled((width, height), channels == 4), [picture], chunks)
