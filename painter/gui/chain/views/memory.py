"""The memory test: P(next | current) against P(next | current, previous)."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, QRectF

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import decimal
from painter.api.analysis.tables import memory_table
from painter.gui.chain.canvas import NORMAL, RIGHT, FigureCanvas
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.table import TableColumn, draw_table, names_column, words_column
from painter.gui.chain.view import ChainView, Plan
from painter.gui.widgets.basic import STRETCH
from painter.gui.widgets.text import label
from painter.markov.analysis.facts import wilson

IN_ORDER = 12  # more rows than this are ranked by how much they differ
MOST_ROWS = 300


class Run(NamedTuple):
    deviation: float
    previous: str
    current: str
    following: str
    seen: int
    total: int
    alone: float  # P(next | current)


class MemoryView(ChainView):
    title = "Memory test"

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.following = self.state_choice("Next")
        self.hint = label("", "note")
        self.controls = [label("Next"), self.following, 8, self.hint, STRETCH]

    @staticmethod
    def applies(analysis: Analysis) -> bool:
        return bool(analysis.samples)

    def fit_controls(self, analysis: Analysis) -> None:
        chain = analysis.chain
        self.hint.setText(f"Select a {words.nouns(analysis).state} to see only the rows in which it is current.")
        self.following.offer(chain.states[chain.inner.start :], analysis.colors, "most telling")

    def plan(self, analysis: Analysis) -> Plan:
        return partial(figure, analysis, self.focus.name, self.following.state)


def figure(analysis: Analysis, selected: str | None, following: str | None) -> Figure:
    tables, runs = analysis.memory.tables, []
    for current, table in tables.items():
        if (selected in tables and current != selected) or following not in (None, *table.following):
            continue
        totals, alone, deviation = table.counts.sum(1).tolist(), table.given_current.tolist(), table.deviation
        if following is not None or len(alone) == 2:  # of two followers, either tells as much
            columns = [1 if following is None else table.following.index(following)] * len(totals)
        else:
            columns = deviation.argmax(1).tolist()
        runs += [
            Run(
                deviation[row, at],
                table.previous[row],
                current,
                table.following[at],
                table.counts[row, at],
                totals[row],
                alone[at],
            )
            for row, at in enumerate(columns)
        ]
    shown = sorted(runs, reverse=True)[:MOST_ROWS] if len(runs) > IN_ORDER else runs
    draw = partial(_draw, words.memory_verdict(analysis), shown, len(runs))
    return Figure(words.about_memory(analysis), draw, partial(memory_table, analysis))


def _draw(verdict: str, runs: list[Run], count: int, canvas: FigureCanvas) -> None:
    title = QRectF(8, 0, canvas.bounds.width() - 16, 20)
    canvas.text(title, verdict, size=NORMAL + 2, bold=True)
    if not runs:
        canvas.note(title.translated(0, 30), "The samples hold no such run of three.")
        return
    if count > IN_ORDER:
        canvas.note(title, f"{len(runs):,} of {count:,} pairs, those that differ most first", RIGHT)
    totals = np.array([run.total for run in runs])
    both = np.array([run.seen for run in runs]) / totals
    low, high = wilson(both, totals)
    top = max(high.max(), *(run.alone for run in runs))

    def bars(canvas: FigureCanvas, box: QRectF, row: int) -> None:
        unit, thickness, middle = box.width() / top, box.height() * 0.27, box.center().y()
        canvas.fill(
            QRectF(box.left(), middle - thickness - 1, runs[row].alone * unit, thickness), canvas.theme.faint, 1.5
        )
        canvas.fill(QRectF(box.left(), middle + 0.5, both[row] * unit, thickness), canvas.theme.accent, 1.5)
        canvas.rule(
            box.left() + low[row] * unit, middle + thickness / 2, (high[row] - low[row]) * unit, 1, canvas.theme.text
        )
        for bound in (low[row], high[row]):
            canvas.rule(box.left() + bound * unit, middle + thickness / 2 - 2, 1, 5, canvas.theme.text)

    def names(title: str, states: list[str]) -> TableColumn:
        return names_column(canvas, title, states.__getitem__, list(set(states)))

    most = f"{max(run.seen for run in runs):,} of {totals.max():,}"
    columns = [
        names("Previous", [run.previous for run in runs]),
        names("Current", [run.current for run in runs]),
        names("Next", [run.following for run in runs]),
        words_column("Count", lambda row: f"{runs[row].seen:,} of {runs[row].total:,}", canvas.width(most, NORMAL)),
        words_column("P(next | current)", lambda row: decimal(runs[row].alone), 100, "gray bar"),
        words_column("P(next | both)", lambda row: decimal(both[row]), 90, "orange bar"),
        TableColumn("No memory: alike", bars, subtitle="with 95% interval"),
    ]
    draw_table(canvas, canvas.bounds.adjusted(0, 28, 0, 0), columns, len(runs))
