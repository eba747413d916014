"""The steady state: its equations, their solution, and the shares that were observed and painted."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import decimal, percent
from painter.api.analysis.tables import share_table
from painter.base.arrays import Array
from painter.gui.chain.canvas import NORMAL, FigureCanvas
from painter.gui.chain.chart import Figure
from painter.gui.chain.table import TableColumn, bars_column, draw_table, font_size, names_column, words_column
from painter.gui.chain.view import Plan, View

SIDE_BY_SIDE = 3  # more steady states than this share a column, as no state is in two
LONGEST_FRACTION = 15
FOOT = 22


class SteadyView(View):
    title = "Steady state"

    def plan(self, analysis: Analysis) -> Plan:
        return partial(_figure, analysis)


def _figure(analysis: Analysis) -> Figure:
    chain, step = analysis.chain, words.nouns(analysis).step
    exact = analysis.exact_steady_states
    if exact is not None and max(len(str(value)) for value in exact.flat) > LONGEST_FRACTION:
        exact = None
    shares = {
        ("Steady", f"share of {step}s"): chain.shares,
        ("Observed", f"share of {step}s"): chain.observed,
        ("Painted", "share of strokes"): analysis.painted,
        ("Observed", "share of area"): analysis.observed_area,
        ("Painted", "share of area"): analysis.painted_area,
    }
    known = {title: values for title, values in shares.items() if values is not None}
    said = f"{words.about_structure(analysis)} {words.about_agreement(analysis)}".strip()
    return Figure(said, partial(_draw, analysis, exact, known), partial(share_table, analysis))


def _draw(analysis: Analysis, exact: Array | None, shares: dict[tuple[str, str], Array], canvas: FigureCanvas) -> None:
    chain, states = analysis.chain, analysis.chain.states
    factors = analysis.fractions if exact is not None else None

    def terms(place: int) -> list[tuple[str, str]]:
        inflow = chain.matrix[:, place] * (chain.steady_state + 1e-12)
        sources = np.argsort(-inflow, kind="stable")[: np.count_nonzero(chain.matrix[:, place])]
        return [
            (decimal(chain.matrix[s, place]) if factors is None else str(factors[s, place]), states[s]) for s in sources
        ]

    def tip(place: int) -> str:
        return f"{states[place]} = " + (" + ".join(" × ".join(term) for term in terms(place)) or "0")

    top = max(values.max() for values in shares.values())
    padding = [np.nan] * chain.tokens
    columns = [
        names_column(canvas, "x", states.__getitem__, states),
        TableColumn(
            "= xT", lambda canvas, box, row: _draw_sum(canvas, box, terms(row)), share=3.6, subtitle="all that flows in"
        ),
        *_solutions(canvas, analysis, exact),
        *(
            bars_column(title, np.concatenate([padding, values, padding]), percent, states, top, subtitle)
            for (title, subtitle), values in shares.items()
        ),
    ]
    bottom = draw_table(canvas, canvas.bounds.adjusted(0, 0, 0, -FOOT), columns, len(states), states.__getitem__, tip)
    foot = "Each name stands for its part of x, and the parts sum to 1."
    if chain.tokens:
        foot += " The shares leave out START and END."
    if len(chain.closed_classes) > 1:
        foot += " The steady share blends the solutions, by how often a walk ends up in each."
    canvas.note(QRectF(8, bottom + 6, canvas.bounds.width() - 8, 16), foot)


def _solutions(canvas: FigureCanvas, analysis: Analysis, exact: Array | None) -> list[TableColumn]:
    chain = analysis.chain
    rows = [list(map(decimal, row)) for row in chain.steady_states] if exact is None else exact.astype(str).tolist()
    if len(rows) > SIDE_BY_SIDE:
        merged = ["0"] * len(chain.states)
        for number, closed in enumerate(chain.closed_classes):
            for place in closed:
                merged[place] = f"{rows[number][place]} in class {number + 1}"
        rows = [merged]
    titles = ["Solution"] if len(rows) == 1 else [f"Solution {number}" for number in range(1, len(rows) + 1)]
    return [
        words_column(title, row.__getitem__, max(canvas.width(text, NORMAL) for text in (*row, title)))
        for title, row in zip(titles, rows, strict=True)
    ]


def _draw_sum(canvas: FigureCanvas, box: QRectF, terms: list[tuple[str, str]]) -> None:
    """As many terms as fit, the largest first."""
    size, box = font_size(box), QRectF(box)
    if not terms:
        canvas.text(box, "= 0", size=size)
    for done, (factor, state) in enumerate(terms):
        lead = f"{'+' if done else '='} {'' if factor == '1' else factor}".strip()
        after = canvas.width(f"+ {len(terms)} more", size) if done < len(terms) - 1 else 0
        if done and canvas.width(f"{lead} {state}", size) + after + 8 > box.width():
            canvas.note(box, f"+ {len(terms) - done} more", size=size)
            return
        canvas.note(box, lead, size=size)
        box.setLeft(box.left() + canvas.width(lead, size) + 2)
        canvas.text(box, state, size=size, color=canvas.theme.accent if state == canvas.selected else None)
        box.setLeft(box.left() + canvas.width(state, size) + 3)
