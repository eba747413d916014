"""The panel beside the painting: the matrix that it is a sample of, above the steady state."""

from dataclasses import replace
from functools import partial
from textwrap import fill

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QAction, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import percent
from painter.api.analysis.sections import cell_tip, heat_map_of
from painter.gui.chain.canvas import NORMAL, RIGHT, FigureCanvas, faded
from painter.gui.chain.chart import Chart, Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import Axis, draw_heat_map, draw_scale
from painter.gui.session.jobs import Job
from painter.gui.widgets import theme
from painter.gui.widgets.basic import action_button, column
from painter.gui.widgets.text import label
from painter.markov.chain import END, START, Chain

ROW = 19
SHARE_BARS = 44
FOOT = 30
TIP_WIDTH = 56  # characters


class PaintingChart(Chart):
    """Its matrix lights the cell of the stroke under the pointer, and tells the painting which cell is pointed at."""

    def __init__(self, focus: ChainFocus) -> None:
        super().__init__(focus)
        self.lit: tuple[str, str] | None = None
        self._pointed: tuple[str, str] | None = None
        self._grid: tuple[Chain, Axis, Axis] | None = None
        focus.stroke_pointed.connect(self._light)

    def take_grid(self, chain: Chain, columns: Axis, rows: Axis) -> None:
        self._grid = chain, columns, rows

    def box_of(self, source: str, target: str) -> QRectF | None:
        if not (self._grid and {source, target} <= set(self._grid[0].states)):
            return None
        chain, columns, rows = self._grid
        row, column = chain.states.index(source), chain.states.index(target)
        return QRectF(columns.starts[column], rows.starts[row], columns.sizes[column], rows.sizes[row])

    def _light(self, step: tuple[str, str] | None) -> None:
        if step != self.lit:
            self.lit = step
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (self.lit and self._grid and (box := self.box_of(*self.lit))):
            return
        (chain, columns, rows), (source, target), scheme = self._grid, self.lit, theme.colors()
        with QPainter(self.viewport()) as painter:
            painter.setFont(self.font())
            canvas = FigureCanvas(painter, self.figure_size, self.colors, None, scheme)
            guide = faded(scheme.text, 0.16)
            canvas.fill(QRectF(columns.starts[0], box.top(), box.left() - columns.starts[0], box.height()), guide)
            canvas.fill(QRectF(box.left(), rows.starts[0], box.width(), box.top() - rows.starts[0]), guide)
            canvas.frame(box.adjusted(-1.5, -1.5, 1, 1), scheme.text, 1.6)
            line = QRectF(0, rows.end + 4, canvas.bounds.width(), 18)
            chance = percent(chain.matrix[chain.states.index(source), chain.states.index(target)])
            canvas.fill(line, scheme.panel)
            canvas.text(line.adjusted(0, 0, -44, 0), f"{source} → {target}")
            canvas.text(line, chance, RIGHT)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        spot = self.spot_at(event.position())
        self._point(spot.cell if spot else None)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._point(None)

    def _point(self, cell: tuple[str, str] | None) -> None:
        if cell != self._pointed:
            self._pointed = cell
            self.focus.cell_pointed.emit(cell)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and spot and spot.cell and _opens(*spot.cell):
            self._point(None)
            self.focus.opening_chosen.emit(spot.cell[1])
        else:
            super().mousePressEvent(event)


def _opens(source: str, target: str) -> bool:
    return source == START and target not in (START, END)


class ChainSummary(QWidget):
    def __init__(self, focus: ChainFocus, twins: QAction | None = None) -> None:
        super().__init__()
        self.focus, self.job = focus, Job(self)
        self.heading, self.source = label("The matrix", "heading"), label("", "note", wrap=True)
        self.notice = label("", "problem", wrap=True)
        self.notice.hide()
        self.chart = PaintingChart(focus)
        self.chart.setAccessibleName("Transition matrix and steady state")
        compare = [action_button(twins, "Compare with no memory")] if twins else []
        self.setLayout(
            column(self.heading, self.source, self.notice, 4, self.chart, *compare, gap=2, margins=(14, 12, 14, 10))
        )
        focus.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if analysis := self.focus.analysis:
            self.job.start(lambda _: _prepared(analysis, self.chart), partial(self._show, analysis))

    def _show(self, analysis: Analysis, prepared: tuple[tuple[str, str], list[str], Figure]) -> None:
        (heading, source), notices, figure = prepared
        self.heading.setText(heading)
        self.source.setText(source)
        self.notice.setText(" ".join(notice.partition(". ")[0].rstrip(".") + "." for notice in notices))
        self.notice.setVisible(bool(notices))
        self.chart.show_figure(figure, analysis.colors)


def _prepared(analysis: Analysis, chart: PaintingChart) -> tuple[tuple[str, str], list[str], Figure]:
    draw = partial(_draw, analysis, chart, words.structure_in_brief(analysis))
    return words.whose(analysis), words.notices(analysis), Figure(words.about_structure(analysis), draw)


