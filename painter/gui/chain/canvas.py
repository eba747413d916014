"""What a figure is drawn on. It knows the theme and the selected color, and notes what the pointer can rest on."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen, QPolygonF

from painter.base.arrays import Array
from painter.gui.widgets import theme
from painter.gui.widgets.images import fitted
from painter.markov.chain import END, START

Align = Qt.AlignmentFlag
LEFT, CENTER, RIGHT = Align.AlignLeft, Align.AlignHCenter, Align.AlignRight
SLACK_BEFORE = {LEFT: 0, CENTER: 0.5, RIGHT: 1}
TINY, SMALL, NORMAL, LARGE = 9, 11, 13, 24  # font sizes, in pixels
SWATCH = 12
DIMMED = 0.22
DISTINCT = 0.17  # the gap in brightness from the panel below which a color needs an outline


class Hotspot(NamedTuple):
    box: QRectF
    tip: str
    state: str | None = None  # which a click selects
    cell: tuple[str, str] | None = None


HitTest = Callable[[QPointF], Hotspot | None]


def faded(color: QColor, opacity: float) -> QColor:
    return QColor(color.red(), color.green(), color.blue(), round(255 * opacity))


def brightness(color: QColor) -> float:
    return 0.3 * color.redF() + 0.59 * color.greenF() + 0.11 * color.blueF()


def text_color_on(color: QColor) -> QColor:
    return QColor("#1c1b1a" if brightness(color) > 0.53 else "#ffffff")


def inset(box: QRectF, by: float) -> QRectF:
    return box.adjusted(by, by, -by, -by)


def around(center: complex, radius: float) -> QRectF:
    return QRectF(center.real - radius, center.imag - radius, 2 * radius, 2 * radius)


def polygon(points: Array) -> QPolygonF:
    """Through complex numbers."""
    return QPolygonF(list(map(QPointF, points.real.tolist(), points.imag.tolist())))


@lru_cache(maxsize=32)
def _font(families: tuple[str, ...], size: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(list(families))
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)  # the same widths at every scale
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font, QFontMetricsF(font)


class FigureCanvas:
    def __init__(
        self, painter: QPainter, size: QSizeF, colors: Mapping[str, str], selected: str | None, scheme: theme.Colors
    ) -> None:
        self.painter, self.selected, self.theme = painter, selected, scheme
        self.bounds = QRectF(QPointF(), size)
        self.scroll = QPointF()
        self.scale = painter.device().devicePixelRatioF()
        self.dark = scheme.panel.lightnessF() < 0.5
        self.vector = not isinstance(painter.device(), QImage)
        self.cut_short: list[str] = []  # the texts that did not fit
        self.used_height = math.inf  # set by a figure that leaves the bottom empty, so that a file can leave it off
        self.extent = QSizeF()  # what a figure that scrolls would need to be seen whole
        self.hit_tests: list[HitTest] = []
        self._colors = {name: QColor(code) for name, code in colors.items()}
        self._families = (*painter.font().families(), painter.font().family())
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)

    def color(self, state: str) -> QColor:
        return self._colors.get(state, self.theme.muted)

    def ink(self, state: str) -> QColor | None:
        """For a state's name."""
        return self.theme.accent if state == self.selected else None

    def line_color(self, state: str) -> QColor:
        """The state's color, shaded if need be so that a thin line of it shows."""
        color = self.color(state)
        if abs(brightness(color) - brightness(self.theme.panel)) > DISTINCT * (1.6 if self.dark else 1):
            return color
        return color.lighter(165) if self.dark else color.darker(122)

    def hotspot(self, box: QRectF, tip: str, state: str | None = None) -> None:
        self.hit_tests.append(lambda point: Hotspot(box, tip, state) if box.contains(point) else None)

    @contextmanager
    def within(self, box: QRectF) -> Iterator[None]:
        """Cut off whatever is drawn, or can be pointed at, outside the box."""
        outer, self.hit_tests = self.hit_tests, []
        inner = self.hit_tests
        self.painter.save()
        self.painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
        yield
        self.painter.restore()
        self.hit_tests = [*outer, lambda point: spot_at(inner, point) if box.contains(point) else None]

    def width(self, words: str, size: int = SMALL, bold: bool = False) -> float:
        return _font(self._families, size, bold)[1].horizontalAdvance(words) + 1

    def text(
        self,
        box: QRectF,
        words: str,
        align: Align = LEFT,
        size: int = SMALL,
        color: QColor | None = None,
        bold: bool = False,
    ) -> None:
        """One line, centered on the box's height and cut short to its width."""
        font, metrics = _font(self._families, size, bold)
        width = metrics.horizontalAdvance(words)
        if width > box.width() + 0.5:
            self.cut_short.append(words)
            words = metrics.elidedText(words, Qt.TextElideMode.ElideRight, box.width())
            width = metrics.horizontalAdvance(words)
        left = box.left() + (box.width() - width) * SLACK_BEFORE[align]
        self.painter.setFont(font)
        self.painter.setPen(color or self.theme.text)
        self.painter.drawText(QPointF(left, box.center().y() + 0.36 * size), words)

    def note(self, box: QRectF, words: str, align: Align = LEFT, size: int = SMALL) -> None:
        self.text(box, words, align, size, self.theme.muted)

    def paragraph(self, box: QRectF, words: str, size: int = SMALL) -> float:
        """Wrapped and muted. Returns the height that it took."""
        self.painter.setFont(_font(self._families, size, False)[0])
        self.painter.setPen(self.theme.muted)
        self.painter.drawText(box, int(LEFT | Align.AlignTop) | Qt.TextFlag.TextWordWrap, words)
        if (height := self.paragraph_height(words, box.width(), size)) > box.height() + 2:
            self.cut_short.append(words)
        return height

    def paragraph_height(self, words: str, width: float, size: int = SMALL) -> float:
        metrics = _font(self._families, size, False)[1]
        return metrics.boundingRect(QRectF(0, 0, width, 0), Qt.TextFlag.TextWordWrap, words).height()

    def fill(self, box: QRectF, color: QColor, radius: float = 0, outline: QColor | None = None) -> None:
        self.painter.setPen(QPen(outline, 1) if outline else Qt.PenStyle.NoPen)
        self.painter.setBrush(color)
        self.painter.drawRoundedRect(inset(box, 0.5) if outline else box, radius, radius)

    def frame(self, box: QRectF, color: QColor, width: float = 1.5, radius: float = 2) -> None:
        self.painter.setPen(QPen(color, width))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(box, radius, radius)

    def line(self, points: QPolygonF, color: QColor, width: float = 1, dashes: tuple[float, ...] = ()) -> None:
        pen = QPen(color, width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
        if dashes:
            pen.setDashPattern(dashes)
        self.painter.setPen(pen)
        self.painter.drawPolyline(points)

    def rule(self, left: float, top: float, width: float, height: float, color: QColor | None = None) -> None:
        """A crisp, level or upright line."""
        self.painter.fillRect(round(left), round(top), round(width), round(height), color or self.theme.line)

    def shape(self, corners: Array, color: QColor) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(color)
        self.painter.drawPolygon(polygon(corners))

    def patch(self, box: QRectF, state: str, radius: float = 2) -> None:
        """A patch of a state's color, outlined if it would be lost against the panel."""
        color = self.color(state)
        lost = abs(brightness(color) - brightness(self.theme.panel)) < DISTINCT and min(box.width(), box.height()) > 3
        self.fill(box, color, radius, self.theme.faint if lost else None)

    def mark(self, box: QRectF, state: str) -> None:
        """A swatch, which a click selects. START is an arrowhead, and END is a ring."""
        side, middle = min(box.width(), box.height()), complex(box.center().x(), box.center().y())
        if state in self._colors:
            self.patch(box, state, side / 5)
        elif state == START:
            self.shape(middle + 0.36 * side * np.array([-1 - 1j, 1, -1 + 1j]), self.theme.muted)
        elif state == END:
            self.frame(around(middle, 0.3 * side), self.theme.muted, max(1.2, side / 8), side / 2)
        self.hotspot(box, state, state)

    def name(self, box: QRectF, state: str, align: Align = LEFT, size: int = SMALL, words: str | None = None) -> None:
        """A swatch and a name, which a click selects. The swatch is on the side aligned to."""
        words, chosen = state if words is None else words, state == self.selected
        side = min(SWATCH, box.height() - 1)
        width = min(box.width(), side + 6 + self.width(words, size, chosen))
        whole = QRectF(box.left() + (box.width() - width) * SLACK_BEFORE[align], box.top(), width, box.height())
        right = align is RIGHT
        self.mark(QRectF(whole.left() + (width - side) * right, box.center().y() - side / 2, side, side), state)
        rest = whole.adjusted(side + 5, 0, 0, 0).translated(-(side + 5) * right, 0)
        self.text(rest, words, RIGHT if right else LEFT, size, self.ink(state), chosen)
        self.hotspot(whole, state, state)

    def pixels(self, corner: QPointF, argb: Array) -> None:
        """Rows of 32-bit colors, one for each pixel of the device."""
        if argb.size:
            rows = np.ascontiguousarray(argb, np.uint32)
            image = QImage(rows.data, rows.shape[1], len(rows), 4 * rows.shape[1], QImage.Format.Format_RGB32)
            image.setDevicePixelRatio(self.scale)
            self.painter.drawImage(QPointF((corner * self.scale).toPoint()) / self.scale, image)

    def picture(self, box: QRectF, image: QImage) -> QRectF:
        place = fitted(image.width() / image.height(), box)
        place.moveTop(box.top())
        size = (place.size() * self.scale).toSize()
        smooth = Qt.TransformationMode.SmoothTransformation
        self.painter.drawImage(place, image if self.vector else image.scaled(size, mode=smooth))
        return place


def spot_at(hit_tests: list[HitTest], point: QPointF) -> Hotspot | None:
    """What was drawn last is on top."""
    return next(filter(None, (find(point) for find in reversed(hit_tests))), None)
