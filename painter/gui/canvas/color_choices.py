"""The part of "Ask for" that is about color: more of some, less of others, or only those of a palette."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from painter.base.errors import PainterError
from painter.gui.session.workspace import Workspace
from painter.gui.widgets import asking
from painter.gui.widgets.basic import STRETCH, column, push_button, row
from painter.gui.widgets.swatches import PLAIN_COLORS, swatch_button
from painter.gui.widgets.text import label, sentence
from painter.model.color_words import checked_colors
from painter.model.recipe import Recipe

OPPOSITE = {"more": "less", "less": "more"}
HINTS = {"more": "or type a color", "less": "or type a color", "palette": "navy, coral, #f4e8c8"}


def take_palette(workspace: Workspace, path: Path) -> None:
    from painter.readers.text.palettes import read_palette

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
                grid.addLayout(row(field, push_button("Open a .gpl…", self._open, "link")), place, 1)
        self.setLayout(column(row(label("Colors", "heading"), STRETCH, self._clear), grid, self.trouble, gap=5))

    def asked(self, recipe: Recipe) -> list[str]:
        words = [f"{side} {color}" for side in OPPOSITE for color in getattr(recipe, side)]
        return words + ["in your palette"] * bool(recipe.palette)

    def follow(self) -> None:
        if (setup := self._workspace.setup) is None:
            return
        for (side, word), button in self.buttons.items():
            button.setChecked(word in getattr(setup.recipe, side))
        for side, field in self.fields.items():
            if not (field.isModified() and field.hasFocus()):  # half-typed words are left alone
                typed = (
                    word for word in getattr(setup.recipe, side) if side not in OPPOSITE or word not in PLAIN_COLORS
                )
                field.setText(", ".join(typed))
                field.setCursorPosition(0)
        self._clear.setVisible(setup.recipe.asks_for_colors)
        self.trouble.setVisible(any(field.isModified() for field in self.fields.values()) and bool(self.trouble.text()))

    def _toggle(self, side: str, word: str) -> None:
        if setup := self._workspace.setup:
            old = getattr(setup.recipe, side)
            self._choose(side, tuple(each for each in old if each != word) if word in old else (*old, word))

    def _take_typed(self, side: str) -> None:
        if (field := self.fields[side]).isModified():
            pressed = [word for (its, word), button in self.buttons.items() if its == side and button.isChecked()]
            self._choose(side, (*pressed, field.text()))

    def _choose(self, side: str, words: tuple[str, ...]) -> None:
        """The later wish wins, if a color was asked for the other way."""
        if (setup := self._workspace.setup) is None:
            return
        try:
            settings = {side: checked_colors(words)}
            if other := OPPOSITE.get(side):
                settings[other] = tuple(word for word in getattr(setup.recipe, other) if word not in settings[side])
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
        if path := asking.open_path(popover.parentWidget() or popover, "Open a Palette", "Palettes (*.gpl)"):
            take_palette(self._workspace, path)
