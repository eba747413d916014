"""A slider, a drop-down box, and the controls that are made from a setting's declaration."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QLineEdit, QSlider, QStyle

from painter.base.errors import PainterError
from painter.gui.widgets.basic import named
from painter.model.setting import Setting

NOTCHES = 20  # on each side of a setting's default
HANDLE = 12  # as wide as style.qss draws it


class Slider(QSlider):
    def __init__(self, name: str, help: str = "", role: str = "", **properties: Any) -> None:
        super().__init__(Qt.Orientation.Horizontal, **properties)
        named(self, name, help).setProperty("role", role)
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


class Option(NamedTuple):
    words: str
    value: Any
    help: str = ""


class Choice(QComboBox):
    chosen = Signal(object)

    def __init__(self, name: str, options: Sequence[Option], help: str = "") -> None:
        super().__init__(maxVisibleItems=20)
        self._values: list[Any] = []
        self.offer(options)
        named(self, name, help).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.activated.connect(lambda: self.chosen.emit(self.value))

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


class CenteredSlider(Slider):
    """The default is in the middle, and each half runs to its own end of the range."""

    chosen = Signal(object)
    dragged = Signal(object)

    def __init__(self, declared: Setting) -> None:
        help = f"{declared.help} Double-click to reset."
        super().__init__(declared.label, help, minimum=-NOTCHES, maximum=NOTCHES, pageStep=NOTCHES // 4)
        assert declared.low is not None and declared.high is not None
        self._default = declared.default
        self._reach = {False: declared.default - declared.low, True: declared.high - declared.default}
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
        super().__init__(placeholderText="Auto" if declared.default is None else "")
        self._declared = declared
        self._value: int | None = None
        named(self, declared.label, declared.help).setValidator(QRegularExpressionValidator("[0-9]{0,12}", self))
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
