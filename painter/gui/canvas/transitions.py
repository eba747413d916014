"""Ties the painting to its matrix: a stroke pointed at names its cell, and a cell pointed at shows its strokes."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from painter.base.arrays import Array
from painter.base.progress import Progress
from painter.base.words import counted
from painter.gui.canvas.frames import FrameRequest
from painter.gui.canvas.view import Canvas
from painter.gui.chain.focus import ChainFocus
from painter.gui.session.jobs import Job
from painter.gui.widgets.images import to_image
from painter.markov.chain import END, START
from painter.model.painting import Painting

Step = tuple[str, str]
PAUSE_MS = 300  # a pointer that only crosses the matrix leaves the painting alone
VEIL = (20, 20, 20, 165)
MOST_RINGED, RING = 40, 9  # a few strokes are easily missed, so each gets a ring of this radius
WHITE, LABEL = QColor(255, 255, 255), QColor(0, 0, 0, 190)


@dataclass(frozen=True, eq=False)
class StrokeMap:
    shot: FrameRequest
    top: Array  # the stroke that shows at each pixel, or -1


def step_to(painting: Painting, stroke: int) -> Step | None:
    """The transition that gave a stroke its color. Without tokens, the first stroke of a walk has none."""
    names, opens = painting.colors.names, stroke == 0 or painting.walk[stroke] != painting.walk[stroke - 1]
    if opens and not painting.chain.tokens:
        return None
    return START if opens else names[painting.state[stroke - 1]], names[painting.state[stroke]]


def strokes_of(painting: Painting, step: Step) -> Array:
    """Which strokes a transition painted. A step to END paints nothing, so it has the strokes that it follows."""
    source, target = (np.array([name == state for name in painting.colors.names])[painting.state] for state in step)
    opens = np.diff(painting.walk, prepend=-1) != 0
    if step[1] == END and painting.chain.tokens:
        return source & np.roll(opens, -1)
    return target & (opens if step[0] == START and painting.chain.tokens else np.roll(source, 1) & ~opens)


class TransitionOverlay(QWidget):
    def __init__(self, canvas: Canvas, pointed_at: QWidget, focus: ChainFocus) -> None:
        """`pointed_at` is the widget over the canvas that gets the pointer's events."""
        super().__init__(canvas)
        self._canvas, self._focus, self.job = canvas, focus, Job(self)
        self._map: StrokeMap | None = None
        self._pointer: QPointF | None = None
        self._cell: Step | None = None
        self._veil, self._rings, self.words = QImage(), np.zeros((0, 2)), ""
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._follow)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        pointed_at.installEventFilter(self)
        canvas.whole.arrived.connect(self._follow)
        focus.cell_pointed.connect(self._point_at_cell)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.MouseMove, QEvent.Type.Leave, QEvent.Type.Hide):
            self._pointer = event.position() if isinstance(event, QMouseEvent) and not event.buttons() else None
            if event.type() != QEvent.Type.Hide:
                self._follow()
        return False

    def _point_at_cell(self, cell: Step | None) -> None:
        self._cell = cell
        if cell is None or self.isHidden():
            self._pause.start(PAUSE_MS if cell else PAUSE_MS // 3)
        else:
            self._follow()

    def _follow(self) -> None:
        frame, playhead = self._canvas.whole.latest, self._canvas.playhead
        if frame is None or playhead.playing or playhead.revealing or (self._pointer is None and self._cell is None):
            self._focus.stroke_pointed.emit(None)
            self.hide()
        elif self._map is None or self._map.shot != frame.shot:
            self.hide()
            self.job.follow(partial(_map_of, frame.shot), self._take_map)
        elif self._cell:
            self._show_cell(self._map, self._cell)
        elif self._pointer is not None:
            self.hide()
            self._focus.stroke_pointed.emit(self._step_at(self._map, self._pointer))

    def _take_map(self, mapped: StrokeMap) -> None:
        self._map = mapped
        frame = self._canvas.whole.latest
        if frame and frame.shot == mapped.shot:
            self._follow()

    def _counted(self, painting: Painting) -> range:
        """The strokes that are a sample of the matrix shown."""
        retouch = self._focus.retouch
        return range(retouch.start, retouch.stop) if retouch else range(painting.first_strokes)

    def _step_at(self, mapped: StrokeMap, point: QPointF) -> Step | None:
        place, (height, width) = self._canvas.viewport.painting, mapped.top.shape
        x, y = (point.x() - place.left()) / place.width(), (point.y() - place.top()) / place.height()
        stroke = int(mapped.top[int(y * height), int(x * width)]) if 0 <= x < 1 and 0 <= y < 1 else -1
        return step_to(mapped.shot.painting, stroke) if stroke in self._counted(mapped.shot.painting) else None

    def _show_cell(self, mapped: StrokeMap, cell: Step) -> None:
        painting, counting = mapped.shot.painting, self._counted(mapped.shot.painting)
        chosen = np.append(strokes_of(painting, cell), False)  # the last stands for the ground
        chosen[: counting.start] = chosen[min(counting.stop, mapped.shot.count) :] = False
        lit = chosen.take(mapped.top)
        self._veil = to_image(np.array([VEIL, (0, 0, 0, 0)], np.uint8).take(lit.view(np.uint8), 0))
        pixels = np.flatnonzero(lit)
        _, stroke, areas = np.unique(mapped.top.flat[pixels], return_inverse=True, return_counts=True)
        middles = np.column_stack([np.bincount(stroke, way + 0.5) / areas for way in np.divmod(pixels, lit.shape[1])])
        self._rings = (middles / lit.shape)[(areas < 4 * RING**2) & (len(areas) <= MOST_RINGED)]
        total = int(chosen.sum())
        covered = f", {total - len(areas):,} painted over" if total > len(areas) else ""
        self.words = f"{cell[0]} → {cell[1]}: {counted(total, 'stroke')}{covered}"
        self.resize(self._canvas.size())
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        place, visible = self._canvas.viewport.painting, self._canvas.viewport.visible
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, self._veil)
            painter.setPen(QPen(WHITE, 1))
            for down, across in self._rings.tolist():
                painter.drawEllipse(
                    place.topLeft() + QPointF(across * place.width(), down * place.height()), RING, RING
                )
            label = QRectF(0, 0, self.fontMetrics().horizontalAdvance(self.words) + 20, self.fontMetrics().height() + 8)
            label.moveCenter(QPointF(visible.center().x(), visible.bottom() - label.height()))
            painter.fillRect(label, LABEL)
            painter.drawText(label, Qt.AlignmentFlag.AlignCenter, self.words)


def _map_of(shot: FrameRequest, _: Progress) -> StrokeMap:
    from painter.render.replay import topmost

    return StrokeMap(shot, topmost(shot.painting, shot.size, upto=shot.count))
