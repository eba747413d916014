"""Keeps the window's memory near what it uses. Only glibc needs telling: it holds on to what large pictures free."""

import ctypes
import platform

from PySide6.QtCore import QObject

from painter.gui.session.jobs import Job, delayed

GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_ARENA_MAX, HEAPS = -8, 1
REST_MS = 10_000  # longer than a look at one painting, since the next would have to fetch its memory again


def share_one_heap() -> None:
    """Each job's thread would otherwise keep a heap as large as its largest picture."""
    if GLIBC:
        GLIBC.mallopt(M_ARENA_MAX, HEAPS)


def give_back() -> None:
    if GLIBC:
        GLIBC.malloc_trim(0)


def give_back_at_rest(window: QObject) -> None:
    """Whenever none of the window's jobs has started or ended for a while."""
    jobs, trimming = window.findChildren(Job), Job(window)
    rest = delayed(window, REST_MS, lambda: trimming.queue(give_back))
    for job in jobs:
        job.busy_changed.connect(lambda: rest.start())
