"""The "Ask for" popover: what the painting should have, and what it should leave out."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from painter.gui.canvas.color_choices import ColorChoices
from painter.gui.session.workspace import Workspace
from painter.gui.widgets.basic import STRETCH, column, push_button, row
from painter.gui.widgets.popover import Popover
from painter.gui.widgets.text import label
from painter.model.kinds import KINDS, kind_of, layouts_with
from painter.model.recipe import AUTO, Recipe

USUAL_KINDS = ("tree", "house", "boat", "water", "mountain", "sun", "cloud", "flowers", "bridge", "road")
ACROSS = 5
SIDES = {"with_things": "With", "without_things": "Without"}


class AskFor(Popover):
    """Each section has a `follow` that shows the recipe, and `asked`, which says in a few words what it holds."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.things, self.colors = ThingChoices(workspace), ColorChoices(workspace)
        self.sections: list[ThingChoices | ColorChoices] = [self.things, self.colors]
        self.setLayout(column(*self.sections, gap=12, margins=(14, 12, 14, 12)))
        self.setAccessibleName("Ask for")
        workspace.changed.connect(self._follow)

    def open(self, button: QWidget) -> None:
        for section in self.sections:
            section.follow()
        super().open(button)

    def asked(self, recipe: Recipe) -> list[str]:
        return [words for section in self.sections for words in section.asked(recipe)]

    def _follow(self) -> None:
        for section in self.sections if self.isVisible() else ():
            section.follow()


class ThingChoices(QWidget):
    """Kinds of thing to have and to leave out."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.buttons: dict[tuple[str, str], QPushButton] = {}
        self._grids = {side: QGridLayout() for side in SIDES}
        self._clear = push_button("Clear", lambda: workspace.adjust(with_things=(), without_things=()), "link")
        self._nothing = label("This painting has no separate things.", "note")
        self._titles = {side: label(title, "heading") for side, title in SIDES.items()}
        parts: list[QWidget | QGridLayout] = []
        for side, title in SIDES.items():
            self._grids[side].setSpacing(4)
            for kind in KINDS:
                button = self.buttons[side, kind] = push_button(kind, partial(self._toggle, side, kind), "narrow")
                button.setCheckable(True)
                button.setMinimumWidth(self.fontMetrics().horizontalAdvance("foreground") + 8)
                button.setAccessibleName(f"{title} {kind}")
                button.setParent(self)
            parts += [self._titles[side], self._grids[side]]
        self.setLayout(column(row(parts[0], STRETCH, self._clear), parts[1], 4, *parts[2:], self._nothing, gap=5))

    def asked(self, recipe: Recipe) -> list[str]:
        return [f"{title.lower()} {kind}" for side, title in SIDES.items() for kind in getattr(recipe, side)]

    def follow(self) -> None:
        setup, shown = self._workspace.setup, self._workspace.shown
        if setup is None or shown is None:
            return
        self.setVisible(setup.photo is None)
        recipe, scene = setup.recipe, shown.painting.scene if shown.painting.has_things else None
        present = {kind_of(thing.kind) for thing in scene.things} if scene else set()
        offered = {"with_things": set(USUAL_KINDS), "without_things": (present & set(KINDS)) - {"sky", "ground"}}
        if recipe.sketch:  # it shows only what is drawn
            offered["with_things"] = set()
        self._titles["with_things"].setVisible(not recipe.sketch)
        for side, grid in self._grids.items():
            chosen = getattr(recipe, side)
            kinds = sorted(offered[side] | set(chosen), key=lambda kind: (*USUAL_KINDS, *KINDS).index(kind))
            for kind in KINDS:
                button = self.buttons[side, kind]
                grid.removeWidget(button)
                button.setVisible(kind in kinds)
                button.setChecked(kind in chosen)
            for place, kind in enumerate(kinds):
                grid.addWidget(self.buttons[side, kind], *divmod(place, ACROSS))
        for kind in USUAL_KINDS:
            possible = kind in recipe.with_things or layouts_with((*recipe.with_things, kind))
            self.buttons["with_things", kind].setEnabled(bool(possible))
        self._nothing.setVisible(not offered["without_things"] and not recipe.without_things)
        self._clear.setVisible(bool(self.asked(recipe)))

    def _toggle(self, side: str, kind: str) -> None:
        if (setup := self._workspace.setup) is None:
            return
        recipe = setup.recipe
        kinds = {each: tuple(set(getattr(recipe, each)) - {kind}) for each in SIDES}
        if kind not in getattr(recipe, side):
            kinds[side] += (kind,)
        wanted = kinds["with_things"]
        if wanted and recipe.layout != AUTO and recipe.layout not in layouts_with(wanted):
            self._workspace.adjust(**kinds, layout=AUTO)  # the later wish wins
        else:
            self._workspace.adjust(**kinds)
