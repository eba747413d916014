"""Puts a table's rows in order. Every way of reading a column's numbers or dates is tried, and they must agree."""

import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np

from painter.base.arrays import Array
from painter.readers.text.cells import CellError, ChoiceNeeded, Column, is_missing, is_number, numbers_of, tidy
from painter.readers.text.states import natural

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_NAMES = {name[:cut]: ("M", at) for at, name in enumerate(_MONTHS.split(), 1) for cut in range(3, 10)}
_NAMES |= {name[:cut]: ("D", at) for at, name in enumerate(_WEEKDAYS.split(), 1) for cut in range(3, 10)}
_CLOCK = re.compile(r"t?(\d\d?)(?::(\d\d)(?::(\d\d(?:\.\d+)?))?|(?= ?[ap]\.?m\b)) ?(?:([ap])\.?m\b)?( ?(z|utc|gmt)$)?")
_PART = re.compile(r"([qw]?)(\d{1,18})(?:st|nd|rd|th|[年月日])?|([^\W\d]+)")
_UNSPACED = re.compile(r"^(\d\d?)(\d\d)?((?:19|20)\d\d)$")
# A date's shape (Year, Month, Quarter, Week, Day of the week, or a small number), and the fields that it may hold.
_FIELDS = {
    **{"Ynn": "ymd", "nnY": "dmy mdy", "nnn": "dmy mdy ymd", "YMn": "ymd", "nMY": "dmy", "MnY": "mdy"},
    **{"nMn": "dmy", "Mnn": "mdy", "Yn": "ym", "nY": "my", "YM": "ym", "MY": "my", "Mn": "my md", "nM": "dm ym"},
    **{"YQ": "ym", "QY": "my", "Qn": "my", "YW": "yw", "WY": "wy", "M": "m", "Q": "m", "D": "d", "": ""},
}
_DAY = 86_400
_SECONDS = {"y": 372 * _DAY, "m": 31 * _DAY, "w": 7 * _DAY, "d": _DAY}  # as if months were alike: only order counts
_MOST = {"y": 9999, "m": 12, "w": 53, "d": 31}
_CYCLES = {"": _DAY, "D": 7 * _DAY, "Q": 4 * _SECONDS["m"]}  # anything else that has no year comes round yearly
_STEP_NAME = re.compile(r"(?i)(step|stroke|colou?r|col|column|day|week|month|year|time|wave|t|v)[ _.]?\d+|(19|20)\d\d")
_TIME_NAMES = ("date", "day", "year", "time", "timestamp")
_ADVICE = "write dates as 2024-01-31, or leave out --sort if the rows are in order"


def _date_parts(cell: str) -> tuple[str, list[float]] | None:
    """Its shape, and its numbers followed by the seconds into the day. None if it is no date or time."""
    text, seconds = _UNSPACED.sub(r"\1 \2 \3", tidy(cell[:80]).lower()), 0.0
    if clock := _CLOCK.search(text):
        hour = int(clock[1]) % 12 + 12 * (clock[4] == "p") if clock[4] else int(clock[1])
        text, seconds = text.replace(clock[0], " "), 3600 * hour + 60 * int(clock[2] or 0) + float(clock[3] or 0)
    parts = []
    for mark, digits, word in _PART.findall(text):
        kind = "n" if len(digits) <= 2 else "Y" if 1500 <= int(digits) < 2200 else "?"
        parts.append(_NAMES.get(word, ("?", 0)) if word else (mark.upper() or kind, int(digits)))
    parts = [part for part in parts if part[0] != "D"] or parts
    shape = "".join(kind for kind, _ in parts)
    return (shape, [*(number for _, number in parts), seconds]) if shape in _FIELDS and (shape or clock) else None


def is_date(cell: str) -> bool:
    return _date_parts(cell) is not None or bool(re.match(r"\d{4}-\d\d-\d\d", cell))


def is_figure(cell: str) -> bool:
    """Whether it is a number, or a date with a digit in it."""
    return bool(re.search(r"\d", cell)) and (is_number(cell) or is_date(cell))


def step_places(header: Sequence[str]) -> list[int]:
    """The places of the names of steps in time, such as Day 1, t2, March or 1990; none if they run backward."""
    steps = {at: name for at, name in enumerate(map(tidy, header)) if _STEP_NAME.fullmatch(name) or is_date(name)}
    backward = len(steps) > 1 and all((np.diff(way) < 0).mean() > 0.5 for way, _ in _readings([*steps.values()], True))
    return [] if backward else list(steps)


