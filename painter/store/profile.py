"""The `.artist` file, which holds all of an artist and needs none of the sample files."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from painter.base import limits
from painter.model.artist import Artist, Skipped
from painter.readers.kinds import PICTURE_SUFFIXES, SEQUENCE_SUFFIXES
from painter.store import migrations
from painter.store.atomic import replacing
from painter.store.stored import StoredFormat, reading

PROFILE = StoredFormat("profile", b"\x89ARTIST\n", Artist, limits.PROFILE_BYTES, migrations=(migrations.profile_2,))


def write_profile(artist: Artist, path: str | Path, force: bool = False, rescue: bool = True) -> None:
    with replacing(path, force, rescue) as file:
        file.write(PROFILE.pack(_shareable(artist)))


def read_profile(path: str | Path) -> Artist:
    with reading(path) as file:
        return PROFILE.unpack(file, path)


def _shareable(artist: Artist) -> Artist:
    """Of a skipped sample, only its own name and a bare cause. Of skipped folders and other files, nothing."""
    skipped = tuple(
        Skipped(PurePosixPath(each.file).name, _bare_cause(each.reason))
        for each in artist.skipped
        if each.file.lower().endswith((*PICTURE_SUFFIXES, *SEQUENCE_SUFFIXES))
    )
    return replace(artist, skipped=skipped, accounts=())


def _bare_cause(reason: str) -> str:
    """A message gives a file's own words only in quotation marks or brackets, or after a colon or semicolon."""
    plain = re.match(r"(?!line \d)[\w ,.-]+(?=[:;]|$)", reason)
    return plain[0] if plain else "it could not be read"
