"""Reads any one sample file, whatever it holds."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from painter.base.errors import PainterError
from painter.readers.finding import SampleFile
from painter.readers.paths import PROFILE_SUFFIX, export_advice, is_picture, name_of, naming
from painter.readers.reading import Reading
from painter.readers.source import Picture, Record
from painter.readers.text.cells import ChoiceNeeded, Text, read_text
from painter.readers.text.matrix import is_matrix
from painter.readers.text.sequences import read_sequences, says_colors
from painter.readers.text.tables import read_column, table_in


def read_source(file: SampleFile, reading: Reading, pixels: int) -> Picture | Record:
    """Reads one sample file.

    Text that may be a note is a sample only if it lists colors, or if a table was asked for.
    """
    with naming(path := file.path):
        if file.left_out:
            raise PainterError(file.left_out)
        if is_picture(path) or export_advice(path):
            from painter.readers.pictures.decoding import read_picture

            return read_picture(path, pixels, page=file.page)
        if path.suffix.lower() == PROFILE_SUFFIX:
            raise PainterError("it is a learned artist, not a sample; add samples to it, or blend it with another")
        text = read_text(path, reading.encoding)
        if file.may_be_note and not (reading.tabular or says_colors(text)):
            raise PainterError("it lists no colors, so it is taken for a note; give it as a source itself to learn it")
        return _record_in(name_of(path), text, reading)


def holds_matrix(path: Path) -> bool:
    with naming(path), suppress(ChoiceNeeded):
        return is_matrix(read_text(path))
    return False


def needs_choices(path: Path) -> bool:
    """Whether a text file can be read in more than one way, or its letters are in doubt."""
    with naming(path), suppress(ChoiceNeeded):
        _record_in("", text := read_text(path), Reading())
        return text.encoding is not None
    return True


def columns_of(path: Path, encoding: str | None = None) -> tuple[str, ...]:
    """The columns to choose from; none if the file is not a table of several."""
    with naming(path):
        table = table_in(read_text(path, encoding))
    return table.names if table else ()


def _record_in(name: str, text: Text, reading: Reading) -> Record:
    if "GIMP Palette" in text.content[:40]:
        raise PainterError("it is a GIMP palette, whose colors have no order; paint in them with --palette")
    if reading.tabular:
        return read_column(name, text, reading)
    if reading.header is None and is_matrix(text):
        raise PainterError("it is a transition matrix, not a sample; give it with --matrix, or import it as a matrix")
    if reading.header is None and not reading.split and (table := table_in(text)):
        if not table.runs_along_rows:
            raise table.needs_column()
        reading = replace(reading, header=True)
    return read_sequences(name, text, reading)
