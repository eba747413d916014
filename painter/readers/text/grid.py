"""Finds the table in a text file: its delimiter, its header below any title, and its rows."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np

from painter.base import limits
from painter.base.errors import PainterError
from painter.readers.text.cells import Column, Lexicon, is_missing, is_number
from painter.readers.text.lines import COMMENT, Row, Text, lines_of, rows_of, tidy
from painter.readers.text.ordering import is_figure

DELIMITERS = "\t;|, "
_HEAD_LINES = 300
_HEAD_CHARACTERS = 400_000
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?", re.IGNORECASE)
_SUMMARY = re.compile(r"(sum|average|mean|total)\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Grid:
    text: Text
    delimiter: str
    titles: list[int]  # the lines above the header that are not empty
    header_line: int
    header: list[str]
    head: list[list[str]]  # the first rows below the header

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name in map(tidy, self.header) if name)

    @property
    def fit(self) -> float:
        """The share of the first rows that are as wide as the header."""
        return sum(len(row) == len(self.header) for row in self.head) / max(len(self.head), 1)

    def first_cells(self, place: int) -> list[str]:
        return [tidy(row[place]) for row in self.head if len(row) > place and tidy(row[place])]

    def place_of(self, name: str) -> int:
        for same in (tidy, _loose):
            places = [place for place, cell in enumerate(self.header) if same(cell) == same(name)]
            if len(places) > 1:
                raise PainterError(f"{len(places)} columns are named {name!r}; rename one")
            if places:
                return places[0]
        raise PainterError(f"there is no column {name!r}; the columns are: {', '.join(self.names)}")

    def columns(self, places: Sequence[int], states: bool) -> list[Column]:
        """The columns at these places. The first gives the steps, and `states` says that it holds few values."""
        ends = self.text.content.count("\n") or self.text.content.count("\r")
        limits.check(ends - self.header_line, limits.SEQUENCE_STEPS, "steps")
        self.text.pass_over(self.titles, "a title")
        lines = array("i")
        found = [(place, Lexicon(states and not later), array("i")) for later, place in enumerate(places)]
        for line, row in self._body(places[0]):
            lines.append(line)
            for place, lexicon, codes in found:
                codes.append(lexicon[row[place]])
        if not lines:
            raise PainterError("the table has no rows below its header")
        return [Column(list(lexicon), np.asarray(codes), np.asarray(lines)) for _, lexicon, codes in found]

    def _body(self, place: int) -> Iterator[Row]:
        """Every row is data, except empty ones, units, repeated headers, comments, totals and notes."""
        header, width = self.header, len(self.header)
        units = self.head[0] if _gives_units(self.head, place) else None
        labels = {first for first, times in Counter(row[0] for row in self.head).items() if times > 1}
        for line, row in rows_of(lines_of(self.text.content), self.delimiter):
            if line <= self.header_line or not ("".join(row).strip() or (row == [""] and width == 1)):
                continue
            if row in (header, units):
                self.text.pass_over([line], "a repeated header" if row == header else "units")
            elif not row[0][:1].isdigit() and (what := _aside(row, place, row[0] in labels)):
                self.text.pass_over([line], what)
            elif len(row) > width and "".join(row[width:]).strip():
                advice = f"put quotation marks around a cell that holds {self.delimiter!r}"
                raise PainterError(f"line {line} has {len(row)} cells, but the header has {width}; {advice}")
            else:
                yield line, row if len(row) >= width else row + [""] * width


def _aside(row: list[str], place: int, recurs: bool) -> str | None:
    """What a row is, if it is not data. `place` holds the steps, and `recurs` says that its first cell does."""
    if COMMENT.match(row[0]):
        return "a comment"
    summary = place and not recurs and _SUMMARY.match(row[0]) and all(map(is_number, filter(None, row[1:])))
    if summary or (len(row) > 1 and _TOTAL.fullmatch(row[0]) and (place or not recurs)):
        return "a total"
    prose = ": " in row[0] or (place and row[0].count(" ") > 1 and not is_figure(row[0]))
    return "a note" if prose and not recurs and not "".join(row[1:]).strip() else None


def _gives_units(head: list[list[str]], place: int) -> bool:
    """Whether the first row has no figure, though the next has, and names no state in the column of steps."""
    if len(head) < 3 or len(head[0]) < 2 or min(map(len, head[:2])) <= place:
        return False
    cell = head[0][place].strip()
    stateless = is_missing(cell) or cell[0] in "([" or is_number(head[1][place])
    return stateless and not any(map(is_figure, head[0])) and any(map(is_figure, head[1]))


def _loose(name: str) -> str:
    return re.sub(r"[ _-]", "", tidy(name).casefold())


def head_rows(text: Text, delimiter: str) -> list[Row]:
    """The first rows that are neither empty nor comments."""
    lines = list(islice(lines_of(text.content[:_HEAD_CHARACTERS]), _HEAD_LINES))
    rows: list[Row] = []
    with suppress(PainterError):  # the delimiter may be the wrong one; if not, reading the body reports the fault
        rows.extend(rows_of(lines[:-1] if len(text.content) > _HEAD_CHARACTERS else lines, delimiter))
    return [(line, row) for line, row in rows if "".join(row).strip() and not COMMENT.match(row[0])]


def grid_of(text: Text, wanted: Sequence[str] = (), delimiters: str = DELIMITERS) -> Grid | None:
    """The reading under which the rows best fit a header that has every wanted column."""
    grids = [grid for delimiter in delimiters if (grid := _grid(text, delimiter, {*map(_loose, wanted)}))]
    return max(grids, key=lambda grid: (len(grid.header) > 1 and grid.fit >= 0.5, round(grid.fit, 1)), default=None)


def _grid(text: Text, delimiter: str, wanted: set[str]) -> Grid | None:
    """The header is the first row that is about as full as most, and has the wanted names."""
    rows = head_rows(text, delimiter)
    # The empty corner above row names, as pandas and R write it, counts as a cell.
    filled = [len(row) if all(map(tidy, row[1:])) else sum(map(bool, map(tidy, row))) for _, row in rows]
    usual = max(Counter(filled).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    for place, (line, row) in enumerate(rows):
        if filled[place] >= (1 if usual == 1 else max(2, 0.75 * usual)) and wanted <= {*map(_loose, row)}:
            head = [cells for _, cells in rows[place + 1 :] if cells != row]
            recurs = any(cell and cell == under for cells in head for cell, under in zip(row, cells, strict=False))
            if wanted and len(row) in filled[:place] and (recurs or not head or any(map(is_figure, row))):
                return None  # the wanted name is a value, as `snow` is in a column of weather
            return Grid(text, delimiter, [title for title, _ in rows[:place]], line, row, head)
    return None
