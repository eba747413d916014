"""Finds the sample files among the paths given, and passes over the clutter in folders."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from painter.base import limits
from painter.base.errors import PainterError
from painter.readers.kinds import SEQUENCE_SUFFIXES, export_advice, is_picture
from painter.readers.paths import FileError, as_typed, naming

_CLUTTER_FOLDERS = ("__macosx", "@eadir", "$recycle.bin", "__pycache__")
_NOTES = re.compile(
    r"(read[ _-]?me|licen[cs]e|copying|copyright|about|notes?|credits?|sources?|changelog|manifest)(?![a-z])"
)


@dataclass(frozen=True)
class SampleFile:
    path: Path
    label: str  # its path from the folder that was given
    needed: bool = False  # a sequence file that was named itself, so a fault in it stops the learning
    among_pictures: bool = False


def sample_files(path: Path) -> list[SampleFile]:
    with naming(path):
        if not path.is_dir():
            path.stat()
            needed = path.suffix.lower() in SEQUENCE_SUFFIXES and not is_picture(path)
            return [SampleFile(path, as_typed(path.name), needed)]
        paths = files_in(path)
        if not paths:
            raise PainterError("the folder holds no pictures or sequence files")
        pictures = any(map(is_picture, paths))
        labels = (as_typed(file.relative_to(path).as_posix()) for file in paths)
        return [SampleFile(file, label, among_pictures=pictures) for file, label in zip(paths, labels, strict=True)]


def files_in(folder: Path) -> list[Path]:
    """The pictures and sequence files in a folder and its subfolders, by name, without the clutter."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name.lower() not in _CLUTTER_FOLDERS]
        for name in names:
            path = Path(parent, name)
            if name.startswith((".", "~$")) or (path.exists() and not path.is_file()):
                continue
            is_text = path.suffix.lower() in SEQUENCE_SUFFIXES and not _NOTES.match(name.lower())
            if is_text or is_picture(path) or export_advice(path):
                found.append(path)
            if len(found) > limits.SAMPLES:
                raise FileError(folder, f"it holds more than the limit of {limits.SAMPLES:,} sample files")
    return sorted(found, key=lambda path: path.relative_to(folder).parts)
