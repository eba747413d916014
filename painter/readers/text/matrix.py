"""Reads a transition matrix: a square of numbers, with or without the states' names, or a list of edges."""

import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from statistics import multimode

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.spreadsheet import unguarded
from painter.base.words import counted
from painter.markov.chain import END, ROUNDING, START
from painter.readers.paths import check_file, naming
from painter.readers.text.cells import (
    COMMENT,
    CellError,
    Row,
    Text,
    folded,
    is_number,
    lines_of,
    numbers_of,
    read_text,
    rows_of,
    shown,
    tidy,
)
from painter.readers.text.tables import DELIMITERS, head_rows

Entry = tuple[int, str, str, str]  # a line number, the states from and to, and a cell
_TOTALS = ("total", "totals", "sum", "row total", "row sum", "all")
_ROUNDING = 0.005  # how far from its total each cell may take a row
_SLACK = (0.025, 0.06)  # and the least and the most that is allowed a row in all
_EXACT = 1e-12  # a row this near its total is kept bit for bit


def read_matrix(path: str | Path, encoding: str | None = None) -> tuple[tuple[str, ...], Array, str]:
    """The states in the file's order, rows that sum to 1, and an account of what was read."""
    with naming(path := Path(path)):
        check_file(path, limits.MATRIX_BYTES, "a matrix")
        form, names, entries = _entries(text := read_text(path, encoding))
        names, matrix, unit = _probabilities(names, entries)
    return tuple(names), matrix, text.account(f"{form} of {unit}, {counted(len(names), 'state')}")


def is_matrix(text: Text) -> bool:
    """Whether it can only be a matrix. Whole numbers with no names above and beside them may as well be sequences."""
    with suppress(PainterError):
        form, names, entries = _entries(Text(text.content[:200_000]))
        cells = [entry[3] for entry in entries if entry[3]]
        if form == "a matrix":
            return len({entry[1] for entry in entries}) > 1 and all(map(_is_value, cells[:-1]))
        fractions = _probabilities(names, entries)[2] != "counts" and not all(map(str.isdigit, cells))
        return fractions or (form == "an edge list" and not any(map(is_number, names)))
    return False


def _is_value(cell: str) -> bool:
    return is_number(re.split("[/⁄]", cell)[0])


def _rows(text: Text) -> list[Row]:
    """By the best delimiter that leaves many numbers, without empty rows or an empty margin."""
    heads = ([row[:9] for _, row in head_rows(text, mark)[:20] if len(row) > 1] for mark in DELIMITERS)
    values = [sum(_is_value(cell) for row in head for cell in row) for head in heads]
    mark = next(mark for mark, count in zip(DELIMITERS, values, strict=True) if 2 * count >= max(values))
    rows = []
    for line, cells in rows_of(lines_of(text.content if any(values) else ""), mark):
        if (filled := [at for at, cell in enumerate(cells) if tidy(cell)]) and not COMMENT.match(cells[0]):
            rows.append((line, [unguarded(tidy(cell)) for cell in cells[: filled[-1] + 1]], filled[0]))
    margin = min(multimode(indent for _, cells, indent in rows if len(cells) > 1), default=0)
    return [(line, cells[margin:]) for line, cells, _ in rows if cells[margin:]]


def _entries(text: Text) -> tuple[str, list[str], list[Entry]]:
    """The matrix's form, its states and its cells. Rows that hold no number are its header, titles and notes."""
    rows = _rows(text)
    if not (body := [(line, cells) for line, cells in rows if len(cells) > 1 and any(map(_is_value, cells))]):
        raise PainterError("it holds no matrix: no rows of numbers")
    line, top = max((row for row in rows if row[0] < body[0][0]), default=(0, []))
    square = all(len(cells) == len(body) and _is_value(cells[0]) for _, cells in body)
    if [len(cells) for _, cells in body] == [2, 2] and body[0][1][0] and all(map(_is_value, body[1][1])):
        square = True  # a word in its first cell is a slip of the finger, and not the corner of a table of one state
    ends = [at for end in ("from|source", "to|target") for at, cell in enumerate(top) if re.fullmatch(end, cell, re.I)]
    if len(ends) == 2 or all(len(r) == 3 and not square and _is_value(r[0]) == _is_value(r[1]) for _, r in body):
        source, target, value = (*ends, min({0, 1, 2} - {*ends})) if len(ends) == 2 else (0, 1, 2)
        padded = ((at, cells + [""] * len(top)) for at, cells in body)
        entries = [(at, row[source], row[target], row[value]) for at, row in padded if row[source] and row[target]]
        named = [name for entry in entries for name in entry[1:3]]
        form, names = "an edge list", list({folded(name) if name[2:] else name: name for name in named}.values())
    elif square:
        form, names = "a bare matrix", top if len(top) == len(body) else [str(at + 1) for at in range(len(body))]
        entries = [(at, names[i], names[j], cell) for i, (at, row) in enumerate(body) for j, cell in enumerate(row)]
    else:
        form, (line, names, entries) = "a matrix", _named_rows(rows[: rows.index(body[0]) + 1][::-1], body)
    if not entries:
        raise PainterError("it holds no matrix: no row names two states")
    read = {entry[0] for entry in entries} | ({line} if not square or names is top else set())
    text.pass_over((at for at, _ in rows if at not in read), "a title or note")
    return form, names, entries


