"""Sliders, boxes, progress bars, and grids of pictures that fill in as a job makes them."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QImage, QMouseEvent, QPainter, QPen, QRegularExpressionValidator, QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLayout,
    QLineEdit,
    QListWidget,
    QProgressBar,
    QSlider,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from painter.base.progress import Progress
from painter.gui.session.jobs import Job, delayed
from painter.gui.widgets import theme
from painter.gui.widgets.basic import Line, Popover, column, glyph_button, label, named, row
from painter.gui.widgets.drawing import aspect_of, draw_with_shadow, fitted, inset, pixel_size, snapped
from painter.model.checks import Setting
from painter.model.page import Size

NOTCHES = 20  # on each side of a setting's default
PATIENCE_MS = 350  # work that ends sooner is never mentioned
HANDLE = 12  # as wide as style.qss draws it


class Slider(QSlider):
    def __init__(self, name: str, help: str = "", role: str = "", **properties: Any) -> None:
        super().__init__(Qt.Orientation.Horizontal, **properties)
        named(self, name, help, role, tabbed=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            along = round(event.position().x() - HANDLE / 2)
            self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, self.width() - HANDLE))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)


class Activity(QWidget):
    """The progress of one job, with a way to cancel it. The bar only runs to and fro while the share is unknown."""

    def __init__(self, job: Job, doing: str, cancelable: bool = True) -> None:
        super().__init__()
        self.words = Line(alignment=Qt.AlignmentFlag.AlignRight)
        self.bar = named(QProgressBar(textVisible=False), doing)
        self.bar.setFixedWidth(120)
        self.cancel = glyph_button("close", f"Cancel {doing.lower()}", job.cancel)
        self.setLayout(row(self.words, self.bar, self.cancel))
        self.cancel.setVisible(cancelable)
        self._patience = delayed(self, PATIENCE_MS, self.show)
        job.busy_changed.connect(self._follow)
        job.progressed.connect(self._advance)
        self.hide()

    def _follow(self, busy: bool) -> None:
        self.hide()
        self._advance(0, self.bar.accessibleName())
        self._patience.start() if busy else self._patience.stop()

    def _advance(self, fraction: float, doing: str) -> None:
        self.words.say(doing)
        self.bar.setMaximum(100 if fraction else 0)
        self.bar.setValue(round(100 * fraction))


class Option(NamedTuple):
    words: str
    value: Any
    help: str = ""


class Choice(QComboBox):
    chosen = Signal(object)

    def __init__(self, name: str, options: Sequence[Option], help: str = "") -> None:
        super().__init__(maxVisibleItems=40)
        self._values: list[Any] = []
        self.offer(options)
        named(self, name, help, tabbed=True)
        self.activated.connect(lambda: self.chosen.emit(self.value))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def offer(self, options: Sequence[Option]) -> None:
        if (values := [option.value for option in options]) != self._values:
            self._values = values
            self.clear()
            for place, option in enumerate(options):
                self.addItem(option.words)
                self.setItemData(place, option.help, Qt.ItemDataRole.ToolTipRole)

    def show_value(self, value: Any, words: str = "") -> None:
        """A value that is none of the options, or is given `words`, stands in the box without joining the list."""
        listed = not words and value in self._values
        self.setPlaceholderText(words or (f"{value:.3g}" if isinstance(value, float) else str(value)))
        self.setCurrentIndex(self._values.index(value) if listed else -1)


class CenteredSlider(Slider):
    """The default is in the middle, and each half runs to its own end of the range."""

    chosen = Signal(object)
    dragged = Signal(object)

    def __init__(self, declared: Setting) -> None:
        help = f"{declared.help} Double-click to reset."
        super().__init__(declared.label, help, minimum=-NOTCHES, maximum=NOTCHES, pageStep=NOTCHES // 4)
        assert declared.low is not None and declared.high is not None
        self._default = declared.default
        self._reach = {False: declared.default - declared.low, True: declared.high - declared.default}
        self.valueChanged.connect(self._choose)

    def show_value(self, value: float | None) -> None:
        away = 0 if value is None else value - self._default
        with QSignalBlocker(self):
            self.setValue(round(NOTCHES * away / self._reach[away > 0]) if away else 0)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setValue(0)

    def _choose(self, notch: int) -> None:
        value = round(self._default + self._reach[notch > 0] * notch / NOTCHES, 4)
        (self.dragged if self.isSliderDown() else self.chosen).emit(value)


class Number(QLineEdit):
    chosen = Signal(object)

    def __init__(self, declared: Setting) -> None:
        super().__init__(placeholderText="Auto" if declared.default is None else "")
        self._declared = declared
        self._value: int | None = None
        named(self, declared.label, declared.help).setValidator(QRegularExpressionValidator("[0-9]{0,12}", self))
        self.editingFinished.connect(self._choose)

    def show_value(self, value: int | None) -> None:
        if value != self._value or not self.isModified():  # half-typed digits are left alone
            self._value = value
            self.setText("" if value is None else str(value))

    def _choose(self) -> None:
        typed, modified = int(self.text()) if self.text() else None, self.isModified()
        self.setModified(False)
        self.show_value(self._value)
        if modified and (typed is not None or self._declared.default is None):
            self.chosen.emit(self._declared.check(typed, self._declared.label.lower()))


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
        named(self, name, role="quiet")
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

    def draw(self, painter: QPainter, row: int, cell: QRectF) -> QRectF:
        """Gives the picture's place."""
        colors, room, image = theme.colors(), self._room(cell), self.image_of(self.options[row].value)
        place = snapped(fitted(aspect_of(image), room), self) if image else room
        if image:
            draw_with_shadow(painter, place, image, self.shadows)
        else:
            painter.fillRect(place, colors.line)
        if self.item(row).isSelected():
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
        self._grid.draw(painter, index.row(), QRectF(option.rect))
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
