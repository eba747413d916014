"""Pictures: between NumPy's and Qt's, fitted into a room, and drawn. All but drawing is safe on any thread."""

from typing import Any

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter

from painter.base.arrays import Array
from painter.gui.widgets import theme
from painter.model.page import Size
from painter.model.painting import Surface

Format = QImage.Format
SMOOTH = Qt.TransformationMode.SmoothTransformation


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


def to_pixels(image: QImage, channels: int = 3) -> Array:
    """A copy, as rows of RGB or RGBA."""
    rgba = image.convertToFormat(Format.Format_RGBA8888)
    return np.asarray(rgba.constBits()).reshape(image.height(), image.width(), 4)[..., :channels].copy()


def rendered(surface: Surface, room: Size, **options: Any) -> QImage:
    """As large as fits the room, unless a `view` says which part is to fill it."""
    from painter.render.replay import render  # only now, so that the window opens before the compiler is loaded

    size = room if "view" in options else pixel_size(fitted(surface.aspect, QRectF(0, 0, *room)))
    return to_image(render(surface, size, **options))


def cropped(image: QImage, width: int, height: int) -> QImage:
    """The middle of the image, filling this size."""
    middle = image.copy(fitted(width / height, QRectF(image.rect())).toAlignedRect() & image.rect())
    return middle.scaled(width, height, mode=SMOOTH)


def fitted(aspect: float, room: QRectF, zoom: float = 1) -> QRectF:
    """The largest rectangle of this shape in the middle of the room, before any zoom."""
    height = zoom * min(room.height(), room.width() / aspect)
    rectangle = QRectF(0, 0, height * aspect, height)
    rectangle.moveCenter(room.center())
    return rectangle


def inset(rectangle: QRect | QRectF, by: float) -> QRectF:
    return QRectF(rectangle).adjusted(by, by, -by, -by)


def aspect_of(image: QImage) -> float:
    return 4 / 3 if image.isNull() else image.width() / image.height()


def pixel_size(rectangle: QRectF, device: QPaintDevice | None = None) -> Size:
    scale = device.devicePixelRatioF() if device else 1
    return max(1, round(rectangle.width() * scale)), max(1, round(rectangle.height() * scale))


def snapped(rectangle: QRectF, device: QPaintDevice) -> QRectF:
    """On whole device pixels, so that a picture made for it is drawn without blur."""
    scale = device.devicePixelRatioF()
    pixels = round(rectangle.left() * scale), round(rectangle.top() * scale), *pixel_size(rectangle, device)
    return QRectF(*(each / scale for each in pixels))


SHADOW_WIDTH = 7
SHADOW_DROP = 2
SHADOW_ALPHA = {False: 34, True: 90}  # in the light theme and the dark


def draw_with_shadow(painter: QPainter, place: QRectF, image: QImage, shadow: bool = True) -> None:
    if shadow:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        strongest = SHADOW_ALPHA[theme.is_dark()]
        for ring in range(-SHADOW_DROP, SHADOW_WIDTH):
            painter.setPen(QColor(0, 0, 0, round(strongest * (1 - max(ring, 0) / SHADOW_WIDTH) ** 2)))
            painter.drawRect(inset(place, SHADOW_DROP - ring - 0.5).translated(0, SHADOW_DROP))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(place, image)
