"""Reads any one sample file, whatever it holds."""

from pathlib import Path

from painter.base.errors import PainterError
from painter.samples.finding import SampleFile
from painter.samples.kinds import PROFILE_SUFFIX, is_picture
from painter.samples.paths import name_of, naming
from painter.samples.reading import Reading
from painter.samples.sequences import read_sequences, says_colors
from painter.samples.source import Picture, Record
from painter.samples.tables import is_long_column, needs_column, read_table, table_in
from painter.samples.text import read_text


def read_source(file: SampleFile, reading: Reading, pixels: int) -> Picture | Record | None:
    """None for a note: among pictures, text is a sample only if it lists colors, or if a table was asked for."""
    path = file.path
    if is_picture(path):
        from painter.samples.pictures import read_picture

        return read_picture(path, pixels)
    if file.among_pictures and not reading.tabular and not _lists_colors(path):
        return None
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
