"""Draws a matrix as a heat map. START and END stand apart, in a hue and on scales of their own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor

from painter.api.analysis.numbers import amount, decimal
from painter.base.arrays import Array
from painter.gui.chain.axis import Axis
from painter.gui.chain.canvas import CENTER, LEFT, NORMAL, RIGHT, SMALL, TINY, FigureCanvas, Hotspot, text_color_on
from painter.gui.chain.shades import shades
from painter.markov.chain import END, START, Chain

LINE = 11  # the least height that holds a name
ROW = 22  # of a matrix that scrolls
LARGEST = QSizeF(180, 120)
FEW = 16  # states; among more, the strongest shade is not left to a few rows of tiny counts
COMMON = 0.99
NAME_WIDTH = 120
COMPACT_NAMES = 12
HEADER = 28


@dataclass(frozen=True, eq=False)
class HeatMap:
    rows: Sequence[tuple[str, ...]]  # each row's state, or its context
    columns: Sequence[str]
    values: Array
    tip: Callable[[int, int], str]
    written: Callable[[int, int], str] | None = None  # what a cell says, where there is room
    cell_width: float = 44  # that writing needs
    shown: Array | None = None  # which cells are written in, if not those above 0
    scrolls: bool = False  # to keep that room
    assumed: tuple[int, ...] = ()
    marked: tuple[int, int] | None = None
    one_scale: bool = False  # for tokens and colors alike
    top: float = 0  # the value of the strongest shade, if it is not the largest here


def cell_tip(chain: Chain, row: int, column: int) -> str:
    lines = [f"{chain.states[row]} → {chain.states[column]}", f"Probability {decimal(chain.matrix[row, column])}"]
    if row in chain.assumed:
        lines.append("Assumed: the samples never leave this state")
    elif departures := chain.counts[row].sum():
        counted = "Weighted count" if chain.weighted else "Counted"
        lines.append(f"{counted} {amount(chain.counts[row, column])} of {amount(departures)}")
    return "\n".join(lines)


def heat_map_of(chain: Chain, matrix: Array | None = None) -> HeatMap:
    """Of the chain's matrix, or of another over the same states."""
    values = chain.matrix if matrix is None else matrix
    return HeatMap(
        [(state,) for state in chain.states],
        chain.states,
        values,
        lambda row, column: cell_tip(chain, row, column),
        lambda row, column: f"{values[row, column]:.2f}" if values[row, column] >= 0.005 else "<.01",
        cell_width=22,
        assumed=chain.assumed,
    )


def color_top(heat: HeatMap) -> float:
    """The value that gets the strongest shade among the colors."""
    rows = [row[-1] not in (START, END) for row in heat.rows]
    columns = [column not in (START, END) for column in heat.columns]
    values = heat.values[np.ix_(rows, columns)]
    if heat.top or not values.any():
        return heat.top or 1
    return float(np.quantile(values[values > 0], 1 if len(columns) <= FEW else COMMON))


def _cell_colors(heat: HeatMap) -> Array:
    if heat.one_scale:
        return shades(heat.values / color_top(heat))
    colors = shades(heat.values / color_top(heat))
    for place, state in enumerate(heat.columns):
        if state == END:
            colors[:, place] = shades(heat.values[:, place] / (heat.values[:, place].max() or 1), tokens=True)
    for place, row in enumerate(heat.rows):
        if row[-1] in (START, END):
            colors[place] = shades(heat.values[place] / heat.values[place].max(), tokens=True)
    return colors


