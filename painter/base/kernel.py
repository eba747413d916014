"""Compiles the inner loops. Importing this imports Numba, which is slow, so only kernel modules do."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function | None = None, **options: Any) -> Any:
    """A serial, cached function that frees the GIL: several run at once on a thread pool."""

    def compiled(function: Function) -> Function:
        settings: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy"} | options
        try:
            return cast(Function, njit(cache=True, **settings)(function))
        except RuntimeError:  # no folder can hold the cache
            return cast(Function, njit(**settings)(function))

    return compiled(function) if function else compiled


def step(function: Function) -> Any:
    """A part of a kernel, which only kernels call. It allocates nothing, so it needs no reference counts."""
    options: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return njit(fastmath=True, error_model="numpy", **options)(function)
