"""The panel beside the painting: the matrix that it is a sample of, above the steady state."""

from dataclasses import replace
from textwrap import fill

import numpy as np
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from painter.api.analysis import Analysis, words
from painter.api.analysis.report import Column, Kind, Section, Table, percent
from painter.api.analysis.sections import cell_tip, heat_map_of
from painter.gui.chain.blocks import GAP, Drawing, draw_heat_map, draw_key, draw_table
from painter.gui.chain.canvas import LINE, RIGHT, Box, FigureCanvas, Hotspot
from painter.gui.chain.chart import Chart
from painter.gui.chain.focus import ChainFocus
from painter.gui.session.jobs import Job
from painter.gui.widgets.basic import action_button, column, label, row
from painter.markov.chain import START, TOKENS

LISTED = 9  # more colors than this are listed by their shares
SHARE_BARS = 36
TIP_WIDTH = 56  # characters


class PaintingChart(Chart):
    """A click on the row of START chooses the color that the painting opens with."""

    def choose(self, spot: Hotspot) -> None:
        if spot.cell and _opens(*spot.cell):
            self.redraw()
            self.focus.opening_chosen.emit(spot.cell[1])
        else:
            super().choose(spot)


def _opens(source: str, target: str) -> bool:
    return source == START and target not in TOKENS


class ChainSummary(QWidget):
    def __init__(self, focus: ChainFocus, twins: QAction | None = None) -> None:
        super().__init__()
        self.focus, self.job = focus, Job(self)
        self.heading, self.source = label("The matrix", "heading"), label("", "note", wrap=True)
        self.notice = label("", "problem", wrap=True)
        self.notice.hide()
        self.chart = PaintingChart(focus, "Transition matrix and steady state")
        compare = [row(action_button(twins, "Compare with no memory"), 10, gap=0)] if twins else []
        self.setLayout(
            column(self.heading, self.source, self.notice, 4, self.chart, *compare, gap=2, margins=(14, 12, 4, 10))
        )
        self.chart.cell_pointed.connect(focus.cell_pointed)
        focus.stroke_pointed.connect(self.chart.mark)
        focus.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if analysis := self.focus.analysis:
            self.job.start(lambda _: _section(analysis), self._show)
            notices = words.notices(analysis)
            self.notice.setText(" ".join(notice.partition(". ")[0] + "." for notice in notices))
            self.notice.setVisible(bool(notices))

    def _show(self, section: Section) -> None:
        self.heading.setText(section.title)
        self.source.setText(section.words)
        self.chart.show_section(section)


def _section(analysis: Analysis) -> Section:
    chain, painting, shares = analysis.chain, analysis.painting, analysis.shares
    many = len(shares) > LISTED
    order = np.argsort(-shares * many, kind="stable")
    note = f"Averaged over a cycle of {chain.periods[0]}" if chain.periods[0] > 1 else "The same from any start"
    note = "Before END absorbs" if chain.stops else "Depends on the start" if chain.splits else note
    listed = [
        Column("Steady state", chain.named(order + chain.tokens), Kind.STATES, note=note),
        Column("Share", shares[order], Kind.BARS, percent),
    ]

    def tip(row: int, column: int) -> str:
        said = cell_tip(chain, row, column)
        if painting and _opens(*chain.named([row, column])):
            chosen = painting.recipe.start == chain.states[column]
            said += "\nClick to let any color open again" if chosen else "\nClick to open the painting with this color"
        return said

    heat, said = replace(heat_map_of(chain), tip=tip), words.about_long_run(analysis)

    def draw(canvas: FigureCanvas, box: Box) -> Box:
        grid = draw_heat_map(heat, canvas, box.but(height=min(box.width - 12, box.height / 2)))
        box.cut_top(grid.box.bottom + 4)
        line = box.cut_top(LINE)
        if canvas.marked and {*canvas.marked} <= {*chain.states}:
            canvas.text(line.cut_right(44), percent(heat.cells[*map(chain.place, canvas.marked)]), RIGHT)
            canvas.text(line, " → ".join(canvas.marked))
        else:
            draw_key(heat, canvas, line)
            canvas.note(line, "From a row to a column")
        bars = box.cut_top(6 + SHARE_BARS * many)
        for place in order if many else ():  # each color's share stands under its column
            bar = grid.column(place + chain.tokens, bars).cut_bottom(SHARE_BARS * shares[place] / shares.max())
            canvas.swatch(bar, chain.names[place])
        canvas.hotspot(box.but(height=2 * LINE), fill(said, TIP_WIDTH))
        return draw_table(Table(listed), canvas, box.inset(-GAP / 2, 0))

    return Section(*words.whose(analysis), [[Drawing(draw)]], colors=analysis.colors)
