"""Puts a table's rows in order, and notices when they run backward."""

import re

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.readers.text.cells import CellError, is_date, is_missing, is_number, numbers_of, times_of
from painter.readers.text.grid import Column, Grid
from painter.readers.text.lines import tidy
from painter.readers.text.states import natural

_TIME_NAMES = ("date", "day", "year", "time", "timestamp")
_TELLING = 9  # the first cells, which tell what a column holds


def sorted_rows(column: Column) -> Array:
    cells, first = column.cells, column.cells[:_TELLING]
    with column.located():
        for place in (place for place, cell in enumerate(cells) if len(cell) < 6 and is_missing(cell)):
            raise CellError(place, cells[place], "gives --sort nothing to go by; fill in the cell")
        if 2 * sum(map(is_date, first)) > len(first):
            readings = times_of(cells)
        elif 2 * sum(map(is_number, first)) > len(first):
            readings = [numbers_of(cells)]
        else:
            readings = [_ranks([tidy(cell) for cell in cells])]
        orders = [np.argsort(values[column.codes], kind="stable") for values in readings]
        if not np.array_equal(orders[0], orders[-1]):
            place = int(np.argmax(readings[0] != readings[-1]))
            raise CellError(place, cells[place], "could have the day or the month first; write dates as 2024-01-31")
    return orders[0]


def _ranks(words: list[str]) -> Array:
    """Months and weekdays go by the calendar, and other words by the alphabet."""
    from dateutil.parser import parserinfo

    calendar = parserinfo()
    for place_of in (calendar.month, calendar.weekday):
        if None not in (places := [place_of(word.removesuffix(".")) for word in words]):
            return np.array(places)
    return np.argsort(sorted(range(len(words)), key=lambda place: natural(words[place])))


def check_direction(grid: Grid, group: int | None) -> None:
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
