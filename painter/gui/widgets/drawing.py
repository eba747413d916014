"""Widgets that draw themselves and are worked with the pointer, and a dialog around one."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPaintEvent, QPen, QSinglePointEvent, QTransform
from PySide6.QtWidgets import QApplication, QDialog, QSizePolicy, QWidget

from painter.gui.session.jobs import Job
from painter.gui.widgets import theme
from painter.gui.widgets.basic import Item, column, dialog_buttons, frame, label, row, sentence
from painter.gui.widgets.images import Size, aspect_of, draw_with_shadow, fitted, inset, pixel_size, rendered, snapped
from painter.model.painting import Painting

Drag = Iterator[None]
Cursor = Qt.CursorShape
Key = Qt.Key
LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
ARROWS: dict[int, Size] = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
WHITE = QColor("white")
UNIT = QRectF(0, 0, 1, 1)


def mapping(source: QRectF, target: QRectF) -> QTransform:
    across, down = target.width() / source.width(), target.height() / source.height()
    return QTransform(across, 0, 0, down, target.x() - across * source.x(), target.y() - down * source.y())


def clamped(share: QPointF) -> QPointF:
    return QPointF(*(min(max(way, 0), 1) for way in share.toTuple()))


def round_pen(color: QColor, width: float) -> QPen:
    return QPen(color, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


class DrawingArea(QWidget):
    """Shows something at `place`. A point there is given as a share of its width and height.

    A press starts the generator `drag`, which is resumed at each move, and once more when `held` has ended.
    """

    def __init__(self, name: str, **properties: Any) -> None:
        super().__init__(accessibleName=name, **properties)
        self.held = NO_BUTTON
        self.start = self.pointer = QPointF()
        self._drag: Drag = iter(())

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

    def draw(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), theme.colors().surround)

    def drag(self) -> Drag:
        yield

    def nudge(self, way: QPointF) -> None:
        """An arrow key was pressed."""

    def abandon_drag(self) -> None:
        self.held, self._drag = NO_BUTTON, iter(())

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
        self._resume()

    def mouseReleaseEvent(self, event: QSinglePointEvent) -> None:
        self.held = NO_BUTTON
        self._resume()

    def _resume(self) -> None:
        next(self._drag, None)
        self.update()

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
        if not self.image.isNull():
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
