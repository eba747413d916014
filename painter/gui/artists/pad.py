"""The drawing pad: draw samples, and watch their matrix form."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeySequence, QPainter, QTabletEvent
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from painter.base.arrays import Array
from painter.base.words import counted
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.summary import ChainSummary
from painter.gui.session.jobs import Job
from painter.gui.widgets import asking
from painter.gui.widgets.basic import (
    PLAIN_COLORS,
    STRETCH,
    column,
    dialog_buttons,
    frame,
    glyph_action,
    icon_button,
    push_button,
    row,
    swatch_button,
)
from painter.gui.widgets.controls import Slider
from painter.gui.widgets.drawing import LEFT, Cursor, Drag, DrawingArea, round_pen
from painter.gui.widgets.images import to_pixels
from painter.gui.widgets.text import label
from painter.model.artist import Artist
from painter.model.palette import Palette
from painter.readers.source import Picture, Record

SIZE = QSize(600, 450)
PAPER = QColor("#fbf8f1")
LIGHTEST_TOUCH = 0.15  # the share of its width that a mark has at no pressure


class Mark(NamedTuple):
    color: QColor
    path: list[tuple[QPointF, float]]  # each point, and the width there

    def draw(self, painter: QPainter, since: int = 0) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for (start, _), (end, width) in pairwise([self.path[0], *self.path][since:]):
            painter.setPen(round_pen(self.color, width))
            if start == end:
                painter.drawPoint(end)
            else:
                painter.drawLine(start, end)


def _inked(marks: Sequence[Mark], scale: float = 1) -> QImage:
    image = QImage(SIZE * scale, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(scale)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        for mark in marks:
            mark.draw(painter)
    return image


def picture_of(name: str, marks: Sequence[Mark]) -> Picture:
    """The marks as a sample picture, in which bare paper does not count as paint."""
    rgba = to_pixels(_inked(marks), channels=4)
    return Picture(name, rgba[..., :3].copy(), rgba[..., 3] > 127, colors_of(marks))


def colors_of(marks: Sequence[Mark]) -> Array:
    return np.array([(mark.color.red(), mark.color.green(), mark.color.blue()) for mark in marks], np.uint8)


class PadSheet(DrawingArea):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__("Drawing sheet", cursor=Cursor.CrossCursor)
        self.color, self.brush, self._pressure = QColor(), 1.0, 1.0
        self.setFixedSize(SIZE)
        self.show_marks([])

    def show_marks(self, marks: list[Mark]) -> None:
        self.marks, self._ink = marks, _inked(marks, self.devicePixelRatioF())
        self.abandon_drag()
        self.update()
        self.changed.emit()

    def drag(self) -> Drag:
        if self.held == LEFT:
            self.marks.append(mark := Mark(self.color, []))
            while self.held:
                mark.path.append((self.pointer, self.brush * (LIGHTEST_TOUCH + (1 - LIGHTEST_TOUCH) * self._pressure)))
                with QPainter(self._ink) as painter:
                    mark.draw(painter, since=len(mark.path) - 1)
                yield
        self.changed.emit()

    def tabletEvent(self, event: QTabletEvent) -> None:
        event.accept()  # or Qt would send it again as a mouse event
        self._pressure = event.pressure()
        handlers = {QEvent.Type.TabletPress: self.mousePressEvent, QEvent.Type.TabletMove: self.mouseMoveEvent}
        handlers.get(event.type(), self.mouseReleaseEvent)(event)
        self._pressure = 1.0

    def draw(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), PAPER)
        painter.drawImage(0, 0, self._ink)


NAME = "My drawings"
PAINTS = {
    "navy": "#27497f",
    "sky": "#6fb1d9",
    **PLAIN_COLORS,
    "brown": "#7a4f30",
    "black": "#23211f",
    "ivory": "#f3ecdc",
}
FINEST, USUAL, BROADEST = 3, 34, 140
MATRIX_WIDTH = 300


class Pad(QDialog):
    def __init__(self, parent: QWidget, can_add: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Draw Samples")
        self.adding = False  # to the artist at hand, instead of making a new one
        self.sheet, self.job, self.focus = PadSheet(), Job(self), ChainFocus(self)
        self._finished: list[list[Mark]] = []
        self.swatches = [swatch_button(name, code, partial(self._dip, code)) for name, code in PAINTS.items()]
        for swatch in self.swatches:
            swatch.setAutoExclusive(True)
        self.brush = Slider("Brush size", "Brush size. A pen's pressure narrows it.", minimum=FINEST, maximum=BROADEST)
        self.brush.valueChanged.connect(partial(setattr, self.sheet, "brush"))
        self.undo = glyph_action(self, "undo", "Undo", self._undo)
        self.undo.setShortcuts(QKeySequence.StandardKey.Undo)
        self.another = push_button("Next sheet", self._turn_over)
        self.add = push_button("Add to this artist", self._add)
        self._can_add = can_add
        buttons, self.accept_button = dialog_buttons(self, "Make an artist")
        self.tally = label(role="note")
        self._matrix = QStackedWidget()
        waiting = label("Draw a stroke or two.\nThe matrix counts which color follows which.", "note", wrap=True)
        waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._matrix.addWidget(waiting)
        self._matrix.addWidget(ChainSummary(self.focus))
        mix = push_button("Mix…", lambda: self._dip(asking.color(self, "Mix a Color", self.sheet.color)), "quiet")
        tools = row(row(*self.swatches, gap=0), mix, self.brush, icon_button(self.undo), margins=(14, 8))
        desk = frame(row(self.sheet, margins=(22, 22)), "surround")
        drawing = column(frame(tools, "top"), desk, gap=0, growing=[1])
        ending = frame(row(self.another, self.tally, STRETCH, self.add, buttons, margins=(14, 10)), "bottom")
        self.setLayout(column(row(drawing, frame(column(self._matrix), "right", MATRIX_WIDTH), gap=0), ending, gap=0))
        self.sheet.changed.connect(self._follow)
        self.swatches[0].click()
        self.brush.setValue(USUAL)
        self._follow()

    @property
    def sheets(self) -> list[list[Mark]]:
        return [marks for marks in (*self._finished, self.sheet.marks) if marks]

    def pictures(self) -> list[Picture]:
        return [picture_of(f"Drawing {number}", marks) for number, marks in enumerate(self.sheets, 1)]

    def reject(self) -> None:
        if not self.sheets or asking.confirm(self, "Discard what you have drawn?", "Discard"):
            super().reject()

    def _dip(self, code: str | None) -> None:
        self.sheet.color = QColor(code or self.sheet.color)

    def _undo(self) -> None:
        self.sheet.show_marks(self.sheet.marks[:-1] if self.sheet.marks else self._finished.pop())

    def _turn_over(self) -> None:
        self._finished.append(self.sheet.marks)
        self.sheet.show_marks([])

    def _add(self) -> None:
        self.adding = True
        self.accept()

    def _follow(self) -> None:
        sheets = self.sheets
        self.tally.setText(f"Sheet {len(self._finished) + 1}: {counted(len(self.sheet.marks), 'stroke')}")
        self.another.setEnabled(bool(self.sheet.marks))
        self.add.setEnabled(bool(sheets) and self._can_add)
        self.accept_button.setEnabled(bool(sheets))
        self.undo.setEnabled(bool(sheets))
        if sheets:
            orders = [colors_of(marks) for marks in sheets]
            self.job.start(lambda _: _counted(orders), self._show_matrix)
        else:
            self.job.cancel()
            self._matrix.setCurrentIndex(0)

    def _show_matrix(self, artist: Artist) -> None:
        self.focus.set_artist(artist)
        self._matrix.setCurrentIndex(1)


def _counted(orders: list[Array]) -> Artist:
    """The colors alone, which is all that the matrix needs, and is instant."""
    from painter.api.artists.learning import learn
    from painter.color.names import name_colors

    rgb, states = np.unique(np.concatenate(orders), axis=0, return_inverse=True)
    sequences = np.split(states.ravel().astype(np.int16), np.cumsum([len(order) for order in orders])[:-1])
    names = tuple(f"Drawing {number}" for number in range(1, len(orders) + 1))
    return learn(Record(Palette(tuple(name_colors(rgb)), rgb), names, tuple(sequences)), name=NAME)
