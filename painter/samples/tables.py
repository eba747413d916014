"""Reads a record from one column of a table."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.names import parse_color
from painter.samples.bins import Bins
from painter.samples.cells import CellError, is_date, is_missing, is_number, numbers_of, times_of
from painter.samples.grid import DELIMITERS, Column, Grid, grid_of
from painter.samples.kinds import FileError, is_picture, naming
from painter.samples.lists import split_lists
from painter.samples.reading import Reading
from painter.samples.records import record_of
from painter.samples.sequences import first_line, uses_of
from painter.samples.source import Record
from painter.samples.states import States, natural, states_of, words_of
from painter.samples.text import SEPARATOR, folded, read_text, shown, tidy

_MEASURED = 12  # a column with more different fractions than this is a measurement, not a set of states
_WIDEST = 64  # columns looked at to tell a table from a list of paintings
_TIME_NAMES = ("date", "day", "year", "time", "timestamp")


class NeedsColumn(FileError):
    """The file is a table, and no column was chosen."""


def columns_of(path: str | Path) -> tuple[str, ...]:
    """The columns to choose from; none if the file is not a table of several."""
    path = Path(path)
    if path.is_dir() or is_picture(path):
        return ()
    with naming(path):
        grid = table_in(read_text(path))
    return grid.names if grid else ()


def table_in(text: str) -> Grid | None:
    """The table, if the text is one of several columns and not a list of paintings."""
    grid = grid_of(text)
    if grid is None or len(grid.names) < 2 or grid.fit <= 0.5:
        return None
    rows = [row for row in grid.head if len(row) >= len(grid.header)]
    columns = [{tidy(row[place]).casefold() for row in rows} - {""} for place in range(len(grid.header))[:_WIDEST]]
    for name, cells in zip(grid.header, columns, strict=False):
        if not _is_figure(name) and 2 * sum(map(_is_figure, cells)) > len(cells):
            return grid
    # In a list of paintings, the same words turn up in the first line and at different places.
    below = set().union(*columns)
    if grid.delimiter == " " or len(rows) < 2 or grid.fit < 0.9 or all(word.color for word in words_of(list(below))):
        return None
    if any(word.color or word.text.casefold() in below for word in words_of(grid.names[:_WIDEST])):
        return None
    return grid if columns[0].isdisjoint(columns[-1]) else None


def _is_figure(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def is_long_column(text: str) -> bool:
    """Whether the text has one word a line, and too many lines for each to be a painting."""
    return text.count("\n") > limits.SEQUENCES and not re.search(r"[,;\t ]", text[:100_000])


def needs_column(path: Path, grid: Grid) -> NeedsColumn:
    return NeedsColumn(path, f"it is a table; choose one of its columns with --column: {', '.join(grid.names)}")


def read_table(path: Path, name: str, text: str, reading: Reading) -> Record:
    bins = Bins.of(reading.bins) if reading.bins else None
    grid = _grid_for(path, text, reading)
    place = grid.place_of(reading.column or grid.names[0])
    others = [grid.place_of(other) for other in (reading.group, reading.sort) if other]
    listed = bins is None and _holds_lists([row[place] for row in grid.head if len(row) > place])
    lines, (column, *keys) = grid.columns([place, *others], states=bins is None and not listed)
    rows = _sorted_rows(keys[-1], lines) if reading.sort else np.arange(len(lines))
    names, group = _groups(keys[0]) if reading.group else ([name], np.zeros(len(lines), np.int8))
    if listed:
        states, lists = _list_states(column, lines, reading)
        if not reading.group:
            names, group = [f"{name} {row + 1}" for row in range(len(rows))], np.argsort(rows)
        sequences = [np.concatenate([lists[code] for code in part]) for part in _parts(column, rows, group)]
    else:
        if not reading.sort:
            _check_direction(grid, others[0] if reading.group else None)
        states = _cell_states(column, lines, bins, reading)
        sequences = _parts(column, rows, group)
    return record_of(states.palette, names, [states.places[codes] for codes in sequences])


def _grid_for(path: Path, text: str, reading: Reading) -> Grid:
    wanted = [name for name in (reading.column, reading.group, reading.sort) if name]
    grid = grid_of(text, wanted) or grid_of(text, (), DELIMITERS.strip(" "))
    if grid is None or not grid.names:
        raise PainterError("it holds no table")
    if reading.column is None:
        if len(grid.names) > 1:
            raise needs_column(path, grid)
        first = grid.names[0]
        if is_number(first) or (not reading.tabular and (parse_color(first) or text.count(first) > 1)):
            return Grid(text, grid.delimiter, 0, ["values"], grid.head, grid.fit)
    return grid


@contextmanager
def _located(column: Column, lines: Array) -> Iterator[None]:
    try:
        yield
    except CellError as error:
        raise PainterError(f"line {_line_of(error.place, column, lines)}: {error}") from None


def _line_of(code: int, column: Column, lines: Array) -> int:
    return int(lines[np.argmax(column.codes == code)])


def _parts(column: Column, rows: Array, group: Array) -> list[Array]:
    """The cells of each group, in the order of the rows."""
    sizes = np.bincount(group)
    if len(sizes) > limits.SEQUENCES:
        raise PainterError(f"it holds {len(sizes):,} paintings, past the limit of {limits.SEQUENCES:,}")
    return np.split(column.codes[rows[np.argsort(group[rows], kind="stable")]], np.cumsum(sizes)[:-1])


def _groups(column: Column) -> tuple[list[str], Array]:
    """The groups' names, and each row's group. An empty cell goes on with the group above, as a merged cell does."""
    first: dict[str, tuple[int, str]] = {}
    names = [tidy(cell) for cell in column.cells]
    group = np.array([first.setdefault(folded(name), (len(first), name))[0] for name in names])[column.codes]
    named = np.array([bool(name) for name in names])[column.codes]
    used, group = np.unique(group[np.maximum.accumulate(np.arange(len(group)) * named)], return_inverse=True)
    every = [name or "Untitled" for _, name in first.values()]
    return [every[place] for place in used], group


def _sorted_rows(column: Column, lines: Array) -> Array:
    cells = column.cells
    with _located(column, lines):
        for place in (place for place, cell in enumerate(cells) if len(cell) < 6 and is_missing(cell)):
            raise CellError(place, cells[place], "gives --sort nothing to go by; fill in the cell")
        if 2 * sum(map(is_date, cells[:9])) > len(cells[:9]):
            readings = times_of(cells)
        elif 2 * sum(map(is_number, cells[:9])) > len(cells[:9]):
            readings = [numbers_of(cells)]
        else:
            readings = [np.argsort(sorted(range(len(cells)), key=lambda place: natural(tidy(cells[place]))))]
        orders = [np.argsort(values[column.codes], kind="stable") for values in readings]
        if not np.array_equal(orders[0], orders[-1]):
            place = int(np.argmax(readings[0] != readings[-1]))
            raise CellError(place, cells[place], "could have the day or the month first; write dates as 2024-01-31")
    return orders[0]


def _check_direction(grid: Grid, group: int | None) -> None:
    """A record that is listed newest first would give the chain in reverse."""
    rows = [row for row in grid.head if len(row) >= len(grid.header)]
    for place, name in enumerate(map(tidy, grid.header)):
        is_time = is_date if not rows or is_date(rows[0][place]) or name.lower() not in _TIME_NAMES else is_number
        dated = [row for row in rows if is_time(row[place])]
        if not name or len(dated) < max(2, len(rows) / 2):
            continue
        cells = [row[place] for row in dated]
        try:
            readings = times_of(cells) if is_time is is_date else [numbers_of(cells)]
        except CellError:
            continue
        keys = np.array([tidy(row[group]) if group is not None else "" for row in dated])
        order = np.argsort(keys, kind="stable")
        steps = [np.diff(values[order])[keys[order][1:] == keys[order][:-1]] for values in readings]
        if all((step < 0).sum() > 4 * (step > 0).sum() for step in steps):
            hint = name if re.fullmatch(r"\w+", name) else repr(name)
            raise PainterError(f"the dates in {name!r} run backward; add --sort {hint} to read them oldest first")
        return


def _holds_lists(cells: list[str]) -> bool:
    def is_list(cell: str) -> bool:
        parts = re.split(r"[,;|\s]+", cell[:200].strip())
        if cell.lstrip().startswith("[") or (len(parts) > 1 and all(map(parse_color, parts)) and not parse_color(cell)):
            return True
        return bool(SEPARATOR.search(cell) or "|" in cell) and not is_number(cell) and not is_date(cell)

    cells = [cell for cell in cells if cell.strip()]
    return 2 * sum(map(is_list, cells)) >= len(cells) > 0


def _list_states(column: Column, lines: Array, reading: Reading) -> tuple[States, list[Array]]:
    cells, lists = split_lists([re.sub(r"\s*\|\s*|(?<=[^,;\s])\s*\n", ",", cell) for cell in column.cells])
    words, rows = words_of(cells), [lists[code] for code in column.codes]
    return states_of(
        words, uses_of(words, rows), lambda code: first_line(code, rows, lines.tolist()), reading.colors
    ), lists


def _cell_states(column: Column, lines: Array, bins: Bins | None, reading: Reading) -> States:
    if bins:
        with _located(column, lines):
            return bins.states(numbers_of(column.cells))
    fractions = [cell for cell in column.cells[:1000] if is_number(cell) and re.search(r"[.,]\d*[1-9]", cell)]
    if len(fractions) > _MEASURED or (len(column.cells) > limits.COLORS and is_number(column.cells[1])):
        example = shown(tidy((fractions or column.cells[1:])[0]))
        raise PainterError(f"the column holds measurements, such as {example}; add --bins, as in --bins Low,0,High")
    uses = np.bincount(column.codes)
    return states_of(words_of(column.cells), uses, lambda code: _line_of(code, column, lines), reading.colors)
