"""The painting, large, on a quiet surround."""

import time
from collections.abc import Callable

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
from painter.gui.canvas.drafts import Drafts
from painter.gui.canvas.frames import FrameRequest, Frames
from painter.gui.canvas.playhead import Playhead
from painter.gui.canvas.viewport import Viewport
from painter.gui.widgets import theme
from painter.gui.widgets.images import aspect_of, draw_with_shadow, pixel_size
from painter.model.painting import Painting, Surface

SETTLE_MS = 70  # a zoom, pan or resize stretches the pixels at hand until it has paused this long
HURRY_SECONDS = 2.0  # someone who paints again this soon is not kept watching
DRAFT_PIXELS = 512 * 384
ZOOM_STEP = 1.5
ZOOM_PER_NOTCH = 1.25
WHEEL_NOTCH = 120
DOUBLE_CLICK_ZOOM = 4.0
KEY_PAN = 60
ARROWS = {
    Qt.Key.Key_Left: QPointF(1, 0),
    Qt.Key.Key_Right: QPointF(-1, 0),
    Qt.Key.Key_Up: QPointF(0, 1),
    Qt.Key.Key_Down: QPointF(0, -1),
}


class Canvas(QWidget):
    zoomed = Signal(float)
    stepped = Signal(int)  # back or forward, by an arrow key
    escaped = Signal()
    shifted = Signal()  # the painting lies elsewhere in the widget

    def __init__(self) -> None:
        super().__init__()
        self.painting: Painting | None = None
        self._reveals = False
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
    def finished(self) -> QImage | None:
        """The whole painting as it is on screen, unless some strokes are still to come or are faded."""
        frame = self.whole.latest
        if frame and self.painting and frame.shot.painting is self.painting and frame.shot.color is None:
            return frame.image if frame.shot.count == len(self.painting.strokes) else None
        return None

    @property
    def still(self) -> bool:
        return not (self.playhead.revealing or self._settling.isActive())

    def stand_in(self, image: QImage) -> None:
        """A picture to show until the first painting is ready."""
        if not image.isNull():
            self._stand_in = image
            self._take_shape()

    def show_painting(self, painting: Painting, fresh: bool = False) -> None:
        reveal, self._painted_at = fresh and self._would_reveal(), time.monotonic()
        self.painting = painting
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
        self.drafts.show(lambda _: draft, self._draft_size())

    def end_drafts(self) -> None:
        self.drafts.job.cancel()
        self._drop_draft()

    def _would_reveal(self) -> bool:
        return self._reveals and self.isVisible() and time.monotonic() - self._painted_at > HURRY_SECONDS

    def _draft_size(self) -> tuple[int, int]:
        size = pixel_size(self.viewport.whole.size(), self.viewport.scale)
        shrinking = max((size[0] * size[1] / DRAFT_PIXELS) ** 0.5, 1)
        return max(round(size[0] / shrinking), 1), max(round(size[1] / shrinking), 1)

    def _drop_draft(self) -> None:
        """Once the real painting is on screen."""
        frame = self.whole.latest
        if frame and frame.shot.painting is self.painting and not self.drafts.job.busy:
            self.drafts.clear()

    def set_reveals(self, reveals: bool) -> None:
        self._reveals = reveals

    def pick_out(self, color: str | None) -> None:
        self._color = color
        self._ask()

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        before = self.viewport.zoom
        self.viewport.zoom_by(factor, anchor)
        if self.viewport.zoom != before:
            self.setCursor(Qt.CursorShape.OpenHandCursor if self.viewport.zoom > 1 else Qt.CursorShape.ArrowCursor)
            self.zoomed.emit(self.viewport.zoom)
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
        frame = self.whole.latest
        self.viewport.aspect = frame.shot.painting.aspect if frame else aspect_of(self._stand_in)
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
            close, whole = self.closeup.latest, self.whole.latest
            if close and whole and close.shot.view and close.shot.painting is whole.shot.painting:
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
        arrow = ARROWS.get(Qt.Key(event.key()))
        if arrow is not None and self.viewport.zoom > 1:
            self.pan(arrow * KEY_PAN)
        elif arrow is not None and arrow.x():
            self.stepped.emit(-round(arrow.x()))
        elif event.key() == Qt.Key.Key_Escape:
            self.playhead.skip_reveal()
            self.zoom_to_fit()
            self.escaped.emit()
        else:
            super().keyPressEvent(event)
