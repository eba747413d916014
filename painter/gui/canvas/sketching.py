"""Paper over the canvas, for a rough sketch. Each blob goes into the recipe as it is drawn, as one step of undo.

With the paper lifted, a named brush adds its thing to the painting instead.
"""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QMenu

from painter.base.progress import Progress
from painter.gui.canvas.cover import CanvasCover
from painter.gui.canvas.view import Canvas
from painter.gui.session.jobs import Job
from painter.gui.session.workspace import Workspace
from painter.gui.shell.opening import PICTURES
from painter.gui.widgets import asking, theme
from painter.gui.widgets.basic import STRETCH, column, frame, push_button, row, swatch_button
from painter.gui.widgets.images import fitted
from painter.model.edit import Edit
from painter.model.sketch import BRUSHES, MOST_BLOBS, MOST_CORNERS, PAPER, PEN, Blob, Label, Sketch

CRAYONS = {
    "Pen": PEN,
    "Light blue": "#9cc8ea",
    "Blue": "#3570b0",
    "Slate": "#7d7ba3",
    "Green": "#7fae4e",
    "Dark green": "#275c33",
    "Yellow": "#f2cb45",
    "Orange": "#f29b54",
    "Red": "#c8402f",
    "Pink": "#eba6b4",
    "Brown": "#6b4529",
    "Night blue": "#232a4d",
    "Cream": "#f3ecdc",
}
FINE, RADIUS, TAP = 0.004, 0.018, 0.08  # of the pen, of a brush, and of a named brush's tap, as shares of the height
STEP = 5  # points on the screen between two of a line's
LOOP = 0.55  # a line whose ends are this near, as a share of its extent, is filled in
SCRIBBLE = 2.6  # but not one that is this many times as long as its extent is wide and high together
BAR, MARGIN = 50, 14
MOST_TAGS = 30
EMPTY = "Pick a thing at the left, and tap or draw where it goes.\nOr draw in pen or color, and Painter will guess."


