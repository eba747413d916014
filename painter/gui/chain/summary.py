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
from painter.api.analysis.report import Column, Kind, Table
from painter.api.analysis.sections import cell_tip, heat_map_of
from painter.gui.chain.blocks import GAP, HEADER, draw_table
from painter.gui.chain.canvas import RIGHT, FigureCanvas, faded
from painter.gui.chain.chart import Chart, Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import Axis, draw_heat_map, draw_scale
from painter.gui.session.jobs import Job
from painter.gui.widgets import theme
from painter.gui.widgets.basic import action_button, column
from painter.gui.widgets.text import label
from painter.markov.chain import END, START, Chain

LISTED = 9  # more colors than this are listed by their shares
SHARE_BARS = 36
TIP_WIDTH = 56  # characters


class PaintingChart(Chart):
    """Its matrix lights the cell of the stroke under the pointer, and tells the painting which cell is pointed at."""

    def __init__(self, focus: ChainFocus) -> None:
        super().__init__(focus)
        self.lit: tuple[str, str] | None = None
        self._pointed: tuple[str, str] | None = None
        self.grid: tuple[Chain, Axis, Axis] | None = None
        focus.stroke_pointed.connect(self._light)

    def box_of(self, source: str, target: str) -> QRectF | None:
        if not (self.grid and {source, target} <= set(self.grid[0].states)):
            return None
        chain, columns, rows = self.grid
        row, column = chain.states.index(source), chain.states.index(target)
        return QRectF(columns.starts[column], rows.starts[row], columns.sizes[column], rows.sizes[row])

    def _light(self, step: tuple[str, str] | None) -> None:
        if step != self.lit:
            self.lit = step
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (self.lit and self.grid and (box := self.box_of(*self.lit))):
            return
        (chain, columns, rows), (source, target), scheme = self.grid, self.lit, theme.colors()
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
    chain, heat = analysis.chain, replace(heat_map_of(analysis.chain), tip=partial(_cell_tip, analysis))
    said = f"{words.about_structure(analysis)} {words.about_start(analysis) or words.about_agreement(analysis)}"
    many = len(chain.names) > LISTED
    order = np.argsort(-analysis.shares * many, kind="stable")
    listed = [
        Column("Steady state", [chain.names[at] for at in order], Kind.STATES, note=words.structure_in_brief(analysis)),
        Column("Share", analysis.shares[order], Kind.BARS, percent),
    ]

    def draw(canvas: FigureCanvas) -> None:
        width, height = canvas.bounds.width(), canvas.bounds.height()
        columns, rows = draw_heat_map(canvas, QRectF(0, 0, width - 6, min(width - 12, height / 2)), heat, compact=True)
        chart.grid = chain, columns, rows
        canvas.note(QRectF(0, rows.end + 6, width, 14), "From a row to a column")
        draw_scale(canvas, QRectF(width - 112, rows.end + 6, 112, 14), heat)
        floor = rows.end + 28 + SHARE_BARS * many
        if many:  # each color's share stands under its column
            tall = analysis.shares / analysis.shares.max() * SHARE_BARS
            for name, left, bar in zip(chain.names, columns.starts[chain.inner], tall, strict=True):
                canvas.mark(QRectF(left, floor - bar, columns.size - (columns.size > 3), bar), name)
        draw_table(canvas, canvas.bounds.adjusted(-GAP / 2, floor + 4, GAP / 2, 0), Table(listed))
        canvas.hotspot(QRectF(0, floor, width, HEADER), fill(said, TIP_WIDTH))

    return words.whose(analysis), words.notices(analysis), Figure(said, draw)


def _cell_tip(analysis: Analysis, row: int, column: int) -> str:
    chain, start = analysis.chain, analysis.painting and analysis.painting.recipe.start
    if not (analysis.painting and _opens(chain.states[row], chain.states[column])):
        return cell_tip(chain, row, column)
    offer = "let any color open again" if start == chain.states[column] else "open the painting with this color"
    return f"{cell_tip(chain, row, column)}\nClick to {offer}"
