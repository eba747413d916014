"""Pictures on screen: made from NumPy's, fitted into a room, and drawn by widgets that the pointer works."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QPaintDevice,
    QPainter,
    QPaintEvent,
    QPen,
    QSinglePointEvent,
    QTransform,
)
from PySide6.QtWidgets import QApplication, QDialog, QSizePolicy, QWidget

from painter.base.arrays import Array, thinned
from painter.gui.session.jobs import Job
from painter.gui.widgets import theme
from painter.gui.widgets.basic import Item, column, dialog_buttons, frame, label, row, sentence
from painter.model.page import Size
from painter.model.painting import Painting, Surface

Format = QImage.Format
SMOOTH = Qt.TransformationMode.SmoothTransformation


def to_image(pixels: Array) -> QImage:
    """A copy of rows of RGB or RGBA, in the form that Qt draws fastest."""
    rows = np.ascontiguousarray(pixels)
    height, width, channels = rows.shape
    given = Format.Format_RGB888 if channels == 3 else Format.Format_RGBA8888
    return QImage(rows.data, width, height, width * channels, given).convertToFormat(Format.Format_ARGB32_Premultiplied)


def to_pixels(image: QImage, channels: int = 3) -> Array:
    """A copy, as rows of RGB or RGBA."""
    rgba = image.convertToFormat(Format.Format_RGBA8888)
    return np.asarray(rgba.constBits()).reshape(image.height(), image.width(), 4)[..., :channels].copy()


def rendered(surface: Surface, room: Size, **options: Any) -> QImage:
    """As large as fits the room, unless a `view` says which part is to fill it."""
    from painter.render.replay import render  # only now, so that the window opens before the compiler is loaded

    size = room if "view" in options else pixel_size(fitted(surface.aspect, QRectF(0, 0, *room)))
    return to_image(render(surface, size, **options))


def cropped(image: QImage, width: int, height: int) -> QImage:
    """The middle of the image, filling this size."""
    middle = image.copy(fitted(width / height, QRectF(image.rect())).toAlignedRect() & image.rect())
    return middle.scaled(width, height, mode=SMOOTH)


def fitted(aspect: float, room: QRectF, zoom: float = 1) -> QRectF:
    """The largest rectangle of this shape in the middle of the room, before any zoom."""
    height = zoom * min(room.height(), room.width() / aspect)
    rectangle = QRectF(0, 0, height * aspect, height)
    rectangle.moveCenter(room.center())
    return rectangle


def inset(rectangle: QRect | QRectF, by: float) -> QRectF:
    return QRectF(rectangle).adjusted(by, by, -by, -by)


def aspect_of(image: QImage) -> float:
    return image.width() / image.height() if image else 4 / 3


def pixel_size(rectangle: QRectF, device: QPaintDevice | None = None) -> Size:
    scale = device.devicePixelRatioF() if device else 1
    return max(1, round(rectangle.width() * scale)), max(1, round(rectangle.height() * scale))


def snapped(rectangle: QRectF, device: QPaintDevice) -> QRectF:
    """On whole device pixels, so that a picture made for it is drawn without blur."""
    scale = device.devicePixelRatioF()
    pixels = round(rectangle.left() * scale), round(rectangle.top() * scale), *pixel_size(rectangle, device)
    return QRectF(*(each / scale for each in pixels))


SHADOW_WIDTH = 7
SHADOW_DROP = 2
SHADOW_ALPHA = {False: 34, True: 90}  # in the light theme and the dark


def draw_with_shadow(painter: QPainter, place: QRectF, image: QImage, shadow: bool = True) -> None:
    if shadow:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        strongest = SHADOW_ALPHA[theme.is_dark()]
        for ring in range(-SHADOW_DROP, SHADOW_WIDTH):
            painter.setPen(QColor(0, 0, 0, round(strongest * (1 - max(ring, 0) / SHADOW_WIDTH) ** 2)))
            painter.drawRect(inset(place, SHADOW_DROP - ring - 0.5).translated(0, SHADOW_DROP))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(place, image)


Drag = Iterator[None]
Cursor = Qt.CursorShape
Key = Qt.Key
LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
ARROWS: dict[int, Size] = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
WHITE = QColor("white")
UNIT = QRectF(0, 0, 1, 1)
AWAY = QPointF(-1000, -1000)  # where the pointer is when it is not over the widget


def mapping(source: QRectF, target: QRectF) -> QTransform:
    across, down = target.width() / source.width(), target.height() / source.height()
    return QTransform(across, 0, 0, down, target.x() - across * source.x(), target.y() - down * source.y())


def clamped(share: QPointF) -> QPointF:
    return QPointF(*(min(max(way, 0), 1) for way in share.toTuple()))


def round_pen(color: QColor | str, width: float) -> QPen:
    return QPen(QColor(color), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


class DrawingArea(QWidget):
    """Shows something at `place`. A point there is given as a share of its width and height.

    A press starts the generator `drag`, which is resumed at each move, and once more when `held` has ended.
    """

    def __init__(self, name: str, **properties: Any) -> None:
        super().__init__(accessibleName=name, **properties)
        self.start = self.pointer = AWAY
        self.abandon_drag()

    @property
    def place(self) -> QRectF:
        return QRectF(self.rect())

    @property
    def to_screen(self) -> QTransform:
        return mapping(UNIT, self.place)

    @property
    def dragged(self) -> bool:
        """Whether the pointer has gone too far from the press for that to be a click."""
        return (self.pointer - self.start).manhattanLength() >= QApplication.startDragDistance()

    def share(self, point: QPointF) -> QPointF:
        return mapping(self.place, UNIT).map(point)

    def shares(self, line: list[QPointF], most: int) -> tuple[float, ...]:
        """Across and down by turns, for at most this many of the line's points."""
        shares = map(self.share, thinned(line, most))
        return tuple(round(way, 4) for share in shares for way in clamped(share).toTuple())

    def draw(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), theme.colors().surround)

    def drag(self) -> Drag:
        yield

    def nudge(self, way: QPointF) -> None:
        """An arrow key was pressed."""

    def abandon_drag(self) -> None:
        self.held = NO_BUTTON
        self._drag: Drag = iter(())

    def trace(self, line: list[QPointF], step: float) -> Drag:
        """Adds the pointer's path to the line, at points that are at least this far apart."""
        while self.held:
            if not line or (self.pointer - line[-1]).manhattanLength() >= step:
                line.append(self.pointer)
            yield

    def mousePressEvent(self, event: QSinglePointEvent) -> None:
        self.held, self.start, self._drag = event.button(), event.position(), self.drag()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QSinglePointEvent) -> None:
        self.pointer = event.position()
        next(self._drag, None)
        self.update()

    def mouseReleaseEvent(self, event: QSinglePointEvent) -> None:
        self.held = NO_BUTTON
        self.mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if way := ARROWS.get(event.key()):
            self.nudge(QPointF(*way))
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            self.draw(painter)


