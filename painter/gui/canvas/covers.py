"""Tools that lie over the whole canvas while their commands are on, such as a photo's crop."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QImage, QKeyEvent, QPainter

from painter.api.paintings.spec import PaintingSpec
from painter.gui.artists.cropping import ALL, CropView
from painter.gui.canvas.editing import EditingCanvas
from painter.gui.session.jobs import Job
from painter.gui.widgets.basic import STRETCH, column, push_button, row
from painter.gui.widgets.drawing import UNIT, WHITE, Cursor, Drag, DrawingArea, Key, mapping, to_image
from painter.model.crop import corners_of


class CanvasCover(DrawingArea):
    hint = ""  # what the caption says meanwhile
    pointer_shape = Cursor.ArrowCursor

    def __init__(self, canvas: EditingCanvas, switch: QAction) -> None:
        focus = Qt.FocusPolicy.ClickFocus
        super().__init__(switch.iconText(), parent=canvas, cursor=self.pointer_shape, focusPolicy=focus, visible=False)
        self._canvas, self._workspace, self.switch = canvas, canvas.workspace, switch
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
        self.switch.setChecked(False)

    def follow(self, spec: PaintingSpec) -> None:
        """Called as the tool opens, and at each change while it is open."""

    def refresh(self) -> None:
        if self.switch.isChecked() and self._workspace.spec:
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


def _photo_of(spec: PaintingSpec) -> Photo:
    """For a job, since choosing a crop means looking for faces."""
    from painter.api.paintings.painting import shown_crop

    photo = spec.photo
    assert photo
    pixels = photo.pixels if photo.opaque is None else np.where(photo.opaque[..., None], photo.pixels, np.uint8(255))
    return to_image(pixels), shown_crop(spec.artist, spec.recipe, photo)


class PhotoCropper(CanvasCover):
    hint = "Drag the box to move it, or its edges to give the canvas another shape."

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
            self.job.start(lambda _: _photo_of(spec), self._show)

    def _show(self, photo: Photo) -> None:
        if not self.view.held:
            self.view.show_crop(photo[0], corners_of(*photo[1]))

    def _take(self) -> None:
        crop = tuple(self.view.corners[[0, 2]].ravel().tolist())
        self._workspace.adjust(photo_crop=crop, **({} if self.view.grip == ALL else {"aspect": None}))


class BeforeAndAfter(CanvasCover):
    hint = "The photo is on the left of the line, and the painting on the right. Drag the line."
    pointer_shape = Cursor.SplitHCursor
    split = 0.5
    _photo = QImage()

    def follow(self, spec: PaintingSpec) -> None:
        if spec.photo:
            self.job.start(lambda _: _photo_of(spec), self._show)

    def _show(self, photo: Photo) -> None:
        image, (left, top, right, bottom) = photo
        part = mapping(UNIT, QRectF(image.rect())).mapRect(QRectF(left, top, right - left, bottom - top))
        self._photo = image.copy(part.toRect())
        self.update()

    def drag(self) -> Drag:
        while self.held:
            self.split = min(max(self.share(self.pointer).x(), 0), 1)
            yield

    def nudge(self, way: QPointF) -> None:
        self.split = min(max(self.split + KEY_STEP * way.x(), 0), 1)

    def draw(self, painter: QPainter) -> None:
        place, knob = self.place, self.to_screen.map(QPointF(self.split, 0.5))
        painter.setClipRect(0, 0, round(knob.x()), self.height())
        painter.drawImage(place, self._photo)
        painter.setClipping(False)
        painter.setPen(QColor(0, 0, 0, 120))
        painter.setBrush(WHITE)
        painter.drawRect(QRectF(knob.x() - 1.5, place.top(), 3, place.height()))
        painter.drawEllipse(knob, 8, 8)
