"""What a report is made of. The terminal, a notebook and the window each lay out these same sections."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from painter.api.analysis.numbers import chance
from painter.base.arrays import Array
from painter.export.matrix_csv import CORNER
from painter.markov.chain import TOKENS

Numbers = list[list[Any]]  # for CSV and LaTeX; the first row is the header
FEW = 16  # states; among more, the strongest shade is not left to a few rows of tiny counts
COMMON = 0.99


class Kind(Enum):
    STATES = "names, each with its swatch"
    WORDS = "text"
    SUMS = "lists of terms, of which as many are shown as fit"
    FIGURES = "numbers"
    BARS = "numbers, which a figure draws as bars too"


@dataclass(frozen=True, eq=False)
class Column:
    title: str
    values: Sequence[Any] | Array  # None leaves a cell empty
    kind: Kind = Kind.FIGURES
    written: Callable[[Any], str] = str
    note: str = ""

    @property
    def heading(self) -> str:
        return f"{self.title} {self.note}".strip()

    @cached_property
    def texts(self) -> list[str]:
        return ["" if value is None else self.written(value) for value in self.values]

    @cached_property
    def largest(self) -> float:
        return max((value for value in self.values if value and value < np.inf), default=0)


@dataclass(frozen=True, eq=False)
class Table:
    columns: Sequence[Column]
    title: str = ""
    weight: float = 1  # its share of a line's width
    note = ""

    def tip(self, row: int) -> str:
        first, *rest = (column for column in self.columns if column.texts[row])
        return "\n".join([first.texts[row], *(f"{each.heading} {each.texts[row]}" for each in rest)])

    def numbers(self) -> Numbers:
        columns = [column for column in self.columns if column.kind is not Kind.SUMS]
        return [list(row) for row in zip(*([each.heading, *each.values] for each in columns), strict=True)]


class BarChart(Table):
    """States, their shares, and other shares to compare them with."""


class Facts(Table):
    """Names, figures and meanings."""


@dataclass(frozen=True, eq=False)
class HeatMap:
    title: str
    rows: Sequence[str]  # states
    columns: Sequence[str]
    cells: Array  # floats or Fractions; NaN leaves one empty
    written: Callable[[Any], str] = chance
    note: str = ""
    chances: Array | None = None  # which shade the cells, if each row is a distribution
    tip: Callable[[int, int], str] | None = None
    labels: Sequence[str] = ()  # of the rows, if not just their states
    top: float = 0  # the strongest shade's value. With it, the tokens have no scales of their own
    scrolls: bool = False  # or else a figure fits it in whole, even if its numbers do not fit
    weight: float = 1

    @cached_property
    def shades(self) -> Array:
        return np.nan_to_num(self.cells.astype(float), posinf=0) if self.chances is None else self.chances

    @cached_property
    def strongest(self) -> float:
        """The value that gets the strongest shade among the colors."""
        values = abs(self.shades[~np.isin(self.rows, TOKENS)][:, ~np.isin(self.columns, TOKENS)])
        return self.top or float(
            np.quantile(values[values > 0], COMMON if len(self.columns) > FEW else 1) if values.any() else 1
        )

    def text(self, row: int, column: int) -> str:
        cell = self.cells[row, column]
        return self.written(cell) if np.all(cell == cell) else ""

    def numbers(self) -> Numbers:
        rows = zip(self.labels or self.rows, self.cells.tolist(), strict=True)
        return [[CORNER, *self.columns], *([label, *cells] for label, cells in rows)]

    def table(self) -> Table:
        texts = [[self.text(row, column) for row in range(len(self.rows))] for column in range(len(self.columns))]
        return Table([Column("", self.labels or self.rows, Kind.STATES), *map(Column, self.columns, texts)])


Block = Table | HeatMap


@dataclass(frozen=True, eq=False)
class Section:
    title: str
    words: str
    blocks: Sequence[Sequence[Any]] = ()  # in lines; those of one line stand side by side where there is room
    foot: str = ""
    numbers: Callable[[], Numbers] | None = None  # if they are not those of the last block
    colors: Mapping[str, str] = field(default_factory=dict)  # of its states, if they are not those of one chain

    def table(self) -> Numbers:
        return (self.numbers or self.blocks[-1][-1].numbers)()


def shortened(terms: Sequence[str], fits: Callable[[str], bool]) -> str:
    """A sum with as many of its terms as fit."""
    text = f"= {len(terms)} terms" if terms else "= 0"
    for count in range(1, len(terms) + 1):
        longer = "= " + " + ".join([*terms[:count], *[f"{len(terms) - count} more"] * (count < len(terms))])
        if fits(longer):
            text = longer
        elif count < len(terms) - 1:
            break
    return text


def by_cell(rows: Sequence[str], columns: Sequence[str], values: Mapping[str, Array]) -> Numbers:
    """Matrices as one list, with a line for each cell."""
    cells = np.stack(list(values.values()), -1)
    lines = ([rows[at[0]], columns[at[1]], *cells[at].tolist()] for at in np.ndindex(cells.shape[:2]))
    return [["from", "to", *values], *([value if value == value else None for value in line] for line in lines)]


def as_json(value: Any) -> Any:
    """Arrays and tuples become lists, Fractions text, and what is not finite None."""
    if isinstance(value, np.ndarray) and value.dtype != object:
        return np.where(np.isfinite(value), value, np.array(None)).tolist()
    if isinstance(value, dict):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return list(map(as_json, value))
    return str(value) if isinstance(value, Fraction) else None if value == np.inf else value
