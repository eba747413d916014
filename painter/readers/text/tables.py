"""Finds the table in a text file, with its delimiter and its header, and reads a record from one column."""

import csv
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from statistics import multimode
from sys import intern

from painter.base import limits
from painter.base.errors import PainterError, require
from painter.base.words import counted
from painter.readers.reading import Reading
from painter.readers.source import Record
from painter.readers.text.cells import (
    COMMENT,
    DELIMITERS,
    HEAD,
    ChoiceNeeded,
    Row,
    Text,
    folded,
    is_missing,
    is_number,
    located,
    tidy,
)
from painter.readers.text.ordering import dates_of, is_figure, runs_backward, sorted_rows, step_places
from painter.readers.text.sequences import holds_lists, record_of, split_lists
from painter.readers.text.states import word_of, words_in

_HEAD_CHARACTERS = 400_000
_TOTAL = re.compile(r"(?i)(grand |sub-?)?totals?:?")
_SUMMARY = re.compile(r"(?i)(sum|average|mean|total)\b")
_TIME_NAMES = ("date", "day", "year", "time", "timestamp")
_NOWHERE = -1  # the place of a column that is not asked for; every row is padded, so its cells are empty


class Table:
    def __init__(self, text: Text, delimiter: str, top: Row, head: list[list[str]]) -> None:
        """`top` is the header, and `head` the first rows below it."""
        self.text, self.delimiter, (self.line, self.header) = text, delimiter, top
        self.names = tuple(filter(None, self.header))
        self.fit = sum(len(row) == len(self.header) for row in head) / max(len(head), 1)
        self.padding = [""] * (len(self.header) + 1)
        self.head = [row + self.padding for row in head]

    def first_cells(self, place: int) -> list[str]:
        return [row[place] for row in self.head if row[place]]

    def place_of(self, name: str | None) -> int:
        if not name:
            return _NOWHERE
        same = tidy if tidy(name) in self.header else _loose
        places = [place for place, cell in enumerate(self.header) if same(cell) == same(name)]
        require(places, f"there is no column {name!r}; the columns are: {', '.join(self.names)}")
        require(len(places) == 1, f"{len(places)} columns are named {name!r}; rename one")
        return places[0]

    @property
    def runs_along_rows(self) -> bool:
        """Whether each row is a sequence: most of the header is steps in time, over words that are theirs alone."""
        if 2 * len(timed := step_places(self.header)) <= max(len(self.names), 2):
            return False
        steps, span = {*self.first_cells(timed[0])}, range(min(timed), max(timed))
        others = (at for at in range(1, len(self.header)) if at not in timed)
        apart = all(steps.isdisjoint(self.first_cells(at)) != (at in span) for at in others)
        return apart and not any(map(is_figure, steps))

    def needs_column(self) -> ChoiceNeeded:
        words = [cell for cells in zip(*self.head, strict=False) for cell in {*cells} if cell and not is_figure(cell)]
        alike = len(set(words)) < len(words) or step_places(self.header)[1:]
        each = "as one transition, with --no-tokens" if len(self.names) == 2 else "as a sequence"
        rows = f"add --header to read each row {each} (--no-header if it has none), or " if alike else ""
        return ChoiceNeeded(f"it is a table; {rows}choose one of its columns with --column: {', '.join(self.names)}")

    def rows(self, place: int) -> Iterator[Row]:
        """Every row is data, except empty ones, titles, units, repeated headers, comments, totals and notes."""
        width = len(self.header)
        asides = {tuple(self.header): "a repeated header"}
        if _gives_units(self.head, place) and width > 1:
            asides[*self.head[0][:width]] = "units"
        labels = {first for first, times in Counter(row[0] for row in self.head).items() if times > 1}
        for line, cells in _rows(self.text.lines(), self.delimiter):
            row = [*map(tidy, cells), *self.padding]
            if line == self.line or not (any(row) or (cells == [""] and width == 1 and line > self.line)):
                continue
            what = "a title" if line < self.line else asides.get(tuple(row[:width]))
            if what := what or (None if row[0][:1].isdigit() else _aside(row, place, labels)):
                self.text.passed[what].add(line)
            elif any(row[width:]):
                advice = f"put quotation marks around a cell that holds {self.delimiter!r}"
                raise PainterError(f"line {line} has {len(cells)} cells, but the header has {width}; {advice}")
            else:
                yield line, row

    def check_direction(self, group: int) -> None:
        """A record that is listed newest first would give the chain in reverse. The first column of dates tells."""
        for place, name in enumerate(self.header):
            dated = [row for row in self.head if name and is_figure(row[place])]
            if 2 * len(dated) > len(self.head):
                cells = [row[place] for row in dated]
                ways = [way for way in dates_of(cells) if not way[1]]
                if not ways and name.lower() in _TIME_NAMES and all(map(str.isdecimal, cells)):
                    ways = [([*map(float, cells)], 0)]
                if ways:
                    if runs_backward(ways, _groups([row[group] for row in dated]).values(), 4):
                        advice = f"add --sort {shlex.quote(name)} to read them oldest first"
                        raise ChoiceNeeded(f"its dates run backward; {advice}")
                    return


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """A quoted cell may span lines, unless it runs to the end of the text or swallows a whole row."""
    ended = chain((line + "\n" for line in lines), ["\0"])
    reader, line = csv.reader(ended, delimiter=delimiter, skipinitialspace=True), 1
    with suppress(csv.Error):
        for row in reader:
            if row == ["\0"] and reader.line_num == line:
                return
            if reader.line_num > line:
                swallowed = (part.count(delimiter) + 1 for cell in row for part in cell.split("\n")[1:])
                if row[-1].endswith("\0") or (delimiter != " " and 1 < len(row) in swallowed):
                    break
            yield line, row
            line = reader.line_num + 1
    raise PainterError(f"line {line}: a quotation mark is left open, or a cell is far too long")


