"""The row under the painting: play, scrub, the tools that direct it, and zoom."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QWidget

from painter.base.words import counted
from painter.gui.canvas.view import Canvas
from painter.gui.shell.commands import Actions
from painter.gui.widgets import icons
from painter.gui.widgets.basic import action_button, icon_button, row
from painter.gui.widgets.controls import Slider
from painter.gui.widgets.text import label


class Transport(QWidget):
    def __init__(self, canvas: Canvas, actions: Actions) -> None:
        super().__init__()
        self._playhead, self._play = canvas.playhead, actions["play"]
        self.scrubber = Slider(
            "Strokes shown", "Drag to go through the strokes in the order in which they were painted"
        )
        self.scrubber.setProperty("role", "filled")
        self.scrubber.valueChanged.connect(self._playhead.seek)
        self._count, self._zoom = label(role="note"), label("1×", "note")
        self._count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._count.setMinimumWidth(self.fontMetrics().horizontalAdvance("88,888 strokes"))
        self._zoom.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._zoom.setFixedWidth(self.fontMetrics().horizontalAdvance("8.8×") + 4)
        out, closer, fit = (icon_button(actions[name]) for name in ("zoom_out", "zoom_in", "zoom_fit"))
        zooming = row(out, self._zoom, closer, fit, gap=0)
        self.ask = action_button(actions["ask"], "Ask for", "tool")
        sketch = action_button(actions["sketch"], "Sketch", "tool")
        tools = row(self.ask, sketch, action_button(actions["brush"], "Brush over", "tool"), gap=0)
        self.setLayout(row(icon_button(self._play), self.scrubber, self._count, tools, zooming, margins=(16, 0, 16, 6)))
        self._playhead.moved.connect(self._follow)
        canvas.zoomed.connect(self._show_zoom)
        self._follow()

    def _follow(self) -> None:
        playhead = self._playhead
        with QSignalBlocker(self.scrubber):
            self.scrubber.setRange(0, playhead.total)
            self.scrubber.setPageStep(max(1, playhead.total // 20))
            self.scrubber.setValue(playhead.count)
        self.scrubber.setEnabled(playhead.total > 0)
        self._count.setText(counted(playhead.count, "stroke") if playhead.total else "")
        glyph = "pause" if playhead.playing else "play"
        if self._play.property("glyph") != glyph:
            icons.set_icon(self._play, glyph)

    def _show_zoom(self, zoom: float) -> None:
        self._zoom.setText(f"{zoom:.2g}×")
