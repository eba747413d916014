"""The painting, large, on a quiet surround, and where it lies as it is zoomed and panned."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QNativeGestureEvent, QPainter, QWheelEvent

from painter.base.progress import Progress
from painter.gui.canvas.frames import FrameRequest, Frames
from painter.gui.canvas.playhead import Playhead
from painter.gui.session.jobs import Job, delayed, ignore
from painter.gui.widgets.drawing import Drag, DrawingArea, Key, mapping
from painter.gui.widgets.images import aspect_of, draw_with_shadow, fitted, pixel_size, rendered, snapped
from painter.model.painting import Painting, Surface

MARGIN = 22
SETTLE_MS = 70  # a zoom, pan or resize stretches the pixels at hand until it has paused this long
HURRY_SECONDS = 2.0  # someone who paints again this soon is not kept watching
DRAFT_PIXELS = 512 * 384
ZOOM_STEP, ZOOM_PER_NOTCH, DOUBLE_CLICK_ZOOM, MOST_ZOOM = 1.5, 1.25, 4.0, 32.0
WHEEL_NOTCH = 120
KEY_PAN = 60


class Canvas(DrawingArea):
    stepped = Signal(int)  # back or forward, by an arrow key
    escaped = Signal()
    shifted = Signal()  # the painting lies elsewhere in the widget
    draft_changed = Signal()

    def __init__(self) -> None:
        super().__init__("Painting", focusPolicy=Qt.FocusPolicy.StrongFocus, minimumSize=QSize(240, 180))
        self.painting: Painting | None = None
        self.draft: tuple[QImage, float] | None = None  # and its exact shape
        self.reveals = self._drafted = False
        self.zoom, self._shift = 1.0, QPointF()  # the shift is that of the painting's middle
        self.playhead = Playhead(self)
        self.whole, self.closeup, self.drafting = Frames(self), Frames(self), Job(self)
        self._stand_in = QImage()
        self._color: str | None = None
        self._painted_at = -HURRY_SECONDS
        self.settling = delayed(self, SETTLE_MS, self._ask)
        self.playhead.moved.connect(self._ask)
        self.whole.arrived.connect(self._drop_draft)
        for signal in (self.whole.arrived, self.closeup.arrived, self.draft_changed, self.shifted):
            signal.connect(self.update)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    # What it shows

    @property
    def image(self) -> QImage:
        return self.whole.latest.image if self.whole.latest else self._stand_in

    @property
    def seen(self) -> Painting | None:
        """The painting on screen, which is the last one until the next has been rendered."""
        return self.whole.latest.request.painting if self.whole.latest else None

    @property
    def finished(self) -> QImage | None:
        """The whole painting as it is on screen, unless some strokes are still to come or are faded."""
        frame = self.whole.latest
        plain = frame and frame.request.complete and not frame.request.color
        return self.image if plain and self.seen is self.painting else None

    def stand_in(self, image: QImage) -> None:
        """A picture to show until the first painting is ready."""
        self._stand_in = image
        self.update()

    def show_painting(self, painting: Painting, fresh: bool = False) -> None:
        reveal, self._painted_at = fresh and self._would_reveal() and not self._drafted, time.monotonic()
        self.painting, self._drafted = painting, False
        self.end_drafts()
        if fresh or painting.aspect != self.aspect:
            self.zoom_to_fit()
        self.playhead.load(len(painting.strokes), reveal)

    def show_lay_in(self, lay_in: Callable[[Progress], Surface | None]) -> None:
        """Starts the reveal of a painting that is still being composed."""
        self.drafting.cancel()
        if self.painting and self._would_reveal():
            self._render_draft(lay_in)

    def show_draft(self, draft: Surface) -> None:
        self._drafted = True  # to start again from the first stroke would be a step back
        self._render_draft(lambda _: draft)

    def end_drafts(self) -> None:
        self.drafting.cancel()
        self._drop_draft()

    def pick_out(self, color: str | None) -> None:
        self._color = color
        self._ask()

    def _would_reveal(self) -> bool:
        return self.reveals and self.isVisible() and time.monotonic() - self._painted_at > HURRY_SECONDS

    def _render_draft(self, make: Callable[[Progress], Surface | None]) -> None:
        """Each draft that is begun is let finish, so that pictures keep coming while a slider moves."""
        width, height = pixel_size(self.unzoomed(self.aspect), self)
        scale = min((DRAFT_PIXELS / width / height) ** 0.5, 1)
        room = pixel_size(QRectF(0, 0, width * scale, height * scale))

        def work(progress: Progress) -> tuple[QImage, float] | None:
            return (rendered(surface, room), surface.aspect) if (surface := make(progress)) else None

        self.drafting.follow(work, self._take_draft, ignore)  # the real painting reports any failure

    def _take_draft(self, draft: tuple[QImage, float] | None) -> None:
        if draft is not self.draft:
            self.draft = draft
            self.draft_changed.emit()

    def _drop_draft(self) -> None:
        """Once the real painting is on screen."""
        if self.seen is self.painting and not self.drafting.busy:
            self._take_draft(None)

    def _ask(self) -> None:
        if (painting := self.painting) is None:
            return
        color = self._color if self._color in painting.colors.names else None
        size = pixel_size(self.unzoomed(painting.aspect), self)
        self.whole.want(request := FrameRequest(painting, size, None, self.playhead.count, color))
        if self.zoom == 1:
            self.closeup.want(None)
        elif not self.settling.isActive():
            place = self._zoomed(painting.aspect)
            visible = snapped(place & QRectF(self.rect()), self)
            part = mapping(place, QRectF(0, 0, painting.aspect, 1)).mapRect(visible)
            view = part.left(), part.top(), part.right(), part.bottom()
            self.closeup.want(request._replace(size=pixel_size(visible, self), view=view))

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        image, aspect = self.draft or (self.image, self.aspect)
        if not image.isNull():
            draw_with_shadow(painter, self._zoomed(aspect), image, shadow=self.zoom == 1)
        close = self.closeup.latest
        if close and (view := close.request.view) and close.request.painting is self.seen and not self.draft:
            part = QRectF(QPointF(*view[:2]), QPointF(*view[2:]))
            painter.drawImage(snapped(mapping(QRectF(0, 0, aspect, 1), self.place).mapRect(part), self), close.image)

    # Where it lies

    @property
    def aspect(self) -> float:
        return self.seen.aspect if self.seen else aspect_of(self._stand_in)

    @property
    def place(self) -> QRectF:
        return self._zoomed(self.aspect)

    def unzoomed(self, aspect: float) -> QRectF:
        return snapped(fitted(aspect, QRectF(self.rect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN / 3)), self)

    def _zoomed(self, aspect: float) -> QRectF:
        whole = self.unzoomed(aspect)
        rectangle = QRectF(QPointF(), whole.size() * self.zoom)
        rectangle.moveCenter(whole.center() + self._shift)
        return snapped(rectangle, self)

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        """The point under the anchor stays under it."""
        before, self.zoom = self.zoom, min(max(self.zoom * factor, 1.0), MOST_ZOOM)
        if self.zoom != before:
            arm = QPointF() if anchor is None else anchor - self.unzoomed(self.aspect).center()
            self.pan((self._shift - arm) * (self.zoom / before - 1))

    def zoom_to_fit(self) -> None:
        self.zoom_by(0)

    def pan(self, by: QPointF) -> None:
        """The painting's edges come no further in than they are when it is whole."""
        across, down = (self.unzoomed(self.aspect).size() * (self.zoom - 1) / 2).toTuple()
        x, y = (self._shift + by).toTuple()
        self._shift = QPointF(min(max(x, -across), across), min(max(y, -down), down))
        self.settling.start()
        self.shifted.emit()

    def escape(self) -> None:
        """Back to the whole painting, with all its strokes."""
        self.playhead.skip_reveal()
        self.zoom_to_fit()
        self.escaped.emit()

    def drag(self) -> Drag:
        self.playhead.skip_reveal()
        while self.held:
            before = self.pointer
            yield
            self.pan(self.pointer - before)

    def nudge(self, way: QPointF) -> None:
        if self.zoom > 1:
            self.pan(way * -KEY_PAN)
        elif way.x():
            self.stepped.emit(int(way.x()))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.DevicePixelRatioChange):
            self.pan(QPointF())
        elif isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(ZOOM_PER_NOTCH ** (event.angleDelta().y() / WHEEL_NOTCH), event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom_by(DOUBLE_CLICK_ZOOM if self.zoom == 1 else 0, event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.escape() if event.key() == Key.Key_Escape else super().keyPressEvent(event)
