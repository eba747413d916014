"""The bundled artists, and the user's library of saved ones."""

import difflib
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from painter.base.errors import PainterError, require
from painter.base.progress import Progress, quiet
from painter.readers.paths import PROFILE_SUFFIX, path_of
from painter.readers.reading import Reading
from painter.store import folders

if TYPE_CHECKING:
    from painter.model.artist import Artist

LISTED = "listed:"  # before a name, it means the listed artist even where a file has that name
DEFAULT_ARTIST = "mira-solen"
_PACKAGE = Path(__file__).resolve().parents[2]
_INSTALLED = _PACKAGE / "sample_paintings"
_BUNDLE = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "assets" / "sample_paintings"
_LEARNING_CODE = ("base", "color", "model", "readers", "brush", "learning")
_NO_TOKENS = "Tokens: no"  # this line in a bundled artist's ABOUT.md marks one long record


@dataclass(frozen=True)
class Listing:
    name: str
    path: Path
    bundled: bool
    description: str


def list_artists() -> list[Listing]:
    """The bundled artists, then the saved ones. It opens no profile, so it is quick."""
    bundled = [
        Listing(about.parent.name, about.parent, True, _about(about.parent)[0].lstrip("# "))
        for about in sorted(_BUNDLE.glob("*/ABOUT.md"))
    ]
    paths = (path for path in folders.library().glob(f"*{PROFILE_SUFFIX}") if not path.name.startswith("."))
    saved = [Listing(path.stem, path, False, "Saved in your library") for path in paths]
    return bundled + sorted(saved, key=lambda listing: listing.name.casefold())


def load_artist(name_or_path: str | Path, progress: Progress = quiet, **reading: Any) -> "Artist":
    """An artist by its listed name, or from a profile, a folder of samples or one sample file."""
    from painter.api.artists.matrices import TEXTBOOK, textbook_chain
    from painter.store.profile import is_profile, read_profile

    name = str(name_or_path)
    if name.partition(":")[0] in TEXTBOOK and not (os.path.lexists(name) or library_path(name).exists()):
        artist = textbook_chain(name)
    elif ((path := locate_artist(name_or_path)) / "ABOUT.md").is_file() and path.resolve().parent == _BUNDLE:
        artist = _bundled(path.resolve(), progress)
    elif is_profile(path):
        artist = read_profile(path)
    else:
        from painter.api.artists.learning import learn

        return learn(path, progress=progress, **reading)
    if not reading:
        return artist
    from painter.api.artists.learning import with_reading

    artist = with_reading(artist, **reading)
    tabular = Reading(**reading).tabular
    require(not tabular, f"--column, --group, --sort and --bins read a table, but {artist.name} is already learned")
    return artist


def save_artist(artist: "Artist", path: str | Path | None = None, force: bool = False) -> Path:
    """Write the profile to `path`, or into the library under the artist's name."""
    from painter.store.profile import write_profile

    path = library_path(artist.name) if path is None else Path(path)
    write_profile(artist, path, force)
    return path


def profile_of(name_or_path: str | Path) -> Path | None:
    """The profile that `load_artist` would read, or None for an artist that is bundled or learned from samples."""
    from painter.store.profile import is_profile

    with suppress(PainterError):
        if is_profile(path := locate_artist(name_or_path)):
            return path
    return None


def library_path(name: str) -> Path:
    stem = folders.file_stem(name)
    if (_BUNDLE / stem.casefold() / "ABOUT.md").is_file():
        stem += " (mine)"  # so that each listed name means one artist
    return folders.library() / f"{stem}{PROFILE_SUFFIX}"


def _about(folder: Path) -> list[str]:
    return (folder / "ABOUT.md").read_text("utf-8").splitlines()


def hides_listed(name: str) -> bool:
    """Whether a file or folder here outranks the listed artist of this name. A folder of its paintings does not."""
    if not os.path.lexists(name) or name not in (listing.name for listing in list_artists()):
        return False
    from painter.readers.finding import files_in
    from painter.store.document import holds_painting

    try:
        files = files_in(Path(name))
    except PainterError:  # it is empty, or cannot be opened
        return False
    return bool(files) and not any(map(holds_painting, files))


def locate_artist(name_or_path: str | Path) -> Path:
    """The profile, folder or sample file that a name stands for."""
    if isinstance(name_or_path, Path):
        return path_of(name_or_path)
    listed = {listing.name: listing.path for listing in reversed(list_artists())}
    if name_or_path.removeprefix(LISTED) in listed and not hides_listed(name_or_path):
        return listed[name_or_path.removeprefix(LISTED)]
    path = path_of(name_or_path)
    if name_or_path and os.path.lexists(path):
        return path
    loosely = {_loose(name): found for name, found in listed.items()}
    if path.name == name_or_path and _loose(name_or_path) in loosely:
        return loosely[_loose(name_or_path)]
    require(path.name == name_or_path and not path.suffix, f"{name_or_path}: no such file or folder")
    near = difflib.get_close_matches(name_or_path.casefold(), listed, 1)
    hint = f"did you mean {near[0]!r}?" if near else "`painter artists` lists the artists"
    raise PainterError(f"there is no artist, file or folder named {name_or_path!r}; {hint}")


def _loose(name: str) -> str:
    return folders.file_stem(name).casefold().replace(" ", "-")


def _bundled(folder: Path, progress: Progress) -> "Artist":
    """Learned once, then kept until its samples or the code that learns them change."""
    from painter.store.profile import read_profile, write_profile

    cached = folders.cache() / f"{folder.name}.{_fingerprint(folder)}{PROFILE_SUFFIX}"
    with suppress(PainterError):
        return read_profile(cached)
    from painter.api.artists.learning import learn

    artist = learn(folder, progress=progress, tokens=_NO_TOKENS not in _about(folder))
    artist = replace(artist, skipped=(), accounts=())
    with suppress(PainterError, OSError):  # the cache only saves time
        for stale in cached.parent.glob(f"{folder.name}.*{PROFILE_SUFFIX}"):
            stale.unlink(missing_ok=True)
        write_profile(artist, cached, force=True, rescue=False)
    return artist


def _fingerprint(folder: Path) -> str:
    files = [*folder.iterdir(), _PACKAGE / "api/artists/learning.py", *(_PACKAGE / "learning").rglob("*.npz")]
    files += (path for layer in _LEARNING_CODE for path in (_PACKAGE / layer).rglob("*.py"))
    return folders.digest(*(path.name.encode() + path.read_bytes() for path in sorted(files) if path.is_file()))
