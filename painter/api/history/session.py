"""Brings back the last artist and painting after a restart or a crash, and lists the recent artists.

Each recent artist is kept as a whole profile. One with unsaved changes has a file of its own, which no other window
or version of that artist can overwrite, and which stays until the user saves, discards or further edits it. The last
picture names its artist and photo, and is written after them, so a crash at any moment leaves a set that agrees.
`last_picture` and `recent_artists` import no NumPy, so that the window can call them at launch.
"""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from painter.base.errors import PainterError
from painter.store import folders
from painter.store.atomic import replacing

if TYPE_CHECKING:
    from painter.api.paintings.artwork import Artwork
    from painter.base.arrays import Array
    from painter.model.artist import Artist
    from painter.model.painting import Painting
    from painter.model.recipe import Recipe
    from painter.readers.source import Picture

RECENT_ARTISTS = 20  # besides those with unsaved changes
RECENT_RECIPES = 200
UNSAVED_PREFIX = "unsaved-"
RECENT_PHOTOS = 3  # more than one, for the sake of other windows
_on_disk: WeakKeyDictionary[Artist, tuple[Path, int]] = WeakKeyDictionary()  # each one's file, and its inode
_unsaved_files: WeakKeyDictionary[Artist, Path] = WeakKeyDictionary()


@dataclass(frozen=True)
class Session:
    artist: Artist
    artwork: Artwork | None
    photo: Picture | None
    history: tuple[Recipe, ...] = ()  # of the other paintings by this artist, the oldest first


@dataclass(frozen=True)
class Recent:
    name: str
    path: Path  # a profile

    @property
    def unsaved(self) -> bool:
        return _holds_unsaved(self.path)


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
    artist: Artist,
    artwork: Painting | None = None,
    picture: Array | None = None,
    photo: Picture | None = None,
    *,
    history: Sequence[Recipe] = (),
    unsaved: bool = False,
    obsolete: Iterable[Artist] = (),
) -> bool:
    """Whether the session could be written. An artist or a photo that is on the disk already is not written again.

    The unsaved copies of the `obsolete` artists are deleted once all else is written.
    """
    from painter.api.paintings.artwork import Artwork
    from painter.store.last_session import LastSession, write_last

    try:
        profile = _remember_unsaved(artist) if unsaved else _remember_artist(artist)
        if artwork is not None:
            photo_name = None if photo is None else _remember_photo(photo).name
            last = LastSession(artwork, profile.name, photo_name, tuple(history[-RECENT_RECIPES:]))
            write_last(folders.state() / "last.png", last, Artwork.of(artwork).image() if picture is None else picture)
        copies = {_unsaved_files.get(each, profile) for each in obsolete} - {profile}
        saved = [path for path in folders.newest_first(folders.state(), "*.artist") if not _holds_unsaved(path)]
        for old in (*copies, *saved[RECENT_ARTISTS:]):
            old.unlink(missing_ok=True)
            old.with_suffix(".name").unlink(missing_ok=True)
        for old in folders.newest_first(folders.state(), "*.photo")[RECENT_PHOTOS:]:
            old.unlink(missing_ok=True)
    except (PainterError, OSError):
        return False
    return True


def recall() -> Session | None:
    """The last painting with its artist; failing that, the latest artist alone; None at the first launch."""
    from painter.api.paintings.artwork import Artwork
    from painter.store.last_session import read_last, read_photo

    folder = folders.state()
    with suppress(PainterError, OSError):
        last = read_last(folder / "last.png")
        photo = read_photo(folder / last.photo) if last.photo else None
        return Session(recall_artist(folder / last.profile), Artwork.of(last.painting), photo, last.history)
    for recent in recent_artists():
        with suppress(PainterError, OSError):
            return Session(recall_artist(recent.path), None, None)
    return None


def recall_artist(path: Path) -> Artist:
    """One of the recent artists."""
    from painter.store.profile import read_profile

    artist = read_profile(path)
    if _holds_unsaved(path):
        _unsaved_files[artist] = path
    else:
        _note_on_disk(artist, path)
    return artist


def has_unsaved_copy(artist: Artist) -> bool:
    """Whether it was remembered or recalled as an artist with unsaved changes."""
    return artist in _unsaved_files


def _holds_unsaved(path: Path) -> bool:
    return path.name.startswith(UNSAVED_PREFIX)


def _remember_unsaved(artist: Artist) -> Path:
    name = _unsaved_files[artist].name if artist in _unsaved_files else f"{UNSAVED_PREFIX}{os.urandom(8).hex()}.artist"
    path = _unsaved_files[artist] = folders.state() / name
    try:
        os.utime(path)
    except OSError:  # it is new, or another window that had it too has moved on
        _write_recent(artist, path)
    return path


def _remember_artist(artist: Artist) -> Path:
    with suppress(KeyError, OSError):
        path, inode = _on_disk[artist]
        if path.parent == folders.state() and path.stat().st_ino == inode:
            os.utime(path)
            return path
    # A later saved version replaces the entry; another artist of the same name gets its own.
    first = next(iter(artist.samples), None)
    identity = json.dumps([artist.name, first and first.name, first and len(first.states)])
    path = folders.state() / f"{hashlib.sha256(identity.encode()).hexdigest()[:16]}.artist"
    _write_recent(artist, path)
    _note_on_disk(artist, path)
    return path


def _write_recent(artist: Artist, path: Path) -> None:
    from painter.store.profile import write_profile

    with replacing(path.with_suffix(".name"), force=True, rescue=False) as file:
        file.write(json.dumps(artist.name).encode())
    write_profile(artist, path, force=True, rescue=False)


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
