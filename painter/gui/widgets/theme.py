"""The window's colors, in light and dark. Widgets that paint themselves ask `colors()` each time."""

import sys
from dataclasses import dataclass
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget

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
    if window.styleSheet() and chosen is colors():
        return
    if not window.styleSheet():
        app.setStyle("Fusion")
        app.setFont(_font(app.font()))
    app.setPalette(_palette(chosen))
    names = {name: color.name() for name, color in vars(chosen).items()}
    points = app.font().pointSizeF()
    sizes = {"small": f"{points * 0.9:.1f}pt", "large": f"{points * 1.15:.1f}pt", "title": f"{points * 1.45:.1f}pt"}
    names |= {"pressed": chosen.accent.darker(112).name(), "veil": f"#db{chosen.panel.name()[1:]}"}
    sheet = Template((ART / "style.qss").read_text(encoding="utf-8"))
    window.setStyleSheet(sheet.substitute(names | sizes, art=ART.as_posix()))


def _font(system: QFont) -> QFont:
    font = QFont(system)
    if sys.platform == "linux":  # whose fallback, DejaVu Sans, is very wide
        font.setFamilies(["Inter", system.family()])
    font.setPointSizeF(max(system.pointSizeF(), SMALLEST_POINTS))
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
