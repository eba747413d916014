"""Shares step by step: a forecast as n grows, and one color's running share in many simulated walks."""

from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
from PySide6.QtCore import QRectF

from painter.api.analysis import Analysis, sections, words
from painter.api.analysis.numbers import called, percent, several
from painter.api.analysis.report import Column, Table
from painter.api.analysis.sections import USUAL_STEPS, Choices
from painter.base.arrays import Array
from painter.gui.chain.blocks import as_figure, draw_axes
from painter.gui.chain.canvas import FigureCanvas, faded, polygon
from painter.gui.chain.chart import Figure
from painter.gui.chain.view import ChainView, Controls, Plan, StartBox, set_quietly
from painter.gui.widgets.basic import push_button
from painter.markov.analysis.forecast import forecasts

SLID_STEPS, MOST_STEPS = 40, 1_000
FEWEST_PLOTTED, MOST_PLOTTED = 16, 120  # steps of a forecast
POINTS = 8_000  # of simulated walks, drawn in all
USUAL_WALKS, USUAL_LENGTH = 40, 150
KEY = 190
SETTLING = 0.1  # the first part of a walk swings too widely to set the scale


class ForecastView(ChainView):
    title, name = "Forecast", "forecast"

    def make_controls(self) -> Controls:
        self.start, self.other = self.state_choice("Start from"), self.state_choice("Mix with")
        self.part = self.number("The other's part of the mix", 0, 100, 50)
        self.part.setSuffix("%")
        self.steps, self.slid = self.number("Steps", 0, MOST_STEPS, USUAL_STEPS), self.slider("Steps", SLID_STEPS, 200)
        self.slid.valueChanged.connect(self.steps.setValue)
        self.start.activated.connect(self._select_start)
        self._followed: object = ()
        mix = "Start from", self.start, "mixed with", self.other, self.part
        return [*mix, 16, "n", self.slid, self.steps, 12, self.fractions_switch()]

    def fit_controls(self, analysis: Analysis) -> None:
        self.start.offer(analysis.chain.states, analysis.colors)
        self.other.offer(analysis.chain.states, analysis.colors, "nothing")

    def _select_start(self) -> None:
        if (analysis := self.focus.analysis) and self.start.state in analysis.chain.names:
            self.focus.select(self.start.state)

    def plan(self, analysis: Analysis) -> Plan:
        if self._followed != (following := (self.focus.name, analysis.start_state, analysis.artist.name)):
            self._followed = following
            self.start.show_state(_usual_start(analysis, self.focus.name or analysis.start_state))
        start, other, part = self.start.currentText(), self.other.state, self.part.value() / 100
        self.part.setEnabled(other is not None)
        set_quietly(self.slid, self.steps.value())
        mix = start if other is None or other == start else {start: 1 - part, other: part}
        return partial(self.figure, replace(analysis, start=mix), self.choices(self.steps.value()))

    @staticmethod
    def figure(analysis: Analysis, choices: Choices) -> Figure:
        analysis = replace(analysis, start=analysis.start or _usual_start(analysis, choices.selected))
        section, steps = sections.forecast(analysis, choices), USUAL_STEPS if choices.steps is None else choices.steps
        last = FEWEST_PLOTTED if steps <= FEWEST_PLOTTED else np.clip(steps, SLID_STEPS, MOST_PLOTTED)
        course = np.array(list(islice(forecasts(analysis.chain, analysis.opening), last + 1)))
        power, chances = section.blocks
        return as_figure(section, [[partial(_draw_course, analysis, course, steps), *power], chances])


