"""Draws a picture as it would hang: lifted off the wall by a soft shadow."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from painter.gui.widgets import theme

SHADOW_WIDTH = 7
SHADOW_DROP = 2
SHADOW_ALPHA = {False: 34, True: 90}  # in the light theme and the dark


def hang(painter: QPainter, place: QRectF, image: QImage, shadow: bool = True) -> None:
    if shadow:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        strongest = SHADOW_ALPHA[theme.is_dark()]
        for ring in range(-SHADOW_DROP, SHADOW_WIDTH):
            painter.setPen(QPen(QColor(0, 0, 0, round(strongest * (1 - max(ring, 0) / SHADOW_WIDTH) ** 2)), 1))
            reach = ring + 0.5
            painter.drawRect(place.adjusted(SHADOW_DROP - reach, 2 * SHADOW_DROP - reach, reach - SHADOW_DROP, reach))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(place, image)
