"""Shows a figure, with tooltips, clicks and scrolling."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent, QTransform
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from painter.api.analysis.report import Numbers
from painter.gui.chain.canvas import FigureCanvas, HitTest, Hotspot, inset, spot_at
from painter.gui.chain.focus import ChainFocus
from painter.gui.widgets import theme
from painter.gui.widgets.text import tip

SCROLL_STEP = 24
LARGE_TYPE_ROOM = QSizeF(740, 330)  # large type is as large as leaves a figure this much room
LARGE_TYPE_ZOOMS = (1.3, 2.4)


def nothing(canvas: FigureCanvas) -> None:
    """The drawing of a figure that has only words."""


class Figure(NamedTuple):
    words: str
    draw: Callable[[FigureCanvas], None] = nothing
    table: Callable[[], Numbers] = list
    colors: Mapping[str, str] | None = None  # of its states, if they are not those of the chain at hand


class Chart(QAbstractScrollArea):
    """The figure is drawn once, and again only when something changes. Left and Right step through the colors."""

    cell_clicked = Signal(str, str)

    def __init__(self, focus: ChainFocus) -> None:
        super().__init__()
        self.focus = focus
        self.figure = Figure("")
        self.colors: Mapping[str, str] = {}
        self._image: QImage | None = None
        self._hit_tests: list[HitTest] = []
        self.cut_short: list[str] = []
        self._large_type = False
        self._hovered: Hotspot | None = None
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setMouseTracking(True)
        self._bars = self.horizontalScrollBar(), self.verticalScrollBar()
        for bar in self._bars:
            bar.setSingleStep(SCROLL_STEP)
        focus.selected.connect(self.redraw)

    def show_figure(self, figure: Figure, colors: Mapping[str, str]) -> None:
        self.figure, self.colors = figure, figure.colors or colors
        self.setAccessibleDescription(figure.words)
        self.redraw()

    def scroll_to_start(self) -> None:
        for bar in self._bars:
            bar.setValue(0)

    def redraw(self) -> None:
        self._image = self._hovered = None
        self.viewport().update()

    def spot_at(self, point: QPointF) -> Hotspot | None:
        return spot_at(self._hit_tests, point / self.zoom)

    def set_large_type(self, large: bool) -> None:
        self._large_type = large
        self.redraw()

    @property
    def zoom(self) -> float:
        least, most = LARGE_TYPE_ZOOMS
        fitting = min(self.width() / LARGE_TYPE_ROOM.width(), self.height() / LARGE_TYPE_ROOM.height())
        return min(max(fitting, least), most) if self._large_type else 1

    @property
    def figure_size(self) -> QSizeF:
        return QSizeF(self.viewport().size()) / self.zoom

    def _drawn(self) -> QImage:
        size, (across, down) = self.figure_size, self._bars
        scroll = QPointF(across.value(), down.value())
        image = QImage(self.viewport().size() * self.devicePixelRatioF(), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(self.devicePixelRatioF() * self.zoom)
        image.fill(theme.colors().panel)
        with QPainter(image) as painter:
            painter.setFont(self.font())
            canvas = FigureCanvas(painter, size, self.colors, self.focus.name, theme.colors())
            canvas.scroll = scroll
            self.figure.draw(canvas)
        self._hit_tests, self.cut_short = canvas.hit_tests, canvas.cut_short
        for bar, needed, seen in (
            (across, canvas.extent.width(), size.width()),
            (down, canvas.extent.height(), size.height()),
        ):
            bar.setPageStep(int(seen))
            bar.setMaximum(max(0, int(needed - seen)))
        image.setDevicePixelRatio(self.devicePixelRatioF())
        return image if scroll == QPointF(across.value(), down.value()) else self._drawn()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._image is None or self._image.devicePixelRatio() != self.devicePixelRatioF():
            self._image = self._drawn()
        with QPainter(self.viewport()) as painter:
            painter.drawImage(0, 0, self._image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colors().muted, 1))
            if self._hovered:
                painter.drawRoundedRect(QTransform.fromScale(self.zoom, self.zoom).mapRect(self._hovered.box), 2, 2)
            if self.hasFocus():
                painter.setPen(QPen(theme.colors().accent, 1))
                painter.drawRoundedRect(inset(QRectF(self.viewport().rect()), 0.5), 4, 4)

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
        name = spot.state if spot and spot.state in self.colors else None
        self.focus.select(None if name == self.focus.name and not (spot and spot.cell) else name)
        if spot and spot.cell:
            self.cell_clicked.emit(*spot.cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step and self.focus.analysis and not self._bars[0].maximum():
            names = [None, *self.focus.analysis.chain.names]
            place = names.index(self.focus.name) if self.focus.name in names else 0
            self.focus.select(names[(place + step) % len(names)])
        else:
            super().keyPressEvent(event)
