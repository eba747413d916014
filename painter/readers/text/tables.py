"""Reads a record from one column of a table."""

from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.readers.reading import Reading
from painter.readers.source import Record
from painter.readers.text.cells import Column, is_number
from painter.readers.text.grid import DELIMITERS, Grid, grid_of
from painter.readers.text.lines import ChoiceNeeded, Text, folded, tidy
from painter.readers.text.lists import holds_lists
from painter.readers.text.ordering import check_direction, is_figure, sorted_rows, step_places
from painter.readers.text.states import words_of
from painter.readers.text.steps import Steps


def table_in(text: Text) -> Grid | None:
    """The table, if a row is a header: a word in it stands over figures, or none of its words comes again below."""
    grid = grid_of(text)
    if grid is None or len(grid.header) < 2 or not grid.names or grid.fit < 0.5:
        return None
    columns = [grid.first_cells(place) for place in range(len(grid.header))[:64]]
    for name, cells in zip(grid.header, columns, strict=False):
        if not is_figure(name) and 2 * sum(map(is_figure, cells)) > len(cells):
            return grid
    top, below = words_of(grid.names), [word for cells in columns for word in words_of(cells) if word.key]
    colors = 2 * sum(bool(word.color) for word in top) > len(top) or all(word.color for word in below)
    keys = {word.key for word in top}
    apart = keys.isdisjoint(word.key for word in below) and (len(keys) > 1 or not grid.header[0])
    return grid if apart and not colors and grid.fit >= 0.9 and grid.delimiter != " " and grid.head[1:] else None


def runs_along_rows(grid: Grid) -> bool:
    """Whether each row is a sequence: the header is steps in time, after at most a name, and not over figures."""
    timed = step_places(grid.header)
    whole = len(timed) >= max(2, len(grid.names) - 1) and tidy(grid.header[timed[-1]]) == grid.names[-1]
    return whole and not any(map(is_figure, grid.first_cells(timed[0])))


def needs_column(grid: Grid) -> ChoiceNeeded:
    cells = [cell for at in range(len(grid.header))[:64] for cell in {*grid.first_cells(at)} if not is_figure(cell)]
    alike = len(set(cells)) < len(cells) or len(step_places(grid.header)) > 1
    each = "as one transition, with --no-tokens" if len(grid.names) == 2 else "as a sequence"
    rows = f"add --header to read each row {each} (--no-header if it has none), or " if alike else ""
    return ChoiceNeeded(f"it is a table; {rows}choose one of its columns with --column: {', '.join(grid.names)}")


def read_column(name: str, text: Text, reading: Reading) -> Record:
    """One record, or one painting for each group, or for each cell if the cells hold lists."""
    wanted = [each for each in (reading.column, reading.group, reading.sort) if each]
    grid = grid_of(text, wanted) or grid_of(text, (), DELIMITERS.strip(" "))
    if grid is None or not grid.names:
        raise PainterError("it holds no table")
    if reading.column is None and len(grid.names) > 1:
        raise needs_column(grid)
    if reading.column is None and is_number(grid.names[0]) and not reading.header:
        grid = replace(grid, header_line=grid.header_line - 1, header=["values"])
    places = [grid.place_of(each) for each in (wanted if reading.column else [grid.names[0], *wanted])]
    if len(places) == 1 and places[0] in step_places(grid.header) and runs_along_rows(grid):
        raise ChoiceNeeded("each row is a sequence in time; leave out --column, or read down it with --sort")
    lists = not reading.bins and holds_lists(grid.first_cells(places[0]), reading)
    column, *keys = grid.columns(places, states=not (reading.bins or lists))
    names, group = _groups(keys[0], reading) if reading.group else ([name], np.zeros(len(column.codes), np.int8))
    if not (reading.sort or lists):
        check_direction(grid.header, grid.head, places[1] if reading.group else None)
    rows = sorted_rows(keys[-1], group, bool(reading.exact_names)) if reading.sort else np.argsort(group, kind="stable")
    steps = Steps.of(column, reading, lists).rows(rows)
    return steps.record(text, "row", names, None if lists and not reading.group else group[rows], reading)


def _groups(column: Column, reading: Reading) -> tuple[list[str], Array]:
    """The groups' names, and each row's group. An empty cell goes on with the group above, as a merged cell does."""
    first: dict[str, tuple[int, str]] = {}
    names, key = [tidy(cell) for cell in column.cells], str if reading.exact_names else folded
    group = np.array([first.setdefault(key(name), (len(first), name))[0] for name in names])[column.codes]
    named = np.array([bool(name) for name in names])[column.codes]
    used, group = np.unique(group[np.maximum.accumulate(np.arange(len(group)) * named)], return_inverse=True)
    every = [name or "Untitled" for _, name in first.values()]
    return [every[place] for place in used], group
