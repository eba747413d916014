"""Reads any one sample file, whatever it holds."""

from pathlib import Path

from painter.samples.kinds import is_picture, name_of, naming
from painter.samples.reading import Reading
from painter.samples.source import Picture, Record


def read_source(path: Path, reading: Reading, pixels: int, among_pictures: bool = False) -> Picture | Record:
    if is_picture(path):
        from painter.samples.pictures import read_picture

        return read_picture(path, pixels)
    from painter.samples.sequences import read_sequences
    from painter.samples.text import read_text

    with naming(path):
        return read_sequences(path, name_of(path), read_text(path), reading)
