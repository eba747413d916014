"""Starts Qt with Painter's name and icon on the desktop, or says plainly why it cannot. Imports no Qt until then."""

import ctypes
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platformdirs import user_data_path

from painter.base.errors import PainterError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

SWITCH_SECONDS = 0.0005  # how long the window waits for the interpreter while a job holds it; Python's own is 5 ms
CANNOT_OPEN = 2
DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libx11-xcb1 libxkbcommon-x11-0 libxcb-cursor0"
    " libxcb-icccm4 libxcb-keysyms1 libxcb-randr0 libxcb-shape0 libxcb-sync1 libxcb-xfixes0"
)
COMMAND_LINE = "The command line works without a window: see `painter --help`."


def application() -> "QApplication":
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    sys.setswitchinterval(SWITCH_SECONDS)
    earlier = qInstallMessageHandler(_guard)
    app = QApplication.instance() or QApplication(sys.argv[:1])
    qInstallMessageHandler(earlier)
    assert isinstance(app, QApplication)
    introduce(app)
    return app


def missing_library(cause: object) -> str:
    return (
        f"Painter cannot open its window, because a system library is missing ({cause}).\n"
        f"On Debian or Ubuntu, install what Qt needs with:\n\n    sudo apt install {DEBIAN_PACKAGES}\n\n{COMMAND_LINE}"
    )


def _guard(kind: Any, context: Any, message: str) -> None:
    """Qt's message handler while it starts. Its own advice names the wrong library, so that is not passed on."""
    if kind.name == "QtFatalMsg":
        print(_diagnosis(message), file=sys.stderr, flush=True)
        os._exit(CANNOT_OPEN)  # Qt aborts as soon as this returns


def _diagnosis(message: str) -> str:
    from PySide6.QtCore import QLibraryInfo

    if sys.platform != "linux" or os.environ.get("QT_QPA_PLATFORM", "xcb") != "xcb":
        return f"Painter cannot open its window. {message.strip()}\n{COMMAND_LINE}"
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if display:
        try:
            ctypes.CDLL(str(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")))
        except OSError as error:
            return missing_library(error)
    cause = f"the display {display} does not answer" if display else "there is no display"
    return f"Painter cannot open its window: {cause}.\nRun it on a desktop, or through `ssh -X`. {COMMAND_LINE}"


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