def draw_heat_map(canvas: FigureCanvas, box: QRectF, heat: HeatMap, compact: bool = False) -> tuple[Axis, Axis]:
    """Returns where the columns and the rows fell. A compact map names its rows only if they are few."""
    many = len(heat.rows) * LINE > box.height() - HEADER and not heat.scrolls
    staggered = many and not compact and len(heat.rows) * LINE / 2 < box.height() - HEADER
    named = not (many or (compact and len(heat.rows) > COMPACT_NAMES)) or staggered
    left = _label_width(canvas, heat, compact) if named else canvas.width(START, TINY) + 6
    across = box.width() - left * (1 + staggered)
    least = QSizeF(heat.cell_width, ROW) if heat.scrolls else QSizeF(0, 0)
    columns = Axis.of(heat.columns, box.left() + left, across, least.width(), LARGEST.width())
    top = HEADER if named else HEADER - 6
    rows = Axis.of(
        [row[-1] for row in heat.rows], box.top() + top, box.height() - top, least.height(), LARGEST.height()
    )
    slack = max(across - (columns.end - columns.starts[0]), 0) / 2
    grid = box.adjusted(left + slack, top, 0, 0)
    if heat.scrolls:
        canvas.extent = QSizeF(columns.end - 1, rows.end + canvas.bounds.bottom() - box.bottom() - 1)
        columns, rows = columns.moved(-canvas.scroll.x()), rows.moved(-canvas.scroll.y())
    columns = columns.moved(slack)
    numbered = named and not compact and _column_names_size(canvas, heat, columns) is None
    with canvas.within(grid.adjusted(-1, -1, 1, 1)):
        _draw_cells(canvas, grid, heat, columns, rows)
    with canvas.within(QRectF(box.left(), grid.top() - 2, box.width(), grid.height() + 4)):
        _label_rows(
            canvas,
            QRectF(grid.left() - left, grid.top(), left - 4, grid.height()),
            heat,
            rows,
            named,
            numbered,
            columns.end + 4 if staggered else None,
        )
    with canvas.within(QRectF(grid.left() - 1 - 30 * (not heat.scrolls), box.top(), box.width(), top)):
        _label_columns(canvas, QRectF(grid.left(), box.top(), grid.width(), top - 3), heat, columns, numbered)
    return columns, rows


def _label_width(canvas: FigureCanvas, heat: HeatMap, compact: bool) -> float:
    longest = max(canvas.width(state, SMALL, bold=True) for state in heat.columns) + 8 * bool(heat.assumed)
    if compact:
        return min(longest, 56) + 22
    order = max(map(len, heat.rows))
    return (min(longest + 18 * (len(heat.columns) > 9), NAME_WIDTH if order < 3 else 72) + 24) * order


