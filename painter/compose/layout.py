"""What a layout is. One either draws a scene, or arranges the strokes along a path."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.color.oklab import squared_distances
from painter.compose.manner import printed, ramp, ruled
from painter.compose.marks import Marks
from painter.compose.scene import Scene
from painter.model.hand import Hand


@dataclass(frozen=True)
class SceneLayout:
    draw: Callable[[Scene], None]
    suits: Callable[[Hand], float]  # its odds under `auto`, for an artist with pictures
    sequences: float = 0.0  # and for one without
    strokes: ClassVar[int] = 0  # the hand decides


@dataclass(frozen=True)
class PathLayout:
    """Consecutive strokes lie side by side, so that transitions can be seen."""

    arrange: Callable[[Array, float, Generator], tuple[Marks, Array]]  # from colors to marks and a ground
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


def abstract(hand: Hand) -> float:
    """How much they look like free shapes: many hues, crowded or afloat, and no horizon."""
    crowded = ramp(hand.motley, 0.017, 0.024) * ramp(hand.busy, 0.3, 0.42)
    afloat = printed(hand) * ramp(hand.layered, 0.3, 0.2)
    return max(crowded * ramp(hand.layered, 0.4, 0.25), afloat) * (1 - ruled(hand))


def natural(hand: Hand) -> float:
    return (1 - ruled(hand)) * (1 - abstract(hand)) + 1e-3


def outdoors(hand: Hand) -> float:
    """How much they look like views, with things that lie level and color that goes by height."""
    level = hand.hatching * ramp(abs(hand.slant), 0.7, 0.3)
    view = max(ramp(hand.layered, 0.3, 0.48), ramp(level, 0.08, 0.3)) * (0.2 + 0.8 * ramp(hand.air, 0.14, 0.27))
    return natural(hand) * (0.08 + 0.92 * view)
