"""Checks and groups arrays. Each is checked once, as the data that holds it is built, so kernels need not."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from painter.base.errors import PainterError

Array = NDArray[Any]


def checked(values: Any, what: str, dtype: DTypeLike, shape: tuple[int | None, ...], low: float, high: float) -> Array:
    """A read-only, contiguous array of this type and shape (None is any length), with values in range."""
    array = np.asarray(values)
    if array.ndim != len(shape) or any(want not in (None, got) for want, got in zip(shape, array.shape, strict=True)):
        raise PainterError(f"{what} has the wrong shape, {array.shape}")
    if array.size and array.dtype.kind not in ("biuf" if np.dtype(dtype).kind == "f" else "biu"):
        raise PainterError(f"{what} holds the wrong kind of value, {array.dtype}")
    if array.size and not low <= array.min() <= array.max() <= high:
        raise PainterError(f"{what} must lie between {low:g} and {high:g}")
    array = np.ascontiguousarray(array, dtype).view()
    array.flags.writeable = False
    return array


def hold(owner: object, field: str, dtype: DTypeLike, shape: tuple[int | None, ...], low: float, high: float) -> None:
    """Check one field of a frozen dataclass in place."""
    what = f"{type(owner).__name__}.{field}".lower()
    vars(owner)[field] = checked(getattr(owner, field), what, dtype, shape, low, high)


def record(*groups: str) -> np.dtype:
    """A dtype from groups of fields, each a NumPy type and then names. "3f4" is three of float32."""
    return np.dtype([(name, kind) for kind, *names in map(str.split, groups) for name in names], align=True)


def grouped(keys: Array, count: int = 0) -> tuple[Array, Array]:
    """The places sorted by key, and where each key's begin, for at least `count` keys."""
    starts = np.cumsum([0, *np.bincount(keys, minlength=count)])
    return np.argsort(keys, kind="stable").astype(np.int32), starts


def row_shares(weights: Array) -> Array:
    """Each row scaled to sum to 1."""
    return weights / weights.sum(1, keepdims=True)


def thinned(values: Any, most: int) -> Any:
    """At most this many of them, evenly spaced."""
    return values[:: len(values) // most + 1]


def box(left: float, top: float, right: float, bottom: float) -> Array:
    """Its corners, clockwise from the top left."""
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float64)
