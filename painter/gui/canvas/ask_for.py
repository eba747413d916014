"""The "Ask for" popover: what the painting should have, and what it should leave out."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QWidget

from painter.base.errors import PainterError
from painter.gui.session.workspace import Workspace
from painter.gui.widgets import asking
from painter.gui.widgets.basic import PLAIN_COLORS, STRETCH, Popover, column, push_button, row, swatch_button
from painter.gui.widgets.text import label, sentence
from painter.model.color_words import checked_colors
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
        spec, shown = self._workspace.spec, self._workspace.shown
        if spec is None or shown is None:
            return
        self.setVisible(spec.photo is None)
        recipe, scene = spec.recipe, shown.painting.scene if shown.painting.has_things else None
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
        if (spec := self._workspace.spec) is None:
            return
        recipe = spec.recipe
        kinds = {each: tuple(set(getattr(recipe, each)) - {kind}) for each in SIDES}
        if kind not in getattr(recipe, side):
            kinds[side] += (kind,)
        wanted = kinds["with_things"]
        if wanted and recipe.layout != AUTO and recipe.layout not in layouts_with(wanted):
            self._workspace.adjust(**kinds, layout=AUTO)  # the later wish wins
        else:
            self._workspace.adjust(**kinds)


PALETTES = "Palettes and pictures of swatches (*.gpl *.hex *.png *.jpg *.jpeg *.gif *.webp *.svg)"
OPPOSITE = {"more": "less", "less": "more"}
HINTS = {"more": "or type a color", "less": "or type a color", "palette": "navy, coral, #f4e8c8"}


def take_palette(workspace: Workspace, path: Path) -> None:
    from painter.readers.palettes import read_palette

    try:
        workspace.adjust(palette=read_palette(path))
    except PainterError as error:
        workspace.job.failed.emit(str(error))


class ColorChoices(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.fields = {side: QLineEdit(placeholderText=hint) for side, hint in HINTS.items()}
        self.buttons = {
            (side, word): swatch_button(f"{side.capitalize()} {word}", code, partial(self._toggle, side, word))
            for side in OPPOSITE
            for word, code in PLAIN_COLORS.items()
        }
        self.trouble = label(role="note", wrap=True)
        self._clear = push_button("Clear", lambda: self._ask(more=(), less=(), palette=()), "link")
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, (side, field) in enumerate(self.fields.items()):
            title = "Only" if side == "palette" else side.capitalize()
            field.setAccessibleName(f"{title} of these colors")
            field.editingFinished.connect(partial(self._take_typed, side))
            grid.addWidget(label(title, "note"), place, 0)
            if side in OPPOSITE:
                grid.addLayout(row(row(*(self.buttons[side, word] for word in PLAIN_COLORS), gap=0), field), place, 1)
            else:
                grid.addLayout(row(field, push_button("Open a palette…", self._open, "link")), place, 1)
        self.setLayout(column(row(label("Colors", "heading"), STRETCH, self._clear), grid, self.trouble, gap=5))

    def asked(self, recipe: Recipe) -> list[str]:
        words = [f"{side} {color}" for side in OPPOSITE for color in getattr(recipe, side)]
        return words + ["in your palette"] * bool(recipe.palette)

    def follow(self) -> None:
        if (spec := self._workspace.spec) is None:
            return
        for (side, word), button in self.buttons.items():
            button.setChecked(word in getattr(spec.recipe, side))
        for side, field in self.fields.items():
            if not (field.isModified() and field.hasFocus()):  # half-typed words are left alone
                typed = (
                    word for word in getattr(spec.recipe, side) if side not in OPPOSITE or word not in PLAIN_COLORS
                )
                field.setText(", ".join(typed))
                field.setCursorPosition(0)
        self._clear.setVisible(spec.recipe.asks_for_colors)
        self.trouble.setVisible(any(field.isModified() for field in self.fields.values()) and bool(self.trouble.text()))

    def _toggle(self, side: str, word: str) -> None:
        if spec := self._workspace.spec:
            old = getattr(spec.recipe, side)
            self._choose(side, tuple(each for each in old if each != word) if word in old else (*old, word))

    def _take_typed(self, side: str) -> None:
        if (field := self.fields[side]).isModified():
            pressed = [word for (its, word), button in self.buttons.items() if its == side and button.isChecked()]
            self._choose(side, (*pressed, field.text()))

    def _choose(self, side: str, words: tuple[str, ...]) -> None:
        """The later wish wins, if a color was asked for the other way."""
        if (spec := self._workspace.spec) is None:
            return
        try:
            settings = {side: checked_colors(words)}
            if other := OPPOSITE.get(side):
                settings[other] = tuple(word for word in getattr(spec.recipe, other) if word not in settings[side])
            self._ask(**settings)
        except PainterError as error:
            self.trouble.setText(sentence(str(error)))
            self.follow()
            self.trouble.show()

    def _ask(self, **settings: tuple[str, ...]) -> None:
        self._workspace.adjust(**settings)
        self.trouble.clear()
        for field in self.fields.values():
            field.setModified(False)
        self.follow()

    def _open(self) -> None:
        popover = self.window()
        popover.close()
        if path := asking.open_path(popover.parentWidget() or popover, "Open a Palette", PALETTES):
            take_palette(self._workspace, path)
