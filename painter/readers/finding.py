"""Finds the sample files among the paths given, and says why any other file in a folder is left out."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from painter.base import limits
from painter.base.errors import require
from painter.readers.paths import SEQUENCE_SUFFIXES, as_typed, export_advice, is_picture, naming

# What systems put into folders by themselves. These alone are passed over without a word.
_SYSTEM = re.compile(
    r"(?i)(__macosx|@eadir|\$recycle.bin|__pycache__|.ds_store|thumbs.db|desktop.ini)$|\._|~\$|\.~lock"
)
_BACKUP = re.compile(r"(?i)(~|\.(bak\d*|backup|old|orig|te?mp|part|crdownload)|\.\w+_original|-autosave\.\w+)$")
_NOTES = re.compile("(?i)read[ _]?me|licen[sc]e|copying|copyright")
_LIKELY_NOTES = re.compile("(?i)about|notes?|credits|sources?|changelog|manifest")


@dataclass(frozen=True)
class SampleFile:
    path: Path
    label: str  # its path from the folder that was given; a subfolder's ends in a slash
    needed: bool = False  # a sequence file that was named itself, so a fault in it stops the learning
    may_be_note: bool = False  # it lies among pictures, or has a name such as notes.txt
    left_out: str | None = None  # why it is not to be read
    page: int = 0  # of a TIFF, counted from 0


def sample_files(path: Path) -> list[SampleFile]:
    """The file itself, or all that is in the folder and its subfolders, by name."""
    with naming(path):
        if not path.is_dir():
            path.stat()
            needed = path.suffix.lower() in SEQUENCE_SUFFIXES and not is_picture(path)
            return [SampleFile(path, as_typed(path.name), needed)]
        found, samples = [], 0
        for file in _contents(path):
            found.append(file)
            limits.check(samples := samples + (not file.left_out), limits.SAMPLES, "sample files")
        require(found, "the folder holds no pictures or sequence files")
    pictures = any(not file.left_out and is_picture(file.path) for file in found)
    return [replace(file, may_be_note=pictures or bool(_LIKELY_NOTES.fullmatch(file.path.stem))) for file in found]


def pages_of(file: SampleFile) -> list[SampleFile]:
    """Each page of a TIFF is a sample."""
    if file.left_out or file.path.suffix.lower() not in (".tif", ".tiff") or not file.path.is_file():
        return [file]
    from painter.readers.pictures.tiff import page_count

    later = range(1, page_count(file.path))
    return [file, *(replace(file, label=f"{file.label}, page {page + 1}", page=page) for page in later)]


def files_in(folder: Path) -> list[Path]:
    """The pictures and sequence files in a folder and its subfolders, by name."""
    return [file.path for file in sample_files(folder) if not file.left_out]


def _contents(folder: Path, within: str = "") -> Iterator[SampleFile]:
    """Each file, and each subfolder that is not entered."""
    for name in sorted(entry.name for entry in os.scandir(folder) if not _SYSTEM.match(entry.name)):
        is_folder = os.path.isdir(path := folder / name)  # noqa: PTH112  (Path.is_dir may raise for a link)
        label = within + as_typed(name) + "/" * is_folder
        if name.startswith("."):
            cause: str | None = "it is hidden"
        elif not is_folder:
            cause = _why_left_out(path)
        elif path.is_symlink():
            cause = "it is a link to a folder; give that folder as a source too"
        else:
            try:
                yield from _contents(path, label)
                continue
            except OSError as error:
                cause = f"the folder cannot be opened: {str(error.strerror).lower()}"
        yield SampleFile(path, label, left_out=cause)


def _why_left_out(path: Path) -> str | None:
    if _BACKUP.search(path.name):
        return "it is a backup or an unfinished copy"
    if (advice := export_advice(path)) or is_picture(path):
        return advice
    if _NOTES.fullmatch(path.stem):
        return "it is a note about the folder"
    return None if path.suffix.lower() in SEQUENCE_SUFFIXES else "it is not a picture, nor a .txt, .csv or .tsv file"
