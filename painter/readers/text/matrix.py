"""Reads a transition matrix: a square of numbers, with or without the states' names, or a list of edges."""

import re
from contextlib import suppress
from pathlib import Path
from statistics import mode, multimode

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.base.spreadsheet import unguarded
from painter.base.words import counted
from painter.markov.chain import END, ROUNDING, START
from painter.readers.paths import check_file, naming
from painter.readers.text.cells import COMMENT, Text, folded, read_text, shown
from painter.readers.typed import grid_of, is_value, values_of

Rows = dict[int, list[str]]  # by line number
Entry = tuple[int, str, str, str]  # a line number, the states from and to, and a cell
_ENDS = (("from", "source"), ("to", "target"))
_TOTALS = ("total", "totals", "sum", "row total", "row sum", "all")
_BROKEN_CELL = re.compile(r'(?m)((?:^|[,;\t])"[^"\n]{1,200})\n([^"\n]*".*)')  # quoted, and on two lines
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
        require(any(map(is_value, {*re.split(r"[\s,;|]", text.content[:20_000])})), "it holds no numbers")
        form, names, entries = _entries(Text(text.content[:200_000]))
        cells = [entry[3] for entry in entries if entry[3]]
        if form == "a matrix":
            return entries[0][0] < entries[-1][0] and all(map(is_value, cells[:-1]))
        fractions = _probabilities(names, entries)[2] != "counts" and not all(map(str.isdigit, cells))
        return fractions or (form == "an edge list" and not any(map(is_value, names)))
    return False


def _rows(text: Text) -> Rows:
    """Without comments, empty rows or an empty margin."""
    content = _BROKEN_CELL.sub(r"\1 \2\n", text.content)
    lines = {number: line for number, line in enumerate(content.split("\n"), 1) if not COMMENT.match(line)}
    rows, indents = {}, []
    for number, cells in zip(lines, grid_of([*lines.values()]), strict=True):
        if filled := [at for at, cell in enumerate(cells) if cell]:
            rows[number] = [*map(unguarded, cells[: filled[-1] + 1])]
            indents += filled[:1] if filled[-1] else []
    margin = min(multimode(indents), default=0)
    return {number: cells[margin:] for number, cells in rows.items() if cells[margin:]}


def _entries(text: Text) -> tuple[str, list[str], list[Entry]]:
    """The matrix's form, its states and its cells. Rows that hold no number are its header, titles and notes."""
    rows = _rows(text)
    body = {line: row for line, row in rows.items() if row[1:] and any(map(is_value, row))}
    require(size := len(body), "it holds no matrix: no rows of numbers")
    first = min(body)
    above = [line for line in rows if line < first]
    top = rows.get(header := max(above, default=0), [])
    # Names that stand after their rows are put before them.
    body = {line: row[-1:] + row[:-1] if row[-1] in top and row[0] not in top else row for line, row in body.items()}
    # A word in the first of four cells is a slip of the finger, and not the corner of a table of one state.
    square = all(len(row) == size and row[0] and is_value(row[size == 2]) for row in body.values())
    square = square and is_value(body[max(body)][0])
    triples = not square and all(len(row) == 3 and is_value(row[0]) == is_value(row[1]) for row in body.values())
    if (headings := [line for line in above if len(_ends(rows[line])) == 2]) or triples:
        header = max(headings, default=header)
        form, (names, entries) = "an edge list", _edges(rows, body, *_ends(rows[header]) if headings else (0, 1))
    elif square:
        header, top = (header, top) if len(top) == size else (0, [str(at + 1) for at in range(size)])
        body = {line: [name, *body[line]] for name, line in zip(top, body, strict=True)}
        form, (names, entries) = "a bare matrix", _named(["", *top], body, text)
    else:
        # Numbered states make the header a row of numbers itself.
        header = max((line for line in above if _labels(body) & {*map(folded, rows[line][1:])}), default=first)
        body.pop(header, None)
        form, (names, entries) = "a matrix", _named(rows[header], body, text)
    text.passed["a title or note"] = rows.keys() - {header, *(entry[0] for entry in entries)}
    return form, names, entries


def _ends(row: list[str]) -> list[int]:
    return [at for end in _ENDS for at, cell in enumerate(row) if cell.lower() in end]


def _edges(rows: Rows, body: Rows, source: int, target: int) -> tuple[list[str], list[Entry]]:
    """A row with no number is no note if it names two of the states. Numbers before the states may be an index."""
    columns = {at for row in body.values() for at, cell in enumerate(row) if is_value(cell)} - {source, target}
    value = min(columns, key=lambda at: (at < target, at), default=2)
    padded = {line: row + [""] * max(source, target, value) for line, row in rows.items()}
    entries = [(at, row[source], row[target], row[value]) for at, row in padded.items() if row[source] and row[target]]
    names = {folded(name) if name[2:] else name: name for line, *pair, _ in entries if line in body for name in pair}
    require(known := {*map(folded, names)}, "it holds no matrix: no row names two states")
    return [*names.values()], [entry for entry in entries if known >= {*map(folded, entry[1:3])}]


