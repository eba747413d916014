"""Tells what a file holds from its first bytes. Imports no NumPy."""

import re
from enum import Enum, auto
from pathlib import Path

from painter.base.errors import PainterError
from painter.readers.paths import check_file


class Kind(Enum):
    PICTURE = auto()
    HEIC = auto()
    DRAWING = auto()
    OTHER = auto()


PICTURE_SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".avif", ".tif", ".tiff", ".bmp", ".gif"),
    *(".heic", ".heif", ".jp2", ".ppm", ".pgm", ".svg"),
)
PROFILE_SUFFIX = ".artist"
SEQUENCE_SUFFIXES = (".txt", ".csv", ".tsv")
_SIGNATURES = {
    Kind.HEIC: rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1(?!.{4,24}avi[fs]))",
    Kind.PICTURE: rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II[*+]\0|MM\0[*+]|BM....\0\0|....ftyp(avi[fs]|m[is]f1)"
    rb"|\0\0\0\x0cjP  |P[56]\s+[#\d]",
    Kind.DRAWING: rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<(\w+:)?svg[\s>]",
}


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
