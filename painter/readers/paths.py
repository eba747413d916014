"""Files as people name them, what each holds by its first bytes, and errors that name the file. Imports no NumPy."""

import math
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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


_PICTURES = "jpg jpeg jpe jfif png webp avif tif tiff bmp gif heic heif jp2 j2k ppm pgm svg svgz kra ora psd psb"
PICTURE_SUFFIXES = tuple(f".{suffix}" for suffix in _PICTURES.split())
PROFILE_SUFFIX = ".artist"
SEQUENCE_SUFFIXES = (".txt", ".csv", ".tsv")
RAW_ADVICE = "it is a camera's raw file; develop it first, and save it as JPEG or TIFF"
DRAWING = re.compile(rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<(\w+:)?svg[\s>]", re.DOTALL)
_RASTER = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II[*+]\0|MM\0[*+]|BM....\0\0|\0\0\0\x0cjP  |\xff\x4f\xff\x51"
    rb"|....ftyp(avi[fs]|m[is]f1|hei[cxms]|hev[cx])|P[56]\s+[#\d]|8BPS\0[\x01\x02]"
    rb"|PK\x03\x04.{26}mimetype.{0,40}(application/x-kr|image/openraster)",
    re.DOTALL,
)
_RAW_SUFFIXES = ".dng .cr2 .cr3 .crw .nef .nrw .arw .sr2 .raf .orf .rw2 .pef .srw .3fr .iiq .x3f"
_TO_EXPORT = ".pdf .ai .eps .xcf .procreate .clip .afphoto .afdesign .pdn .aseprite .cdr .jxl .exr .hdr"


def _head(path: Path) -> bytes:
    check_file(path)
    with path.open("rb") as file:
        return file.read(4096)


def is_drawing(path: Path) -> bool:
    require(head := _head(path), "the file is empty")
    return not _RASTER.match(head) and bool(DRAWING.match(head) or path.suffix.lower() in (".svg", ".svgz"))


def is_picture(path: Path) -> bool:
    """Whether the file is a picture, or is named as one."""
    with suppress(OSError, PainterError):
        return path.suffix.lower() in PICTURE_SUFFIXES or bool(_RASTER.match(_head(path))) or is_drawing(path)
    return False


def export_advice(path: Path) -> str | None:
    """What to do with art in a format that Painter cannot read, such as a PDF. None for any other file."""
    if (suffix := path.suffix.lower()) in _TO_EXPORT.split():
        return f"Painter does not read {suffix} files; export it as PNG or JPEG"
    return RAW_ADVICE if suffix in _RAW_SUFFIXES.split() else None
