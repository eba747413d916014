"""Brings back the last artist and painting after a restart or a crash, with all work that no saved file holds.

Each recent artist is kept as a whole profile. One with unsaved changes has a file of its own, which no other window
or version of that artist can overwrite, and which stays until the user saves, discards or further edits it. So has
each painting that was edited or sketched. A painting names its artist's file and its photo's, and is written after
them, so a crash at any moment leaves a set that agrees.
"""

import io
import json
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary, ref

from painter.api.artists.library import Listing, library_path, load_artist
from painter.api.paintings.artwork import Artwork
from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.base.progress import Progress, quiet
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.recipe import Recipe
from painter.readers.source import Picture
from painter.store import folders
from painter.store.atomic import overwrite, replacing
from painter.store.document import CHUNK, chunk, document_chunks, painting_in, read_chunks, write_picture
from painter.store.folders import digest
from painter.store.profile import write_profile
from painter.store.stored import StoredFormat

if TYPE_CHECKING:
    from painter.api.paintings.spec import Painted, PaintingSpec

NAMES_CHUNK, HISTORY_CHUNK = b"seSN", b"seHS"  # in a painting's PNG: its profile and photo, and the recipes before it
HISTORY = StoredFormat("history", b"\x89HISTORY", tuple[Recipe, ...], limits.PAINTING_BYTES)
PHOTO = StoredFormat("photo", b"\x89PHOTO\r\n", Picture, limits.PAINTING_BYTES)
RECENT_ARTISTS = 20  # besides those with unsaved changes
RECENT_RECIPES = 200
UNSAVED_PREFIX = "unsaved-"
EDITED_VERSIONS = 10  # of one edited painting or sketch, under other settings or seeds
PICTURE_SIDE = 480  # of a painting that is remembered with no picture of it
RECENT_PHOTOS = 3  # more than one, for the sake of other windows
_saved_files = WeakKeyDictionary[Artist, str]()  # the name of each one's copy in the state folder
_unsaved_files = WeakKeyDictionary[Artist, str]()


class Session(NamedTuple):
    artist: Artist
    artwork: Artwork | None = None
    photo: Picture | None = None
    history: tuple[Recipe, ...] = ()  # of the other paintings by this artist, the oldest first


def last_picture() -> Path | None:
    """A PNG of the last painting, as it was shown."""
    return next(iter(folders.newest_first(folders.state(), "last.png")), None)


def recent_artists() -> list[Listing]:
    """The latest first."""
    recent = []
    for path in folders.newest_first(folders.state(), "*.artist"):
        with suppress(OSError, ValueError):
            recent.append(Listing(json.loads(path.with_suffix(".name").read_bytes()), path, False, "Used recently"))
    return recent


def edited_paintings() -> list[Path]:
    """The latest first."""
    return folders.newest_first(folders.state(), "edited-*.png")


def edited_path(spec: "PaintingSpec") -> Path:
    """Where a painting with edits or a sketch is kept. The versions of one piece of work share a prefix."""
    recipe, artist = spec.recipe, spec.opened.artist_fingerprint if spec.opened else spec.artist.fingerprint
    work = recipe.sketch, recipe.edits and (recipe.edits, recipe.seed_of("composition"), artist)
    return folders.state() / f"edited-{digest(work)}-{digest(recipe, artist, spec.photo and spec.photo.name)}.png"


def remember_edited(painted: "Painted", earlier: "PaintingSpec | None", unsaved: bool) -> bool:
    """Keep a painting with edits or a sketch. It takes the place of the `earlier` one if it only adds to that."""
    spec, path = painted.spec, edited_path(painted.spec)
    if not remember(spec.artist, painted.painting, None, spec.photo, unsaved=unsaved, name=path.name):
        return False
    versions = folders.newest_first(path.parent, path.name.rpartition("-")[0] + "*")
    superseded = {edited_path(earlier)} if earlier and spec.adds_to(earlier) else set()
    for old in superseded.union(versions[EDITED_VERSIONS:]) - {path}:
        with suppress(OSError):
            old.unlink()
    return True


def remember(
    artist: Artist,
    artwork: Painting | None = None,
    picture: Array | None = None,
    photo: Picture | None = None,
    *,
    history: Sequence[Recipe] = (),
    unsaved: bool = False,
    obsolete: Iterable[Artist] = (),
    name: str = "last.png",
) -> bool:
    """Whether the session could be written. An artist or a photo that is on the disk already is not written again.

    The unsaved copies of the `obsolete` artists are deleted once all else is written.
    """
    folder = folders.state()
    try:
        profile = _remember_artist(artist, unsaved)
        if artwork is not None:
            names = f"{profile.name}/{_remember_photo(photo).name if photo else ''}".encode()
            chunks = chunk(HISTORY_CHUNK, HISTORY.pack(tuple(history[-RECENT_RECIPES:]))), chunk(NAMES_CHUNK, names)
            picture = Artwork.of(artwork).image(PICTURE_SIDE) if picture is None else picture
            with replacing(folder / name, force=True, rescue=False) as file:
                write_picture(file, picture, [*chunks, *document_chunks(artwork)])
        saved = [path for path in folders.newest_first(folder, "*.artist") if not holds_unsaved(path)]
        if old := {*saved[RECENT_ARTISTS:], *folders.newest_first(folder, "*.photo")[RECENT_PHOTOS:]}:
            for path in edited_paintings():
                with suppress(PainterError):
                    old -= {*_files_named(read_chunks(path, NAMES_CHUNK))}
        for path in old.union(folder / _unsaved_files.get(each, profile.name) for each in obsolete) - {profile}:
            path.unlink(missing_ok=True)
            path.with_suffix(".name").unlink(missing_ok=True)
    except (PainterError, OSError):
        return False
    return True


