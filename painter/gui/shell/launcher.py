"""Gives the window its own name and icon on the desktop, rather than Python's."""

import ctypes
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from painter.base.errors import PainterError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

DESKTOP_ID = "painter"
ICON = Path(__file__).parents[1] / "art" / "icon.svg"
ENTRY = """[Desktop Entry]
Type=Application
Name=Painter
Comment=Paint new pictures from an artist's color Markov chain
Exec={python} -m painter open %f
Icon={icon}
Terminal=false
Categories=Graphics;2DGraphics;
StartupWMClass=Painter
NoDisplay={hidden}
"""


def introduce(app: "QApplication") -> None:
    from PySide6.QtGui import QIcon

    app.setApplicationName("Painter")
    app.setDesktopFileName(DESKTOP_ID)
    app.setWindowIcon(QIcon(str(ICON)))
    if sys.platform == "win32":  # or the taskbar files the window under Python
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("Painter.Studio")
    elif app.platformName().startswith("wayland"):  # which takes a window's name and icon only from its entry
        with suppress(OSError):
            if not _entry().exists() or "NoDisplay=true" in _entry().read_text("utf-8", "replace"):
                _write_entry(hidden=True)


def add_to_menu() -> Path:
    if sys.platform in ("win32", "darwin"):
        raise PainterError("this is for Linux; here, make a shortcut to painter-studio, which is beside painter")
    return _write_entry(hidden=False)


def _entry() -> Path:
    return user_data_path() / "applications" / f"{DESKTOP_ID}.desktop"


def _write_entry(hidden: bool) -> Path:
    python = re.sub(r'["`$\\]', r"\\\g<0>", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    _entry().parent.mkdir(parents=True, exist_ok=True)
    _entry().write_bytes(os.fsencode(ENTRY.format(python=f'"{python}"', icon=ICON, hidden=str(hidden).lower())))
    return _entry()
