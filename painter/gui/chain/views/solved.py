"""The views that show one section of the report, with a control or two."""

from functools import partial

import numpy as np

from painter.api.analysis import Analysis, sections
from painter.api.analysis.report import Section, eigenvalue
from painter.base import limits
from painter.gui.chain.blocks import Drawing
from painter.gui.chain.boxes import Box
from painter.gui.chain.canvas import CENTER, FigureCanvas, faded
from painter.gui.chain.view import ChainView, ChoiceBox, Controls, OfSamples, Plan, StartBox, StateBox, fractions_switch
from painter.gui.widgets.basic import frame, push_button, row
from painter.markov.chain import START
from painter.readers.reading import AUTO

FEW_EIGENVALUES = 40


class SteadyView(ChainView):
    title, name, figure = "Steady state", "steady", sections.steady_state

    def make_controls(self) -> Controls:
        self.start = StartBox(self.focus)
        self._starting = frame(row("Start from", self.start))
        return [self._starting]

    def fit(self, analysis: Analysis) -> None:
        super().fit(analysis)
        self._starting.setVisible(len(analysis.chain.closed_classes) > 1)


class FirstPassageView(ChainView):
    """Once a state to reach is chosen, it shows the chances of that."""

    def make_controls(self) -> Controls:
        self.fractions = fractions_switch()
        self.reach, self.before = StateBox("Reach", "choose a state"), StateBox("Before", "no other")
        return [self.fractions, 16, "Or the chance of reaching", self.reach, "before", self.before]

    def plan(self, analysis: Analysis) -> Plan:
        if state := self.reach.value():
            return partial(sections.reach, analysis, self.choices().fractions, state, self.before.value())
        return super().plan(analysis)


class AbsorptionView(FirstPassageView):
    title, name, figure = "Absorption", "absorption", sections.absorption
    applies = staticmethod(lambda analysis: analysis.chain.closed_classes != analysis.chain.classes)


class PassageView(FirstPassageView):
    title, name, figure = "Passage times", "passage", sections.passage_times
    applies = staticmethod(lambda analysis: analysis.has_passage_times)


class FactsView(ChainView):
    title, name, figure = "Facts", "facts", sections.facts


def _eigenvalues(analysis: Analysis, choices: sections.Choices) -> Section:
    section, values = sections.eigenvalues(analysis, choices), analysis.spectrum or []

    def draw(canvas: FigureCanvas, box: Box) -> Box:
        radius = min(box.width, box.height) / 2 - 24
        for text, way in {"1": 1, "−1": -1, "i": -1j, "−i": 1j}.items():
            canvas.line(box.middle + np.array([0, way * radius]), canvas.theme.line)
            canvas.note(Box.around(box.middle + way * (radius + 16), 12), text, CENTER)
        canvas.frame(Box.around(box.middle, radius), canvas.theme.muted, 1.2, radius)
        for value in values:
            dot = Box.around(box.middle + radius * value.conjugate(), 5.5 if len(values) <= FEW_EIGENVALUES else 3)
            canvas.fill(dot, faded(canvas.theme.accent, 0.8), radius)
            canvas.hotspot(dot.inset(-2), eigenvalue(value))
        return box

    return section._replace(blocks=[[Drawing(draw), *line] for line in section.blocks])


class EigenvaluesView(ChainView):
    title, name, figure = "Eigenvalues", "eigenvalues", _eigenvalues


class MemoryView(OfSamples):
    title, name, figure, options = "Memory test", "memory", sections.memory, ("following",)

    def make_controls(self) -> Controls:
        self.following = StateBox("Next", "most telling", [START])
        return ["Next", self.following, 8, "Select a state to see only the rows in which it is current."]


class OrderView(OfSamples):
    title, name, figure = "Order", "order", sections.orders

    def make_controls(self) -> Controls:
        self.order = ChoiceBox("Order", {f"Order {order}": order for order in range(1, limits.ORDER + 1)})
        self.order.activated.connect(lambda: self.focus.set_order(self.order.value()))
        return ["Paint and explain at", self.order, push_button("Auto", partial(self.focus.set_order, AUTO))]

    def fit(self, analysis: Analysis) -> None:
        self.order.show_value(analysis.artist.order)