def recall() -> Session | None:
    """The last painting with its artist; failing that, the latest artist alone; None at the first launch."""
    with suppress(PainterError, OSError):
        painting, history, profile, photo = _read(folders.state() / "last.png")
        return Session(open_artist(profile), Artwork.of(painting), photo, history)
    for recent in recent_artists():
        with suppress(PainterError, OSError):
            return Session(open_artist(recent.path))
    return None


def recall_edited(path: Path, at_hand: Artist, progress: Progress = quiet) -> "Painted":
    """One of the edited paintings. It opens even if its artist and photo are gone."""
    from painter.api.paintings.spec import reopened

    painting, _, profile, photo = _read(path)
    with suppress(PainterError):
        at_hand = at_hand if profile.name == _file_of(at_hand) else open_artist(profile)
    return reopened(painting, at_hand, photo, progress)


def _read(path: Path) -> tuple[Painting, tuple[Recipe, ...], Path, Picture | None]:
    """A remembered painting, the recipes before it, its artist's file and its photo. Only the painting is vital."""
    chunks = read_chunks(path, CHUNK, HISTORY_CHUNK, NAMES_CHUNK)  # once, as it may be replaced
    history: tuple[Recipe, ...] = ()
    (profile, photo_file), photo = _files_named(chunks), None
    with suppress(PainterError):
        photo = None if photo_file.is_dir() else PHOTO.read(photo_file)  # if it is gone, the recipes are of no use
        history = HISTORY.unpack(io.BytesIO(chunks[HISTORY_CHUNK]), path)
    return painting_in(chunks, path), history, profile, photo


def _files_named(chunks: dict[bytes, bytearray]) -> tuple[Path, Path]:
    """Its artist's, and its photo's. With no photo, that is the folder."""
    profile, _, photo = chunks[NAMES_CHUNK].decode(errors="replace").partition("/")
    require(profile, "this painting is not part of a remembered session")
    return folders.state() / profile, folders.state() / photo


def open_artist(path: Path, progress: Progress = quiet, **reading: Any) -> Artist:
    """A library artist is called by its file's name, as it is listed, so that saving it writes that file again."""
    artist = load_artist(path, progress, **reading)
    if path.parent == folders.state():
        (_unsaved_files if holds_unsaved(path) else _saved_files)[artist] = path.name
    misnamed = path.resolve().parent == folders.library().resolve() and library_path(artist.name).name != path.name
    return replace(artist, name=path.stem) if misnamed else artist


def _file_of(artist: Artist) -> str:
    """Another artist of the same name gets another file."""
    return f"{digest(artist.name, artist.fingerprint, artist.reasons_not_to_lend)}.artist"


def holds_unsaved(path: Path) -> bool:
    return path.name.startswith(UNSAVED_PREFIX)


def _remember_artist(artist: Artist, unsaved: bool) -> Path:
    files = _unsaved_files if unsaved else _saved_files
    known, name = artist in files, f"{UNSAVED_PREFIX}{os.urandom(8).hex()}.artist" if unsaved else _file_of(artist)
    path = folders.state() / files.setdefault(artist, name)
    if not (known and path.exists()):  # another window that had it too may have moved on
        overwrite(path.with_suffix(".name"), json.dumps(artist.name).encode())
        write_profile(artist, path, force=True, rescue=False)
    os.utime(path)
    return path


def _remember_photo(photo: Picture) -> Path:
    path = folders.state() / f"{digest(photo.pixels.tobytes())}.photo"
    if not path.exists():
        overwrite(path, PHOTO.pack(photo))
    path.touch()
    return path


class UnsavedArtists:
    """Tracks which versions of an artist have changes that are not in any saved file, and which can be forgotten."""

    def __init__(self) -> None:
        self._unsaved = WeakKeyDictionary[Artist, bool]()
        self._made_from = WeakKeyDictionary[Artist, ref[Artist]]()
        self._obsolete: set[Artist] = set()

    def __contains__(self, artist: Any) -> bool:
        """One that was read from the copy of its unsaved changes is unsaved too."""
        return artist is not None and self._unsaved.get(artist, artist in _unsaved_files)

    def add(self, artist: Artist, made_from: Artist | None = None) -> None:
        """A revision holds all the work of the version that it was made from, which becomes obsolete."""
        self._unsaved[artist] = True
        if made_from:
            self._made_from[artist] = ref(made_from)
            self.discard(made_from)

    def note_saved(self, artist: Artist) -> None:
        self._unsaved[artist] = False
        self.discard(artist)

    def note_undo_or_redo(self, before: Artist, after: Artist) -> None:
        """Undoing or redoing an edit leaves a version behind. Undoing a change of artist leaves its work as it is."""
        if self._made_from.get(before) == ref(after) or self._made_from.get(after) == ref(before):
            self.discard(before)

    def note_in_use(self, artist: Artist) -> None:
        """Undo or the history can bring back a version that was left behind."""
        if artist in self:
            self._obsolete.discard(artist)

    def discard(self, artist: Artist) -> None:
        self._obsolete.add(artist)

    def take_obsolete(self, in_use: Artist) -> set[Artist]:
        """The versions whose copies can be deleted now. Each is given once."""
        waiting = self._obsolete & {in_use} if in_use in self else set()
        taken, self._obsolete = self._obsolete - waiting, waiting
        return taken
