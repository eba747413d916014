"""The `.artist` file: an artist, whole without its samples."""

from pathlib import Path

from painter.base import limits
from painter.model.artist import Artist
from painter.store import migrations
from painter.store.atomic import replacing
from painter.store.stored import StoredFormat, reading

PROFILE = StoredFormat("profile", b"\x89ARTIST\n", Artist, limits.PROFILE_BYTES, migrations=(migrations.profile_2,))


def write_profile(artist: Artist, path: str | Path, force: bool = False) -> None:
    with replacing(path, force) as file:
        file.write(PROFILE.pack(artist))


def read_profile(path: str | Path) -> Artist:
    with reading(path) as file:
        return PROFILE.unpack(file, path)
