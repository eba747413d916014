"""A forecast: xTⁿ and Tⁿ as n grows."""

from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
from PySide6.QtCore import QObject, QRectF

from painter.api.analysis import Analysis, words
from painter.api.analysis.core import Start
from painter.api.analysis.numbers import chance, percent, raised, readable, several
from painter.api.analysis.tables import square
from painter.base.arrays import Array
from painter.gui.chain.canvas import RIGHT, FigureCanvas, faded
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import HeatMap, draw_heat_map, heat_map_of, written_heat_map
from painter.gui.chain.plot import draw_axes, draw_columns
from painter.gui.chain.view import ChainView, Plan, set_quietly, state_to_explain
from painter.gui.widgets.basic import STRETCH
from painter.gui.widgets.text import label
from painter.markov.analysis import forecast
from painter.markov.chain import Chain

SLID_STEPS = 40
MOST_STEPS = 1_000
PLOTTED_STEPS = 120  # the lines show no more than these
FEWEST_PLOTTED = 16
USUAL_STEPS = 2


class ForecastView(ChainView):
    title = "Forecast"

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.start, self.other = self.state_choice("Start from"), self.state_choice("Mix with")
        self.part = self.number("The other's part of the mix", 0, 100, 50)
        self.part.setSuffix("%")
        self.steps = self.number("Steps", 0, MOST_STEPS, USUAL_STEPS)
        self.slid, self.fractions = self.slider("Steps", SLID_STEPS, USUAL_STEPS, 200), self.fractions_switch()
        self.slid.valueChanged.connect(self.steps.setValue)
        self.start.activated.connect(self._select_start)
        mix = label("Start from"), self.start, label("mixed with"), self.other, self.part
        self.controls = [*mix, 16, label("n"), self.slid, self.steps, 12, self.fractions, STRETCH]
        self._followed: object = ()

    def fit_controls(self, analysis: Analysis) -> None:
        self.start.offer(analysis.chain.states, analysis.colors)
        self.other.offer(analysis.chain.states, analysis.colors, "nothing")

    def _select_start(self) -> None:
        if (analysis := self.focus.analysis) and self.start.state in analysis.chain.names:
            self.focus.select(self.start.state)

    def plan(self, analysis: Analysis) -> Plan:
        if self._followed != (following := (self.focus.name, analysis.start_state, analysis.artist.name)):
            self._followed = following
            self.start.show_state(usual_start(analysis, self.focus.name))
        start, other, part = self.start.currentText(), self.other.state, self.part.value() / 100
        self.part.setEnabled(other is not None)
        set_quietly(self.slid, self.steps.value())
        mix = start if other is None or other == start else {start: 1 - part, other: part}
        return partial(figure, analysis, mix, self.steps.value(), self.fractions.isChecked())


