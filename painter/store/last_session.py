"""The files of a remembered session: its picture, which names its artist's file and its photo's, and that photo."""

from pathlib import Path

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.model.painting import Painting
from painter.readers.source import Picture
from painter.store.atomic import replacing
from painter.store.document import document_chunks, painting_in
from painter.store.png import chunk, chunks_of, write_picture
from painter.store.stored import StoredFormat, reading

CHUNK = b"seSN"
PHOTO = StoredFormat("photo", b"\x89PHOTO\r\n", Picture, limits.PAINTING_BYTES, migrations=())


def write_last(path: Path, painting: Painting, picture: Array, profile: str, photo: str | None) -> None:
    names = chunk(CHUNK, f"{profile}/{photo or ''}".encode())
    with replacing(path, force=True) as file:
        write_picture(file, picture, [names, *document_chunks(painting)])


def read_last(path: Path) -> tuple[Painting, str, str | None]:
    with reading(path) as file:  # opened once, since another window may replace it
        for kind, length in chunks_of(file, path):
            if kind == CHUNK:
                profile, _, photo = file.read(length).decode(errors="replace").partition("/")
                return painting_in(file, path), profile, photo or None
    raise PainterError(f"{path} is not a remembered session")


def write_photo(photo: Picture, path: Path) -> None:
    with replacing(path, force=True) as file:
        file.write(PHOTO.pack(photo))


def read_photo(path: Path) -> Picture:
    with reading(path) as file:
        return PHOTO.unpack(file, path)
