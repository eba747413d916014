"""Turns the model's dataclasses into JSON and flat arrays, and back, led by their fields' types.

Like values are stored together, one column for each field, so 100,000 samples take a few lists and one array.
The types come from the code and never from the file, and each class checks itself as it is built.
"""

import math
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import accumulate, pairwise
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from painter.base.arrays import Array

SCALARS = (str, int, float, bool)
UNREAD = {"Hand.curl", "Hand.outline"}  # fields that earlier files hold


def to_column(kind: Any, values: Sequence[Any], arrays: list[Sequence[Array]]) -> Any:
    """Values of one type as JSON. Each column of arrays is added to `arrays`, to be stored end to end."""
    if not values:
        return None
    if kind in SCALARS:
        return [kind(value) for value in values]
    if kind == Array:
        arrays.append(values)
        return {"array": len(arrays) - 1, "shapes": [value.shape for value in values]}
    if kinds := _fields_of(kind):
        return {name: to_column(kinds[name], [getattr(value, name) for value in values], arrays) for name in kinds}
    inner, optional = _contents(kind)
    groups = [() if value is None else (value,) for value in values] if optional else values
    items = [item for group in groups for item in group]
    return {"lengths": [len(group) for group in groups], "items": to_column(inner, items, arrays)}


def from_column(kind: Any, column: Any, count: int, arrays: list[Array]) -> list[Any]:
    """The `count` values of a column. Raises ValueError, TypeError or LookupError if it is not one."""
    if not count:
        return []
    if kind in SCALARS:
        _require(type(column) is list and len(column) == count and all(type(value) is kind for value in column))
        _require(kind is not float or all(map(math.isfinite, column)))
        return column
    if kind == Array:
        shapes, numbers = column["shapes"], arrays[column["array"]]
        _require(all(len(shape) <= 8 and all(type(side) is int and side >= 0 for side in shape) for shape in shapes))
        sizes = list(map(math.prod, shapes))
        _require(len(sizes) == count and sum(sizes) == len(numbers))
        return list(map(np.ndarray.reshape, _split(numbers, sizes), shapes))
    if kinds := _fields_of(kind):
        names = [name for name in column if f"{kind.__name__}.{name}" not in UNREAD]
        _require(names)
        columns = [from_column(kinds[name], column[name], count, arrays) for name in names]
        return [kind(**dict(zip(names, row, strict=True))) for row in zip(*columns, strict=True)]
    inner, optional = _contents(kind)
    lengths = from_column(int, column["lengths"], count, arrays)
    _require(min(lengths) >= 0 and (not optional or max(lengths) <= 1))
    groups = _split(from_column(inner, column["items"], sum(lengths), arrays), lengths)
    return [group[0] if group else None for group in groups] if optional else [tuple(group) for group in groups]


@cache
def _fields_of(kind: Any) -> dict[str, Any]:
    """The type of each, if this is a dataclass."""
    if not is_dataclass(kind):
        return {}
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def _contents(kind: Any) -> tuple[Any, bool]:
    """X and whether it is optional, for `X | None` or a tuple of X."""
    (inner,) = set(get_args(kind)) - {NoneType, ...}  # no other type can be stored
    return inner, get_origin(kind) is not tuple


def _split(items: Any, lengths: list[int]) -> list[Any]:
    return [items[start:stop] for start, stop in pairwise(accumulate(lengths, initial=0))]


def _require(holds: object) -> None:
    if not holds:
        raise ValueError("a field holds the wrong kind or number of values")
