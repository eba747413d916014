"""The matrix as probabilities, counts, fractions or confidence intervals; and the place to edit it."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QLineEdit

from painter.api.analysis import Analysis, sections, words
from painter.api.analysis.numbers import called
from painter.base.errors import PainterError
from painter.gui.chain.blocks import as_figure
from painter.gui.chain.new_chain import NewChainDialog
from painter.gui.chain.view import ChainView, Controls, Plan, named
from painter.gui.widgets.asking import answered
from painter.gui.widgets.basic import STRETCH, push_button
from painter.gui.widgets.text import sentence, tip
from painter.readers.typed import probability_of, rows_of

READABLE = 16  # the most states whose numbers fit without scrolling
UNDOING = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class _Field(QLineEdit):
    """Leaves Undo and Redo to the window, where they take back an edit of the matrix."""

    def event(self, event: QEvent) -> bool:
        undoing = isinstance(event, QKeyEvent) and any(map(event.matches, UNDOING))
        return False if undoing and event.type() == QEvent.Type.ShortcutOverride else super().event(event)


class MatrixView(ChainView):
    title, name, figure = "Matrix", "matrix", staticmethod(sections.matrix)

    def make_controls(self) -> Controls:
        self.mode = self.choice("What the cells show", *sections.MODES)
        self.rows = self.choice("What the rows are", "Contexts", "Pairwise summary")
        self.overview = named(QCheckBox("Fit all"), "Fit all", "Show the whole matrix, even if its numbers do not fit")
        self.overview.setChecked(True)
        self.overview.toggled.connect(self.changed)
        self.mode.activated.connect(lambda: self.overview.setChecked(False))
        self.source, self.target = self.state_choice("From"), self.state_choice("To")
        self.value = named(_Field(), "Probability", "Such as 0.25, 1/4 or 25%; or a whole row")
        self.value.setFixedWidth(120)
        self.value.returnPressed.connect(self._set)
        one, whole = push_button("Set", self._set), push_button("Edit All…", self._edit_all)
        one.setToolTip(tip("Set this cell. The cells of its row that you have not just typed are rescaled."))
        whole.setToolTip("Type or paste the whole matrix")
        self._marked = False
        self._filled: object = None
        self._typed: dict[tuple[str, str], float] = {}  # the cells just typed, all in one row
        for box in (self.source, self.target):
            box.activated.connect(self._mark)
        return [
            self.mode,
            self.rows,
            self.overview,
            STRETCH,
            "Edit",
            self.source,
            "→",
            self.target,
            self.value,
            one,
            whole,
        ]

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
        contexts = chain.order > 1 and not self.rows.currentIndex()
        self.overview.setVisible(large := len(chain.states) > READABLE and not contexts)
        section = partial(sections.matrix, analysis, self.choices(), self.mode.currentText(), contexts)
        scrolls, marked = not (large and self.overview.isChecked()), cell if self._marked and not contexts else None
        return lambda: as_figure(section(), scrolls=scrolls, marked=marked)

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
            row = chain.place(source)
            moved = ~np.isclose(chain.matrix[row], self.focus.artist.chain.matrix[row]) & ~np.isin(chain.states, target)
            if moved.any() and chain.order == 1:
                others = words.listed(chain, np.flatnonzero(moved))
                self.focus.noticed.emit(
                    f"To keep the row of {called(source)} at a sum of 1, {others} had to be rescaled."
                )

    def _edit_all(self) -> None:
        if artist := self.focus.artist:
            dialog = NewChainDialog(self.value.window(), self.focus.chain_to_edit() or artist.chain)
            if answered(dialog) and dialog.artist:
                self.focus.set_matrix(dialog.artist.chain)
