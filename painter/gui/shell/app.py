"""Starts the window, and ends it cleanly."""

import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from painter.base import precompiling
from painter.gui.shell import desktop

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

SWITCH_SECONDS = 0.0005  # how long the window waits for the interpreter while a job holds it; Python's own is 5 ms
COLLECT_AFTER = 10_000  # new objects; at Python's own 700, the collector takes a tenth of a launch
SIGNAL_CHECK_MS = 150
SIGNALED = 128
PARTING_SECONDS = 0.25


def main() -> None:
    """For a desktop icon, which may give a file to open, and has no console to write to."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Painter shares out the cores itself
    precompiling.enable()
    sys.exit(run(Path(sys.argv[1]) if sys.argv[1:] else None))


def run(path: Path | None = None) -> int:
    """The exit status: 0, 2 if no window can open, or 128 plus a signal's number."""
    try:
        app = application()
    except ImportError as error:
        print(desktop.missing_library(error), file=sys.stderr)
        return desktop.CANNOT_OPEN
    from PySide6.QtCore import QTimer

    from painter.gui.session.jobs import Job
    from painter.gui.shell.messages import report
    from painter.gui.shell.window import Window

    window = Window()
    sys.excepthook = partial(report, window)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: app.exit(SIGNALED + number))
    waking = QTimer(window, interval=SIGNAL_CHECK_MS)  # Python sees a signal only while it runs
    waking.timeout.connect(lambda: None)
    waking.start()
    window.show()
    window.begin(path)
    status = app.exec()
    window.shut_down()
    # Whatever writes is waited for. A compiler cannot be stopped and leaves nothing behind, so it is not.
    ended = [job.wait(None if job.writes else PARTING_SECONDS) for job in window.findChildren(Job)]
    if not all(ended):
        os._exit(status)
    return status


def application() -> "QApplication":
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    from painter.gui.shell.memory import share_one_heap

    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(COLLECT_AFTER)
    share_one_heap()
    earlier = qInstallMessageHandler(desktop.guard)
    app = QApplication.instance() or QApplication(sys.argv[:1])
    qInstallMessageHandler(earlier)
    assert isinstance(app, QApplication)
    desktop.introduce(app)
    return app
