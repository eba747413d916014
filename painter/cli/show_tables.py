"""Lays out a chain for the terminal: sentences, and tables with a swatch beside each name."""

from collections.abc import Iterable

import numpy as np
from rich.text import Text

from painter.api.analysis import Analysis, tables, words
from painter.api.analysis.numbers import (
    amount,
    chance,
    decimal,
    eigenvalue,
    figure,
    percent,
    raised,
    readable,
    several,
    unknowns,
)
from painter.base.arrays import Array
from painter.cli.page import WIDEST_SQUARE, TerminalPage
from painter.cli.terminal import printable
from painter.markov.analysis.forecast import forecast

FOLLOWERS = 3
LONGEST_LIST = 40


class Report(TerminalPage):
    def __init__(self, analysis: Analysis, fractions: bool = False) -> None:
        """With `fractions`, the matrix and the forecasts are exact too, where they can be."""
        super().__init__(analysis.colors)
        self.analysis, self.chain = analysis, analysis.chain
        self.exact = analysis.exact if fractions else None

    def add_chain(self) -> None:
        analysis, chain = self.analysis, self.chain
        self.heading(analysis.artist.name)
        self.say(": ".join(words.whose(analysis)) + ".")
        if analysis.artist.inferred:
            self.say("The order of the strokes is inferred, by tracing each picture from broad to fine.")
        for notice in words.notices(analysis):
            self.say(notice)
        if chain.order > 1:
            self._add_contexts()
        self._add_matrix()
        self._add_steady_state()
        self._add_passage()
        self.heading("Facts")
        self.table([[fact.name, fact.figure, fact.meaning] for fact in words.facts(analysis)], left=3, header=False)
        values = tables.eigenvalues_of(analysis)
        self.heading("Eigenvalues")
        self.say(", ".join(map(eigenvalue, values[:WIDEST_SQUARE])) + ", ..." * (len(values) > WIDEST_SQUARE))
        self.say(words.about_eigenvalues(analysis))

    def _add_passage(self) -> None:
        analysis, small = self.analysis, len(self.chain.states) <= WIDEST_SQUARE
        if analysis.absorption:
            self.heading("Absorption: where a walk ends, after how many steps, and its visits (the fundamental matrix)")
            header, *rows = tables.absorption_table(analysis)
            width = len(header) if small else min(len(self.chain.closed_classes) + 2, WIDEST_SQUARE)
            cells = [[self.name(name), *map(figure, row[: width - 1])] for name, *row in rows[:LONGEST_LIST]]
            self.table([["", *map(printable, header[1:width])], *cells])
            self.say(words.about_absorption(analysis, analysis.start_state) + " --json has the rest." * (not small))
        if small and analysis.has_passage_times:
            self.heading("Mean first passage times")
            self.square(self.chain.states, (map(figure, row[1:]) for row in tables.passage_table(analysis)[1:]))
            self.say(words.about_passage(analysis))

    def _add_contexts(self) -> None:
        chain = self.chain
        self.heading(f"Contexts of order {chain.order}: the rows that are sampled")
        counts = chain.rows.row_sums(chain.rows.count)
        shown = np.argsort(-chain.row_use, kind="stable")[:LONGEST_LIST]
        self._followers([(self.names(chain.context(row)), counts[row], chain.row(row)) for row in shown])
        if len(shown) < len(counts):
            self.say(f"These are the {len(shown)} commonest of {len(counts):,} contexts; --json has them all.")

    def _add_matrix(self) -> None:
        chain = self.chain
        title = "Pairwise summary" if chain.order > 1 else "Transition matrix"
        labels = [self.name(state) + " (assumed)" * (row in chain.assumed) for row, state in enumerate(chain.states)]
        if len(labels) > WIDEST_SQUARE:
            self.heading(f"{title}: the likeliest of each row (--json and -o have every cell)")
            self._followers(zip(labels, chain.counts.sum(1), chain.matrix, strict=True))
        else:
            matrix = readable(self.exact.matrix if self.exact else None, chain.matrix)
            for heading, cells, written in (("Counts", chain.counts, amount), (title, matrix, chance)):
                if cells.any():
                    self.heading(f"{heading}: from each row to each column")
                    rows = [[label, *map(written, row)] for label, row in zip(labels, cells, strict=True)]
                    self.table([["", *map(self.name, chain.states)], *rows])
        self.say(words.about_ends(self.analysis))

    def _followers(self, rows: Iterable[tuple[Text, float, Array]]) -> None:
        table: list[list[str | Text]] = [["After", "Count", "Next"]]
        for label, count, chances in rows:
            best = [place for place in np.argsort(-chances, kind="stable")[:FOLLOWERS] if chances[place]]
            likely = [self.name(self.chain.states[place]) + f" {percent(chances[place])}" for place in best]
            table.append([label, amount(count), *likely])
        self.table(table, left=2 + FOLLOWERS)

    def _add_steady_state(self) -> None:
        analysis, chain = self.analysis, self.chain
        self.heading("Steady state")
        self.say(words.about_structure(analysis))
        exact, symbols = analysis.exact_steady_states, unknowns(chain.states)
        if exact is not None or len(chain.closed_classes) > 1:
            for closed, row in zip(chain.closed_classes, chain.steady_states if exact is None else exact, strict=True):
                parts = (f"{symbols[i]} = {chance(row[i])}" for i in closed)
                self.say(f"xT = x at: {', '.join(parts)}")
        self.say(words.about_start(analysis))
        if chain.tokens:
            self.say("The shares below leave out START and END, so each is larger than its part of x.")
        table = {
            "Long-run share": (analysis.shares, decimal),
            "Observed": (chain.observed, decimal),
            "Observed area": (analysis.observed_area, decimal),
            "Mean run": (analysis.mean_runs, amount),
            "Return time": (analysis.return_times, amount),
        }
        cells = {name: list(map(written, values)) for name, (values, written) in table.items() if values is not None}
        rows = [
            [self.name(name), analysis.colors[name], *rest]
            for name, *rest in zip(chain.names, *cells.values(), strict=True)
        ]
        self.table([["", "", *cells], *rows])
        self.say(words.about_agreement(analysis))

    def add_orders(self) -> None:
        choice = self.analysis.orders
        self.heading("Choice of order")
        rows = [
            [
                f"{s.order}{' (chosen)' * (s.order == choice.best)}",
                f"{s.bits:.4f}",
                f"{s.contexts:,}",
                percent(s.forced),
            ]
            for s in choice.scores
        ]
        self.table([["Order", "Held-out bits", "Contexts", "Steps with no choice"], *rows])
        self.say(words.about_orders(self.analysis))

    def add_forecast(self, start: str, steps: int) -> None:
        analysis, chain = self.analysis, self.chain
        self.heading(f"Forecast: {several(steps, 'step')} after {start}")
        chances = forecast(chain, analysis.opening, steps)
        written = readable(self.exact.forecast(analysis.opening, steps) if self.exact else None, chances)
        steady = readable(self.exact.long_run(analysis.opening) if self.exact else None, analysis.long_run)
        rows = [
            [self.name(state), *map(chance, both)] for state, *both in zip(chain.states, written, steady, strict=True)
        ]
        self.table([["", "Chance", "Steady state"], *rows])
        self.say(words.about_forecast(analysis, start, steps, chances))
        if len(chain.states) <= WIDEST_SQUARE and steps > 1:
            self.heading(f"{raised(steps)}: each row is the forecast from that start")
            power = readable(self.exact.power(steps) if self.exact else None, analysis.power(steps))
            self.square(chain.states, (map(chance, row) for row in power))

    def add_memory(self) -> None:
        """The runs of three that differ most from what one step of memory predicts, in the order of the states."""
        self.heading(f"Memory test: {words.memory_verdict(self.analysis).lower()}")
        found = []
        for current, table in self.analysis.memory.tables.items():
            totals, alone, both = table.counts.sum(1), table.given_current, table.given_both
            deviation = table.deviation
            for cell in np.sort(np.argsort(-deviation, axis=None)[:LONGEST_LIST]):
                row, column = divmod(cell, len(alone))
                run = table.previous[row], current, table.following[column]
                figures = f"{totals[row]:,}", decimal(alone[column]), decimal(both[row, column])
                found.append((deviation[row, column], run, figures))
        kept = sorted(np.argsort([-deviation for deviation, *_ in found], kind="stable")[:LONGEST_LIST])
        header = ["Previous", "Current", "Next", "Count", "P(next | current)", "P(next | both)"]
        self.table([header, *([*map(self.name, found[place][1]), *found[place][2]] for place in kept)], left=3)
        if len(kept) < len(found):
            self.say(f"These are the {len(kept)} rows that differ most; --json has the rest.")
        self.say(words.about_memory(self.analysis))
