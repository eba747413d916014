"""Finds the table in a text file: its delimiter, its header below any title, and its rows."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.names import parse_color
from painter.readers.text.cells import CellError, is_date, is_figure, is_missing
from painter.readers.text.lines import Lexicon, lines_of, rows_of, tidy

DELIMITERS = "\t;|, "
_HEAD_LINES = 300
_HEAD_CHARACTERS = 400_000
_TOTAL = re.compile(r"(grand )?(totals?|sum|average|mean)\b:?", re.IGNORECASE)
_CREDIT = re.compile(r"(data )?(sources?|notes?|generated|exported|created|updated)\b[^:]{0,12}: ", re.IGNORECASE)
_RATINGS = {"Average", "average", "AVERAGE"}  # a state, as in Good, Average, Poor, as well as a total


@dataclass(frozen=True, eq=False)
class Column:
    cells: list[str]  # the different ones
    codes: Array  # each row's place among them
    lines: Array  # and its line number

    def line_of(self, code: int) -> int:
        return int(self.lines[np.argmax(self.codes == code)])

    @contextmanager
    def located(self) -> Iterator[None]:
        """A cell that cannot be read is reported with its line."""
        try:
            yield
        except CellError as error:
            raise PainterError(f"line {self.line_of(error.place)}: {error}") from None


@dataclass(frozen=True, eq=False)
class Grid:
    text: str
    delimiter: str
    header_line: int
    header: list[str]
    head: list[list[str]]  # the first rows below the header
    fit: float  # the share of those that are as wide as the header

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name in map(tidy, self.header) if name)

    def place_of(self, name: str) -> int:
        for same in (tidy, _loose):
            places = [place for place, cell in enumerate(self.header) if same(cell) == same(name)]
            if len(places) > 1:
                raise PainterError(f"{len(places)} columns are named {name!r}; rename one")
            if places:
                return places[0]
        raise PainterError(f"there is no column {name!r}; the columns are: {', '.join(self.names)}")

    def columns(self, places: Sequence[int], states: bool) -> list[Column]:
        """The columns at these places. `states` says that the first is not of measurements."""
        if (self.text.count("\n") or self.text.count("\r")) > limits.SEQUENCE_STEPS + self.header_line:
            raise PainterError(f"it holds more than the limit of {limits.SEQUENCE_STEPS:,} steps")
        lines = array("i")
        found = [(place, Lexicon(states and not later), array("i")) for later, place in enumerate(places)]
        for line, row in self._body(first_is_states=states and places[0] == 0):
            lines.append(line)
            for place, lexicon, codes in found:
                codes.append(lexicon[row[place]])
        if not lines:
            raise PainterError("the table has no rows below its header")
        return [Column(list(lexicon), np.asarray(codes), np.asarray(lines)) for _, lexicon, codes in found]

    def _body(self, first_is_states: bool) -> Iterator[tuple[int, list[str]]]:
        """Without empty rows, repeated headers, or the notes and totals below the table."""
        header, width = self.header, len(self.header)
        maybe_notes: list[tuple[int, list[str]]] = []
        firsts = {first for first, times in Counter(row[0] for row in self.head).items() if times > 1}
        firsts |= _RATINGS if first_is_states else set()
        for line, row in rows_of(lines_of(self.text), self.delimiter):
            if line <= self.header_line or row == header or not row:
                continue
            if not "".join(row).strip() and width > 1:
                continue
            if row[0].startswith(("# ", "```")):
                continue
            if len(row) != width:
                if "".join(row[width:]).strip() and not _is_note(row):
                    raise PainterError(
                        f"line {line} has {len(row)} cells, but the header has {width}; "
                        f"put quotation marks around a cell that holds {self.delimiter!r}"
                    )
                row += [""] * (width - len(row))
            if width > 1 and not row[0][:1].isdigit() and row[0] not in firsts and _is_note(row):
                maybe_notes.append((line, row))
                continue
            if maybe_notes:
                yield from maybe_notes
                maybe_notes.clear()
            yield line, row


def _is_note(row: list[str]) -> bool:
    """A full row that only opens like a note, with a title such as `Nocturne: Blue`, is data."""
    if _CREDIT.match(row[0]) or (_TOTAL.fullmatch if all(row) else _TOTAL.match)(row[0]):
        return True
    return (": " in row[0] or row[0].count(" ") > 1) and not "".join(row[1:]).strip() and not parse_color(row[0])


def _gives_units(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row has only words, such as mm, where the next has numbers, and shares no word with the rest."""
    units = [cell for cell, under in zip(row, below[0], strict=False) if is_figure(under)]
    if len(row) < 2 or not units or any(re.search(r"\d", cell.lstrip()[:2]) for cell in units):
        return False
    return all(map(is_missing, row)) or not (all(map(is_missing, units)) or _recurs(row, below))


def _recurs(row: list[str], below: list[list[str]]) -> bool:
    """Whether a cell turns up again in its column, as data does and a heading does not."""
    return any(
        cell == under and not is_missing(cell) for other in below for cell, under in zip(row, other, strict=False)
    )


def _is_data(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row that holds a wanted name, as `snow` in a column of weather, is no header after all."""
    return any(map(is_date, row)) or _recurs(row, below) or not below


def _loose(name: str) -> str:
    return re.sub(r"[ _-]", "", tidy(name).casefold())


def head_rows(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    """The first rows that are not empty."""
    lines = list(islice(lines_of(text[:_HEAD_CHARACTERS]), _HEAD_LINES))
    if len(text) > _HEAD_CHARACTERS:
        lines.pop()
    try:
        return [(line, row) for line, row in rows_of(lines, delimiter) if "".join(row).strip()]
    except PainterError:
        return []


def grid_of(text: str, wanted: Sequence[str] = (), delimiters: str = DELIMITERS) -> Grid | None:
    """The reading under which the rows best fit a header that has every wanted column."""
    grids = [grid for delimiter in delimiters if (grid := _grid(text, delimiter, {*map(_loose, wanted)}))]
    return max(grids, key=lambda grid: (len(grid.header) > 1 and grid.fit > 0.5, round(grid.fit, 1)), default=None)


def _filled(row: list[str]) -> int:
    """The empty corner above row names, as pandas and R write it, counts as a cell."""
    filled = [bool(cell.strip()) for cell in row]
    return len(row) if all(filled[1:]) else sum(filled)


def _grid(text: str, delimiter: str, wanted: set[str]) -> Grid | None:
    rows = head_rows(text, delimiter)
    filled = [_filled(row) for _, row in rows]
    usual = max(Counter(filled).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    least = 1 if usual == 1 else max(2, 0.75 * usual)
    for place, (line, row) in enumerate(rows):
        if filled[place] >= least and wanted <= {*map(_loose, row)}:
            body = [below for below in rows[place + 1 :] if below[1] != row]
            head = [cells for _, cells in body]
            if wanted and len(row) in filled[:place] and _is_data(row, head):
                return None
            if len(head) > 2 and _gives_units(head[0], head[1:]):
                line, head = body[0][0], head[1:]
            fit = sum(len(below) == len(row) for below in head) / len(head) if head else 0
            return Grid(text, delimiter, line, row, head, fit)
    return None
