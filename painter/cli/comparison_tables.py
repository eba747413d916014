"""Lays out a comparison of two artists, or a ranking of several, for the terminal."""

import numpy as np

from painter.api.analysis.comparison import Comparison
from painter.api.analysis.identification import Ranking
from painter.api.analysis.numbers import decimal, percent, signed
from painter.cli.page import WIDEST_SQUARE, TerminalPage
from painter.cli.terminal import printable

TELLING = 10


def comparison_text(comparison: Comparison) -> str:
    page, (first, second) = TerminalPage(comparison.palette.hex), map(printable, comparison.artists)
    page.heading(f"{first} and {second}")
    page.say(comparison.summary)
    if len(comparison.states) <= WIDEST_SQUARE:
        for name, matrix in zip((first, second), comparison.matrices, strict=True):
            page.heading(f"Transition matrix of {name}")
            page.square(comparison.states, [[decimal(cell) if row.any() else "" for cell in row] for row in matrix])
        page.heading(f"Difference: {first} minus {second}")
        page.square(comparison.states, [["" if np.isnan(c) else signed(c) for c in r] for r in comparison.difference])
    else:
        page.say(f"--json has both matrices and their difference; with --colors {WIDEST_SQUARE - 2} they fit here.")
    page.heading("Steady states")
    shares = zip(comparison.names, comparison.steady_states.T, strict=True)
    page.table([["", first, second], *([page.name(name), *map(percent, both)] for name, both in shares)])
    if comparison.telling:
        page.heading("The transitions that most tell them apart: probability (and share of all steps)")
        rows: list[list[object]] = [["From", "To", first, second, "Bits"]]
        for each in comparison.telling[:TELLING]:
            pairs = zip(each.probabilities, each.shares, strict=True)
            cells = ["unused" if chance is None else f"{decimal(chance)} ({percent(share)})" for chance, share in pairs]
            rows.append([page.name(each.source), page.name(each.target), *cells, f"{each.bits:.4f}"])
        page.table(rows, left=2)
    return page.text()


def ranking_text(ranking: Ranking) -> str:
    page = TerminalPage({})
    page.say(ranking.summary)
    rows = [[printable(each.artist), f"{each.bits:.3f}", f"{each.share_bits:.3f}"] for each in ranking]
    page.table([["", "Bits a step", "By shares alone"], *rows])
    page.say(ranking.smoothing)
    return page.text()
