"""The `.artist` file, which holds all of an artist and needs none of the sample files."""

import hashlib
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

import numpy as np

from painter.base import limits
from painter.base.cores import spread
from painter.base.errors import PainterError
from painter.model.artist import Artist, Skipped
from painter.model.sample import Sample
from painter.readers.kinds import PICTURE_SUFFIXES, PROFILE_SUFFIX, SEQUENCE_SUFFIXES
from painter.store import folders, migrations
from painter.store.atomic import overwrite, replacing
from painter.store.stored import StoredFormat

PROFILE = StoredFormat(
    "profile", b"\x89ARTIST\n", Artist, limits.PROFILE_BYTES, (migrations.profile_2, migrations.profile_3)
)


def is_profile(path: Path) -> bool:
    """By its name, or by how it starts."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return path.suffix.lower() == PROFILE_SUFFIX or file.read(len(PROFILE.signature)) == PROFILE.signature
    return False


def write_profile(artist: Artist, path: str | Path, force: bool = False, rescue: bool = True) -> None:
    with replacing(path, force, rescue) as file:
        file.write(PROFILE.pack(_shareable(artist)))


def read_profile(path: str | Path) -> Artist:
    artist = PROFILE.read(path)
    if any(sample.features and not len(sample.features.encoded) for sample in artist.samples):
        from painter.learn.upgrading import with_picture

        return replace(artist, samples=tuple(spread(with_picture, artist.samples)))
    return replace(artist, samples=tuple(map(_with_uncropped, artist.samples)))


def _shareable(artist: Artist) -> Artist:
    """Of a skipped sample, only its own name and a bare cause. Of skipped folders and other files, nothing."""
    skipped = tuple(
        Skipped(PurePosixPath(each.file).name, _bare_cause(each.reason))
        for each in artist.skipped
        if each.file.lower().endswith((*PICTURE_SUFFIXES, *SEQUENCE_SUFFIXES))
    )
    return replace(artist, samples=tuple(map(_without_uncropped, artist.samples)), skipped=skipped, accounts=())


def _without_uncropped(sample: Sample) -> Sample:
    """What a crop hides stays in this user's own folder, so that only they can widen the crop."""
    if not (sample.crop and len(sample.crop.uncropped)):
        return sample
    if not (path := _uncropped_path(sample)).exists():
        with suppress(PainterError, OSError):
            overwrite(path, sample.crop.uncropped.tobytes())
    return replace(sample, crop=replace(sample.crop, uncropped=np.zeros(0, np.uint8)))


def _with_uncropped(sample: Sample) -> Sample:
    with suppress(OSError):
        if sample.crop:
            return replace(sample, crop=replace(sample.crop, uncropped=np.fromfile(_uncropped_path(sample), np.uint8)))
    return sample


def _uncropped_path(sample: Sample) -> Path:
    """It is named by all that the profile says of the sample, so another picture with the same middle has another."""
    assert sample.crop
    kept = sample.features.encoded.tobytes() if sample.features else b""
    name = hashlib.sha256(kept + sample.crop.corners.tobytes() + ascii(sample.name).encode()).hexdigest()[:32]
    return folders.uncropped() / name


def _bare_cause(reason: str) -> str:
    """A message gives a file's own words only in quotation marks or brackets, or after a colon or semicolon."""
    plain = re.match(r"(?!line \d)[\w ,.-]+(?=[:;]|$)", reason)
    return plain[0] if plain else "it could not be read"
