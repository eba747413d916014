"""Where a heat map's rows or columns fall. START and END stand apart, and never get too thin to see."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from painter.base.arrays import Array
from painter.markov.chain import END, START

TOKEN_GAP = 4
THINNEST_TOKEN = 10


@dataclass(frozen=True, eq=False)
class Axis:
    starts: Array
    sizes: Array

    @classmethod
    def of(cls, states: Sequence[str], start: float, room: float, least: float, most: float) -> "Axis":
        token = np.array([state in (START, END) for state in states])
        gaps = np.append(0, token[1:] != token[:-1]) * TOKEN_GAP
        size = min(max((room - gaps.sum()) / len(states), least), most)
        if size < THINNEST_TOKEN:
            size = max(room - gaps.sum() - THINNEST_TOKEN * token.sum(), 1) / (~token).sum()
        sizes = np.where(token, max(size, THINNEST_TOKEN), size)
        return cls(start + np.cumsum(sizes + gaps) - sizes, sizes)

    @property
    def size(self) -> float:
        return float(self.sizes.min())

    @property
    def end(self) -> float:
        return float(self.starts[-1] + self.sizes[-1])

    def moved(self, by: float) -> "Axis":
        return Axis(self.starts + by, self.sizes)

    def at(self, places: Array, seam: float = 0) -> Array:
        """The cell at each place, or -1 between cells."""
        cell = np.searchsorted(self.starts, places, "right") - 1
        return np.where((cell >= 0) & (places < self.starts[cell] + self.sizes[cell] - seam), cell, -1)

    def seen(self, low: float, high: float) -> list[int]:
        return np.flatnonzero((self.starts + self.sizes > low) & (self.starts < high)).tolist()
