"""Brings back the last artist and painting after a restart or a crash, and lists the recent artists.

Each recent artist is kept as a whole profile, so one that was never saved is as safe as one that was. The last
picture names its artist and photo, and is written after them, so a crash at any moment leaves a set that agrees.
`last_picture` and `recent_artists` import no NumPy, so that the window can call them at launch.
"""

from __future__ import annotations

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from painter.base.errors import PainterError
from painter.store import folders
from painter.store.atomic import replacing

if TYPE_CHECKING:
    from painter.api.artwork import Artwork
    from painter.base.arrays import Array
    from painter.model.artist import Artist
    from painter.model.painting import Painting
    from painter.readers.source import Picture

RECENT_ARTISTS = 20
RECENT_PHOTOS = 3  # more than one, for the sake of other windows
_on_disk: WeakKeyDictionary[Artist, tuple[Path, int]] = WeakKeyDictionary()  # each one's file, and its inode


@dataclass(frozen=True)
class Session:
    artist: Artist
    artwork: Artwork | None
    photo: Picture | None


@dataclass(frozen=True)
class Recent:
    name: str
    path: Path  # a profile


def last_picture() -> Path | None:
    """A PNG of the last painting, as it was shown."""
    return next(iter(folders.newest_first(folders.state(), "last.png")), None)


def recent_artists() -> list[Recent]:
    """The latest first."""
    recent = []
    for path in folders.newest_first(folders.state(), "*.artist"):
        with suppress(OSError, ValueError):
            recent.append(Recent(json.loads(path.with_suffix(".name").read_bytes()), path))
    return recent


def remember(
    artist: Artist, artwork: Painting | None = None, picture: Array | None = None, photo: Picture | None = None
) -> bool:
    """Whether the session could be written. An artist or a photo that is on the disk already is not written again."""
    from painter.api.artwork import Artwork
    from painter.store.last_session import write_last

    try:
        profile = _remember_artist(artist)
        if artwork is not None:
            photo_name = None if photo is None else _remember_photo(photo).name
            shown = Artwork.of(artwork).image() if picture is None else picture
            write_last(folders.state() / "last.png", artwork, shown, profile.name, photo_name)
        for old in folders.newest_first(folders.state(), "*.artist")[RECENT_ARTISTS:]:
            old.unlink(missing_ok=True)
            old.with_suffix(".name").unlink(missing_ok=True)
        for old in folders.newest_first(folders.state(), "*.photo")[RECENT_PHOTOS:]:
            old.unlink(missing_ok=True)
    except (PainterError, OSError):
        return False
    return True


def recall() -> Session | None:
    """The last painting with its artist; failing that, the latest artist alone; None at the first launch."""
    from painter.api.artwork import Artwork
    from painter.store.last_session import read_last, read_photo

    folder = folders.state()
    with suppress(PainterError, OSError):
        painting, profile, photo = read_last(folder / "last.png")
        return Session(
            _recall_artist(folder / profile), Artwork.of(painting), read_photo(folder / photo) if photo else None
        )
    for recent in recent_artists():
        with suppress(PainterError, OSError):
            return Session(_recall_artist(recent.path), None, None)
    return None


def _remember_artist(artist: Artist) -> Path:
    from painter.store.profile import write_profile

    with suppress(KeyError, OSError):
        path, inode = _on_disk[artist]
        if path.parent == folders.state() and path.stat().st_ino == inode:
            path.touch()
            return path
    # An edit, or a sample more or less, replaces the entry; another artist of the same name gets its own.
    first = next(iter(artist.samples), None)
    identity = json.dumps([artist.name, first and first.name, first and len(first.states)])
    path = folders.state() / f"{hashlib.sha256(identity.encode()).hexdigest()[:16]}.artist"
    with replacing(path.with_suffix(".name"), force=True) as file:
        file.write(json.dumps(artist.name).encode())
    write_profile(artist, path, force=True)
    _note_on_disk(artist, path)
    return path


def _recall_artist(path: Path) -> Artist:
    from painter.store.profile import read_profile

    artist = read_profile(path)
    _note_on_disk(artist, path)
    return artist


def _note_on_disk(artist: Artist, path: Path) -> None:
    for earlier, (its_path, _) in list(_on_disk.items()):
        if its_path == path:
            _on_disk.pop(earlier, None)
    _on_disk[artist] = path, path.stat().st_ino


def _remember_photo(photo: Picture) -> Path:
    from painter.store.last_session import write_photo

    path = folders.state() / f"{hashlib.sha256(photo.pixels.tobytes()).hexdigest()[:16]}.photo"
    if not path.exists():
        write_photo(photo, path)
    path.touch()
    return path
