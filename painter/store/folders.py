"""Where Painter keeps its own files: the platform's usual places, or everything under $PAINTER_HOME."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

from platformdirs import PlatformDirs

PLATFORM = PlatformDirs("Painter", appauthor=False)
LONGEST_NAME = 50  # characters, so that even four-byte ones fit in a file name
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def library() -> Path:
    return _folder("artists", PLATFORM.user_data_path / "artists")


def favorites() -> Path:
    return _folder("favorites", PLATFORM.user_data_path / "favorites")


def cache() -> Path:
    return _folder("cache", PLATFORM.user_cache_path)


def state() -> Path:
    return _folder("state", PLATFORM.user_state_path)


def logs() -> Path:
    return _folder("logs", PLATFORM.user_log_path)


def newest_first(folder: Path, pattern: str) -> list[Path]:
    """The files that match, but for hidden ones and those that another window removes meanwhile."""
    dated = []
    with suppress(OSError):
        for path in folder.glob(pattern):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True) if not path.name.startswith(".")]


def file_stem(name: str) -> str:
    """Any text as a file name that is valid on every system, is not hidden, and stays in its folder."""
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    stem = re.sub(r'[<>:"/\\|?*]+', "-", printable).strip(" .-")[:LONGEST_NAME].rstrip(" .") or "untitled"
    return f"_{stem}" if WINDOWS_DEVICE.fullmatch(stem.split(".")[0].rstrip()) else stem


def digest(*parts: object, digits: int = 16) -> str:
    """For a file's name, from all that decides its content."""
    data = b"".join(part if isinstance(part, bytes) else ascii(part).encode() for part in parts)
    return hashlib.sha256(data).hexdigest()[:digits]


def _folder(name: str, usual: Path) -> Path:
    home = os.environ.get("PAINTER_HOME")
    folder = Path(home, name) if home else usual
    with suppress(OSError):  # Painter works without a writable home; a save there says why it failed
        folder.mkdir(parents=True, exist_ok=True)
    return folder
