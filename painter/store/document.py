"""The PNG as a document: its recipe as text, and the whole painting in private chunks ahead of the pixels."""

import io
import json
import struct
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from painter.base import limits
from painter.base.errors import PainterError
from painter.model.page import METERS_PER_INCH
from painter.model.painting import Painting
from painter.store import migrations
from painter.store.png import RGBA, chunk, chunks_of, text_chunk
from painter.store.stored import StoredFormat, reading

PAINTING = StoredFormat(
    "painting", b"PAINTING", Painting, limits.PAINTING_BYTES, (migrations.painting_2, migrations.painting_3)
)
CHUNK = b"paNT"  # its letter cases say: optional, private, and to be dropped by a program that edits the pixels
CHOICES_CHUNK = b"exPT"  # how the page was chosen, so that an edit can be written in the same way
CHUNK_BYTES = 4_000_000  # libpng, and so OpenCV, refuses a file with a chunk of over 8 MB


def recipe_of(painting: Painting) -> dict[str, Any]:
    """The recipe as asked for, with the artist's name and what `auto` chose."""
    chosen = {"layout": painting.layout, "medium": painting.medium, "aspect": painting.aspect}
    return {"artist": painting.artist, **asdict(painting.recipe), "chosen": chosen}


def document_chunks(painting: Painting) -> list[bytes]:
    packed = PAINTING.pack(painting)
    return [
        text_chunk("Software", "Painter"),
        text_chunk("Recipe", json.dumps(recipe_of(painting))),
        *(chunk(CHUNK, packed[start : start + CHUNK_BYTES]) for start in range(0, len(packed), CHUNK_BYTES)),
    ]


def read_painting(path: str | Path) -> Painting:
    with reading(path) as file:
        return painting_in(file, path)


def painting_in(file: BinaryIO, path: str | Path) -> Painting:
    _check_chunks(file, path)
    return migrations.completed(PAINTING.unpack(io.BufferedReader(_JoinedChunks(file, path)), path))


def check_painting(path: str | Path) -> None:
    """Refuse a file that is not one of Painter's documents, without unpacking it."""
    with reading(path) as file:
        _check_chunks(file, path)


def holds_painting(path: str | Path) -> bool:
    """Whether a file is one of Painter's documents, rather than any other picture."""
    try:
        check_painting(path)
    except PainterError:
        return False
    return True


def _check_chunks(file: BinaryIO, path: str | Path) -> None:
    if not any(kind == CHUNK for kind, _ in chunks_of(file, path)):
        raise PainterError(
            f"{path} holds no painting: it was saved with --plain, saved again by another program, "
            "or not made by Painter"
        )


class _JoinedChunks(io.RawIOBase):
    """The painting's chunks as one file. It reads only as far as it is asked to, so damaged pixels do no harm."""

    def __init__(self, file: BinaryIO, path: str | Path) -> None:
        self._file, self._left = file, 0
        self._lengths = (length for kind, length in chunks_of(file, path) if kind == CHUNK and length)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._left = self._left or next(self._lengths, 0)
        data = self._file.read(min(len(buffer), self._left))
        buffer[: len(data)] = data
        self._left -= len(data)
        return len(data)


def read_page(path: str | Path) -> dict[str, Any]:
    """A PNG's size, resolution and transparency, and under `chosen` the export's choices, if it records them."""
    page: dict[str, Any] = {}
    with reading(path) as file, suppress(ValueError, RecursionError, struct.error):
        for kind, length in chunks_of(file, path):
            if kind == b"IHDR":
                width, height, _, color_type = struct.unpack(">2I2B", file.read(10))
                page |= {"size": (width, height), "transparent": color_type == RGBA}
            elif kind == b"pHYs":
                page["dpi"] = round(int.from_bytes(file.read(4)) * METERS_PER_INCH, 1)
            elif kind == CHOICES_CHUNK:
                page["chosen"] = json.loads(file.read(length))
            elif kind == CHUNK:
                break
    if "size" not in page:
        raise PainterError(f"{path} is damaged: it is not a valid PNG")
    return page
