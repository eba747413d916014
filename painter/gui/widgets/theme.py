"""The window's colors and line icons, in light and dark. Widgets that paint themselves ask `colors()` each time."""

import sys
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QColor, QFont, QIcon, QImage, QPalette, QPixmap
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

ART = Path(__file__).parents[1] / "art"
SMALLEST_POINTS = 9.5


@dataclass(frozen=True)
class Colors:
    panel: QColor  # behind controls and charts
    surround: QColor  # behind the painting
    raised: QColor  # buttons, fields and cards
    hover: QColor
    line: QColor
    text: QColor
    muted: QColor
    faint: QColor  # what is disabled
    accent: QColor
    on_accent: QColor


def _colors(codes: str) -> Colors:
    return Colors(*map(QColor, codes.split()))


LIGHT = _colors("#f8f7f5 #e5e4e1 #ffffff #eceae6 #dad8d3 #22211f #6a6762 #b0ada7 #bc4a26 #ffffff")
DARK = _colors("#202123 #151617 #2c2d30 #37383c #3a3c40 #eae8e5 #a0a1a5 #606267 #e8875f #1d120d")


def is_dark() -> bool:
    return QApplication.palette().window().color().lightnessF() < 0.5


def colors() -> Colors:
    return DARK if is_dark() else LIGHT


def apply(window: QWidget, dark: bool) -> None:
    """Dress a window and its dialogs. Labels take a `role` of title, heading or note; buttons, of primary or quiet.

    The sheet is the window's, since Qt restyles each widget once for every ancestor when the application's changes.
    """
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    chosen = DARK if dark else LIGHT
    if not window.styleSheet():
        app.setStyle("Fusion")
        app.setFont(_font(app.font()))
    elif chosen is colors():
        return
    app.setPalette(_palette(chosen))
    names = {name: color.name() for name, color in vars(chosen).items()}
    points = app.font().pointSizeF()
    sizes = {"small": f"{points * 0.9:.1f}pt", "large": f"{points * 1.15:.1f}pt", "title": f"{points * 1.45:.1f}pt"}
    names |= {"pressed": chosen.accent.darker(112).name(), "veil": f"#db{chosen.panel.name()[1:]}"}
    sheet = Template((ART / "style.qss").read_text(encoding="utf-8"))
    window.setStyleSheet(sheet.substitute(names | sizes, art=ART.as_posix()))
    for wearer in window.findChildren(QObject):
        if isinstance(wearer, QAction | QAbstractButton) and (name := wearer.property("glyph")):
            set_icon(wearer, name)


def _font(font: QFont) -> QFont:
    if sys.platform == "linux":  # whose fallback, DejaVu Sans, is very wide
        font.setFamilies(["Inter", font.family()])
    font.setPointSizeF(max(font.pointSizeF(), SMALLEST_POINTS))
    return font


def _palette(chosen: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(chosen.raised, chosen.panel)
    for color, roles in (
        (chosen.raised, (role.Base, role.Button, role.ToolTipBase)),
        (chosen.panel, (role.Window, role.AlternateBase)),
        (chosen.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.line, (role.Mid,)),
        (chosen.accent, (role.Highlight, role.Accent, role.Link)),
        (chosen.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, color)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, chosen.faint)
    return palette


# Icons are paths on a grid of 24 units.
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
    """Give an icon that `apply` keeps in step with the theme."""
    wearer.setProperty("glyph", name)
    if wearer.icon().cacheKey() != (icon := _icon(name, is_dark())).cacheKey():
        wearer.setIcon(icon)


@cache
def _icon(name: str, dark: bool) -> QIcon:
    colors, icon = DARK if dark else LIGHT, QIcon()
    inks = {QIcon.Mode.Normal: colors.accent if name in ACCENTED else colors.text, QIcon.Mode.Disabled: colors.faint}
    for (mode, ink), side in product(inks.items(), SIDES):
        drawing = (
            f'<svg width="{side}" height="{side}" viewBox="0 0 24 24"><path d="{PATHS[name]}" stroke="{ink.name()}"'
            f' fill="{ink.name() if name in FILLED else "none"}" stroke-width="1.9" stroke-linecap="round"'
            ' stroke-linejoin="round"/></svg>'
        )
        icon.addPixmap(QPixmap(QImage.fromData(drawing.encode())), mode)
    return icon
