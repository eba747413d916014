"""Ties the painting to its matrix: a stroke pointed at names its cell, and a cell pointed at shows its strokes."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from painter.base.arrays import Array
from painter.base.progress import Progress
from painter.base.words import counted
from painter.gui.canvas.editing import EditingCanvas
from painter.gui.canvas.frames import FrameRequest
from painter.gui.chain.focus import ChainFocus
from painter.gui.session.jobs import Job, delayed
from painter.gui.widgets.basic import STRETCH, column, row
from painter.gui.widgets.drawing import WHITE, DrawingArea
from painter.gui.widgets.images import to_image
from painter.gui.widgets.text import label
from painter.markov.chain import END, START
from painter.model.painting import Painting

Step = tuple[str, str]
PAUSE_MS = 300  # a pointer that only crosses the matrix leaves the painting alone
VEIL = (20, 20, 20, 165)
MOST_RINGED, RING = 40, 9  # a few strokes are easily missed, so each gets a ring of this radius


class StrokeMap(NamedTuple):
    request: FrameRequest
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


class TransitionOverlay(DrawingArea):
    def __init__(self, canvas: EditingCanvas, focus: ChainFocus) -> None:
        super().__init__("The strokes of a cell", parent=canvas, visible=False)
        self._canvas, self._focus, self.job = canvas, focus, Job(self)
        self._map: StrokeMap | None = None
        self._share: QPointF | None = None
        self._cell: Step | None = None
        self._veil, self._rings, self.words = QImage(), np.zeros((0, 2)), label(role="over")
        self._pause = delayed(self, PAUSE_MS, self._follow)
        self.setLayout(column(STRETCH, row(STRETCH, self.words, STRETCH), 20))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        canvas.pointed.connect(self._point_at_stroke)
        canvas.whole.arrived.connect(self._follow)
        focus.cell_pointed.connect(self._point_at_cell)

    def _point_at_stroke(self, share: QPointF | None) -> None:
        self._share = share
        self._follow()

    def _point_at_cell(self, cell: Step | None) -> None:
        self._cell = cell
        if cell is None or self.isHidden():
            self._pause.start(PAUSE_MS if cell else PAUSE_MS // 3)
        else:
            self._follow()

    def _follow(self) -> None:
        frame, playhead = self._canvas.whole.latest, self._canvas.playhead
        if frame is None or playhead.playing or playhead.revealing or (self._share is None and self._cell is None):
            self._focus.stroke_pointed.emit(None)
            self.hide()
        elif self._map is None or self._map.request != frame.request:
            self.hide()
            self.job.follow(partial(_map_of, frame.request), self._take_map)
        elif self._cell:
            self._show_cell(self._map, self._cell)
        elif self._share is not None:
            self.hide()
            self._focus.stroke_pointed.emit(self._step_at(self._map, *self._share.toTuple()))

    def _take_map(self, mapped: StrokeMap) -> None:
        self._map, frame = mapped, self._canvas.whole.latest
        if frame and frame.request == mapped.request:
            self._follow()

    def _counted(self, painting: Painting) -> range:
        """The strokes that are a sample of the matrix shown."""
        retouch = self._focus.retouch
        return range(retouch.start, retouch.stop) if retouch else range(painting.first_strokes)

    def _step_at(self, mapped: StrokeMap, x: float, y: float) -> Step | None:
        height, width = mapped.top.shape
        stroke = int(mapped.top[int(y * height), int(x * width)]) if 0 <= x < 1 and 0 <= y < 1 else -1
        return step_to(mapped.request.painting, stroke) if stroke in self._counted(mapped.request.painting) else None

    def _show_cell(self, mapped: StrokeMap, cell: Step) -> None:
        painting, counting = mapped.request.painting, self._counted(mapped.request.painting)
        chosen = np.append(strokes_of(painting, cell), False)  # the last stands for the ground
        chosen[: counting.start] = chosen[min(counting.stop, mapped.request.strokes) :] = False
        lit = chosen.take(mapped.top)
        self._veil = to_image(np.array([VEIL, (0, 0, 0, 0)], np.uint8).take(lit.view(np.uint8), 0))
        pixels = np.flatnonzero(lit)
        _, stroke, areas = np.unique(mapped.top.flat[pixels], return_inverse=True, return_counts=True)
        middles = np.column_stack([np.bincount(stroke, way + 0.5) / areas for way in np.divmod(pixels, lit.shape[1])])
        self._rings = (middles / lit.shape)[(areas < 4 * RING**2) & (len(areas) <= MOST_RINGED)]
        total = int(chosen.sum())
        covered = f", {total - len(areas):,} painted over" if total > len(areas) else ""
        self.words.setText(f"{cell[0]} → {cell[1]}: {counted(total, 'stroke')}{covered}")
        self.resize(self._canvas.size())
        self.show()
        self.update()

    def draw(self, painter: QPainter) -> None:
        painter.drawImage(self._canvas.place, self._veil)
        painter.setPen(WHITE)
        for down, across in self._rings.tolist():
            painter.drawEllipse(self._canvas.to_screen.map(QPointF(across, down)), RING, RING)


def _map_of(request: FrameRequest, _: Progress) -> StrokeMap:
    from painter.render.replay import topmost

    return StrokeMap(request, topmost(request.painting, request.size, upto=request.strokes))
