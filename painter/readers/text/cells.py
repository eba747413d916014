"""Numbers and dates as people and spreadsheets write them. A whole column is read one way."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.readers.text.lines import shown, tidy
from painter.readers.text.states import MISSING

_DRESSING = re.compile(r"^[$€£¥]|(?<=^[-+])[$€£¥]|(?<=\d) ?([%$€£¥]|°[CF]?|mm|cm|in)$|(?<=\d)[ '’](?=\d{3}(\D|$))")
_WITH_POINT = re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(,\d{3})+|(?=\.\d))(\.\d*)?([eE][-+]?\d{1,3})?")
_SWAPPED = str.maketrans(".,", ",.")
_NUMERIC_DATE = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d)")
_DATE = re.compile(
    rf"\d{{4}}[-/]\d\d?(?!\d)|\d{{4}}\.\d\d?\.\d|{_NUMERIC_DATE.pattern}"
    r"|\d\d?(:\d\d){0,2} ?[ap]\.?m\b"
    r"|(?=.*\d\d).{0,16}\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b",
    re.IGNORECASE,
)


class CellError(PainterError):
    """The cell at `place` cannot be read. Whoever knows its line says where it is."""

    def __init__(self, place: int, cell: str, fault: str) -> None:
        super().__init__(f"{shown(tidy(cell))} {fault}")
        self.place = place


def _bare(cell: str) -> str:
    return _DRESSING.sub("", unicodedata.normalize("NFKC", tidy(cell)).replace("−", "-").lstrip("'"))


def _number(text: str) -> float | None:
    return float(text.replace(",", "")) if _WITH_POINT.fullmatch(text) else None


def is_missing(cell: str) -> bool:
    return tidy(cell).casefold() in MISSING


def is_number(cell: str) -> bool:
    text = _bare(cell)
    return _number(text) is not None or _number(text.translate(_SWAPPED)) is not None


def numbers_of(cells: Sequence[str]) -> Array:
    """NaN where a cell is empty. The decimal mark is the one that every cell can have."""
    with suppress(ValueError):
        if np.isfinite(plain := np.array([float(cell or 0) for cell in cells])).all():
            return np.where([bool(cell) for cell in cells], plain, np.nan)
    texts = {place: _bare(cell) for place, cell in enumerate(cells) if not is_missing(cell)}
    points = {place: _number(text) for place, text in texts.items()}
    commas = {place: _number(text.translate(_SWAPPED)) for place, text in texts.items()}
    for place in texts:
        if points[place] is None and commas[place] is None:
            raise CellError(place, cells[place], "is not a number")
    if None in points.values() and None in commas.values():
        place = max(next(place for place in texts if way[place] is None) for way in (points, commas))
        raise CellError(place, cells[place], "has another decimal mark than the numbers before it; use one throughout")
    if None not in points.values() and None not in commas.values():
        for place in (place for place, text in texts.items() if "," in text):
            ways = f"{commas[place]:g} or {points[place]:g}"
            raise CellError(place, cells[place], f"could mean {ways}; write it as one of those")
    chosen = commas if None in points.values() else points
    return np.array([chosen.get(place) for place in range(len(cells))], float)


def is_date(cell: str) -> bool:
    return len(cell) < 60 and _DATE.match(tidy(cell)) is not None


def is_figure(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def times_of(cells: Sequence[str]) -> list[Array]:
    """Seconds since 1970. There are two readings where nothing tells the day from the month."""
    with suppress(ValueError, OverflowError):
        return [np.array([_seconds(datetime.fromisoformat(cell)) for cell in cells])]
    texts = [tidy(cell) for cell in cells]
    numeric = [found for text in texts if (found := _NUMERIC_DATE.match(text))]
    if any(int(found[1]) > 12 or found[2] == "." for found in numeric):
        ways = [True]
    else:
        ways = [False, True] if numeric and all(int(found[3]) <= 12 for found in numeric) else [False]
    return [np.array([_time(place, text, day_first) for place, text in enumerate(texts)]) for day_first in ways]


def _time(place: int, text: str, day_first: bool) -> float:
    from dateutil import parser

    numeric = _NUMERIC_DATE.match(text)
    with suppress(ValueError, ArithmeticError):
        if is_date(text) and not (numeric and int(numeric[3 if day_first else 1]) > 12):
            start = datetime(2000, 1, 1)
            return _seconds(parser.parse(text, default=start, dayfirst=day_first and bool(numeric), ignoretz=True))
    raise CellError(place, text, "is not a date like the others; write dates as 2024-01-31")


def _seconds(moment: datetime) -> float:
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
