"""Small buttons that show a color."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QPushButton

from painter.gui.widgets.basic import push_button
from painter.gui.widgets.text import tip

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
