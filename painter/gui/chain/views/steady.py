"""The steady state: its equations, their solution, and the shares that were observed and painted."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QRectF

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import FRACTION_SIGNS, chance, percent, readable, several, unknowns
from painter.api.analysis.tables import readable_shares, share_table
from painter.base.arrays import Array
from painter.gui.chain.canvas import NORMAL, SMALL, FigureCanvas
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.table import TableColumn, bars_column, draw_table, font_size, names_column, words_column
from painter.gui.chain.view import ChainView, Plan, StartBox
from painter.gui.widgets.basic import STRETCH
from painter.gui.widgets.text import label

SIDE_BY_SIDE = 3  # more steady states than this share a column, as no state is in two
IN_ORDER = 6  # an equation with more terms than this has the largest first, since not all may fit
FOOT = 36
BAR_ROOM = 84  # a column of bars is left out if each would get less than this
Term = tuple[str, str]  # a factor and a state


class SteadyView(ChainView):
    title = "Steady state"

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.start, self.start_label = StartBox(focus), label("Start from")
        self.controls = [self.start_label, self.start, STRETCH]

    def fit_controls(self, analysis: Analysis) -> None:
        self.start.follow(analysis)
        for control in (self.start_label, self.start):
            control.setVisible(len(analysis.chain.closed_classes) > 1)

    def plan(self, analysis: Analysis) -> Plan:
        return partial(figure, analysis)


def figure(analysis: Analysis) -> Figure:
    chain, step = analysis.chain, words.nouns(analysis).step
    shares = {
        ("Long run", f"of {step}s"): analysis.shares,
        ("Observed", f"of {step}s"): chain.observed,
        ("Painted", "of strokes"): analysis.painted,
        ("Observed", "of area"): analysis.observed_area,
        ("Painted", "of area"): analysis.painted_area,
    }
    if not analysis.samples and not analysis.colored:  # a typed chain is not about its painting
        shares = dict(list(shares.items())[:1])
    known = {title: values for title, values in shares.items() if values is not None}
    said = words.about_structure(analysis), words.about_start(analysis), words.about_agreement(analysis)
    solutions = readable(analysis.exact_steady_states, chain.steady_states)
    draw = partial(_draw, analysis, solutions, readable_shares(analysis), known)
    return Figure(" ".join(filter(None, said)), draw, partial(share_table, analysis))


def _draw(
    analysis: Analysis, solutions: Array, long_run: Array, shares: dict[tuple[str, str], Array], canvas: FigureCanvas
) -> None:
    chain, states = analysis.chain, analysis.chain.states
    symbols = dict(zip(states, unknowns(states), strict=True))
    factors = analysis.exact.matrix if analysis.exact and solutions.dtype == object else chain.matrix
    signs = (
        FRACTION_SIGNS if factors.dtype == object and {*map(str, factors.flat)} <= {*FRACTION_SIGNS, "0", "1"} else {}
    )

    def terms(place: int) -> list[Term]:
        sources = np.flatnonzero(chain.matrix[:, place])
        if len(sources) > IN_ORDER:
            inflow = chain.matrix[sources, place] * (analysis.long_run[sources] + 1e-12)
            sources = sources[np.argsort(-inflow, kind="stable")]
        return [(signs.get(factor := chance(factors[source, place]), factor), states[source]) for source in sources]

    def tip(place: int) -> str:
        products = (f"{factor} × {symbols[state]}" for factor, state in terms(place))
        return f"{symbols[states[place]]} = {' + '.join(products) or 0}"

    def unknown(canvas: FigureCanvas, box: QRectF, row: int) -> None:
        canvas.name(box, states[row], size=font_size(box), words=symbols[states[row]])

    def equation(canvas: FigureCanvas, box: QRectF, row: int) -> None:
        _draw_sum(canvas, box, terms(row), symbols)

    columns = [
        replace(names_column(canvas, "x", states.__getitem__, list(symbols.values())), cell=unknown),
        TableColumn("= xT", equation, share=1 + 0.6 * len(shares), subtitle="all that flows in"),
        *_solution_columns(canvas, analysis, solutions),
    ]
    if long_run.dtype == object and (chain.tokens or len(solutions) > 1):
        cells = [""] * chain.tokens + list(map(str, long_run)) + [""] * chain.tokens
        columns.append(_text_column(canvas, "Long run", cells, "no tokens" if chain.tokens else "exactly"))
    top, padding = max(values.max() for values in shares.values()), [np.nan] * chain.tokens
    for (title, subtitle), values in shares.items():
        if canvas.bounds.width() - sum(column.width or BAR_ROOM * column.share for column in columns) > BAR_ROOM:
            columns.append(
                bars_column(title, np.concatenate([padding, values, padding]), percent, states, top, subtitle)
            )
    bottom = draw_table(canvas, canvas.bounds.adjusted(0, 0, 0, -FOOT), columns, len(states), states.__getitem__, tip)
    foot = "The parts of x sum to 1."
    if chain.tokens:
        foot += (
            " The solution counts the tokens START and END. The shares beside it leave them out, so they are larger."
        )
    if len(solutions) > 1:
        foot += f" The long run weighs each solution by the chance of ending up there, {words.starting(analysis)}."
    canvas.paragraph(QRectF(8, bottom + 6, canvas.bounds.width() - 8, FOOT), foot)
    canvas.used_height = bottom + FOOT


def _solution_columns(canvas: FigureCanvas, analysis: Analysis, solutions: Array) -> list[TableColumn]:
    """With tokens, a solution differs from the shares beside it, so it gets a percentage of its own."""
    chain = analysis.chain

    def written(value: Fraction | float) -> str:
        if not chain.tokens or value in (0, 1):
            return chance(value)
        return f"{value} = {percent(float(value))}" if isinstance(value, Fraction) else percent(value)

    rows = [list(map(written, row)) for row in solutions]
    if len(rows) > SIDE_BY_SIDE:
        merged = ["0"] * len(chain.states)
        for number, closed in enumerate(chain.closed_classes):
            for place in closed:
                merged[place] = f"{rows[number][place]} in class {number + 1}"
        rows = [merged]
    titles = ["Solution"] if len(rows) == 1 else [f"Solution {number}" for number in range(1, len(rows) + 1)]
    subtitle = "with tokens" if chain.tokens else ""
    return [_text_column(canvas, title, row, subtitle) for title, row in zip(titles, rows, strict=True)]


def _text_column(canvas: FigureCanvas, title: str, cells: list[str], subtitle: str) -> TableColumn:
    width = max(canvas.width(text, NORMAL) for text in (*cells, title, subtitle))
    return words_column(title, cells.__getitem__, width, subtitle)


def _draw_sum(canvas: FigureCanvas, box: QRectF, terms: list[Term], symbols: dict[str, str]) -> None:
    """As many terms as fit."""
    size, box = font_size(box), QRectF(box)
    if sum(canvas.width(f"+ {factor} {symbols[state]}", size) + 4 for factor, state in terms[:IN_ORDER]) > box.width():
        size = SMALL
    if not terms:
        canvas.text(box, "= 0", size=size)
    for done, (factor, state) in enumerate(terms):
        lead, symbol = f"{'+' if done else '='} {'' if factor == '1' else factor}".strip(), symbols[state]
        after = canvas.width(f"+ {len(terms)} more", size) if done < len(terms) - 1 else 0
        if canvas.width(f"{lead} {symbol}", size) + after + 8 > box.width():
            canvas.note(box, f"+ {len(terms) - done} more" if done else f"= {several(len(terms), 'term')}", size=size)
            return
        canvas.text(box, lead, size=size)
        box.setLeft(box.left() + canvas.width(lead, size) + 2)
        canvas.text(box, symbol, size=size, color=canvas.theme.accent if state == canvas.selected else None)
        box.setLeft(box.left() + canvas.width(symbol, size) + 3)
