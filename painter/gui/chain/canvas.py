"""What a figure is drawn on, and the boxes and grids that divide it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QImage, QPainter, QPen, QPolygonF

from painter.base.arrays import Array
from painter.gui.widgets import theme
from painter.gui.widgets.drawing import SMOOTH, aspect_of, fitted, to_image
from painter.markov.chain import END, START

Align = Qt.AlignmentFlag
LEFT, CENTER, RIGHT = Align.AlignLeft, Align.AlignHCenter, Align.AlignRight
ONE_LINE = Align.AlignVCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip
TINY, SMALL, NORMAL, LARGE = 9, 11, 13, 24  # font sizes, in pixels
LINE = 16  # the height of a line of small text
SWATCH = 12
CLEAR = QColor("transparent")
DISTINCT = 0.2  # the gap in brightness from the panel below which a color needs an outline
Cell = tuple[str, str]  # of a matrix: from one state to another


@dataclass
class Box:
    """A figure is laid out by cutting strips off a box. Points are complex numbers."""

    left: float
    top: float
    width: float
    height: float

    @staticmethod
    def around(middle: complex, across: float, down: float | None = None) -> "Box":
        return Box(middle.real, middle.imag, 0, 0).inset(-across, down and -down)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> complex:
        return complex(self.left + self.width / 2, self.top + self.height / 2)

    @property
    def rect(self) -> QRectF:
        return QRectF(self.left, self.top, self.width, self.height)

    but = replace

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)

    def cut_top(self, height: float) -> "Box":
        """Takes a strip off the box, and returns it."""
        strip = self.but(height=height)
        self.top += height
        self.height -= height
        return strip

    def cut_left(self, width: float) -> "Box":
        strip = self.but(width=width)
        self.left += width
        self.width -= width
        return strip

    def cut_bottom(self, height: float) -> "Box":
        self.height -= height
        return self.but(top=self.bottom, height=height)

    def cut_right(self, width: float) -> "Box":
        self.width -= width
        return self.but(left=self.right, width=width)


class Axis:
    """Where the rows or the columns of a grid fall. Each has a slot, which may end in a gap."""

    def __init__(self, slots: Array, gaps: Any = 0) -> None:
        self.starts, self.sizes, self.length = slots.cumsum() - slots, slots - gaps, slots.sum()

    def show(self, start: float, room: float, scroll: float) -> float:
        """Moves it into a stretch of the figure. Returns how much of it shows."""
        room = min(room, self.length)
        self.starts = self.starts + start - min(scroll, self.length - room)
        self.seen = np.flatnonzero((self.starts + self.sizes > start) & (self.starts < start + room)).tolist()
        return room

    def at(self, places: Any) -> Any:
        """The row or the column at each place, or -1 in a gap."""
        found = self.starts.searchsorted(places, "right") - 1
        return np.where(places < (self.starts + self.sizes)[found], found, -1)


class Grid(NamedTuple):
    box: Box  # in which it shows
    rows: Axis
    columns: Axis

    def cell(self, row: int, column: int = 0) -> Box:
        return Box(self.columns.starts[column], self.rows.starts[row], self.columns.sizes[column], self.rows.sizes[row])

    def row(self, row: int) -> Box:
        return self.cell(row).but(left=self.box.left, width=self.box.width)

    def column(self, column: int, strip: Box) -> Box:
        """The part of a strip that is in line with a column."""
        return self.cell(0, column).but(top=strip.top, height=strip.height)


class Hotspot(NamedTuple):
    box: Box
    tip: str
    state: str | None = None  # which a click selects
    cell: Cell | None = None


def faded(color: QColor, opacity: float) -> QColor:
    color = QColor(color)
    color.setAlphaF(opacity)
    return color


def channels(colors: Iterable[QColor | str]) -> Array:
    return np.array([QColor(color).getRgb() for color in colors])[:, :3]


def brightness(color: QColor) -> float:
    return 0.3 * color.redF() + 0.59 * color.greenF() + 0.11 * color.blueF()


def polygon(points: Array) -> QPolygonF:
    return QPolygonF(list(map(QPointF, points.real.tolist(), points.imag.tolist())))


def font_family() -> str:
    """The one that is really in use, so that an SVG asks for the one that it was laid out in."""
    return QFontInfo(QFont()).family()


def _font(size: int, bold: bool = False) -> QFont:
    font = QFont(font_family(), weight=QFont.Weight.DemiBold if bold else -1)
    font.setPixelSize(size)
    font.setHintingPreference(font.HintingPreference.PreferVerticalHinting)  # the same widths at every scale
    return font


class FigureCanvas:
    """It knows the theme and the selected color, and notes what the pointer can rest on."""

    marked: Cell | None = None
    scroll: Any = (0, 0)  # how far grids are scrolled, across and down
    hidden: Any = (0, 0)  # and how far they could be
    largest = 0  # a file cannot scroll, so there a grid outgrows its box, up to this size
    _clip: QRectF | None = None

    def __init__(
        self, painter: QPainter, colors: Mapping[str, str], selected: str | None, scheme: theme.Colors
    ) -> None:
        self.painter, self.colors, self.selected, self.theme = painter, colors, selected, scheme
        self.dark, self.scale = scheme is theme.DARK, painter.device().devicePixelRatioF()
        self._areas: list[tuple[QRectF, Callable[[QPointF], Hotspot | None]]] = []
        self._font = cache(_font)
        painter.setRenderHint(painter.RenderHint.Antialiasing)

    def color(self, state: str) -> QColor:
        return QColor(self.colors.get(state, self.theme.muted))

    def ink(self, state: str) -> QColor | None:
        """For a state's name."""
        return self.theme.accent if state == self.selected else None

    def stands_out(self, color: QColor) -> bool:
        return abs(brightness(color) - brightness(self.theme.panel)) > DISTINCT

    def line_color(self, state: str) -> QColor:
        """The state's color, shaded if need be so that a thin line of it shows."""
        color = self.color(state)
        return color if self.stands_out(color) else color.lighter(165 if self.dark else 82)

    def area(self, box: Box, find: Callable[[QPointF], Hotspot | None]) -> None:
        self._areas.append((box.rect & (self._clip or box.rect), find))

    def hotspot(self, box: Box, tip: str, state: str | None = None) -> None:
        spot = Hotspot(box.but(), tip, state)
        self.area(box, lambda _: spot)

    def spot_at(self, point: QPointF) -> Hotspot | None:
        """What was drawn last is on top."""
        return next(filter(None, (find(point) for area, find in self._areas[::-1] if area.contains(point))), None)

    @contextmanager
    def within(self, box: Box) -> Iterator[None]:
        """Cut off whatever is drawn, or can be pointed at, outside the box."""
        self._clip = box.rect
        self.painter.setClipRect(box.rect)
        yield
        self.painter.setClipping(False)
        self._clip = None

    def grid(self, box: Box, rows: Axis, columns: Axis) -> Grid:
        """It scrolls if it does not fit. The box is resized to as much of it as shows."""
        box.width = columns.show(box.left, self.largest or box.width, self.scroll[0])
        box.height = rows.show(box.top, self.largest or box.height, self.scroll[1])
        self.hidden = np.maximum(self.hidden, [columns.length - box.width, rows.length - box.height])
        return Grid(box, rows, columns)

    def width(self, *texts: str, size: int = SMALL, bold: bool = False) -> float:
        """Of the widest."""
        return max(map(QFontMetricsF(self._font(size, bold)).horizontalAdvance, texts), default=0) + 1

    def text(
        self,
        box: Box,
        words: str,
        align: Align = LEFT,
        size: int = SMALL,
        color: QColor | None = None,
        bold: bool = False,
    ) -> None:
        """One line, centered on the box's height and cut short to its width."""
        self.painter.setFont(font := self._font(size, bold))
        shown = QFontMetricsF(font).elidedText(words, Qt.TextElideMode.ElideRight, box.width + 1)
        self.painter.setPen(color or self.theme.text)
        self.painter.drawText(box.rect, align | ONE_LINE, shown)

    def text_on(self, ground: QColor, box: Box, words: str, size: int) -> None:
        self.text(box, words, CENTER, size, QColor("#1c1b1a" if brightness(ground) > 0.53 else "#ffffff"))

    def note(self, box: Box, words: str, align: Align = LEFT, size: int = SMALL) -> None:
        self.text(box, words, align, size, self.theme.muted)

    def tag(self, middle: complex, words: str, size: int) -> None:
        """Words on a patch of the panel, so that they can be read over lines."""
        box = Box.around(middle, self.width(words, size=size) / 2 + 3, size / 2 + 1)
        self.fill(box, faded(self.theme.panel, 0.9), 4)
        self.text(box, words, CENTER, size)

    def paragraph(self, box: Box, words: str, size: int = SMALL) -> None:
        """Wrapped and muted. It is cut off the top of the box."""
        self.painter.setFont(self._font(size))
        self.painter.setPen(self.theme.muted)
        self.painter.drawText(box.cut_top(self.height(box, words, size)).rect, Qt.TextFlag.TextWordWrap, words)

    def height(self, box: Box, words: str, size: int = SMALL) -> float:
        """Of a paragraph."""
        return QFontMetricsF(self._font(size)).boundingRect(box.rect, Qt.TextFlag.TextWordWrap, words).height()

    def fill(self, box: Box, color: QColor, radius: float = 0, outline: QColor | None = None, width: float = 1) -> None:
        self.painter.setPen(QPen(outline, width) if outline else Qt.PenStyle.NoPen)
        self.painter.setBrush(color)
        self.painter.drawRoundedRect(box.inset(0.5 * bool(outline)).rect, radius, radius)

    def frame(self, box: Box, color: QColor, width: float = 1, radius: float = 2) -> None:
        self.fill(box.inset(-0.5), CLEAR, radius, color, width)

    def highlight(self, box: Box, radius: float = 3) -> None:
        self.frame(box.inset(-2), self.theme.accent, 2, radius + 2)

    def rule(self, box: Box, opacity: float = 1) -> None:
        """A crisp line along the bottom of the box."""
        self.fill(box.but(top=round(box.bottom) - 1, height=1), faded(self.theme.line, opacity))

    def line(self, points: Array, color: QColor, width: float = 1, dashes: tuple[float, ...] = ()) -> None:
        pen = QPen(color, width, c=Qt.PenCapStyle.FlatCap)
        pen.setDashPattern(dashes)
        self.painter.setPen(pen)
        self.painter.drawPolyline(polygon(points))

    def shape(self, corners: Array, color: QColor) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(color)
        self.painter.drawPolygon(polygon(corners))

    def patch(self, box: Box, state: str, radius: float = 2) -> None:
        """Of a state's color, outlined if it would be lost against the panel."""
        lost = not self.stands_out(self.color(state)) and min(box.width, box.height) > 3
        self.fill(box, self.color(state), radius, self.theme.faint if lost else None)

    def chip(self, box: Box, state: str, radius: float = 4, words: str = "", largest: int = SMALL) -> None:
        """A patch with the state's name on it, or other words, as large as they fit."""
        words = words or state
        self.patch(box, state, radius)
        if size := next((size for size in range(largest, 7, -1) if self.width(words, size=size) < 0.85 * box.width), 0):
            self.text_on(self.color(state), box, words, size)
        self.hotspot(box, state, state)

    def swatch(self, box: Box, state: str) -> None:
        """A click selects it. START is an arrowhead, and END is a ring."""
        side = min(box.width, box.height)
        if state in self.colors:
            self.patch(box, state, side / 5)
        elif state == START:
            self.shape(box.middle + 0.36 * side * np.array([-1 - 1j, 1, -1 + 1j]), self.theme.muted)
        elif state == END:
            self.frame(Box.around(box.middle, 0.3 * side), self.theme.muted, 1.3, side)
        self.hotspot(box, state, state)

    def name(self, box: Box, state: str, words: str, align: Align = LEFT, size: int = SMALL) -> None:
        """Words beside a state's swatch, which is on the side aligned to. A click selects the state."""
        self.hotspot(box, words, state)
        cut = box.cut_right if align is RIGHT else box.cut_left
        self.swatch(Box.around(cut(SWATCH).middle, min(SWATCH, box.height) / 2), state)
        cut(5)
        self.text(box, words, align, size, self.ink(state), state == self.selected)

    def tiles(self, grid: Grid, rgb: Array, spot: Callable[[int, int], Hotspot | None], most: float = np.inf) -> None:
        """Fills each cell with its color. `spot` tells of a row and a column. More than `most` are always pixels."""
        box, rows, columns = grid
        if self.painter.paintEngine().type().name != "Raster" and rgb[..., 0].size <= most:
            for cell in product(rows.seen, columns.seen):
                self.painter.fillRect(grid.cell(*cell).rect, QColor(*rgb[cell].tolist()))
        else:  # so many rectangles would stall the window
            down = rows.at(np.arange(box.top + 0.01, box.bottom, 1 / self.scale))
            across = columns.at(np.arange(box.left + 0.01, box.right, 1 / self.scale))
            padded = np.pad(np.insert(rgb, 3, 255, 2), [(0, 1), (0, 1), (0, 0)])  # gaps are clear
            place = QRectF(round(box.left), round(box.top), len(across) / self.scale, len(down) / self.scale)
            self.painter.drawImage(place, to_image(padded.take(across, 1)[down]))

        def find(point: QPointF) -> Hotspot | None:
            cell = int(rows.at(point.y())), int(columns.at(point.x()))
            return None if -1 in cell else spot(*cell)

        self.area(box, find)

    def picture(self, box: Box, image: QImage) -> Box:
        """As large as fits, in the top left corner."""
        size = fitted(aspect_of(image), box.rect).size()
        box.width, box.height = size.width(), size.height()
        self.painter.drawImage(
            box.rect, image if self.largest else image.scaled((size * self.scale).toSize(), mode=SMOOTH)
        )
        return box
