"""The labels, buttons, rows and columns that every panel is made of. None of them reads users' words as markup."""

import math
from collections.abc import Iterable, Mapping
from functools import partial
from html import escape
from typing import Any, TypeVar

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QColor, QCursor, QFontMetricsF, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QFrame,
    QGridLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QWidget,
)

from painter.gui.session.jobs import Call
from painter.gui.widgets import theme


def label(words: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label that is never rich text. Roles are title, heading, note and problem."""
    made = QLabel(words, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def tip(words: str) -> str:
    """For a tooltip, which has no plain mode."""
    return f"<span style='white-space: pre-wrap'>{escape(words)}</span>" if words else ""


def sentence(message: str) -> str:
    """An error's message as a sentence. One that opens with a file's name is left as it is."""
    first = message.partition(" ")[0]
    opened = message[0].upper() + message[1:] if first.isalpha() and first.islower() else message
    return opened if opened.endswith((".", "?")) else f"{opened}."


STRETCH = None
Item = QWidget | QLayout | str | int | None
Widget = TypeVar("Widget", bound=QWidget)


def _box(
    way: QBoxLayout.Direction,
    *items: Item,
    gap: int = 8,
    margins: tuple[int, ...] = (0, 0),
    growing: Iterable[int] = (),
) -> QBoxLayout:
    """A number among the items is that much space, and words are a note.

    The `margins` are across and down, or left, top, right and bottom. The items at the `growing` places share the room.
    """
    box = QBoxLayout(way)
    box.setSpacing(gap)
    box.setContentsMargins(*(2 * margins)[:4])
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(label(item, "note") if isinstance(item, str) else item)
    for place in growing:
        box.setStretch(place, 1)
    return box


row = partial(_box, QBoxLayout.Direction.LeftToRight)
column = partial(_box, QBoxLayout.Direction.TopToBottom)


def form(rows: Iterable[tuple[str, Any]], gap: int, label_width: int = 0) -> QFormLayout:
    """Each field after its words, which are level with its first control and share that one's tooltip."""
    made = QFormLayout(verticalSpacing=gap, fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    made.setContentsMargins(0, 0, 0, 0)
    for words, field in rows:
        first = field
        if isinstance(field, QLayout) and (item := field.itemAt(0)):
            first = item.widget()
        title = label(words, "note")
        title.setToolTip(first.toolTip())
        title.setMinimumSize(label_width, first.sizeHint().height())
        made.addRow(title if words else "", field)
    return made


def grid(widgets: Iterable[QWidget], across: int, gap: int = 0) -> QGridLayout:
    made = QGridLayout()
    made.setSpacing(gap)
    for place, widget in enumerate(widgets):
        made.addWidget(widget, *divmod(place, across))
    made.setColumnStretch(across, 1)
    return made


def frame(layout: QLayout, role: str = "", width: int = 0) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    if width:
        made.setFixedWidth(width)
    return made


def named(widget: Widget, name: str, help: str = "", role: str = "", tabbed: bool = False) -> Widget:
    """Gives it a name for screen readers, a tooltip, and its role in the style sheet.

    If `tabbed`, it takes the focus only by Tab, so that after a click Space still paints.
    """
    widget.setAccessibleName(name)
    widget.setToolTip(help)
    widget.setProperty("role", role or widget.property("role"))
    if tabbed:
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def push_button(words: str, clicked: Call, role: str = "", help: str = "", checkable: bool = False) -> QPushButton:
    button = named(QPushButton(words, autoDefault=False), words.strip(), help, role, tabbed=True)
    button.setCheckable(checkable)
    button.clicked.connect(lambda: clicked())
    return button


def fold_button(words: str, closed: str) -> QPushButton:
    """It is checked while the fold is open. `closed` is its glyph until then."""
    button = push_button(words, lambda: None, "fold", checkable=True)
    button.toggled.connect(lambda on: theme.set_icon(button, "down" if on else closed))
    theme.set_icon(button, closed)
    return button


def action_button(action: QAction, words: str = "", role: str = "") -> QPushButton:
    """With no words, it shows the action's icon alone."""
    button = push_button(" " * bool(words and action.icon()) + words, action.trigger, role if words else "glyph")
    button.setAccessibleName(words or action.iconText())

    def follow() -> None:
        button.setCheckable(action.isCheckable())
        button.setIcon(action.icon())
        button.setToolTip(action.toolTip())
        button.setEnabled(action.isEnabled())
        button.setChecked(action.isChecked())

    action.changed.connect(follow)
    follow()
    return button


def glyph_button(glyph: str, name: str, clicked: Call) -> QPushButton:
    theme.set_icon(button := push_button("", clicked, "glyph"), glyph)
    return named(button, name, name)


def dialog_buttons(dialog: QDialog, verb: str) -> tuple[QDialogButtonBox, QPushButton]:
    """Cancel, and the button that accepts, in the platform's order."""
    box = QDialogButtonBox()
    box.addButton("Cancel", box.ButtonRole.RejectRole).setAutoDefault(False)
    accept = box.addButton(verb, box.ButtonRole.AcceptRole)
    accept.setProperty("role", "primary")
    accept.setDefault(True)
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box, accept


def pop_up_menu(parent: QWidget, at: QPoint, items: Mapping[str, Call], empty: str = "") -> None:
    """`empty` is what it says if there are no items."""
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    for words, chosen in items.items():
        menu.addAction(words, chosen)
    if not items:
        menu.addAction(empty).setEnabled(False)
    menu.popup(parent.mapToGlobal(at))


def toggle_full_screen(window: QWidget) -> None:
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)


class Line(QLabel):
    """One line of plain text, which is cut short rather than widen the window."""

    def __init__(self, role: str = "note", alignment: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, alignment=alignment | Qt.AlignmentFlag.AlignVCenter)
        self.setProperty("role", role)

    def say(self, words: str, more: str = "") -> None:
        self.setText(" ".join(words.split()))
        self.setToolTip(tip(more or words))

    def sizeHint(self) -> QSize:
        """At a fractional scale, a label's own is a little short of its text."""
        width = math.ceil(QFontMetricsF(self.font()).horizontalAdvance(self.text()))
        return super().sizeHint().expandedTo(QSize(width, 0))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        words = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), words)


class Floating(QFrame):
    """Tools that lie over a picture, and keep the pointer from it."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setLayout(layout)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)


GAP = 6


class Popover(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # or a click on its button would open it again

    def open(self, button: QWidget) -> None:
        """Under the button if the window has room there, and else over it."""
        self.adjustSize()
        if pressed := QApplication.widgetAt(QCursor.pos()):  # which will not hear that the pointer has left
            pressed.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
            pressed.update()
        corner, room = button.mapToGlobal(QPoint()), button.window().geometry()
        top = corner.y() + button.height() + GAP
        if top + self.height() > room.bottom():
            top = corner.y() - GAP - self.height()
        self.move(max(min(corner.x(), room.right() - self.width()), room.left()), max(top, room.top()))
        self.show()


SIDE = 20  # as style.qss shows it
PLAIN_COLORS = {
    "red": "#c8402f",
    "orange": "#e88a3c",
    "gold": "#ecc74e",
    "green": "#5c9447",
    "teal": "#2f8c8c",
    "blue": "#4a7fc4",
    "purple": "#8466b0",
    "pink": "#eba6b4",
}


def swatch_button(name: str, code: str, clicked: Call) -> QPushButton:
    button, patch = push_button("", clicked, "swatch", checkable=True), QPixmap(SIDE, SIDE)
    patch.fill(QColor(code))
    button.setIcon(patch)
    return named(button, name, tip(name))
