"""Reads any one sample file, whatever it holds."""

from pathlib import Path

from painter.base.errors import PainterError
from painter.readers.finding import SampleFile
from painter.readers.kinds import PROFILE_SUFFIX, export_advice, is_picture
from painter.readers.paths import FileError, name_of, naming
from painter.readers.reading import Reading
from painter.readers.source import Picture, Record
from painter.readers.text.lines import read_text
from painter.readers.text.sequences import read_sequences, says_colors
from painter.readers.text.tables import is_long_column, needs_column, read_table, table_in


def read_source(file: SampleFile, reading: Reading, pixels: int) -> Picture | Record:
    """Text that may be a note is a sample only if it lists colors, or if a table was asked for."""
    path = file.path
    if file.left_out:
        raise FileError(path, file.left_out)
    if is_picture(path) or export_advice(path):
        from painter.readers.pictures.decoding import read_picture

        return read_picture(path, pixels)
    if file.may_be_note and not reading.tabular and not _lists_colors(path):
        raise FileError(path, "it lists no colors, so it is taken for a note; give it as a source itself to learn it")
    with naming(path):
        if path.suffix.lower() == PROFILE_SUFFIX:
            raise PainterError("it is a learned artist, not a sample; add samples to it, or blend it with another")
        text = read_text(path)
        if reading.tabular or is_long_column(text):
            return read_table(name_of(path), text, reading)
        if table := table_in(text):
            raise needs_column(table)
        return read_sequences(path, name_of(path), text, reading)


def _lists_colors(path: Path) -> bool:
    try:
        return says_colors(read_text(path))
    except (PainterError, OSError):
        return False
