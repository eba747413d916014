"""Paper over the canvas, for a rough sketch. Each blob goes into the recipe as it is drawn, as one step of undo."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QColorDialog

from painter.base.progress import Progress
from painter.gui.canvas.cover import CanvasCover
from painter.gui.canvas.view import Canvas
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace
from painter.gui.shell.opening import PICTURES
from painter.gui.widgets import asking, theme
from painter.gui.widgets.basic import STRETCH, column, frame, push_button, row, swatch_button
from painter.gui.widgets.images import fitted
from painter.model.sketch import MOST_BLOBS, MOST_CORNERS, PAPER, Blob, Sketch

CRAYONS = {
    "Sky": "#9cc8ea",
    "Water": "#3570b0",
    "Mountain": "#7d7ba3",
    "Meadow": "#7fae4e",
    "Foliage": "#275c33",
    "Wheat or sun": "#f2cb45",
    "Sunset": "#f29b54",
    "Red": "#c8402f",
    "Blossom": "#eba6b4",
    "Wood or earth": "#6b4529",
    "Night": "#232a4d",
    "Cloud or wall": "#f3ecdc",
}
RADIUS = 0.018  # of the brush, as a share of the canvas's height
STEP = 5  # points on the screen between two of a line's
LOOP = 0.55  # a line whose ends are this near, as a share of its extent, is filled in
BAR, MARGIN = 50, 22
EMPTY = "Draw a few rough blobs: a sky, a hill, a tree.\nA loop is filled in, and blank paper takes care of itself."


class SketchPaper(CanvasCover):
    hint = "Pick a color and draw. Ctrl+Z takes a blob back."

    def __init__(self, canvas: Canvas, workspace: Workspace, switch: QAction) -> None:
        super().__init__(canvas, workspace, switch)
        self.job = Job(self)
        self._line: list[QPointF] = []
        self._color = CRAYONS["Meadow"]
        self.crayons = {code: swatch_button(name, code, partial(self._pick, code)) for name, code in CRAYONS.items()}
        self._clear = push_button("Clear", lambda: workspace.adjust(sketch=None), "quiet")
        self.done = push_button("Paint it", self.put_away, "primary")
        others = push_button("Other…", self._pick_any, "quiet"), 10, push_button("Open…", self._ask_for_file, "quiet")
        tools = row(*self.crayons.values(), *others, self._clear, 6, self.done, gap=0, margins=(8, 3, 3, 3))
        bar = frame(tools, "floating")
        bar.setCursor(Qt.CursorShape.ArrowCursor)
        self.setLayout(column(row(STRETCH, bar, STRETCH), STRETCH, margins=(0, 6, 0, 0)))
        self.setAccessibleName("Sketch")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._pick(self._color)

    @property
    def _sketch(self) -> Sketch | None:
        return self._workspace.spec.recipe.sketch if self._workspace.spec else None

    @property
    def paper(self) -> QRectF:
        return fitted(self._aspect, QRectF(self.rect()).adjusted(MARGIN, BAR + 6, -MARGIN, -6))

    @property
    def _aspect(self) -> float:
        chosen = self._workspace.spec and self._workspace.spec.recipe.aspect
        return chosen or (self._sketch.aspect if self._sketch else self._canvas.viewport.aspect)

    def follow(self) -> None:
        self._clear.setEnabled(self._sketch is not None)
        self.done.setText("Paint it" if self._sketch else "Close")

    def open_file(self, path: Path) -> None:
        def read(progress: Progress) -> Sketch:
            from painter.readers.pictures.sketches import read_sketch

            return read_sketch(path)

        self.job.start(read, lambda sketch: self._workspace.adjust(sketch=sketch, aspect=None))

    def _ask_for_file(self) -> None:
        if path := asking.open_path(self, "Open a Sketch", PICTURES):
            self.open_file(path)

    def _pick(self, color: str) -> None:
        self._color = color
        for code, button in self.crayons.items():
            button.setChecked(code == color)

    def _pick_any(self) -> None:
        dialog = QColorDialog(QColor(self._color), self.window())
        if asking.answered(dialog):
            self._pick(dialog.currentColor().name())

    def _blob(self, finished: bool) -> Blob:
        paper, extent = self.paper, QPolygonF(self._line).boundingRect()
        gap = QLineF(self._line[0], self._line[-1]).length()
        line = [point - paper.topLeft() for point in self._line[:: len(self._line) // MOST_CORNERS + 1]]
        shares = (share for point in line for share in (point.x() / paper.width(), point.y() / paper.height()))
        filled = finished and gap < LOOP * max(extent.width(), extent.height())
        radius = RADIUS / 3 if filled else RADIUS
        return Blob(self._color, tuple(round(min(max(share, 0), 1), 3) for share in shares), radius, filled)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        near = self.paper.adjusted(-MARGIN, -4, MARGIN, MARGIN).contains(event.position())
        self._line = [event.position()] if near and event.button() == Qt.MouseButton.LeftButton else []
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._line and QLineF(self._line[-1], event.position()).length() >= STEP:
            self._line.append(event.position())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._line:
            return
        blobs, self._line = (*(self._sketch.blobs if self._sketch else ()), self._blob(finished=True)), []
        if len(blobs) > MOST_BLOBS:
            self.job.failed.emit(f"a sketch holds at most {MOST_BLOBS} blobs")
        else:
            self._workspace.adjust(sketch=Sketch(self._aspect, blobs))

    def paintEvent(self, event: QPaintEvent) -> None:
        paper, blobs = self.paper, list(self._sketch.blobs if self._sketch else ())
        blobs += [self._blob(finished=False)] if self._line else []
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colors().surround)
            painter.fillRect(paper, QColor(PAPER))
            painter.setClipRect(paper)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor("#70706c"))
            painter.drawText(paper, Qt.AlignmentFlag.AlignCenter, "" if blobs else EMPTY)
            for blob in blobs:
                places = zip(blob.line[::2], blob.line[1::2], strict=True)
                line = QPolygonF([paper.topLeft() + QPointF(x * paper.width(), y * paper.height()) for x, y in places])
                pen = QPen(QColor(blob.color), 2 * blob.radius * paper.height())
                pen.setCapStyle(Qt.PenCapStyle.RoundCap)
                pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
                painter.setPen(pen)
                painter.setBrush(pen.color())
                painter.drawPoint(line.first())
                (painter.drawPolygon if blob.filled else painter.drawPolyline)(line)
