"""One sheet of the drawing pad: marks made with a mouse or a pen, in their true order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QTabletEvent
from PySide6.QtWidgets import QWidget

from painter.base.arrays import Array
from painter.readers.source import Picture

WIDTH, HEIGHT = 600, 450
PAPER = QColor("#fbf8f1")
LIGHTEST_TOUCH = 0.15  # the share of its width that a mark has at no pressure


@dataclass
class Mark:
    color: QColor
    path: list[tuple[QPointF, float]] = field(default_factory=list)  # each point, and the width there

    def draw(self, painter: QPainter, since: int = 0) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for (start, _), (end, width) in pairwise([self.path[0], *self.path][since:]):
            painter.setPen(QPen(self.color, width, c=Qt.PenCapStyle.RoundCap))
            if start == end:
                painter.drawPoint(end)
            else:
                painter.drawLine(start, end)


def _inked(marks: Sequence[Mark], scale: float = 1) -> QImage:
    image = QImage(round(WIDTH * scale), round(HEIGHT * scale), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(scale)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        for mark in marks:
            mark.draw(painter)
    return image


def picture_of(name: str, marks: Sequence[Mark]) -> Picture:
    """The marks as a sample picture, in which bare paper does not count as paint."""
    image = _inked(marks).convertToFormat(QImage.Format.Format_RGBA8888)
    rgba = np.frombuffer(image.constBits(), np.uint8).reshape(HEIGHT, WIDTH, 4)
    return Picture(name, rgba[..., :3].copy(), rgba[..., 3] > 127, colors_of(marks))


def colors_of(marks: Sequence[Mark]) -> Array:
    return np.array([(mark.color.red(), mark.color.green(), mark.color.blue()) for mark in marks], np.uint8)


class PadSheet(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.marks: list[Mark] = []
        self.color = QColor()
        self.brush = 1.0
        self._wet: Mark | None = None
        self._ink = QImage()
        self.setAccessibleName("Drawing sheet")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFixedSize(WIDTH, HEIGHT)
        self.show_marks([])

    def show_marks(self, marks: list[Mark]) -> None:
        self.marks, self._wet = marks, None
        self._ink = _inked(marks, self.devicePixelRatioF())
        self.update()
        self.changed.emit()

    def _press(self, at: QPointF, pressure: float) -> None:
        self._wet = Mark(self.color) if self.rect().contains(at.toPoint()) else None
        self._drag(at, pressure)

    def _drag(self, at: QPointF, pressure: float) -> None:
        if self._wet:
            self._wet.path.append((at, self.brush * (LIGHTEST_TOUCH + (1 - LIGHTEST_TOUCH) * pressure)))
            with QPainter(self._ink) as painter:
                self._wet.draw(painter, since=len(self._wet.path) - 1)
            self.update()

    def _lift(self) -> None:
        if self._wet:
            self.marks.append(self._wet)
            self._wet = None
            self.changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press(event.position(), 1)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._drag(event.position(), 1)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._lift()

    def tabletEvent(self, event: QTabletEvent) -> None:
        event.accept()  # or Qt would send it again as a mouse event
        if event.type() == QEvent.Type.TabletPress:
            self._press(event.position(), event.pressure())
        elif event.type() == QEvent.Type.TabletMove:
            self._drag(event.position(), event.pressure())
        else:
            self._lift()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), PAPER)
            painter.drawImage(0, 0, self._ink)
