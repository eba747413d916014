"""The recipe on screen: the bar with Paint, and the panel of settings and locks."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QToolButton, QWidget

from painter.api.paintings.spec import SEED_FIELDS, STAGES
from painter.gui.session.preferences import prefer, preference
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.studio.previews import ThumbnailChoice, settings_for
from painter.gui.widgets import icons
from painter.gui.widgets.basic import STRETCH, action_button, column, icon_button, push_button, row
from painter.gui.widgets.controls import OPTIONS, SETTINGS, CenteredSlider, Choice, Control, Number, Option, control_for
from painter.gui.widgets.text import label
from painter.model.recipe import ALL, Stage

WITH_THUMBNAILS = ("layout", "medium", "mood")
FOLDED = ("brush", "detail", "looseness", "adventure", "start", "strokes")  # under Fine tuning
IN_VIEW = tuple(name for name in SETTINGS if name not in (*FOLDED, *SEED_FIELDS))  # so a new setting is in view
KEPT_BY_RESET = ("layout", "medium", "seed")
NOTES = {"mood": "A mood is a few samples of like color."}


class Controls(QObject):
    """Keeps one control for each setting in step with the workspace."""

    entered = Signal()  # the keyboard is free again

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.of: dict[str, Control] = {
            name: ThumbnailChoice(name, workspace, parent) if name in WITH_THUMBNAILS else control_for(name)
            for name in ("seed", *IN_VIEW, *FOLDED)
        }
        for name, control in self.of.items():
            control.chosen.connect(workspace.paint if name == "seed" else partial(self._adjust, name))
            if isinstance(control, CenteredSlider):
                control.dragged.connect(partial(self._drag, name))
                control.sliderReleased.connect(workspace.let_go)
            elif isinstance(control, Number):
                control.refused.connect(workspace.job.failed)
                control.returnPressed.connect(self.entered)
        workspace.changed.connect(self._follow)
        self._follow()

    def reset(self) -> None:
        defaults = {name: SETTINGS[name].default for name in self.of if name not in KEPT_BY_RESET}
        self._workspace.adjust(**defaults, samples=(), more=(), less=(), palette=())

    def _adjust(self, name: str, value: object) -> None:
        self._workspace.adjust(**settings_for(name, value))

    def _drag(self, name: str, value: float) -> None:
        self._workspace.drag(**{name: value})

    def _follow(self) -> None:
        spec = self._workspace.spec
        for name, control in self.of.items():
            control.setEnabled(spec is not None and (not spec.view_only or name in ("medium", "seed")))
            value = getattr(spec.recipe, name) if spec else SETTINGS[name].default
            if spec and isinstance(control, Choice) and name == "start":
                control.offer([*OPTIONS[name], *(Option(color, color) for color in spec.artist.chain.names)])
            if spec and isinstance(control, Choice) and name == "layout" and (spec.photo or spec.recipe.sketch):
                control.show_value(value, "Photo" if spec.photo else "Sketch")
            elif spec and isinstance(control, Choice) and name == "mood" and spec.recipe.samples:
                control.show_value(value, f"{len(spec.recipe.samples)} chosen")
            elif spec and isinstance(control, Choice) and name == "mood" and not spec.artist.inferred:
                control.show_value(ALL)
                control.setEnabled(False)
            elif isinstance(control, Choice) and name == "mood" and value.isdecimal():
                control.show_value(value, "A chosen mood")
            else:
                control.show_value(value)


class PaintBar(QFrame):
    def __init__(self, controls: Controls, actions: Actions) -> None:
        super().__init__()
        self.setProperty("role", "bottom")
        recipe = row(
            label(SETTINGS["seed"].label, "note"), controls.of["seed"], icon_button(actions["copy_recipe"]), STRETCH
        )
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
    """The settings that most paintings need, then the others under a fold, then the locks."""

    def __init__(self, workspace: Workspace, controls: Controls, actions: Actions) -> None:
        super().__init__()
        self._workspace, self._controls = workspace, controls
        self.fine_tuning = QWidget()
        self._labels: dict[str, QWidget] = {}
        self.fine_tuning.setLayout(self._rows(FOLDED))
        self.fold = push_button("Fine tuning", lambda: self.unfold(self.fine_tuning.isHidden()), "fold")
        self.fold.setToolTip(", ".join(SETTINGS[name].label for name in FOLDED))
        self.locks = {stage: self._lock(stage) for stage in STAGES}
        self.setLayout(
            column(
                self._rows(
                    sorted(IN_VIEW, key=lambda name: (isinstance(controls.of[name], CenteredSlider), name in NOTES))
                ),
                row(self.fold, STRETCH, icon_button(actions["reset"])),
                self.fine_tuning,
                4,
                label("Keep when painting again", "note"),
                row(*self.locks.values(), gap=2),
                gap=2,
            )
        )
        self._show_fine_tuning(preference("fine_tuning") == "yes")
        workspace.changed.connect(self._follow)
        self._follow()

    def unfold(self, shown: bool = True) -> None:
        prefer("fine_tuning", "yes" if shown else "no")
        self._show_fine_tuning(shown)

    def _show_fine_tuning(self, shown: bool) -> None:
        self.fine_tuning.setVisible(shown)
        icons.set_icon(self.fold, "down" if shown else "forward")

    def _rows(self, names: Iterable[str]) -> QGridLayout:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.setHorizontalSpacing(8)
        grid.setColumnStretch(1, 1)
        widest = max(self.fontMetrics().horizontalAdvance(SETTINGS[name].label) for name in self._controls.of)
        grid.setColumnMinimumWidth(0, widest)  # so that both grids line up
        for name in names:
            place, words, control = grid.rowCount(), label(SETTINGS[name].label, "note"), self._controls.of[name]
            words.setToolTip(control.toolTip())
            control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._labels[name] = words
            grid.addWidget(words, place, 0)
            grid.addWidget(control, place, 1)
            if name in NOTES:
                grid.addWidget(label(NOTES[name], "note", wrap=True), place + 1, 0, 1, 2)
        return grid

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
        spec = self._workspace.spec
        for part in (self._labels["photo_colors"], self._controls.of["photo_colors"]):
            part.setVisible(bool(spec and spec.photo))
        changed = sum(getattr(spec.recipe, name) != SETTINGS[name].default for name in FOLDED) if spec else 0
        self.fold.setText(f"Fine tuning ({changed} changed)" if changed else "Fine tuning")
        for stage, button in self.locks.items():
            glyph = "lock" if stage in self._workspace.locks else "unlock"
            if button.property("glyph") != glyph:
                icons.set_icon(button, glyph)
                button.setChecked(stage in self._workspace.locks)
