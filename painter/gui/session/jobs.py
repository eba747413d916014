"""Runs work off the window's thread, and hands the results back on it."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache, partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from painter.base.errors import Canceled, PainterError
from painter.base.progress import Progress

Result = TypeVar("Result")
Work = Callable[[Progress], Result]
Take = Callable[[Result], object]
Call = Callable[[], object]


def ignore(*_: object) -> None:
    """For a result or a failure that nobody needs."""


def delayed(parent: QObject, milliseconds: int, call: Call) -> QTimer:
    """A timer that makes the call once it has not been started again for this long."""
    timer = QTimer(parent, singleShot=True, interval=milliseconds)
    timer.timeout.connect(call)
    return timer


class _Dispatcher(QObject):
    """Carries calls to the window's thread. It outlives every job, so a worker never touches a deleted object."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, call: Call) -> None:
        call()


_dispatcher = cache(_Dispatcher)


class Job(QObject):
    """One kind of work, done one request at a time. The last request wins: nothing is heard of an earlier one.

    Work takes a `Progress`, which raises `Canceled` once the request is no longer wanted. A `PainterError` goes to
    the request's `failed`, or else to the signal. Any other error is raised again on the window's thread.
    """

    progressed = Signal(float, str)
    busy_changed = Signal(bool)
    failed = Signal(str)
    _following: Call | None = None
    _closed = False

    def __init__(self, parent: QObject, writes: bool = False) -> None:
        super().__init__(parent)
        self.writes = writes  # files, so that the program may not end in the middle of it
        self._send = _dispatcher().sent.emit
        self._pool = ThreadPoolExecutor(1, thread_name_prefix="painter-job")
        self._wanted: set[object] = set()  # the requests that are neither finished nor canceled
        self._last: list[Future[None]] = []
        self.destroyed.connect(lambda: self.close())  # a bound method would be disconnected first

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    def start(self, work: Work[Result], done: Take[Result] = ignore, failed: Take[str] | None = None) -> None:
        self.stream(lambda progress: [work(progress)], done, failed)

    def follow(self, work: Work[Result], done: Take[Result], failed: Take[str] | None = None) -> None:
        """Like `start`, but running work is let finish, or nothing would be seen until a slider stopped moving."""
        self._following = partial(self.start, work, done, failed)
        if not self.busy:
            self._following()

    def queue(self, work: Callable[[], Result], done: Take[Result] = ignore) -> None:
        """Work that must not be lost, such as a save. It waits its turn, and runs even if the job is closed first."""
        self.stream(lambda _: [work()], done, queued=True)

    def stream(
        self, work: Work[Iterable[Result]], each: Take[Result], failed: Take[str] | None = None, queued: bool = False
    ) -> None:
        """Like `start`, for work that yields its results one by one."""
        request, was_busy = object(), self.busy

        def tell(listener: Callable[..., object], *news: object) -> None:
            self._send(lambda: request in self._wanted and listener(*news))

        def progress(fraction: float, doing: str) -> None:
            if request not in self._wanted:
                raise Canceled
            tell(lambda: self.progressed.emit(fraction, doing))

        def run() -> None:
            try:
                for result in work(progress) if queued or request in self._wanted else ():
                    if request not in self._wanted:
                        break
                    tell(each, result)
            except Canceled:
                pass
            except PainterError as error:
                tell(failed or (lambda message: self.failed.emit(message)), str(error))
            finally:
                tell(self._finish, request)

        if self._closed:
            return
        if not queued:
            self._stop()
        self._wanted.add(request)
        self._last = [self._pool.submit(run)]
        self._last[0].add_done_callback(lambda ended: self._send(ended.result))
        if not was_busy:
            self.busy_changed.emit(True)

    def cancel(self) -> None:
        if self.busy:
            self._stop()
            self.busy_changed.emit(False)

    def close(self) -> None:
        """Cancel, and take no more requests."""
        self._closed = True
        self._stop()
        self._pool.shutdown(wait=False)

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the work, canceled or not, came to its end in this time."""
        return not wait(self._last, seconds).not_done

    def _stop(self) -> None:
        self._following = None
        self._wanted.clear()

    def _finish(self, request: object) -> None:
        self._wanted.discard(request)
        if not self.busy:
            self.busy_changed.emit(False)
            if self._following:
                self._following()
