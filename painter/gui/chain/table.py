"""Draws a table whose cells are words, names or bars. Its header stays put while its rows scroll."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, QSizeF

from painter.base.arrays import Array
from painter.gui.chain.canvas import LEFT, NORMAL, RIGHT, SMALL, Align, FigureCanvas, faded

HEADER = 34
SHORTEST, TALLEST = 22, 40
GAP = 16
WIDEST_FIGURE = ">99.9%"  # that stands beside a bar

Cell = Callable[[FigureCanvas, QRectF, int], object]


@dataclass(frozen=True)
class TableColumn:
    title: str
    cell: Cell
    width: float = 0  # 0 takes a share of what is left
    share: float = 1
    align: Align = LEFT
    subtitle: str = ""


def font_size(box: QRectF) -> int:
    return NORMAL if box.height() > 27 else SMALL


def words_column(title: str, words: Callable[[int], str], width: float, subtitle: str = "") -> TableColumn:
    return TableColumn(
        title, lambda canvas, box, row: canvas.text(box, words(row), RIGHT, font_size(box)), width, 1, RIGHT, subtitle
    )


def names_column(canvas: FigureCanvas, title: str, name: Callable[[int], str], names: Sequence[str]) -> TableColumn:
    width = min(max(canvas.width(each, NORMAL, bold=each == canvas.selected) for each in (*names, "")) + 20, 260)
    return TableColumn(title, lambda canvas, box, row: canvas.name(box, name(row), size=font_size(box)), width)


def bars_column(
    title: str,
    values: Array,
    written: Callable[[float], str],
    states: Sequence[str],
    top: float = 0,
    subtitle: str = "",
) -> TableColumn:
    """A number and its bar, in the state's color. NaN leaves the cell empty."""
    top = top or values[np.isfinite(values)].max(initial=0) or 1

    def cell(canvas: FigureCanvas, box: QRectF, row: int) -> None:
        if not np.isnan(values[row]):
            room = canvas.width(WIDEST_FIGURE, font_size(box)) + 6
            canvas.text(
                QRectF(box.left(), box.top(), room - 6, box.height()), written(values[row]), RIGHT, font_size(box)
            )
            length, thickness = (box.width() - room) * min(values[row] / top, 1), box.height() * 0.36
            if length and np.isfinite(values[row]):
                bar = QRectF(box.left() + room, box.center().y() - thickness / 2, max(length, 1), thickness)
                canvas.patch(bar, states[row])

    return TableColumn(title, cell, subtitle=subtitle)


def draw_table(
    canvas: FigureCanvas,
    box: QRectF,
    columns: Sequence[TableColumn],
    rows: int,
    state: Callable[[int], str | None] = lambda _: None,
    tip: Callable[[int], str] | None = None,
) -> float:
    """The row of the selected state is tinted. Returns where the rows end."""
    height = min(max((box.height() - HEADER) // max(rows, 1), SHORTEST), TALLEST)
    canvas.extent = QSizeF(0, box.top() + HEADER + rows * height + canvas.bounds.bottom() - box.bottom())
    columns = [
        replace(
            column,
            width=column.width
            and max(column.width, canvas.width(column.title, bold=True), canvas.width(column.subtitle)),
        )
        for column in columns
    ]
    spare = box.width() - sum(column.width + GAP for column in columns)
    shares = sum(column.share for column in columns if not column.width)
    widths = [column.width or spare * column.share / shares for column in columns]
    lefts = box.left() + GAP / 2 + np.cumsum([0, *widths[:-1]]) + GAP * np.arange(len(columns))
    for column, left, width in zip(columns, lefts, widths, strict=True):
        line = QRectF(left, box.top() + HEADER - 18, width, 14)
        canvas.text(line.translated(0, -14 * bool(column.subtitle)), column.title, column.align, bold=True)
        canvas.note(line, column.subtitle, column.align)
    canvas.rule(box.left(), box.top() + HEADER - 1, box.width(), 1)
    body, first = box.adjusted(0, HEADER, 0, 0), int(canvas.scroll.y() // height)
    with canvas.within(body):
        for row in range(first, min(rows, first + int(body.height() // height) + 2)):
            line = QRectF(box.left(), body.top() + row * height - canvas.scroll.y(), box.width(), height)
            if canvas.selected is not None and state(row) == canvas.selected:
                canvas.fill(line, faded(canvas.theme.accent, 0.1), 4)
            canvas.rule(line.left(), line.bottom() - 1, line.width(), 1, faded(canvas.theme.line, 0.45))
            for column, left, width in zip(columns, lefts, widths, strict=True):
                column.cell(canvas, QRectF(left, line.top(), width, height), row)
            if tip:
                canvas.hotspot(line, partial(tip, row), state(row))
    return min(body.top() + rows * height, box.bottom())
