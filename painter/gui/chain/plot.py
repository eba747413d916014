"""Draws axes for shares over time, and a column of chance for each state."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPolygonF

from painter.api.analysis.numbers import percent
from painter.base.arrays import Array
from painter.gui.chain.canvas import CENTER, RIGHT, SMALL, TINY, FigureCanvas, faded, polygon

AXIS_WIDTH = 42
SLANTED_SHARE = 0.42  # of the height; names that need more give way to swatches
SLANT = 50  # degrees


def ticks(top: float, count: float, least: float = 0) -> Array:
    """Round numbers from 0, about `count` of them."""
    unit = 10 ** math.floor(math.log10(top / count))
    step = max(next(unit * each for each in (1, 2, 5, 10) if unit * each >= top / count), least)
    return np.arange(0, top * (1 + 1e-9), step)


@dataclass(frozen=True)
class Plot:
    box: QRectF
    last: float  # step
    top: float  # share

    def x(self, steps: Array | float) -> Array:
        return self.box.left() + np.asarray(steps) * self.box.width() / self.last

    def y(self, shares: Array | float) -> Array:
        return self.box.bottom() - np.asarray(shares) * self.box.height() / self.top

    def points(self, steps: Array | Sequence[float], shares: Array | Sequence[float]) -> QPolygonF:
        return polygon(self.x(np.asarray(steps)), self.y(np.asarray(shares)))


def draw_axes(canvas: FigureCanvas, box: QRectF, last: float, top: float, across: str = "") -> Plot:
    """Shares up the side; and steps along the bottom, if `across` names them."""
    plot = Plot(box.adjusted(AXIS_WIDTH, 6, 0, -32 * bool(across)), last, min(max(top, 0.004) * 1.06, 1.02))
    inner = plot.box
    for share in ticks(plot.top, max(inner.height() / 36, 3)):
        y = float(plot.y(share))
        canvas.rule(inner.left(), y, inner.width(), 1, faded(canvas.theme.line, 0.55 if share else 1))
        canvas.note(QRectF(box.left(), y - 7, AXIS_WIDTH - 7, 14), f"{100 * share:.3g}%", RIGHT)
    if across:
        for step in ticks(last, max(inner.width() / 70, 2), least=1):
            canvas.note(QRectF(float(plot.x(step)) - 30, inner.bottom() + 3, 60, 14), f"{step:,.0f}", CENTER)
        canvas.note(QRectF(inner.left(), inner.bottom() + 18, inner.width(), 14), across, CENTER)
    return plot


def draw_columns(
    canvas: FigureCanvas,
    box: QRectF,
    states: Sequence[str],
    values: Array,
    marks: Array | None,
    tip: Callable[[int], str],
) -> None:
    """A column for each state, with a tick at each of `marks`. Fractions are written as such."""
    written = [str(value) if isinstance(value, Fraction) else percent(value) for value in values]
    values, slot = values.astype(float), (box.width() - AXIS_WIDTH) / len(states)
    labeled = all(canvas.width(text) + 6 < slot for text in written)
    longest = max(canvas.width(state, bold=True) for state in states)
    drop = longest * math.sin(math.radians(SLANT)) + 18
    level, slanted = longest + 20 < slot, slot >= 12 and drop < SLANTED_SHARE * box.height()
    foot = 22 if level else drop if slanted else 26
    top = max(values.max(), 0 if marks is None else marks.max())
    plot = draw_axes(canvas, box.adjusted(0, 12 * labeled, 0, -foot), 1, top)
    width, floor = min(slot * 0.72, 64), plot.box.bottom()
    for place, state in enumerate(states):
        middle, y = plot.box.left() + (place + 0.5) * slot, float(plot.y(values[place]))
        whole = QRectF(middle - slot / 2, plot.box.top(), slot, plot.box.height())
        if state == canvas.selected:
            canvas.frame(QRectF(middle - width / 2 - 3, y - 3, width + 6, floor - y + 5), canvas.theme.accent)
        if values[place]:
            canvas.patch(QRectF(middle - width / 2, min(y, floor - 1), width, max(floor - y, 1)), state)
        if marks is not None:
            canvas.fill(
                QRectF(middle - width / 2 - 2, float(plot.y(marks[place])) - 1, width + 4, 1.5), canvas.theme.text
            )
            y = min(y, float(plot.y(marks[place]))) if 0 < y - plot.y(marks[place]) < 18 else y
        if labeled:
            canvas.text(QRectF(middle - slot / 2, y - 16, slot, 14), written[place], CENTER)
        if level:
            canvas.name(QRectF(whole.left(), floor + 4, slot, 18), state, CENTER)
        else:
            canvas.swatch(QRectF(middle - width / 2, floor + 3, width, 7), state)
            _name_column(canvas, state, middle, floor + 16, slanted)
        canvas.hotspot(whole.adjusted(0, 0, 0, 12), partial(tip, place), state)


def _name_column(canvas: FigureCanvas, state: str, x: float, y: float, slanted: bool) -> None:
    color = canvas.theme.accent if state == canvas.selected else None
    if slanted:
        canvas.painter.save()
        canvas.painter.translate(x + 1, y - 1)
        canvas.painter.rotate(-SLANT)
        reach = canvas.width(state)
        canvas.text(QRectF(-reach, -6, reach, 12), state, RIGHT, TINY + 1, color)
        canvas.painter.restore()
    elif color:
        reach = canvas.width(state) / 2
        canvas.text(
            QRectF(min(x, canvas.bounds.right() - reach) - reach, y - 4, 2 * reach, 14), state, CENTER, SMALL, color
        )
