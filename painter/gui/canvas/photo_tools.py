"""The tools for a repainted photo: its movable crop, and the photo beside its painting."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QAction, QColor, QImage, QPainter

from painter.api.paintings.spec import PaintingSpec
from painter.gui.artists.crop_view import ALL, CropView
from painter.gui.canvas.cover import CanvasCover
from painter.gui.canvas.editing import EditingCanvas
from painter.gui.widgets.basic import STRETCH, column, push_button, row
from painter.gui.widgets.drawing import UNIT, WHITE, Cursor, Drag, mapping
from painter.gui.widgets.images import to_image
from painter.model.crop import corners_of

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
