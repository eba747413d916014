"""The painting, large, on a quiet surround, and where it lies as it is zoomed and panned."""

import time
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QNativeGestureEvent, QPainter, QWheelEvent

from painter.gui.canvas.frames import FrameRequest, Frames, Highlight, Playhead, step_at
from painter.gui.chain.focus import ChainFocus
from painter.gui.session.jobs import Job, delayed
from painter.gui.session.workspace import Workspace
from painter.gui.widgets.drawing import (
    SMOOTH,
    Drag,
    DrawingArea,
    Key,
    aspect_of,
    draw_with_shadow,
    fitted,
    mapping,
    pixel_size,
    rendered,
    snapped,
)
from painter.model.painting import Painting, Surface

MARGIN = 22
SETTLE_MS = 70  # a zoom, pan or resize stretches the pixels at hand until it has paused this long
HURRY_SECONDS = 2.0  # someone who paints again this soon is not kept watching
PAUSE_MS = 250  # a pointer that only crosses the matrix leaves the painting alone
DRAFT_ROOM = 640, 384
ZOOM_STEP, ZOOM_PER_NOTCH, DOUBLE_CLICK_ZOOM, MOST_ZOOM = 1.5, 1.25, 4.0, 32.0
WHEEL_NOTCH = 120
KEY_PAN = 60


