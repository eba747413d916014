"""A grid of pictures, and a pop-up of one whose pictures fill in as they are made off the window's thread."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QImage, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QLayout, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from painter.base.progress import Progress
from painter.gui.session.jobs import Job
from painter.gui.widgets import theme
from painter.gui.widgets.basic import Popover, column, label, named
from painter.gui.widgets.controls import Option
from painter.gui.widgets.drawing import aspect_of, draw_with_shadow, fitted, inset, pixel_size, snapped
from painter.model.page import Size

Index = QModelIndex | QPersistentModelIndex
News = list[Option] | tuple[Any, Any]  # the options, or the image for one option's value
Thumbnails = Iterable[News]
CELL = QSize(170, 144)
MOST_ACROSS, MOST_DOWN = 5, 3
MARGIN = 12


class Grid(QListWidget):
    """Each option is a picture over its words. The scroll bar always has its room, so the cells never jump."""

    margin, caption_height, shadows = 7, 18, False

    def __init__(self, name: str) -> None:
        super().__init__()
        self.options: list[Option] = []
        self.images: dict[Any, Any] = {}  # by value
        named(self, name).setProperty("role", "quiet")
        self.setItemDelegate(_Cells(self))
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setGridSize(CELL)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self.verticalScrollBar()
        bar.setEnabled(False)
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))

    @property
    def selected(self) -> list[Any]:
        """Their values, in the order in which they are shown."""
        return [self.options[row].value for row in sorted(index.row() for index in self.selectedIndexes())]

    @property
    def picture_size(self) -> Size:
        """In device pixels."""
        return pixel_size(self._room(QRectF(0, 0, *self.gridSize().toTuple())), self)

    def take(self, news: News) -> None:
        if isinstance(news, tuple):
            self.images[news[0]] = news[1]
        elif news != self.options:
            self.clear()
            self.options = news
            self.addItems([option.words for option in news])
            self.setGridSize(self.cell_size())
        self.viewport().update()

    def choose_on_hover(self) -> None:
        self.setMouseTracking(True)
        self.entered.connect(self.setCurrentIndex)

    def cell_size(self) -> QSize:
        return CELL

    def image_of(self, value: Any) -> QImage | None:
        return self.images.get(value)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.setGridSize(self.cell_size())

    def draw(self, painter: QPainter, row: int, cell: QRectF, highlighted: bool) -> QRectF:
        """Gives the picture's place."""
        colors, room, image = theme.colors(), self._room(cell), self.image_of(self.options[row].value)
        place = snapped(fitted(aspect_of(image), room), self) if image else room
        if image:
            draw_with_shadow(painter, place, image, self.shadows)
        else:
            painter.fillRect(place, colors.line)
        if highlighted:
            painter.setPen(QPen(colors.accent, 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(inset(place, -2))
        if self.caption_height:
            painter.setPen(colors.text)
            words = self.fontMetrics().elidedText(
                self.options[row].words, Qt.TextElideMode.ElideMiddle, int(room.width())
            )
            under = QRectF(room.left(), room.bottom() + 3, room.width(), self.caption_height)
            painter.drawText(under, Qt.AlignmentFlag.AlignCenter, words)
        return place

    def _room(self, cell: QRectF) -> QRectF:
        return inset(cell, self.margin).adjusted(0, 0, 0, -self.caption_height)


class _Cells(QStyledItemDelegate):
    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        self._grid.draw(painter, index.row(), QRectF(option.rect), bool(option.state & QStyle.StateFlag.State_Selected))
        painter.restore()


class Chooser(Popover):
    chosen = Signal(object)  # an option's value

    def __init__(self, parent: QWidget, title: str, explanation: str, footer: QLayout | None = None) -> None:
        super().__init__(parent)
        self.job, self.grid = Job(self), Grid(title)
        self.explanation, self.about = label(explanation, "note", wrap=True), label(wrap=True)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.about.setFixedHeight(2 * self.fontMetrics().height())
        parts = label(title, "heading"), self.explanation, self.grid, self.about, footer or 0
        self.setLayout(column(*parts, gap=4, margins=(MARGIN, MARGIN, MARGIN // 2, MARGIN)))
        self.grid.choose_on_hover()
        self.grid.currentRowChanged.connect(lambda row: self.about.setText(self.grid.options[row].help * (row >= 0)))
        self.grid.clicked.connect(self._choose)
        self.grid.activated.connect(self._choose)

    def offer(
        self, anchor: QWidget, options: Sequence[Option], current: Any, thumbnails: Callable[[Progress], Thumbnails]
    ) -> None:
        """`thumbnails` runs on another thread until it ends or the chooser closes. It may yield a new list first."""

        def take(news: News) -> None:
            self.grid.take(news)
            if isinstance(news, list):
                rows = math.ceil(len(news) / MOST_ACROSS)
                across = max(math.ceil(len(news) / rows), 3)
                self.grid.setFixedSize(across * CELL.width() + MARGIN + 2, min(rows, MOST_DOWN) * CELL.height() + 2)
                self.grid.setCurrentRow(next((row for row, each in enumerate(news) if each.value == current), 0))
                width = self.grid.width() + 2 * MARGIN
                self.setFixedSize(width, self.heightForWidth(width))
                self.open(anchor)

        take(list(options))
        self.grid.setFocus()
        self.job.stream(thumbnails, take)

    def hideEvent(self, event: QHideEvent) -> None:
        self.job.cancel()

    def _choose(self, index: QModelIndex) -> None:
        if self.isVisible():  # where one click activates, both signals come
            self.hide()
            self.chosen.emit(self.grid.options[index.row()].value)