def _aside(row: list[str], place: int, labels: set[str]) -> str | None:
    """What a row is, if it is not data. `place` holds the steps, and `labels` recur in the first column."""
    first, *rest = row
    if COMMENT.match(first):
        return "a comment"
    is_total = _TOTAL.fullmatch(first) and (place or any(rest))
    if first in labels:
        return "a total" if is_total and place else None
    if is_total or (place and _SUMMARY.match(first) and all(map(is_number, filter(None, rest)))):
        return "a total"
    prose = ": " in first or (place and first.count(" ") > 1 and not is_figure(first))
    return "a note" if prose and not any(rest) else None


def _gives_units(head: list[list[str]], place: int) -> bool:
    """Whether the first row has no figure, though the next has, and names no state in the column of steps."""
    if len(head) < 3 or any(map(is_figure, head[0])) or not any(map(is_figure, head[1])):
        return False
    return is_missing(cell := head[0][place]) or cell[0] in "([" or is_number(head[1][place])


def _loose(name: str) -> str:
    return re.sub(r"[ _-]", "", folded(name))


def _best_table(text: Text, wanted: set[str], delimiters: str = DELIMITERS) -> Table | None:
    """The reading under which the rows best fit a header that has every wanted column."""
    lines = text.content[:_HEAD_CHARACTERS].split("\n")[:HEAD]
    tables = filter(None, (_table(text, lines, delimiter, wanted) for delimiter in delimiters))
    return max(tables, key=lambda each: (len(each.header) > 1 and each.fit >= 0.5, round(each.fit, 1)), default=None)


