"""A grid to type or paste a matrix into. It keeps each cell as it was typed, and shows each row's sum."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from painter.base import limits
from painter.base.errors import PainterError
from painter.gui.widgets import theme
from painter.markov.analysis.exact import short_fraction
from painter.markov.chain import ROUNDING
from painter.readers.typed import probability_of, rows_of

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
NARROWEST_COLUMN = 58
ROW_HEIGHT = 32


class TypedMatrix(QAbstractTableModel):
    """The last column holds the sums."""

    edited = Signal()
    renamed = Signal()  # by a paste

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.names: list[str] = []
        self.cells: list[list[str]] = []
        self.fixed_states = False
        self.refusal = ""  # why the last thing typed could not be placed
        self._typed: dict[tuple[int, int], str] = {}
        self._sums: dict[int, float | str] = {}

    def fill(self, names: list[str], cells: list[list[str]]) -> None:
        """Cells are cut or padded to a square over the names."""
        self.beginResetModel()
        size, self.names, self._sums, self.refusal = len(names), names, {}, ""
        self.cells = [[*row, *[""] * size][:size] for row in [*cells, *[[]] * size][:size]]
        self.endResetModel()
        self.edited.emit()

    def rename(self, names: list[str]) -> None:
        """Cells that drop out while the names are being retyped come back with them."""
        self._typed |= {(r, c): cell for r, cells in enumerate(self.cells) for c, cell in enumerate(cells)}
        places = range(len(names))
        self.fill(names, [[self._typed.get((row, column), "") for column in places] for row in places])

    def row_sum(self, row: int) -> float | str:
        """The sum of a row, or else what is wrong with one of its cells."""
        if row not in self._sums:
            try:
                self._sums[row] = sum(map(probability_of, self.cells[row]))
            except PainterError as error:
                self._sums[row] = str(error)
        return self._sums[row]

    def fault(self, row: int) -> str:
        total = self.row_sum(row)
        if isinstance(total, str):
            return f"In the row of {self.names[row]}, {total}."
        return f"The row of {self.names[row]} sums to {total:.10g}, not 1." if abs(total - 1) > ROUNDING else ""

    def rescale(self) -> None:
        """Divide each row by its sum, where that is needed and can be done."""
        for row, cells in enumerate(self.cells):
            if self.fault(row) and isinstance(total := self.row_sum(row), float) and total:
                cells[:] = [as_typed(probability_of(cell) / total) for cell in cells]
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
                self._sums.pop(place, None)
            self.dataChanged.emit(self.index(row, 0), self.index(row + height - 1, size))
        self.edited.emit()
        return (row, column - 1) if self.refusal else (row + height - 1, column + width - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.names)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.names) + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        typable = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
        return typable if index.column() < len(self.names) else Qt.ItemFlag.NoItemFlags

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return [*self.names, "Sum"][section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column, colors = index.row(), index.column(), theme.colors()
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if column == len(self.names):
            total, wrong = self.row_sum(row), bool(self.fault(row))
            shown = "?" if isinstance(total, str) else f"{total:.6g} ≠ 1" if wrong else "1 ✓"
            color = colors.accent if wrong else colors.muted
            roles = {
                Role.DisplayRole: shown if total else "",
                Role.ForegroundRole: color,
                Role.BackgroundRole: colors.panel,
            }
        else:
            cell = self.cells[row][column]
            color = colors.text if cell else colors.faint
            roles = {Role.DisplayRole: cell or "0", Role.EditRole: cell, Role.ForegroundRole: color}
        return next((value for known, value in roles.items() if known == role), None)


def as_typed(probability: float) -> str:
    """The shorter of the decimal and the fraction, with no digit lost."""
    fraction = short_fraction(probability)
    return min(repr(float(fraction)), str(fraction), key=len) if fraction else repr(probability) * bool(probability)


class _CellEditor(QStyledItemDelegate):
    """Hands what is typed to the grid, since it may be more than one cell."""

    def __init__(self, grid: "MatrixGrid") -> None:
        super().__init__(grid)
        self._grid = grid

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return QLineEdit(parent, alignment=Qt.AlignmentFlag.AlignCenter)

    def setModelData(self, editor: QWidget, model: Any, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        self._grid.typed = index.row(), index.column(), editor.text()


class MatrixGrid(QTableView):
    """Enter and Tab go on to the next cell, along the row."""

    def __init__(self) -> None:
        super().__init__()
        self.matrix = TypedMatrix(self)
        self.typed: tuple[int, int, str] | None = None  # placed once its editor has closed
        self.setModel(self.matrix)
        self.matrix.modelReset.connect(lambda: self.setCurrentIndex(self.matrix.index(0, 0)))
        self.setItemDelegate(_CellEditor(self))
        self.setAccessibleName("The matrix")
        self.setCornerButtonEnabled(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setMinimumSectionSize(NARROWEST_COLUMN)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)  # in bold, a name no longer fits
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)

    def put(self, row: int, column: int, text: str, go_on: bool = True) -> None:
        row, column = self.matrix.put(row, column, text)
        size = len(self.matrix.names)
        if go_on:
            self.setCurrentIndex(self.matrix.index(*divmod(min(row * size + column + 1, size**2 - 1), size)))

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        typed, self.typed = self.typed, None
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
