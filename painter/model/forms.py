"""What a sample picture can lend to the layout `own`."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from painter.base.arrays import Array, hold
from painter.base.errors import PainterError
from painter.model.flat_art import FLAT_LENDERS, FlatArt

VIEW, SURFACE, PATTERN, ALL_OVER = "view", "surface", "pattern", "all-over"
LENDERS = {VIEW: 3, SURFACE: 1, PATTERN: 1, ALL_OVER: 3} | FLAT_LENDERS
"""For each kind of picture, the most samples that one painting draws on."""
FACE = "it shows a face"
NOT_GROUND, REPAIRED = 1, 2
CLEAR_GROUND = 0.72  # the share of a row that must be ground


@dataclass(frozen=True, eq=False)
class Forms:
    kind: str
    jpeg: Array  # the bytes of the picture, with faces, lettering and lone figures painted out
    skyline: Array  # from left to right, as shares of the height; empty unless it is a view
    cells: Array  # a small map of what was REPAIRED, and of what is NOT_GROUND
    doubt: str = ""  # why it lends no forms unless the user says so; empty if Painter is sure of it
    plain: bool = False  # it is so plainly of its kind that it may lend even among pictures of people
    chosen: bool | None = None  # whether the user wants it to lend them; None leaves that to Painter
    art: FlatArt | None = None  # for the kinds of flat art, which keep shapes and no picture

    def __post_init__(self) -> None:
        hold(self, "jpeg", np.uint8, (None,), 0, 255)
        hold(self, "skyline", np.float32, (None,), 0, 1)
        hold(self, "cells", np.uint8, (None, None), 0, REPAIRED)
        if self.kind not in LENDERS or (self.kind == VIEW) != (len(self.skyline) > 1):
            raise PainterError("a sample's forms are of no known kind")
        if not self.art.can_be(self.kind) if self.art else self.kind in FLAT_LENDERS:
            raise PainterError("a sample's shapes are not of its kind")

    @property
    def is_empty(self) -> bool:
        """Nothing is kept of a doubtful sample until the user asks it to lend."""
        return not len(self.jpeg) and self.art is None

    @cached_property
    def ground(self) -> float:
        """The share of a view's height, from the bottom up, that can serve as another view's foreground."""
        if self.kind != VIEW:
            return 0.0
        clear = np.convolve((self.cells[::-1] != NOT_GROUND).mean(1), np.ones(5) / 5)[4:] > CLEAR_GROUND
        return min(float(np.append(clear, False).argmin() / len(clear)), 1 - float(np.quantile(self.skyline, 0.8)))
