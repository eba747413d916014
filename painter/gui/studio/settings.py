"""The recipe on screen: the settings that most paintings need, and the others behind a fold."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from painter.api.paintings.spec import SEED_FIELDS, PaintingSpec
from painter.gui.session.preferences import remember_switch
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.studio.options import EXPLANATIONS, OPTIONS, SETTINGS, ThumbnailChoice, settings_for
from painter.gui.widgets.basic import STRETCH, action_button, column, fold_button, form, frame, row
from painter.gui.widgets.controls import CenteredSlider, Choice, Number, Option
from painter.model.recipe import ALL, USUAL_PHOTO_COLORS, Recipe
from painter.scenes.registry import PATHS

FOLDED = ("mood", "brush", "detail", "looseness", "adventure", "start", "strokes", "seed")
IN_VIEW = ("photo_colors", *(name for name in SETTINGS if name not in (*FOLDED, *SEED_FIELDS, "photo_colors")))
PLAIN_WORDS = {  # a slider's label, and what its two ends give
    "style": ("Style", "Plain", "Like the samples"),
    "stickiness": ("Color areas", "Speckled", "Solid"),
}
UNUSED = dict.fromkeys(PATHS, ("style", "looseness")) | {"strip": ("style", "looseness", "brush", "detail")}
MIDDLES = {"photo_colors": USUAL_PHOTO_COLORS}  # where a slider stands when its setting is left to Painter
LABEL_WIDTH = 84
Control = Choice | CenteredSlider | Number


class Settings(QWidget):
    """Keeps one control for each setting in step with the workspace."""

    entered = Signal()  # the keyboard is free again

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self.of = {name: self._control(name) for name in (*IN_VIEW, *FOLDED)}
        self._in_view, folded = (form(map(self._row, names), 4, LABEL_WIDTH) for names in (IN_VIEW, FOLDED))
        folded.addRow(action_button(actions["reset"], "Reset all settings", "link"))
        self.folded, self.fold = frame(folded), fold_button("More settings", "up")
        self.folded.hide()
        self.fold.toggled.connect(self.folded.setVisible)
        # The panel grows upward, so the fold's button stays where it is.
        self.setLayout(column(self._in_view, self.folded, self.fold, gap=4, margins=(14, 10, 11, 6)))
        remember_switch(self.fold, "fine_tuning", "no")
        workspace.changed.connect(self._follow)
        self._follow()

    def reset(self) -> None:
        """All but the seeds, the edits and what is painted from."""
        names = {*self.of, "samples", "more", "less", "palette", "with_things", "without_things"} - {"seed"}
        if (spec := self._workspace.spec) and (spec.photo or spec.has_handwork):
            names -= {"layout", "with_things"}
        self._workspace.adjust(**{name: getattr(Recipe, name) for name in names})

    def _row(self, name: str) -> tuple[str, QLayout]:
        words, *ends = PLAIN_WORDS.get(name, [SETTINGS[name].label])
        return words, column(self.of[name], row(ends[0], STRETCH, ends[1], gap=0) if ends else 0, gap=0)

    def _control(self, name: str) -> Control:
        workspace, declared = self._workspace, SETTINGS[name]
        if name in EXPLANATIONS:
            control: Control = ThumbnailChoice(name, workspace, self)
        elif name in OPTIONS:
            control = Choice(declared.label, OPTIONS[name], declared.help)
        elif declared.kind is float:
            control = CenteredSlider(replace(declared, default=MIDDLES.get(name, declared.default)))
            control.dragged.connect(lambda value: workspace.drag(**{name: value}))
            control.sliderReleased.connect(workspace.let_go)
        else:
            control = Number(declared)
            control.refused.connect(workspace.job.failed)
            control.returnPressed.connect(self.entered)
        control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        control.chosen.connect(workspace.paint if name == "seed" else partial(self._adjust, name))
        return control

    def _adjust(self, name: str, value: object) -> None:
        self._workspace.adjust(**settings_for(name, value))

    def _follow(self) -> None:
        spec = self._workspace.spec
        recipe = spec.recipe if spec else Recipe()
        self._in_view.setRowVisible(0, bool(spec and spec.photo))
        changed = sum(getattr(recipe, name) != SETTINGS[name].default for name in FOLDED if name != "seed")
        self.fold.setText("More settings" + f" ({changed} changed)" * bool(changed))
        unused = UNUSED.get(recipe.layout, ()) + ("detail",) * bool(recipe.strokes)
        for name, control in self.of.items():
            applies = name in ("medium", "seed") or not (spec and spec.view_only)
            control.setEnabled(bool(spec) and applies and name not in unused)
            if spec and isinstance(control, Choice):
                self._show_choice(name, control, spec)
            else:
                control.show_value(getattr(recipe, name))

    def _show_choice(self, name: str, control: Choice, spec: PaintingSpec) -> None:
        recipe, words = spec.recipe, ""
        value = getattr(recipe, name)
        if name == "start":
            colors = dict.fromkeys((*spec.artist.chain.names, *recipe.more, *recipe.palette))
            control.offer([*OPTIONS[name], *(Option(color, color) for color in colors)])
        elif name == "layout":
            words = "Photo" if spec.photo else "Sketch" if recipe.sketch else ""
        elif name == "mood" and (recipe.samples or spec.artist.inferred):
            words = f"{len(recipe.samples)} chosen" if recipe.samples else "A chosen mood" * value.isdecimal()
        elif name == "mood":
            value = ALL
            control.setEnabled(False)
        control.show_value(value, words)
