"""Shows which part of a picture is used, and lets the user drag its corners, its sides or all of it."""

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPainterPath, QPen, QPolygonF, QSinglePointEvent
from PySide6.QtWidgets import QListWidget, QWidget

from painter.base.arrays import Array
from painter.gui.widgets import theme
from painter.gui.widgets.basic import label, named, push_button, row
from painter.gui.widgets.drawing import WHITE, Cursor, Drag, Key, Preview, PreviewDialog, to_image
from painter.model.artist import WHOLE, Artist, is_croppable

Grip = list[int]  # the corners that are taken hold of
ALL = [0, 1, 2, 3]
GRIPS = [[0], [0, 1], [1], [1, 2], [2], [2, 3], [3], [3, 0], ALL]
CURSORS = (Cursor.SizeFDiagCursor, Cursor.SizeVerCursor, Cursor.SizeBDiagCursor, Cursor.SizeHorCursor)
HANDLE, REACH = 5, 14
KEY_STEP = 0.005
SHADE = QColor(0, 0, 0, 150)


class CropView(Preview):
    moved = Signal()  # when a drag ends, or at a key

    def __init__(self, upright: bool = False) -> None:
        """An `upright` crop stays a box."""
        super().__init__("Crop", focusPolicy=Qt.FocusPolicy.StrongFocus, mouseTracking=True)
        self.corners, self.grip, self._upright = WHOLE, GRIPS[0], upright

    def show_crop(self, image: QImage, corners: Array) -> None:
        self.corners = corners
        self.abandon_drag()
        self.show_image(image)

    def place_of(self, grip: Grip) -> QPointF:
        return self.to_screen.map(QPointF(*self.corners[grip].mean(0)))

    @property
    def _outline(self) -> QPolygonF:
        return QPolygonF([self.place_of([corner]) for corner in ALL])

    @property
    def _grip_pointed_at(self) -> Grip | None:
        distance, nearest = min(((self.place_of(grip) - self.pointer).manhattanLength(), grip) for grip in GRIPS[:-1])
        if distance <= REACH:
            return nearest
        return ALL if self._outline.containsPoint(self.pointer, Qt.FillRule.OddEvenFill) else None

    def _move(self, start: Array, by: QPointF) -> None:
        """It stops at the picture's edge, and before the outline would fold over."""
        # A corner's x or y moves if it lies on a side of the box with all of the grip.
        moving = (WHOLE[:, None] == WHOLE[self.grip]).all(1) | (self.grip == ALL)
        if len(self.grip) == 1 and not self._upright:
            moving &= moving.all(1, keepdims=True)
        room = -start.min(0, where=moving, initial=1), 1 - start.max(0, where=moving, initial=0)
        corners = (start + moving * np.clip(by.toTuple(), *room)).clip(0, 1)
        if is_croppable(corners) and not (self._upright and corners[2, 0] < corners[0, 0]):
            self.corners = corners

    def drag(self) -> Drag:
        if grip := self._grip_pointed_at:
            self.grip, start = grip, self.corners
            while self.held:
                self._move(start, self.share(self.pointer) - self.share(self.start))
                yield
            if not np.array_equal(start, self.corners):
                self.moved.emit()

    def nudge(self, way: QPointF) -> None:
        self._move(self.corners, way * KEY_STEP)
        self.moved.emit()

    def mouseMoveEvent(self, event: QSinglePointEvent) -> None:
        super().mouseMoveEvent(event)
        if grip := self.grip if self.held else self._grip_pointed_at:
            self.setCursor(Cursor.SizeAllCursor if grip == ALL else CURSORS[GRIPS.index(grip) % 4])
        else:
            self.unsetCursor()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Key.Key_Space:
            self.grip = GRIPS[(GRIPS.index(self.grip) + 1) % len(GRIPS)]
            self.update()
        else:
            super().keyPressEvent(event)

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        accent, outside = theme.colors().accent, QPainterPath()
        outside.addRect(self.place)
        outside.addPolygon(self._outline)
        painter.fillPath(outside, SHADE)
        painter.setPen(QPen(accent, 1.5))
        painter.drawPolygon(self._outline)
        for grip in GRIPS[:-1]:
            painter.setBrush(accent if self.hasFocus() and self.grip in (grip, ALL) else WHITE)
            painter.drawEllipse(self.place_of(grip), HANDLE, HANDLE)


HELP = "Only the bright part is learned. Drag its corners or sides, or pick one with Space and use the arrow keys."


class CropDialog(PreviewDialog):
    def __init__(self, parent: QWidget, artist: Artist, first: int) -> None:
        super().__init__(parent, "Crop the Samples", "Crop")
        self._samples = artist.samples
        self._crops = {place: each.crop.corners for place, each in enumerate(artist.samples) if each.crop}
        self.changes: dict[int, Array] = {}  # new corners, by the sample's place in the artist
        self.view, self.names = CropView(), named(QListWidget(), "Samples")
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.names.addItems([self._title(place) for place in self._crops])
        find = push_button("Find the Work", lambda: self._set(self._find()))
        whole = push_button("Whole Picture", lambda: self._set(WHOLE))
        self.lay_out(self.view, label(HELP, "note", wrap=True), self.names, row(find, whole), 8)
        self.accept_button.setEnabled(False)
        self.view.moved.connect(lambda: self._set(self.view.corners))
        self.names.currentRowChanged.connect(self._show)
        self.names.setCurrentRow(list(self._crops).index(first))
        self.view.setFocus()

    def _title(self, place: int) -> str:
        whole = np.array_equal(self.changes.get(place, self._crops[place]), WHOLE)
        return self._samples[place].name + ("" if whole else " (cropped)")

    def _show(self, row: int) -> None:
        from painter.readers.pictures.cropping import find_work, uncropped_picture

        self._place = place = list(self._crops)[row]
        picture = uncropped_picture(self._samples[place])
        self._find = lambda: find_work(picture)
        self.view.show_crop(to_image(picture.pixels), self.changes.get(place, self._crops[place]))

    def _set(self, corners: Array) -> None:
        self.view.show_crop(self.view.image, corners)
        self.changes[self._place] = corners
        if np.array_equal(corners, self._crops[self._place]):
            del self.changes[self._place]
        self.names.currentItem().setText(self._title(self._place))
        self.accept_button.setEnabled(bool(self.changes))
