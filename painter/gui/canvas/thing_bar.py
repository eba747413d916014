"""The few buttons that appear beside a selected thing."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QFrame, QGridLayout, QWidget

from painter.gui.canvas.selection import Selection, VisibleThing
from painter.gui.widgets.asking import answered
from painter.gui.widgets.basic import PLAIN_COLORS, Popover, column, push_button, row, swatch_button
from painter.gui.widgets.text import label
from painter.model.edit import Edit

GAP = 12
ACROSS, MOST_OWN = 8, 32


class ThingBar(QFrame):
    def __init__(self, parent: QWidget, selection: Selection) -> None:
        super().__init__(parent)
        self._selection = selection
        self.name = label(role="heading")
        self.reroll = push_button("Another", self._reroll, "quiet")
        self.color = push_button("Color", self._offer_colors, "quiet")
        self.remover = push_button("Remove", self.remove, "quiet")
        self.reroll.setToolTip("Reroll: draw another one in its place")
        self.color.setToolTip("Give it another color")
        self.remover.setToolTip("Take it out of the painting (Delete)")
        self.setLayout(row(self.name, 6, self.reroll, self.color, self.remover, gap=0, margins=(12, 3, 3, 3)))
        self.setProperty("role", "floating")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()

    def place(self, shown: VisibleThing, box: QRectF) -> None:
        """Under the selected thing's box, or else over it, or else just inside it."""
        parent = self.parentWidget()
        assert parent
        self.name.setText(shown.thing.kind.capitalize())
        self.reroll.setVisible(self._selection.can_reroll)
        self.adjustSize()
        room, box = parent.size() - self.size(), box & QRectF(parent.rect())
        tops = box.bottom() + GAP, box.top() - GAP - self.height()
        top = next((top for top in tops if 0 <= top <= room.height()), room.height() - GAP)
        self.move(min(max(round(box.center().x() - self.width() / 2), 0), room.width()), round(top))
        self.show()

    def remove(self) -> None:
        if shown := self._selection.shown:
            self._selection.edit(Edit.remove(shown.thing.id))

    def _reroll(self) -> None:
        if shown := self._selection.shown:
            self._selection.edit(Edit.reroll(shown.thing.id))

    def _offer_colors(self) -> None:
        mapped, shown = self._selection.map, self._selection.shown
        if mapped is None or shown is None:
            return
        popover, palette = Popover(self), mapped.painting.palette
        popover.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def choose(code: str | None) -> None:
            popover.close()
            if code is None:
                dialog = QColorDialog(QColor(*shown.thing.color), self.window())
                dialog.setWindowTitle(f"Paint the {shown.thing.kind} in")
                code = dialog.currentColor().name() if answered(dialog) else None
            if code:
                self._selection.edit(Edit.recolor(shown.thing.id, code))

        def swatches(colors: dict[str, str]) -> QGridLayout:
            grid = QGridLayout()
            grid.setSpacing(0)
            for place, (name, code) in enumerate(colors.items()):
                button = swatch_button(name, code, partial(choose, code), checkable=False)
                grid.addWidget(button, *divmod(place, ACROSS))
            grid.setColumnStretch(ACROSS, 1)
            return grid

        own = swatches(dict(list(palette.hex.items())[:MOST_OWN]))
        other = push_button("Any color…", partial(choose, None), "link")
        parts = label("This painting's", "note"), own, label("Others", "note"), swatches(PLAIN_COLORS), other
        popover.setLayout(column(*parts, gap=4, margins=(10, 8, 10, 8)))
        popover.open(self.color)
