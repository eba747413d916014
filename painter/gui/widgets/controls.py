"""Turns each of the recipe's setting declarations into a control."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QRegularExpression, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QLineEdit, QSlider, QStyle

from painter.base.errors import PainterError
from painter.model.recipe import ALL, AUTO, USUAL_PHOTO_COLORS, Recipe
from painter.model.setting import Setting, settings_of
from painter.render.media import MEDIA
from painter.scenes.registry import LAYOUTS, OWN

HANDLE = 12  # as wide as style.qss draws it


class Slider(QSlider):
    def __init__(self, name: str, help: str = "") -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setToolTip(help)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            along = round(event.position().x() - HANDLE / 2)
            self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, self.width() - HANDLE))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)


SETTINGS = settings_of(Recipe)
MIDDLES = {"photo_colors": USUAL_PHOTO_COLORS}  # where a dial stands when its setting is left to Painter
OWN_WORDS = "From samples"
NOTCHES = 20  # on each side of the default


class Option(NamedTuple):
    words: str
    value: Any
    help: str = ""


def _registered(registry: dict[str, str]) -> list[Option]:
    named = [
        Option(OWN_WORDS if name == OWN else name.capitalize(), name, description)
        for name, description in registry.items()
    ]
    return [Option("Auto", AUTO, "Whatever suits the artist"), *named]


OPTIONS = {
    "layout": _registered(LAYOUTS),
    "medium": _registered(MEDIA),
    "mood": [
        Option("A few samples", AUTO, "Each painting gets another mood"),
        Option("All samples", ALL, "No mood: every painting mixes the colors of all the samples"),
    ],
    "start": [Option("Any color", None, "As the row of START in the matrix has it")],
    "aspect": [
        Option("Artist's usual", None),
        Option("Square", 1.0),
        Option("Landscape 4:3", 4 / 3),
        Option("Landscape 3:2", 3 / 2),
        Option("Landscape paper", math.sqrt(2), "The shape of A4, A3 and A2 paper"),
        Option("Wide 16:9", 16 / 9),
        Option("Panorama 5:2", 5 / 2),
        Option("Portrait 3:4", 3 / 4),
        Option("Portrait 2:3", 2 / 3),
        Option("Portrait paper", 1 / math.sqrt(2), "The shape of A4, A3 and A2 paper"),
        Option("Tall 9:16", 9 / 16),
    ],
}


class Choice(QComboBox):
    chosen = Signal(object)

    def __init__(self, name: str, options: Sequence[Option], help: str = "") -> None:
        super().__init__()
        self._values: list[Any] = []
        self.offer(options)
        self.setAccessibleName(name)
        self.setToolTip(help)
        self.setMaxVisibleItems(20)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.activated.connect(self._choose)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def offer(self, options: Sequence[Option]) -> None:
        if (values := [option.value for option in options]) != self._values:
            self._values = values
            self.clear()
            for place, option in enumerate(options):
                self.addItem(option.words)
                self.setItemData(place, option.help, Qt.ItemDataRole.ToolTipRole)

    def show_value(self, value: Any, words: str = "") -> None:
        """A value that is none of the options, or is given `words`, stands in the box without joining the list."""
        listed = not words and value in self._values
        self.setPlaceholderText(words or (f"{value:.3g}" if isinstance(value, float) else str(value)))
        self.setCurrentIndex(self._values.index(value) if listed else -1)

    def _choose(self) -> None:
        self.chosen.emit(self.value)


class CenteredSlider(Slider):
    """The default is in the middle, and each half runs to its own end of the range."""

    chosen = Signal(object)
    dragged = Signal(object)

    def __init__(self, declared: Setting) -> None:
        super().__init__(declared.label, f"{declared.help} Double-click to reset.")
        assert declared.low is not None and declared.high is not None
        self._default = declared.default
        self._reach = {False: declared.default - declared.low, True: declared.high - declared.default}
        self.setRange(-NOTCHES, NOTCHES)
        self.setPageStep(NOTCHES // 4)
        self.valueChanged.connect(self._choose)

    def show_value(self, value: float | None) -> None:
        away = 0 if value is None else value - self._default
        with QSignalBlocker(self):
            self.setValue(round(NOTCHES * away / self._reach[away > 0]) if away else 0)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setValue(0)

    def _choose(self, notch: int) -> None:
        value = round(self._default + self._reach[notch > 0] * notch / NOTCHES, 4)
        (self.dragged if self.isSliderDown() else self.chosen).emit(value)


class Number(QLineEdit):
    chosen = Signal(object)
    refused = Signal(str)

    def __init__(self, declared: Setting) -> None:
        super().__init__()
        self._declared = declared
        self._value: int | None = None
        self.setValidator(QRegularExpressionValidator(QRegularExpression(r"[0-9]{0,12}"), self))
        self.setAccessibleName(declared.label)
        self.setToolTip(declared.help)
        self.setPlaceholderText("Auto" if declared.default is None else "")
        self.editingFinished.connect(self._choose)

    def show_value(self, value: int | None) -> None:
        if value != self._value or not self.isModified():  # half-typed digits are left alone
            self._value = value
            self.setText("" if value is None else str(value))

    def _choose(self) -> None:
        typed, modified = int(self.text()) if self.text() else None, self.isModified()
        self.setModified(False)
        self.show_value(self._value)
        if modified and (typed is not None or self._declared.default is None):
            try:
                self.chosen.emit(self._declared.check(self._declared.label.lower(), typed))
            except PainterError as error:
                self.refused.emit(str(error))


Control = Choice | CenteredSlider | Number


def control_for(name: str) -> Control:
    declared = replace(SETTINGS[name], default=MIDDLES.get(name, SETTINGS[name].default))
    if name in OPTIONS:
        control: Control = Choice(declared.label, OPTIONS[name], declared.help)
    else:
        control = CenteredSlider(declared) if declared.kind is float else Number(declared)
    control.setObjectName(name)
    return control
