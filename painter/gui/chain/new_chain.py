"""New Chain: name the states and type a matrix, or type sequences, or start from a textbook. It edits a matrix too."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QMenu, QPlainTextEdit, QTabWidget, QWidget

from painter.api.artists.learning import learn
from painter.api.artists.matrices import TEXTBOOK, UNNAMED, new_chain, textbook_chain
from painter.base import limits
from painter.base.errors import PainterError
from painter.gui.chain.matrix_grid import MatrixGrid, as_typed, row_sum
from painter.gui.widgets.basic import column, dialog_buttons, frame, label, named, push_button, row, sentence
from painter.markov.chain import Chain
from painter.model.artist import Artist
from painter.readers.typed import names_of, sequences_of

MATRIX, SEQUENCES = range(2)
MOST_IN_FRACTIONS = 40  # states; finding the fractions of more would stall the window
MATRIX_HINT = "Each row says where a walk goes next. Type or paste cells such as 0.25, 1/4 or 25%, or whole rows."
SEQUENCES_HINT = "One sequence a line. Each neighboring pair is counted, and the counts give the matrix."


class NewChainDialog(QDialog):
    """Once it is accepted, `artist` is the result. Given a chain, it edits that chain's probabilities."""

    def __init__(self, parent: QWidget | None, editing: Chain | None = None) -> None:
        super().__init__(parent)
        self.artist: Artist | None = None
        self.setWindowTitle("Edit the Matrix" if editing else "New Chain")
        self.name = named(QLineEdit(placeholderText=UNNAMED), "Name")
        self.states = named(QLineEdit("A, B, C"), "States", "Their names, with commas between")
        self.sequences = named(QPlainTextEdit(placeholderText="sun sun rain sun\nrain rain sun"), "Sequences")
        self.grid, self.tokens = MatrixGrid(), QCheckBox("Open each with START and close it with END")
        self.matrix, self.kinds = (
            self.grid.matrix,
            named(QTabWidget(documentMode=True, tabBarAutoHide=True), "How to give the chain"),
        )
        self.hint, self.problem = label(MATRIX_HINT, "note", wrap=True), label("", "problem", wrap=True)
        self.rescale = push_button("Rescale the Rows", self.matrix.rescale, help="Divide each row by its sum")
        self.size_field, self.chance_field = (named(QLineEdit(), name) for name in ("Size", "Chance"))
        for field in (self.size_field, self.chance_field):
            field.setMaximumWidth(70)
            field.textEdited.connect(self._fill_textbook)
        self.variant = frame(row("Size", self.size_field, "Chance", self.chance_field))
        self.variant.hide()
        textbook = push_button("From a Textbook", lambda: None)
        textbook.setMenu(menu := QMenu(textbook))
        for key, known in TEXTBOOK.items():
            menu.addAction(known.title, partial(self.take, key))

        top, naming = frame(row("Name", self.name, self.variant, textbook)), frame(row("States", self.states))
        self.kinds.addTab(frame(column(8, naming, self.grid, self.hint)), "Matrix")
        buttons, _ = dialog_buttons(self, "Apply" if editing else "Create")
        foot = row(self.problem, self.rescale, buttons, growing=[0])
        self.setLayout(column(top, self.kinds, foot, gap=10, margins=(20, 16)))
        self.kinds.tabBar().setExpanding(False)
        self.setTabOrder(self.states, self.grid)
        self.resize(720, 500)
        self.states.textEdited.connect(self._name_states)
        self.kinds.currentChanged.connect(lambda: self._check())
        self.matrix.renamed.connect(self._show_names)
        self.matrix.edited.connect(self._check)
        if editing:
            top.hide()
            naming.hide()
            self.matrix.fixed_states = True
            self._fill(editing)
        else:
            self.kinds.addTab(frame(column(8, self.sequences, self.tokens, SEQUENCES_HINT)), "Sequences")
            self._name_states()
            self.states.setFocus()
            self.states.selectAll()

    def take(self, key: str) -> None:
        self._textbook, known = key, TEXTBOOK[key]
        self.kinds.setCurrentIndex(MATRIX)
        self.hint.setText(known.story)
        self.variant.setVisible(bool(known.size))
        for field, usual in ((self.size_field, known.size), (self.chance_field, known.chance)):
            field.clear()
            field.setPlaceholderText(str(usual))
        self._fill_textbook()

    def _fill_textbook(self) -> None:
        try:
            artist = textbook_chain(self._textbook, self.size_field.text(), self.chance_field.text())
        except PainterError as error:
            self.problem.setText(sentence(str(error)))
        else:
            self.name.setText(artist.name)
            self._fill(artist.chain)

    def _fill(self, chain: Chain) -> None:
        written = as_typed if len(chain.states) <= MOST_IN_FRACTIONS else repr
        cells = [[written(cell) if cell else "" for cell in cells] for cells in chain.matrix.tolist()]
        self.matrix.fill(list(chain.states), cells)
        self._show_names()

    def _show_names(self) -> None:
        self.states.setText(", ".join(self.matrix.names))

    def _name_states(self) -> None:
        self.matrix.rename(names_of(self.states.text())[: limits.COLORS + 3])

    def _check(self, finished: bool = False) -> str:
        """Points out the first wrong row. Until the matrix is finished, an empty row is not wrong."""
        matrix, shown = self.matrix, self.kinds.currentIndex() == MATRIX
        rows = [row for row, cells in enumerate(matrix.cells) if shown and (finished or row_sum(*cells))]
        fault = next(filter(None, map(matrix.fault, rows)), "")
        self.problem.setText(matrix.refusal * (shown and not finished) or fault)
        self.rescale.setVisible(shown and bool(matrix.rescalable()))
        return fault

    def accept(self) -> None:
        name = self.name.text().strip() or UNNAMED
        self.grid.setFocus()  # which ends the typing in a cell
        try:
            if self.kinds.currentIndex() == SEQUENCES:
                sequences = sequences_of(self.sequences.toPlainText())
                self.artist = learn(sequences, name=name, tokens=self.tokens.isChecked())
            elif not self.matrix.names:
                raise PainterError("name at least one state")
            elif self._check(finished=True):
                return
            else:
                self.artist = new_chain(self.matrix.cells, self.matrix.names, name)
        except PainterError as error:
            self.problem.setText(sentence(str(error)))
        else:
            super().accept()
