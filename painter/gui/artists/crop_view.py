"""A picture with its crop drawn over it. Corners, sides and the whole crop can be dragged, or moved by keys."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from painter.base.arrays import Array
from painter.gui.widgets import theme
from painter.gui.widgets.basic import ARROWS
from painter.gui.widgets.images import aspect_of, fitted
from painter.model.crop import WHOLE, is_croppable

Grip = tuple[int, ...]  # the corners that move together
ALL: Grip = (0, 1, 2, 3)
GRIPS: tuple[Grip, ...] = ((0,), (0, 1), (1,), (1, 2), (2,), (2, 3), (3,), (3, 0), ALL)
MARGIN, HANDLE, REACH = 16, 5, 14
KEY_STEP = 0.005
SHADE = QColor(0, 0, 0, 150)
Cursor = Qt.CursorShape
CURSORS = (Cursor.SizeFDiagCursor, Cursor.SizeVerCursor, Cursor.SizeBDiagCursor, Cursor.SizeHorCursor)


class CropView(QWidget):
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.corners, self._image = WHOLE, QImage()
        self._grip = GRIPS[0]
        self._drag: tuple[QPointF, Array] | None = None  # where it began, and the corners then
        self.setMinimumSize(420, 320)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAccessibleName("Crop")

    def show_crop(self, image: QImage, corners: Array) -> None:
        self._image, self.corners, self._drag = image, corners, None
        self.update()

    def place_of(self, grip: Grip) -> QPointF:
        area, (x, y) = self._area(), self.corners[list(grip)].mean(0)
        return area.topLeft() + QPointF(x * area.width(), y * area.height())

    def _area(self) -> QRectF:
        aspect = 1 if self._image.isNull() else aspect_of(self._image)
        return fitted(aspect, QRectF(self.rect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN))

    def _outline(self) -> QPolygonF:
        return QPolygonF([self.place_of((corner,)) for corner in ALL])

    def _grip_at(self, point: QPointF) -> Grip | None:
        nearest = min(GRIPS[:-1], key=lambda grip: (self.place_of(grip) - point).manhattanLength())
        if (self.place_of(nearest) - point).manhattanLength() <= REACH:
            return nearest
        return ALL if self._outline().containsPoint(point, Qt.FillRule.OddEvenFill) else None

    def _move(self, start: Array, shift: Array) -> None:
        """It stops at the picture's edge, and before the outline would fold over."""
        held, corners = list(self._grip), start.copy()
        if len(held) == 2:  # a side moves only in and out
            shift = shift * ((1, 0) if held[0] % 2 else (0, 1))
        corners[held] = (start[held] + np.clip(shift, -start[held].min(0), 1 - start[held].max(0))).clip(0, 1)
        if is_croppable(corners):
            self.corners = corners
            self.moved.emit()
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if grip := self._grip_at(event.position()):
            self._grip, self._drag = grip, (event.position(), self.corners)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            area, shift = self._area(), event.position() - self._drag[0]
            self._move(self._drag[1], np.array([shift.x() / area.width(), shift.y() / area.height()]))
        elif grip := self._grip_at(event.position()):
            self.setCursor(Cursor.SizeAllCursor if grip == ALL else CURSORS[GRIPS.index(grip) % 4])
        else:
            self.unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self._move(self.corners, KEY_STEP * np.array(ARROWS[event.key()]))
        elif event.key() == Qt.Key.Key_Space:
            self._grip = GRIPS[(GRIPS.index(self._grip) + 1) % len(GRIPS)]
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, outside = theme.colors(), QPainterPath()
        outside.addRect(self._area())
        outside.addPolygon(self._outline())
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(self.rect(), colors.surround)
            painter.drawImage(self._area(), self._image)
            painter.fillPath(outside, SHADE)
            painter.setPen(QPen(colors.accent, 1.5))
            painter.drawPolygon(self._outline())
            for grip in GRIPS[:-1]:
                chosen = self.hasFocus() and self._grip in (grip, ALL)
                painter.setBrush(colors.accent if chosen else QColor("white"))
                painter.drawEllipse(self.place_of(grip), HANDLE, HANDLE)