def usual_start(analysis: Analysis, selected: str | None) -> str:
    """Unless one was chosen, a transient state if there is any: from an absorbing one, nothing happens."""
    chain, chosen = analysis.chain, selected or analysis.start_state
    if chosen not in chain.names and (absorbed := analysis.absorption):
        return chain.states[absorbed.transient[len(absorbed.transient) // 2]]
    return state_to_explain(analysis, chosen)


def figure(analysis: Analysis, start: Start, steps: int, fractions: bool) -> Figure:
    chain, exact = analysis.chain, analysis.exact if fractions else None
    weights = forecast.mix(chain, start)
    last = min(max(FEWEST_PLOTTED, SLID_STEPS * (steps > FEWEST_PLOTTED), steps), PLOTTED_STEPS)
    course = np.array(list(islice(forecast.forecasts(chain, weights), last + 1)))
    rough, steady, power = forecast.forecast(chain, weights, steps), chain.long_run(weights), analysis.power(steps)
    chances = readable(exact.forecast(weights, steps) if exact else None, rough)
    cells = readable(exact.power(steps) if exact else None, power)

    def tip(row: int, column: int) -> str:
        return f"{chain.states[row]} → {chain.states[column]} in {steps}\nProbability {chance(cells[row, column])}"

    heats = [replace(heat_map_of(chain, power), tip=tip, assumed=(), one_scale=True)]
    if cells is not power:
        heats.append(replace(written_heat_map(chain.states, chain.states, cells, chance, ""), tip=tip))
    parts = [f"{weights[place]:.0%} {chain.states[place]}" for place in np.flatnonzero(weights)]
    named = f"a mix of {' and '.join(parts)}" if len(parts) > 1 else chain.states[weights.argmax()]
    rows = [[f"x{raised(steps)}", *chances.tolist()], ["steady state", *steady.tolist()]]
    return Figure(
        words.about_forecast(analysis, named, steps, rough),
        partial(_draw, chain, course, steady, steps, chances, heats),
        lambda: square(chain, cells.tolist()) + rows,
    )


def _draw(
    chain: Chain, course: Array, steady: Array, steps: int, chances: Array, heats: list[HeatMap], canvas: FigureCanvas
) -> None:
    """`heats` holds Tⁿ in decimals, and perhaps in fractions, which are drawn if they fit."""
    room, states = canvas.bounds, chain.states
    upper = room.height() * (0.6 if len(states) <= 14 else 0.57)
    needed = heats[-1].cell_width * len(states) + max(canvas.width(state, bold=True) for state in states) + 44
    heat = heats[-1] if needed <= room.width() * 0.6 else heats[0]
    square_width = max(min(room.width() * 0.4, 420), 300, needed * (heat is not heats[0]))
    left, right = (
        QRectF(0, 0, room.width() - square_width - 36, 16),
        QRectF(room.right() - square_width, 0, square_width, 16),
    )
    canvas.text(left, "xTⁿ: each chance, step by step", bold=True)
    _draw_course(canvas, QRectF(0, 20, left.width(), upper - 22), chain, course, steady, steps)
    canvas.text(right, f"{raised(steps)}: each row is the forecast from that start", bold=True)
    draw_heat_map(canvas, QRectF(right.left(), 18, square_width - 6, upper - 24), heat, compact=True)
    title = QRectF(0, upper + 2, room.width(), 16)
    canvas.text(title, f"x{raised(steps)}: the chances after {several(steps, 'step')}", bold=True)
    counting = ", here with START and END" if chain.tokens else ""
    canvas.note(title, f"Ticks are the steady state{counting}", RIGHT)

    def tip(place: int) -> str:
        return f"{states[place]}\nChance {percent(float(chances[place]))}\nSteady state {percent(steady[place])}"

    draw_columns(
        canvas,
        QRectF(0, upper + 20, room.width(), room.height() - upper - 20),
        states,
        chances,
        steady,
        tip,
    )


def _draw_course(canvas: FigureCanvas, box: QRectF, chain: Chain, course: Array, steady: Array, steps: int) -> None:
    last = len(course) - 1
    plot = draw_axes(canvas, box.adjusted(0, 0, -10, 0), last, course.max(), "Steps ahead, n")
    highlighted = canvas.selected in chain.names
    with canvas.within(plot.box.adjusted(-2, -2, 2, 2)):
        for place, state in sorted(enumerate(chain.states), key=lambda pair: pair[1] == canvas.selected):
            chosen = state == canvas.selected
            color = faded(canvas.line_color(state), 1 if chosen or not highlighted else 0.4)
            width = 2.6 if chosen else 1.8 if len(chain.states) <= 14 else 1
            line = plot.points(np.arange(last + 1), course[:, place])
            canvas.line(line, color, width if state in chain.names else 1, () if state in chain.names else (2, 2))
            if chosen:
                canvas.line(plot.points([0, last], [steady[place]] * 2), canvas.theme.text, 1, (4, 4))
        if steps <= last:
            canvas.rule(float(plot.x(steps)), plot.box.top(), 1, plot.box.height(), canvas.theme.accent)
