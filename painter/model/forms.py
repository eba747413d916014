"""What a sample picture can lend to the layout `own`."""

from dataclasses import dataclass

import numpy as np

from painter.base.arrays import Array, hold
from painter.base.errors import PainterError

VIEW, PATTERN, ALL_OVER = "view", "pattern", "all-over"
LENDERS = {VIEW: 3, PATTERN: 1, ALL_OVER: 3}
"""For each kind of picture, the most samples that one painting draws on."""


@dataclass(frozen=True, eq=False)
class Forms:
    kind: str
    jpeg: Array  # the bytes of the picture, with faces, lettering and lone figures painted out
    skyline: Array  # from left to right, as shares of the height; empty unless it is a view
    repaired: Array  # a small map that is 1 where something was painted out
    doubt: str = ""  # why it lends no forms unless the user says so; empty if Painter is sure of it
    faces: int = 0  # how many were found
    chosen: bool | None = None  # whether the user wants it to lend them; None leaves that to Painter

    def __post_init__(self) -> None:
        hold(self, "jpeg", np.uint8, (None,), 0, 255)
        hold(self, "skyline", np.float32, (None,), 0, 1)
        hold(self, "repaired", np.uint8, (None, None), 0, 1)
        if self.kind not in LENDERS or (self.kind == VIEW) != (len(self.skyline) > 1):
            raise PainterError("a sample's forms are of no known kind")
