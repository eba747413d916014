"""Draws a matrix as a heat map. START and END stand apart, in a hue and on scales of their own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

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
NAME_WIDTH = 240
COMPACT_NAME_SHARE = 0.4  # of the width; longer names give way to swatches
DIGIT_WIDTH = 7.2
COMPACT_NAMES = 12
HEADER = 28
END_OVERHANG = 4  # the room for the name END, past a narrow last column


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
        lambda row, column: two_places(values[row, column]),
        cell_width=22,
        assumed=chain.assumed,
    )


def two_places(value: float) -> str:
    return f"{value:.2f}".replace("-", "−") if abs(value) >= 0.005 else "<.01" if value > 0 else "~0"


def written_heat_map(
    rows: Sequence[str], columns: Sequence[str], cells: Array, written: Callable[[Any], str], tip: str
) -> HeatMap:
    """Of floats or Fractions on any scale, each written out. `tip` has a place for the row's name and the column's."""
    values = cells.astype(float)
    widest = cells.flat if cells.size <= FEW**2 else [values[np.isfinite(values)].max(initial=0), 0.1234]
    return HeatMap(
        [(row,) for row in rows],
        columns,
        np.where(np.isfinite(values), values, 0),
        lambda row, column: f"{tip.format(rows[row], columns[column])}\n{written(cells[row, column])}",
        lambda row, column: written(cells[row, column]),
        cell_width=max(8 + DIGIT_WIDTH * max(len(written(cell)) for cell in widest), 32),
        shown=np.ones(cells.shape, bool),
        one_scale=True,
    )


def color_top(heat: HeatMap) -> float:
    """The value that gets the strongest shade among the colors."""
    rows = [row[-1] not in (START, END) for row in heat.rows]
    columns = [column not in (START, END) for column in heat.columns]
    values = np.abs(heat.values[np.ix_(rows, columns)])
    if heat.top or not values.any():
        return heat.top or 1
    return float(np.quantile(values[values > 0], 1 if len(columns) <= FEW else COMMON))


def _cell_colors(heat: HeatMap, dark: bool) -> Array:
    levels = heat.values / color_top(heat)
    colors = shades(levels.clip(0), dark)
    colors[levels < 0] = shades(-levels[levels < 0], dark, tokens=True)
    if heat.one_scale:
        return colors
    for place, state in enumerate(heat.columns):
        if state == END:
            colors[:, place] = shades(heat.values[:, place] / (heat.values[:, place].max() or 1), dark, tokens=True)
    for place, row in enumerate(heat.rows):
        if row[-1] in (START, END):
            colors[place] = shades(heat.values[place] / heat.values[place].max(), dark, tokens=True)
    return colors


def draw_heat_map(canvas: FigureCanvas, box: QRectF, heat: HeatMap, compact: bool = False) -> tuple[Axis, Axis]:
    """Returns where the columns and the rows fell. A compact map names its rows only if they are few."""
    many = len(heat.rows) * LINE > box.height() - HEADER and not heat.scrolls
    staggered = many and not compact and len(heat.rows) * LINE / 2 < box.height() - HEADER
    named = not (many or (compact and len(heat.rows) > COMPACT_NAMES)) or staggered
    left = _label_width(canvas, heat, compact)
    named = named and not (compact and left > COMPACT_NAME_SHARE * box.width())
    left = left if named else canvas.width(START, TINY) + 6
    across = box.width() - left * (1 + staggered) - END_OVERHANG * (END in heat.columns and not staggered)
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
    numbered = named and not compact and len(heat.columns) > 1 and _column_names_size(canvas, heat, columns) is None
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
    with canvas.within(QRectF(grid.left() - 1 - 30 * (not canvas.scroll.x()), box.top(), box.width() + 60, top)):
        _label_columns(canvas, QRectF(grid.left(), box.top(), grid.width(), top - 3), heat, columns, numbered)
    return columns, rows


def _label_width(canvas: FigureCanvas, heat: HeatMap, compact: bool) -> float:
    """With room for a swatch, and for a number in case the columns are too narrow for names."""
    longest = max(canvas.width(state, SMALL, bold=True) for state in set().union(*heat.rows)) + 8 * bool(heat.assumed)
    number = 0 if compact or len(heat.columns) == 1 else canvas.width(f"  {len(heat.columns)}", bold=True)
    return (min(longest + number, NAME_WIDTH) + 24) * max(map(len, heat.rows))


def _column_names_size(canvas: FigureCanvas, heat: HeatMap, columns: Axis) -> int | None:
    """The font in which all the columns' names fit, if there is one."""
    names = [state for state in heat.columns if state not in (START, END)]
    fitting = (size for size in (SMALL, TINY) if all(canvas.width(name, size) <= columns.size - 1 for name in names))
    return next(fitting, None)