def _draw(analysis: Analysis, chart: PaintingChart, structure: str, canvas: FigureCanvas) -> None:
    chain, width, height = analysis.chain, canvas.bounds.width(), canvas.bounds.height()
    heat = replace(heat_map_of(chain), tip=partial(_cell_tip, analysis))
    columns, rows = draw_heat_map(canvas, QRectF(0, 0, width - 5, min(width - 12, height * 0.5)), heat, compact=True)
    chart.take_grid(chain, columns, rows)
    canvas.note(QRectF(0, rows.end + 6, width, 14), "From a row to a column")
    draw_scale(canvas, QRectF(width - 112, rows.end + 6, 112, 14), heat)
    title = QRectF(0, rows.end + 32, width, 18)
    canvas.text(title, "Steady state", size=NORMAL, bold=True)
    canvas.note(title, structure, RIGHT)
    canvas.hotspot(title, fill(f"{words.about_structure(analysis)} {words.about_agreement(analysis)}", TIP_WIDTH))
    box = QRectF(0, title.bottom() + 6, width, height - title.bottom() - 6 - FOOT)
    shown = list(range(len(chain.names)))
    if len(shown) * (ROW - 3) > box.height():
        _draw_share_bars(canvas, box.top() + SHARE_BARS, analysis, columns)
        box.adjust(0, SHARE_BARS + 8, 0, 0)
        shown = np.argsort(-analysis.shares, kind="stable")[: max(int(box.height() // (ROW - 2)), 1)].tolist()
        if canvas.selected in chain.names and chain.names.index(canvas.selected) not in shown:
            shown[-1] = chain.names.index(canvas.selected)
    step = min(box.height() / len(shown), ROW + 5)
    left = min(max(canvas.width(name, bold=True) for name in chain.names) + 26, width - 90)
    for line, place in enumerate(shown):
        _draw_share(canvas, QRectF(0, box.top() + line * step, width, step), left, analysis, place)
    foot = words.about_start(analysis) or "Ticks are the observed shares." * (chain.observed is not None)
    canvas.paragraph(QRectF(0, box.top() + len(shown) * step + 3, width, FOOT), foot)


def _cell_tip(analysis: Analysis, row: int, column: int) -> str:
    chain, start = analysis.chain, analysis.painting and analysis.painting.recipe.start
    if not (analysis.painting and _opens(chain.states[row], chain.states[column])):
        return cell_tip(chain, row, column)
    offer = "let any color open again" if start == chain.states[column] else "open the painting with this color"
    return f"{cell_tip(chain, row, column)}\nClick to {offer}"


def _tallest(analysis: Analysis) -> float:
    observed = analysis.chain.observed
    return max(analysis.shares.max(), 0 if observed is None else observed.max())


def _tip(analysis: Analysis, place: int) -> str:
    chain = analysis.chain
    seen = "" if chain.observed is None else f"\nObserved {percent(chain.observed[place])}"
    return f"{chain.names[place]}\nSteady state {percent(analysis.shares[place])}{seen}"


def _draw_share_bars(canvas: FigureCanvas, floor: float, analysis: Analysis, columns: Axis) -> None:
    """Every color's share, under its column of the matrix."""
    chain, unit = analysis.chain, SHARE_BARS / _tallest(analysis)
    observed = chain.observed
    for place, name in enumerate(chain.names):
        left, width = columns.starts[place + chain.tokens], columns.size - (columns.size > 3)
        height = max(analysis.shares[place] * unit, 1)
        canvas.patch(QRectF(left, floor - height, width, height), name, 1)
        if observed is not None:
            canvas.fill(QRectF(left, floor - observed[place] * unit - 1, width, 1), canvas.theme.text)
        if name == canvas.selected:
            canvas.fill(QRectF(left - 1, floor + 2, width + 2, 3), canvas.theme.accent)
        canvas.hotspot(QRectF(left, floor - SHARE_BARS, columns.size, SHARE_BARS), _tip(analysis, place), name)


def _draw_share(canvas: FigureCanvas, line: QRectF, left: float, analysis: Analysis, place: int) -> None:
    """`left` is where the bar starts."""
    chain, name = analysis.chain, analysis.chain.names[place]
    unit = (line.width() - left - 46) / _tallest(analysis)
    canvas.name(QRectF(0, line.top(), left - 6, line.height()), name)
    canvas.patch(QRectF(left, line.center().y() - 4, max(analysis.shares[place] * unit, 1), 8), name)
    if chain.observed is not None:
        canvas.rule(left + chain.observed[place] * unit, line.center().y() - 6, 1, 12, canvas.theme.text)
    canvas.text(line, percent(analysis.shares[place]), RIGHT)
    canvas.hotspot(line, _tip(analysis, place), name)