def _labels(body: Rows) -> set[str]:
    return {folded(row[0]) for row in body.values()}


def _named(top: list[str], body: Rows, text: Text) -> tuple[list[str], list[Entry]]:
    """The states of a header, which may leave out START, and their cells. Totals and remarks are no states."""
    body = {line: row for line, row in body.items() if row[0] in top or folded(row[0]) not in _TOTALS}
    labels, entries = _labels(body), []
    if labels.isdisjoint(map(folded, top[1:])) or (is_value(top[0]) and len(top) >= len(body[max(body)])):
        raise PainterError("a matrix needs the same state names in its first row and first column, or none at all")
    names = top if top[0] not in top[1:] and folded(top[0]) in labels else top[1:]
    for line, (name, *cells) in body.items():
        if len(cells) > len(names):
            raise PainterError(f"line {line}: row {shown(name)} has {len(cells)} cells for {len(names)} states")
        entries += [(line, name, *to) for to in zip(names, cells, strict=False)]
    remarks = {name for name in names if folded(name) not in labels}
    remarks -= {to for *_, to, cell in entries if to in remarks and is_value(cell)}
    text.remarks += [f"passed over the column of {name}" for name in sorted(remarks - {""})]
    names = [START] * (END in names and START not in names and "start" in labels) + names
    return [name for name in names if name not in remarks], [each for each in entries if each[2] not in remarks]


def _numbers(names: list[str], entries: list[Entry]) -> Array:
    limits.check(len({*names} - {START, END}) - (folded(names[-1]) in _TOTALS), limits.COLORS, "states")
    require(all(names), "a column has no name")
    require(len({*names}) == len(names), f"its first row names {shown(mode(names))} twice")
    places = {spelled(name): at for spelled in (folded, str) for at, name in enumerate(names)}
    matrix, filled = np.zeros((len(names), len(names), 2)), set()
    for line, *pair, cell in entries:
        place = tuple(places.get(name, places.get(folded(name), -1)) for name in pair)
        point, comma = values_of(cell if cell.strip("-–—") else "0")
        if -1 in place or place in filled:
            fault = "is in a row that has no column" if -1 in place else "is in a row that is there twice"
        elif not (0 <= point <= 1e12 or 0 <= comma <= 1e12):
            fault = "is no probability or count" if is_value(cell) else "is not a number"
        else:
            matrix[place] = point, comma
            filled.add(place)
            continue
        raise PainterError(f"line {line}: row {shown(pair[0])}: {shown(cell)} {fault}")
    ways = sorted(
        [way for way in matrix.transpose(2, 0, 1) if way.min() >= 0] or [np.fmin.reduce(matrix, 2)], key=np.sum
    )
    # If both marks fit, as they do 1,200, the cells are counts, unless they add up as percents.
    return ways[0 if (ways[-1] % 1).any() or np.allclose(ways[0].sum(1), 100, 0.01) else -1]


def _probabilities(names: list[str], entries: list[Entry]) -> tuple[list[str], Array, str]:
    """The states without a column of totals, rows that sum to 1, and what the cells were. Whole numbers are counts."""
    matrix, slack = _numbers(names, entries), np.clip(_ROUNDING * len(names), *_SLACK)
    if names[-1].casefold() in _TOTALS and np.allclose(matrix[:-1, :-1].sum(1), matrix[:-1, -1], rtol=slack):
        names, matrix = names[:-1], matrix[:-1, :-1]
    if {START, END} <= {*names} and not (last := matrix[names.index(END)]).any():
        last[names.index(START)] = 1
    sums, whole = matrix.sum(1), not (matrix % 1).any()
    misses = np.abs(sums / np.where(sums > 10, 100, 1) - 1)
    astray = misses > slack
    turned = np.allclose(matrix.sum(0), 100 if matrix.max() > 1 else 1, rtol=0 if whole else slack)
    counts = astray.any() and whole and not turned
    for row in np.flatnonzero(sums == 0 if counts else astray):
        hint = "the columns add up, so swap rows and columns" if turned else "a row holds counts, or sums to 1 or 100"
        raise PainterError(f"row {shown(names[row])} sums to {sums[row]:.4g}; {hint}")
    rounded = (misses > ROUNDING).sum()
    unit = f"probabilities ({counted(rounded, 'row')} rescaled to sum to 1)" if rounded else "probabilities"
    return names, matrix / np.where(abs(sums - 1) < _EXACT, 1, sums)[:, None], "counts" if counts else unit
