"""Convergence: one color's running share in many simulated walks."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QColor

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import percent, several
from painter.api.analysis.tables import table_of
from painter.base.arrays import Array
from painter.gui.chain.canvas import FigureCanvas, faded, polygon
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.plot import draw_axes
from painter.gui.chain.view import ChainView, Plan, StartBox, state_to_explain
from painter.gui.widgets.basic import STRETCH, push_button
from painter.gui.widgets.text import label

POINTS = 8_000  # drawn in all
USUAL_WALKS, USUAL_STEPS = 40, 150
KEY = 190
STEADY = "Steady state"
SETTLING = 0.1  # the first part of a walk swings too widely to set the scale


class LineStyle(NamedTuple):
    title: str
    color: QColor
    width: float
    dashes: tuple[float, ...] = ()


class ConvergenceView(ChainView):
    title = "Convergence"

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.walks, self.steps = self.number("Walks", 1, 200, USUAL_WALKS), self.number("Steps", 2, 20_000, USUAL_STEPS)
        self.steps.setSingleStep(50)
        self.seed = 0
        again = push_button("Simulate again", self._again)
        self.start = StartBox(focus)
        self.controls = [
            label("Start from"),
            self.start,
            8,
            label("Walks"),
            self.walks,
            8,
            label("Steps"),
            self.steps,
            8,
            again,
            STRETCH,
        ]

    def fit_controls(self, analysis: Analysis) -> None:
        self.start.follow(analysis)

    def _again(self) -> None:
        self.seed += 1
        self.changed.emit()

    def plan(self, analysis: Analysis) -> Plan:
        name = state_to_explain(analysis, self.focus.name)
        return partial(figure, analysis, name, self.walks.value(), self.steps.value(), self.seed)


def figure(analysis: Analysis, name: str, walks: int = USUAL_WALKS, steps: int = USUAL_STEPS, seed: int = 0) -> Figure:
    chain, noun = analysis.chain, words.nouns(analysis)
    runs, place = analysis.running_shares(name, walks, steps, seed), chain.names.index(name)
    mean, final = runs.mean(0), runs[:, -1]
    levels = {STEADY: analysis.shares[place]} | ({} if chain.observed is None else {"Observed": chain.observed[place]})
    restarting = ", which starts over at END" if chain.tokens else ""
    said = (
        f"Each thin line is the share of {name} so far in one simulated walk{restarting}. "
        f"After {several(steps, noun.step)} they range from {percent(final.min())} to {percent(final.max())}, "
        f"and average {percent(mean[-1])}, against a steady state of {percent(analysis.shares[place])}."
    )
    if len(chain.closed_classes) > 1:
        said += f" Each walk settles in one of several; that is their average {words.starting(analysis)}."
    shown = np.unique(np.linspace(0, steps - 1, min(max(POINTS // walks, 2), 600)).round().astype(int))
    top = max(np.quantile(runs[:, shown[int(SETTLING * len(shown)) :]], 0.995), 1.6 * max(levels.values()), 0.02)
    return Figure(
        said,
        partial(_draw, name, shown + 1, runs[:, shown], mean[shown], top, levels, noun.step),
        lambda: table_of(
            step=np.arange(1, steps + 1), mean=mean, **{f"walk_{n}": run for n, run in enumerate(runs, 1)}
        ),
    )


def _draw(
    name: str,
    steps: Array,
    runs: Array,
    mean: Array,
    top: float,
    levels: dict[str, float],
    unit: str,
    canvas: FigureCanvas,
) -> None:
    room, last = canvas.bounds, steps[-1]
    canvas.name(QRectF(0, 0, room.width(), 16), name, words=f"Running share of {name}")
    plot = draw_axes(canvas, room.adjusted(0, 22, -KEY, 0), last, top, f"{unit.capitalize()}s so far")
    thin = faded(canvas.line_color(name), min(0.9, 0.16 + 1.6 / len(runs) ** 0.5))
    styles = [LineStyle(f"Their mean, {percent(mean[-1])}", canvas.theme.text, 2.4)]
    courses = [plot.points(steps, mean)]
    for title, share in levels.items():
        color, dashes = (canvas.theme.accent, (5, 4)) if title == STEADY else (canvas.theme.text, (1, 3))
        styles.append(LineStyle(f"{title}, {percent(share)}", color, 1.8, dashes))
        courses.append(plot.points([0, last], [share, share]))
    with canvas.within(plot.box.adjusted(0, -1, 0, 2)):
        for run in runs:
            canvas.line(plot.points(steps, run), thin, 1 / canvas.scale)
        for course, style in zip(courses, styles, strict=True):
            canvas.line(course, style.color, style.width, style.dashes)
    each = LineStyle(f"Each of {several(len(runs), 'walk')}", canvas.line_color(name), 1)
    for number, style in enumerate([each, *styles]):
        line = QRectF(plot.box.right() + 16, plot.box.top() + 22 * number, KEY - 16, 16)
        sample = polygon(np.array([0, 24]) + line.left(), np.full(2, line.center().y()))
        canvas.line(sample, style.color, style.width, style.dashes)
        canvas.text(line.adjusted(31, 0, 0, 0), style.title)
