"""Thumbnails of the artist's samples. A sequence shows as its strip of colors."""

import sys

import numpy as np
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QHelpEvent, QImage, QKeyEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
)

from painter.base import limits
from painter.base.words import counted
from painter.gui.artists.covers import cropped
from painter.gui.widgets import theme
from painter.gui.widgets.basic import as_grid
from painter.gui.widgets.images import pixel_size, snapped, to_image
from painter.gui.widgets.text import tip
from painter.model.artist import Artist
from painter.model.sample import GAP

Index = QModelIndex | QPersistentModelIndex
ACROSS = 3
PICTURE_SHAPE = 1.2
STRIP_HEIGHT = 21
STRIP_STEPS = 72  # of a longer sequence, the opening
INSET = 3
DOT = 3.5
CORNER = 11
KEPT_THUMBNAILS = 300
# The key that a Mac labels Delete is Backspace to Qt. Elsewhere, people press Backspace to go back.
REMOVING_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) if sys.platform == "darwin" else (Qt.Key.Key_Delete,)


class SampleList(QListView):
    removal_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.artist: Artist | None = None
        self.mood: frozenset[int] = frozenset()
        self.drawn_on: frozenset[int] = frozenset()  # those whose forms are in the painting
        self._names = QStringListModel(self)
        self._thumbnails = _Thumbnails(self)
        self.setModel(self._names)
        self.setItemDelegate(self._thumbnails)
        self.setAccessibleName("Samples")
        as_grid(self)
        self.setMinimumHeight(64)

    @property
    def selected(self) -> tuple[int, ...]:
        return tuple(sorted(index.row() for index in self.selectedIndexes()))

    def sizeHint(self) -> QSize:
        """It asks for one row, and takes whatever room the controls leave."""
        return self.minimumSize()

    def show_artist(self, artist: Artist) -> None:
        self.artist, self.mood, self.drawn_on = artist, frozenset(), frozenset()
        self._thumbnails.forget()
        self._names.setStringList([sample.name for sample in artist.samples[: limits.SAMPLES]])
        self._lay_out()

    def mark(self, mood: tuple[int, ...], drawn_on: tuple[int, ...] = ()) -> None:
        marks = frozenset(mood + drawn_on), frozenset(drawn_on)
        if marks != (self.mood, self.drawn_on):
            self.mood, self.drawn_on = marks
            self.viewport().update()

    def _lay_out(self) -> None:
        width = self.viewport().width() - 1
        pictures = self.artist and any(sample.features for sample in self.artist.samples[: limits.SAMPLES])
        side = width // ACROSS
        self.setGridSize(QSize(side, round(side / PICTURE_SHAPE)) if pictures else QSize(width, STRIP_HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in REMOVING_KEYS:
            self.removal_wanted.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.clearSelection()
        else:
            super().keyPressEvent(event)


class _Thumbnails(QStyledItemDelegate):
    def __init__(self, view: SampleList) -> None:
        super().__init__(view)
        self._view = view
        self._images: dict[tuple[int, tuple[int, int]], QImage] = {}

    def forget(self) -> None:
        self._images.clear()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, scale = theme.colors(), self._view.devicePixelRatioF()
        cell = snapped(QRectF(option.rect).adjusted(INSET, INSET, -INSET, -INSET), scale)
        image = self._image(index.row(), pixel_size(cell.size(), scale))
        painter.save()
        painter.drawImage(QRectF(cell.left(), cell.top(), image.width() / scale, cell.height()), image)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        if (selected := bool(option.state & QStyle.StateFlag.State_Selected)) or focused:
            painter.setPen(QPen(colors.accent if selected else colors.faint, 2))
            painter.drawRoundedRect(cell.adjusted(-2, -2, 2, 2), 2, 2)
        if index.row() in self._view.mood:
            painter.setPen(QPen(colors.panel, 1.5))
            painter.setBrush(colors.accent if index.row() in self._view.drawn_on else colors.text)
            painter.drawEllipse(QRectF(cell.right() - 3 * DOT - 1, cell.bottom() - 3 * DOT - 1, 2 * DOT, 2 * DOT))
        if self._view.artist and not self._view.artist.reasons_not_to_lend[index.row()]:
            corner = cell.topLeft()
            painter.setPen(QPen(colors.panel, 1))
            painter.setBrush(colors.accent)
            painter.drawPolygon([corner, corner + QPointF(CORNER, 0), corner + QPointF(0, CORNER)])
        painter.restore()

    def helpEvent(self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index) -> bool:
        if self._view.artist and index.isValid():
            sample = self._view.artist.samples[index.row()]
            reason = self._view.artist.reasons_not_to_lend[index.row()]
            lends = f"Gives only colors and marks: {reason}" if reason else "Lends its forms to the layout Own"
            gave = "forms and colors" if index.row() in self._view.drawn_on else "colors"
            behind = f"\n{lends}. Right-click to change that" * bool(sample.forms)
            behind += f"\nThis painting draws on its {gave}" * (index.row() in self._view.mood)
            words = f"{sample.name}\n{counted(len(sample.states), 'step')}{behind}"
            QToolTip.showText(event.globalPos(), tip(words), view)
        return True

    def _image(self, place: int, size: tuple[int, int]) -> QImage:
        if (place, size) not in self._images:
            if len(self._images) > KEPT_THUMBNAILS:
                self.forget()
            assert self._view.artist
            self._images[place, size] = _thumbnail(self._view.artist, place, *size)
        return self._images[place, size]


def _thumbnail(artist: Artist, place: int, width: int, height: int) -> QImage:
    sample = artist.samples[place]
    if sample.features:
        return cropped(to_image(sample.features.thumbnail), width, height)
    states = sample.states[:STRIP_STEPS]
    strip = to_image(np.column_stack([artist.palette.rgb[states], 255 * (states != GAP)]).astype(np.uint8)[None])
    return strip.scaled(min(width, height * len(states)), height)
