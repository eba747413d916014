"""Compiles the inner loops. Importing this imports Numba, which is slow, so only kernel modules do.

Arithmetic follows IEEE 754, so that a result is the same on every processor.

A kernel allocates nothing, so it needs no reference counts: its caller gives it the arrays to fill.

Compiling is most of the time of a first painting. It is cheapest for a kernel that is always called with the same
types, takes few arrays (a structured array counts as one), and works on one number at a time: each kind of assignment
to a slice or NumPy function in a kernel is compiled too.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from numba import njit, types

from painter.base.kernel_cache import KernelCache

_compiled: Any = partial(njit, error_model="numpy", no_cfunc_wrapper=True, _nrt=False)


def kernel(function: Callable[..., Any], *also_from: str, **options: Any) -> Any:
    """A serial, cached function that frees the GIL: several run at once on a thread pool.

    It compiles again after a change to its module or to anything that the module imports. `also_from` names more
    modules that its code comes from. `options` are Numba's.
    """
    dispatcher = _compiled(function, nogil=True, **options)
    with suppress(RuntimeError):  # no folder can hold the cache
        dispatcher._cache = KernelCache(function, *also_from)
    return dispatcher


def step(function: Callable[..., Any]) -> Any:
    """A part of a kernel, which only kernels call."""
    dispatcher = _compiled(function, no_cpython_wrapper=True, forceinline=True)
    compile_for = dispatcher.compile
    # Numba would compile it once more for each constant that a kernel passes to it.
    dispatcher.compile = lambda signature: compile_for(tuple(map(types.unliteral, signature)))
    return dispatcher


@step
def clamped(value: Any, high: Any) -> Any:
    """Between 0 and `high`."""
    return 0 if value < 0 else high if value > high else value


@step
def spanned(one: float, other: float, margin: float, size: int) -> range:
    """Along a side of this size, the pixels whose centers lie between two places, or within a margin of them."""
    return range(int(clamped(min(one, other) - margin + 0.5, size)), int(clamped(max(one, other) + margin + 0.5, size)))
