"""The recipe on screen: the bar with Paint, and the panel of finer controls and locks."""

from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QToolButton, QWidget

from painter.api.setup import ROLLS, STAGES
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.widgets import icons
from painter.gui.widgets.basic import STRETCH, action_button, column, icon_button, row
from painter.gui.widgets.controls import SETTINGS, Choice, Dial, Number, control_for
from painter.gui.widgets.text import label
from painter.model.recipe import ALL, Stage

IN_BAR = ("layout", "medium", "seed")
IN_PANEL = tuple(name for name in SETTINGS if name not in (*IN_BAR, *ROLLS))


class Controls(QObject):
    """Keeps one control for each setting in step with the workspace."""

    entered = Signal()  # the keyboard is free again

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.of = {name: control_for(name) for name in (*IN_BAR, *IN_PANEL)}
        for name, control in self.of.items():
            control.chosen.connect(workspace.paint if name == "seed" else partial(self._adjust, name))
            if isinstance(control, Dial):
                control.dragged.connect(partial(self._drag, name))
                control.sliderReleased.connect(workspace.let_go)
            elif isinstance(control, Number):
                control.refused.connect(workspace.job.failed)
                control.returnPressed.connect(self.entered)
        workspace.changed.connect(self._follow)
        self._follow()

    def reset(self) -> None:
        self._workspace.adjust(**{name: SETTINGS[name].default for name in IN_PANEL}, samples=())

    def _adjust(self, name: str, value: object) -> None:
        self._workspace.adjust(**{name: value}, **({"samples": ()} if name == "mood" else {}))

    def _drag(self, name: str, value: float) -> None:
        self._workspace.drag(**{name: value})

    def _follow(self) -> None:
        setup = self._workspace.setup
        for name, control in self.of.items():
            control.setEnabled(setup is not None and (not setup.foreign or name in ("medium", "seed")))
            value = getattr(setup.recipe, name) if setup else SETTINGS[name].default
            if setup and isinstance(control, Choice) and name == "layout" and setup.photo:
                control.show_value(value, "Photo")
            elif setup and isinstance(control, Choice) and name == "mood" and setup.recipe.samples:
                control.show_value(value, f"{len(setup.recipe.samples)} chosen")
            elif setup and isinstance(control, Choice) and name == "mood" and not setup.artist.inferred:
                control.show_value(ALL)
                control.setEnabled(False)
            else:
                control.show_value(value)


class PaintBar(QFrame):
    def __init__(self, controls: Controls, actions: Actions) -> None:
        super().__init__()
        self.setProperty("role", "bottom")
        recipe = row(gap=6)
        for name in IN_BAR:
            recipe.addWidget(label(SETTINGS[name].label, "note"))
            recipe.addWidget(controls.of[name])
            recipe.addSpacing(8)
        recipe.addStretch(1)
        controls.of["seed"].setFixedWidth(self.fontMetrics().horizontalAdvance("8" * 8) + 16)
        self.paint = action_button(actions["paint"], "Paint", "primary")
        self.paint.setObjectName("paint")
        painting = row(icon_button(actions["back"]), self.paint, icon_button(actions["forward"]), gap=6)
        keeping = row(
            STRETCH,
            action_button(actions["variations"], "Variations"),
            action_button(actions["keep"], "Keep"),
            action_button(actions["export"], "Export…"),
        )
        grid = QGridLayout(self)
        grid.setContentsMargins(14, 9, 14, 9)
        for place, (part, stretch) in enumerate([(recipe, 1), (painting, 0), (keeping, 1)]):
            grid.addLayout(part, 0, place)
            grid.setColumnStretch(place, stretch)


class Adjustments(QWidget):
    def __init__(self, workspace: Workspace, controls: Controls, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setHorizontalSpacing(10)
        grid.setColumnStretch(1, 1)
        for place, name in enumerate(sorted(IN_PANEL, key=lambda name: isinstance(controls.of[name], Dial))):
            words = label(SETTINGS[name].label, "note")
            words.setToolTip(SETTINGS[name].help)
            controls.of[name].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(words, place, 0)
            grid.addWidget(controls.of[name], place, 1)
        self.locks = {stage: self._lock(stage) for stage in STAGES}
        heading = row(label("Style", "heading"), STRETCH, icon_button(actions["reset"]))
        self.setLayout(
            column(heading, grid, 8, label("Keep when painting again", "note"), row(*self.locks.values(), gap=2), gap=2)
        )
        workspace.changed.connect(self._follow)
        self._follow()

    def _lock(self, stage: Stage) -> QToolButton:
        words = SETTINGS[f"{stage}_seed"].label
        button = QToolButton()
        button.setText(words)
        button.setCheckable(True)
        button.setProperty("role", "lock")
        button.setAccessibleName(f"Lock {words.lower()}")
        button.setToolTip(f"Lock the {words.lower()}: Paint changes only what is not locked")
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        button.toggled.connect(partial(self._workspace.lock, stage))
        return button

    def _follow(self) -> None:
        for stage, button in self.locks.items():
            glyph = "lock" if stage in self._workspace.locks else "unlock"
            if button.property("glyph") != glyph:
                icons.dress(button, glyph)
                button.setChecked(stage in self._workspace.locks)
