"""The views that show one section of a report, with their controls. The matrix is edited here."""

import os
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from painter.api.analysis import Analysis, sections, words
from painter.api.analysis.comparison import SHARED_COLORS, compare, identify
from painter.api.analysis.report import FEW, Section, called, eigenvalue
from painter.api.artists import editing
from painter.api.artists.library import list_artists, load_artist
from painter.api.artists.matrices import TEXTBOOK
from painter.base import limits
from painter.base.errors import PainterError
from painter.gui.artists.names import title_of
from painter.gui.chain.blocks import Drawing
from painter.gui.chain.canvas import CENTER, Box, FigureCanvas, faded
from painter.gui.chain.new_chain import NewChainDialog
from painter.gui.chain.view import (
    ChainView,
    ChoiceBox,
    Controls,
    OfSamples,
    Plan,
    SideList,
    StartBox,
    StateBox,
    Switch,
    fractions_switch,
    number,
)
from painter.gui.widgets.asking import answered, open_path
from painter.gui.widgets.basic import STRETCH, frame, named, push_button, row, sentence
from painter.markov.chain import END, START
from painter.model.artist import Artist
from painter.readers.reading import AUTO
from painter.readers.typed import names_of, probability_of, rows_of

UNDOING = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
FEW_EIGENVALUES = 40
INVITATION = "Choose a picture or a sequence, and the checked artists are ranked by how likely their chains make it."


class _Field(QLineEdit):
    """Leaves Undo and Redo to the window, where they take back an edit of the matrix."""

    def event(self, event: QEvent) -> bool:
        undoing = isinstance(event, QKeyEvent) and any(map(event.matches, UNDOING))
        return False if undoing and event.type() == event.Type.ShortcutOverride else super().event(event)


class MatrixView(ChainView):
    title, name, figure, options = "Matrix", "matrix", sections.matrix, ("mode", "contexts", "fitted")
    _filled: object = None
    _edited: object = None  # the row that was last typed in, and the chain that this gave
    _typed: frozenset[str] = frozenset()  # the columns just typed in that row

    def make_controls(self) -> Controls:
        self.mode = ChoiceBox("What the cells show", {mode: mode for mode in sections.MODES})
        self.contexts = ChoiceBox("What the rows are", {"Contexts": True, "Pairwise summary": False})
        self.fitted = Switch("Fit all", "Show the whole matrix, even if its numbers do not fit")
        self.mode.activated.connect(lambda: self.fitted.setChecked(False))
        self.source, self.target = StateBox("From", "", [END]), StateBox("To", "", [START])
        for box in (self.source, self.target):
            box.activated.connect(self._mark)
        self.value = named(_Field(), "Probability", "Such as 0.25, 1/4 or 25%; or a whole row")
        self.value.setFixedWidth(120)
        self.value.returnPressed.connect(self._set)
        one = push_button("Set", self._set, help="The cells of its row that you have not just typed are rescaled")
        whole = push_button("Edit All…", self._edit_all, help="Type or paste the whole matrix")
        editor = "Edit", self.source, "→", self.target, self.value, one, whole
        return [self.mode, self.contexts, self.fitted, STRETCH, *editor]

    def choose_cell(self, source: str, target: str) -> None:
        if source != END and target != START:
            self.source.show_value(source)
            self.target.show_value(target)
            self._mark()
            self.value.setFocus()
            self.value.selectAll()

    def _mark(self) -> None:
        self.marked = self.source.value(), self.target.value()
        self.changed.emit()

    def plan(self, analysis: Analysis) -> Plan:
        chain, cell = analysis.chain, (self.source.value(), self.target.value())
        if self.marked != cell or self.focus.name not in cell:
            self.marked = None
        chance = chain.matrix[*map(chain.place, cell)]
        if self._filled != (cell, chance):
            self._filled = cell, chance
            self.value.setText(f"{chance:.4g}")
            if self.value.hasFocus():
                self.value.selectAll()
        self.contexts.setVisible(chain.order > 1)
        self.fitted.setVisible(chain.size > FEW and not (chain.order > 1 and self.contexts.value()))
        return super().plan(analysis)

    def _set(self) -> None:
        try:
            chances = [probability_of(cell) for cells in rows_of(self.value.text()).cells for cell in cells]
        except PainterError as error:
            self.focus.noticed.emit(sentence(str(error)))
        else:
            if len(chances) == 1:
                self._set_cell(self.source.value(), self.target.value(), chances[0])
            elif chances:
                self.focus.edit_matrix("That row", editing.with_row, self.source.value(), chances)

    def _set_cell(self, source: str, target: str, chance: float) -> None:
        """Cells just typed in the same row stay as typed, so that a row can be typed one cell after another."""
        before = self.focus.chain_to_edit()
        keep = self._typed - {target} if self._edited == (source, before) else frozenset()
        self._edited = None  # after a refusal, a second try rescales the rest
        if self.focus.edit_matrix("That cell", editing.with_probability, source, target, chance, keep=keep):
            after, row = self.focus.chain_to_edit(), before.place(source)
            self._edited, self._typed = (source, after), keep | {target}
            moved = np.flatnonzero(~np.isclose(before.matrix[row], after.matrix[row]) & ~np.isin(before.states, target))
            if len(moved) and before.order == 1:
                said = f"To keep the row of {called(source)} at a sum of 1, {words.listed(before, moved)} had to be"
                self.focus.noticed.emit(f"{said} rescaled.")

    def _edit_all(self) -> None:
        dialog = NewChainDialog(self.window(), self.focus.chain_to_edit())
        if answered(dialog) and dialog.artist:
            self.focus.edit_matrix("That matrix", editing.with_matrix, dialog.artist.chain)


