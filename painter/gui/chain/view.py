"""What each view of the chain is, and the controls that views are built from."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QListWidget, QSpinBox, QWidget

from painter.api.analysis import Analysis
from painter.api.analysis.report import Section
from painter.api.analysis.sections import Choices
from painter.gui.chain.canvas import SWATCH, Cell
from painter.gui.chain.focus import ChainFocus
from painter.gui.widgets.basic import STRETCH, Item, named, row
from painter.gui.widgets.controls import Slider
from painter.markov.chain import START, TOKENS

Controls = list[Item]
Plan = Callable[[], Section]
CHANGES: dict[type[QWidget], str] = {QComboBox: "currentIndexChanged", QSpinBox: "valueChanged", QCheckBox: "toggled"}


class ChainView(QWidget):
    """A figure, and its row of controls."""

    title: ClassVar[str]
    name: ClassVar[str] = ""  # for `painter figure`, which can draw it with no controls
    figure: ClassVar[Callable[..., Section]]  # of an Analysis, Choices and the options
    options: ClassVar[tuple[str, ...]] = ()  # controls, each named as the parameter of `figure` that it sets
    of_one_chain = True  # or else it does not matter whose matrix is shown, or what is selected
    analysis: Analysis | None = None  # which the controls are fitted to
    fractions: "Switch | None" = None
    marked: Cell | None = None
    changed = Signal()  # a control has, so the figure should be planned again

    def __init__(self, focus: ChainFocus) -> None:
        super().__init__()
        self.focus, self.side = focus, QWidget()  # which stands to the left of the figure
        controls = self.make_controls()
        self.setLayout(row(*controls, *[STRETCH] * (STRETCH not in controls), gap=6))
        for kind, signal in CHANGES.items():
            for control in self.findChildren(kind):
                getattr(control, signal).connect(self.changed)

    def make_controls(self) -> Controls:
        return []

    @staticmethod
    def applies(analysis: Analysis) -> object:
        """Whether the view has anything to say about this chain. If not, it is hidden."""
        return True

    def fit(self, analysis: Analysis) -> None:
        """Fit the controls to a new analysis."""
        if self.fractions:
            self.fractions.setEnabled(bool(analysis.exact))
        for box in self.findChildren(StateBox):
            box.fit(analysis)

    def plan(self, analysis: Analysis) -> Plan:
        """Read the controls. What is returned runs on another thread, so it must touch no widget."""
        options = {key: vars(self)[key].value() for key in self.options}
        choices = Choices(self.focus.name, bool(self.fractions and self.fractions.value()))
        return partial(type(self).figure, analysis, choices, **options)

    def choose_cell(self, source: str, target: str) -> None:
        """A cell of a heat map was clicked."""


class OfSamples(ChainView):
    applies = staticmethod(lambda analysis: analysis.samples)


class Switch(QCheckBox):
    def __init__(self, name: str, help: str = "") -> None:
        super().__init__(name)
        named(self, name, help).setChecked(True)

    value = QCheckBox.isChecked


fractions_switch = partial(Switch, "Fractions", "Exact fractions, where they are short")


class ChoiceBox(QComboBox):
    """Words that stand for values."""

    def __init__(self, name: str, options: Mapping[str, Any], **properties: Any) -> None:
        super().__init__(maxVisibleItems=20, **properties)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToContents)
        self.offer(options)

    def value(self) -> Any:
        return (self.currentText().strip() or None) if self.isEditable() else self.currentData()

    def offer(self, options: Mapping[str, Any]) -> None:
        """Keeps the choice if it can, and signals nothing."""
        chosen = self.value()
        with QSignalBlocker(self):
            self.clear()
            for option in options.items():
                self.addItem(*option)
        self.show_value(chosen)

    def show_value(self, value: Any) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(max(self.findData(value), 0))


class StateBox(ChoiceBox):
    """The chain's states by name and swatch, after the words for none of them."""

    _offered: object = None

    def __init__(self, name: str, blank: str = "", without: Sequence[str] = ()) -> None:
        super().__init__(name, {}, minimumWidth=80, maximumWidth=190)
        self.blank, self.without = blank, without

    def fit(self, analysis: Analysis) -> None:
        states = [state for state in analysis.chain.states if state not in self.without]
        if self._offered != (offered := (self.blank, states, analysis.colors)):
            self._offered = offered
            self.offer(({self.blank: None} if self.blank else {}) | {state: state for state in states})
            for place, state in enumerate(states, bool(self.blank)):
                pixmap = QPixmap(SWATCH, SWATCH)
                pixmap.fill(QColor(analysis.colors.get(state, "transparent")))
                self.setItemIcon(place, untinted_icon(pixmap))
            self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)


class StartBox(StateBox):
    """Chooses the state that the long run is reckoned from, in every view at once."""

    def __init__(self, focus: ChainFocus) -> None:
        super().__init__("Start from", START, TOKENS)
        self.activated.connect(lambda: focus.start_from(self.value()))

    def fit(self, analysis: Analysis) -> None:
        chain = analysis.chain
        self.blank = START if chain.tokens else "any state alike" if chain.observed is None else "the observed shares"
        super().fit(analysis)
        self.show_value(analysis.start_state)


class SideList(QListWidget):
    """A list to the left of a view's figure."""

    def __init__(self, view: ChainView, name: str) -> None:
        super().__init__()
        named(self, name).setObjectName("sample_list")
        self.setUniformItemSizes(True)
        self.setProperty("role", "quiet")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(220)
        view.side.setLayout(row(self, 8))

    def checked(self) -> tuple[int, ...]:
        return tuple(place for place in range(self.count()) if self.item(place).checkState().value)

    def check(self, chosen: Callable[[int], bool]) -> None:
        """It signals nothing."""
        with QSignalBlocker(self):
            for place in range(self.count()):
                self.item(place).setCheckState(Qt.CheckState.Checked if chosen(place) else Qt.CheckState.Unchecked)


def number(name: str, low: int, high: int, value: int, **properties: Any) -> QSpinBox:
    box = named(QSpinBox(minimum=low, maximum=high, value=value, **properties), name)
    box.setKeyboardTracking(False)
    return box


def slider_for(box: QSpinBox, high: int, width: int) -> Slider:
    """It may stop short of the box's range."""

    def follow() -> None:
        with QSignalBlocker(slider):
            slider.setValue(box.value())

    slider = Slider(box.accessibleName(), minimum=box.minimum(), maximum=high, value=box.value())
    slider.setFixedWidth(width)
    slider.valueChanged.connect(box.setValue)
    box.valueChanged.connect(follow)
    return slider


def untinted_icon(pixmap: QPixmap) -> QIcon:
    """One that keeps its colors when it is selected."""
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, icon.Mode.Selected)
    return icon
