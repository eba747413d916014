"""A column of cells, and numbers as people and spreadsheets write them. A whole column is read one way."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.readers.text.lines import ChoiceNeeded, shown, tidy

MISSING = frozenset(("", "na", "n/a", "#n/a", "nan", "null", "-", "–", "—", "?"))
_DRESSING = re.compile(r"^[$€£¥]|(?<=^[-+])[$€£¥]|(?<=\d) ?([%$€£¥]|°[CF]?|mm|cm|in)$|(?<=\d)[ '’](?=\d{3}(\D|$))")
_WITH_POINT = re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(,\d{3})+|(?=\.\d))(\.\d*)?([eE][-+]?\d{1,3})?")
_SWAPPED = str.maketrans(".,", ",.")
_MOST_SPELLINGS = 20_000
_HEX_COST = 0.04  # many more hex codes are let in, since those are merged into a palette


class CellError(PainterError):
    """The cell at `place` cannot be read. Whoever knows its line says where it is."""

    def __init__(self, place: int, cell: str, fault: str) -> None:
        super().__init__(f"{shown(tidy(cell))} {fault}")
        self.place = place


class Lexicon(dict[str, int]):
    """Numbers each different word as it is met, so that it is checked once however often it occurs."""

    def __init__(self, states: bool = True) -> None:
        """If the words are `states`, far too many of them are refused before the rest of the file is read."""
        super().__init__()
        self.room = _MOST_SPELLINGS if states else math.inf

    def __missing__(self, word: str) -> int:
        self.room -= _HEX_COST if "#" in word else 1
        if self.room < 0:
            advice = f"the limit is {limits.COLORS} states, and --bins turns a column of numbers into a few"
            raise ChoiceNeeded(f"it has thousands of different values, such as {shown(tidy(word))}; {advice}")
        self[word] = code = len(self)
        return code

    def codes(self, words: Iterable[str]) -> Array:
        return np.fromiter(map(self.__getitem__, words), np.int32)


@dataclass(frozen=True, eq=False)
class Column:
    cells: list[str]  # the different ones
    codes: Array  # each row's place among them
    lines: Array  # and its line number

    @contextmanager
    def located(self) -> Iterator[None]:
        """A cell that cannot be read is reported with its line."""
        try:
            yield
        except CellError as error:
            kind = ChoiceNeeded if "--" in str(error) else PainterError
            raise kind(f"line {self.lines[np.argmax(self.codes == error.place)]}: {error}") from None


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