class SteadyView(ChainView):
    title, name, figure = "Steady state", "steady", sections.steady_state

    def make_controls(self) -> Controls:
        self.start = StartBox(self.focus)
        self._starting = frame(row("Start from", self.start))
        return [self._starting]

    def fit(self, analysis: Analysis) -> None:
        super().fit(analysis)
        self._starting.setVisible(analysis.chain.splits)


class FirstPassageView(ChainView):
    """Once a state to reach is chosen, it shows the chances of that."""

    fractions: Switch

    def make_controls(self) -> Controls:
        self.fractions = fractions_switch()
        self.reach, self.before = StateBox("Reach", "choose a state"), StateBox("Before", "no other")
        return [self.fractions, 16, "Or the chance of reaching", self.reach, "before", self.before]

    def plan(self, analysis: Analysis) -> Plan:
        if state := self.reach.value():
            return partial(sections.reach, analysis, self.fractions.value(), state, self.before.value())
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


def _artist(source: str) -> Artist:
    """By its path, or by the key of a textbook chain. A file is read again only if it has changed."""
    return _read(source, os.path.exists(source) and os.path.getmtime(source))  # noqa: PTH110, PTH204


@lru_cache(maxsize=32)
def _read(source: str, changed: float) -> Artist:
    return editing.with_matrix(None, source) if editing.is_matrix_file(Path(source)) else load_artist(source)


def _listed() -> dict[str, str]:
    return {title_of(each.name): str(each.path) for each in list_artists()}


class CompareView(ChainView):
    title, of_one_chain = "Two artists", False

    def make_controls(self) -> Controls:
        self.other, self.colors = ChoiceBox("Compare with", {}), number("Shared colors", 2, 64, SHARED_COLORS)
        self._files: dict[str, str] = {}
        from_file = push_button("From a File…", self._ask_for_file)
        return ["Compare with", self.other, from_file, 12, "Shared colors, for pictures", self.colors]

    def fit(self, analysis: Analysis | None) -> None:
        textbook = {known.title: key for key, known in TEXTBOOK.items()}
        self.other.offer({"Choose an artist": None} | _listed() | textbook | self._files)

    def _ask_for_file(self) -> None:
        if path := open_path(self, "Compare with", "Artists and matrices (*.artist *.csv);;All files (*)"):
            self.load(str(path))

    def load(self, source: str) -> None:
        self._files[Path(source).name] = source
        self.fit(None)
        self.other.show_value(source)
        self.changed.emit()

    def plan(self, analysis: Analysis) -> Plan:
        if not (other := self.other.value()):
            return partial(Section, "", "Choose another artist or chain, to see the two on one shared palette.")
        colors = self.colors.value()
        return lambda: compare(analysis.artist, _artist(other), colors=colors).section()


class IdentifyView(ChainView):
    title, of_one_chain = "Who painted this?", False
    _work: Any = None

    def make_controls(self) -> Controls:
        self.candidates = SideList(self, "The artists to choose from")
        self.candidates.itemChanged.connect(self.changed)
        self._sources: dict[str, str] = {}
        typed = named(QLineEdit(placeholderText="red blue blue gold"), "A sequence", "Press Enter to rank")
        typed.returnPressed.connect(lambda: self.ask_about(names_of(typed.text())))
        typed.setMinimumWidth(280)
        file = push_button("Choose a File…", lambda: self.ask_about(open_path(self, self.title, "All files (*)")))
        painting = push_button("This Painting", lambda: self.ask_about(self.focus.painting))
        return [file, painting, 8, "or type a sequence", typed]

    def fit(self, analysis: Analysis) -> None:
        """The artist at hand comes first, as it is now, in place of a listed one of the same name."""
        checked, at_hand = self.candidates.checked(), {title_of(analysis.artist.name): ""}
        unchecked = {title for row, title in enumerate(self._sources) if row not in checked}
        self._sources = at_hand | _listed() | at_hand
        titles = [*self._sources]
        self.candidates.clear()
        self.candidates.addItems(titles)
        self.candidates.check(lambda row: titles[row] not in unchecked)

    def ask_about(self, work: Any) -> None:
        if work:
            self._work = work
            self.changed.emit()

    def plan(self, analysis: Analysis) -> Plan:
        work, sources = self._work, [list(self._sources.values())[row] for row in self.candidates.checked()]
        if work is None:
            return partial(Section, "", INVITATION)
        return lambda: identify(work, [_artist(each) if each else analysis.artist for each in sources]).section()
