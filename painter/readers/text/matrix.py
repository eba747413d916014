"""Reads a transition matrix from CSV. Its first row and column hold the state names."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from statistics import multimode

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.spreadsheet import unguarded
from painter.markov.chain import END, START
from painter.readers.paths import check_file, naming
from painter.readers.text.cells import CellError, is_number, numbers_of
from painter.readers.text.grid import DELIMITERS, Grid, grid_of
from painter.readers.text.lines import lines_of, read_text, rows_of, shown, tidy

Row = tuple[int, list[str]]  # a line number and its cells
_MOST_STATES = limits.COLORS + 2
_TOTALS = ("total", "totals", "sum", "row total", "row sum")
_ROUNDING = 0.005  # how far from its total each cell may take a row
_SLACK = (0.025, 0.06)  # and the least and the most that is allowed a row in all
_EXACT = 1e-12  # a row this near its total is kept bit for bit


def read_matrix(path: str | Path) -> tuple[tuple[str, ...], Array]:
    """The states in the file's order, but with START first and END last, and rows that sum to 1."""
    path = Path(path)
    with naming(path):
        check_file(path, limits.MATRIX_BYTES, "a matrix")
        names, rows = _square(read_text(path))
        matrix = _probabilities(names, rows)
    order = sorted(range(len(names)), key=lambda place: (names[place] != START) + (names[place] == END))
    return tuple(names[place] for place in order), matrix[np.ix_(order, order)]


def holds_matrix(path: Path) -> bool:
    with naming(path):
        grid = grid_of(read_text(path)) if path.stat().st_size <= limits.MATRIX_BYTES else None
    return grid is not None and is_matrix(grid)


def is_matrix(grid: Grid) -> bool:
    """Whether a table has only numbers, under and beside the same names."""
    top = {_name(cell).casefold() for cell in grid.header[1:]}
    if len(top) < 2 or any(map(is_number, grid.header[:1])) or top != {_name(row[0]).casefold() for row in grid.head}:
        return False
    cells = [cell for row in grid.head for cell in row[1:] if tidy(cell)]
    return bool(cells) and all(map(_is_value, cells))


def _name(cell: str) -> str:
    return unguarded(tidy(cell))


def _rows(text: str, delimiter: str) -> list[Row]:
    """The rows that are not empty, without empty columns at the left or empty cells at the right."""
    rows = []
    for line, cells in rows_of(lines_of(text), delimiter):
        while cells and not tidy(cells[-1]):
            cells.pop()
        if cells:
            rows.append((line, cells))
        if len(rows) > 2 * _MOST_STATES:
            raise PainterError(f"it has too many rows; the limit is {limits.COLORS} states")
    indents = [next(place for place, cell in enumerate(cells) if tidy(cell)) for _, cells in rows if len(cells) > 1]
    margin = min(multimode(indents), default=0)
    return [(line, cells[margin:]) for line, cells in rows if cells[margin:]]


def _header(rows: Sequence[Row]) -> tuple[float, int]:
    """How well the likeliest header names the rows below it, and its place."""
    labels = [_name(cells[0]).casefold() if len(cells) > 1 else "" for _, cells in rows]
    tops = ({_name(cell).casefold() for cell in cells[: 2 * _MOST_STATES]} - {""} for _, cells in rows[:12])
    fits = [len(top.intersection(labels[place + 1 :])) for place, top in enumerate(tops)]
    return (max(fits), fits.index(max(fits))) if fits else (0, 0)


