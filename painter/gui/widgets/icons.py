"""Line icons on a 24-unit grid, drawn in the theme's colors."""

from functools import cache
from itertools import product

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QIcon, QImage, QPixmap
from PySide6.QtWidgets import QAbstractButton, QWidget

from painter.gui.widgets import theme

SIDES = (16, 32, 48)
HEART = "M12 20C5 15 3 12 3 9a4.6 4.6 0 0 1 9-1.4A4.6 4.6 0 0 1 21 9c0 3-2 6-9 11z"
LOCK_BODY = "M5 11h14v10H5z"
PATHS = {
    "back": "M15 5l-7 7 7 7",
    "forward": "M9 5l7 7-7 7",
    "down": "M5 9l7 7 7-7",
    "up": "M5 15l7-7 7 7",
    "photo": "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M15.5 9h.1",
    "play": "M7 4.5v15l12-7.5z",
    "pause": "M8 5v14M16 5v14",
    "heart": HEART,
    "kept": HEART,
    "grid": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
    "export": "M12 15V3M7.5 7.5L12 3l4.5 4.5M4 14v6h16v-6",
    "close": "M6 6l12 12M18 6L6 18",
    "pen": "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
    "brush": "M20 4l-9 9M11 13c-3-1-5 1-5 3s-1 3-3 3c4 3 10 1 8-6z",
    "wish": "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
    "undo": "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-3",
    "lock": LOCK_BODY + "M8 11V7a4 4 0 0 1 8 0v4",
    "unlock": LOCK_BODY + "M8 11V7a4 4 0 0 1 7.7-1.5",
}
FILLED = {"play", "kept"}
ACCENTED = {"kept", "lock"}


def set_icon(wearer: QAction | QAbstractButton, name: str) -> None:
    """Give an icon that `refresh` keeps in step with the theme."""
    wearer.setProperty("glyph", name)
    if wearer.icon().cacheKey() != (icon := _icon(name, theme.is_dark())).cacheKey():
        wearer.setIcon(icon)


def refresh(window: QWidget) -> None:
    for wearer in window.findChildren(QObject):
        if isinstance(wearer, QAction | QAbstractButton) and (name := wearer.property("glyph")):
            set_icon(wearer, name)


@cache
def _icon(name: str, dark: bool) -> QIcon:
    colors, icon = theme.DARK if dark else theme.LIGHT, QIcon()
    inks = {QIcon.Mode.Normal: colors.accent if name in ACCENTED else colors.text, QIcon.Mode.Disabled: colors.faint}
    for (mode, ink), side in product(inks.items(), SIDES):
        drawing = (
            f'<svg width="{side}" height="{side}" viewBox="0 0 24 24"><path d="{PATHS[name]}" stroke="{ink.name()}"'
            f' fill="{ink.name() if name in FILLED else "none"}" stroke-width="1.9" stroke-linecap="round"'
            ' stroke-linejoin="round"/></svg>'
        )
        icon.addPixmap(QPixmap(QImage.fromData(drawing.encode())), mode)
    return icon
