"""A path layout needs no scene: consecutive strokes lie side by side, so that transitions can be seen."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.brush.marks import Marks
from painter.color.oklab import squared_distances


@dataclass(frozen=True)
class PathLayout:
    arrange: Callable[[Array, float, Generator], tuple[Marks, Array]]  # from colors to marks and a ground
    strokes: int | None  # None for a single walk, which ends by itself
    sequences: float  # its odds under `auto`, for an artist without pictures


def contrasting_ground(colors: Array, dark: bool = False) -> Array:
    """Paper or charcoal, shifted so that no stroke is lost against it."""
    lightness = np.linspace(0.2, 0.3, 3) if dark else np.linspace(0.97, 0.85, 5)
    grounds = np.column_stack([lightness, np.full((len(lightness), 2), (0.002, -0.006 if dark else 0.01))])
    gaps = squared_distances(grounds, colors[:2000]).min(1)
    return grounds[np.minimum(gaps, 0.04**2).argmax()]
