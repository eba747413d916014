"""The matrix as probabilities, counts, fractions or confidence intervals; and the place to edit it."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, QRectF
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QLineEdit

from painter.api.analysis import Analysis, words
from painter.api.analysis.numbers import amount, decimal, percent
from painter.api.analysis.tables import Table, context_table, plain, square, table_of
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.gui.chain.canvas import RIGHT, FigureCanvas
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.heat_map import HeatMap, cell_tip, draw_heat_map, draw_scale, heat_map_of
from painter.gui.chain.new_chain import NewChainDialog
from painter.gui.chain.view import ChainView, Plan, named, state_to_explain
from painter.gui.widgets.asking import answered
from painter.gui.widgets.basic import STRETCH, push_button
from painter.gui.widgets.text import label, sentence, tip
from painter.markov.analysis.facts import wilson
from painter.markov.chain import Chain
from painter.readers.typed import probability_of, rows_of

PROBABILITIES, COUNTS, FRACTIONS, INTERVALS = MODES = ("Probabilities", "Counts", "Fractions", "95% intervals")
CELL_WIDTHS = {PROBABILITIES: 44, COUNTS: 44, FRACTIONS: 68, INTERVALS: 80}
READABLE = 16  # the most states whose numbers fit without scrolling
MOST_CONTEXTS = 500
FOOT = 26
UNDOING = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class _Field(QLineEdit):
    """Leaves Undo and Redo to the window, where they take back an edit of the matrix."""

    def event(self, event: QEvent) -> bool:
        undoing = isinstance(event, QKeyEvent) and any(map(event.matches, UNDOING))
        return False if undoing and event.type() == QEvent.Type.ShortcutOverride else super().event(event)


class MatrixView(ChainView):
    title = "Matrix"

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(focus, parent)
        self.mode = self.choice("What the cells show", *MODES)
        self.rows = self.choice("What the rows are", "Contexts", "Pairwise summary")
        self.overview = named(QCheckBox("Fit all"), "Fit all", "Show the whole matrix, even if its numbers do not fit")
        self.overview.setChecked(True)
        self.overview.toggled.connect(self.changed)
        self.mode.activated.connect(lambda: self.overview.setChecked(False))
        self.source, self.target = self.state_choice("From"), self.state_choice("To")
        self.value = named(_Field(), "Probability", "Such as 0.25, 1/4 or 25%; or a whole row")
        self.value.setFixedWidth(120)
        self.value.returnPressed.connect(self._set)
        self.set_button = push_button("Set", self._set)
        self.set_button.setToolTip(
            tip("Set this cell. The cells of its row that you have not just typed are rescaled.")
        )
        editor = label("Edit"), self.source, label("→"), self.target, self.value, self.set_button
        whole = push_button("Edit All…", self._edit_all)
        whole.setToolTip("Type or paste the whole matrix")
        self.controls = [self.mode, self.rows, self.overview, STRETCH, *editor, whole]
        self._marked = False
        self._filled: object = None
        self._typed: dict[tuple[str, str], float] = {}  # the cells just typed, all in one row
        for box in (self.source, self.target):
            box.activated.connect(self._mark)

    def fit_controls(self, analysis: Analysis) -> None:
        chain = analysis.chain
        self.rows.setVisible(chain.order > 1)
        self.source.offer(chain.states[: chain.inner.stop], analysis.colors)
        self.target.offer(chain.states[chain.inner.start :], analysis.colors)

    def choose_cell(self, source: str, target: str) -> None:
        if min(self.source.findData(source), self.target.findData(target)) >= 0:
            self.source.show_state(source)
            self.target.show_state(target)
            self._mark()
            self.value.setFocus()
            self.value.selectAll()

    def _mark(self) -> None:
        self._marked = True
        self.changed.emit()

    def plan(self, analysis: Analysis) -> Plan:
        chain = analysis.chain
        cell = chain.place(self.source.currentText()), chain.place(self.target.currentText())
        if self._filled != (cell, chain.matrix[cell]):
            self._filled = cell, chain.matrix[cell]
            self.value.setText(f"{chain.matrix[cell]:.4g}")
            if self.value.hasFocus():
                self.value.selectAll()
        mode, selected = self.mode.currentText(), self.focus.name
        contexts = chain.order > 1 and not self.rows.currentIndex()
        self.overview.setVisible(len(chain.states) > READABLE and not contexts)
        if contexts:
            return partial(_context_figure, analysis, mode, selected)
        scrolls = not (self.overview.isChecked() and len(chain.states) > READABLE)
        return partial(figure, analysis, mode, selected, scrolls, cell if self._marked else None)

    def _set(self) -> None:
        source, target = self.source.currentText(), self.target.currentText()
        try:
            chances = [probability_of(cell) for cells in rows_of(self.value.text()).cells for cell in cells]
        except PainterError as error:
            self.focus.noticed.emit(sentence(str(error)))
            return
        self._marked = True
        if len(chances) == 1:
            self._set_cell(source, target, chances[0])
        elif chances:
            self._typed = {}
            self.focus.set_row(source, chances)

    def _set_cell(self, source: str, target: str, chance: float) -> None:
        """Cells just typed in the same row stay as typed, so that a row can be typed one cell after another."""
        if not (analysis := self.focus.analysis):
            return
        chain = self.focus.chain_to_edit() or (self.focus.artist or analysis.artist).chain
        keep = [
            column
            for (row, column), typed in self._typed.items()
            if row == source and column != target and column in chain.states
            if chain.matrix[chain.place(row), chain.place(column)] == typed
        ]
        self._typed = {(source, column): self._typed[source, column] for column in keep}
        if not self.focus.set_probability(source, target, chance, keep):
            self._typed = {}  # so that a second try rescales the rest
        elif self.focus.artist:
            self._typed[source, target] = chance
            self._tell_of_rescaling(source, target, chain, self.focus.artist.chain)

    def _tell_of_rescaling(self, source: str, target: str, before: Chain, after: Chain) -> None:
        row = before.place(source)
        moved = ~np.isclose(before.matrix[row], after.matrix[row]) & (np.array(before.states) != target)
        if moved.any() and before.order == 1:
            others = words.listed(before, tuple(np.flatnonzero(moved)))
            self.focus.noticed.emit(f"To keep the row of {source} at a sum of 1, {others} had to be rescaled.")

    def _edit_all(self) -> None:
        if artist := self.focus.artist:
            dialog = NewChainDialog(self.value.window(), self.focus.chain_to_edit() or artist.chain)
            if answered(dialog) and dialog.artist:
                self.focus.set_matrix(dialog.artist.chain)


def _interval(low: float, high: float) -> str:
    places = 2 if high >= 0.1 else 3
    return f"{low:.{places}f}–{high:.{places}f}"


def figure(
    analysis: Analysis, mode: str, selected: str | None, scrolls: bool = True, marked: tuple[int, int] | None = None
) -> Figure:
    chain, (low, high), noun = analysis.chain, analysis.intervals, words.nouns(analysis)
    said = f"Each row says what comes after its {noun.state}, and sums to 1."
    if mode in (COUNTS, INTERVALS) and not chain.visits.any():
        mode, said = PROBABILITIES, f"This matrix was given, not counted, so it has no counts or intervals. {said}"
    elif mode == FRACTIONS and analysis.fractions is None:
        mode, said = PROBABILITIES, f"These probabilities are not short fractions, so here are decimals. {said}"
    elif mode == COUNTS:
        weighting = ", with some samples weighted above others" if chain.weighted else ""
        said = f"Each cell counts how often its column came right after its row{weighting}."
    elif mode == INTERVALS:
        said = "Each range holds the true probability with 95% confidence (Wilson), going by the samples' counts."
    cells = {COUNTS: chain.counts, FRACTIONS: analysis.fractions if mode == FRACTIONS else None}.get(mode)

    def written(row: int, column: int) -> str:
        if mode == INTERVALS:
            return _interval(low[row, column], high[row, column])
        if cells is None:
            return decimal(chain.matrix[row, column])
        return amount(cells[row, column]) if mode == COUNTS else str(cells[row, column])

    def explained(row: int, column: int) -> str:
        bounds = f"\n95% interval {_interval(low[row, column], high[row, column])}" if chain.evidence[row] else ""
        return cell_tip(chain, row, column) + bounds

    def table() -> Table:
        if mode == INTERVALS:
            size = len(chain.states)
            pairs = {"from": np.repeat(chain.states, size).tolist(), "to": list(chain.states) * size}
            return table_of(**pairs, probability=chain.matrix.ravel(), low=low.ravel(), high=high.ravel())
        return square(
            chain, plain(chain.counts) if mode == COUNTS else (chain.matrix if cells is None else cells).tolist()
        )

    shown = {COUNTS: chain.counts > 0, INTERVALS: high > 0}.get(mode)
    heat = replace(heat_map_of(chain), written=written, tip=explained, shown=shown, marked=marked)
    said += f" {words.about_row(analysis, state_to_explain(analysis, selected))}"
    if chain.order > 1:
        said = f"This only summarizes the contexts of order {chain.order}, which are what is sampled. {said}"
    return Figure(said, partial(_draw, analysis, replace(heat, scrolls=scrolls, cell_width=CELL_WIDTHS[mode])), table)


def _context_figure(analysis: Analysis, mode: str, selected: str | None) -> Figure:
    chain, rows, noun = analysis.chain, analysis.chain.rows, words.nouns(analysis)
    places = np.argsort(-chain.row_use, kind="stable")
    said = (
        f"At order {chain.order}, the next {noun.state} depends on the last {chain.order}, so each row is a context. "
    )
    if selected is not None and selected in chain.names:
        places = places[rows.history[places, -1] == chain.place(selected)]
        said += f"Of {len(rows):,} contexts, {len(places):,} end in {selected}."
    else:
        said += f"The samples hold {len(rows):,} of them; select a {noun.state} to see those that end in it."
    if len(places) > MOST_CONTEXTS:
        places, said = places[:MOST_CONTEXTS], f"{said} These are the {MOST_CONTEXTS} commonest."
    contexts = [chain.context(place) for place in places]
    chances = np.array([chain.row(place) for place in places])
    counts = np.array([chain.row(place, rows.count) for place in places])
    totals = counts.sum(1, keepdims=True)
    worth = (chain.evidence / chain.counts.sum(1).clip(1e-300))[rows.history[places, -1], None]
    low, high = wilson(counts / totals.clip(1e-300), totals * worth)

    def written(row: int, column: int) -> str:
        if mode == FRACTIONS and chain.fitted and totals[row] and (counts[row] % 1 == 0).all():
            return str(Fraction(int(counts[row, column]), int(totals[row, 0])))
        if mode == INTERVALS:
            return _interval(low[row, column], high[row, column])
        return amount(counts[row, column]) if mode == COUNTS else decimal(chances[row, column])

    def explained(row: int, column: int) -> str:
        return (
            f"{', '.join(contexts[row])} → {chain.states[column]}\nProbability {decimal(chances[row, column])}\n"
            f"Counted {amount(counts[row, column])} of {amount(totals[row, 0])}\n"
            f"95% interval {_interval(low[row, column], high[row, column])}"
        )

    heat = HeatMap(contexts, chain.states, chances, explained, written, CELL_WIDTHS[mode], scrolls=True)
    return Figure(said, partial(_draw, analysis, heat), partial(context_table, chain))


def _draw(analysis: Analysis, heat: HeatMap, canvas: FigureCanvas) -> None:
    chain, room = analysis.chain, canvas.bounds
    _, rows = draw_heat_map(canvas, room.adjusted(0, 0, -4, -FOOT), heat)
    foot = QRectF(0, min(rows.end + 8, room.bottom() - 18), room.width(), 18)
    canvas.used_height = foot.bottom()
    key = QRectF(foot.right() - 130, foot.top(), 130, foot.height())
    draw_scale(canvas, key, heat)
    if chain.tokens:
        canvas.note(key.adjusted(-200, 0, -140, 0), "Blue is on a scale of its own", RIGHT)
        half = QRectF(0, foot.top(), (foot.width() - 290) / 2, foot.height())
        _draw_likeliest(canvas, half, "Opens on", chain.names, chain.matrix[0, chain.inner])
        if (closings := words.closings(analysis)) is not None:
            _draw_likeliest(canvas, half.translated(half.width(), 0), "Closes on", chain.names, closings)
    elif chain.assumed:
        canvas.note(foot, "* Assumed, not counted")


def _draw_likeliest(canvas: FigureCanvas, box: QRectF, title: str, names: tuple[str, ...], chances: Array) -> None:
    canvas.text(box, title, bold=True)
    box = box.adjusted(canvas.width(title, bold=True) + 10, 0, 0, 0)
    for place in np.argsort(-chances, kind="stable")[: np.count_nonzero(chances)]:
        entry = f"{names[place]} {percent(chances[place])}"
        if canvas.width(entry) + 30 > box.width():
            break
        box.setLeft(box.left() + canvas.name(box, names[place], words=entry) + 10)
