"""A path layout needs no scene: consecutive strokes lie side by side, so that transitions can be seen."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.brush.marks import Marks
from painter.color.oklab import squared_distances
from painter.model.strokes import Tip

PAPERS = np.linspace((0.97, 0.002, 0.01), (0.85, 0.002, 0.01), 5)  # in OKLab, the best first
CHARCOALS = np.linspace((0.2, 0.002, -0.006), (0.3, 0.002, -0.006), 3)
Laid = tuple[Array, Array, Array]  # each stroke's line, its width, and how much lighter it is than its color


@dataclass(frozen=True)
class PathLayout:
    lay: Callable[[int, float, Generator], Laid]  # this many strokes, on a canvas of this shape
    strokes: int | None  # None for a single walk, which ends by itself
    sequences: float  # its odds under `auto`, for an artist without pictures
    dark: float = 0.0  # the chance of a charcoal ground, and not a paper one
    dryness: float = 0.08

    def arrange(self, colors: Array, aspect: float, rng: Generator) -> tuple[Marks, Array]:
        """The marks, and a ground that is shifted so that none is lost against it."""
        lines, widths, light = self.lay(len(colors), aspect, rng)
        marks = Marks.of(lines, widths, colors + np.outer(light, (1, 0, 0)), tip=Tip.SQUARE, dryness=self.dryness)
        grounds = CHARCOALS if rng.random() < self.dark else PAPERS
        return marks, grounds[squared_distances(grounds, colors[:2000]).min(1).clip(0, 0.04**2).argmax()]
