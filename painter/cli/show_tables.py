"""Lays out a chain for the terminal: sentences, and tables with a swatch beside each name."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from painter.api.analysis import Analysis, words
from painter.api.analysis.words import amount, decimal, percent
from painter.base.arrays import Array
from painter.cli.terminal import printable

WIDEST_SQUARE = 12  # a larger matrix is listed by each row's likeliest followers
FOLLOWERS = 3
LONGEST_LIST = 40
PROSE_WIDTH = 100
GAP = "  "


class Report:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.chain = analysis, analysis.chain
        self.console = Console(highlight=False, soft_wrap=True)
        self.lines: list[Text] = []

    def text(self) -> str:
        with self.console.capture() as capture:
            self.console.print(Text("\n").join(self.lines), end="")
        return capture.get()

    def add_chain(self) -> None:
        analysis, chain = self.analysis, self.chain
        self._heading(analysis.artist.name)
        self._say(": ".join(words.whose(analysis)) + ".")
        if analysis.artist.inferred:
            self._say("The order of the strokes is inferred, by tracing each picture from broad to fine.")
        for notice in words.notices(analysis):
            self._say(notice)
        if chain.order > 1:
            self._add_contexts()
        self._add_matrix()
        self._add_steady_state()
        self._heading("Facts")
        self._table([[fact.name, fact.figure, fact.meaning] for fact in words.facts(analysis)], left=3, header=False)

    def _add_contexts(self) -> None:
        chain = self.chain
        self._heading(f"Contexts of order {chain.order}: the rows that are sampled")
        counts = chain.rows.row_sums(chain.rows.count)
        shown = np.argsort(-chain.row_use, kind="stable")[:LONGEST_LIST]
        self._followers([(self._names(chain.context(row)), counts[row], chain.row(row)) for row in shown])
        if len(shown) < len(counts):
            self._say(f"These are the {len(shown)} commonest of {len(counts):,} contexts; --json has them all.")

    def _add_matrix(self) -> None:
        chain = self.chain
        title = "Pairwise summary" if chain.order > 1 else "Transition matrix"
        labels = [self._name(state) + " (assumed)" * (row in chain.assumed) for row, state in enumerate(chain.states)]
        if len(labels) > WIDEST_SQUARE:
            self._heading(f"{title}: the likeliest of each row (--json and -o have every cell)")
            self._followers(zip(labels, chain.counts.sum(1), chain.matrix, strict=True))
        else:
            for heading, cells, written in (("Counts", chain.counts, amount), (title, chain.matrix, decimal)):
                if cells.any():
                    self._heading(f"{heading}: from each row to each column")
                    rows = [[label, *map(written, row)] for label, row in zip(labels, cells, strict=True)]
                    self._table([["", *map(self._name, chain.states)], *rows])
        self._say(words.about_ends(self.analysis))

    def _followers(self, rows: Iterable[tuple[Text, float, Array]]) -> None:
        table: list[list[str | Text]] = [["After", "Count", "Next"]]
        for label, count, chances in rows:
            best = [place for place in np.argsort(-chances, kind="stable")[:FOLLOWERS] if chances[place]]
            likely = [self._name(self.chain.states[place]) + f" {percent(chances[place])}" for place in best]
            table.append([label, amount(count), *likely])
        self._table(table, left=2 + FOLLOWERS)

    def _add_steady_state(self) -> None:
        analysis, chain = self.analysis, self.chain
        self._heading("Steady state")
        self._say(words.about_structure(analysis))
        exact = analysis.exact_steady_states
        if exact is not None or len(chain.closed_classes) > 1:
            for closed, row in zip(chain.closed_classes, chain.steady_states if exact is None else exact, strict=True):
                parts = (f"{chain.states[i]} {decimal(row[i]) if exact is None else row[i]}" for i in closed)
                self._say(f"xT = x at: {', '.join(parts)}")
        table = {
            "Long-run share": (chain.shares, decimal),
            "Observed": (chain.observed, decimal),
            "Observed area": (analysis.observed_area, decimal),
            "Mean run": (analysis.mean_runs, amount),
            "Return time": (analysis.return_times, amount),
        }
        cells = {name: list(map(written, values)) for name, (values, written) in table.items() if values is not None}
        rows = [
            [self._name(name), analysis.colors[name], *rest]
            for name, *rest in zip(chain.names, *cells.values(), strict=True)
        ]
        self._table([["", "", *cells], *rows])
        self._say(words.about_agreement(analysis))

    def add_orders(self) -> None:
        choice = self.analysis.orders
        self._heading("Choice of order")
        rows = [
            [
                f"{s.order}{' (chosen)' * (s.order == choice.best)}",
                f"{s.bits:.4f}",
                f"{s.contexts:,}",
                percent(s.forced),
            ]
            for s in choice.scores
        ]
        self._table([["Order", "Held-out bits", "Contexts", "Steps with no choice"], *rows])
        self._say(words.about_orders(self.analysis))

    def add_forecast(self, start: str, steps: int, forecast: dict[str, float]) -> None:
        self._heading(f"Forecast: {words.several(steps, 'step')} after {start}")
        chances = np.array(list(forecast.values()))
        pairs = zip(forecast.items(), self.chain.long_run(chances), strict=True)
        rows = [[self._name(state), decimal(chance), decimal(steady)] for (state, chance), steady in pairs]
        self._table([["", "Chance", "Steady state"], *rows])
        self._say(words.about_forecast(self.analysis, start, steps, chances))

    def add_memory(self) -> None:
        """The runs of three that differ most from what one step of memory predicts, in the order of the states."""
        self._heading(f"Memory test: {words.memory_verdict(self.analysis).lower()}")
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
        self._table([header, *([*map(self._name, found[place][1]), *found[place][2]] for place in kept)], left=3)
        if len(kept) < len(found):
            self._say(f"These are the {len(kept)} rows that differ most; --json has the rest.")
        self._say(words.about_memory(self.analysis))

    def _name(self, state: str) -> Text:
        color = self.analysis.colors.get(state) if self.console.color_system else None
        return Text.assemble(("██ ", color) if color else "", printable(state))

    def _names(self, states: Sequence[str]) -> Text:
        return Text(" → ").join(map(self._name, states))

    def _heading(self, heading: str) -> None:
        self.lines += [Text()] * bool(self.lines) + [Text(printable(heading), "bold")]

    def _say(self, sentence: str) -> None:
        self.lines += map(Text, textwrap.wrap(printable(sentence), min(self.console.width, PROSE_WIDTH)))

    def _table(self, rows: Sequence[Sequence[Any]], left: int = 1, header: bool = True) -> None:
        """The first `left` columns are words, and the rest are figures. A row is never wrapped or cut."""
        widths: dict[int, int] = {}
        for row in rows:
            for column, cell in enumerate(row):
                widths[column] = max(widths.get(column, 0), cell_len(str(cell)))
        for number, row in enumerate(rows):
            line = Text(style="italic" if header and not number else "")
            for column, cell in enumerate(row):
                padding = " " * (widths[column] - cell_len(str(cell)))
                line += Text.assemble(GAP, cell, padding) if column < left else Text.assemble(GAP, padding, cell)
            line.rstrip()
            self.lines.append(line)