def time_readings(cells: Sequence[str]) -> list[tuple[Array, float]]:
    """Each way to read all the cells as times: values in their order, and the cycle on which they come round, or 0."""
    with suppress(ValueError, OverflowError):
        moments = map(datetime.fromisoformat, cells)
        return [(np.array([(at if at.tzinfo else at.replace(tzinfo=UTC)).timestamp() for at in moments]), 0)]
    dates = [date for date in map(_date_parts, cells) if date] if cells and is_date(cells[0]) else []
    if len(dates) < len(cells) or len({shape for shape, _ in dates}) != 1:
        return []
    shape, numbers = dates[0][0], np.array([numbers for _, numbers in dates])
    readings: list[tuple[Array, float]] = []
    for fields in _FIELDS[shape].split(" "):
        if (numbers[:, :-1] > [_MOST[field] for field in fields]).any():
            continue
        if shape.startswith("nn") and fields != "dmy" and re.match(r"\s*\d+\.", cells[0]):
            continue  # points come only between day, month and year
        if fields == "ymd" and shape == "nnn" and len(set(numbers[:, 0])) > len(set(numbers[:, 2])):
            continue  # the year changes most slowly
        values = numbers @ [*(_SECONDS[field] for field in fields), 1]
        readings.append((values, 0 if "y" in fields else _CYCLES.get(shape, _SECONDS["y"])))
        if "y" in fields and "Y" not in shape and np.ptp(years := numbers[:, fields.index("y")]) > 50:
            known = np.unique(years)  # the century turns in the widest gap, as from 99 to 00
            readings[-1] = values + 100 * _SECONDS["y"] * (years <= known[np.diff(known).argmax()]), 0
    return readings


def _readings(cells: Sequence[str], as_text: bool) -> list[tuple[Array, float]]:
    readings = time_readings(cells)
    wraps = any(re.match(r"(?i)0\d|w(ee)?k", cell) for cell in cells)  # as the years 98, 99, 00 do, and weeks
    if 2 * sum(map(is_number, cells[:9])) > len(cells[:9]):
        numbers = numbers_of(cells)
        readings.append((numbers, np.ptp(numbers) + 1 if wraps else 0))
    if readings:
        return readings
    keys = [natural(tidy(cell)) for cell in cells]
    differing = [part for part in zip(*keys, strict=False) if len(set(part)) > 1]
    numbered = len(set(map(len, keys))) == 1 and len(differing) == 1 and isinstance(differing[0][0], int)
    if as_text or numbered or not differing or all(len(tidy(cell)) == 1 for cell in cells):
        ranks = {key: rank for rank, key in enumerate(sorted(set(keys)))}
        return [(np.array([ranks[key] for key in keys]), wraps * len(ranks))]
    first = _date_parts(cells[0])
    odd = next((cell for cell in cells if first and (_date_parts(cell) or "?")[0] != first[0]), cells[0])
    raise CellError(cells.index(odd), odd, f"is no date in a known form; {_ADVICE}; --exact-names sorts as text")


def _steps(values: Array, group: Array) -> Array:
    """From each row to the next of its group."""
    order = np.argsort(group, kind="stable")
    return np.diff(values[order])[group[order][1:] == group[order][:-1]]


def sorted_rows(column: Column, group: Array, as_text: bool) -> Array:
    """The rows by group, and within each by this column."""
    with column.located():
        for place in (place for place, cell in enumerate(column.cells) if len(cell) < 6 and is_missing(cell)):
            raise CellError(place, column.cells[place], "gives --sort nothing to go by; fill in the cell")
        readings = [(values[column.codes], cycle) for values, cycle in _readings(column.cells, as_text)]
        orders = [np.lexsort((values, group)) for values, _ in readings]
        for way, (values, cycle) in enumerate(readings):
            steps = _steps(values, group)
            if cycle and (steps < 0).any() and (steps % cycle < cycle / 2).mean() > 0.8:  # as Nov, Dec, Jan do
                orders[way] = np.argsort(group, kind="stable")
                if len(readings) == 1:
                    raise CellError(0, column.cells[0], f"is on a calendar or clock that comes round again; {_ADVICE}")
        if not all(np.array_equal(orders[0], order) for order in orders):
            raise CellError(0, column.cells[0], f"could have the day or the month first, or be no date; {_ADVICE}")
    return orders[0]


def check_direction(header: list[str], rows: list[list[str]], group: int | None) -> None:
    """A record that is listed newest first would give the chain in reverse. The first column of dates tells."""
    for place, name in enumerate(map(tidy, header)):
        dated = [row for row in rows if name and len(row) >= len(header) and is_figure(row[place])]
        cells, keys = [row[place] for row in dated], np.array([group is not None and row[group] for row in dated])
        readings = [values for values, cycle in time_readings(cells) if not cycle]
        if not readings and name.lower() in _TIME_NAMES and all(map(str.isdecimal, cells)):
            readings = [np.array(cells, float)]
        if readings and 2 * len(dated) > len(rows):
            signs = [np.sign(_steps(values, keys)) for values in readings]
            if all((sign < 0).sum() > 4 * (sign > 0).sum() for sign in signs):
                raise ChoiceNeeded(f"its dates run backward; add --sort {shlex.quote(name)} to read them oldest first")
            return
