"""The painting, large, on a quiet surround, and where it lies as it is zoomed and panned."""

import time
from collections.abc import Callable
from copy import copy

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from painter.base.progress import Progress
from painter.gui.canvas.frames import Drafts, FrameRequest, Frames
from painter.gui.canvas.playhead import Playhead
from painter.gui.widgets import theme
from painter.gui.widgets.basic import ARROWS
from painter.gui.widgets.images import aspect_of, draw_with_shadow, fitted, pixel_size, snapped
from painter.model.page import View
from painter.model.painting import Painting, Surface

MARGIN = 22
MOST_ZOOM = 32.0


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


SETTLE_MS = 70  # a zoom, pan or resize stretches the pixels at hand until it has paused this long
HURRY_SECONDS = 2.0  # someone who paints again this soon is not kept watching
DRAFT_PIXELS = 512 * 384
ZOOM_STEP = 1.5
ZOOM_PER_NOTCH = 1.25
WHEEL_NOTCH = 120
DOUBLE_CLICK_ZOOM = 4.0
KEY_PAN = 60


class Canvas(QWidget):
    stepped = Signal(int)  # back or forward, by an arrow key
    escaped = Signal()
    shifted = Signal()  # the painting lies elsewhere in the widget

    def __init__(self) -> None:
        super().__init__()
        self.painting: Painting | None = None
        self.reveals = self._drafted = False
        self.viewport = Viewport()
        self.playhead = Playhead(self)
        self.whole, self.closeup = Frames(self), Frames(self)
        self.drafts = Drafts(self)
        self._stand_in = QImage()
        self._color: str | None = None
        self._grip: QPointF | None = None
        self._painted_at = -HURRY_SECONDS
        self._settling = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settling.timeout.connect(self._ask)
        self.playhead.moved.connect(self._ask)
        self.whole.arrived.connect(self._take_shape)
        self.closeup.arrived.connect(self.update)
        self.drafts.changed.connect(self.update)
        self.setAccessibleName("Painting")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(240, 180)

    @property
    def image(self) -> QImage:
        return self.whole.latest.image if self.whole.latest else self._stand_in

    @property
    def seen(self) -> Painting | None:
        """The painting on screen, which is the last one until the next has been rendered."""
        return self.whole.latest.shot.painting if self.whole.latest else None

    @property
    def finished(self) -> QImage | None:
        """The whole painting as it is on screen, unless some strokes are still to come or are faded."""
        frame = self.whole.latest
        whole = frame and self.seen is self.painting and frame.shot.count == len(frame.shot.painting.strokes)
        return frame.image if frame and whole and frame.shot.color is None else None

    @property
    def still(self) -> bool:
        return not (self.playhead.revealing or self._settling.isActive())

    def stand_in(self, image: QImage) -> None:
        """A picture to show until the first painting is ready."""
        if not image.isNull():
            self._stand_in = image
            self._take_shape()

    def show_painting(self, painting: Painting, fresh: bool = False) -> None:
        reveal, self._painted_at = fresh and self._would_reveal() and not self._drafted, time.monotonic()
        self.painting, self._drafted = painting, False
        self.end_drafts()
        if fresh or painting.aspect != self.viewport.aspect:
            self.zoom_to_fit()
        self.playhead.load(len(painting.strokes), reveal)

    def show_lay_in(self, lay_in: Callable[[Progress], Surface | None]) -> None:
        """Starts the reveal of a painting that is still being composed."""
        self.drafts.job.cancel()
        if self.painting and self._would_reveal():
            self.drafts.show(lay_in, self._draft_size())

    def show_draft(self, draft: Surface) -> None:
        self._drafted = True  # to start again from the first stroke would be a step back
        self.drafts.show(lambda _: draft, self._draft_size())

    def end_drafts(self) -> None:
        self.drafts.job.cancel()
        self._drop_draft()

    def _would_reveal(self) -> bool:
        return self.reveals and self.isVisible() and time.monotonic() - self._painted_at > HURRY_SECONDS

    def _draft_size(self) -> tuple[int, int]:
        size = pixel_size(self.viewport.whole.size(), self.viewport.scale)
        shrinking = max((size[0] * size[1] / DRAFT_PIXELS) ** 0.5, 1)
        return max(round(size[0] / shrinking), 1), max(round(size[1] / shrinking), 1)

    def _drop_draft(self) -> None:
        """Once the real painting is on screen."""
        if self.seen is self.painting and not self.drafts.job.busy:
            self.drafts.clear()

    def pick_out(self, color: str | None) -> None:
        self._color = color
        self._ask()

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        before = self.viewport.zoom
        self.viewport.zoom_by(factor, anchor)
        if self.viewport.zoom != before:
            self.setCursor(Qt.CursorShape.OpenHandCursor if self.viewport.zoom > 1 else Qt.CursorShape.ArrowCursor)
            self._moved()

    def zoom_to_fit(self) -> None:
        self.zoom_by(0)

    def pan(self, by: QPointF) -> None:
        self.viewport.pan(by)
        self._moved()

    def _moved(self) -> None:
        self._settling.start()
        self.shifted.emit()
        self.update()

    def _ask(self) -> None:
        if self.painting is None:
            return
        port, count = self.viewport.for_shape(self.painting.aspect), self.playhead.count
        color = self._color if self._color in self.painting.colors.names else None
        self.whole.want(FrameRequest(self.painting, pixel_size(port.whole.size(), port.scale), None, count, color))
        if port.zoom == 1:
            self.closeup.want(None)
        elif not self._settling.isActive():
            self.closeup.want(
                FrameRequest(self.painting, pixel_size(port.visible.size(), port.scale), port.view, count, color)
            )

    def _take_shape(self) -> None:
        self.viewport.aspect = self.seen.aspect if self.seen else aspect_of(self._stand_in)
        self._drop_draft()
        self.update()

    def _measure(self) -> None:
        self.viewport.room, self.viewport.scale = QRectF(self.rect()), self.devicePixelRatioF()
        self.pan(QPointF())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._measure()
        elif isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colors().surround)
            if self.image.isNull():
                return
            if draft := self.drafts.latest:
                draw_with_shadow(
                    painter, self.viewport.for_shape(draft.aspect).painting, draft.image, self.viewport.zoom == 1
                )
                return
            draw_with_shadow(painter, self.viewport.painting, self.image, shadow=self.viewport.zoom == 1)
            if (close := self.closeup.latest) and close.shot.view and close.shot.painting is self.seen:
                painter.drawImage(self.viewport.place_of(close.shot.view), close.image)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(ZOOM_PER_NOTCH ** (event.angleDelta().y() / WHEEL_NOTCH), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.playhead.skip_reveal()
        self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self.pan(event.position() - self._grip)
            self._grip = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom_by(DOUBLE_CLICK_ZOOM if self.viewport.zoom == 1 else 0, event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        across, down = ARROWS.get(event.key(), (0, 0))
        if (across or down) and self.viewport.zoom > 1:
            self.pan(QPointF(across, down) * -KEY_PAN)
        elif across:
            self.stepped.emit(across)
        elif event.key() == Qt.Key.Key_Escape:
            self.playhead.skip_reveal()
            self.zoom_to_fit()
            self.escaped.emit()
        else:
            super().keyPressEvent(event)
