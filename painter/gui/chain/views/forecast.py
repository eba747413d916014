"""A forecast: xTⁿ and Tⁿ as n grows."""

from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
from PySide6.QtCore import QObject, QRectF

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import decimal, percent, several
from painter.api.analysis.tables import square
from painter.base.arrays import Array
from painter.gui.chain.canvas import RIGHT, FigureCanvas, faded
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import HeatMap, draw_heat_map, heat_map_of
from painter.gui.chain.plot import draw_axes, draw_columns
from painter.gui.chain.view import Plan, View, set_quietly, state_to_explain
from painter.gui.widgets.basic import STRETCH
from painter.gui.widgets.text import label
from painter.markov.analysis import forecast
from painter.markov.chain import Chain

SLID_STEPS = 40
MOST_STEPS = 1_000
PLOTTED_STEPS = 120  # the lines show no more than these
FEWEST_PLOTTED = 16
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class ForecastView(View):
    title = "Forecast"

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.start, self.other = self.state_choice("Start from"), self.state_choice("Mix with")
        self.part = self.number("The other's part of the mix", 0, 100, 50)
        self.part.setSuffix("%")
        self.steps, self.slid = self.number("Steps", 0, MOST_STEPS, 2), self.slider("Steps", SLID_STEPS, 2, 260)
        self.slid.valueChanged.connect(self.steps.setValue)
        self.start.activated.connect(self._select_start)
        mix = label("Start from"), self.start, label("mixed with"), self.other, self.part
        self.controls = [*mix, 16, label("n"), self.slid, self.steps, STRETCH]
        self._followed: object = ()

    def fit_controls(self, analysis: Analysis) -> None:
        self.start.offer(analysis.chain.states, analysis.colors)
        self.other.offer(analysis.chain.states, analysis.colors, "nothing")

    def _select_start(self) -> None:
        if (analysis := self.focus.analysis) and self.start.state in analysis.chain.names:
            self.focus.select(self.start.state)

    def plan(self, analysis: Analysis) -> Plan:
        if self._followed != self.focus.name:
            self._followed = self.focus.name
            self.start.show_state(state_to_explain(analysis, self.focus.name))
        start, other, part = self.start.currentText(), self.other.state, self.part.value() / 100
        self.part.setEnabled(other is not None)
        set_quietly(self.slid, self.steps.value())
        if other in (None, start):
            return partial(_figure, analysis, {start: 1.0}, start, self.steps.value())
        named = f"a mix of {1 - part:.0%} {start} and {part:.0%} {other}"
        return partial(_figure, analysis, {start: 1 - part, self.other.currentText(): part}, named, self.steps.value())


def _figure(analysis: Analysis, start: dict[str, float], named: str, steps: int) -> Figure:
    chain = analysis.chain
    last = max(FEWEST_PLOTTED, SLID_STEPS * (steps > FEWEST_PLOTTED), steps)
    course = np.array(list(islice(forecast.forecasts(chain, forecast.mix(chain, start)), last + 1)))
    steady = chain.long_run(course[0])
    power, raised = forecast.power(chain.matrix, steps), f"T{str(steps).translate(SUPERSCRIPTS)}"

    def tip(row: int, column: int) -> str:
        return f"{chain.states[row]} → {chain.states[column]} in {steps}\nProbability {decimal(power[row, column])}"

    heat = replace(heat_map_of(chain, power), tip=tip, assumed=(), one_scale=True)
    rows = [[f"x{raised}", *course[steps].tolist()], ["steady state", *steady.tolist()]]
    return Figure(
        words.about_forecast(analysis, named, steps, course[steps]),
        partial(_draw, chain, course, steady, steps, heat, raised),
        lambda: square(chain, power.tolist()) + rows,
    )


def _draw(
    chain: Chain, course: Array, steady: Array, steps: int, heat: HeatMap, raised: str, canvas: FigureCanvas
) -> None:
    room, states = canvas.bounds, chain.states
    upper = room.height() * (0.6 if len(states) <= 14 else 0.57)
    square_width = min(room.width() * 0.4, 420)
    left, right = (
        QRectF(0, 0, room.width() - square_width - 36, 16),
        QRectF(room.right() - square_width, 0, square_width, 16),
    )
    canvas.text(left, "xTⁿ: each chance, step by step", bold=True)
    _draw_course(canvas, QRectF(0, 20, left.width(), upper - 22), chain, course, steady, steps)
    canvas.text(right, f"{raised}: each row is the forecast from that start", bold=True)
    draw_heat_map(canvas, QRectF(right.left(), 18, square_width - 6, upper - 24), heat, compact=True)
    title = QRectF(0, upper + 2, room.width(), 16)
    canvas.text(title, f"x{raised}: the chances after {several(steps, 'step')}", bold=True)
    counting = ", here with START and END, which the shares elsewhere leave out" if chain.tokens else ""
    canvas.note(title, f"Ticks are the steady state{counting}", RIGHT)

    def tip(place: int) -> str:
        return f"{states[place]}\nChance {percent(course[steps, place])}\nSteady state {percent(steady[place])}"

    draw_columns(
        canvas,
        QRectF(0, upper + 20, room.width(), room.height() - upper - 20),
        states,
        course[steps],
        steady,
        tip,
    )


def _draw_course(canvas: FigureCanvas, box: QRectF, chain: Chain, course: Array, steady: Array, steps: int) -> None:
    course = course[: PLOTTED_STEPS + 1]
    last = len(course) - 1
    plot = draw_axes(canvas, box.adjusted(0, 0, -10, 0), last, course[1:].max(), "Steps ahead, n")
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
