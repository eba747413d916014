"""Starts the window, and ends it cleanly."""

import os
import signal
import sys
from functools import partial
from pathlib import Path

from painter.base.process import start_quickly
from painter.gui.shell import desktop

SIGNAL_CHECK_MS = 150
SIGNALED = 128
PARTING_SECONDS = 0.25


def main() -> None:
    """For a desktop icon, which may give a file to open, and has no console to write to."""
    start_quickly()
    sys.exit(run(Path(sys.argv[1]) if sys.argv[1:] else None))


def run(path: Path | None = None) -> int:
    """The exit status: 0, 2 if no window can open, or 128 plus a signal's number."""
    try:
        app = desktop.application()
    except ImportError as error:
        print(desktop.missing_library(error), file=sys.stderr)
        return desktop.CANNOT_OPEN
    from painter.gui.session.jobs import Job
    from painter.gui.shell.messages import report
    from painter.gui.shell.window import Window

    window = Window()
    sys.excepthook = partial(report, window)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: app.exit(SIGNALED + number))
    window.startTimer(SIGNAL_CHECK_MS)  # Python sees a signal only while it runs, as it does in Window.event
    window.show()
    window.begin(path)
    status = app.exec()
    window.shut_down()
    # Whatever writes is waited for. A compiler cannot be stopped and leaves nothing behind, so it is not.
    ended = [job.wait(None if job.writes else PARTING_SECONDS) for job in window.findChildren(Job)]
    if not all(ended):
        os._exit(status)
    return status
