"""Writes a matrix, or any table of figures, as CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path

from painter.base.spreadsheet import guarded
from painter.markov.chain import Chain
from painter.store.atomic import replacing

CORNER = "from\\to"


def csv_text(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    """Floats keep every digit, and None is an empty cell."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue()


def write_csv(rows: Iterable[Sequence[object]], path: str | Path, force: bool = False) -> None:
    with replacing(path, force) as file:
        file.write(csv_text(rows).encode("utf-8-sig"))  # without the mark, Excel misreads accents


def write_matrix(chain: Chain, path: str | Path, force: bool = False) -> None:
    rows = [[state, *row] for state, row in zip(chain.states, chain.matrix.tolist(), strict=True)]
    write_csv([[CORNER, *chain.states], *rows], path, force)


def _inert(cell: object) -> object:
    """A spreadsheet would read the fraction 1/2 as a date, so it gets the decimal."""
    return guarded(cell) if isinstance(cell, str) else float(cell) if isinstance(cell, Fraction) else cell
