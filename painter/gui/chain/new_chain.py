"""New Chain: name the states and type a matrix, or type sequences, or start from a textbook. It edits a matrix too."""

from functools import lru_cache, partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTableView,
    QTabWidget,
    QWidget,
)

from painter.api.artists.learning import learn
from painter.api.artists.matrices import TEXTBOOK, UNNAMED, new_chain, textbook_chain
from painter.base import limits
from painter.base.errors import PainterError
from painter.gui.widgets import theme
from painter.gui.widgets.basic import column, dialog_buttons, frame, label, named, push_button, row, sentence
from painter.markov.chain import ROUNDING, Chain
from painter.markov.exact import short_fraction
from painter.model.artist import Artist
from painter.readers.typed import names_of, probability_of, rows_of, sequences_of

Role = Qt.ItemDataRole
NARROWEST_COLUMN = 58
ROW_HEIGHT = 32
MATRIX, SEQUENCES = range(2)
MOST_IN_FRACTIONS = 40  # states; finding the fractions of more would stall the window
MATRIX_HINT = "Each row says where a walk goes next. Type or paste cells such as 0.25, 1/4 or 25%, or whole rows."
SEQUENCES_HINT = "One sequence a line. Each neighboring pair is counted, and the counts give the matrix."


@lru_cache(maxsize=2 * limits.COLORS)
def row_sum(*cells: str) -> float | str:
    """Or else what is wrong with one of the cells."""
    try:
        return sum(map(probability_of, cells))
    except PainterError as error:
        return str(error)


class TypedMatrix(QAbstractTableModel):
    """It keeps each cell as it was typed. The last column holds the sums."""

    edited = Signal()
    renamed = Signal()  # by a paste
    fixed_states = False
    refusal = ""  # why the last thing typed could not be placed
    typed: tuple[int, int, str] | None = None  # placed once its editor has closed, as it may be more than one cell

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.names: list[str] = []
        self.cells: list[list[str]] = []
        self._earlier: dict[tuple[int, int], str] = {}

    def fill(self, names: list[str], cells: list[list[str]]) -> None:
        """Cells are cut or padded to a square over the names."""
        self.beginResetModel()
        size, self.names, self.refusal = len(names), names, ""
        self.cells = [[*row, *[""] * size][:size] for row in [*cells, *[[]] * size][:size]]
        self.endResetModel()
        self.edited.emit()

    def rename(self, names: list[str]) -> None:
        """Cells that drop out while the names are being retyped come back with them."""
        self._earlier |= {(r, c): cell for r, cells in enumerate(self.cells) for c, cell in enumerate(cells)}
        places = range(len(names))
        self.fill(names, [[self._earlier.get((row, column), "") for column in places] for row in places])

    def fault(self, row: int) -> str:
        if isinstance(total := row_sum(*self.cells[row]), str):
            return f"In the row of {self.names[row]}, {total}."
        return f"The row of {self.names[row]} sums to {total:.10g}, not 1." * (abs(total - 1) > ROUNDING)

    def rescalable(self) -> dict[int, float]:
        """The rows that dividing by their sums would mend, with those sums."""
        totals = enumerate(row_sum(*cells) for cells in self.cells)
        return {row: total for row, total in totals if isinstance(total, float) and total and self.fault(row)}

    def rescale(self) -> None:
        for place, total in self.rescalable().items():
            self.cells[place] = [as_typed(probability_of(cell) / total) for cell in self.cells[place]]
        self.fill(self.names, self.cells)

    def put(self, row: int, column: int, text: str) -> tuple[int, int]:
        """Takes one cell, a row or a whole matrix. Returns the last cell that it filled."""
        typed, size = rows_of(text), len(self.names)
        block = typed.cells or [[""]]
        height, width = len(block), max(map(len, block))
        whole = typed.names is not None or (height == width > 1 and (height >= size or row == column == 0))
        if whole and not self.fixed_states and height == width <= limits.COLORS + 2:
            numbers = [str(number + 1) for number in range(height)]
            self.fill(typed.names or (self.names if height == size else numbers), block)
            self.renamed.emit()
            return height - 1, height - 1
        row, column = row * (height < size), column * (width < size)
        self.refusal = ""
        if row + height > size or column + width > size:
            self.refusal = f"{height} × {width} cells do not fit there, in a matrix of {size} states."
        elif typed.names not in (None, self.names):
            self.refusal = "The pasted matrix must have this one's states, in the same order."
        else:
            for place, cells in enumerate(block, row):
                self.cells[place][column : column + len(cells)] = cells
            self.dataChanged.emit(self.index(row, 0), self.index(row + height - 1, size))
        self.edited.emit()
        return (row, column - 1) if self.refusal else (row + height - 1, column + width - 1)

    def rowCount(self, parent: Any = None) -> int:
        return len(self.names)

    def columnCount(self, parent: Any = None) -> int:
        return len(self.names) + 1

    def flags(self, index: Any) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if index.column() < len(self.names) else Qt.ItemFlag(0)

    def headerData(self, section: int, orientation: Any, role: int = 0) -> Any:
        return [*self.names, "Sum"][section] if role == Role.DisplayRole else None

    def data(self, index: Any, role: int = 0) -> Any:
        cells, colors = self.cells[index.row()], theme.colors()
        if index.column() < len(cells):
            typed = cells[index.column()]
            shown, color = (typed, colors.text) if typed else ("0", colors.faint)
        elif not self.fault(index.row()):
            typed, shown, color = "", "1 ✓", colors.muted
        else:
            total = row_sum(*cells)
            typed, shown, color = "", "?" if isinstance(total, str) else f"{total:.6g} ≠ 1" * bool(total), colors.accent
        roles: dict[int, Any] = {Role.DisplayRole: shown, Role.EditRole: typed, Role.ForegroundRole: color}
        return Qt.AlignmentFlag.AlignCenter if role == Role.TextAlignmentRole else roles.get(role)

    def setData(self, index: Any, value: Any, role: int = 0) -> bool:
        self.typed = index.row(), index.column(), value
        return True


