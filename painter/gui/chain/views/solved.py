"""The views that show one section of the report, with a control or two."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from painter.api.analysis import Analysis, sections, words
from painter.api.analysis.numbers import eigenvalue
from painter.api.analysis.sections import Choices
from painter.base import limits
from painter.gui.chain.blocks import as_figure
from painter.gui.chain.canvas import CENTER, FigureCanvas, around, faded, inset
from painter.gui.chain.chart import Figure
from painter.gui.chain.view import ChainView, Controls, Plan, StartBox, has_samples
from painter.gui.widgets.basic import push_button
from painter.gui.widgets.text import label
from painter.readers.reading import AUTO

FEW_EIGENVALUES = 40


class SteadyView(ChainView):
    title, name, figure = "Steady state", "steady", staticmethod(sections.steady_state)

    def make_controls(self) -> Controls:
        self.start_label, self.start = label("Start from"), StartBox(self.focus)
        return [self.start_label, self.start]

    def fit_controls(self, analysis: Analysis) -> None:
        self.start.follow(analysis)
        for control in (self.start_label, self.start):
            control.setVisible(len(analysis.chain.closed_classes) > 1)


class FirstPassageView(ChainView):
    """Once a state to reach is chosen, it shows the chances of that."""

    def make_controls(self) -> Controls:
        self.reach, self.before = self.state_choice("Reach"), self.state_choice("Before")
        return [self.fractions_switch(), 16, "Or the chance of reaching", self.reach, "before", self.before]

    def fit_controls(self, analysis: Analysis) -> None:
        self.reach.offer(analysis.chain.states, analysis.colors, "choose a state")
        self.before.offer(analysis.chain.states, analysis.colors, "no other")

    def plan(self, analysis: Analysis) -> Plan:
        if self.reach.state is None:
            return super().plan(analysis)
        return partial(sections.reach, analysis, self.choices(), self.reach.state, self.before.state)


class AbsorptionView(FirstPassageView):
    title, name, figure = "Absorption", "absorption", staticmethod(sections.absorption)

    @staticmethod
    def applies(analysis: Analysis) -> bool:
        return len(analysis.chain.closed_classes) < len(analysis.chain.classes)


class PassageView(FirstPassageView):
    title, name, figure = "Passage times", "passage", staticmethod(sections.passage_times)

    @staticmethod
    def applies(analysis: Analysis) -> bool:
        return analysis.has_passage_times


class FactsView(ChainView):
    title, name, figure = "Facts", "facts", staticmethod(sections.facts)


class EigenvaluesView(ChainView):
    title, name = "Eigenvalues", "eigenvalues"

    @staticmethod
    def figure(analysis: Analysis, choices: Choices) -> Figure:
        section = sections.eigenvalues(analysis, choices)
        return as_figure(section, [[partial(_draw_circle, analysis), *line] for line in section.blocks])


def _draw_circle(analysis: Analysis, canvas: FigureCanvas, box: QRectF) -> None:
    middle, radius = complex(box.center().x(), box.center().y()), min(box.width(), box.height()) / 2 - 24
    circle, values = around(middle, radius), analysis.spectrum or []
    canvas.rule(circle.left(), middle.imag, 2 * radius, 1)
    canvas.rule(middle.real, circle.top(), 1, 2 * radius)
    canvas.frame(circle, canvas.theme.muted, 1.2, radius)
    for text, direction in (("1", 1), ("−1", -1), ("i", -1j), ("−i", 1j)):
        canvas.note(around(middle + direction * (radius + 16), 12), text, CENTER)
    for value in values:
        dot = around(middle + radius * np.conj(complex(value)), 5.5 if len(values) <= FEW_EIGENVALUES else 3)
        canvas.fill(dot, faded(canvas.theme.accent, 0.8), dot.width() / 2)
        canvas.hotspot(inset(dot, -2), eigenvalue(value))


class MemoryView(ChainView):
    title, name, figure, applies = "Memory test", "memory", staticmethod(sections.memory), staticmethod(has_samples)

    def make_controls(self) -> Controls:
        self.following, self.hint = self.state_choice("Next"), label("", "note")
        return ["Next", self.following, 8, self.hint]

    def fit_controls(self, analysis: Analysis) -> None:
        self.hint.setText(f"Select a {words.nouns(analysis).state} to see only the rows in which it is current.")
        self.following.offer(analysis.chain.states[analysis.chain.tokens :], analysis.colors, "most telling")

    def plan(self, analysis: Analysis) -> Plan:
        return partial(sections.memory, analysis, self.choices(), self.following.state)


class OrderView(ChainView):
    title, name, figure, applies = "Order", "order", staticmethod(sections.orders), staticmethod(has_samples)

    def make_controls(self) -> Controls:
        self.order = self.choice("Order", *(f"Order {order}" for order in range(1, limits.ORDER + 1)))
        self.order.activated.connect(lambda place: self.focus.set_order(place + 1))
        return ["Paint and explain at", self.order, push_button("Auto", partial(self.focus.set_order, AUTO))]

    def fit_controls(self, analysis: Analysis) -> None:
        self.order.setCurrentIndex(analysis.artist.order - 1)
