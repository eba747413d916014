"""A pop-up grid of labeled thumbnails, which fill in as they are made off the window's thread."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QImage, QPainter, QPen
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QLayout,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from painter.base.progress import Progress
from painter.gui.session.jobs import Job
from painter.gui.widgets import theme
from painter.gui.widgets.basic import as_grid, column
from painter.gui.widgets.controls import Option
from painter.gui.widgets.images import aspect_of, fitted, pixel_size, snapped
from painter.gui.widgets.text import label

Index = QModelIndex | QPersistentModelIndex
Thumbnails = Iterable[list[Option] | tuple[Any, QImage]]  # the options, then an image for each option's value
PICTURE = QSize(156, 112)
INSET = 7
MOST_ACROSS, MOST_DOWN = 5, 3
MARGIN = 12
CLEARANCE = 60  # above the foot of the window, which keeps Paint in view


class Chooser(QFrame):
    chosen = Signal(object)  # an option's value

    def __init__(self, parent: QWidget, title: str, explanation: str, footer: QLayout | None = None) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setProperty("role", "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # or a click on its button would open it again
        self.options: list[Option] = []
        self.images: dict[Any, QImage] = {}  # by value; kept from one opening to the next
        self.current: Any = None
        self.job = Job(self)
        self._anchor = QRect()
        self.grid = QListWidget()
        as_grid(self.grid)
        self.grid.setAccessibleName(title)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.grid.setItemDelegate(_ThumbnailDelegate(self))
        self.grid.setMouseTracking(True)
        self.explanation, self.about = label(explanation, "note", wrap=True), label(wrap=True)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        heading = column(label(title, "heading"), self.explanation, gap=2, margins=(INSET, 0, INSET, 0))
        below = column(self.about, *([footer] if footer else []), margins=(INSET, 0, INSET, 0))
        self.setLayout(column(heading, self.grid, below, gap=6, margins=(MARGIN, MARGIN, MARGIN // 2, MARGIN)))
        self.grid.entered.connect(self.grid.setCurrentIndex)
        self.grid.currentRowChanged.connect(self._describe)
        self.grid.clicked.connect(self._choose)
        self.grid.activated.connect(self._choose)

    @property
    def picture_size(self) -> tuple[int, int]:
        """In device pixels."""
        return pixel_size(PICTURE.toSizeF(), self.devicePixelRatioF())

    def open(
        self, anchor: QWidget, options: Sequence[Option], current: Any, thumbnails: Callable[[Progress], Thumbnails]
    ) -> None:
        """`thumbnails` runs on another thread until it ends or the chooser closes. It may yield a new list first."""
        self._anchor, self.current = QRect(anchor.mapToGlobal(QPoint()), anchor.size()), current
        self._list(options)
        self.show()
        self.grid.setFocus()
        self.job.stream(thumbnails, self._take)

    def hideEvent(self, event: QHideEvent) -> None:
        self.job.cancel()

    def _take(self, news: list[Option] | tuple[Any, QImage]) -> None:
        if isinstance(news, tuple):
            self.images[news[0]] = news[1]
            self.grid.viewport().update()
        elif news != self.options:
            self._list(news)

    def _list(self, options: Sequence[Option]) -> None:
        self.grid.clear()
        self.options = list(options)
        self.grid.addItems([option.words for option in options])
        self._fit()
        self.grid.setCurrentRow(next((row for row, option in enumerate(options) if option.value == self.current), 0))

    def _fit(self) -> None:
        """As few rows as hold the options, under the anchor if the window has room there, and else over it."""
        count, line = len(self.options), self.fontMetrics().height()
        cell = PICTURE + QSize(2 * INSET, 2 * INSET + line + 2)
        rows = math.ceil(count / MOST_ACROSS)
        across = MOST_ACROSS if rows > MOST_DOWN else max(math.ceil(count / rows), 3)
        bar = self.grid.verticalScrollBar().sizeHint().width()
        self.grid.setGridSize(cell)
        self.grid.setFixedSize(across * cell.width() + bar + 2, min(rows, MOST_DOWN) * cell.height() + 2)
        self.about.setFixedHeight(line * (2 if any(len(option.help) > 24 * across for option in self.options) else 1))
        width = self.grid.width() + MARGIN + MARGIN // 2 + 2
        self.setFixedSize(width, self.heightForWidth(width))
        parent = self.parentWidget()
        assert parent
        room = parent.window().geometry() & parent.screen().availableGeometry()
        left, top = self._anchor.left(), self._anchor.bottom() + 4
        if top + self.height() > room.bottom():
            left = self._anchor.right() + MARGIN + 6
        left, top = min(left, room.right() - width), min(top, room.bottom() - self.height() - CLEARANCE)
        self.move(max(left, room.left()), max(top, room.top()))

    def _describe(self, row: int) -> None:
        self.about.setText(self.options[row].help if row >= 0 else "")

    def _choose(self, index: QModelIndex) -> None:
        if self.isVisible():  # where one click activates, both signals come
            self.hide()
            self.chosen.emit(self.options[index.row()].value)


class _ThumbnailDelegate(QStyledItemDelegate):
    def __init__(self, chooser: Chooser) -> None:
        super().__init__(chooser)
        self._chooser = chooser

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._chooser.grid.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, chooser, cell = theme.colors(), self._chooser, QRectF(option.rect)
        words, value, _ = chooser.options[index.row()]
        room = QRectF(cell.left() + INSET, cell.top() + INSET, PICTURE.width(), PICTURE.height())
        image = chooser.images.get(value)
        place = snapped(fitted(aspect_of(image), room), chooser.devicePixelRatioF()) if image else room
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colors.hover)
            painter.drawRoundedRect(cell, 6, 6)
            painter.setBrush(Qt.BrushStyle.NoBrush)
        if image:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, image)
        else:
            painter.fillRect(place, colors.line)
        if value == chooser.current:
            painter.setPen(QPen(colors.accent, 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(place.adjusted(-3, -3, 3, 3))
        painter.setPen(colors.accent if value == chooser.current else colors.text)
        name = painter.fontMetrics().elidedText(words, Qt.TextElideMode.ElideMiddle, PICTURE.width() + INSET)
        painter.drawText(cell.adjusted(0, INSET + PICTURE.height(), 0, 0), Qt.AlignmentFlag.AlignCenter, name)
        painter.restore()
