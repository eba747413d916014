"""The tools that lie over the whole canvas while their commands are on: those for a photo, and sketch paper."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QImage, QKeyEvent, QPainter, QPolygonF

from painter.api.paintings.spec import PaintingSpec
from painter.base.arrays import box
from painter.base.progress import Progress
from painter.gui.artists.cropping import ALL, CropView
from painter.gui.canvas.editing import EditingCanvas
from painter.gui.session.jobs import Job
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
from painter.gui.widgets.drawing import (
    LEFT,
    UNIT,
    WHITE,
    Cursor,
    Drag,
    DrawingArea,
    Key,
    clamped,
    fitted,
    inset,
    mapping,
    round_pen,
    to_image,
)
from painter.model.edit import Edit
from painter.model.sketch import BRUSHES, MOST_CORNERS, PAPER, PEN, Blob, Label, Sketch


class CanvasCover(DrawingArea):
    pointer_shape = Cursor.ArrowCursor

    def __init__(self, canvas: EditingCanvas, switch: QAction) -> None:
        focus = Qt.FocusPolicy.ClickFocus
        super().__init__(switch.iconText(), parent=canvas, cursor=self.pointer_shape, focusPolicy=focus, visible=False)
        self._canvas, self._workspace, self._switch = canvas, canvas.workspace, switch
        self.job = Job(self)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        canvas.shifted.connect(lambda: self.resize(canvas.size()))
        switch.toggled.connect(self._turn)
        switch.enabledChanged.connect(self.put_away)
        canvas.workspace.changed.connect(self.refresh)

    @property
    def place(self) -> QRectF:
        return self._canvas.place

    def put_away(self) -> None:
        self._switch.setChecked(False)

    def follow(self, spec: PaintingSpec) -> None:
        """Called as the tool opens, and at each change while it is open."""

    def refresh(self) -> None:
        if self._switch.isChecked() and self._workspace.spec:
            self.follow(self._workspace.spec)
            self.update()

    def _turn(self, on: bool) -> None:
        if on:
            self._canvas.escape()
            self._canvas.leaveEvent()  # Qt sends none when the pointer is over a child
            self.raise_()
        self.setVisible(on)
        self.refresh()
        (self if on else self._canvas).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Key.Key_Escape, Key.Key_Return, Key.Key_Enter):
            self.put_away()
        super().keyPressEvent(event)
        event.accept()  # no key is meant for the canvas beneath


KEY_STEP = 0.05
Photo = tuple[QImage, tuple[float, ...]]  # all of it, and the box that is painted


def _photo_of(spec: PaintingSpec, progress: Progress) -> Photo:
    """For a job, since choosing a crop means looking for faces."""
    from painter.api.paintings.painting import shown_crop

    assert spec.photo
    return to_image(spec.photo.on_paper()), shown_crop(spec.artist, spec.recipe, spec.photo)


class PhotoCropper(CanvasCover):
    def __init__(self, canvas: EditingCanvas, switch: QAction) -> None:
        super().__init__(canvas, switch)
        self.view = CropView(upright=True)
        self.view.moved.connect(self._take)
        self._reset = push_button("Let Painter choose", lambda: self._workspace.adjust(photo_crop=()), "quiet")
        buttons = row(STRETCH, self._reset, push_button("Done", self.put_away, "primary"), STRETCH)
        self.setLayout(column(self.view, buttons, gap=0))

    def follow(self, spec: PaintingSpec) -> None:
        self._reset.setVisible(bool(spec.recipe.photo_crop))
        if spec.photo:
            self.job.start(partial(_photo_of, spec), self._show)

    def _show(self, photo: Photo) -> None:
        if not self.view.held:
            self.view.show_crop(photo[0], box(*photo[1]))

    def _take(self) -> None:
        crop = tuple(self.view.corners[[0, 2]].ravel().tolist())
        self._workspace.adjust(photo_crop=crop, **({} if self.view.grip == ALL else {"aspect": None}))


class BeforeAndAfter(CanvasCover):
    pointer_shape = Cursor.SplitHCursor
    split = UNIT.center()
    _photo = QImage()

    def follow(self, spec: PaintingSpec) -> None:
        if spec.photo:
            self.job.start(partial(_photo_of, spec), self._show)

    def _show(self, photo: Photo) -> None:
        image, (left, top, right, bottom) = photo
        part = mapping(UNIT, QRectF(image.rect())).mapRect(QRectF(left, top, right - left, bottom - top))
        self._photo = image.copy(part.toRect())
        for _ in range(self._workspace.recipe.edits.count(Edit.flip())):
            self._photo.flip(Qt.Orientation.Horizontal)
        self.update()

    def drag(self) -> Drag:
        while self.held:
            self.split = clamped(self.share(self.pointer))
            yield

    def nudge(self, way: QPointF) -> None:
        self.split = clamped(self.split + way * KEY_STEP)

    def draw(self, painter: QPainter) -> None:
        place, knob = self.place, self.to_screen.map(self.split)
        painter.setClipRect(0, 0, round(knob.x()), self.height())
        painter.drawImage(place, self._photo)
        painter.setClipping(False)
        painter.setPen(QColor(0, 0, 0, 120))
        painter.setBrush(WHITE)
        painter.drawRect(QRectF(knob.x() - 1.5, place.top(), 3, place.height()))
        painter.drawEllipse(knob, 8, 8)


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
    """Each blob goes into the recipe as it is drawn. With the paper lifted, a brush adds its thing to the painting."""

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
        other = push_button("Other…", self._pick_any, "quiet")
        opening = action_button(actions["open_sketch"], "Open…", "quiet")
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
        return self._workspace.recipe.aspect or (self._sketch or self._canvas).aspect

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
        if color := asking.color(self, "Sketch in Another Color", self._color):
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
        elif sketch:
            workspace.adjust(sketch=replace(sketch, aspect=self._aspect, blobs=(*sketch.blobs, blob)))
        else:
            workspace.adjust(sketch=Sketch(self._aspect, (blob,)))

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
            painter.setPen(round_pen(blob.color, 2 * blob.radius * paper.height()))
            painter.setBrush(QColor(blob.color))
            painter.drawPoint(line.first())
            (painter.drawPolygon if blob.filled else painter.drawPolyline)(line)
        painter.setBrush(colors.panel)
        for label in self.labels if self._sketch else ():
            painter.setPen(colors.accent)
            painter.drawRoundedRect(self.tag_of(label), 8, 8)
            painter.setPen(colors.text)
            painter.drawText(self.tag_of(label), Qt.AlignmentFlag.AlignCenter, f"{label.kind} ▾")
