"""Shows a section of a report as a figure, with tooltips, clicks and scrolling."""

from PySide6.QtCore import QEvent, QPointF, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from painter.api.analysis.report import Section
from painter.gui.chain.blocks import draw_section
from painter.gui.chain.canvas import Box, Cell, FigureCanvas, Hotspot
from painter.gui.chain.focus import ChainFocus
from painter.gui.widgets import theme
from painter.gui.widgets.basic import named, tip
from painter.gui.widgets.drawing import ARROWS, LEFT

SCROLL_STEP = 24
ROOM_ACROSS, ROOM_DOWN = 740, 330  # large type is as large as leaves a figure this much room
LEAST_ZOOM, MOST_ZOOM = 1.3, 2.4
NOWHERE = Hotspot(Box(0, 0, 0, 0), "")


class Chart(QAbstractScrollArea):
    """The figure is drawn once, and again only when something changes. Left and Right step through the colors."""

    cell_clicked = Signal(str, str)
    cell_pointed = Signal(object)  # a Cell, or None
    section = Section("", "")
    marked: Cell | None = None
    large_type = False
    canvas: FigureCanvas | None = None  # as last drawn
    _drawn_for: object = None  # the scale and the theme
    _hovered = NOWHERE

    def __init__(self, focus: ChainFocus, name: str = "") -> None:
        super().__init__()
        named(self, name, tabbed=True)
        self.setFrameShape(self.Shape.NoFrame)
        self.focus, self.bars = focus, (self.horizontalScrollBar(), self.verticalScrollBar())
        self.viewport().setMouseTracking(True)
        for bar in self.bars:
            bar.setSingleStep(SCROLL_STEP)
        focus.selected.connect(self.redraw)

    def show_section(self, section: Section) -> None:
        self.section = section
        self.setAccessibleDescription(section.words)
        self.redraw()

    def mark(self, cell: Cell | None) -> None:
        if cell != self.marked:
            self.marked = cell
            self.redraw()

    def redraw(self, *_: object) -> None:
        self._drawn_for = None
        self._hover(NOWHERE)

    scrollContentsBy = resizeEvent = redraw

    def spot_at(self, point: QPointF) -> Hotspot:
        return (self.canvas and self.canvas.spot_at(point / self.zoom)) or NOWHERE

    @property
    def zoom(self) -> float:
        fitting = min(self.width() / ROOM_ACROSS, self.height() / ROOM_DOWN, MOST_ZOOM)
        return max(fitting, LEAST_ZOOM) if self.large_type else 1

    @property
    def room(self) -> tuple[float, float]:
        """It leaves room for a scroll bar, which could else make itself needless, and come and go for ever."""
        return (self.width() - self.bars[1].sizeHint().width()) / self.zoom, self.viewport().height() / self.zoom

    def _drawn(self, scale: float) -> QImage:
        image = QImage(self.viewport().size() * self.devicePixelRatioF(), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        image.fill(theme.colors().panel)
        with QPainter(image) as painter:
            self.canvas = canvas = FigureCanvas(painter, self.section.colors, self.focus.name, theme.colors())
            canvas.scroll, canvas.marked = [bar.value() for bar in self.bars], self.marked
            draw_section(self.section, canvas, Box(0, 0, *self.room))
        for bar, hidden, seen in zip(self.bars, canvas.hidden, self.room, strict=True):
            bar.setPageStep(int(seen))
            bar.setMaximum(int(hidden))
        return image

    def paintEvent(self, event: QEvent) -> None:
        scale, colors = self.devicePixelRatioF() * self.zoom, theme.colors()
        if self._drawn_for != (scale, colors):
            self._drawn_for = scale, colors
            self._image = self._drawn(scale)
        with QPainter(self.viewport()) as painter:
            painter.scale(self.zoom, self.zoom)
            painter.drawImage(0, 0, self._image)
            canvas = FigureCanvas(painter, {}, None, colors)
            if self._hovered.tip:
                canvas.frame(self._hovered.box, colors.muted)
            if self.hasFocus():
                canvas.frame(Box(0, 0, *self.room).inset(0.5), colors.accent, 1, 4)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(NOWHERE)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (spot := self.spot_at(event.position())) != self._hovered:
            QToolTip.showText(event.globalPosition().toPoint(), tip(spot.tip), self.viewport())
            self._hover(spot)

    def _hover(self, spot: Hotspot) -> None:
        if spot.cell != self._hovered.cell:
            self.cell_pointed.emit(spot.cell)
        self._hovered = spot
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == LEFT:
            self.choose(self.spot_at(event.position()))

    def choose(self, spot: Hotspot) -> None:
        """A second click on a color lets it go."""
        chosen = spot.state in self.section.colors and (spot.cell or spot.state != self.focus.name)
        self.focus.select(spot.state if chosen else None)
        if spot.cell:
            self.cell_clicked.emit(*spot.cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step, _ = ARROWS.get(event.key(), (0, 0))
        if step and self.focus.analysis and not self.bars[0].maximum():
            names = [None, *self.focus.analysis.chain.names]
            place = names.index(self.focus.name) if self.focus.name in names else 0
            self.focus.select(names[(place + step) % len(names)])
        else:
            super().keyPressEvent(event)
