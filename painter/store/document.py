"""The PNG as a document: its recipe as text, and the whole painting in private chunks ahead of the pixels.

Pixels are streamed band by band. Each is deflated on its own and ends on a byte boundary, as in pigz, so bands
compress on any thread. Reading a painting decodes none of them.
"""

import io
import json
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from isal import isal_zlib

from painter.base import cores, limits
from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.model.page import METERS_PER_INCH, Page
from painter.model.painting import Painting
from painter.store import migrations
from painter.store.atomic import reading
from painter.store.stored import CUT_OFF, StoredFormat

PAINTING = StoredFormat(
    "painting", b"PAINTING", Painting, limits.PAINTING_BYTES, (migrations.painting_2, migrations.painting_3)
)
CHUNK = b"paNT"  # its letter cases say: optional, private, and to be dropped by a program that edits the pixels
CHOICES_CHUNK = b"exPT"  # how the page was chosen, so that an edit can be written in the same way
CHUNK_BYTES = 4_000_000  # libpng, and so OpenCV, refuses a file with a chunk of over 8 MB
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


def recipe_of(painting: Painting) -> dict[str, Any]:
    """The recipe as asked for, with the artist's name and what `auto` chose."""
    chosen = {"layout": painting.layout, "medium": painting.medium, "aspect": painting.aspect}
    return {"artist": painting.artist, **asdict(painting.recipe), "chosen": chosen}


def document_chunks(painting: Painting) -> list[bytes]:
    packed = PAINTING.pack(painting)
    return [
        chunk(b"tEXt", b"Software\0Painter"),
        chunk(b"tEXt", b"Recipe\0" + json.dumps(recipe_of(painting)).encode()),
        *(chunk(CHUNK, packed[start : start + CHUNK_BYTES]) for start in range(0, len(packed), CHUNK_BYTES)),
    ]


def read_chunks(path: str | Path, *wanted: bytes) -> dict[bytes, bytearray]:
    """The data of each wanted kind, joined. Refuses a file that holds no painting, but damaged pixels do no harm."""
    found: dict[bytes, bytearray] = defaultdict(bytearray)
    with reading(path) as file:
        signed = SIGNATURE.startswith(file.read(len(SIGNATURE)))
        require(signed, f"{path} is not a PNG; only Painter's own PNG files hold a painting")
        fault = CUT_OFF
        while b"IEND" not in found and len(head := file.read(CHUNK_HEAD.size)) == CHUNK_HEAD.size:
            length, kind = CHUNK_HEAD.unpack(head)
            if not kind.isalpha():
                fault = "is damaged: it is not a valid PNG"
                break
            data = file.read(min(length, limits.PAINTING_BYTES - len(found[kind]))) if kind in wanted else b""
            found[kind] += data
            file.seek(length - len(data) + CHECKSUM_BYTES, io.SEEK_CUR)
    require(CHUNK in found or b"IEND" in found, f"{path} {fault}")
    causes = "it was saved with --plain, saved again by another program, or not made by Painter"
    require(CHUNK in found, f"{path} holds no painting: {causes}")
    return found


def read_painting(path: str | Path) -> Painting:
    return painting_in(read_chunks(path, CHUNK), path)


def painting_in(chunks: dict[bytes, bytearray], path: str | Path) -> Painting:
    return migrations.completed(PAINTING.unpack(io.BytesIO(chunks[CHUNK]), path))


def holds_painting(path: str | Path) -> bool:
    """Whether a file is one of Painter's documents, rather than any other picture."""
    with suppress(PainterError):
        return CHUNK in read_chunks(path)
    return False


def read_page(path: str | Path) -> dict[str, Any]:
    """A PNG's size, resolution and transparency, and under `chosen` the export's choices, if it records them."""
    chunks = read_chunks(path, b"IHDR", b"pHYs", CHOICES_CHUNK)
    require(len(chunks[b"IHDR"]) > 9, f"{path} is damaged: it is not a valid PNG")
    width, height, _, color_type = struct.unpack_from(">2I2B", chunks[b"IHDR"])
    dpi = round(int.from_bytes(chunks[b"pHYs"][:4]) * METERS_PER_INCH, 1) or None
    page: dict[str, Any] = {"size": (width, height), "transparent": color_type == RGBA, "dpi": dpi}
    with suppress(ValueError, RecursionError):
        page["chosen"] = json.loads(chunks[CHOICES_CHUNK])
    return page
