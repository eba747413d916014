"""Lies over the painting, and turns the pointer's work there into edits: select, drag, resize, and brush over.

Whatever it has no use for passes on to the canvas, which pans and zooms.
"""

from dataclasses import dataclass, field
from functools import lru_cache

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPolygonF,
    QTransform,
)
from PySide6.QtWidgets import QApplication, QWidget

from painter.gui.canvas.selection import Selection, ThingBar, VisibleThing, outline_of
from painter.gui.canvas.view import Canvas
from painter.gui.widgets import theme
from painter.model.edit import ERASE, MOST_POINTS, REPAINT, SCALES, Edit
from painter.model.retouch import Retouch

BRUSH_RADIUS = 30  # points on the screen, so zooming in gives a finer brush
HANDLE, HANDLE_REACH = 4, 9
WHITE, SHADE, VEIL = QColor(255, 255, 255), QColor(0, 0, 0, 110), QColor(255, 255, 255, 110)
LEFT = Qt.MouseButton.LeftButton
Cursor = Qt.CursorShape


@dataclass
class ThingDrag:
    """A thing's pixels, as they are dragged or resized. Places are shares of the canvas."""

    shown: VisibleThing
    cutout: QImage  # of its box
    grip: QPointF
    resizing: bool
    shift: QPointF = field(default_factory=QPointF)
    scale: float = 1.0

    @property
    def base(self) -> QPointF:
        """The point that a resizing leaves in place. The thing's own foot may be hidden, or off the canvas."""
        return QPointF(self.shown.box.center().x(), self.shown.box.bottom())

    @property
    def transform(self) -> QTransform:
        offset = self.base * (1 - self.scale) + self.shift
        return QTransform(self.scale, 0, 0, self.scale, offset.x(), offset.y())

    @property
    def edit(self) -> Edit:
        shift = self.transform.map(self.shown.foot) - self.shown.foot
        across, down = (min(max(way, -1), 1) for way in (shift.x(), shift.y()))
        return Edit.move(self.shown.thing.id, across, down, self.scale)

    def follow(self, point: QPointF) -> None:
        if self.resizing:
            arm, pull = self.grip - self.base, point - self.base
            scale = QPointF.dotProduct(arm, pull) / max(QPointF.dotProduct(arm, arm), 1e-9)
            self.scale = min(max(scale, SCALES[0]), SCALES[1])
        else:
            self.shift = _on_canvas(point) - self.grip


