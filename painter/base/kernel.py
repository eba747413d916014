"""Compiles the inner loops. Importing this imports Numba, which is slow, so only kernel modules do."""

import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])
_BLAS = "scipy.linalg.cython_blas"

# Numba imports all of SciPy's linear algebra just to see that it is there. That is a tenth of a short command's
# time, and no kernel uses it, so it is hidden for that one look.
if _BLAS not in sys.modules:
    sys.modules[_BLAS] = cast(ModuleType, None)
    try:
        import_module("numba.np.arraymath")
    finally:
        del sys.modules[_BLAS]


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