def _table(text: Text, lines: list[str], delimiter: str, wanted: set[str]) -> Table | None:
    """The header is the first row that is about as full as most, and has the wanted names."""
    rows: list[Row] = []
    with suppress(PainterError):  # the delimiter may be the wrong one; if not, reading the body reports the fault
        for line, row in _rows(lines, delimiter):
            if "".join(row).strip() and not COMMENT.match(row[0]):
                rows.append((line, [*map(tidy, row)]))
    # The empty corner above row names, as pandas and R write it, counts as a cell.
    filled = [len(row) - row.count("") * ("" in row[1:]) for _, row in rows]
    usual = max(multimode(filled), default=0)
    for place, (line, row) in enumerate(rows):
        if filled[place] >= max(min(usual, 2), 0.75 * usual) and wanted <= {*map(_loose, {*row})}:
            head = [cells for _, cells in rows[place + 1 :] if cells != row]
            recurs = any(cell and cell == under for cells in head for cell, under in zip(row, cells, strict=False))
            if wanted and len(row) in filled[:place] and (recurs or not head or any(map(is_figure, row))):
                return None  # the wanted name is a value, as `snow` is in a column of weather
            return Table(text, delimiter, (line, row), head)
    return None


def table_in(text: Text) -> Table | None:
    """The table, if a row is a header: a word in it stands over figures, or none of its words comes again below."""
    table = _best_table(text, set())
    if table is None or len(table.header) < 2 or table.fit < 0.5:
        return None
    cells = set()
    for place, name in enumerate(table.header[:64]):
        column = table.first_cells(place)
        if not is_figure(name) and 2 * sum(map(is_figure, column)) > len(column):
            return table
        cells |= {*column}
    top, below = [*map(word_of, table.names)], [word for word in map(word_of, cells) if word.key]
    colors = 2 * sum(bool(word.color) for word in top) > len(top) or all(word.color for word in below)
    keys = {word.key for word in top}
    apart = keys.isdisjoint(word.key for word in below) and (len(keys) > 1 or not table.header[0])
    return table if apart and not colors and table.fit >= 0.9 and table.delimiter != " " and table.head[1:] else None


def read_column(name: str, text: Text, reading: Reading) -> Record:
    """One record, or one painting for each group, or for each cell if the cells hold lists."""
    wanted = {_loose(each) for each in (reading.column, reading.group, reading.sort) if each}
    table = _best_table(text, wanted) or _best_table(text, set(), DELIMITERS.strip(" "))
    if not (table and table.names):
        raise PainterError("it holds no table")
    if not reading.column:
        if table.names[1:]:
            raise table.needs_column()
        if is_number(table.names[0]) and not reading.header:
            table = Table(text, table.delimiter, (table.line - 1, ["values"]), table.head)
    place, group, sort = map(table.place_of, (reading.column or table.names[0], reading.group, reading.sort))
    if group == sort == _NOWHERE and place in step_places(table.header) and table.runs_along_rows:
        raise ChoiceNeeded("each row is a sequence in time; leave out --column, or read down it with --sort")
    lists = not reading.bins and holds_lists(table.first_cells(place), reading)
    limits.check(text.content.count("\n") - table.line, limits.SEQUENCE_STEPS, "steps")
    cells = [intern(row[at]) for _, row in table.rows(place) for at in (place, group, sort)]
    require(cells, "the table has no rows below its header")
    steps, named = cells[::3], _groups(cells[1::3], reading.exact_names)
    groups, names = [*named.values()], [each or ("Untitled" if reading.group else name) for each in named]
    if reading.sort:
        with located((line, [row[sort]]) for line, row in table.rows(place)):
            groups = sorted_rows(cells[2::3], groups, bool(reading.exact_names))
    elif not lists:
        table.check_direction(group)
    if lists and not reading.group:
        groups = [[row] for row in groups[0]]
    words: Mapping = split_lists(dict.fromkeys(steps), reading.split if lists else "none")
    words = words if reading.bins else words_in(words, reading.exact_names)
    with located((line, words[row[place]]) for line, row in table.rows(place)):
        paintings = [[word for row in rows for word in words[steps[row]]] for rows in groups]
        return record_of(paintings, names, text, counted(len(steps), "row"), reading)


def _groups(cells: list[str], exact: bool | None = None) -> dict[str, list[int]]:
    """The rows of each name. An empty cell goes on with the group above, as a merged cell does."""
    groups, spellings, name, key = defaultdict(list), dict[str, str](), "", str if exact else folded
    for row, cell in enumerate(cells):
        name = spellings.setdefault(key(cell), cell) or name
        groups[name].append(row)
    return groups
