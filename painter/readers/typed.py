"""Reads what is typed or pasted by hand: a probability, a row or block of them, or sequences of states."""

import math
import re
from typing import NamedTuple

import numpy as np

from painter.base.errors import PainterError
from painter.readers.text.cells import cells_of, folded, tidy, ways_of

_FRACTION = re.compile(r"(?s)(.*?)(?:[/⁄] ?(\d*\.?\d+))? ?(%?)\Z")
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")
_WRAPPING = re.compile(r"\\(begin|end)\{\w+\}(\{[lcr|]+\})?|\\hline|(np\.)?array(?=\()|[\[\](){}]|\\text")
_ROW_BREAK = re.compile(r"\\\\|[\]})] *, *[\[{(]")


class TypedRows(NamedTuple):
    """Cells as they were typed, so that a wrong one can be pointed out."""

    cells: list[list[str]]
    names: list[str] | None = None


def probability_of(cell: str) -> float:
    """From 0.25, 0,25, 1/4, ¼ or 25%. An empty cell is 0."""
    if not 0 <= (value := np.fmin.reduce(values_of(cell.strip() or "0"))) <= 1:
        raise PainterError(f"“{cell.strip()}” is not a probability; type one such as 0.25, 1/4 or 25%")
    return float(value)


def values_of(cell: str) -> list[float]:
    """A decimal, fraction or percentage with a decimal point, and with a decimal comma; NaN where it has none."""
    top, bottom, percent = _FRACTION.findall(folded(cell))[0]
    bottom = float(bottom or 1) * (100 if percent else 1)
    return [math.nan if value is None else value / (bottom or 1e-300) for value in ways_of(top)]


def is_value(cell: str) -> bool:
    return not all(map(math.isnan, values_of(cell)))


def grid_of(lines: list[str]) -> list[list[str]]:
    """The lines' cells, by the delimiter that leaves the most numbers."""

    def numbers(delimiter: str) -> int:
        rows = (cells_of(line[:300].rstrip(", "), delimiter) for line in lines[:50])
        return sum(sum(map(is_value, row)) for row in rows if row[1:])

    delimiter = max(("\t", ";", r"\|", "(?<![, ]) ", ","), key=numbers)
    return [[*map(tidy, cells_of(line.rstrip(", "), delimiter))] for line in lines]


def rows_of(text: str) -> TypedRows:
    """One cell, a row or a block, as a spreadsheet, Python, R, MATLAB or LaTeX writes it, with any names split off."""
    text = _WRAPPING.sub("", _ROW_BREAK.sub("\n", _LATEX_FRACTION.sub(r"\1/\2", text))).replace("&", "\t")
    text = re.sub(r" +(?=[/%])|(?<=/) +", "", text)
    lines = [line.rstrip(",; ") for line in text.splitlines() if line.strip(" \t,;")]
    if len(lines) == 1:
        parts = [part.strip() for part in lines[0].split(";")]
        if all(map(is_value, parts)) and not re.fullmatch("[01],[01]; ?[01],[01]", lines[0]):  # as 0,5;0,5 is
            return TypedRows([parts])
        lines = parts
    rows = zip(lines, grid_of(lines), strict=True)  # a row that is left whole may be typed in another way
    return _with_names([row if row[1:] else grid_of([line])[0] for line, row in rows])


def _with_names(rows: list[list[str]]) -> TypedRows:
    """Names stand above the rows, beside them, or both."""
    if len(rows) < 2:
        return TypedRows(rows)
    top, *rest = rows
    labels, size = [row[0] for row in rest], len(rest)
    # A word above one numbered row is a slip of the finger, as in "l 0; 0 1", and not the corner of a table.
    cornered = len(top) == size or not (is_value(top[0]) or (top[0] and size == 1 and is_value(labels[0])))
    if cornered and all(labels) and top[-size:] == labels and min(map(len, rest)) > size:
        return TypedRows([row[1:] for row in rest], labels)
    if len(top) == size and all(top) and not any(map(is_value, top)):
        return TypedRows(rest, top)
    if min(map(len, rows)) > size + 1 and all(names := [top[0], *labels]) and not any(map(is_value, names)):
        return TypedRows([row[1:] for row in rows], names)
    return TypedRows(rows)


def names_of(text: str) -> list[str]:
    """Split at commas, semicolons, tabs or arrows; or if there are none, at spaces."""
    parts = re.split(r"[,;\t→]|->", text)
    return [" ".join(part.split()) for part in (parts if len(parts) > 1 else text.split()) if part.strip()]


def sequences_of(text: str) -> list[list[str]]:
    """One sequence a line. A state is spelled as it was at first, whatever its letter case later."""
    spelling: dict[str, str] = {}
    lines = filter(None, map(names_of, text.splitlines()))
    return [[spelling.setdefault(name.casefold(), name) for name in line] for line in lines]