class EditOverlay(QWidget):
    def __init__(self, canvas: Canvas, selection: Selection, brush: QAction, erase: QAction) -> None:
        super().__init__(canvas)
        self._canvas, self._selection, self._brush, self._erase = canvas, selection, brush, erase
        self.bar = ThingBar(self, selection)
        self._pointer: QPointF | None = None
        self._hovered: VisibleThing | None = None
        self._pressed: QPointF | None = None  # until the pointer has moved far enough for a drag
        self._held = False  # whether the button is down for an edit, and not for the canvas
        # These two stay in view after the button is let go, until the edit has been painted.
        self._drag: ThingDrag | None = None
        self._line: list[QPointF] = []
        self.setAccessibleName("Things in the painting")
        self.setMouseTracking(True)
        canvas.installEventFilter(self)
        canvas.whole.arrived.connect(self._take_frame)
        canvas.shifted.connect(self._refresh)
        selection.changed.connect(self._refresh)
        selection.refused.connect(self._drop)
        brush.toggled.connect(self._take_up_brush)
        erase.triggered.connect(lambda: brush.setChecked(True))

    @property
    def _to_screen(self) -> QTransform:
        place = self._canvas.viewport.painting
        return QTransform(place.width(), 0, 0, place.height(), place.left(), place.top())

    def _share(self, point: QPointF) -> QPointF:
        return self._to_screen.inverted()[0].map(point)

    def handles(self) -> list[QPointF]:
        shown = self._selection.shown
        if shown is None or not shown.is_object:
            return []
        box = self._to_screen.mapRect(shown.box).adjusted(-HANDLE, -HANDLE, HANDLE, HANDLE)
        return [box.topLeft(), box.topRight()]

    def _handle_at(self, point: QPointF) -> int | None:
        return next((n for n, at in enumerate(self.handles()) if QLineF(at, point).length() < HANDLE_REACH), None)

    def _thing_at(self, point: QPointF) -> VisibleThing | None:
        mapped = self._selection.map
        return mapped.at(self._share(point)) if mapped and self._canvas.seen is mapped.painting else None

    def _draggable(self, shown: VisibleThing | None) -> bool:
        """When zoomed in, a drag pans, unless it starts on what is selected."""
        if shown is None or not shown.movable:
            return False
        return shown is self._selection.shown or (shown.is_object and self._canvas.viewport.zoom == 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        self._canvas.setFocus()
        self._canvas.playhead.skip_reveal()
        self._pressed = point if event.button() == LEFT else None
        self._held = False
        if self._pressed is not None and self._selection.editable:
            self._drop()
            if self._brush.isChecked():
                self._held = self._canvas.viewport.painting.contains(point)
                self._line = [self._share(point)] * self._held
            elif self._handle_at(point) is not None:
                self._held = True
            elif self._draggable(self._thing_at(point)):
                self._held = True
                self._selection.select_at(self._share(point))
        event.setAccepted(self._held)
        self._refresh()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._pointer = event.position()
        if self._pressed is not None and (point - self._pressed).manhattanLength() >= QApplication.startDragDistance():
            if self._held and not self._line and (shown := self._selection.shown):
                resizing = self._handle_at(self._pressed) is not None
                self._drag = ThingDrag(shown, self._cut_out(shown), self._share(self._pressed), resizing)
            self._pressed = None
        if self._held and self._line:
            if QLineF(self._to_screen.map(self._line[-1]), point).length() > BRUSH_RADIUS / 4:
                self._line.append(_on_canvas(self._share(point)))
        elif self._held and self._drag:
            self._drag.follow(self._share(point))
        elif not event.buttons():
            self._hover(point)
        event.setAccepted(self._held)
        self._refresh()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, clicked, self._held, self._pressed = self._held, self._pressed, False, None
        if held and self._line:
            line = self._line[:: len(self._line) // MOST_POINTS + 1]
            radius = min(BRUSH_RADIUS / self._canvas.viewport.painting.height(), 1)
            places = tuple(way for point in map(_on_canvas, line) for way in (point.x(), point.y()))
            self._selection.edit(
                Edit(ERASE if self._erase.isChecked() else REPAINT, line=places, radius=max(radius, 0.002))
            )
        elif held and self._drag:
            self._selection.edit(self._drag.edit)
        elif clicked is not None and not held and not self._brush.isChecked():
            self._selection.select_at(self._share(clicked))
        event.setAccepted(held)
        self._refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._brush.isChecked():
            self.mousePressEvent(event)
        else:
            self._pressed = None
            self._selection.clear()  # its first click was meant for the zoom
            event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = self._hovered = None
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The canvas keeps the keyboard."""
        if event.type() == QEvent.Type.Resize:
            self.resize(self._canvas.size())
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._take_key(event.key())
        return False

    def _take_key(self, key: int) -> bool:
        selection = self._selection
        if key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and selection.shown and not self._held:
            selection.edit(Edit.remove(selection.shown.thing.id))
        elif key == Qt.Key.Key_Escape and self._held:
            self._held = False
            self._drop()
        elif key == Qt.Key.Key_Escape and (selection.shown or selection.retouch or self._brush.isChecked()):
            selection.clear()
            self._brush.setChecked(False)
        else:
            return False
        return True

    def _hover(self, point: QPointF) -> None:
        self._hovered = None if self._brush.isChecked() else self._thing_at(point)
        if self._brush.isChecked():
            self.setCursor(Cursor.CrossCursor)
        elif (handle := self._handle_at(point)) is not None:
            self.setCursor((Cursor.SizeFDiagCursor, Cursor.SizeBDiagCursor)[handle])
        elif self._draggable(self._hovered):
            self.setCursor(Cursor.SizeAllCursor)
        elif self._hovered and self._canvas.viewport.zoom == 1:
            self.setCursor(Cursor.PointingHandCursor)
        else:
            self.unsetCursor()

    def _cut_out(self, shown: VisibleThing) -> QImage:
        image = self._canvas.image
        to_pixels = QTransform.fromScale(image.width(), image.height())
        box = to_pixels.mapRect(shown.box).toAlignedRect()
        cutout = QImage(box.size(), QImage.Format.Format_ARGB32_Premultiplied)
        cutout.fill(Qt.GlobalColor.transparent)
        with QPainter(cutout) as painter:
            painter.translate(-box.topLeft())
            painter.setClipPath(to_pixels.map(shown.outline))
            painter.drawImage(0, 0, image)
        return cutout

    def _take_up_brush(self, on: bool) -> None:
        self._erase.setChecked(on and self._erase.isChecked())
        self._selection.clear()
        self._hovered = None
        self.unsetCursor()

    def _take_frame(self) -> None:
        self._hovered = None
        if not self._held and self._selection.editable and self._canvas.seen is self._canvas.painting:
            self._drop()

    def _drop(self) -> None:
        self._drag, self._line = None, []
        self._refresh()

    def _refresh(self) -> None:
        shown = self._selection.shown
        busy = self._drag or self._brush.isChecked()
        if shown is None or busy:
            self.bar.hide()
        else:  # scenery may span the canvas, so its buttons go by the pointer
            box = shown.box if shown.is_object else QRectF(self._selection.point, QSizeF(1e-3, 1e-3))
            self.bar.place(shown, self._to_screen.mapRect(box))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        selection, to_screen = self._selection, self._to_screen
        with QPainter(self) as painter:
            painter.setClipRect(self._canvas.viewport.painting)
            if drag := self._drag:
                painter.fillPath(to_screen.map(drag.shown.outline), VEIL)
                painter.drawImage((drag.transform * to_screen).mapRect(drag.shown.box), drag.cutout)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._line:
                painter.setPen(QPen(VEIL, 2 * BRUSH_RADIUS, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
                line = to_screen.map(QPolygonF(self._line))
                (painter.drawPolyline if len(self._line) > 1 else painter.drawPoints)(line)
            if self._brush.isChecked() and self._pointer is not None:
                ring = QPainterPath()
                ring.addEllipse(self._pointer, BRUSH_RADIUS, BRUSH_RADIUS)
                _trace(painter, ring)
            if self._hovered and self._hovered.is_object and self._hovered is not selection.shown:
                _trace(painter, to_screen.map(self._hovered.outline), 0.55)
            if selection.shown:
                _trace(painter, to_screen.map(selection.shown.outline))
            if selection.retouch and not selection.retouch.edit.thing and not self._line:
                _trace(painter, to_screen.map(_area_of(selection.retouch)), 0.55)
            painter.setClipping(False)
            painter.setPen(QPen(theme.colors().accent, 1.5))
            painter.setBrush(WHITE)
            for handle in self.handles():
                painter.drawRect(QRectF(handle, handle).adjusted(-HANDLE, -HANDLE, HANDLE, HANDLE))


def _trace(painter: QPainter, path: QPainterPath, strength: float = 1.0) -> None:
    """White on a dark edge, so that it shows on any paint. Hairlines are the only lines that draw quickly enough."""
    painter.setOpacity(strength)
    painter.strokePath(path.translated(1, 1), QPen(SHADE, 1))
    painter.strokePath(path, QPen(WHITE, 1))
    painter.setOpacity(1)


@lru_cache(maxsize=1)
def _area_of(retouch: Retouch) -> QPainterPath:
    return outline_of(retouch.area)


def _on_canvas(point: QPointF) -> QPointF:
    return QPointF(min(max(point.x(), 0), 1), min(max(point.y(), 0), 1))
