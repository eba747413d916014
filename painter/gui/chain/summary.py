"""The panel beside the painting: the matrix that it is a sample of, above the steady state."""

from functools import partial
from textwrap import fill

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import percent
from painter.api.analysis.tables import table_of
from painter.gui.chain.axis import Axis
from painter.gui.chain.canvas import NORMAL, RIGHT, SMALL, FigureCanvas
from painter.gui.chain.chart import Chart, Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import draw_heat_map, draw_scale, heat_map_of
from painter.gui.session.jobs import Job
from painter.gui.widgets.basic import column
from painter.gui.widgets.text import label

ROW = 19
SHARE_BARS = 44
FOOT = 30
TIP_WIDTH = 56  # characters


class ChainSummary(QWidget):
    def __init__(self, focus: ChainFocus) -> None:
        super().__init__()
        self.focus, self.job = focus, Job(self)
        self.heading, self.source = label("The matrix", "heading"), label("", "note", wrap=True)
        self.notice = label("", "problem", wrap=True)
        self.notice.hide()
        self.chart = Chart(focus)
        self.chart.setAccessibleName("Transition matrix and steady state")
        self.setLayout(column(self.heading, self.source, self.notice, 4, self.chart, gap=2, margins=(14, 12, 14, 10)))
        focus.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if analysis := self.focus.analysis:
            self.job.start(lambda _: _prepared(analysis), partial(self._show, analysis))

    def _show(self, analysis: Analysis, prepared: tuple[tuple[str, str], list[str], Figure]) -> None:
        (heading, source), notices, figure = prepared
        self.heading.setText(heading)
        self.source.setText(source)
        self.notice.setText(" ".join(notice.partition(". ")[0].rstrip(".") + "." for notice in notices))
        self.notice.setVisible(bool(notices))
        self.chart.show_figure(figure, analysis.colors)


def _prepared(analysis: Analysis) -> tuple[tuple[str, str], list[str], Figure]:
    draw = partial(_draw, analysis, words.structure_in_brief(analysis))
    table = table_of(state=analysis.chain.names, steady_state=analysis.shares, observed=analysis.chain.observed)
    return words.whose(analysis), words.notices(analysis), Figure(words.about_structure(analysis), draw, lambda: table)


def _draw(analysis: Analysis, structure: str, canvas: FigureCanvas) -> None:
    chain, width, height = analysis.chain, canvas.bounds.width(), canvas.bounds.height()
    heat = heat_map_of(chain)
    columns, rows = draw_heat_map(canvas, QRectF(0, 0, width - 5, min(width - 12, height * 0.5)), heat, compact=True)
    canvas.note(QRectF(0, rows.end + 6, width, 14), "From a row to a column")
    draw_scale(canvas, QRectF(width - 112, rows.end + 6, 112, 14), heat)
    title = QRectF(0, rows.end + 32, width, 18)
    canvas.text(title, "Steady state", size=NORMAL, bold=True)
    canvas.note(title, structure, RIGHT)
    canvas.hotspot(title, lambda: fill(words.about_structure(analysis), TIP_WIDTH))
    box = QRectF(0, title.bottom() + 6, width, height - title.bottom() - 6 - FOOT)
    shown = list(range(len(chain.names)))
    if len(shown) * (ROW - 3) > box.height():
        _draw_share_bars(canvas, box.top() + SHARE_BARS, analysis, columns)
        box.adjust(0, SHARE_BARS + 8, 0, 0)
        shown = np.argsort(-analysis.shares, kind="stable")[: max(int(box.height() // (ROW - 2)), 1)].tolist()
        if canvas.selected in chain.names and chain.names.index(canvas.selected) not in shown:
            shown[-1] = chain.names.index(canvas.selected)
    step = min(box.height() / len(shown), ROW + 5)
    for line, place in enumerate(shown):
        _draw_share(canvas, QRectF(0, box.top() + line * step, width, step), analysis, place)
    foot = words.about_start(analysis)
    if chain.observed is not None and not foot:
        meaning = (
            "A fitted chain matches them by construction." if chain.fitted else "This matrix may differ from them."
        )
        foot = f"Ticks are the observed shares. {meaning}"
    canvas.paragraph(QRectF(0, box.top() + len(shown) * step + 3, width, FOOT), foot, SMALL)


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
        canvas.hotspot(QRectF(left, floor - SHARE_BARS, columns.size, SHARE_BARS), partial(_tip, analysis, place), name)


def _draw_share(canvas: FigureCanvas, line: QRectF, analysis: Analysis, place: int) -> None:
    chain, name = analysis.chain, analysis.chain.names[place]
    left = min(max(canvas.width(other, bold=True) for other in chain.names) + 26, line.width() - 90)
    unit = (line.width() - left - 46) / _tallest(analysis)
    canvas.name(QRectF(0, line.top(), left - 6, line.height()), name)
    canvas.patch(QRectF(left, line.center().y() - 4, max(analysis.shares[place] * unit, 1), 8), name)
    if chain.observed is not None:
        canvas.rule(left + chain.observed[place] * unit, line.center().y() - 6, 1, 12, canvas.theme.text)
    canvas.text(line, percent(analysis.shares[place]), RIGHT)
    canvas.hotspot(line, partial(_tip, analysis, place), name)
