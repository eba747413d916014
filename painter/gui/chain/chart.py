"""Shows a figure, with tooltips, clicks and scrolling, and makes a picture of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from painter.api.analysis.tables import Table
from painter.gui.chain.canvas import NORMAL, FigureCanvas, HitTest, Hotspot, spot_at
from painter.gui.chain.focus import ChainFocus
from painter.gui.widgets import theme
from painter.gui.widgets.text import tip

SCROLL_STEP = 24
PICTURE_SCALE = 2
PICTURE_MARGIN = 24
PICTURE_SIDE = 4000  # a figure that scrolls further than this is cut off there
CAPTION_HEIGHT = 110


@dataclass(frozen=True)
class Figure:
    words: str
    draw: Callable[[FigureCanvas], None]
    table: Callable[[], Table]


class Chart(QAbstractScrollArea):
    """The figure is drawn once, and again only when something changes. Left and Right step through the colors."""

    cell_clicked = Signal(str, str)

    def __init__(self, focus: ChainFocus) -> None:
        super().__init__()
        self.focus = focus
        self.figure: Figure | None = None
        self._colors: Mapping[str, str] = {}
        self._image: QImage | None = None
        self._hit_tests: list[HitTest] = []
        self._extent = QSizeF()
        self._hovered: Hotspot | None = None
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setMouseTracking(True)
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setSingleStep(SCROLL_STEP)
        focus.selected.connect(self.redraw)

    def show_figure(self, figure: Figure, colors: Mapping[str, str]) -> None:
        self.figure, self._colors = figure, colors
        self.setAccessibleDescription(figure.words)
        self.redraw()

    def scroll_to_start(self) -> None:
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setValue(0)

    def redraw(self) -> None:
        self._image = self._hovered = None
        self.viewport().update()

    def spot_at(self, point: QPointF) -> Hotspot | None:
        return spot_at(self._hit_tests, point)

    def picture(self, title: str) -> QImage:
        """The whole figure, under its title and its words."""
        size = QSizeF(self.viewport().size()).expandedTo(self._extent).boundedTo(QSizeF(PICTURE_SIDE, PICTURE_SIDE))
        margins = QSizeF(2 * PICTURE_MARGIN, 2 * PICTURE_MARGIN + CAPTION_HEIGHT)
        image, used = self._blank(size + margins, PICTURE_SCALE), 0.0
        with QPainter(image) as painter:
            painter.translate(PICTURE_MARGIN, PICTURE_MARGIN)
            canvas = self._canvas(painter, size, QPointF())
            if self.figure:
                canvas.text(QRectF(0, 0, size.width(), 20), title, size=NORMAL + 3, bold=True)
                used = round(
                    42 + canvas.paragraph(QRectF(0, 28, size.width(), CAPTION_HEIGHT), self.figure.words, NORMAL)
                )
                painter.translate(0, used)
                self.figure.draw(canvas)
        return image.copy(0, 0, image.width(), image.height() - round((CAPTION_HEIGHT - used) * PICTURE_SCALE))

    def _blank(self, size: QSizeF, scale: float) -> QImage:
        image = QImage((size * scale).toSize(), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        image.fill(theme.colors().panel)
        return image

    def _canvas(self, painter: QPainter, size: QSizeF, scroll: QPointF) -> FigureCanvas:
        painter.setFont(self.font())
        return FigureCanvas(painter, size, self._colors, self.focus.name, scroll)

    def _drawn(self) -> QImage:
        size = QSizeF(self.viewport().size())
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        scroll = QPointF(across.value(), down.value())
        image = self._blank(size, self.devicePixelRatioF())
        with QPainter(image) as painter:
            canvas = self._canvas(painter, size, scroll)
            if self.figure:
                self.figure.draw(canvas)
        self._hit_tests, self._extent = canvas.hit_tests, canvas.extent
        for bar, needed, seen in (
            (across, canvas.extent.width(), size.width()),
            (down, canvas.extent.height(), size.height()),
        ):
            bar.setPageStep(int(seen))
            bar.setMaximum(max(0, int(needed - seen)))
        return image if scroll == QPointF(across.value(), down.value()) else self._drawn()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._image is None or self._image.devicePixelRatio() != self.devicePixelRatioF():
            self._image = self._drawn()
        with QPainter(self.viewport()) as painter:
            painter.drawImage(0, 0, self._image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colors().muted, 1))
            if self._hovered:
                painter.drawRoundedRect(self._hovered.box, 2, 2)
            if self.hasFocus():
                painter.setPen(QPen(theme.colors().accent, 1))
                painter.drawRoundedRect(QRectF(self.viewport().rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange, QEvent.Type.FontChange):
            self.redraw()
        super().changeEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(event.position())
        if spot != self._hovered:
            self._hovered = spot
            QToolTip.showText(event.globalPosition().toPoint(), tip(spot.tip if spot else ""), self.viewport())
            self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        spot = self.spot_at(event.position())
        name = spot.state if spot and spot.state in self._colors else None
        self.focus.select(None if name == self.focus.name and not (spot and spot.cell) else name)
        if spot and spot.cell:
            self.cell_clicked.emit(*spot.cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step and self.focus.analysis and not self.horizontalScrollBar().maximum():
            names = [None, *self.focus.analysis.chain.names]
            place = names.index(self.focus.name) if self.focus.name in names else 0
            self.focus.select(names[(place + step) % len(names)])
        else:
            super().keyPressEvent(event)
