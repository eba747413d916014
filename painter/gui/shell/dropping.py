"""Files dragged over the window: says what a drop here would do."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from painter.gui.shell.opening import Purpose, is_one_picture, is_palette
from painter.gui.widgets import theme

WORDS = {
    Purpose.LEARN: "Drop to open, or to learn a new artist",
    Purpose.ADD: "Drop to add to this artist",
    Purpose.REPAINT: "Drop to repaint it, or to reopen it if Painter made it",
}
PALETTE, SKETCH = "Drop to paint in this palette", "Drop to use it as the sketch"
VEIL = 0.86


def paths_in(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]


class DropHint(QWidget):
    def __init__(self, window: QWidget, zones: Mapping[Purpose, QWidget]) -> None:
        super().__init__(window)
        self._window, self._zones = window, zones
        self.purpose, self._words = Purpose.LEARN, ""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def aim(self, paths: list[Path], at: QPoint, sketching: bool = False) -> None:
        """Decides what a drop here would do.

        A folder or a profile makes a new artist wherever it lands. Loose files may be for the artist at hand.
        """
        fitting = {
            Purpose.REPAINT: is_one_picture(paths),
            Purpose.ADD: not any(path.is_dir() or path.suffix.lower() == ".artist" for path in paths),
        }
        self.purpose, area = Purpose.LEARN, self._window.rect()
        for purpose, zone in self._zones.items():
            place = QRect(zone.mapTo(self._window, QPoint()), zone.size())
            if fitting[purpose] and zone.isVisible() and place.contains(at):
                self.purpose, area = purpose, place
        self._words = PALETTE if is_palette(paths) else WORDS[self.purpose]
        if sketching and self.purpose is Purpose.REPAINT:
            self._words = SKETCH
        self.setGeometry(area)
        self.raise_()
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        veil = QColor(colors.panel)
        veil.setAlphaF(VEIL)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(veil)
            painter.setPen(QPen(colors.accent, 2, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(5, 5, -5, -5), 10, 10)
            font = self.font()
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(colors.text)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self._words)
