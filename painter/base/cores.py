"""Spreads work over the processor's cores."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
_WAIT_SECONDS = 0.2
_worker, _pool = threading.local(), ThreadPoolExecutor(thread_name_prefix="painter-part")
_blas_lock, _blas_limits = threading.Lock(), list[Any]()


def count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    threads: int | None = None,
    waiting: Callable[[], None] = lambda: None,
) -> Iterator[Result]:
    """Results in order. Only a few run ahead, so memory stays level and leaving the loop stops the work.

    `waiting` is called now and then while a result is slow to come, and may raise to stop the work.
    """
    threads, left = threads or count(), threading.Event()
    pending: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(threads, "painter-core", setattr, (_worker, "unwanted", left))

    def first() -> Result:
        while not wait([pending[0]], _WAIT_SECONDS).done:
            waiting()
        return pending.popleft().result()

    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 2 * threads:
                yield first()
        while pending:
            yield first()
    finally:
        left.set()
        pool.shutdown(cancel_futures=True)


def together(work: Callable[[int], None], parts: int) -> None:
    """Does the numbered parts of a short job at the same time, on this thread if no other has begun them."""
    others = {part: _pool.submit(work, part) for part in range(1, parts)}
    work(0)
    for part, other in others.items():
        work(part) if other.cancel() else other.result()


def unwanted() -> threading.Event:
    """For slow work under `spread`: it is set once nobody waits for the result."""
    return getattr(_worker, "unwanted", None) or threading.Event()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For many small matrix products, between which BLAS's own threads would spin. It may nest or overlap."""
    with _blas_lock:
        _blas_limits.append(_thread_pools().limit(limits=1, user_api="blas"))
    try:
        yield
    finally:
        with _blas_lock:
            _blas_limits.pop().restore_original_limits()


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
