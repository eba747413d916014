"""Facts: expected length, entropy rate, mixing time and reversibility, and each color's mean run and return time."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import amount, percent, several
from painter.api.analysis.tables import Table, table_of
from painter.api.analysis.words import Fact
from painter.gui.chain.canvas import LARGE, NORMAL, FigureCanvas
from painter.gui.chain.chart import Figure
from painter.gui.chain.table import bars_column, draw_table, names_column
from painter.gui.chain.view import ChainView, Plan, state_to_explain

CARD_TOP = 63  # the name and the figure, above the meaning
GAP = 12


class FactsView(ChainView):
    title = "Facts"

    def plan(self, analysis: Analysis) -> Plan:
        return partial(figure, analysis, state_to_explain(analysis, self.focus.name))


def figure(analysis: Analysis, name: str) -> Figure:
    chain, step, facts = analysis.chain, words.nouns(analysis).step, words.facts(analysis)
    facts = [fact for fact in facts if fact.name != "Expected length" or chain.tokens]
    run, back = (values[chain.names.index(name)] for values in (analysis.mean_runs, analysis.return_times))
    said = f"Once a walk reaches {name}, it " + (
        "stays for good." if np.isinf(run) else f"stays for {several(run, step)} on average."
    )
    if np.isinf(back):
        said += " It may never come back, so its return time is infinite."
    else:
        said += f" One {step} of {name} follows another every {several(back, step)} on average"
        said += ": one over its steady share." if len(chain.closed_classes) == 1 else "."

    def table() -> Table:
        each = table_of(
            state=chain.names, share=analysis.shares, mean_run=analysis.mean_runs, return_time=analysis.return_times
        )
        return [*each, [], *([fact.name, fact.value] for fact in facts)]

    return Figure(said, partial(_draw, analysis, facts), table)


def _draw(analysis: Analysis, facts: list[Fact], canvas: FigureCanvas) -> None:
    width = (canvas.bounds.width() + GAP) / len(facts) - GAP
    height = CARD_TOP + 11 + max(canvas.paragraph_height(fact.meaning, width - 28) for fact in facts)
    size = LARGE if all(canvas.width(fact.figure, LARGE) <= width - 28 for fact in facts) else NORMAL + 4
    for place, fact in enumerate(facts):
        card = QRectF(place * (width + GAP), 0, width, height)
        canvas.fill(card, canvas.theme.raised, 8, canvas.theme.line)
        line = QRectF(card.left() + 14, 11, width - 28, 14)
        canvas.text(line, fact.name, bold=True)
        canvas.text(line.adjusted(0, 18, 0, 34), fact.figure, size=size)
        canvas.paragraph(QRectF(line.left(), CARD_TOP, line.width(), height), fact.meaning)
    names, step = analysis.chain.names, words.nouns(analysis).step
    long_run = "in the long run" if len(analysis.chain.closed_classes) == 1 else words.starting(analysis)
    columns = [
        names_column(canvas, "", names.__getitem__, names),
        bars_column("Steady share", analysis.shares, percent, names, subtitle=long_run),
        bars_column("Mean run", analysis.mean_runs, amount, names, subtitle=f"{step}s in a row"),
        bars_column("Return time", analysis.return_times, amount, names, subtitle=f"{step}s from one to the next"),
    ]
    canvas.used_height = draw_table(
        canvas, canvas.bounds.adjusted(0, height + GAP, 0, 0), columns, len(names), names.__getitem__
    )