def _named_rows(headers: list[Row], body: list[Row]) -> tuple[int, list[str], list[Entry]]:
    """The header's line, its states, and the cells. Numbered states make the header a row of numbers itself."""
    for line, top in headers:
        labels = {cells[0].casefold() for at, cells in body if at > line}
        if labels & {*map(str.casefold, top[1:])} and not (len(top) >= len(body[-1][1]) and _is_value(top[0])):
            names = top[1:] if top[0].casefold() not in labels or top[0] in top[1:] else top
            rows = [(at, row) for at, row in body if at > line and (row[0] in top or row[0].casefold() not in _TOTALS)]
            for at, (name, *cells) in (row for row in rows if len(row[1]) > len(names) + 1):
                raise PainterError(f"line {at}: row {shown(name)} has {len(cells)} cells for {len(names)} states")
            entries = [(at, row[0], *to) for at, row in rows for to in zip(names, row[1:], strict=False)]
            return line, [START] * (END in names and "start" in labels and START not in names) + names, entries
    raise PainterError("a matrix needs the same state names in its first row and first column, or none at all")


def _numbers(names: list[str], entries: list[Entry]) -> Array:
    limits.check(sum(name.casefold() not in ("start", "end", *_TOTALS) for name in names), limits.COLORS, "states")
    for name in (name for place, name in enumerate(names) if not name or name in names[:place]):
        raise PainterError(f"its first row names {shown(name)} twice" if name else "a column has no name")
    places = {folded(name): at for at, name in enumerate(names)} | {name: at for at, name in enumerate(names)}
    cells = [unicodedata.normalize("NFKC", entry[3]).replace("⁄", "/") for entry in entries]
    parts = [cell.partition("/") if "/" in cell and _is_value(cell) else (cell, "", "1") for cell in cells]
    matrix = np.full((len(names), len(names)), np.nan)
    try:
        tops, bottoms = (numbers_of([part[side] for part in parts]).tolist() for side in (0, 2))
        for at, ((_, *pair, cell), top, bottom) in enumerate(zip(entries, tops, bottoms, strict=True)):
            place = tuple(places[name] if name in places else places.get(folded(name), -1) for name in pair)
            if -1 in place or matrix[place] >= 0:
                raise CellError(at, cell, "is in a row that " + ("has no column" if -1 in place else "is there twice"))
            if top < 0 or top > 1e12 or not bottom >= 1e-12:
                raise CellError(at, cell, "is negative" if top < 0 else "is no probability")
            matrix[place] = top / bottom * (0.01 if cell.endswith("%") else 1)
    except CellError as error:
        raise PainterError(f"line {entries[error.place][0]}: row {shown(entries[error.place][1])}: {error}") from None
    return np.nan_to_num(matrix)


def _probabilities(names: list[str], entries: list[Entry]) -> tuple[list[str], Array, str]:
    """The states without a column of totals, rows that sum to 1, and what the cells were. Whole numbers are counts."""
    matrix, slack = _numbers(names, entries), np.clip(_ROUNDING * len(names), *_SLACK)
    if names[-1].casefold() in _TOTALS and np.allclose(matrix[:-1, :-1].sum(1), matrix[:-1, -1], rtol=slack):
        names, matrix = names[:-1], matrix[:-1, :-1]
    if END in names and START in names and not matrix[names.index(END)].any():
        matrix[names.index(END), names.index(START)] = 1
    sums, whole = matrix.sum(1), not (matrix % 1).any()
    misses = np.abs(sums / np.where(sums > 10, 100, 1) - 1)
    astray = misses > slack
    turned = np.allclose(matrix.sum(0), 100 if matrix.max(initial=0) > 1 else 1, rtol=0 if whole else slack)
    counts = astray.any() and whole and not turned
    for row in np.flatnonzero(sums == 0 if counts else astray):
        hint = "the columns add up, so swap rows and columns" if turned else "a row holds counts, or sums to 1 or 100"
        raise PainterError(f"row {shown(names[row])} sums to {sums[row]:.4g}; {hint}")
    rounded = int(np.count_nonzero(misses > ROUNDING))
    unit = "probabilities" + (f" ({counted(rounded, 'row')} rescaled to sum to 1)" if rounded else "")
    return names, matrix / np.where(abs(sums - 1) < _EXACT, 1, sums)[:, None], "counts" if counts else unit
