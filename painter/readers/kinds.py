"""Tells what a file holds from its first bytes. Imports no NumPy."""

import re
from enum import Enum, auto
from pathlib import Path

from painter.base.errors import PainterError
from painter.readers.paths import check_file


class Kind(Enum):
    PICTURE = auto()
    HEIC = auto()
    LAYERED = auto()  # a Krita or OpenRaster archive
    DRAWING = auto()
    OTHER = auto()


PICTURE_SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".avif", ".tif", ".tiff", ".bmp", ".gif"),
    *(".heic", ".heif", ".jp2", ".j2k", ".ppm", ".pgm", ".svg", ".svgz", ".kra", ".ora", ".psd", ".psb"),
)
PROFILE_SUFFIX = ".artist"
SEQUENCE_SUFFIXES = (".txt", ".csv", ".tsv")
RAW_ADVICE = "it is a camera's raw file; develop it first, and save it as JPEG or TIFF"
_SIGNATURES = {
    Kind.HEIC: rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1(?!.{4,24}avi[fs]))",
    Kind.PICTURE: rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II[*+]\0|MM\0[*+]|BM....\0\0|....ftyp(avi[fs]|m[is]f1)"
    rb"|\0\0\0\x0cjP  |\xff\x4f\xff\x51|P[56]\s+[#\d]|8BPS\0[\x01\x02]",
    Kind.LAYERED: rb"PK\x03\x04.{26}mimetype.{0,40}(application/x-kr|image/openraster)",
    Kind.DRAWING: rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<(\w+:)?svg[\s>]",
}
_KIND_BY_SUFFIX = {".svg": Kind.DRAWING, ".svgz": Kind.DRAWING, ".kra": Kind.LAYERED, ".ora": Kind.LAYERED}
_RAW_SUFFIXES = ".dng .cr2 .cr3 .crw .nef .nrw .arw .sr2 .raf .orf .rw2 .pef .srw .3fr .iiq .x3f"
_TO_EXPORT = {
    ".pdf": "a PDF",
    ".ai": "an Illustrator file",
    ".eps": "a PostScript file",
    ".xcf": "a GIMP file",
    ".procreate": "a Procreate file",
    ".clip": "a Clip Studio file",
    ".afphoto .afdesign": "an Affinity file",
    ".pdn": "a Paint.NET file",
    ".aseprite": "an Aseprite file",
    ".cdr": "a CorelDRAW file",
    ".jxl": "a JPEG XL picture",
    ".exr .hdr": "a picture of raw light levels",
}
_ADVICE = dict.fromkeys(_RAW_SUFFIXES.split(), RAW_ADVICE) | {
    suffix: f"it is {what}; export it as PNG or JPEG"
    for suffixes, what in _TO_EXPORT.items()
    for suffix in suffixes.split()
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
    return _KIND_BY_SUFFIX.get(path.suffix.lower(), Kind.OTHER)


def is_picture(path: Path) -> bool:
    """Whether the file is a picture, or is named as one."""
    if path.suffix.lower() in PICTURE_SUFFIXES:
        return True
    try:
        return kind_of(path) is not Kind.OTHER
    except (OSError, PainterError):
        return False


def export_advice(path: Path) -> str | None:
    """What to do with art in a format that Painter cannot read, such as a PDF. None for any other file."""
    return _ADVICE.get(path.suffix.lower())