def _draw_cells(canvas: FigureCanvas, grid: QRectF, heat: HeatMap, columns: Axis, rows: Axis) -> None:
    colors = _cell_colors(heat, canvas.dark)
    seam = 2 if min(columns.size, rows.size) > 24 else 1 if min(columns.size, rows.size) > 5 else 0

    def cell(row: int, column: int) -> QRectF:
        return QRectF(columns.starts[column], rows.starts[row], columns.sizes[column] - seam, rows.sizes[row] - seam)

    if canvas.vector:
        for (row, column), color in np.ndenumerate(colors):
            canvas.painter.fillRect(cell(row, column), QColor(int(color)))
    else:  # one image is far quicker than thousands of rectangles
        xs = np.arange(grid.left() + 0.01, min(grid.right(), columns.end), 1 / canvas.scale)
        ys = np.arange(grid.top() + 0.01, min(grid.bottom(), rows.end), 1 / canvas.scale)
        padded = np.pad(colors, (0, 1), constant_values=canvas.theme.panel.rgb())
        canvas.pixels(grid.topLeft(), padded[rows.at(ys, seam)].take(columns.at(xs, seam), 1))
    if heat.written and columns.size >= heat.cell_width - 0.5 and rows.size >= 15:
        size = _font_size(columns.size / heat.cell_width, columns.size, rows.size) if columns.size > 36 else TINY + 1
        for row in rows.seen(grid.top(), grid.bottom()):
            for column in columns.seen(grid.left(), grid.right()):
                if (heat.values if heat.shown is None else heat.shown)[row, column]:
                    ink = text_color_on(QColor(int(colors[row, column])))
                    text = heat.written(row, column)
                    canvas.text(cell(row, column), text if columns.size > 31 else _brief(text), CENTER, size, ink)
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


def _font_size(roominess: float, width: float, height: float) -> int:
    """For cells that are this many times as wide as their writing needs."""
    if roominess > 1.8 and width > 80 and height > 50:
        return 20
    return NORMAL if roominess > 1.2 and width > 50 and height > 26 else SMALL


def _brief(number: str) -> str:
    return {"<.01": "~0", "1.00": "1", "−1.00": "−1"}.get(number, number.replace("0.", "."))


def _numbers(heat: HeatMap) -> dict[str, int]:
    """What labels a column that is too narrow for its name. States named by numbers keep those."""
    names = [state for state in heat.columns if state not in (START, END)]
    own = all(name.isdecimal() and len(name) <= 3 for name in names)
    return {name: int(name) if own else number for number, name in enumerate(names, 1)}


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
            if state not in (START, END):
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
            words = "" if words == number else words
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
        if size and canvas.width(state, size) <= width - 1:
            canvas.text(above, state, CENTER, size, color)
        elif state not in numbers:
            reach = canvas.width(state, TINY)  # a token's name may overhang its column, away from the others
            left = above.center().x() - reach / 2
            left = min(left, above.right() - reach) if state == START else max(left, above.left() - 4)
            canvas.note(QRectF(left, above.top(), reach, above.height()), state, size=TINY)
        elif numbered and numbers[state] % every == 0:
            canvas.text(above.adjusted(-6, 0, 6, 0), str(numbers[state]), CENTER, TINY, color or canvas.theme.muted)


def draw_scale(canvas: FigureCanvas, box: QRectF, heat: HeatMap) -> None:
    """The key to the colors' shades."""
    top = color_top(heat)
    canvas.note(box, "0")
    ramp = QRectF(box.left() + 11, box.center().y() - 4, box.width() - 58, 8)
    levels = np.linspace(0.001, 1, max(int(ramp.width() * canvas.scale), 1))
    canvas.pixels(ramp.topLeft(), np.tile(shades(levels, canvas.dark), (round(ramp.height() * canvas.scale), 1)))
    beyond = "+" if len(heat.columns) > FEW and top < 1 else ""
    canvas.note(box.adjusted(ramp.width() + 16, 0, 0, 0), f"{100 * top:.{int(top < 0.1)}f}%{beyond}")
