"""The recipe on screen: the settings that most paintings need, and the others behind a fold."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QSizePolicy, QWidget

from painter.api.paintings.spec import SEED_FIELDS, PaintingSpec
from painter.gui.session.preferences import prefer, preference
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.studio.previews import EXPLANATIONS, ThumbnailChoice, settings_for
from painter.gui.widgets import icons
from painter.gui.widgets.basic import STRETCH, action_button, column, frame, push_button, row
from painter.gui.widgets.controls import OPTIONS, SETTINGS, CenteredSlider, Choice, Control, Number, Option, control_for
from painter.gui.widgets.text import label
from painter.model.recipe import ALL, Recipe
from painter.scenes.registry import PATHS

FOLDED = ("mood", "brush", "detail", "looseness", "adventure", "start", "strokes", "seed")
IN_VIEW = ("photo_colors", *(name for name in SETTINGS if name not in (*FOLDED, *SEED_FIELDS, "photo_colors")))
PLAIN_WORDS = {  # a slider's label, and what its two ends give
    "style": ("Style", "Plain", "Like the samples"),
    "stickiness": ("Color areas", "Speckled", "Solid"),
}
UNUSED = dict.fromkeys(PATHS, ("style", "looseness")) | {"strip": ("style", "looseness", "brush", "detail")}
LABEL_WIDTH = 84


class Settings(QWidget):
    """Keeps one control for each setting in step with the workspace."""

    entered = Signal()  # the keyboard is free again

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self.of: dict[str, Control] = {}
        self._in_view, folded = self._form(IN_VIEW), self._form(FOLDED)
        folded.addRow(action_button(actions["reset"], "Reset all settings", "link"))
        self.folded = frame(folded)
        self.fold = push_button("More settings", lambda: self.unfold(self.folded.isHidden()), "fold")
        # The panel grows upward, so the fold's button stays where it is.
        self.setLayout(column(self._in_view, self.folded, self.fold, gap=4, margins=(14, 10, 11, 6)))
        self.unfold(preference("fine_tuning") == "yes")
        workspace.changed.connect(self._follow)
        self._follow()

    def reset(self) -> None:
        """All but the seeds, the edits and what is painted from."""
        names = {*self.of, "samples", "more", "less", "palette", "with_things", "without_things"} - {"seed"}
        if (spec := self._workspace.spec) and (spec.photo or spec.has_handwork):
            names -= {"layout", "with_things"}
        self._workspace.adjust(**{name: getattr(Recipe, name) for name in names})

    def unfold(self, shown: bool = True) -> None:
        prefer("fine_tuning", "yes" if shown else "no")
        self.folded.setVisible(shown)
        icons.set_icon(self.fold, "down" if shown else "up")

    def _form(self, names: tuple[str, ...]) -> QFormLayout:
        form = QFormLayout(verticalSpacing=4, fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.setContentsMargins(0, 0, 0, 0)
        for name in names:
            control = self.of[name] = self._control(name)
            words, *ends = PLAIN_WORDS.get(name, [SETTINGS[name].label])
            title = label(words, "note")
            title.setToolTip(control.toolTip())
            title.setMinimumSize(LABEL_WIDTH, control.sizeHint().height())
            legend = ends and row(label(ends[0], "note"), STRETCH, label(ends[1], "note"), gap=0)
            form.addRow(title, column(control, legend or 0, gap=0))
        return form

    def _control(self, name: str) -> Control:
        workspace = self._workspace
        control = ThumbnailChoice(name, workspace, self) if name in EXPLANATIONS else control_for(name)
        control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        control.chosen.connect(workspace.paint if name == "seed" else partial(self._adjust, name))
        if isinstance(control, CenteredSlider):
            control.dragged.connect(lambda value: workspace.drag(**{name: value}))
            control.sliderReleased.connect(workspace.let_go)
        elif isinstance(control, Number):
            control.refused.connect(workspace.job.failed)
            control.returnPressed.connect(self.entered)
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
