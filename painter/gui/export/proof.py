"""The pages of an export as they will look once trimmed. Dragging a painting moves its crop.

Each painting is rendered once, whole, and the pages are cut from that picture, so a drag renders nothing.
"""

import math
from dataclasses import replace
from statistics import mean
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QImage, QPainter

from painter.api.paintings.artwork import Artwork
from painter.base.progress import Progress
from painter.gui.export.subjects import Order, Subject
from painter.gui.session.jobs import Job
from painter.gui.widgets.drawing import (
    UNIT,
    WHITE,
    Cursor,
    Drag,
    Preview,
    clamped,
    draw_with_shadow,
    fitted,
    inset,
    mapping,
    snapped,
    to_image,
)
from painter.model.page import Page, Point, Size

GAP, PANEL_GAP = 14, 6
KEY_STEP, CHECK = 8, 8  # pixels
LONGEST_SIDE = 4096  # pixels


class Print(NamedTuple):
    """One painting and its pages."""

    image: QImage
    aspect: float
    pages: list[Page]

    @property
    def trimmed(self) -> QRectF:
        """Each page without its bleed and marks, in its own pixels."""
        return inset(QRectF(0, 0, *self.pages[0].size), self.pages[0].trim)

    @property
    def shape(self) -> float:
        return self.trimmed.width() / self.trimmed.height()

    def canvas(self, page: Page, sheet: QRectF) -> QRectF:
        """Where the whole painting lies, when this page is shown at `sheet`."""
        return mapping(self.trimmed, sheet).mapRect(QRectF(*page.origin, self.aspect * page.scale, page.scale))

    def moved_crop(self, sheet: QRectF, by: QPointF) -> Point:
        """The middle of the part that shows, as shares of the painting, once that is dragged so far."""
        first, last, canvas = self.pages[0].view, self.pages[-1].view, self.canvas(self.pages[0], sheet)
        middle = QPointF((first[0] + last[2]) / self.aspect, first[1] + last[3]) / 2
        return clamped(middle - QPointF(by.x() / canvas.width(), by.y() / canvas.height())).toTuple()


class Proof(Preview):
    changed = Signal()  # a crop was moved, or the pictures have come
    movable = False
    _pressed = 0  # the painting that was last pressed
    _asked: object = None  # what decides the pictures

    def __init__(self, subject: Subject, job: Job) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.StrongFocus)
        self._subject, self._job = subject, job
        self._pictures: list[tuple[QImage, float]] = []  # each whole painting, and its exact shape
        self.prints: list[Print] = []
        self.crops: dict[int, Point] = {}

    def show_order(self, order: Order) -> None:
        export, subject = order.export, self._subject
        count, shape = min(order.count, subject.most_previewed), subject.first.aspect
        width, height = (side / math.isqrt(count) for side in self.room)
        enlarged = export.crops and not order.compose

        def picture(place: int, progress: Progress) -> tuple[QImage, float]:
            """A painting that a crop will enlarge covers its cell, and any other fits inside it."""
            painting = subject.painting(order, place, progress)
            artwork = Artwork.of(replace(painting, medium=order.format.medium or painting.medium))
            tall = (max if enlarged else min)(height, width / painting.aspect)
            side = min(round(tall * max(painting.aspect, 1)), LONGEST_SIDE)
            return to_image(artwork.image(side, transparent=export.transparent)), painting.aspect

        asked = count, enlarged, order.compose and export.area(shape), order.format.medium, export.transparent
        if asked != self._asked:
            self._asked = asked
            self._job.start(lambda progress: [picture(place, progress) for place in range(count)], self._take)
        self._grid = export.grid
        self.prints = [
            Print(image, aspect, order.export_of(place).pages(aspect, order.format))
            for place, (image, aspect) in enumerate(self._pictures)
        ]
        self.movable = enlarged and not all(export.suits(each.aspect) for each in self.prints)
        self.setCursor(Cursor.SizeAllCursor if self.movable else Cursor.ArrowCursor)
        self.update()

    def _take(self, pictures: list[tuple[QImage, float]]) -> None:
        self._pictures, self._pressed = pictures, 0
        self.changed.emit()

    def sheets(self, number: int) -> list[QRectF]:
        """Where one painting's pages lie."""
        across, (columns, rows) = math.ceil(math.sqrt(len(self.prints))), self._grid
        shape = mean(each.shape for each in self.prints) * columns / rows
        cell = _cells(shape, (across, math.ceil(len(self.prints) / across)), self.inside, GAP)[number]
        return [
            fitted(self.prints[number].shape, each)
            for each in _cells(self.prints[number].shape, self._grid, cell, PANEL_GAP)
        ]

    def move_crop(self, middle: Point) -> None:
        """The paintings of a batch share one crop."""
        moved = [self._pressed] if self._subject.count > 1 else range(self._subject.most_previewed)
        self.crops |= dict.fromkeys(moved, middle)
        self.changed.emit()

    def drag(self) -> Drag:
        if self.movable:
            self._pressed = min(
                range(len(self.prints)),
                key=lambda number: min((each.center() - self.start).manhattanLength() for each in self.sheets(number)),
            )
            pressed, sheet = self.prints[self._pressed], self.sheets(self._pressed)[0]
            while self.held:
                self.move_crop(pressed.moved_crop(sheet, self.pointer - self.start))
                yield

    def nudge(self, way: QPointF) -> None:
        if self.movable:
            self.move_crop(self.prints[self._pressed].moved_crop(self.sheets(self._pressed)[0], way * KEY_STEP))

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        checks = QImage(bytes([255, 212, 212, 255]), 2, 2, 2, QImage.Format.Format_Grayscale8).scaled(
            2 * CHECK, 2 * CHECK
        )
        for number, each in enumerate(self.prints):
            for page, place in zip(each.pages, self.sheets(number), strict=True):
                sheet = snapped(place, self)
                draw_with_shadow(painter, sheet, QImage())
                painter.fillRect(sheet, QBrush(checks) if page.transparent else WHITE)
                painter.setClipRect(mapping(each.trimmed, sheet).mapRect(QRectF(*page.corner, *page.painted)) & sheet)
                painter.drawImage(each.canvas(page, sheet), each.image)
                painter.setClipping(False)


def _cells(shape: float, grid: Size, room: QRectF, gap: float) -> list[QRectF]:
    """Equal cells of about this shape, row by row, close together in the middle of the room."""
    across, down = grid
    whole = fitted(shape * across / down, inset(room, -gap / 2))
    return [
        inset(mapping(QRectF(-x, -y, *grid), whole).mapRect(UNIT), gap / 2) for y in range(down) for x in range(across)
    ]
