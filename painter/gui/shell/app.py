"""Starts the window, and ends it cleanly."""

import gc
import os
import signal
import sys
import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from painter.base import precompiling
from painter.gui.shell import display, launcher

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from painter.gui.shell.window import Window

SWITCH_SECONDS = 0.0005  # how long the window waits for the interpreter while a job holds it; Python's own is 5 ms
COLLECT_AFTER = 10_000  # new objects; at Python's own 700, the collector takes a tenth of a launch
SIGNAL_CHECK_MS = 150
SIGNALED = 128
PARTING_SECONDS = 0.5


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
        print(display.missing_library(error), file=sys.stderr)
        return display.CANNOT_OPEN
    from PySide6.QtCore import QTimer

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
    _wait_for_jobs(window, status)
    return status


def application() -> "QApplication":
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    _tune_interpreter()
    earlier = qInstallMessageHandler(display.guard)
    app = QApplication.instance() or QApplication(sys.argv[:1])
    qInstallMessageHandler(earlier)
    assert isinstance(app, QApplication)
    launcher.introduce(app)
    return app


def _tune_interpreter() -> None:
    from painter.gui.shell.memory import share_one_heap

    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(COLLECT_AFTER)
    share_one_heap()


def _wait_for_jobs(window: "Window", status: int) -> None:
    """Whatever writes is waited for. A compiler cannot be stopped and leaves nothing behind, so it is not."""
    from painter.gui.session.jobs import Job

    jobs = window.findChildren(Job)
    for job in jobs:
        if job.writes:
            job.wait()
    deadline = time.monotonic() + PARTING_SECONDS
    if not all(job.wait(max(deadline - time.monotonic(), 0)) for job in jobs):
        os._exit(status)
