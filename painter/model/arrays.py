"""The kinds of array that models hold. Each is kept read-only and contiguous, in its own type and range."""

from dataclasses import field
from functools import partial
from typing import Annotated, Any

import numpy as np

from painter.base.arrays import Array, checked
from painter.model.checks import Check


def array_of(dtype: type, low: float, high: float) -> Check:
    return lambda values, name: checked(values, name, dtype, np.shape(values), low, high)


def zeros(*shape: int) -> Any:
    """As a field's default."""
    return field(default_factory=partial(np.zeros, shape, bool))


Bytes = Annotated[Array, array_of(np.uint8, 0, 255)]  # such as the levels of 8-bit sRGB
Shares = Annotated[Array, array_of(np.float32, 0, 1)]
Mask = Annotated[Array, array_of(bool, 0, 1), "rows columns"]
