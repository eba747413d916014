"""What a report is made of: figures written for people, in sections that terminal, notebook and window lay out."""

import math
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.export.tables import CORNER
from painter.markov.chain import TOKENS
from painter.model.checks import Checked

LONGEST_FRACTION = 15  # characters; a longer one says less than its decimal
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPTS = str.maketrans("0123456789-", "₀₁₂₃₄₅₆₇₈₉₋")
Numbers = list[list[Any]]  # for CSV and LaTeX; the first row is the header
FEW = 16  # states; among more, the strongest shade is not left to a few rows of tiny counts
LONGEST_SUM = 48  # characters, in a table of text
COMMON = 0.99


def percent(share: float) -> str:
    """Never 0% or 100% for what is merely rare or merely likely."""
    if share <= 0 or share > 1 - 1e-14:
        return f"{abs(share):.0%}"
    if not 0.001 <= share <= 0.999:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}"


def chance(value: Fraction | float) -> str:
    """A Fraction as it is. A float has three places, but is never 0 or 1 for what is merely near them."""
    if isinstance(value, Fraction):
        return str(value)
    if value == 0 or value > 1 - 1e-14:
        return f"{value:.0f}"
    if value < 0.0005:
        return f"{value:.0e}".replace("e-0", "e-")
    return f"{value + 1e-14:.3f}" if value < 0.9995 else ">0.999"


def interval(bounds: Array) -> str:
    return "{1:.{0}f}–{2:.{0}f}".format(2 if bounds[1] >= 0.1 else 3, *bounds)


def amount(value: float) -> str:
    if math.isinf(value):
        return "∞"
    if value >= 1e9 or 0 < value < 0.1:
        return f"{value:.2g}"
    return f"{value:,.0f}" if value >= 100 or abs(value - round(value)) < 1e-9 else f"{value:.{1 + (value < 10)}f}"


def several(count: float, noun: str) -> str:
    return f"{amount(count)} {noun}{'' if amount(count) == '1' else 's'}"


def figure(value: Fraction | float) -> str:
    """A Fraction as it is, and a float to about four digits."""
    if isinstance(value, Fraction):
        return str(value)
    if not math.isfinite(value):
        return "∞"
    return f"{value:,.0f}" if 1_000 <= value < 1e7 else f"{value:.{4 if 0.1 <= value < 1e3 else 3}g}"


def signed(difference: float) -> str:
    return f"{difference:+.3f}" if abs(difference) >= 0.0005 else "0"


def eigenvalue(value: Fraction | complex) -> str:
    """To four places, or as many as it takes to tell its modulus from 1."""
    if isinstance(value, Fraction):
        return str(value).replace("-", "−")
    places = max(4, math.ceil(-math.log10(abs(round(1 - abs(value), 13)) or 1)) + 1)
    imaginary = f" {'-' if value.imag < 0 else '+'} {abs(value.imag):.{places}f}i" if value.imag else ""
    return f"{value.real:z.{places}f}{imaginary}".replace("-", "−")


def readable(exact: Any, rough: Array) -> Array:
    """The Fractions, if there are any and all are short enough to read; or else the floats."""
    return rough if exact is None or max(len(str(value)) for value in exact.flat) > LONGEST_FRACTION else exact


def raised(steps: int) -> str:
    return f"T{str(steps).translate(SUPERSCRIPTS)}"


def is_numeral(state: str) -> bool:
    return state[:1].isdigit() or state[:1] in "+-."


def called(state: str) -> str:
    """A state in a sentence, where a bare number could be taken for a count."""
    return f"state {state}" if is_numeral(state) else state


def unknown(state: str) -> str:
    """What stands for a state in an equation."""
    if state.isascii() and state.removeprefix("-").isdecimal():
        return f"x{state.translate(SUBSCRIPTS)}"
    return f"x({state})" if is_numeral(state) else state


class Kind(Enum):
    STATES = "names, each with its swatch"
    WORDS = "text"
    SUMS = "lists of terms, of which as many are shown as fit"
    FIGURES = "numbers"
    BARS = "numbers, which a figure draws as bars too"


class Column(Checked):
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
    def brief_texts(self) -> list[str]:
        return [*map(shortened, self.values)] if self.kind is Kind.SUMS else self.texts

    @cached_property
    def largest(self) -> float:
        return max((value for value in self.values if value and value < np.inf), default=0)


class Table(Checked):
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


class HeatMap(Checked):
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


class Section(NamedTuple):
    title: str
    words: str
    blocks: Sequence[Sequence[Any]] = ()  # in lines; those of one line stand side by side where there is room
    foot: str = ""
    numbers: Callable[[], Numbers] | None = None  # if they are not those of the last block
    colors: Mapping[str, str] = {}  # of its states, if they are not those of one chain

    def table(self) -> Numbers:
        return (self.numbers or self.blocks[-1][-1].numbers)()


def shortened(terms: Sequence[str], room: float = LONGEST_SUM, width: Callable[[str], float] = len) -> str:
    """A sum with as many of its terms as fit."""
    text = f"= {len(terms)} terms" if terms else "= 0"
    for count in range(1, len(terms) + 1):
        longer = "= " + " + ".join([*terms[:count], *[f"{len(terms) - count} more"] * (count < len(terms))])
        if width(longer) <= room:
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


def fields(owner: object, *names: str) -> dict[str, Any]:
    return {name: getattr(owner, name) for name in names}


def records(header: Any, *rows: Any) -> list[dict[str, Any]]:
    return [dict(zip(header, row, strict=True)) for row in rows]
