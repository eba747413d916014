"""The "Ask for" popover: things to add or leave out, and colors. While it is open, none of its buttons moves."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QLineEdit, QPushButton, QWidget

from painter.base.errors import PainterError
from painter.gui.canvas.selection import Selection
from painter.gui.shell.commands import Actions
from painter.gui.widgets.basic import (
    PLAIN_COLORS,
    STRETCH,
    Line,
    Popover,
    action_button,
    column,
    form,
    frame,
    grid,
    label,
    named,
    push_button,
    row,
    sentence,
    swatch_button,
)
from painter.model.edit import Edit
from painter.model.kinds import KINDS, RESTS_ON
from painter.model.recipe import Recipe

ADDED = ("tree", "bush", "house", "boat", "haystack", "rock", "sun", "cloud", "vase", "dish", "fruit")
NO_GROUND = "This painting has no {} for it. To put one anywhere, press Sketch, and then On the painting."
ACROSS = 4
LEFT_OUT = sorted(set(KINDS) - {"sky", "ground"})
HINTS = {"more": "or type a color", "less": "or type a color", "palette": "navy, coral, #f4e8c8"}
OPPOSITE = {"more": "less", "less": "more", "without_things": "with_things"}
TITLES = {"more": "More", "less": "Less", "palette": "Only"}
WISHES = ("with_things", "without_things", *TITLES)


class AskFor(Popover):
    def __init__(self, parent: QWidget, selection: Selection, actions: Actions) -> None:
        super().__init__(parent)
        self.setAccessibleName("Ask for")
        self._workspace, self.trouble = selection.workspace, Line("problem")
        self.buttons: dict[tuple[str, str], QPushButton] = {}  # those that stay down, by the recipe's field and word
        self.fields = {
            side: named(QLineEdit(placeholderText=hint), f"{TITLES[side]} of these colors")
            for side, hint in HINTS.items()
        }
        self._add = [
            named(push_button(kind, partial(selection.edit, Edit.add(kind)), "narrow"), f"Add {kind}") for kind in ADDED
        ]
        for kind in LEFT_OUT:
            button = push_button(kind, partial(self._toggle, "without_things", kind), "narrow", checkable=True)
            self.buttons["without_things", kind] = named(button, f"Leave out {kind}")
        self._kinds = grid(self.buttons.values(), ACROSS, gap=4)
        self._adding, self._leaving = (
            frame(column(label(title, "heading"), buttons, 6, gap=5))
            for title, buttons in (("Add", grid(self._add, ACROSS, gap=4)), ("Leave out", self._kinds))
        )
        opening = action_button(actions["open_palette"], "Open a palette…", "link")
        actions["open_palette"].triggered.connect(self.close)
        rows = self._swatches("more"), self._swatches("less"), row(self.fields["palette"], opening, gap=4)
        clear = push_button("Clear what was asked", lambda: self._ask(**dict.fromkeys(WISHES, ())), "link")
        foot = row(action_button(actions["flip"], "Flip the painting", "link"), STRETCH, clear)
        colors = label("Colors", "heading"), form(zip(TITLES.values(), rows, strict=True), gap=6)
        self.setLayout(column(self._adding, self._leaving, *colors, self.trouble, foot, gap=6, margins=(14, 12)))
        for side, field in self.fields.items():
            field.editingFinished.connect(partial(self._take_typed, side))
        self._workspace.changed.connect(self._follow)

    def _swatches(self, side: str) -> QLayout:
        for word, code in PLAIN_COLORS.items():
            self.buttons[side, word] = swatch_button(f"{TITLES[side]} {word}", code, partial(self._toggle, side, word))
        return row(*(self.buttons[side, word] for word in PLAIN_COLORS), 4, self.fields[side], gap=0)

    def open(self, button: QWidget) -> None:
        """What can be left out is what the painting has now."""
        scene = shown.painting.scene if (shown := self._workspace.shown) and shown.painting.has_things else None
        present = {thing.category for thing in scene.things} if scene else set()
        for kind, each in zip(ADDED, self._add, strict=True):
            each.setEnabled(not present.isdisjoint(RESTS_ON[kind]))
            each.setToolTip("" if each.isEnabled() else NO_GROUND.format(RESTS_ON[kind][0]))
        kinds = [kind for kind in LEFT_OUT if kind in (*present, *self._workspace.recipe.without_things)]
        for kind in LEFT_OUT:
            self.buttons["without_things", kind].setVisible(kind in kinds)
        for place, kind in enumerate(kinds):
            self._kinds.addWidget(self.buttons["without_things", kind], *divmod(place, ACROSS))
        self._leaving.setVisible(bool(kinds))
        self._adding.setVisible(scene is not None)
        super().open(button)

    def _asked(self, side: str) -> tuple[str, ...]:
        return getattr(self._workspace.recipe, side)

    def _follow(self) -> None:
        for (side, word), button in self.buttons.items():
            button.setChecked(word in self._asked(side))
        for side, field in self.fields.items():
            if not (field.isModified() and field.hasFocus()):  # half-typed words are left alone
                field.setText(", ".join(word for word in self._asked(side) if (side, word) not in self.buttons))
                field.setCursorPosition(0)

    def _toggle(self, side: str, word: str) -> None:
        old = self._asked(side)
        self._ask(**{side: tuple(each for each in old if each != word) if word in old else (*old, word)})

    def _take_typed(self, side: str) -> None:
        if (field := self.fields[side]).isModified():
            pressed = [word for word in self._asked(side) if (side, word) in self.buttons]
            self._ask(**{side: (*pressed, field.text())})

    def _ask(self, **settings: Any) -> None:
        """The later wish wins, if something was asked for the other way."""
        try:
            for side in OPPOSITE.keys() & settings:
                wanted, other = getattr(Recipe(**{side: settings[side]}), side), OPPOSITE[side]
                settings.setdefault(other, tuple(word for word in self._asked(other) if word not in wanted))
            self._workspace.adjust(**settings)
            self.trouble.clear()
            for field in self.fields.values():
                field.setModified(False)
        except PainterError as error:
            self.trouble.say(sentence(str(error)))
        self._follow()
