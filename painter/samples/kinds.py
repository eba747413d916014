"""Tells what a file holds from its first bytes, and names the file in whatever goes wrong."""

import math
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path

from painter.base.errors import PainterError


class Kind(Enum):
    PICTURE = auto()
    HEIC = auto()
    DRAWING = auto()
    OTHER = auto()


PICTURE_SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".avif", ".tif", ".tiff", ".bmp", ".gif"),
    *(".heic", ".heif", ".jp2", ".ppm", ".pgm", ".svg"),
)
SEQUENCE_SUFFIXES = (".txt", ".csv", ".tsv")
_SIGNATURES = {
    Kind.HEIC: rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1(?!.{4,24}avi[fs]))",
    Kind.PICTURE: rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II[*+]\0|MM\0[*+]|BM....\0\0|....ftyp(avi[fs]|m[is]f1)"
    rb"|\0\0\0\x0cjP  |P[56]\s+[#\d]",
    Kind.DRAWING: rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<(\w+:)?svg[\s>]",
}


class FileError(PainterError):
    """A file that cannot be read."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{printable(str(path))}: {reason}")
        self.reason = reason


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Whatever goes wrong inside is reported with the file's name."""
    try:
        yield
    except FileError:
        raise
    except PainterError as error:
        raise FileError(path, str(error)) from None
    except OSError as error:
        raise FileError(path, (error.strerror or "it cannot be read").lower()) from None


def printable(name: str) -> str:
    """A file name as typed, whatever the locale made of its bytes."""
    return unicodedata.normalize("NFC", name.encode(errors="surrogateescape").decode(errors="replace"))


def path_of(typed: str | Path) -> Path:
    """With `~` as the home folder. Path.expanduser would fail on a file named `~draft.txt`."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def name_of(path: Path) -> str:
    """What a sample or an artist from this file or folder is called."""
    return printable(path.resolve().name if path.is_dir() else path.stem) or "Untitled"


def check_file(path: Path, most_bytes: float = math.inf, noun: str = "") -> None:
    if path.stat().st_size > most_bytes:
        raise PainterError(f"it is larger than the limit of {most_bytes / 10**6:g} MB for {noun}")
    if not path.is_file():
        raise PainterError("it is a folder, pipe or device, not a file")


def kind_of(path: Path) -> Kind:
    check_file(path)
    with path.open("rb") as file:
        head = file.read(4096)
    if not head:
        raise PainterError("the file is empty")
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return kind
    return Kind.DRAWING if path.suffix.lower() == ".svg" else Kind.OTHER


def is_picture(path: Path) -> bool:
    """Whether the file is a picture, or is named as one."""
    if path.suffix.lower() in PICTURE_SUFFIXES:
        return True
    try:
        return kind_of(path) is not Kind.OTHER
    except (OSError, PainterError):
        return False
