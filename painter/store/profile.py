"""The `.artist` file, which holds all of an artist and needs none of the sample files."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from painter.base import limits
from painter.base.cores import spread
from painter.base.errors import PainterError
from painter.model.artist import Artist, Crop, Sample
from painter.readers.paths import PROFILE_SUFFIX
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
    """It may be shared, so it tells nothing of the files that were read or skipped."""
    samples = tuple(map(_without_uncropped, artist.samples))
    with replacing(path, force, rescue) as file:
        file.write(PROFILE.pack(replace(artist, samples=samples, skipped=(), accounts=())))


def read_profile(path: str | Path) -> Artist:
    artist = PROFILE.read(path)
    if any(sample.features and not len(sample.features.encoded) for sample in artist.samples):
        from painter.learning.upgrading import with_picture

        return replace(artist, samples=tuple(spread(with_picture, artist.samples)))
    return replace(artist, samples=tuple(map(_with_uncropped, artist.samples)))


def _without_uncropped(sample: Sample) -> Sample:
    """What a crop hides stays in this user's own folder, so that only they can widen the crop."""
    if not (crop := sample.crop):
        return sample
    with suppress(PainterError, OSError):
        if len(crop.uncropped) and not (path := _uncropped_path(sample, crop)).exists():
            path.parent.mkdir(exist_ok=True)
            overwrite(path, crop.uncropped.tobytes())
    return replace(sample, crop=Crop(crop.corners))


def _with_uncropped(sample: Sample) -> Sample:
    with suppress(OSError):
        if crop := sample.crop:
            return replace(sample, crop=Crop(crop.corners, np.fromfile(_uncropped_path(sample, crop), np.uint8)))
    return sample


def _uncropped_path(sample: Sample, crop: Crop) -> Path:
    """It is named by all that the profile says of the sample, so another picture with the same middle has another."""
    kept = sample.features.encoded.tobytes() if sample.features else b""
    return folders.state() / "uncropped" / folders.digest(kept, crop.corners.tobytes(), sample.name, digits=32)
