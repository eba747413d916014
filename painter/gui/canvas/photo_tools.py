"""The tools for a repainted photo: its movable crop, and the photo beside its painting."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from painter.api.paintings.spec import PaintingSpec
from painter.base.arrays import Array
from painter.gui.artists.crop_view import ALL, CropView
from painter.gui.canvas.cover import CanvasCover
from painter.gui.canvas.view import Canvas
from painter.gui.session.workspace import Workspace
from painter.gui.widgets.basic import ARROWS, STRETCH, column, frame, push_button, row
from painter.gui.widgets.images import to_image
from painter.model.crop import corners_of
from painter.readers.source import Picture

SMALLEST = 0.05  # of the photo's width or height
KEY_STEP = 0.05


def _image_and_crop(spec: PaintingSpec, photo: Picture) -> tuple[QImage, tuple[float, ...]]:
    from painter.api.paintings.painting import shown_crop

    pixels = photo.pixels if photo.opaque is None else np.where(photo.opaque[..., None], photo.pixels, np.uint8(255))
    return to_image(pixels), shown_crop(spec.artist, spec.recipe, photo)


class BoxCropView(CropView):
    """Its crop stays an upright box."""

    settled = Signal(bool)  # whether the box has kept its shape

    def _move(self, start: Array, shift: Array) -> None:
        box, held = np.array([start[0], start[2]]), set(self._grip)
        if self._grip == ALL:
            box += shift.clip(-box[0], 1 - box[1])
        else:
            for (end, axis), corners in {(0, 0): {0, 3}, (0, 1): {0, 1}, (1, 0): {1, 2}, (1, 1): {2, 3}}.items():
                if held <= corners:
                    room = (box[0, axis] + SMALLEST, 1) if end else (0, box[1, axis] - SMALLEST)
                    box[end, axis] = np.clip(np.clip(box[end, axis] + shift[axis], *room), 0, 1)
        self.corners = corners_of(*box.ravel())
        self.update()
        if not self._drag:
            self.settled.emit(self._grip == ALL)

    @property
    def held(self) -> bool:
        return self._drag is not None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag and not np.array_equal(drag[1], self.corners):
            self.settled.emit(self._grip == ALL)


class PhotoCropper(CanvasCover):
    hint = "Drag the box to move it, or its edges to give the canvas another shape."

    def __init__(self, canvas: Canvas, workspace: Workspace, switch: QAction) -> None:
        super().__init__(canvas, workspace, switch)
        self.view, self._shown = BoxCropView(), tuple[object, ...]()
        self.view.setMinimumSize(0, 0)
        self.view.settled.connect(self._take)
        self._reset = push_button("Let Painter choose", lambda: workspace.adjust(photo_crop=()), "quiet")
        buttons = row(STRETCH, self._reset, push_button("Done", self.put_away, "primary"), STRETCH)
        self.setLayout(column(frame(column(self.view, buttons, gap=0), "surround")))

    def follow(self) -> None:
        if (spec := self._workspace.spec) and spec.photo and not self.view.held:
            self._reset.setVisible(bool(spec.recipe.photo_crop))
            if self._shown != (wanted := (spec.photo, spec.recipe.aspect, spec.recipe.photo_crop)):
                image, crop = _image_and_crop(spec, spec.photo)
                self.view.show_crop(image, corners_of(*crop))
                self._shown = wanted

    def _take(self, same_shape: bool) -> None:
        crop = tuple(self.view.corners[[0, 2]].clip(0, 1).ravel().tolist())
        self._workspace.adjust(photo_crop=crop, **({} if same_shape else {"aspect": None}))


class BeforeAndAfter(CanvasCover):
    hint = "The photo is on the left of the line, and the painting on the right. Drag the line."

    def __init__(self, canvas: Canvas, workspace: Workspace, switch: QAction) -> None:
        super().__init__(canvas, workspace, switch)
        self.split = 0.5
        self._image, self._crop, self._shown = QImage(), tuple[float, ...](), tuple[object, ...]()
        self.setAccessibleName("Before and after")
        self.setCursor(Qt.CursorShape.SplitHCursor)

    def follow(self) -> None:
        if (work := self._workspace.shown) and (photo := work.spec.photo):
            wanted = photo, work.spec.recipe.aspect, work.spec.recipe.photo_crop
            if self._shown != wanted:
                (self._image, self._crop), self._shown = _image_and_crop(work.spec, photo), wanted

    def _split_at(self, share: float) -> None:
        self.split = min(max(share, 0), 1)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = self._canvas.viewport.painting
        self._split_at((event.position().x() - place.left()) / place.width())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._split_at(self.split + KEY_STEP * ARROWS.get(event.key(), (0, 0))[0])
        super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._crop:
            return
        place, (left, top, right, bottom) = self._canvas.viewport.painting, self._crop
        width, height, x = self._image.width(), self._image.height(), place.left() + self.split * place.width()
        source = QRectF(left * width, top * height, self.split * (right - left) * width, (bottom - top) * height)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            if self.split:
                painter.drawImage(QRectF(place.topLeft(), QPointF(x, place.bottom())), self._image, source)
            painter.setPen(QPen(QColor(0, 0, 0, 120), 1))
            painter.setBrush(QColor("white"))
            painter.drawRect(QRectF(x - 1.5, place.top(), 3, place.height()))
            painter.drawEllipse(QPointF(x, place.center().y()), 8, 8)