class Preview(DrawingArea):
    """A picture, whole, on the surround."""

    margin = 22

    def __init__(self, name: str = "Preview", **properties: Any) -> None:
        super().__init__(name, **properties)
        self.image = QImage()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def inside(self) -> QRectF:
        return inset(self.rect(), self.margin)

    @property
    def room(self) -> Size:
        """In device pixels."""
        return pixel_size(self.inside, self)

    @property
    def place(self) -> QRectF:
        return snapped(fitted(aspect_of(self.image), self.inside), self)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        if self.image:
            draw_with_shadow(painter, self.place, self.image)


class PaintingPreview(Preview):
    """A painting, rendered for the room that there is."""

    painting: Painting | None = None

    def __init__(self) -> None:
        super().__init__()
        self._job = Job(self)

    def show_painting(self, painting: Painting | None) -> None:
        self.painting, room = painting, self.room
        self._job.follow(lambda _: rendered(painting, room) if painting else QImage(), self.show_image)

    def resizeEvent(self, event: QEvent) -> None:
        self.show_painting(self.painting)


class PreviewDialog(QDialog):
    """A picture, and beside it the choices that it follows."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.job, self.problem = Job(self), label(role="problem", wrap=True)
        self._buttons, self.accept_button = dialog_buttons(self, verb)
        self.finished.connect(self.job.cancel)

    def lay_out(self, preview: QWidget, *choices: Item, width: int = 300) -> None:
        side = column(label(self.windowTitle(), "title"), *choices, self.problem, self._buttons, margins=(18, 16))
        preview.setMinimumSize(640, 540)
        self.setLayout(row(preview, frame(side, "right", width), gap=0))
        self.problem.hide()

    def show_problem(self, message: str = "") -> None:
        """With none, the dialog can be accepted."""
        self.problem.setText(message and sentence(message))
        self.problem.setVisible(bool(message))
        self.accept_button.setEnabled(not message)
