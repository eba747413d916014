"""The "Ask for" popover: things to add or leave out, and colors. While it is open, none of its buttons moves."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QLayout, QLineEdit, QPushButton, QWidget

from painter.base.errors import PainterError
from painter.gui.canvas.selection import Selection
from painter.gui.session.workspace import Workspace
from painter.gui.shell.commands import Actions
from painter.gui.widgets import asking
from painter.gui.widgets.basic import (
    PLAIN_COLORS,
    STRETCH,
    Call,
    Line,
    Popover,
    action_button,
    column,
    form,
    frame,
    grid,
    named,
    push_button,
    row,
    swatch_button,
)
from painter.gui.widgets.text import label, sentence
from painter.model.edit import Edit
from painter.model.kinds import KINDS, RESTS_ON, kind_of
from painter.model.recipe import Recipe

ADDED = ("tree", "bush", "house", "boat", "haystack", "rock", "sun", "cloud")
NO_GROUND = "This painting has no {} for it. To put one anywhere, press Sketch, and then On the painting."
ACROSS = 4
PALETTES = "Palettes and pictures of swatches (*.gpl *.hex *.png *.jpg *.jpeg *.gif *.webp *.svg)"
OPPOSITE = {"more": "less", "less": "more", "without_things": "with_things"}
TITLES = {"more": "More", "less": "Less", "palette": "Only"}
WISHES = ("with_things", "without_things", *TITLES)


def take_palette(workspace: Workspace, path: Path) -> None:
    from painter.readers.palettes import read_palette

    try:
        workspace.adjust(palette=read_palette(path))
    except PainterError as error:
        workspace.job.failed.emit(str(error))


class AskFor(Popover):
    def __init__(self, parent: QWidget, workspace: Workspace, selection: Selection, actions: Actions) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.buttons: dict[tuple[str, str], QPushButton] = {}  # those that stay down, by the recipe's field and word
        self._add = {kind: _kind_button("Add", kind, partial(selection.edit, Edit.add(kind))) for kind in ADDED}
        self._adding, self._leaving = _section("Add", self._add.values()), QWidget()
        self.trouble = Line("problem")
        self.fields: dict[str, QLineEdit] = {}
        colors = form([(title, self._color_row(side)) for side, title in TITLES.items()], gap=6)
        clear = push_button("Clear what was asked", lambda: self._ask(**dict.fromkeys(WISHES, ())), "link")
        foot = row(action_button(actions["flip"], "Flip the painting", "link"), STRETCH, clear)
        parts = self._adding, label("Colors", "heading"), colors, self.trouble, foot
        self._column = column(*parts, gap=6, margins=(14, 12))
        self.setLayout(self._column)
        self.setAccessibleName("Ask for")
        workspace.changed.connect(self._follow)

    def _color_row(self, side: str) -> QLayout:
        field = self.fields[side] = named(
            QLineEdit(placeholderText="or type a color"), f"{TITLES[side]} of these colors"
        )
        field.editingFinished.connect(partial(self._take_typed, side))
        if side == "palette":
            field.setPlaceholderText("navy, coral, #f4e8c8")
            return row(field, push_button("Open a palette…", self._open_palette, "link"), gap=4)
        for word, code in PLAIN_COLORS.items():
            self.buttons[side, word] = swatch_button(f"{TITLES[side]} {word}", code, partial(self._toggle, side, word))
        return row(*(self.buttons[side, word] for word in PLAIN_COLORS), 4, field, gap=0)

    def open(self, button: QWidget) -> None:
        """What can be left out is what the painting has now."""
        scene = shown.painting.scene if (shown := self._workspace.shown) and shown.painting.has_things else None
        present = {kind_of(thing.kind) for thing in scene.things} & set(KINDS) if scene else set()
        for kind, each in self._add.items():
            each.setEnabled(not present.isdisjoint(RESTS_ON[kind]))
            each.setToolTip("" if each.isEnabled() else NO_GROUND.format(RESTS_ON[kind][0]))
        kinds = sorted(present.union(self._recipe.without_things) - {"sky", "ground"})
        leaving = {
            ("without_things", kind): _kind_button("Leave out", kind, partial(self._toggle, "without_things", kind))
            for kind in kinds
        }
        self.buttons = {key: each for key, each in self.buttons.items() if key[0] in TITLES} | leaving
        self._leaving.hide()
        self._leaving.deleteLater()
        self._leaving = _section("Leave out", leaving.values())
        self._column.insertWidget(1, self._leaving)
        self._leaving.setVisible(bool(kinds))
        self._adding.setVisible(scene is not None)
        self._follow()
        super().open(button)

    @property
    def _recipe(self) -> Recipe:
        return self._workspace.spec.recipe if self._workspace.spec else Recipe()

    def _follow(self) -> None:
        for (side, word), button in self.buttons.items():
            button.setChecked(word in getattr(self._recipe, side))
        for side, field in self.fields.items():
            if not (field.isModified() and field.hasFocus()):  # half-typed words are left alone
                field.setText(
                    ", ".join(word for word in getattr(self._recipe, side) if (side, word) not in self.buttons)
                )
                field.setCursorPosition(0)

    def _toggle(self, side: str, word: str) -> None:
        old = getattr(self._recipe, side)
        self._ask(**{side: tuple(each for each in old if each != word) if word in old else (*old, word)})

    def _take_typed(self, side: str) -> None:
        if (field := self.fields[side]).isModified():
            pressed = [word for word in getattr(self._recipe, side) if (side, word) in self.buttons]
            self._ask(**{side: (*pressed, field.text())})

    def _ask(self, **settings: Any) -> None:
        """The later wish wins, if something was asked for the other way."""
        try:
            for side in OPPOSITE.keys() & settings:
                wanted, other = getattr(Recipe(**{side: settings[side]}), side), OPPOSITE[side]
                settings.setdefault(other, tuple(word for word in getattr(self._recipe, other) if word not in wanted))
            self._workspace.adjust(**settings)
            self.trouble.clear()
            for field in self.fields.values():
                field.setModified(False)
        except PainterError as error:
            self.trouble.say(sentence(str(error)))
        self._follow()

    def _open_palette(self) -> None:
        self.close()
        if path := asking.open_path(self.parentWidget() or self, "Open a Palette", PALETTES):
            take_palette(self._workspace, path)


def _kind_button(verb: str, kind: str, clicked: Call) -> QPushButton:
    return named(push_button(kind, clicked, "narrow", checkable=verb != "Add"), f"{verb} {kind}")


def _section(title: str, buttons: Iterable[QWidget]) -> QWidget:
    return frame(column(label(title, "heading"), grid(buttons, ACROSS, gap=4), 6, gap=5))