def as_typed(probability: float) -> str:
    """The shorter of the decimal and the fraction, with no digit lost."""
    fraction = short_fraction(probability)
    return min(repr(float(fraction)), str(fraction), key=len) if fraction else repr(probability) * bool(probability)


class MatrixGrid(QTableView):
    """Enter and Tab go on to the next cell, along the row."""

    def __init__(self) -> None:
        super().__init__(cornerButtonEnabled=False)
        self.setAccessibleName("The matrix")
        self.matrix = TypedMatrix(self)
        self.setModel(self.matrix)
        self.matrix.modelReset.connect(lambda: self.setCurrentIndex(self.matrix.index(0, 0)))
        top, side = self.horizontalHeader(), self.verticalHeader()
        top.setSectionResizeMode(top.ResizeMode.Stretch)
        top.setMinimumSectionSize(NARROWEST_COLUMN)
        side.setDefaultSectionSize(ROW_HEIGHT)
        for header in (top, side):
            header.setHighlightSections(False)  # in bold, a name no longer fits

    def put(self, row: int, column: int, text: str, go_on: bool = True) -> None:
        row, column = self.matrix.put(row, column, text)
        size = len(self.matrix.names)
        if go_on:
            self.setCurrentIndex(self.matrix.index(*divmod(min(row * size + column + 1, size**2 - 1), size)))

    def closeEditor(self, editor: QWidget, hint: Any) -> None:
        typed, self.matrix.typed = self.matrix.typed, None
        go_on = hint in (hint.SubmitModelCache, hint.EditNextItem)
        super().closeEditor(editor, hint.NoHint if go_on else hint)
        if typed:
            self.put(*typed, go_on)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here = self.currentIndex()
        if event.matches(QKeySequence.StandardKey.Paste):
            self.put(max(here.row(), 0), max(here.column(), 0), QApplication.clipboard().text())
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            for index in self.selectedIndexes():
                self.matrix.put(index.row(), index.column(), "")
        else:
            super().keyPressEvent(event)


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
        written = as_typed if chain.size <= MOST_IN_FRACTIONS else repr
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
