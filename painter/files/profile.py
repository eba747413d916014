"""The `.artist` file: an artist, whole without its samples."""

from pathlib import Path

from painter.base import limits
from painter.files.atomic import replacing
from painter.files.stored import StoredFormat, reading
from painter.model.artist import Artist

PROFILE = StoredFormat("profile", b"\x89ARTIST\n", Artist, limits.PROFILE_BYTES, migrations=())


def write_profile(artist: Artist, path: str | Path, force: bool = False) -> None:
    with replacing(path, force) as file:
        file.write(PROFILE.pack(artist))


def read_profile(path: str | Path) -> Artist:
    with reading(path) as file:
        return PROFILE.unpack(file, path)
