"""Paper over the canvas, for a rough sketch. Each blob goes into the recipe as it is drawn, as one step of undo.

With the paper lifted, a named brush adds its thing to the painting instead.
"""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from painter.api.paintings.spec import PaintingSpec
from painter.base.progress import Progress
from painter.gui.canvas.covers import CanvasCover
from painter.gui.canvas.editing import EditingCanvas
from painter.gui.shell.commands import Actions
from painter.gui.widgets import asking, theme
from painter.gui.widgets.basic import (
    STRETCH,
    Floating,
    action_button,
    column,
    frame,
    pop_up_menu,
    push_button,
    row,
    swatch_button,
)
from painter.gui.widgets.drawing import LEFT, Cursor, Drag, fitted, inset, round_pen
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
    pointer_shape = Cursor.CrossCursor

    def __init__(self, canvas: EditingCanvas, actions: Actions) -> None:
        super().__init__(canvas, actions["sketch"])
        self.labels: list[Label] = []
        self._sketch: Sketch | None = None
        self._line: list[QPointF] = []
        self.crayons = {code: swatch_button(name, code, partial(self._pick, code)) for name, code in CRAYONS.items()}
        self.brushes = {
            kind: push_button(kind.title(), partial(self._pick, kind), "tool", checkable=True) for kind in BRUSHES
        }
        self.lift = push_button("On the\npainting", self.refresh, "tool", checkable=True)
        self._clear = push_button("Clear", lambda: self._workspace.adjust(sketch=None), "quiet")
        self.done = push_button("Paint it", self.put_away, "primary")
        other, opening = (
            push_button("Other…", self._pick_any, "quiet"),
            action_button(actions["open_sketch"], "Open…", "quiet"),
        )
        self._colors = frame(row(*self.crayons.values(), other, 6, opening, gap=0))
        bar = row(5, self._colors, self._clear, 6, self.done, gap=0)
        self._side = Floating(column(self.lift, 6, *self.brushes.values(), gap=0))
        rows = row(STRETCH, Floating(bar), STRETCH), STRETCH, row(self._side, STRETCH), STRETCH
        self.setLayout(column(*rows, gap=0, margins=(6, 6, 6, 0)))
        self._pick(PEN)

    @property
    def place(self) -> QRectF:
        if self.lift.isChecked():
            return super().place
        return fitted(self._aspect, QRectF(self.rect()).adjusted(self._side.width() + MARGIN, BAR + 6, -MARGIN, -6))

    @property
    def _aspect(self) -> float:
        chosen = self._workspace.spec and self._workspace.spec.recipe.aspect
        return chosen or (self._sketch or self._canvas).aspect

    def follow(self, spec: PaintingSpec) -> None:
        lifted = self.lift.isChecked()
        self._sketch = sketch = None if lifted else spec.recipe.sketch
        self._clear.setEnabled(spec.recipe.sketch is not None)
        self.done.setText("Paint it" if sketch else "Close")
        self._colors.setVisible(not lifted)
        self.brushes["sky"].setEnabled(not lifted)
        if lifted and self._brush not in BRUSHES.keys() - {"sky"}:
            self._pick("tree")

        def guess(progress: Progress) -> list[Label]:
            from painter.scenes.sketch.parts import labels_of

            return labels_of(sketch)[1:MOST_TAGS] if sketch else []  # the sky is no guess

        self.job.start(guess, self._show_labels)

    def tag_of(self, label: Label) -> QRectF:
        tag = QRectF(self.fontMetrics().boundingRect(f"{label.kind} ▾")).adjusted(-8, -2, 8, 2)
        tag.moveCenter(self.to_screen.map(QPointF(*label.place)))
        tag.moveLeft(max(tag.left(), self.place.left() + 2))
        return tag

    def _show_labels(self, labels: list[Label]) -> None:
        self.labels = labels
        self.update()

    def _pick(self, brush: str) -> None:
        """A color, or a kind of thing."""
        self._brush, self._color = brush, BRUSHES.get(brush, [brush])[0]
        for name, button in (self.crayons | self.brushes).items():
            button.setChecked(name == brush)

    def _pick_any(self) -> None:
        if color := asking.color(self, "Sketch in Another Color", QColor(self._color)):
            self._pick(color)

    def _blob(self, line: list[QPointF]) -> Blob:
        """A loop is filled, and a tap swells, only once the button is let go."""
        kind, pen = self._brush if self._brush in BRUSHES else None, self._brush == PEN
        gap, run = QLineF(line[0], line[-1]).length(), sum(QLineF(*step).length() for step in pairwise(line))
        sides = QPolygonF(line).boundingRect().size().toTuple()
        filled = not (self.held or pen) and gap < LOOP * max(sides) and run < SCRIBBLE * sum(sides)
        radius = FINE if pen or filled else TAP if kind and not (self.held or line[1:]) else RADIUS
        return Blob(self._color, self.shares(line, MOST_CORNERS - 1), radius, filled, kind)

    def drag(self) -> Drag:
        self._line = []
        if self.held != LEFT or not inset(self.place, -MARGIN).contains(self.start):
            return
        yield from self.trace(line := self._line, STEP)
        tapped = [label for label in self.labels if not line[1:] and self.tag_of(label).contains(self.start)]
        blob, sketch, workspace, self._line = self._blob(line), self._sketch, self._workspace, []
        if tapped and sketch:
            sketches = {kind.title(): sketch.named(kind, *tapped[-1].place) for kind in BRUSHES}
            items = {words: partial(workspace.adjust, sketch=each) for words, each in sketches.items()}
            pop_up_menu(self, self.start.toPoint(), items)
        elif self.lift.isChecked() and not line[1:]:
            workspace.edit(Edit.add(self._brush, *blob.line))
        elif self.lift.isChecked():
            workspace.edit(Edit.draw(self._brush, blob.line + blob.line[:2] * blob.filled, RADIUS))
        elif sketch is None:
            workspace.adjust(sketch=Sketch(self._aspect, (blob,)))
        elif len(sketch.blobs) < MOST_BLOBS:
            workspace.adjust(sketch=replace(sketch, aspect=self._aspect, blobs=(*sketch.blobs, blob)))
        else:
            self.job.failed.emit(f"a sketch holds at most {MOST_BLOBS} blobs")

    def draw(self, painter: QPainter) -> None:
        paper, colors = self.place, theme.colors()
        blobs = [*(self._sketch.blobs if self._sketch else ()), *([self._blob(self._line)] if self._line else ())]
        if not self.lift.isChecked():
            super().draw(painter)
            painter.fillRect(paper, PAPER)
            painter.setPen("#70706c")
            painter.drawText(paper, Qt.AlignmentFlag.AlignCenter, "" if blobs else EMPTY)
        painter.setClipRect(paper)
        for blob in blobs:
            line = self.to_screen.map(QPolygonF(list(map(QPointF, blob.line[::2], blob.line[1::2]))))
            painter.setPen(round_pen(color := QColor(blob.color), 2 * blob.radius * paper.height()))
            painter.setBrush(color)
            painter.drawPoint(line.first())
            (painter.drawPolygon if blob.filled else painter.drawPolyline)(line)
        painter.setBrush(colors.panel)
        for label in self.labels if self._sketch else ():
            painter.setPen(colors.accent)
            painter.drawRoundedRect(self.tag_of(label), 8, 8)
            painter.setPen(colors.text)
            painter.drawText(self.tag_of(label), Qt.AlignmentFlag.AlignCenter, f"{label.kind} ▾")
