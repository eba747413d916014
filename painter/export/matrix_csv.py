"""Writes a matrix, or any table of figures, as CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from painter.markov.chain import Chain
from painter.store.atomic import replacing

CORNER = "from\\to"
FORMULA_MARKS = ("=", "+", "-", "@", "'")
"""Text that begins with one of these gets an apostrophe in front, which the matrix reader takes off again."""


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
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_MARKS) else cell
