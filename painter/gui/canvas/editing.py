"""The canvas that turns the pointer's work into edits: select, drag, resize, and brush over. Any other drag pans."""

from functools import lru_cache

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QSinglePointEvent,
    QTransform,
)

from painter.gui.canvas.selection import Selection, ThingBar, VisibleThing, outline_of
from painter.gui.canvas.view import Canvas
from painter.gui.chain.focus import ChainFocus
from painter.gui.session.workspace import Workspace
from painter.gui.widgets import theme
from painter.gui.widgets.drawing import AWAY, LEFT, UNIT, WHITE, Cursor, Drag, Key, clamped, inset, round_pen
from painter.model.edit import ERASE, MOST_POINTS, REPAINT, SCALES, Edit
from painter.model.painting import Retouch

BRUSH_RADIUS = 30  # points on the screen, so zooming in gives a finer brush
HANDLE, HANDLE_REACH = 4, 9
RESIZING = Cursor.SizeFDiagCursor, Cursor.SizeBDiagCursor
SHADE, VEIL = QColor(0, 0, 0, 110), QColor(255, 255, 255, 110)
FAINT = 0.55  # the opacity of an outline that is not the selection's


class EditingCanvas(Canvas):
    def __init__(self, workspace: Workspace, focus: ChainFocus, brush: QAction, erase: QAction) -> None:
        super().__init__(workspace, focus)
        self._brush, self._erase = brush, erase
        self.selection = Selection(workspace)
        self.bar = ThingBar(self, self.selection)
        # These two stay in view after the button is let go, until the edit has been painted.
        self._moving: tuple[QPainterPath, QTransform] | None = None  # a thing's outline, and where it is taken
        self._line: list[QPointF] = []
        self.setMouseTracking(True)
        self.whole.arrived.connect(self._take_frame)
        self.shifted.connect(self._refresh)
        self.selection.changed.connect(self._refresh)
        workspace.job.failed.connect(self._drop)
        brush.toggled.connect(self._take_up_brush)
        erase.triggered.connect(lambda: brush.setChecked(True))

    def handles(self) -> list[QPointF]:
        shown = self.selection.shown
        if shown is None or not shown.is_object:
            return []
        box = inset(self.to_screen.mapRect(shown.box), -HANDLE)
        return [box.topLeft(), box.topRight()]

    @property
    def _thing(self) -> VisibleThing | None:
        """The one under the pointer."""
        mapped = self.selection.map
        return mapped.at(self.share(self.pointer)) if mapped else None

    @property
    def _cursor(self) -> Cursor:
        """It says what a drag from here does. When zoomed in, that pans, unless it starts on what is selected."""
        if self._brush.isChecked():
            return Cursor.CrossCursor
        for handle, cursor in zip(self.handles(), RESIZING, strict=False):
            if QLineF(handle, self.pointer).length() < HANDLE_REACH:
                return cursor
        thing = self._thing
        if thing and thing.movable and (thing is self.selection.shown or (thing.is_object and self.zoom == 1)):
            return Cursor.SizeAllCursor
        return Cursor.OpenHandCursor if self.zoom > 1 else Cursor.PointingHandCursor if thing else Cursor.ArrowCursor

    def drag(self) -> Drag:
        self.playhead.skip_reveal()
        cursor = self._cursor if self.held == LEFT and self.selection.editable else None
        self._drop()
        if cursor == Cursor.CrossCursor and self.place.contains(self.start):
            yield from self._brush_over()
        elif cursor in (Cursor.SizeAllCursor, *RESIZING):
            yield from self._move_thing(cursor in RESIZING)
        else:
            yield from super().drag()
            if cursor not in (None, Cursor.CrossCursor) and not self.dragged:
                self.selection.select_at(self.share(self.start))

    def _brush_over(self) -> Drag:
        yield from self.trace(line := self._line, BRUSH_RADIUS / 4)
        places, radius = self.shares(line, MOST_POINTS), min(max(BRUSH_RADIUS / self.place.height(), 0.002), 1)
        self.selection.edit(Edit(ERASE if self._erase.isChecked() else REPAINT, line=places, radius=radius))

    def _move_thing(self, resizing: bool) -> Drag:
        grip = self.share(self.start)
        if not resizing:
            self.selection.select_at(grip)
        if (shown := self.selection.shown) is None:
            return
        # A resizing leaves this point in place. The thing's own foot may be hidden, or off the canvas.
        base = QPointF(shown.box.center().x(), shown.box.bottom())
        while self.held:
            point, scale = self.share(self.pointer), 1.0
            if resizing:
                scale = min(max(QLineF(base, point).length() / QLineF(base, grip).length(), SCALES[0]), SCALES[1])
            shift = base * (1 - scale) if resizing else clamped(point) - grip
            move = QTransform(scale, 0, 0, scale, *shift.toTuple())
            if self._moving or self.dragged:
                self._moving = shown.outline, move
            yield
        if self._moving:
            across, down = (min(max(way, -1), 1) for way in (move.map(shown.foot) - shown.foot).toTuple())
            self.selection.edit(Edit.move(shown.thing.id, across, down, scale))

    def mouseMoveEvent(self, event: QSinglePointEvent) -> None:
        super().mouseMoveEvent(event)
        self.point_at(AWAY if self.held else self.pointer)
        self._refresh()

    def leaveEvent(self, event: QEvent | None = None) -> None:
        self.pointer = AWAY
        self.point_at(AWAY)
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._brush.isChecked():
            self.mousePressEvent(event)
        else:
            self.selection.clear()  # its first click was meant for the zoom
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        selection, key = self.selection, event.key()
        if key in (Key.Key_Delete, Key.Key_Backspace) and selection.shown and not self.held:
            selection.edit(Edit.remove(selection.shown.thing.id))
        elif key == Key.Key_Escape and self.held:
            self._drop()
            self.abandon_drag()
        elif key == Key.Key_Escape and (selection.shown or selection.retouch or self._brush.isChecked()):
            selection.clear()
            self._brush.setChecked(False)
        else:
            super().keyPressEvent(event)

    def _take_up_brush(self, on: bool) -> None:
        self._erase.setChecked(on and self._erase.isChecked())
        self.selection.clear()
        self.setFocus()

    def _take_frame(self) -> None:
        if not self.held and self.selection.editable and self.seen is self.painting:
            self._drop()

    def _drop(self) -> None:
        self._moving, self._line = None, []
        self._refresh()

    def _refresh(self) -> None:
        if (shown := self.selection.shown) is None or self._moving:
            self.bar.hide()
        else:  # scenery may span the canvas, so its buttons go by the pointer
            box = shown.box if shown.is_object else QRectF(self.selection.point, QSizeF(1e-3, 1e-3))
            self.bar.place(shown, self.to_screen.mapRect(box))
        if not self.held:
            self.setCursor(self._cursor)
        self.update()

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        selection, to_screen = self.selection, self.to_screen
        painter.setClipRect(self.place)
        if self._moving:
            outline, move = self._moving
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.fillPath(to_screen.map(outline), VEIL)
            painter.setClipPath((move * to_screen).map(outline), Qt.ClipOperation.IntersectClip)
            painter.drawImage((move * to_screen).mapRect(UNIT), self.image)
            return
        if self._line:
            painter.setPen(round_pen(VEIL, 2 * BRUSH_RADIUS))
            (painter.drawPolyline if self._line[1:] else painter.drawPoints)(QPolygonF(self._line))
        if self._brush.isChecked():
            ring = QPainterPath()
            ring.addEllipse(self.pointer, BRUSH_RADIUS, BRUSH_RADIUS)
            _outline(painter, ring)
        elif (thing := self._thing) and thing.is_object and thing is not selection.shown:
            _outline(painter, to_screen.map(thing.outline), FAINT)
        if selection.shown:
            _outline(painter, to_screen.map(selection.shown.outline))
        if selection.retouch and not selection.retouch.edit.thing and not self._line:
            _outline(painter, to_screen.map(_area_of(selection.retouch)), FAINT)
        painter.setClipping(False)
        painter.setPen(QPen(theme.colors().accent, 1.5))
        painter.setBrush(WHITE)
        for handle in self.handles():
            painter.drawRect(inset(QRectF(handle, handle), -HANDLE))


def _outline(painter: QPainter, path: QPainterPath, opacity: float = 1.0) -> None:
    """White on a dark edge, so that it shows on any paint. Hairlines are the only lines that draw quickly enough."""
    painter.setOpacity(opacity)
    painter.strokePath(path.translated(1, 1), SHADE)
    painter.strokePath(path, WHITE)
    painter.setOpacity(1)


@lru_cache(maxsize=1)
def _area_of(retouch: Retouch) -> QPainterPath:
    return outline_of(retouch.area)
