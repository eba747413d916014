"""Works the window as a user would. The benchmarks, the tests and the screenshot all use this."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtCore import QEvent, QEventLoop, QMimeData, QObject, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from painter.api.artists.library import DEFAULT_ARTIST
from painter.base.process import tune_memory
from painter.gui.canvas.view import Canvas
from painter.gui.session.jobs import Job
from painter.gui.shell.desktop import application
from painter.gui.shell.window import BareWindow, Window

POLL_MS = 1
PATIENCE_SECONDS = 120  # enough to compile every kernel


def wait_until(condition: Callable[[], object]) -> None:
    """Runs a real event loop, which leaves the interpreter to the jobs while it waits."""
    deadline, loop, timer = time.monotonic() + PATIENCE_SECONDS, QEventLoop(), QTimer(interval=POLL_MS)
    timer.timeout.connect(loop.quit)
    timer.start()
    try:
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError("the window never came to the state that was awaited")
            loop.exec()
    finally:
        timer.stop()  # a traceback can keep it, and a running timer that another thread collects is a crash


def pause(seconds: float) -> None:
    end = time.monotonic() + seconds
    wait_until(lambda: time.monotonic() > end)
    QApplication.processEvents()  # under load, the time can pass before the loop has turned once


def own_threads() -> set[threading.Thread]:
    """All but the few workers that the whole process shares."""
    return {thread for thread in threading.enumerate() if not thread.name.startswith("painter-part")}


def working(*parts: QObject) -> bool:
    return any(job.busy for part in parts for job in part.findChildren(Job))


def settle(window: BareWindow) -> None:
    """Until no job is running, and the canvas is still."""
    QApplication.processEvents()
    canvas, busy = window.findChild(Canvas), list[Job]()

    def settled() -> bool:
        if not any(job.busy for job in busy):  # searching the window is slow, so it waits for those found before
            busy[:] = [job for job in window.findChildren(Job) if job.busy]
        return not busy and (canvas is None or not (canvas.playhead.revealing or canvas.settling.isActive()))

    wait_until(settled)
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def drop(window: Window, target: QWidget, paths: Sequence[Path]) -> None:
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(path) for path in paths])
    at = QPointF(target.mapTo(window, target.rect().center()))
    rest = Qt.DropAction.CopyAction, dragged, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window, QDragEnterEvent(at.toPoint(), *rest))
    QApplication.sendEvent(window, QDropEvent(at, *rest))


def open_window(artist: str = DEFAULT_ARTIST, size: tuple[int, int] = (1280, 720)) -> Window:
    window = Window()
    window.showNormal()  # on a small screen it opens maximized, and would ignore the size
    QApplication.processEvents()
    window.resize(*size)
    window.activateWindow()
    window.restorer.begin(artist)
    settle(window)
    return window


def close_window(window: BareWindow) -> None:
    for dialog in window.findChildren(QDialog):
        dialog.done(0)
    window.shut_down()
    for job in window.findChildren(Job):
        job.wait()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@contextmanager
def fresh_window(artist: str = DEFAULT_ARTIST, size: tuple[int, int] = (1280, 720)) -> Iterator[Window]:
    """With a home folder of its own, and on no screen unless QT_QPA_PLATFORM names one."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application()
    tune_memory()
    with TemporaryDirectory() as home, patch.dict(os.environ, PAINTER_HOME=home):
        window = open_window(artist, size)
        try:
            yield window
        finally:
            close_window(window)
