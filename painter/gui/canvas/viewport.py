"""Where the painting lies in the widget, as it is zoomed and panned."""

from copy import copy

from PySide6.QtCore import QPointF, QRectF

from painter.gui.widgets.images import fitted, snapped

MARGIN = 22
MOST_ZOOM = 32.0

View = tuple[float, float, float, float]


class Viewport:
    def __init__(self) -> None:
        self.room = QRectF(0, 0, 1, 1)
        self.scale = 1.0  # device pixels to a point
        self.aspect = 4 / 3
        self.zoom = 1.0
        self._shift = QPointF()  # of the painting's middle from the room's

    def for_shape(self, aspect: float) -> "Viewport":
        other = copy(self)
        other.aspect = aspect
        return other

    @property
    def whole(self) -> QRectF:
        """The painting, not zoomed."""
        margin = min(MARGIN, self.room.width() / 4, self.room.height() / 4)
        return snapped(fitted(self.aspect, self.room.adjusted(margin, margin, -margin, -margin / 3)), self.scale)

    @property
    def painting(self) -> QRectF:
        whole = self.whole
        rectangle = QRectF(QPointF(), whole.size() * self.zoom)
        rectangle.moveCenter(whole.center() + self._shift)
        return snapped(rectangle, self.scale)

    @property
    def visible(self) -> QRectF:
        return snapped(self.painting.intersected(self.room), self.scale)

    @property
    def view(self) -> View:
        """The visible part, in canvas units."""
        painting = self.painting
        part = self.visible.translated(-painting.topLeft())
        across, down = self.aspect / painting.width(), 1 / painting.height()
        return part.left() * across, part.top() * down, part.right() * across, part.bottom() * down

    def place_of(self, view: View) -> QRectF:
        painting = self.painting
        across, down = painting.width() / self.aspect, painting.height()
        left, top, right, bottom = view
        part = QRectF(QPointF(left * across, top * down), QPointF(right * across, bottom * down))
        return snapped(part.translated(painting.topLeft()), self.scale)

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        """The point under the anchor stays under it."""
        before, self.zoom = self.zoom, min(max(self.zoom * factor, 1.0), MOST_ZOOM)
        arm = QPointF() if anchor is None else anchor - self.whole.center()
        self._shift = arm + (self._shift - arm) * (self.zoom / before)
        self.pan(QPointF())

    def pan(self, by: QPointF) -> None:
        """The painting's edges come no further in than they are when it is whole."""
        slack = self.whole.size() * (self.zoom - 1) / 2
        shift = self._shift + by
        self._shift = QPointF(
            min(max(shift.x(), -slack.width()), slack.width()), min(max(shift.y(), -slack.height()), slack.height())
        )
