"""Reads a record from one column of a table."""

import re
from functools import partial
from pathlib import Path

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.names import parse_color
from painter.readers.kinds import is_picture
from painter.readers.paths import naming
from painter.readers.reading import Reading
from painter.readers.source import Record
from painter.readers.text.bins import Bins
from painter.readers.text.cells import is_figure, is_number, numbers_of
from painter.readers.text.grid import DELIMITERS, Column, Grid, grid_of
from painter.readers.text.lines import folded, read_text, shown, tidy
from painter.readers.text.lists import is_list, split_lists
from painter.readers.text.matrix import is_matrix
from painter.readers.text.ordering import check_direction, sorted_rows
from painter.readers.text.records import record_of
from painter.readers.text.sequences import first_line, uses_of
from painter.readers.text.states import States, states_of, words_of

_MEASURED = 12  # a column with more different fractions than this is a measurement, not a set of states
_WIDEST = 64  # columns looked at to tell a table from a list of paintings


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
    if grid and is_matrix(grid):
        raise PainterError("it is a transition matrix, not a sample; give it with --matrix, or import it as a matrix")
    if grid is None or len(grid.header) < 2 or not grid.names or grid.fit <= 0.5:
        return None
    rows = [row for row in grid.head if len(row) >= len(grid.header)]
    columns = [{tidy(row[place]).casefold() for row in rows} - {""} for place in range(len(grid.header))[:_WIDEST]]
    for name, cells in zip(grid.header, columns, strict=False):
        if not is_figure(name) and 2 * sum(map(is_figure, cells)) > len(cells):
            return grid
    # In a list of paintings, the same words turn up in the first line and at different places.
    below = set().union(*columns)
    if len(grid.names) < 2:
        return None
    if grid.delimiter == " " or len(rows) < 2 or grid.fit < 0.9 or all(word.color for word in words_of(list(below))):
        return None
    if any(word.color or word.text.casefold() in below for word in words_of(grid.names[:_WIDEST])):
        return None
    return grid if columns[0].isdisjoint(columns[-1]) else None


def is_long_column(text: str) -> bool:
    """Whether the text has one word a line, and so many lines that it is best read as a table."""
    return text.count("\n") > limits.SEQUENCES // 10 and not re.search(r"[,;\t ]", text[:100_000])


def needs_column(grid: Grid) -> PainterError:
    return PainterError(f"it is a table; choose one of its columns with --column: {', '.join(grid.names)}")


def read_table(name: str, text: str, reading: Reading) -> Record:
    bins = Bins.of(reading.bins) if reading.bins else None
    grid = _grid_for(text, reading)
    place = grid.place_of(reading.column or grid.names[0])
    others = [grid.place_of(other) for other in (reading.group, reading.sort) if other]
    listed = bins is None and _holds_lists([row[place] for row in grid.head if len(row) > place])
    column, *keys = grid.columns([place, *others], states=bins is None and not listed)
    rows = sorted_rows(keys[-1]) if reading.sort else np.arange(len(column.codes))
    names, group = _groups(keys[0]) if reading.group else ([name], np.zeros(len(rows), np.int8))
    if listed:
        states, lists = _list_states(column, reading)
        if not reading.group:
            names, group = [f"{name} {row + 1}" for row in range(len(rows))], np.argsort(rows)
        sequences = [np.concatenate([lists[code] for code in part]) for part in _parts(column, rows, group)]
    else:
        if not reading.sort:
            check_direction(grid, others[0] if reading.group else None)
        states = _cell_states(column, bins, reading)
        sequences = _parts(column, rows, group)
    return record_of(states.palette, names, [states.places[codes] for codes in sequences])


def _grid_for(text: str, reading: Reading) -> Grid:
    wanted = [name for name in (reading.column, reading.group, reading.sort) if name]
    grid = grid_of(text, wanted) or grid_of(text, (), DELIMITERS.strip(" "))
    if grid is None or not grid.names:
        raise PainterError("it holds no table")
    if reading.column is None:
        if len(grid.names) > 1:
            raise needs_column(grid)
        first = grid.names[0]
        if is_number(first) or (not reading.tabular and (parse_color(first) or text.count(first) > 1)):
            return Grid(text, grid.delimiter, 0, ["values"], grid.head, grid.fit)
    return grid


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


def _holds_lists(cells: list[str]) -> bool:
    cells = [cell for cell in cells if cell.strip()]
    return 2 * sum(map(is_list, cells)) >= len(cells) > 0


def _list_states(column: Column, reading: Reading) -> tuple[States, list[Array]]:
    cells, lists = split_lists([re.sub(r"\s*\|\s*|(?<=[^,;\s])\s*\n", ",", cell) for cell in column.cells])
    words, rows = words_of(cells), [lists[code] for code in column.codes]
    line_of = partial(first_line, codes=rows, numbers=column.lines)
    return states_of(words, uses_of(words, rows), line_of, reading.colors), lists


def _cell_states(column: Column, bins: Bins | None, reading: Reading) -> States:
    if bins:
        with column.located():
            return bins.states(numbers_of(column.cells))
    fractions = [cell for cell in column.cells[:1000] if is_number(cell) and re.search(r"[.,]\d*[1-9]", cell)]
    if len(fractions) > _MEASURED or (len(column.cells) > limits.COLORS and is_number(column.cells[1])):
        example = shown(tidy((fractions or column.cells[1:])[0]))
        raise PainterError(f"the column holds measurements, such as {example}; add --bins, as in --bins Low,0,High")
    uses = np.bincount(column.codes)
    return states_of(words_of(column.cells), uses, column.line_of, reading.colors)