def _usual_start(analysis: Analysis, chosen: str | None) -> str:
    """Unless one was chosen, a transient state if there is any: from an absorbing one, nothing happens."""
    chain = analysis.chain
    if chosen not in chain.names and (absorbed := analysis.absorption):
        return chain.states[absorbed.transient[len(absorbed.transient) // 2]]
    return words.state_to_explain(analysis, chosen)


def _draw_course(analysis: Analysis, course: Array, steps: int, canvas: FigureCanvas, box: QRectF) -> None:
    chain, last = analysis.chain, len(course) - 1
    canvas.text(QRectF(0, 0, box.width(), 16), "xTⁿ: each chance, step by step", bold=True)
    plot = draw_axes(canvas, box.adjusted(0, 20, -20, 0), last, course.max(), "Steps ahead, n")
    with canvas.within(plot.box.adjusted(-2, -2, 2, 2)):
        for place, state in sorted(enumerate(chain.states), key=lambda pair: pair[1] == canvas.selected):
            chosen, named = state == canvas.selected, state in chain.names
            color = faded(canvas.line_color(state), 1 if chosen or canvas.selected not in chain.names else 0.4)
            width = 2.6 if chosen else 1.8 if named and len(chain.states) <= 14 else 1
            canvas.line(plot.points(range(last + 1), course[:, place]), color, width, () if named else (2, 2))
            if chosen:
                canvas.line(plot.points([0, last], analysis.long_run[place]), canvas.theme.text, 1, (4, 4))
        canvas.rule(plot.x(min(steps, 2 * last)), plot.box.top(), 1, plot.box.height(), canvas.theme.accent)


class ConvergenceView(ChainView):
    title, name = "Convergence", "convergence"

    def make_controls(self) -> Controls:
        self.walks, self.steps = (
            self.number("Walks", 1, 200, USUAL_WALKS),
            self.number("Steps", 2, 20_000, USUAL_LENGTH),
        )
        self.steps.setSingleStep(50)
        self.seed, self.start, again = 0, StartBox(self.focus), push_button("Simulate again", self._again)
        return ["Start from", self.start, 8, "Walks", self.walks, 8, "Steps", self.steps, 8, again]

    def fit_controls(self, analysis: Analysis) -> None:
        self.start.follow(analysis)

    def _again(self) -> None:
        self.seed += 1
        self.changed.emit()

    def plan(self, analysis: Analysis) -> Plan:
        return partial(self.figure, analysis, self.choices(self.steps.value()), self.walks.value(), self.seed)

    @staticmethod
    def figure(analysis: Analysis, choices: Choices, walks: int = USUAL_WALKS, seed: int = 0) -> Figure:
        chain, step, name = (
            analysis.chain,
            words.nouns(analysis).step,
            words.state_to_explain(analysis, choices.selected),
        )
        steps = USUAL_LENGTH if choices.steps is None else choices.steps
        runs, place = analysis.running_shares(name, walks, steps, seed), chain.names.index(name)
        mean, final, share = runs.mean(0), runs[:, -1], analysis.shares[place]
        said = (
            f"Each thin line is the share of {called(name)} so far in one simulated walk"
            f"{', which starts over at END' * chain.tokens}. After {several(steps, step)} they range from "
            f"{percent(final.min())} to {percent(final.max())}, and average {percent(mean[-1])}, against a long-run "
            f"share of {percent(share)}."
        )
        if len(chain.restarting.closed_classes) > 1:
            said += f" Each walk stays in one closed class, so that is their average {words.starting(analysis)}."
        shown = np.unique(np.linspace(0, steps - 1, np.clip(POINTS // walks, 2, 600)).round().astype(int))
        top = max(np.quantile(runs[:, shown[int(SETTLING * len(shown)) :]], 0.995), 1.6 * share, 0.02)

        def draw(canvas: FigureCanvas) -> None:
            room, theme, own = canvas.bounds, canvas.theme, canvas.line_color(name)
            canvas.name(QRectF(0, 0, room.width(), 16), name, words=f"Running share of {called(name)}")
            plot = draw_axes(canvas, room.adjusted(0, 22, -KEY, 0), steps, top, f"{step.capitalize()}s so far")
            thin = faded(own, min(0.9, 0.16 + 1.6 / walks**0.5)), 1 / canvas.scale
            lines: list[tuple[str, Array, tuple]] = [
                (f"Each of {several(walks, 'walk')}", runs[:, shown], thin),
                (f"Their mean, {percent(mean[-1])}", mean[None, shown], (theme.text, 2.4)),
                (f"Long run, {percent(share)}", share[None], (theme.accent, 1.8, (5, 4))),
            ]
            if chain.observed is not None:
                observed = chain.observed[place]
                lines.append((f"Observed, {percent(observed)}", observed[None], (theme.text, 1.8, (1, 3))))
            for number, (title, courses, pen) in enumerate(lines):
                with canvas.within(plot.box.adjusted(0, -1, 0, 2)):
                    for course in courses:
                        canvas.line(plot.points(shown + 1, course), *pen)
                left, y = plot.box.right() + 16, plot.box.top() + 22 * number + 8
                canvas.line(polygon(np.array([0, 24]) + complex(left, y)), *pen)
                canvas.text(QRectF(left + 31, y - 8, KEY - 47, 16), title)

        titles = "step", "mean", *(f"walk_{number + 1}" for number in range(walks))
        return Figure(said, draw, Table([*map(Column, titles, [range(1, steps + 1), mean, *runs])]).numbers)