class Canvas(DrawingArea):
    shifted = Signal()  # the painting lies elsewhere in the widget
    draft_changed = Signal()
    painting: Painting | None = None
    draft = QImage()  # what shows until the painting is ready
    reveals = _drafted = False
    zoom, _shift = 1.0, QPointF()  # the shift is that of the painting's middle
    _cell: Highlight | None = None  # the one pointed at in the matrix
    _painted_at = -HURRY_SECONDS

    def __init__(self, workspace: Workspace, focus: ChainFocus) -> None:
        super().__init__("Painting", focusPolicy=Qt.FocusPolicy.StrongFocus, minimumSize=QSize(240, 180))
        self.workspace, self.focus, self.playhead = workspace, focus, Playhead(self)
        self.whole, self.closeup, self.drafting, self._pointing = Frames(self), Frames(self), Job(self), Job(self)
        self.settling = delayed(self, SETTLE_MS, self._ask)
        self.playhead.moved.connect(self._ask)
        self.whole.arrived.connect(self._drop_draft)
        for signal in (self.whole.arrived, self.closeup.arrived, self.draft_changed, self.shifted):
            signal.connect(self.update)
        workspace.drafted.connect(self._show_draft)
        workspace.rested.connect(self._end_drafts)
        workspace.painted.connect(self._show_painting)
        focus.selected.connect(self._ask)
        focus.cell_pointed.connect(self._point_at_cell)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    # What it shows

    @property
    def image(self) -> QImage:
        return self.whole.latest.image if self.whole.latest and not self.draft else self.draft

    @property
    def seen(self) -> Painting | None:
        """The painting on screen, which is the last one until the next has been rendered."""
        return self.whole.latest.request.painting if self.whole.latest else None

    @property
    def finished(self) -> QImage | None:
        """The whole painting as it is on screen, unless some strokes are still to come or are faded."""
        frame = self.whole.latest
        plain = frame and frame.request.strokes == self.playhead.endFrame() and not frame.words
        return self.image if plain and self.seen is self.painting else None

    def stand_in(self, image: QImage) -> None:
        if image or self.draft:
            self.draft = image
            self.draft_changed.emit()

    def _show_painting(self, painting: Painting, fresh: bool) -> None:
        reveal, self._painted_at = fresh and self._would_reveal() and not self._drafted, time.monotonic()
        self.painting = painting
        self._end_drafts()
        if fresh or painting.aspect != self.aspect:
            self.zoom_by(0)
        self.playhead.load(len(painting.strokes), reveal)

    def _show_draft(self, draft: Surface) -> None:
        """Each that is begun is let finish, so that pictures keep coming while a slider moves."""
        self._drafted = isinstance(draft, Painting)  # after which a reveal would be a step back
        if self._drafted or (self.painting and self._would_reveal()):  # a first stroke starts the reveal
            size = pixel_size(fitted(draft.aspect, self._inside), self)
            self.drafting.follow(lambda _: rendered(draft, DRAFT_ROOM).scaled(*size, mode=SMOOTH), self.stand_in)

    def _would_reveal(self) -> bool:
        return self.reveals and self.isVisible() and time.monotonic() - self._painted_at > HURRY_SECONDS

    def _end_drafts(self) -> None:
        self._drafted = False
        self.drafting.cancel()
        self._drop_draft()

    def _drop_draft(self) -> None:
        """Once the real painting is on screen."""
        if self.seen is self.painting and not self.drafting.busy:
            self.stand_in(QImage())

    def _point_at_cell(self, cell: tuple[str, str] | None) -> None:
        self._cell = cell and Highlight(*cell, self.focus.retouch)
        frame = self.whole.latest
        self.settling.start(0 if cell and frame and frame.words else PAUSE_MS)

    def point_at(self, point: QPointF) -> None:
        """Tells the matrix which step gave the stroke there its color."""
        frame, focus = self.whole.latest, self.focus
        if frame and self.place.contains(point) and not self.playhead.playing:
            share = self.share(point)
            self._pointing.follow(lambda _: step_at(frame.request, focus.retouch, share), focus.stroke_pointed.emit)
        else:
            self._pointing.cancel()
            focus.stroke_pointed.emit(None)

    def _ask(self) -> None:
        if (painting := self.painting) is None:
            return
        highlight = self._cell or (Highlight(None, self.focus.name) if self.focus.name else None)
        size = pixel_size(fitted(painting.aspect, self._inside), self)
        self.whole.want(request := FrameRequest(painting, size, None, self.playhead.count, highlight))
        if self.zoom == 1:
            self.closeup.want(None)
        elif not self.settling.isActive():
            visible = snapped(self.place & QRectF(self.rect()), self)
            view: Any = mapping(self.place, QRectF(0, 0, self.aspect, 1)).mapRect(visible).getCoords()
            self.closeup.want(request._replace(size=pixel_size(visible, self), view=view))

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        if self.image:
            place = self._zoomed(aspect_of(self.draft)) if self.draft else self.place
            draw_with_shadow(painter, place, self.image, shadow=self.zoom == 1)
        close = self.closeup.latest
        if close and (view := close.request.view) and close.request.painting is self.seen and not self.draft:
            part = QRectF(QPointF(*view[:2]), QPointF(*view[2:]))
            painter.drawImage(
                snapped(mapping(QRectF(0, 0, self.aspect, 1), self.place).mapRect(part), self), close.image
            )

    # Where it lies

    @property
    def aspect(self) -> float:
        return self.seen.aspect if self.seen else aspect_of(self.draft)

    @property
    def place(self) -> QRectF:
        return self._zoomed(self.aspect)

    @property
    def _inside(self) -> QRectF:
        return QRectF(self.rect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN / 3)

    def _zoomed(self, aspect: float) -> QRectF:
        return snapped(fitted(aspect, self._inside, self.zoom).translated(self._shift), self)

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        """The point under the anchor stays under it. A factor of 0 shows the whole painting."""
        before, self.zoom = self.zoom, min(max(self.zoom * factor, 1.0), MOST_ZOOM)
        if self.zoom != before:
            arm = QPointF() if anchor is None else anchor - self._inside.center()
            self.pan((self._shift - arm) * (self.zoom / before - 1))

    def pan(self, by: QPointF) -> None:
        """The painting's edges come no further in than they are when it is whole."""
        across, down = fitted(self.aspect, self._inside, (self.zoom - 1) / 2).size().toTuple()
        x, y = (self._shift + by).toTuple()
        self._shift = QPointF(min(max(x, -across), across), min(max(y, -down), down))
        self.settling.start(SETTLE_MS)
        self.shifted.emit()

    def escape(self) -> None:
        """Back to the whole painting, with all its strokes."""
        self.playhead.skip_reveal()
        self.zoom_by(0)
        self.focus.select(None)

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
            self.workspace.step(int(way.x()))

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
