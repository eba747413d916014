"""Compiles the inner loops. Importing this imports Numba, which is slow, so only kernel modules do.

Arithmetic follows IEEE 754 unless a kernel asks for `fastmath`, so that a result is the same on every processor.

A kernel allocates nothing, so it needs no reference counts: its caller gives it the arrays to fill.

Compiling is most of the time of a first painting. It is cheapest for a kernel that is always called with the same
types, takes few arrays (a structured array counts as one), and works on one number at a time: each kind of assignment
to a slice or NumPy function in a kernel is compiled too.
"""

import re
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from numba import njit, types
from numba.core.runtime import rtsys

from painter.base import precompiling
from painter.base.kernel_cache import CacheFiles, source_checksum

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_COMPILING = threading.RLock()  # so that no thread takes the files that another has yet to sign for damaged ones

used: dict[str, list[tuple]] = {}
"""The argument types that each kernel has been called with, in the order of first use."""


def kernel(function: Callable[..., Any] | None = None, *, also_from: str | None = None, **options: Any) -> Any:
    """A serial, cached function that frees the GIL: several run at once on a thread pool.

    It compiles again after a change to its module or to anything that the module imports. `also_from` names one more
    module that its code comes from. `options` are Numba's.
    """
    if function is None:
        return partial(kernel, also_from=also_from, **options)
    options = _OPTIONS | {"nogil": True} | options
    try:
        dispatcher: Any = njit(cache=True, **options)(function)
    except RuntimeError:  # no folder can hold the cache
        return njit(**options)(function)
    name = f"{function.__module__}:{function.__qualname__}"
    file_name = re.sub("[<>]", "", f"{Path(function.__code__.co_filename).stem}.{function.__qualname__}")
    checksum = source_checksum(function.__module__, *([also_from] if also_from else []))
    files, load_or_compile = CacheFiles(Path(dispatcher.stats.cache_path), file_name, checksum), dispatcher.compile

    def compile_checked(signature: tuple) -> Any:
        signature = _without_constants(signature)
        with _COMPILING:
            if signature in dispatcher.signatures:
                return load_or_compile(signature)
            try:
                if precompiling.active and not files.valid():
                    precompiling.active.wait_for(name)
                if not files.valid():
                    files.discard()
                entry_point = load_or_compile(signature)
                if dispatcher.stats.cache_misses[signature]:
                    files.sign_new()
            except OSError:  # Windows refuses a file that another process holds. It may be stale, so do without.
                dispatcher._cache.disable()
                entry_point = load_or_compile(signature)
            used.setdefault(name, []).append(signature)
        return entry_point

    dispatcher.compile = compile_checked
    dispatcher._cache.load_overload = partial(_load_cached, dispatcher._cache)
    return dispatcher


def _load_cached(cache: Any, signature: tuple, context: Any) -> Any:
    """Numba would first import its whole compiler, which takes 0.12 s. Machine code needs only the runtime."""
    rtsys.initialize(context)
    return cache._load_overload(signature, context)


def step(function: Callable[..., Any]) -> Any:
    """A part of a kernel, which only kernels call."""
    dispatcher: Any = njit(**_OPTIONS, no_cpython_wrapper=True, forceinline=True)(function)
    compile_for = dispatcher.compile
    dispatcher.compile = lambda signature: compile_for(_without_constants(signature))
    return dispatcher


def _without_constants(signature: tuple) -> tuple:
    """Numba would compile a function once more for each constant that a kernel passes to it."""
    return tuple(map(types.unliteral, signature))
