"""Says plainly why a window cannot open, where Qt would abort. Imports no Qt until it is asked to guard."""

import ctypes
import os
import sys
from pathlib import Path
from typing import Any

CANNOT_OPEN = 2
DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libx11-xcb1 libxkbcommon-x11-0 libxcb-cursor0"
    " libxcb-icccm4 libxcb-keysyms1 libxcb-randr0 libxcb-shape0 libxcb-sync1 libxcb-xfixes0"
)
COMMAND_LINE = "The command line works without a window: see `painter --help`."


def missing_library(cause: object) -> str:
    return (
        f"Painter cannot open its window, because a system library is missing ({cause}).\n"
        f"On Debian or Ubuntu, install what Qt needs with:\n\n    sudo apt install {DEBIAN_PACKAGES}\n\n{COMMAND_LINE}"
    )


def guard(kind: Any, context: Any, message: str) -> None:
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
