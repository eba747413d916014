"""One picture, whole, for a dialog."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from painter.gui import theme
from painter.gui.canvas.mounting import hang
from painter.gui.images import aspect_of, fitted, pixel_size, snapped

MARGIN = 22
CHECK = 8


class Preview(QWidget):
    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self.image = QImage()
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

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colors().surround)
            if not self.image.isNull():
                place = snapped(fitted(aspect_of(self.image), self._inside), self.devicePixelRatioF())
                hang(painter, place, self.image)
                if self.image.hasAlphaChannel():
                    painter.fillRect(place, _checks())
                    painter.drawImage(place, self.image)


def _checks() -> QBrush:
    tile = QImage(2, 2, QImage.Format.Format_RGB32)
    tile.fill(Qt.GlobalColor.white)
    for corner in (0, 1):
        tile.setPixelColor(corner, corner, QColor("#d4d4d4"))
    return QBrush(tile.scaled(2 * CHECK, 2 * CHECK))
