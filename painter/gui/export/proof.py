"""The pages of an export as they will look once trimmed. Dragging a painting moves its crop.

Each painting is rendered once, whole, and the pages are cut from that picture, so a drag renders nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from painter.gui.canvas.preview import Preview
from painter.gui.widgets import theme
from painter.gui.widgets.basic import ARROWS
from painter.gui.widgets.images import draw_with_shadow, fitted, snapped
from painter.model.page import Page, Point, Size

PANEL_GAP = 0.04  # of a panel's width
HIDDEN_OPACITY = 0.22  # of the parts that a crop leaves out
ROOM_FOR_HIDDEN = 0.86  # the share of the preview that cropped pages take, so that those parts show around them
KEY_STEP, CHECK = 8, 8  # pixels


@dataclass(frozen=True)
class Print:
    """One painting and its pages."""

    image: QImage
    aspect: float
    pages: list[Page]
    grid: Size = 1, 1

    @property
    def trimmed(self) -> QRectF:
        """Each page without its bleed and marks, in its own pixels."""
        trim = self.pages[0].trim
        return QRectF(0, 0, *self.pages[0].size).adjusted(trim, trim, -trim, -trim)

    @property
    def shape(self) -> float:
        """The shape of all the pages together, as they hang."""
        whole = self._hanging()[-1].bottomRight()
        return whole.x() / whole.y()

    def _hanging(self, width: float = 1) -> list[QRectF]:
        size, gap = self.trimmed.size() * width / self.trimmed.width(), PANEL_GAP * width
        across, down = (range(count) for count in self.grid)
        return [QRectF(QPointF(x * (width + gap), y * (size.height() + gap)), size) for y in down for x in across]

    def sheets(self, place: QRectF) -> list[QRectF]:
        return [each.translated(place.topLeft()) for each in self._hanging(place.width() / self._hanging()[-1].right())]

    def on_screen(self, sheet: QRectF, corner: Point, size: tuple[float, float]) -> QRectF:
        """Where a rectangle of a page's pixels lies, when the page is shown at `sheet`."""
        trimmed = self.trimmed
        across, down = sheet.width() / trimmed.width(), sheet.height() / trimmed.height()
        left, top = (corner[0] - trimmed.left()) * across, (corner[1] - trimmed.top()) * down
        return QRectF(sheet.left() + left, sheet.top() + top, size[0] * across, size[1] * down)

    def canvas(self, page: Page, sheet: QRectF) -> QRectF:
        """Where the whole painting lies."""
        return self.on_screen(sheet, page.origin, (self.aspect * page.scale, page.scale))

    @property
    def middle(self) -> Point:
        """The middle of the part that shows, as shares of the painting's width and height."""
        first, last = self.pages[0].view, self.pages[-1].view
        return (first[0] + last[2]) / 2 / self.aspect, (first[1] + last[3]) / 2


class Proof(Preview):
    crop_moved = Signal(int, object)  # the painting's place, and the new middle of its crop

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.prints: list[Print] = []
        self._movable = False
        self._active = 0  # the painting that was last pressed
        self._grabbed: tuple[QPointF, Print, QRectF] | None = None

    def show_prints(self, prints: list[Print], movable: bool) -> None:
        self.prints, self._movable = prints, movable
        self._active = self._active if self._active < len(prints) else 0
        self.setCursor(Qt.CursorShape.SizeAllCursor if movable else Qt.CursorShape.ArrowCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if movable else Qt.FocusPolicy.NoFocus)
        self.show_images([each.image for each in prints])

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self.update()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colors().surround)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for shown, place in self._hung():
                sheets = [snapped(sheet, self.devicePixelRatioF()) for sheet in shown.sheets(place)]
                if self._movable and len(self.prints) == 1 and (self.underMouse() or self._grabbed):
                    self._draw_hidden(painter, shown, sheets)
                for page, sheet in zip(shown.pages, sheets, strict=True):
                    draw_with_shadow(painter, sheet, QImage())
                    painter.fillRect(sheet, _checks() if page.transparent else Qt.GlobalColor.white)
                    _draw(painter, shown, page, sheet, shown.on_screen(sheet, page.corner, page.painted) & sheet)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._movable and self.prints:
            hung = list(self._hung())
            distances = [(place.center() - event.position()).manhattanLength() for _, place in hung]
            self._active = distances.index(min(distances))
            self._grabbed = event.position(), *hung[self._active]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed:
            start, shown, place = self._grabbed
            self._slide(shown, place, event.position() - start)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grabbed = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._movable and self.prints and (way := ARROWS.get(event.key())):
            self._slide(*list(self._hung())[self._active], QPointF(*way) * KEY_STEP)
        else:
            super().keyPressEvent(event)

    def _slide(self, shown: Print, place: QRectF, by: QPointF) -> None:
        canvas, (x, y) = shown.canvas(shown.pages[0], shown.sheets(place)[0]), shown.middle
        moved = x - by.x() / canvas.width(), y - by.y() / canvas.height()
        self.crop_moved.emit(self._active, tuple(min(max(share, 0.0), 1.0) for share in moved))

    def _hung(self) -> Iterator[tuple[Print, QRectF]]:
        for shown, place in zip(self.prints, self.places([each.shape for each in self.prints]), strict=True):
            if self._movable and len(self.prints) == 1:
                inset = place.size() * (1 - ROOM_FOR_HIDDEN) / 2
                room = place.adjusted(inset.width(), inset.height(), -inset.width(), -inset.height())
                yield shown, fitted(shown.shape, room)
            else:
                yield shown, place

    def _draw_hidden(self, painter: QPainter, shown: Print, sheets: list[QRectF]) -> None:
        """The painting, continued past the outer pages."""
        painter.setOpacity(HIDDEN_OPACITY)
        for place, (page, sheet) in enumerate(zip(shown.pages, sheets, strict=True)):
            (row, column), (across, down), far = divmod(place, shown.grid[0]), shown.grid, self.width() + self.height()
            outward = -far * (not column), -far * (not row), far * (column == across - 1), far * (row == down - 1)
            painted = shown.on_screen(sheet, page.corner, page.painted) & sheet
            _draw(painter, shown, page, sheet, painted.adjusted(*outward))
        painter.setOpacity(1)


def _checks() -> QBrush:
    tile = QImage(2, 2, QImage.Format.Format_RGB32)
    tile.fill(Qt.GlobalColor.white)
    for corner in (0, 1):
        tile.setPixelColor(corner, corner, QColor("#d4d4d4"))
    return QBrush(tile.scaled(2 * CHECK, 2 * CHECK))


def _draw(painter: QPainter, shown: Print, page: Page, sheet: QRectF, within: QRectF) -> None:
    painter.setClipRect(within)
    painter.drawImage(shown.canvas(page, sheet), shown.image)
    painter.setClipping(False)
