"""A picture or a few, whole, for a dialog."""

import math
from collections.abc import Iterator
from functools import reduce

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from painter.gui.widgets import theme
from painter.gui.widgets.images import aspect_of, draw_with_shadow, fitted, pixel_size, snapped

MARGIN = 22
GAP = 12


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
            for image, place in zip(self.images, self.places([aspect_of(image) for image in self.images]), strict=True):
                draw_with_shadow(painter, place, image)

    def places(self, aspects: list[float]) -> Iterator[QRectF]:
        """For pictures of these shapes: cells that hold any of them, close together in the middle."""
        if not aspects:
            return
        inside, side = self._inside.adjusted(-GAP / 2, -GAP / 2, GAP / 2, GAP / 2), side_for(len(aspects))
        gap = QSizeF(GAP, GAP)
        sizes = [fitted(aspect, QRectF(QPointF(), inside.size() / side - gap)).size() for aspect in aspects]
        cell = reduce(QSizeF.expandedTo, sizes) + gap
        rows = math.ceil(len(aspects) / side)
        for place, aspect in enumerate(aspects):
            line, along = divmod(place, side)
            beside = min(side, len(aspects) - line * side)
            away = QPointF((along - beside / 2) * cell.width(), (line - rows / 2) * cell.height())
            at = inside.center() + away + QPointF(GAP, GAP) / 2
            yield snapped(fitted(aspect, QRectF(at, cell - gap)), self.devicePixelRatioF())
