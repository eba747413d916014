"""Finds the table in a text file, with its delimiter and its header, and reads a record from one column."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.readers.reading import Reading
from painter.readers.source import Record
from painter.readers.text.cells import (
    COMMENT,
    ChoiceNeeded,
    Column,
    Lexicon,
    Row,
    Text,
    folded,
    is_missing,
    is_number,
    lines_of,
    rows_of,
    tidy,
)
from painter.readers.text.lists import holds_lists
from painter.readers.text.ordering import check_direction, is_figure, sorted_rows, step_places
from painter.readers.text.sequences import Steps
from painter.readers.text.states import words_of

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