class SketchPaper(CanvasCover):
    hint = "Pick a thing, a color or the pen, and draw. Click a name to correct it. Ctrl+Z takes a blob back."

    def __init__(self, canvas: Canvas, workspace: Workspace, switch: QAction) -> None:
        super().__init__(canvas, workspace, switch)
        self.job, self._guessing = Job(self), Job(self)
        self.labels: list[Label] = []
        self._line: list[QPointF] = []
        self.crayons = {code: swatch_button(name, code, partial(self._pick, code)) for name, code in CRAYONS.items()}
        self.brushes = {kind: push_button(kind.title(), partial(self._pick, kind), "tool") for kind in BRUSHES}
        self.lift = push_button("On the\npainting", self.follow, "tool")
        for button in (*self.brushes.values(), self.lift):
            button.setCheckable(True)
        self._clear = push_button("Clear", lambda: workspace.adjust(sketch=None), "quiet")
        self.done = push_button("Paint it", self.put_away, "primary")
        self._other = push_button("Other…", self._pick_any, "quiet")
        ends = push_button("Open…", self._ask_for_file, "quiet"), self._clear, 6, self.done
        bar = frame(row(*self.crayons.values(), self._other, 6, *ends, gap=0, margins=(8, 3, 3, 3)), "floating")
        self._side = frame(column(self.lift, 6, *self.brushes.values(), gap=0, margins=(3, 3, 3, 3)), "floating")
        for tools in (bar, self._side):
            tools.setCursor(Qt.CursorShape.ArrowCursor)
        rows = row(STRETCH, bar, STRETCH), STRETCH, row(self._side, STRETCH), STRETCH
        self.setLayout(column(*rows, gap=0, margins=(6, 6, 6, 0)))
        self.setAccessibleName("Sketch")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._pick(PEN)

    @property
    def _sketch(self) -> Sketch | None:
        return self._workspace.spec.recipe.sketch if self._workspace.spec else None

    @property
    def paper(self) -> QRectF:
        if self.lift.isChecked():
            return self._canvas.viewport.painting
        return fitted(self._aspect, QRectF(self.rect()).adjusted(self._side.width() + MARGIN, BAR + 6, -MARGIN, -6))

    @property
    def _aspect(self) -> float:
        chosen = self._workspace.spec and self._workspace.spec.recipe.aspect
        return chosen or (self._sketch.aspect if self._sketch else self._canvas.viewport.aspect)

    def follow(self) -> None:
        sketch, lifted = self._sketch, self.lift.isChecked()
        self._clear.setEnabled(sketch is not None)
        self.done.setText("Paint it" if sketch and not lifted else "Close")
        for button in (*self.crayons.values(), self._other):
            button.setVisible(not lifted)
        self.brushes["sky"].setEnabled(not lifted)
        if lifted and self._brush not in BRUSHES.keys() - {"sky"}:
            self._pick("tree")

        def guess(progress: Progress) -> list[Label]:
            from painter.scenes.sketch.parts import labels_of

            return labels_of(sketch)[1:MOST_TAGS] if sketch and not lifted else []  # the sky is no guess

        self._guessing.start(guess, self._show_labels)
        self.update()

    def open_file(self, path: Path) -> None:
        def read(progress: Progress) -> Sketch:
            from painter.readers.pictures.sketches import read_sketch

            return read_sketch(path)

        self.lift.setChecked(False)
        self.job.start(read, lambda sketch: self._workspace.adjust(sketch=sketch, aspect=None))

    def tag_of(self, label: Label) -> QRectF:
        tag = QRectF(self.fontMetrics().boundingRect(f"{label.kind} ▾")).adjusted(-8, -2, 8, 2)
        tag.moveCenter(self._point(*label.place))
        tag.moveLeft(max(tag.left(), self.paper.left() + 2))
        return tag

    def _show_labels(self, labels: list[Label]) -> None:
        self.labels = labels
        self.update()

    def _ask_for_file(self) -> None:
        if path := asking.open_path(self, "Open a Sketch", PICTURES):
            self.open_file(path)

    def _pick(self, brush: str) -> None:
        """A color, or a kind of thing."""
        self._brush = brush
        for name, button in (self.crayons | self.brushes).items():
            button.setChecked(name == brush)

    def _pick_any(self) -> None:
        if color := asking.color(self, "Sketch in Another Color", QColor(self._blob_color)):
            self._pick(color)

    @property
    def _blob_color(self) -> str:
        return BRUSHES.get(self._brush, [self._brush])[0]

    def _point(self, x: float, y: float) -> QPointF:
        return self.paper.topLeft() + QPointF(x * self.paper.width(), y * self.paper.height())

    def _blob(self, finished: bool) -> Blob:
        paper, extent = self.paper, QPolygonF(self._line).boundingRect()
        gap = QLineF(self._line[0], self._line[-1]).length()
        line = [point - paper.topLeft() for point in self._line[:: len(self._line) // (MOST_CORNERS - 1) + 1]]
        shares = (share for point in line for share in (point.x() / paper.width(), point.y() / paper.height()))
        kind, pen = self._brush if self._brush in BRUSHES else None, self._brush == PEN
        run, sides = sum(QLineF(*step).length() for step in pairwise(self._line)), extent.size().toTuple()
        filled = finished and not pen and gap < LOOP * max(sides) and run < SCRIBBLE * sum(sides)
        radius = FINE if pen or filled else TAP if kind and finished and len(line) == 1 else RADIUS
        return Blob(self._blob_color, tuple(round(min(max(share, 0), 1), 3) for share in shares), radius, filled, kind)

    def _rename(self, label: Label, kind: str) -> None:
        if self._sketch:
            self._workspace.adjust(sketch=self._sketch.named(kind, *label.place))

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
        tapped = [label for label in self.labels if not self._line[1:] and self.tag_of(label).contains(self._line[0])]
        blob, sketch, self._line = self._blob(finished=True), self._sketch, []
        self.update()
        if tapped:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for kind in BRUSHES:
                menu.addAction(kind.title(), partial(self._rename, tapped[-1], kind))
            menu.popup(event.globalPosition().toPoint())
        elif self.lift.isChecked() and not blob.line[2:]:
            self._workspace.edit(Edit.add(self._brush, *blob.line))
        elif self.lift.isChecked():
            self._workspace.edit(Edit.draw(self._brush, blob.line + blob.line[:2] * blob.filled, RADIUS))
        elif sketch and len(sketch.blobs) == MOST_BLOBS:
            self.job.failed.emit(f"a sketch holds at most {MOST_BLOBS} blobs")
        else:
            more = replace(sketch, aspect=self._aspect, blobs=(*sketch.blobs, blob)) if sketch else None
            self._workspace.adjust(sketch=more or Sketch(self._aspect, (blob,)))

    def paintEvent(self, event: QPaintEvent) -> None:
        paper, lifted, colors = self.paper, self.lift.isChecked(), theme.colors()
        blobs = list(self._sketch.blobs if self._sketch and not lifted else ())
        blobs += [self._blob(finished=False)] if self._line else []
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not lifted:
                painter.fillRect(self.rect(), colors.surround)
                painter.fillRect(paper, QColor(PAPER))
                painter.setPen(QColor("#70706c"))
                painter.drawText(paper, Qt.AlignmentFlag.AlignCenter, "" if blobs else EMPTY)
            painter.setClipRect(paper)
            for blob in blobs:
                line = QPolygonF(list(map(self._point, blob.line[::2], blob.line[1::2])))
                pen = QPen(QColor(blob.color), 2 * blob.radius * paper.height())
                pen.setCapStyle(Qt.PenCapStyle.RoundCap)
                pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
                painter.setPen(pen)
                painter.setBrush(pen.color())
                painter.drawPoint(line.first())
                (painter.drawPolygon if blob.filled else painter.drawPolyline)(line)
            painter.setBrush(colors.panel)
            for label in self.labels if blobs else ():
                painter.setPen(colors.accent)
                painter.drawRoundedRect(self.tag_of(label), 8, 8)
                painter.setPen(colors.text)
                painter.drawText(self.tag_of(label), Qt.AlignmentFlag.AlignCenter, f"{label.kind} ▾")
