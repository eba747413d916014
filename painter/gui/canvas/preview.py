"""A picture or a few, whole, for a dialog."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from painter.gui.canvas.mounting import hang
from painter.gui.widgets import theme
from painter.gui.widgets.images import aspect_of, fitted, pixel_size, snapped

MARGIN = 22
GAP = 12
CHECK = 8


def side_for(count: int) -> int:
    """How many columns this many pictures are shown in."""
    return math.ceil(math.sqrt(count))


class Preview(QWidget):
    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self.images: list[QImage] = []
        self.setAccessibleName("Preview")
        self.setMinimumSize(width, height)
        self.resize(width, height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def room(self) -> QRectF:
        """In device pixels."""
        width, height = pixel_size(self._inside.size(), self.devicePixelRatioF())
        return QRectF(0, 0, width, height)

    @property
    def _inside(self) -> QRectF:
        return QRectF(self.rect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)

    def show_images(self, images: list[QImage]) -> None:
        self.images = images
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colors().surround)
            for image, place in zip(self.images, self._places(), strict=False):
                hang(painter, place, image)
                if image.hasAlphaChannel():
                    painter.fillRect(place, _checks())
                    painter.drawImage(place, image)

    def _places(self) -> Iterator[QRectF]:
        """Cells of the first picture's shape, close together in the middle."""
        inside, side = self._inside.adjusted(-GAP / 2, -GAP / 2, GAP / 2, GAP / 2), side_for(len(self.images))
        gap = QSizeF(GAP, GAP)
        cell = fitted(aspect_of(self.images[0]), QRectF(QPointF(), inside.size() / side - gap)).size() + gap
        rows = math.ceil(len(self.images) / side)
        for place, image in enumerate(self.images):
            line, along = divmod(place, side)
            beside = min(side, len(self.images) - line * side)
            away = QPointF((along - beside / 2) * cell.width(), (line - rows / 2) * cell.height())
            at = inside.center() + away + QPointF(GAP, GAP) / 2
            yield snapped(fitted(aspect_of(image), QRectF(at, cell - gap)), self.devicePixelRatioF())


def _checks() -> QBrush:
    tile = QImage(2, 2, QImage.Format.Format_RGB32)
    tile.fill(Qt.GlobalColor.white)
    for corner in (0, 1):
        tile.setPixelColor(corner, corner, QColor("#d4d4d4"))
    return QBrush(tile.scaled(2 * CHECK, 2 * CHECK))
