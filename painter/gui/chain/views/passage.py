"""Mean first passage times: how long a walk takes from each state to each other."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import figure as written_figure
from painter.api.analysis.tables import passage_table
from painter.gui.chain.canvas import FigureCanvas
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import HeatMap, draw_heat_map, written_heat_map
from painter.gui.chain.view import ChainView, Plan
from painter.gui.widgets.basic import STRETCH


class PassageView(ChainView):
    title = "Passage times"

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.fractions = self.fractions_switch()
        self.controls = [self.fractions, STRETCH]

    @staticmethod
    def applies(analysis: Analysis) -> bool:
        return analysis.has_passage_times

    def plan(self, analysis: Analysis) -> Plan:
        return partial(figure, analysis, self.fractions.isChecked())


def figure(analysis: Analysis, fractions: bool) -> Figure:
    table, states = passage_table(analysis, fractions), analysis.chain.states
    cells = np.array([row[1:] for row in table[1:]], object)
    heat = written_heat_map(states, states, cells, written_figure, "The mean steps from {} to {}")
    return Figure(words.about_passage(analysis), partial(_draw, replace(heat, scrolls=True)), lambda: table)


def _draw(heat: HeatMap, canvas: FigureCanvas) -> None:
    canvas.used_height = draw_heat_map(canvas, canvas.bounds.adjusted(0, 0, -4, 0), heat)[1].end
