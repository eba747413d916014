"""What each view of the chain is, and the controls that views are built from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QListView, QSpinBox, QWidget

from painter.api.analysis import Analysis
from painter.api.analysis.report import Section
from painter.api.analysis.sections import Choices
from painter.gui.chain.canvas import SWATCH
from painter.gui.chain.chart import Figure
from painter.gui.chain.focus import ChainFocus
from painter.gui.session.jobs import Job
from painter.gui.widgets.basic import Item
from painter.gui.widgets.controls import Slider
from painter.markov.chain import START

Plan = Callable[[], Figure | Section]
Controls = list[Item | str]  # text is a label
Control = TypeVar("Control", bound=QWidget)
List = TypeVar("List", bound=QListView)


def named(control: Control, name: str, hint: str = "") -> Control:
    """With a name for screen readers, and a tooltip."""
    control.setAccessibleName(name)
    control.setToolTip(hint)
    return control


def quiet_list(view: List, name: str, width: int = 0) -> List:
    view.setObjectName("sample_list" if width else "views")
    view.setProperty("role", "quiet")
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    if width:
        view.setFixedWidth(width)
    return named(view, name)


def has_samples(analysis: Analysis) -> bool:
    return bool(analysis.samples)


class ChainView(QObject):
    title: ClassVar[str]
    name: ClassVar[str] = ""  # for `painter figure`, which can draw it with no controls
    figure: ClassVar[Callable[..., Figure | Section]]  # of an Analysis and Choices
    of_one_chain: ClassVar[bool] = True  # or else it does not matter whose matrix is shown
    changed = Signal()  # a control has, so the figure should be planned again

    def __init__(self, focus: ChainFocus, parent: QObject) -> None:
        super().__init__(parent)
        self.focus = focus
        self.job = Job(self)  # for slow work of its own, such as loading another artist
        self.side_panel: QWidget | None = None  # stands to the left of the figure
        self.fractions: QCheckBox | None = None

    def make_controls(self) -> Controls:
        return []

    def choices(self, steps: int | None = None) -> Choices:
        return Choices(self.focus.name, bool(self.fractions and self.fractions.isChecked()), steps)

    @staticmethod
    def applies(analysis: Analysis) -> bool:
        """Whether the view has anything to say about this chain. If not, it is hidden."""
        return True

    def fit_controls(self, analysis: Analysis) -> None:
        """Fit the controls to a new analysis."""

    def plan(self, analysis: Analysis) -> Plan:
        """Read the controls. What is returned runs on another thread, so it must touch no widget."""
        return partial(type(self).figure, analysis, self.choices())

    def choose_cell(self, source: str, target: str) -> None:
        """A cell of a heat map was clicked."""

    def choice(self, name: str, *options: str) -> QComboBox:
        box = named(QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents), name)
        box.addItems(options)
        box.currentIndexChanged.connect(self.changed)
        return box

    def state_choice(self, name: str) -> "StateBox":
        box = StateBox(name)
        box.currentIndexChanged.connect(self.changed)
        return box

    def fractions_switch(self) -> QCheckBox:
        self.fractions = named(QCheckBox("Fractions"), "Fractions", "Exact fractions, where they are short")
        self.fractions.setChecked(True)
        self.fractions.toggled.connect(self.changed)
        return self.fractions

    def number(self, name: str, low: int, high: int, value: int) -> QSpinBox:
        box = named(QSpinBox(minimum=low, maximum=high, value=value), name)
        box.setKeyboardTracking(False)
        box.valueChanged.connect(self.changed)
        return box

    def slider(self, name: str, high: int, width: int) -> Slider:
        slider = Slider(name)
        slider.setRange(0, high)
        slider.setFixedWidth(width)
        slider.valueChanged.connect(self.changed)
        return slider


class StateBox(QComboBox):
    """States by name and swatch. A choice that is no state, such as "none", has the value None."""

    def __init__(self, name: str) -> None:
        super().__init__(maxVisibleItems=20, sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setAccessibleName(name)
        self.setMinimumWidth(80)
        self.setMaximumWidth(190)
        self._offered: object = None

    @property
    def state(self) -> str | None:
        return self.currentData()

    def offer(self, states: Sequence[str], colors: dict[str, str], blank: str = "") -> None:
        """Keeps the choice if it can, and signals nothing."""
        offered = [(state, colors.get(state)) for state in states]
        if (offered, blank) == self._offered:
            return
        self._offered, chosen = (offered, blank), self.state
        with QSignalBlocker(self):
            self.clear()
            if blank:
                self.addItem(blank, None)
            for state, color in offered:
                pixmap = QPixmap(SWATCH, SWATCH)
                pixmap.fill(QColor(color or "transparent"))
                self.addItem(untinted_icon(pixmap), state, state)
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        self.show_state(chosen)

    def show_state(self, state: str | None) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(max(self.findData(state), 0))


class StartBox(StateBox):
    """Chooses the state that the long run is reckoned from, in every view at once."""

    def __init__(self, focus: ChainFocus) -> None:
        super().__init__("Start from")
        self.activated.connect(lambda: focus.start_from(self.state))

    def follow(self, analysis: Analysis) -> None:
        chain = analysis.chain
        usual = START if chain.tokens else "any state alike" if chain.observed is None else "the observed shares"
        self.offer(chain.names, analysis.colors, usual)
        self.show_state(analysis.start_state)


def untinted_icon(pixmap: QPixmap) -> QIcon:
    """One that keeps its colors when it is selected."""
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


def set_quietly(control: Any, value: float, high: int | None = None) -> None:
    with QSignalBlocker(control):
        if high is not None:
            control.setMaximum(high)
        control.setValue(value)
