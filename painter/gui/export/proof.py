"""The pages of an export as they will look once trimmed. Dragging a painting moves its crop.

Each painting is rendered once, whole, and the pages are cut from that picture, so a drag renders nothing.
"""

import math
from collections.abc import Iterator
from statistics import mean
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QImage, QPainter

from painter.gui.widgets.drawing import UNIT, WHITE, Cursor, Drag, Preview, clamped, mapping
from painter.gui.widgets.images import draw_with_shadow, fitted, inset, snapped
from painter.model.page import Page, Size

GAP = 12  # between paintings
PANEL_GAP = 0.04  # of a panel's width
HIDDEN_OPACITY = 0.22  # of the parts that a crop leaves out
MARGIN_FOR_HIDDEN = 60  # so that those parts show around the pages
KEY_STEP, CHECK = 8, 8  # pixels


def side_for(count: int) -> int:
    """How many columns this many paintings are shown in."""
    return math.ceil(math.sqrt(count))


class Print(NamedTuple):
    """One painting and its pages."""

    image: QImage
    aspect: float
    pages: list[Page]
    grid: Size

    @property
    def trimmed(self) -> QRectF:
        """Each page without its bleed and marks, in its own pixels."""
        return inset(QRectF(0, 0, *self.pages[0].size), self.pages[0].trim)

    @property
    def _spread(self) -> list[QRectF]:
        """The trimmed pages as they hang, with gaps between them."""
        (width, height), (across, down) = self.trimmed.size().toTuple(), self.grid
        gap = PANEL_GAP * width
        return [
            self.trimmed.translated(x * (width + gap), y * (height + gap)) for y in range(down) for x in range(across)
        ]

    @property
    def extent(self) -> QRectF:
        return self.trimmed | self._spread[-1]

    @property
    def shape(self) -> float:
        return self.extent.width() / self.extent.height()

    def sheets(self, place: QRectF) -> list[QRectF]:
        return list(map(mapping(self.extent, place).mapRect, self._spread))

    def canvas(self, page: Page, sheet: QRectF) -> QRectF:
        """Where the whole painting lies, when this page is shown at `sheet`."""
        return mapping(self.trimmed, sheet).mapRect(QRectF(*page.origin, self.aspect * page.scale, page.scale))

    def moved_crop(self, place: QRectF, by: QPointF) -> tuple[float, float]:
        """The middle of the part that shows, as shares of the painting, once that is dragged so far."""
        first, last, canvas = self.pages[0].view, self.pages[-1].view, self.canvas(self.pages[0], self.sheets(place)[0])
        middle = QPointF((first[0] + last[2]) / self.aspect, first[1] + last[3]) / 2
        return clamped(middle - QPointF(by.x() / canvas.width(), by.y() / canvas.height())).toTuple()


class Proof(Preview):
    crop_moved = Signal(int, object)  # the painting's number, and the new middle of its crop

    def __init__(self) -> None:
        super().__init__()
        self.prints: list[Print] = []
        self._movable = False
        self._pressed = 0  # the painting that was last pressed
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_prints(self, prints: list[Print], movable: bool) -> None:
        self.prints, self._movable = prints, movable and bool(prints)
        self.margin = MARGIN_FOR_HIDDEN if movable and len(prints) == 1 else Preview.margin
        self.setCursor(Cursor.SizeAllCursor if movable else Cursor.ArrowCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if movable else Qt.FocusPolicy.NoFocus)
        self.update()

    def _placed(self) -> Iterator[tuple[Print, QRectF]]:
        """In a grid of equal cells, close together in the middle."""
        for number, each in enumerate(self.prints):
            across = side_for(len(self.prints))
            down, (row, column) = math.ceil(len(self.prints) / across), divmod(number, across)
            grid = fitted(mean(other.shape for other in self.prints) * across / down, inset(self.inside, -GAP / 2))
            cell = mapping(QRectF(-column, -row, across, down), grid).mapRect(UNIT)
            yield each, fitted(each.shape, inset(cell, GAP / 2))

    def drag(self) -> Drag:
        if self._movable:
            placed = list(self._placed())
            distances = [(place.center() - self.start).manhattanLength() for _, place in placed]
            self._pressed = distances.index(min(distances))
            pressed, place = placed[self._pressed]
            yield
            while self.held:
                self.crop_moved.emit(self._pressed, pressed.moved_crop(place, self.pointer - self.start))
                yield

    def nudge(self, way: QPointF) -> None:
        if self._movable:
            number = min(self._pressed, len(self.prints) - 1)
            pressed, place = list(self._placed())[number]
            self.crop_moved.emit(number, pressed.moved_crop(place, way * KEY_STEP))

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        for each, place in self._placed():
            sheets = [snapped(sheet, self) for sheet in each.sheets(place)]
            if self.margin == MARGIN_FOR_HIDDEN and (self.underMouse() or self.held):
                painter.setOpacity(HIDDEN_OPACITY)
                whole = each.canvas(each.pages[0], sheets[0]) | each.canvas(each.pages[-1], sheets[-1])
                painter.drawImage(whole, each.image)
                painter.setOpacity(1)
            for page, sheet in zip(each.pages, sheets, strict=True):
                draw_with_shadow(painter, sheet, QImage())
                painter.fillRect(sheet, _checks() if page.transparent else WHITE)
                painter.setClipRect(mapping(each.trimmed, sheet).mapRect(QRectF(*page.corner, *page.painted)) & sheet)
                painter.drawImage(each.canvas(page, sheet), each.image)
                painter.setClipping(False)


def _checks() -> QBrush:
    tile = QImage(bytes([255, 212, 212, 255]), 2, 2, 2, QImage.Format.Format_Grayscale8)
    return QBrush(tile.scaled(2 * CHECK, 2 * CHECK))
