"""A rough sketch of colored blobs, as plain data. Imports no NumPy.

Places are shares of the canvas's width and height, so a sketch means the same at any size.
"""

import re
from dataclasses import dataclass

from painter.base import limits
from painter.base.errors import PainterError
from painter.model.edit import checked_numbers

MOST_BLOBS, MOST_CORNERS = 200, 500
PAPER = "#ffffff"  # a blob of exactly this color rubs out what lies under it


@dataclass(frozen=True)
class Blob:
    color: str  # #rrggbb
    line: tuple[float, ...]  # x, y, x, y, ...
    radius: float = 0.0  # of the brush that drew the line, as a share of the canvas's height
    filled: bool = True  # whether the line is a loop, with its inside colored too

    def __post_init__(self) -> None:
        if not isinstance(self.color, str) or not re.fullmatch("#[0-9a-f]{6}", self.color):
            raise PainterError(f"a blob's color is a code such as #ffaa00, not {self.color!r}")
        object.__setattr__(self, "line", checked_numbers("line", self.line, 0, 1))
        object.__setattr__(self, "radius", checked_numbers("radius", [self.radius], 0, 1)[0])
        object.__setattr__(self, "filled", bool(self.filled))
        if len(self.line) % 2 or not 2 <= len(self.line) <= 2 * MOST_CORNERS:
            raise PainterError(f"a blob's line is the x and y of 1 to {MOST_CORNERS} points")


@dataclass(frozen=True)
class Sketch:
    aspect: float  # of the canvas that it was drawn on
    blobs: tuple[Blob, ...]  # in the order in which they were drawn

    def __post_init__(self) -> None:
        (aspect,) = checked_numbers("aspect", [self.aspect], 1 / limits.ASPECT, limits.ASPECT)
        if not isinstance(self.blobs, tuple | list) or not all(isinstance(blob, Blob) for blob in self.blobs):
            raise PainterError("a sketch holds a list of painter.Blob")
        if not 1 <= len(self.blobs) <= MOST_BLOBS:
            raise PainterError(f"a sketch holds 1 to {MOST_BLOBS} blobs, not {len(self.blobs)}")
        object.__setattr__(self, "aspect", aspect)
        object.__setattr__(self, "blobs", tuple(self.blobs))
