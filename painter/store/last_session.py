"""The files of a remembered session: its photo, and a PNG of its last painting.

That PNG also holds the recipes of the paintings before it, and the names of the artist's file and the photo's.
"""

import io
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.model.painting import Painting
from painter.model.recipe import Recipe
from painter.readers.source import Picture
from painter.store.atomic import replacing
from painter.store.document import document_chunks, painting_in
from painter.store.png import chunk, chunks_of, write_picture
from painter.store.stored import StoredFormat, reading

NAMES_CHUNK, HISTORY_CHUNK = b"seSN", b"seHS"
HISTORY = StoredFormat("history", b"\x89HISTORY", tuple[Recipe, ...], limits.PAINTING_BYTES, migrations=())
PHOTO = StoredFormat("photo", b"\x89PHOTO\r\n", Picture, limits.PAINTING_BYTES, migrations=())


class LastSession(NamedTuple):
    painting: Painting
    profile: str  # the names of files in the same folder
    photo: str | None
    history: tuple[Recipe, ...]


def write_last(path: Path, last: LastSession, picture: Array) -> None:
    history = chunk(HISTORY_CHUNK, HISTORY.pack(last.history))
    names = chunk(NAMES_CHUNK, f"{last.profile}/{last.photo or ''}".encode())
    with replacing(path, force=True, rescue=False) as file:
        write_picture(file, picture, [history, names, *document_chunks(last.painting)])


def read_last(path: Path) -> LastSession:
    history: tuple[Recipe, ...] = ()
    with reading(path) as file:  # opened once, since another window may replace it
        for kind, length in chunks_of(file, path):
            if kind == HISTORY_CHUNK:
                with suppress(PainterError):  # the painting matters more
                    history = HISTORY.unpack(io.BytesIO(file.read(length)), path)
            elif kind == NAMES_CHUNK:
                profile, _, photo = file.read(length).decode(errors="replace").partition("/")
                return LastSession(painting_in(file, path), profile, photo or None, history)
    raise PainterError(f"{path} is not a remembered session")


def files_named_in(path: Path) -> list[str]:
    """The names of its profile and photo, without unpacking anything."""
    with suppress(PainterError), reading(path) as file:
        for kind, length in chunks_of(file, path):
            if kind == NAMES_CHUNK:
                return file.read(length).decode(errors="replace").split("/")
    return []


def write_photo(photo: Picture, path: Path) -> None:
    with replacing(path, force=True, rescue=False) as file:
        file.write(PHOTO.pack(photo))


def read_photo(path: Path) -> Picture:
    with reading(path) as file:
        return PHOTO.unpack(file, path)
