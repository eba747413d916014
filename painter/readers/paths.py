"""Paths as people type and read them, and errors that name their file. Imports no NumPy."""

import math
import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from painter.base.errors import Canceled, PainterError, require


class FileError(PainterError):
    """A file that cannot be read."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, reason)
        self.path, self.reason = path, reason

    def __str__(self) -> str:
        return f"{as_typed(str(self.path))}: {self.reason}"


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Whatever goes wrong inside is reported with the file's name."""
    try:
        yield
    except (FileError, Canceled):
        raise
    except Exception as error:  # so that no one file ends the learning of a folder
        raise FileError(path, _reason(error)) from error


def _reason(error: Exception) -> str:
    match error:
        case PainterError():
            return str(error)
        case OSError():
            return (error.strerror or "it cannot be read").lower()
        case MemoryError():
            return "there is not enough memory to open it"
        case RecursionError():
            return "it is nested too deeply"
    return f"Painter failed to read it ({error!r})"


def as_typed(name: str) -> str:
    """A file name as typed, whatever the locale made of its bytes."""
    return unicodedata.normalize("NFC", name.encode(errors="surrogateescape").decode(errors="replace"))


def path_of(typed: str | Path) -> Path:
    """With `~` as the home folder. Path.expanduser would fail on a file named `~draft.txt`."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def name_of(path: Path) -> str:
    """What a sample or an artist from this file or folder is called."""
    return as_typed(path.resolve().name if path.is_dir() else path.stem) or "Untitled"


def check_file(path: Path, most_bytes: float = math.inf, noun: str = "") -> None:
    require(path.stat().st_size <= most_bytes, f"it is larger than the limit of {most_bytes / 10**6:g} MB for {noun}")
    require(path.is_file(), "it is a folder, pipe or device, not a file")
