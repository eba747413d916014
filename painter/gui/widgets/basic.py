"""Short ways to build the rows, columns and buttons that every panel is made of."""

import math
from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QColor, QCursor, QFontMetricsF, QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from painter.gui.widgets import icons
from painter.gui.widgets.text import tip

STRETCH = None
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
Item = QWidget | QLayout | int | None
Margins = tuple[int, int, int, int]
Box = TypeVar("Box", bound=QBoxLayout)


def row(*items: Item, gap: int = 8, margins: Margins = (0, 0, 0, 0)) -> QHBoxLayout:
    """A number among the items is that much space."""
    return _filled(QHBoxLayout(), items, gap, margins)


def column(*items: Item, gap: int = 8, margins: Margins = (0, 0, 0, 0)) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margins)


def _filled(box: Box, items: tuple[Item, ...], gap: int, margins: Margins) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(*margins)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def grid(widgets: Iterable[QWidget], across: int, gap: int = 0) -> QGridLayout:
    made = QGridLayout()
    made.setSpacing(gap)
    for place, widget in enumerate(widgets):
        made.addWidget(widget, *divmod(place, across))
    made.setColumnStretch(across, 1)
    return made


def frame(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    """The content at its full width, with a scroll bar only when the window is too low for it."""
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def push_button(words: str, clicked: Callable[[], object], role: str = "") -> QPushButton:
    """Like every button here, it takes the focus only by Tab, so that after a click Space still paints."""
    button = QPushButton(words)
    button.setProperty("role", role)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setAutoDefault(False)
    button.setAccessibleName(words.strip())
    button.clicked.connect(lambda: clicked())
    return button


def action_button(action: QAction, words: str, role: str = "") -> QPushButton:
    button = push_button(f" {words}" if action.property("glyph") else words, action.trigger, role)
    button.setCheckable(action.isCheckable())

    def follow() -> None:
        button.setIcon(action.icon())
        button.setToolTip(action.toolTip())
        button.setEnabled(action.isEnabled())
        button.setChecked(action.isChecked())

    action.changed.connect(follow)
    follow()
    return button


def icon_button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setProperty("role", "quiet")
    button.setDefaultAction(action)
    button.setAccessibleName(action.iconText())
    return button


def glyph_action(parent: QWidget, glyph: str, words: str, triggered: Callable[[], object]) -> QAction:
    action = QAction(words, parent)
    icons.set_icon(action, glyph)
    action.triggered.connect(lambda: triggered())
    return action


def dialog_buttons(dialog: QDialog, verb: str) -> tuple[QDialogButtonBox, QPushButton]:
    """Cancel, and the button that accepts, in the platform's order."""
    box = QDialogButtonBox()
    box.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
    accept = QPushButton(verb)
    accept.setProperty("role", "primary")
    box.addButton(accept, QDialogButtonBox.ButtonRole.AcceptRole)
    accept.setDefault(True)
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box, accept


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
        return (
            super()
            .sizeHint()
            .expandedTo(QSize(math.ceil(QFontMetricsF(self.font()).horizontalAdvance(self.text())), 0))
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        words = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), words)


GAP = 6


class Popover(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setProperty("role", "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # or a click on its button would open it again

    def open(self, button: QWidget) -> None:
        """Under the button if the window has room there, and else over it."""
        self.adjustSize()
        if pressed := QApplication.widgetAt(QCursor.pos()):  # which will not hear that the pointer has left
            pressed.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        corner, room = button.mapToGlobal(QPoint()), button.window().geometry()
        top = corner.y() + button.height() + GAP
        if top + self.height() > room.bottom():
            top = corner.y() - GAP - self.height()
        self.move(max(min(corner.x(), room.right() - self.width()), room.left()), max(top, room.top()))
        self.show()


SIDE = 20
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


def swatch_button(name: str, code: str, clicked: Callable[[], object], checkable: bool = True) -> QPushButton:
    button, patch = push_button("", clicked, "swatch"), QPixmap(SIDE, SIDE)
    patch.fill(QColor(code))
    button.setIcon(QIcon(patch))
    button.setIconSize(QSize(SIDE, SIDE))
    button.setCheckable(checkable)
    button.setAccessibleName(name)
    button.setToolTip(tip(name))
    return button