def _square(text: str) -> tuple[list[str], list[Row]]:
    """The names across the top, and one row of as many cells for each, in the same order."""
    rows = max((_rows(text, delimiter) for delimiter in DELIMITERS), key=lambda rows: _header(rows)[0])
    fit, place = _header(rows)
    if not fit:
        raise PainterError("a matrix needs the same state names in its first row and its first column")
    top, rows = [_name(cell) for cell in rows[place][1]], rows[place + 1 :]
    labels = {_name(cells[0]).casefold() for _, cells in rows}
    corner = top[0].casefold() not in labels or top[0].casefold() in map(str.casefold, top[1:])
    names = top[1:] if corner else top
    totaled = len(names) > 1 and names[-1].casefold() in _TOTALS and _all_totals(rows[: len(names) - 1])
    names = names[:-1] if totaled else names
    width = len(names)
    if START not in names and any(_name(cells[0]) == START for _, cells in rows):
        names = [*names, START]  # only END leads to it, so its column is often left out
    if len(set(names) - {START, END}) > limits.COLORS:
        raise PainterError(f"it names {len(names):,} states, past the limit of {limits.COLORS}")
    keys = [name.casefold() if name not in (START, END) else name for name in names]
    for place, key in enumerate(keys):
        if not key or key in keys[:place]:
            raise PainterError(f"its first row names {shown(names[place])} twice" if key else "a column has no name")
    found: dict[str, Row] = {}
    for line, (label, *cells) in rows:
        name = _name(label)
        key = name if name in keys else next((key for key in keys if key.casefold() == name.casefold()), "")
        if not key and (name.casefold() in _TOTALS or not any(map(_is_value, cells))):
            continue
        if not key or key in found:
            fault = "is there twice" if key else f"has no column; the columns are: {', '.join(names)}"
            raise PainterError(f"line {line}: row {shown(name)} {fault}")
        if len(cells) > width + totaled:
            raise PainterError(f"line {line}: row {shown(name)} has {len(cells)} cells for {width} states")
        found[key] = line, (cells[:width] + [""] * len(names))[: len(names)]
    if missing := [name for name, key in zip(names, keys, strict=True) if key not in found and name != END]:
        raise PainterError(
            f"column {shown(missing[0])} has no row; the first row and the first column must name the same states"
        )
    return names, [found.get(key, (0, [""] * len(names))) for key in keys]


def _all_totals(rows: Sequence[Row]) -> bool:
    return all(re.fullmatch(r"(1|10\d|9\d|0(?=[.,]9))([.,]\d*)? ?%?", tidy(cells[-1])) for _, cells in rows)


def _is_value(cell: str) -> bool:
    return is_number(re.split("[/⁄]", cell)[0])


def _probabilities(names: list[str], rows: Sequence[Row]) -> Array:
    cells = [unicodedata.normalize("NFKC", tidy(cell)) for _, row in rows for cell in row]
    tops, slashes, bottoms = zip(
        *(cell.replace("⁄", "/").partition("/") if _is_value(cell) else (cell, "", "") for cell in cells), strict=True
    )

    def refusal(row: int, fault: str) -> PainterError:
        return PainterError(f"line {rows[row][0]}: row {shown(names[row])} {fault}")

    try:
        values = np.nan_to_num(numbers_of(tops))
        below = numbers_of([bottom if slash else "1" for slash, bottom in zip(slashes, bottoms, strict=True)])
    except CellError as error:
        raise refusal(error.place // len(names), f"has a bad cell: {error}") from None
    for place in np.flatnonzero((values < 0) | (values > 1e12) | ~(below >= 1e-12)).tolist():
        fault = "a negative cell" if values[place] < 0 else "a cell that is no probability"
        raise refusal(place // len(names), f"has {fault}, {shown(cells[place])}")
    scale = np.array([0.01 if cell.endswith("%") else 1 for cell in cells])
    matrix = (values / below * scale).reshape(len(names), -1)
    if END in names and START in names and not matrix[names.index(END)].any():
        matrix[names.index(END), names.index(START)] = 1
    sums = matrix.sum(1)
    whole = np.where(sums > 10, 100, 1)
    slack = np.clip(_ROUNDING * len(names), *_SLACK)
    for row in np.flatnonzero(np.abs(sums / whole - 1) > slack).tolist():
        turned = np.allclose(matrix.sum(0), whole.max(), rtol=slack)
        hint = "; its columns do, so swap rows and columns" if turned else ""
        raise refusal(row, f"sums to {sums[row]:.4g}, but each row of a matrix must sum to 1, or to 100{hint}")
    return matrix / np.where(np.abs(sums - 1) < _EXACT, 1, sums)[:, None]
