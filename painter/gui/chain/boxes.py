"""A figure is laid out by cutting strips off a box. Points are complex numbers."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from painter.base.arrays import Array


@dataclass
class Box:
    left: float
    top: float
    width: float
    height: float

    @staticmethod
    def around(middle: complex, across: float, down: float | None = None) -> "Box":
        return Box(middle.real, middle.imag, 0, 0).inset(-across, down and -down)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> complex:
        return complex(self.left + self.width / 2, self.top + self.height / 2)

    @property
    def rect(self) -> QRectF:
        return QRectF(self.left, self.top, self.width, self.height)

    but = replace

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)

    def cut_top(self, height: float) -> "Box":
        """Takes a strip off the box, and returns it."""
        strip = self.but(height=height)
        self.top += height
        self.height -= height
        return strip

    def cut_left(self, width: float) -> "Box":
        strip = self.but(width=width)
        self.left += width
        self.width -= width
        return strip

    def cut_bottom(self, height: float) -> "Box":
        self.height -= height
        return self.but(top=self.bottom, height=height)

    def cut_right(self, width: float) -> "Box":
        self.width -= width
        return self.but(left=self.right, width=width)


class Axis:
    """Where the rows or the columns of a grid fall. Each has a slot, which may end in a gap."""

    def __init__(self, slots: Array, gaps: Any = 0) -> None:
        self.starts, self.sizes, self.length = slots.cumsum() - slots, slots - gaps, slots.sum()

    def show(self, start: float, room: float, scroll: float) -> float:
        """Moves it into a stretch of the figure. Returns how much of it shows."""
        room = min(room, self.length)
        self.starts = self.starts + start - min(scroll, self.length - room)
        self.seen = np.flatnonzero((self.starts + self.sizes > start) & (self.starts < start + room)).tolist()
        return room

    def at(self, places: Any) -> Any:
        """The row or the column at each place, or -1 in a gap."""
        found = self.starts.searchsorted(places, "right") - 1
        return np.where(places < (self.starts + self.sizes)[found], found, -1)


class Grid(NamedTuple):
    box: Box  # in which it shows
    rows: Axis
    columns: Axis

    def cell(self, row: int, column: int = 0) -> Box:
        return Box(self.columns.starts[column], self.rows.starts[row], self.columns.sizes[column], self.rows.sizes[row])

    def row(self, row: int) -> Box:
        return self.cell(row).but(left=self.box.left, width=self.box.width)

    def column(self, column: int, strip: Box) -> Box:
        """The part of a strip that is in line with a column."""
        return self.cell(0, column).but(top=strip.top, height=strip.height)
