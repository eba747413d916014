"""Draws a matrix as a heat map. START and END stand apart, in a hue and on scales of their own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor

from painter.api.analysis.numbers import chance, signed
from painter.api.analysis.report import HeatMap
from painter.base.arrays import Array
from painter.gui.chain.canvas import CENTER, NORMAL, RIGHT, SMALL, TINY, FigureCanvas, Hotspot, text_color_on
from painter.markov.chain import END, START

RAMPS = {  # by whether the theme is dark: the shade of 0, then those above it, then those below it and of tokens
    False: ("#efeeeb", "#f9ecdf #f1c39b #dd8450 #b04322 #5e1f14", "#e4eef3 #b1cfdf #6fa3c2 #3b719a #1f4266"),
    True: ("#27282a", "#342b29 #6a3c2b #b45f39 #eb9564 #ffe2c6", "#273038 #2f4d63 #43789c #76aed1 #cfe8f7"),
}
TOKENS = (START, END)
TOKEN_GAP, THINNEST_TOKEN = 4, 10
LINE = 11  # the least height that holds a name
ROW = 22  # of a matrix that scrolls
WIDEST, TALLEST = 180, 100  # cells
FEW = 16  # states; among more, the strongest shade is not left to a few rows of tiny counts
COMMON = 0.99
NAME_WIDTH = 420
COMPACT_NAMES, COMPACT_NAME_SHARE = 12, 0.45  # of the width; more names, or longer ones, give way to swatches
SHORT_NAME = 52  # pixels, with its swatch
HEADER = 26
HUGE = 20  # a font size


class Axis(NamedTuple):
    """Where the rows or the columns fall."""

    starts: Array
    sizes: Array

    @classmethod
    def of(cls, states: Sequence[str], start: float, room: float, least: float, most: float) -> "Axis":
        token = np.isin(states, TOKENS)
        gaps = np.append(0, token[1:] != token[:-1]) * TOKEN_GAP
        size = np.clip((room - gaps.sum()) / len(states), least, max(least, most))
        if size < THINNEST_TOKEN:
            size = max(room - gaps.sum() - THINNEST_TOKEN * token.sum(), 1) / (~token).sum()
        sizes = np.where(token, max(size, THINNEST_TOKEN), size)
        return cls(start + np.cumsum(sizes + gaps) - sizes, sizes)

    @property
    def size(self) -> float:
        return float(self.sizes.min())

    @property
    def end(self) -> float:
        return self.starts[-1] + self.sizes[-1]

    def at(self, places: Array | float, seam: float = 0) -> Array:
        """The cell at each place, or -1 between cells."""
        cell = np.searchsorted(self.starts, places, "right") - 1
        return np.where(places < self.starts[cell] + self.sizes[cell] - seam, cell, -1)

    def seen(self, low: float, high: float) -> list[int]:
        return np.flatnonzero((self.starts + self.sizes > low) & (self.starts < high)).tolist()


def color_top(heat: HeatMap) -> float:
    """The value that gets the strongest shade among the colors."""
    values = abs(heat.shades[~np.isin(heat.rows, TOKENS)][:, ~np.isin(heat.columns, TOKENS)])
    return heat.top or float(
        np.quantile(values[values > 0], 1 if len(heat.columns) <= FEW else COMMON) if values.any() else 1
    )


def shades(levels: Array, dark: bool) -> Array:
    """32-bit colors for levels from -1 to 1. The square root keeps small chances visible."""
    empty, above, below = (codes.split() for codes in RAMPS[dark])
    stops = np.array([QColor(code).getRgb() for code in (*below[::-1], *above)])
    places = np.append(np.linspace(-1, 0, len(below)), np.linspace(0, 1, len(above)))
    parts = [np.interp(np.sign(levels) * np.sqrt(abs(levels)), places, part) for part in stops.T]
    return np.where(levels, np.stack(parts, -1).astype(int) @ [1 << 16, 1 << 8, 1, 1 << 24], QColor(*empty).rgb())


def _levels(heat: HeatMap) -> Array:
    values, levels = heat.shades, heat.shades / color_top(heat)
    if heat.chances is not None and not heat.top:
        for part in (np.s_[:, np.isin(heat.columns, END)], *np.flatnonzero(np.isin(heat.rows, TOKENS))):
            levels[part] = -values[part] / (values[part].max(initial=0) or 1)
    return levels


def draw_heat_map(
    canvas: FigureCanvas,
    box: QRectF,
    heat: HeatMap,
    compact: bool = False,
    scrolls: bool = False,
    marked: tuple[int, int] | None = None,
) -> tuple[Axis, Axis]:
    """Returns where the columns and the rows fell. One that `scrolls` keeps room for every name and number."""
    labels, count, scroll = heat.labels or heat.rows, len(heat.rows), canvas.scroll * scrolls
    left = min(max(canvas.width(label, bold=True) for label in labels) + (24 if compact else 48), NAME_WIDTH)
    crowded = compact and ((count > COMPACT_NAMES and left > SHORT_NAME) or left > COMPACT_NAME_SHARE * box.width())
    named = scrolls or not (crowded or count * LINE > box.height() - HEADER)
    left = left if named else canvas.width(START, TINY) + 6
    # Of many cells, the largest and the smallest are the widest.
    by_size = np.argsort(np.where(heat.shades, abs(heat.shades), 0.1), axis=None)
    widest = by_size if len(by_size) <= FEW**2 else by_size[[0, len(by_size) // 2, -1]]
    needed = 8 + max(canvas.width(heat.text(*divmod(cell, len(heat.columns)))) for cell in widest)
    across = box.width() - left - TOKEN_GAP
    slack = max(across - WIDEST * len(heat.columns), 0) / 2 * (not compact)
    grid = box.adjusted(left + slack, HEADER, 0, 0)
    columns = Axis.of(heat.columns, grid.left() - scroll.x(), across, max(needed + 4, ROW) * scrolls, WIDEST)
    rows = Axis.of(heat.rows, grid.top() - scroll.y(), grid.height(), ROW * scrolls, TALLEST)
    if scrolls:
        canvas.extent = QSizeF(columns.end + scroll.x(), rows.end + scroll.y() + canvas.bounds.bottom() - box.bottom())
    with canvas.within(grid.adjusted(-1, -1, 1, 1)):
        _draw_cells(canvas, grid, heat, columns, rows, needed, marked)

    names = [state for state in heat.columns if state not in TOKENS]
    size = next((s for s in (SMALL, TINY) if all(canvas.width(name, s) < columns.size for name in names)), 0)
    numbered = named and not (compact or size)
    own = all(name.isdecimal() and len(name) <= 3 for name in names)
    numbers = {name: name if own else str(number) for number, name in enumerate(names, 1) if numbered}
    with canvas.within(QRectF(box.left(), grid.top() - 2, box.width(), grid.height() + 4)):
        for row in rows.seen(grid.top(), grid.bottom()):
            line, state = QRectF(grid.left() - left, rows.starts[row], left - 4, rows.sizes[row] - 1), heat.rows[row]
            if named:
                words = f"{labels[row]}  {numbers.get(state, '') * (not own)}".strip()
                canvas.name(line, state, RIGHT, SMALL if rows.size >= 13 else TINY + 1, words)
            elif state in TOKENS:
                canvas.note(line, state, RIGHT, TINY)
            else:
                canvas.mark(line.adjusted(line.width() - 8, 0, 0, rows.size < 5), state)
    with canvas.within(QRectF(grid.left() - 1 - 30 * (not scroll.x()), box.top(), box.width() + 60, HEADER)):
        for column in columns.seen(grid.left(), grid.right()):
            above, state = (
                QRectF(columns.starts[column], box.top(), columns.sizes[column] - 1, 13),
                heat.columns[column],
            )
            canvas.mark(QRectF(above.left(), grid.top() - 11, above.width() + (columns.size < 5), 8), state)
            if state in TOKENS:  # its name may overhang, away from the others
                reach = max(canvas.width(state, TINY) - above.width(), 0)
                canvas.note(
                    above.adjusted(-reach * (state == START), 0, reach * (state == END), 0), state, CENTER, TINY
                )
            elif size or (numbered and not column % np.ceil(12 / columns.size)):
                canvas.text(
                    above.adjusted(-6, 0, 6, 0), numbers.get(state, state), CENTER, size or TINY, canvas.ink(state)
                )
    return columns, rows


def _draw_cells(
    canvas: FigureCanvas,
    grid: QRectF,
    heat: HeatMap,
    columns: Axis,
    rows: Axis,
    needed: float,
    marked: tuple[int, int] | None,
) -> None:
    colors, side = shades(_levels(heat), canvas.dark), min(columns.size, rows.size)
    seam = (side > 24) + (side > 5)

    def cell(row: int, column: int) -> QRectF:
        return QRectF(columns.starts[column], rows.starts[row], columns.sizes[column] - seam, rows.sizes[row] - seam)

    if canvas.vector:
        for (row, column), color in np.ndenumerate(colors):
            canvas.painter.fillRect(cell(row, column), QColor(int(color)))
    else:  # the 65,000 rectangles of a large matrix would stall the window
        xs = np.arange(grid.left() + 0.01, min(grid.right(), columns.end), 1 / canvas.scale)
        ys = np.arange(grid.top() + 0.01, min(grid.bottom(), rows.end), 1 / canvas.scale)
        padded = np.pad(colors, (0, 1), constant_values=canvas.theme.panel.rgb())
        canvas.pixels(grid.topLeft(), padded[rows.at(ys, seam)].take(columns.at(xs, seam), 1))
    room = min(columns.size / needed * SMALL, rows.size * 0.75)
    size = HUGE if room > 1.5 * HUGE else NORMAL if room > 1.15 * NORMAL else SMALL * (room >= SMALL)
    if size or (heat.written in (chance, signed) and columns.size >= ROW and rows.size >= 15):
        for row in rows.seen(grid.top(), grid.bottom()):
            for column in columns.seen(grid.left(), grid.right()):
                text = heat.text(row, column) if size else _brief(heat.shades[row, column])
                if text != "0" or (size and heat.chances is None):
                    ink = text_color_on(QColor(int(colors[row, column])))
                    canvas.text(cell(row, column), text, CENTER, size or TINY, ink)
    if canvas.selected in heat.columns:
        column = heat.columns.index(canvas.selected)
        canvas.frame(cell(0, column).united(cell(-1, column)), canvas.theme.muted, 1)
    if heat.rows.count(canvas.selected) == 1:
        row = heat.rows.index(canvas.selected)
        canvas.frame(cell(row, 0).united(cell(row, -1)), canvas.theme.text, 1.2)
    if marked:
        canvas.frame(cell(*marked), canvas.theme.text, 2.5)

    def find(point: QPointF) -> Hotspot | None:
        row, column = int(rows.at(point.y())), int(columns.at(point.x()))
        if min(row, column) < 0:
            return None
        source, target = heat.rows[row], heat.columns[column]
        said = f"{(heat.labels or heat.rows)[row]} → {target}\n{heat.text(row, column)}"
        tip = heat.tip(row, column) if heat.tip else said
        return Hotspot(cell(row, column), tip, target if source in TOKENS else source, (source, target))

    canvas.hit_tests.append(find)


def _brief(value: float) -> str:
    """Two places, for a narrow cell. What only rounds to 0 or 1 says so."""
    if round(value, 2) in (-1, 0, 1):
        return "~" * bool(abs(value - round(value)) > 1e-14) + f"{value:z.0f}"
    return f"{value:.2f}".replace("0.", ".").replace("-", "−")


def draw_scale(canvas: FigureCanvas, box: QRectF, heat: HeatMap) -> None:
    """The key to the colors' shades."""
    top, ramp = color_top(heat), QRectF(box.left() + 11, box.center().y() - 4, box.width() - 58, 8)
    size = (ramp.size() * canvas.scale).toSize()
    canvas.pixels(ramp.topLeft(), shades(np.linspace([0.001] * size.height(), 1, size.width()).T, canvas.dark))
    canvas.note(box, "0")
    beyond = "+" * bool(len(heat.columns) > FEW and top < 1)
    canvas.note(box.adjusted(ramp.width() + 16, 0, 0, 0), f"{100 * top:.{int(top < 0.1)}f}%{beyond}")
