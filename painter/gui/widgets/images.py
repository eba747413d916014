"""Between NumPy's pictures and Qt's. Safe on any thread."""

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

from painter.base.arrays import Array

Format = QImage.Format


def to_image(pixels: Array) -> QImage:
    """A copy of rows of RGB or RGBA, in the form that Qt draws fastest."""
    rows = np.ascontiguousarray(pixels)
    height, width, channels = rows.shape
    given, wanted = (
        (Format.Format_RGB888, Format.Format_RGB32)
        if channels == 3
        else (Format.Format_RGBA8888, Format.Format_ARGB32_Premultiplied)
    )
    return QImage(rows.data, width, height, width * channels, given).convertToFormat(wanted)


def to_pixels(image: QImage) -> Array:
    """A copy, as rows of RGB."""
    image = image.convertToFormat(Format.Format_RGB888)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.bytesPerLine())
    return rows[:, : 3 * image.width()].reshape(image.height(), image.width(), 3).copy()


def fitted(aspect: float, room: QRectF) -> QRectF:
    """The largest rectangle of this shape in the middle of the room."""
    rectangle = QRectF()
    rectangle.setSize(QSizeF(aspect, 1).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    rectangle.moveCenter(room.center())
    return rectangle


def aspect_of(image: QImage) -> float:
    return image.width() / image.height()


def pixel_size(size: QSizeF, scale: float) -> tuple[int, int]:
    return max(1, round(size.width() * scale)), max(1, round(size.height() * scale))


def snapped(rectangle: QRectF, scale: float) -> QRectF:
    """On whole device pixels, so that a picture made for it is drawn without blur."""
    width, height = pixel_size(rectangle.size(), scale)
    left, top = round(rectangle.left() * scale), round(rectangle.top() * scale)
    return QRectF(left / scale, top / scale, width / scale, height / scale)


def size_within(aspect: float, room: QRectF) -> tuple[int, int]:
    return pixel_size(fitted(aspect, room).size(), 1)
