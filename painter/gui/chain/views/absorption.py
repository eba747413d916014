"""Absorption: where a walk from each transient state ends, after how long, and the fundamental matrix."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QObject, QRectF

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import chance, readable
from painter.api.analysis.numbers import figure as written_figure
from painter.api.analysis.tables import absorption_table
from painter.base.arrays import Array
from painter.gui.chain.canvas import FigureCanvas
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import HeatMap, draw_heat_map, written_heat_map
from painter.gui.chain.view import ChainView, Plan, only_words
from painter.gui.widgets.basic import STRETCH

TITLES = (
    ("Where it ends", "B = NR"),
    ("Mean steps", "t = N1"),
    ("Mean visits to each transient state", "The fundamental matrix, N = (I − Q)⁻¹"),
)
GAP = 18
SHORTEST_NAMED_ROW, TALLEST_ROW = 14, 84
NAME_COLUMNS = 0.6  # the room for the rows' names, in columns


class AbsorptionView(ChainView):
    title = "Absorption"

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.fractions = self.fractions_switch()
        self.controls = [self.fractions, STRETCH]

    @staticmethod
    def applies(analysis: Analysis) -> bool:
        return sum(map(len, analysis.chain.closed_classes)) < len(analysis.chain.states)

    def plan(self, analysis: Analysis) -> Plan:
        return partial(figure, analysis, self.focus.name or analysis.start_state, self.fractions.isChecked())


def figure(analysis: Analysis, selected: str | None, fractions: bool) -> Figure:
    said, chain, rough = words.about_absorption(analysis, selected), analysis.chain, analysis.absorption
    if rough is None:
        return only_words(said)
    exact = analysis.exact.absorption if fractions and analysis.exact else None
    names = [chain.states[place] for place in rough.transient]

    def part(key: str, columns: Sequence[str], written: Callable[[Fraction | float], str], tip: str) -> HeatMap:
        cells: Array = readable(getattr(exact, key, None), getattr(rough, key))
        return written_heat_map(names, columns, cells.reshape(len(names), -1), written, tip)

    maps = [
        part("probabilities", words.class_names(chain), chance, "From {}, the chance of ending at {}"),
        part("steps", ["steps"], written_figure, "From {}, the mean {} until absorption"),
        part("fundamental", names, written_figure, "From {}, the mean visits to {}"),
    ]
    return Figure(said, partial(_draw, maps), partial(absorption_table, analysis, fractions))


def _draw(maps: list[HeatMap], canvas: FigureCanvas) -> None:
    room, left = canvas.bounds, 0.0
    shares = [min(len(heat.columns), most) + NAME_COLUMNS for heat, most in zip(maps, (4, 1, 7), strict=True)]
    height = min(room.height() - 36, 30 + TALLEST_ROW * len(maps[0].rows))
    for heat, share, (title, formula) in zip(maps, shares, TITLES, strict=True):
        width = (room.width() - 2 * GAP) * share / sum(shares)
        canvas.text(QRectF(left, 0, room.width() - left, 16), title, bold=True)
        canvas.note(QRectF(left, 16, room.width() - left, 16), formula)
        draw_heat_map(
            canvas, QRectF(left, 36, width, height), heat, compact=len(heat.rows) * SHORTEST_NAMED_ROW > height
        )
        left += width + GAP
    canvas.used_height = 36 + height
