"""Pictures: between NumPy's and Qt's, fitted into a room, and drawn. All but drawing is safe on any thread."""

from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from painter.base.arrays import Array
from painter.gui.widgets import theme
from painter.model.painting import Surface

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


def rendered(surface: Surface, size: tuple[int, int], **options: Any) -> QImage:
    from painter.render.replay import render  # only now, so that the window opens before the compiler is loaded

    return to_image(render(surface, size, **options))


def cropped(image: QImage, width: int, height: int) -> QImage:
    """The middle of the image, filling this size."""
    middle = image.copy(fitted(width / height, QRectF(image.rect())).toAlignedRect() & image.rect())
    return middle.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)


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


SHADOW_WIDTH = 7
SHADOW_DROP = 2
SHADOW_ALPHA = {False: 34, True: 90}  # in the light theme and the dark


def draw_with_shadow(painter: QPainter, place: QRectF, image: QImage, shadow: bool = True) -> None:
    if shadow:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        strongest = SHADOW_ALPHA[theme.is_dark()]
        for ring in range(-SHADOW_DROP, SHADOW_WIDTH):
            painter.setPen(QPen(QColor(0, 0, 0, round(strongest * (1 - max(ring, 0) / SHADOW_WIDTH) ** 2)), 1))
            reach = ring + 0.5
            painter.drawRect(place.adjusted(SHADOW_DROP - reach, 2 * SHADOW_DROP - reach, reach - SHADOW_DROP, reach))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(place, image)
