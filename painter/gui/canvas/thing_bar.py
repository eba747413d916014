"""The buttons beside the selected thing, which edit it."""

import math
from functools import partial

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLayout

from painter.gui.canvas.selection import Selection, VisibleThing
from painter.gui.canvas.view import Canvas
from painter.gui.widgets import asking
from painter.gui.widgets.basic import (
    PLAIN_COLORS,
    Floating,
    Popover,
    column,
    grid,
    pop_up_menu,
    push_button,
    row,
    swatch_button,
)
from painter.gui.widgets.controls import Slider
from painter.gui.widgets.text import label
from painter.model.edit import Edit

GAP = 12
TIPS = {
    "Another": "Draw another one in its place",
    "Color": "Give it another color",
    "Copy": "Put a copy beside it",
    "Flip": "Mirror it, left to right",
    "Behind": "Send it behind something that it touches",
    "Remove": "Take it out of the painting (Delete)",
}
COPY_SHIFT = 0.25  # the most of the canvas's width by which a copy is set aside
ACROSS, MOST_OWN = 8, 32


class ThingBar(Floating):
    def __init__(self, canvas: Canvas, selection: Selection) -> None:
        self.name = label(role="heading")
        self.buttons = {
            words: push_button(words, partial(self._press, words), "quiet", help) for words, help in TIPS.items()
        }
        super().__init__(row(9, self.name, 6, *self.buttons.values(), gap=0))
        self._canvas, self._selection = canvas, selection
        self.setParent(canvas)
        self.hide()

    def place(self, shown: VisibleThing, box: QRectF) -> None:
        """Under the selected thing's box, or else over it, or else just inside it."""
        self.name.setText(shown.thing.kind.capitalize())
        self.buttons["Another"].setVisible(self._canvas.workspace.paintable)
        for words in ("Copy", "Behind"):
            self.buttons[words].setVisible(shown.movable)
        self.adjustSize()
        room, box = self._canvas.size() - self.size(), box & QRectF(self._canvas.rect())
        tops = box.bottom() + GAP, box.top() - GAP - self.height()
        top = next((top for top in tops if 0 <= top <= room.height()), room.height() - GAP)
        self.move(min(max(round(box.center().x() - self.width() / 2), 0), room.width()), round(top))
        self.show()

    def _press(self, words: str) -> None:
        mapped, shown, edit = self._selection.map, self._selection.shown, self._selection.edit
        if mapped is None or shown is None:
            return
        name, box = shown.thing.id, shown.box
        if words == "Color":
            self._offer_colors(shown, mapped.painting.palette.hex)
        elif words == "Behind":
            others = mapped.behind(shown.thing).items()
            items = {f"Behind the {kind}": partial(edit, Edit.behind(name, other)) for kind, other in others}
            pop_up_menu(self.buttons[words], QPoint(0, self.height()), items, "It is in front of nothing")
        elif words == "Copy":  # toward the middle, where there is room
            edit(Edit.copy(name, math.copysign(min(box.width(), COPY_SHIFT), 0.5 - box.center().x()), 0))
        else:
            edit({"Another": Edit.reroll, "Flip": Edit.flip, "Remove": Edit.remove}[words](name))

    def _offer_colors(self, shown: VisibleThing, own: dict[str, str]) -> None:
        popover, help = Popover(self), "How far it goes toward the color that you click"
        popover.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        strength = Slider("Strength", help, "filled", minimum=10, maximum=100, value=100)

        def choose(code: str | None = None) -> None:
            share = strength.value() / 100
            popover.close()
            if code := code or asking.color(self, f"Paint the {shown.thing.kind} in", QColor(*shown.thing.color)):
                self._selection.edit(Edit.recolor(shown.thing.id, code, share))

        def swatches(colors: dict[str, str]) -> QLayout:
            items = list(colors.items())[:MOST_OWN]
            return grid((swatch_button(name, code, partial(choose, code), False) for name, code in items), ACROSS)

        other = push_button("Any color…", choose, "link")
        parts = row("Strength", strength), "This painting's", swatches(own), "Others", swatches(PLAIN_COLORS), other
        popover.setLayout(column(*parts, gap=4, margins=(10, 8)))
        popover.open(self.buttons["Color"])