def _column_names_size(canvas: FigureCanvas, heat: HeatMap, columns: Axis) -> int | None:
    """The font in which the columns' names fit, or very nearly, if there is one."""
    widths = sorted(canvas.width(state) for state in heat.columns)
    if widths[-1] < columns.size - 2:
        return SMALL
    return TINY if widths[len(widths) * 3 // 4] * TINY / SMALL < columns.size else None


def _draw_cells(canvas: FigureCanvas, grid: QRectF, heat: HeatMap, columns: Axis, rows: Axis) -> None:
    colors = _cell_colors(heat)
    seam = 2 if min(columns.size, rows.size) > 24 else 1 if min(columns.size, rows.size) > 5 else 0
    xs = np.arange(grid.left() + 0.01, min(grid.right(), columns.end), 1 / canvas.scale)
    ys = np.arange(grid.top() + 0.01, min(grid.bottom(), rows.end), 1 / canvas.scale)
    padded = np.pad(colors, (0, 1), constant_values=canvas.theme.panel.rgb())
    canvas.pixels(grid.topLeft(), padded[rows.at(ys, seam)].take(columns.at(xs, seam), 1))

    def cell(row: int, column: int) -> QRectF:
        return QRectF(columns.starts[column], rows.starts[row], columns.sizes[column] - seam, rows.sizes[row] - seam)

    if heat.written and columns.size >= heat.cell_width - 0.5 and rows.size >= 15:
        size = _font_size(columns.size - heat.cell_width, rows.size) if columns.size > 36 else TINY + 1
        for row in rows.seen(grid.top(), grid.bottom()):
            for column in columns.seen(grid.left(), grid.right()):
                if (heat.values if heat.shown is None else heat.shown)[row, column]:
                    ink = text_color_on(QColor(int(colors[row, column])))
                    text = heat.written(row, column)
                    canvas.text(cell(row, column), text if columns.size > 30 else _brief(text), CENTER, size, ink)
    last_row, last_column = len(heat.rows) - 1, len(heat.columns) - 1
    if canvas.selected in heat.columns:
        column = heat.columns.index(canvas.selected)
        canvas.frame(cell(0, column).united(cell(last_row, column)), canvas.theme.muted, 1)
        if (canvas.selected,) in heat.rows:
            row = heat.rows.index((canvas.selected,))
            canvas.frame(cell(row, 0).united(cell(row, last_column)), canvas.theme.text, 1.2)
    if heat.marked:
        canvas.frame(cell(*heat.marked), canvas.theme.text, 2.5)

    def find(point: QPointF) -> Hotspot | None:
        row, column = int(rows.at(np.array(point.y()))), int(columns.at(np.array(point.x())))
        if min(row, column) < 0:
            return None
        source, target = heat.rows[row][-1], heat.columns[column]
        return Hotspot(
            cell(row, column), heat.tip(row, column), source if canvas.is_color(source) else target, (source, target)
        )

    canvas.hit_tests.append(find)


def _font_size(spare: float, height: float) -> int:
    """For cells with this much more width than their writing needs."""
    return 20 if spare > 90 and height > 70 else NORMAL if spare > 28 and height > 30 else SMALL


def _brief(number: str) -> str:
    return {"<.01": "~0", "1.00": "1"}.get(number, number.removeprefix("0"))


def _numbers(heat: HeatMap) -> dict[str, int]:
    return {state: number for number, state in enumerate((s for s in heat.columns if s not in (START, END)), 1)}


def _label_rows(
    canvas: FigureCanvas, box: QRectF, heat: HeatMap, rows: Axis, named: bool, numbered: bool, far_side: float | None
) -> None:
    """Rows too thin for a name each are named on the near and the `far_side` by turns."""
    numbers, order = _numbers(heat), max(map(len, heat.rows))
    size = SMALL if rows.size >= 13 else TINY + 1
    for row in rows.seen(box.top(), box.bottom()):
        line = QRectF(box.left(), rows.starts[row], box.width(), rows.sizes[row] - 1)
        state = heat.rows[row][-1]
        if not named:
            if state in numbers:
                mark = QRectF(line.right() - 8, line.top(), 8, line.height() + (rows.size < 5))
                canvas.patch(mark, state, 1)
                canvas.hotspot(mark, state, state)
            else:
                canvas.note(line, state, RIGHT, TINY)
            continue
        for back, earlier in enumerate(reversed(heat.rows[row])):
            part = QRectF(
                line.right() - (back + 1) * line.width() / order, line.top(), line.width() / order, line.height()
            )
            words = earlier + "*" * (row in heat.assumed)
            number = str(numbers[earlier]) if numbered and earlier in numbers else ""
            if far_side is not None and row % 2 and number:
                part.moveLeft(far_side)
                canvas.name(part, earlier, LEFT, size, f"{number}  {words}")
            else:
                canvas.name(part, earlier, RIGHT, size, f"{words}  {number}".strip())


def _label_columns(canvas: FigureCanvas, box: QRectF, heat: HeatMap, columns: Axis, numbered: bool) -> None:
    numbers, size = _numbers(heat), _column_names_size(canvas, heat, columns)
    every = 1 if columns.size >= 11.5 else 2 if columns.size >= 6 else 5
    for column in columns.seen(box.left(), box.right()):
        state, width = heat.columns[column], columns.sizes[column]
        above = QRectF(columns.starts[column], box.top(), width - 1, box.height() - 10)
        mark = QRectF(above.left(), box.bottom() - 8, width - (width > 5), 8)
        canvas.hotspot(above.united(mark), state, state)
        if state in numbers:
            canvas.patch(mark, state, 1.5)
        else:
            canvas.swatch(mark, state)
        color = canvas.theme.accent if state == canvas.selected else None
        if size:
            canvas.text(above, state, CENTER, size, color)
        elif state not in numbers:
            wide = above.adjusted(-30, 0, 0, 0) if state == START else above.adjusted(-4, 0, 4, 0)
            canvas.note(
                wide if width < 30 else above,
                state,
                RIGHT if state == START and width < 30 else CENTER,
                TINY - (width < 14),
            )
        elif numbered and numbers[state] % every == 0:
            canvas.text(above.adjusted(-6, 0, 6, 0), str(numbers[state]), CENTER, TINY, color or canvas.theme.muted)


def draw_scale(canvas: FigureCanvas, box: QRectF, heat: HeatMap) -> None:
    """The key to the colors' shades."""
    top = color_top(heat)
    canvas.note(box, "0")
    ramp = QRectF(box.left() + 11, box.center().y() - 4, box.width() - 58, 8)
    levels = np.linspace(0.001, 1, max(int(ramp.width() * canvas.scale), 1))
    canvas.pixels(ramp.topLeft(), np.tile(shades(levels), (round(ramp.height() * canvas.scale), 1)))
    beyond = "+" if len(heat.columns) > FEW and top < 1 else ""
    canvas.note(box.adjusted(ramp.width() + 16, 0, 0, 0), f"{100 * top:.{int(top < 0.1)}f}%{beyond}")
