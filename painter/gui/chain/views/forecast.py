"""Shares step by step: a forecast as n grows, and one color's running share in many simulated walks."""

from dataclasses import replace
from itertools import islice

import numpy as np

from painter.api.analysis import Analysis, sections, words
from painter.api.analysis.report import Column, Section, Table, called, percent, several
from painter.gui.chain.blocks import Drawing, draw_axes
from painter.gui.chain.canvas import Box, FigureCanvas, faded
from painter.gui.chain.view import ChainView, Controls, Plan, StartBox, StateBox, fractions_switch, number, slider_for
from painter.gui.widgets.basic import push_button
from painter.markov.chain import TOKENS

USUAL_STEPS, SLID_STEPS, MOST_STEPS = 2, 40, 1_000
FEWEST_PLOTTED, MOST_PLOTTED = 16, 120  # steps of a forecast
POINTS = 8_000  # of simulated walks, drawn in all
USUAL_WALKS, USUAL_LENGTH = 40, 150
KEY = 190
SETTLING = 0.1  # the first part of a walk swings too widely to set the scale


def _usual_start(analysis: Analysis, chosen: str | None) -> str:
    """Unless one was chosen, a transient state if there is any: from an absorbing one, nothing happens."""
    if chosen not in analysis.chain.names and (absorbed := analysis.absorption):
        return analysis.chain.states[absorbed.transient[len(absorbed.transient) // 2]]
    return words.state_to_explain(analysis, chosen)


def _forecast(analysis: Analysis, choices: sections.Choices, steps: int = USUAL_STEPS) -> Section:
    analysis = replace(analysis, start=analysis.start or _usual_start(analysis, choices.selected))
    chain, section = analysis.chain, sections.forecast(analysis, choices, steps)
    last = FEWEST_PLOTTED if steps <= FEWEST_PLOTTED else np.clip(steps, SLID_STEPS, MOST_PLOTTED)
    course = np.array(list(islice(chain.forecasts(analysis.opening), last + 1)))

    def draw(canvas: FigureCanvas, box: Box) -> Box:
        plot = box.but(width=box.width - 20)
        point = draw_axes(canvas, plot, last, course.max(), "Steps ahead, n")
        for place, state in sorted(enumerate(chain.states), key=lambda pair: pair[1] == canvas.selected):
            chosen, named = state == canvas.selected, state in chain.names
            color = faded(canvas.line_color(state), 1 if chosen or canvas.selected not in chain.names else 0.4)
            width = 2.6 if chosen else 1.8 if named and chain.size <= 14 else 1
            canvas.line(point(np.arange(last + 1), course[:, place]), color, width, () if named else (2, 2))
            if chosen:
                canvas.line(point(np.array([0, last]), analysis.long_run[place]), canvas.theme.text, 1, (4, 4))
        if steps <= last:
            canvas.fill(plot.but(left=point(steps, 0).real, width=1), canvas.theme.accent)
        return box

    power, chances = section.blocks
    return section._replace(blocks=[[Drawing(draw, "xTⁿ: each chance, step by step"), *power], chances])


class ForecastView(ChainView):
    title, name, figure, options = "Forecast", "forecast", _forecast, ("steps",)
    _followed: object = None

    def make_controls(self) -> Controls:
        self.start, self.other = StateBox("Start from"), StateBox("Mix with", "nothing")
        self.part = number("The other's part of the mix", 0, 100, 50, suffix="%")
        self.steps = number("Steps", 0, MOST_STEPS, USUAL_STEPS)
        self.fractions = fractions_switch()
        self.start.activated.connect(self._select_start)
        mix = "Start from", self.start, "mixed with", self.other, self.part
        return [*mix, 16, "n", slider_for(self.steps, SLID_STEPS, 200), self.steps, 12, self.fractions]

    def _select_start(self) -> None:
        if self.start.value() not in TOKENS:
            self.focus.select(self.start.value())

    def plan(self, analysis: Analysis) -> Plan:
        if self._followed != (following := (self.focus.name, analysis.start_state, analysis.artist.name)):
            self._followed = following
            self.start.show_value(_usual_start(analysis, self.focus.name or analysis.start_state))
        start, other, part = self.start.value(), self.other.value(), self.part.value() / 100
        self.part.setEnabled(other is not None)
        return super().plan(
            replace(analysis, start=start if other in (None, start) else {start: 1 - part, other: part})
        )


def _convergence(
    analysis: Analysis, choices: sections.Choices, steps: int = USUAL_LENGTH, walks: int = USUAL_WALKS, seed: int = 0
) -> Section:
    chain, step, name = analysis.chain, analysis.noun.step, words.state_to_explain(analysis, choices.selected)
    runs, place = analysis.running_shares(name, walks, steps, seed), chain.names.index(name)
    mean, final, share = runs.mean(0), runs[:, -1], analysis.shares[place]
    said = (
        f"Each thin line is the share of {called(name)} so far in one simulated walk"
        f"{', which starts over at END' * chain.tokens}. After {several(steps, step)} they range from "
        f"{percent(final.min())} to {percent(final.max())}, and average {percent(mean[-1])}, against a long-run "
        f"share of {percent(share)}."
    )
    if chain.restarting.splits:
        said += f" Each walk stays in one closed class, so that is their average {words.starting(analysis)}."
    shown = np.unique(np.linspace(0, steps - 1, min(POINTS // walks, 600), dtype=int))
    top = max(np.quantile(runs[:, shown[int(SETTLING * len(shown)) :]], 0.995), 1.6 * share, 0.02)

    def draw(canvas: FigureCanvas, box: Box) -> Box:
        plot, theme = box.but(), canvas.theme
        key = plot.cut_right(KEY).inset(16, 0)
        point = draw_axes(canvas, plot, steps, top, f"{step.capitalize()}s so far")
        thin = faded(canvas.line_color(name), min(0.9, 0.16 + 1.6 / walks**0.5))
        lines: dict[str, tuple] = {
            f"Each of {several(walks, 'walk')}": (runs[:, shown], thin, 1 / canvas.scale),
            f"Their mean, {percent(mean[-1])}": ([mean[shown]], theme.text, 2.4),
            f"Long run, {percent(share)}": ([share], theme.accent, 1.8, (5, 4)),
        }
        if (observed := chain.observed) is not None:
            lines[f"Observed, {percent(observed[place])}"] = [observed[place]], theme.text, 1.8, (1, 3)
        for title, (courses, *pen) in lines.items():
            with canvas.within(plot.inset(-1)):
                for course in courses:
                    canvas.line(point(shown + 1, course), *pen)
            line = key.cut_top(22)
            canvas.line(line.cut_left(31).middle + np.array([-15, 9]), *pen)
            canvas.text(line, title)
        return box

    titles = "step", "mean", *(f"walk_{walk + 1}" for walk in range(walks))
    table = Table([*map(Column, titles, [range(1, steps + 1), mean, *runs])])
    return Section("", said, [[Drawing(draw, f"Running share of {called(name)}")]], numbers=table.numbers)


class ConvergenceView(ChainView):
    title, name, figure, options = "Convergence", "convergence", _convergence, ("steps", "walks", "seed")

    def make_controls(self) -> Controls:
        self.walks, self.seed = number("Walks", 1, 200, USUAL_WALKS), number("Seed", 0, 9_999, 0)
        self.steps = number("Steps", 2, 20_000, USUAL_LENGTH, singleStep=50)
        again = push_button("Simulate again", self.seed.stepUp)
        return [
            "Start from",
            StartBox(self.focus),
            8,
            "Walks",
            self.walks,
            8,
            "Steps",
            self.steps,
            8,
            "Seed",
            self.seed,
            again,
        ]
