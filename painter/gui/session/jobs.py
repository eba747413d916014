"""Runs work off the window's thread, and hands the results back on it."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from painter.base.errors import Canceled, PainterError
from painter.base.progress import Progress

Result = TypeVar("Result")
Failed = Callable[[str], object]


def ignore(*_: object) -> None:
    """For a result or a failure that nobody needs."""


class _Dispatcher(QObject):
    """Carries calls to the window's thread. It outlives every job, so a worker never touches a deleted object."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, call: Callable[[], object]) -> None:
        call()


_dispatcher = cache(_Dispatcher)


class _Worker:
    """One thread and its unfinished requests, each known by the flag that stops it."""

    def __init__(self) -> None:
        self.pool = ThreadPoolExecutor(1, thread_name_prefix="painter-job")
        self.wanted: set[threading.Event] = set()
        self.last: Future[None] | None = None
        self.following: Callable[[], None] | None = None
        self.closed = False

    def stop(self) -> None:
        self.following = None
        while self.wanted:
            self.wanted.pop().set()

    def close(self) -> None:
        self.closed = True
        self.stop()
        self.pool.shutdown(wait=False)


class Job(QObject):
    """One kind of work, done one request at a time. The last request wins: nothing is heard of an earlier one.

    Work takes a `Progress`, which raises `Canceled` once the request is no longer wanted. A `PainterError` goes to
    the request's `failed`, or else to the signal. Any other error is raised again on the window's thread.
    """

    progressed = Signal(float, str)
    busy_changed = Signal(bool)
    failed = Signal(str)

    def __init__(self, parent: QObject, writes: bool = False) -> None:
        super().__init__(parent)
        self.writes = writes  # files, so that the program may not end in the middle of it
        self._send = _dispatcher().sent.emit
        self._worker = worker = _Worker()
        self.destroyed.connect(lambda: worker.close())

    @property
    def busy(self) -> bool:
        return bool(self._worker.wanted)

    def start(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object] = ignore,
        failed: Failed | None = None,
    ) -> None:
        self.stream(lambda progress: [work(progress)], done, failed)

    def follow(
        self, work: Callable[[Progress], Result], done: Callable[[Result], object], failed: Failed | None = None
    ) -> None:
        """Like `start`, but running work is let finish, or nothing would be seen until a slider stopped moving."""
        if self.busy:
            self._worker.following = partial(self.start, work, done, failed)
        else:
            self.start(work, done, failed)

    def stream(
        self,
        work: Callable[[Progress], Iterable[Result]],
        each: Callable[[Result], object],
        failed: Failed | None = None,
    ) -> None:
        """Like `start`, for work that yields its results one by one."""
        was_busy = self.busy
        self._worker.stop()
        self._submit(work, each, failed, was_busy, must_run=False)

    def queue(self, work: Callable[[], Result], done: Callable[[Result], object] = ignore) -> None:
        """Work that must not be lost, such as a save. It waits its turn, and runs even if the job is closed first."""
        self._submit(lambda _: [work()], done, None, self.busy, must_run=True)

    def cancel(self) -> None:
        if self.busy:
            self._worker.stop()
            self.busy_changed.emit(False)

    def close(self) -> None:
        """Cancel, and take no more requests."""
        self._worker.close()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the work, canceled or not, came to its end in this time."""
        last = self._worker.last
        return last is None or not wait([last], seconds).not_done

    def _submit(
        self,
        work: Callable[[Progress], Iterable[Any]],
        each: Callable[[Any], object],
        failed: Failed | None,
        was_busy: bool,
        must_run: bool,
    ) -> None:
        if self._worker.closed:
            return
        stopped, send = threading.Event(), self._send

        def tell(listener: Callable[..., object], *news: object) -> None:
            send(lambda: stopped.is_set() or listener(*news))

        def progress(fraction: float, doing: str) -> None:
            if stopped.is_set():
                raise Canceled
            tell(lambda: self.progressed.emit(fraction, doing))

        def run() -> None:
            try:
                if must_run or not stopped.is_set():
                    for result in work(progress):
                        if stopped.is_set():
                            break
                        tell(each, result)
            except Canceled:
                pass
            except PainterError as error:
                tell(failed or (lambda message: self.failed.emit(message)), str(error))
            except Exception as error:
                send(partial(_raise, error))
            tell(self._finish, stopped)

        self._worker.wanted.add(stopped)
        self._worker.last = self._worker.pool.submit(run)
        if not was_busy:
            self.busy_changed.emit(True)

    def _finish(self, request: threading.Event) -> None:
        self._worker.wanted.discard(request)
        if not self.busy:
            self.busy_changed.emit(False)
            if self._worker.following:
                self._worker.following()


def _raise(error: Exception) -> None:
    raise error
