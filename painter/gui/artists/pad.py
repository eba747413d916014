"""The drawing pad: draw samples, and watch their matrix form."""

from collections.abc import Sequence
from functools import partial
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QTabletEvent
from PySide6.QtWidgets import QWidget

from painter.base.progress import Progress
from painter.base.words import counted
from painter.gui.chain.focus import ChainFocus
from painter.gui.chain.summary import ChainSummary
from painter.gui.widgets import asking
from painter.gui.widgets.basic import (
    PLAIN_COLORS,
    STRETCH,
    column,
    frame,
    glyph_button,
    label,
    push_button,
    row,
    swatch_button,
)
from painter.gui.widgets.controls import Slider
from painter.gui.widgets.drawing import LEFT, Cursor, Drag, DrawingArea, PreviewDialog, round_pen, to_pixels
from painter.model.artist import Artist
from painter.readers.source import Picture

SIZE = QSize(600, 450)
PAPER = "#fbf8f1"
LIGHTEST_TOUCH = 0.15  # the share of its width that a mark has at no pressure


class Mark(NamedTuple):
    color: str  # a hex code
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


def _picture(number: int, marks: Sequence[Mark]) -> Picture:
    """Bare paper does not count as paint."""
    rgba, colors = to_pixels(_inked(marks), channels=4), [list(bytes.fromhex(mark.color[1:])) for mark in marks]
    return Picture(f"Drawing {number}", rgba[..., :3].copy(), rgba[..., 3] > 127, np.array(colors, np.uint8))


class PadSheet(DrawingArea):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__("Drawing sheet", cursor=Cursor.CrossCursor)
        self.color, self.brush, self._pressure = "", 1.0, 1.0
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
        self._pressure = event.pressure() or 1.0
        event.ignore()  # so that Qt sends it again as a mouse event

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
ADDING = 2  # the dialog's result, if the drawings are for the artist at hand
FINEST, USUAL, BROADEST = 3, 34, 140
ABOUT = "Each sheet is one sample. The matrix counts which color follows which."


class Pad(PreviewDialog):
    def __init__(self, parent: QWidget, can_add: bool) -> None:
        super().__init__(parent, "Draw Samples", "Make an artist")
        self.sheet, self.focus = PadSheet(), ChainFocus(self)
        self._finished: list[list[Mark]] = []
        self.swatches = [swatch_button(name, code, partial(self._dip, code)) for name, code in PAINTS.items()]
        self.brush = Slider("Brush size", "Brush size. A pen's pressure narrows it.", minimum=FINEST, maximum=BROADEST)
        self.brush.valueChanged.connect(partial(setattr, self.sheet, "brush"))
        self.undo = glyph_button("undo", "Undo", self._undo)
        self.undo.setShortcut("Ctrl+Z")
        self.another = push_button("Next sheet", self._turn_over)
        self.add = push_button("Add to this artist", partial(self.done, ADDING))
        self.tally, self._matrix = label(role="note"), ChainSummary(self.focus)
        mix = push_button("Mix…", lambda: self._dip(asking.color(self, "Mix a Color", self.sheet.color)), "quiet")
        tools = row(row(*self.swatches, gap=0), mix, self.brush, self.undo)
        desk = column(tools, self.sheet, row(self.another, self.tally, STRETCH, self.add), gap=12, margins=(20, 16))
        self.lay_out(
            frame(desk, "surround"), label(ABOUT, "note", wrap=True), row(self._matrix, column(STRETCH)), width=330
        )
        self.add.setVisible(can_add)
        self.sheet.changed.connect(self._follow)
        self.swatches[0].click()
        self.brush.setValue(USUAL)
        self._follow()

    @property
    def sheets(self) -> list[list[Mark]]:
        return [marks for marks in (*self._finished, self.sheet.marks) if marks]

    def pictures(self) -> list[Picture]:
        return [*map(_picture, count(1), self.sheets)]

    def reject(self) -> None:
        if not self.sheets or asking.confirm(self, "Discard what you have drawn?", "Discard"):
            super().reject()

    def _dip(self, code: str | None) -> None:
        self.sheet.color = code or self.sheet.color
        for swatch, paint in zip(self.swatches, PAINTS.values(), strict=True):
            swatch.setChecked(paint == self.sheet.color)

    def _undo(self) -> None:
        self.sheet.show_marks(self.sheet.marks[:-1] if self.sheet.marks else self._finished.pop())

    def _turn_over(self) -> None:
        self._finished.append(self.sheet.marks)
        self.sheet.show_marks([])

    def _follow(self) -> None:
        sheets = [*map(list, self.sheets)]  # the job reads them while more is drawn
        self.tally.setText(f"Sheet {len(self._finished) + 1}: {counted(len(self.sheet.marks), 'stroke')}")
        self.another.setEnabled(bool(self.sheet.marks))
        for button in (self.add, self.accept_button, self.undo):
            button.setEnabled(bool(sheets))
        self._matrix.setVisible(bool(sheets))
        if sheets:
            self.job.start(partial(_learned, sheets), self.focus.set_artist)


def _learned(sheets: list[list[Mark]], progress: Progress) -> Artist:
    from painter.api.artists.learning import learn

    return learn(*map(_picture, count(1), sheets), name=NAME, progress=progress)
