"""Puts a table's rows in order. Every way of reading a column's numbers or dates is tried, and they must agree."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from itertools import pairwise, zip_longest

import numpy as np

from painter.base.arrays import Array
from painter.readers.text.cells import MISSING, CellError, is_number, numbers_of
from painter.readers.text.states import natural

Groups = Iterable[Sequence[int]]  # the rows of each painting
Timeline = tuple[list[float], float]  # each row's value, and the cycle on which they come round, or 0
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
_WRAPPING = re.compile(r"(?i)0\d|w(ee)?k")  # as the years 98, 99, 00 do, and weeks
_ADVICE = "write dates as 2024-01-31, or leave out --sort if the rows are in order"


@lru_cache(1024)
def _date_parts(cell: str) -> tuple[str, list[float]]:
    """Its shape, and its numbers followed by the seconds into the day. The shape is ? if it is no date or time."""
    text, seconds = _UNSPACED.sub(r"\1 \2 \3", cell[:80].lower()), 0.0
    if clock := _CLOCK.search(text):
        hour = int(clock[1]) % 12 + 12 * (clock[4] == "p") if clock[4] else int(clock[1])
        text, seconds = text.replace(clock[0], " "), 3600 * hour + 60 * int(clock[2] or 0) + float(clock[3] or 0)
    parts = []
    for mark, digits, word in _PART.findall(text):
        kind = "n" if len(digits) <= 2 else "Y" if 1500 <= int(digits) < 2200 else "?"
        parts.append(_NAMES.get(word, ("?", 0)) if word else (mark.upper() or kind, int(digits)))
    parts = [part for part in parts if part[0] != "D"] or parts
    shape = "".join(kind for kind, _ in parts)
    return shape if shape in _FIELDS and (shape or clock) else "?", [*(number for _, number in parts), seconds]


def is_date(cell: str) -> bool:
    return _date_parts(cell)[0] != "?" or bool(re.match(r"\d{4}-\d\d-\d\d", cell))


def is_figure(cell: str) -> bool:
    """Whether it is a number, or a date with a digit in it."""
    return bool(re.search(r"\d", cell)) and (is_number(cell) or is_date(cell))


def step_places(header: list[str]) -> list[int]:
    """The places of the names of steps in time, such as Day 1, t2, March or 1990, from the earliest on."""
    places = [at for at, name in enumerate(header) if _STEP_NAME.fullmatch(name) or is_date(name)]
    names = [header[at] for at in places]
    if names and runs_backward(dates_of(names) or [(_labels(names), 0)], [range(len(names))], 1):
        return places[::-1] if places[2:] else []  # Dec, Jan may run either way
    return places


def dates_of(cells: list[str]) -> list[Timeline]:
    """Each way to read all the cells as dates or times."""
    with suppress(ValueError, OverflowError):
        return [([at.replace(tzinfo=at.tzinfo or UTC).timestamp() for at in map(datetime.fromisoformat, cells)], 0)]
    shape, ways = _date_parts(cells[0])[0], list[Timeline]()
    dates = [_date_parts(cell) for cell in cells if shape != "?"]
    if {each for each, _ in dates} != {shape}:
        return []
    numbers = np.array([numbers for _, numbers in dates])
    for fields in _FIELDS[shape].split(" "):
        if (numbers[:, :-1] > [_MOST[field] for field in fields]).any():
            continue
        if shape.startswith("nn") and fields != "dmy" and re.match(r"\d+\.", cells[0]):
            continue  # points come only between day, month and year
        if fields == "ymd" and shape == "nnn" and len(set(numbers[:, 0])) > len(set(numbers[:, 2])):
            continue  # the year changes most slowly
        values = numbers @ [*map(_SECONDS.get, fields), 1]
        if "y" in fields and "Y" not in shape and np.ptp(years := numbers[:, fields.index("y")]) > 50:
            known = np.unique(years)  # the century turns in the widest gap, as from 99 to 00
            values += 100 * _SECONDS["y"] * (years <= known[np.diff(known).argmax()])
        ways.append((values.tolist(), 0 if "y" in fields else _CYCLES.get(shape, _SECONDS["y"])))
    return ways


def _labels(cells: list[str]) -> list[float]:
    ranks = {key: rank for rank, key in enumerate(sorted({*map(natural, cells)}))}
    return [ranks[natural(cell)] for cell in cells]


def _timelines(cells: list[str], as_text: bool) -> list[Timeline]:
    """Each way to read the cells as dates or numbers; failing those, as labels that differ in one number."""
    for cell in cells:
        if cell.casefold() in MISSING:
            raise CellError(cell, "gives --sort nothing to go by; fill in the cell")
    ways = dates_of(cells)
    if 2 * sum(map(is_number, cells[:9])) > len(cells[:9]):
        values = numbers_of(cells)
    elif ways:
        return ways
    else:
        differing = [part for part in zip_longest(*map(natural, set(cells))) if len(set(part)) > 1]
        numbered = not differing or (len(differing) == 1 and isinstance(differing[0][0], int))
        if not (as_text or numbered or max(map(len, cells)) == 1):
            odd = max(cells, key=lambda cell: _date_parts(cell)[0] != _date_parts(cells[0])[0])
            raise CellError(odd, f"is no date in a known form; {_ADVICE}; --exact-names sorts as text")
        values = _labels(cells)
    return [*ways, (values, np.ptp(values) + 1 if any(map(_WRAPPING.match, cells)) else 0)]


def _steps(values: list[float], groups: Groups) -> Array:
    return np.array([values[after] - values[row] for rows in groups for row, after in pairwise(rows)])


def runs_backward(ways: list[Timeline], groups: Groups, odds: int) -> bool:
    """Whether, however they are read, the values fall this many times as often as they rise."""
    return all(((steps := _steps(values, groups)) < 0).sum() > odds * (steps > 0).sum() for values, _ in ways)


def sorted_rows(cells: list[str], groups: Groups, as_text: bool) -> list:
    """The rows of each group, in the order of these cells."""
    ways, orders = _timelines(cells, as_text), []
    for values, cycle in ways:
        steps = _steps(values, groups if cycle else [])
        in_order = (steps < 0).any() and (steps % cycle < cycle / 2).mean() > 0.8  # as Nov, Dec, Jan are
        if in_order and len(ways) == 1:
            raise CellError(cells[0], f"is on a calendar or clock that comes round again; {_ADVICE}")
        orders.append([rows if in_order else sorted(rows, key=values.__getitem__) for rows in groups])
    if orders.count(orders[0]) < len(orders):
        raise CellError(cells[0], f"could have the day or the month first, or be no date; {_ADVICE}")
    return orders[0]
