"""What a layout is. One either gives a scene, or arranges the strokes along a path."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.brush.tints import PlacedStrokes
from painter.color.oklab import squared_distances
from painter.model.hand import Hand
from painter.model.scene import Scene
from painter.scenes.request import SceneRequest


class SceneLayout(Protocol):
    strokes: ClassVar[int]

    @property
    def sequences(self) -> float:
        """Its odds under `auto`, for an artist without pictures."""

    @property
    def suits(self) -> Callable[[Hand], float]:
        """Its odds for an artist with them."""

    def scene(self, request: SceneRequest) -> Scene: ...


@dataclass(frozen=True)
class PathLayout:
    """Consecutive strokes lie side by side, so that transitions can be seen."""

    arrange: Callable[[Array, float, Generator], tuple[PlacedStrokes, Array]]  # from colors to marks and a ground
    strokes: int | None  # None for a single walk, which ends by itself
    sequences: float

    def suits(self, hand: Hand) -> float:
        return 0.0


Layout = SceneLayout | PathLayout


def contrasting_ground(colors: Array, dark: bool = False) -> Array:
    """Paper or charcoal, shifted so that no stroke is lost against it."""
    lightness = np.linspace(0.2, 0.3, 3) if dark else np.linspace(0.97, 0.85, 5)
    grounds = np.column_stack([lightness, np.full((len(lightness), 2), (0.002, -0.006 if dark else 0.01))])
    gaps = squared_distances(grounds, colors[:2000]).min(1)
    return grounds[np.minimum(gaps, 0.04**2).argmax()]
