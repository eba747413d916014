"""The PNG as a document: its recipe as text, and the whole painting in a private chunk ahead of the pixels."""

import json
import struct
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from painter.base import limits
from painter.base.errors import PainterError
from painter.model.page import Size
from painter.model.painting import Painting
from painter.store import migrations
from painter.store.png import chunk, chunks_of, text_chunk
from painter.store.stored import StoredFormat, reading

PAINTING = StoredFormat("painting", b"PAINTING", Painting, limits.PAINTING_BYTES, migrations=(migrations.painting_2,))
CHUNK = b"paNT"  # its letter cases say: optional, private, and to be dropped by a program that edits the pixels


def recipe_of(painting: Painting) -> dict[str, Any]:
    """The recipe as asked for, with the artist's name and what `auto` chose."""
    chosen = {"layout": painting.layout, "medium": painting.medium, "aspect": painting.aspect}
    return {"artist": painting.artist, **asdict(painting.recipe), "chosen": chosen}


def document_chunks(painting: Painting) -> list[bytes]:
    return [
        text_chunk("Software", "Painter"),
        text_chunk("Recipe", json.dumps(recipe_of(painting))),
        chunk(CHUNK, PAINTING.pack(painting)),
    ]


def read_painting(path: str | Path) -> Painting:
    with reading(path) as file:
        return painting_in(file, path)


def painting_in(file: BinaryIO, path: str | Path) -> Painting:
    if any(kind == CHUNK for kind, _ in chunks_of(file, path)):
        return PAINTING.unpack(file, path)
    raise PainterError(
        f"{path} holds no painting: it was saved with --plain, saved again by another program, or not made by Painter"
    )


def holds_painting(path: str | Path) -> bool:
    """Whether a file is one of Painter's documents, rather than any other picture."""
    try:
        with reading(path) as file:
            return any(kind == CHUNK for kind, _ in chunks_of(file, path))
    except PainterError:
        return False


def read_size(path: str | Path) -> Size:
    with reading(path) as file:
        for kind, length in chunks_of(file, path):
            if kind == b"IHDR" and length >= 8:
                return struct.unpack(">2I", file.read(8))
    raise PainterError(f"{path} is damaged: it is not a valid PNG")
