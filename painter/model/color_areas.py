"""The parts of a sample that each have one color. Of each, its size, height and marks are kept, but not its shape."""

from dataclasses import dataclass

import numpy as np

from painter.base.arrays import Array, hold

SWATCH = 40
"""The side of a swatch, in pixels of a picture of `WORKING_PIXELS`."""
WORKING_PIXELS = 640 * 480
SWATCH_STEP = 1 / 500
"""One unit of a swatch, in OKLab."""


@dataclass(frozen=True, eq=False)
class ColorAreas:
    color: Array  # OKLab
    area: Array  # the share of the picture
    height: Array  # from 0 at the top to 1 at the bottom
    texture: Array  # how strong its marks are, as in `Hand.texture`
    swatch: Array  # a square of its marks, with the color under them subtracted, turned to run left to right

    def __post_init__(self) -> None:
        hold(self, "color", np.float32, (None, 3), -2, 2)
        for name in ("area", "height", "texture"):
            hold(self, name, np.float32, (len(self.color),), 0, 1)
        hold(self, "swatch", np.int8, (len(self.color), SWATCH, SWATCH, 3), -128, 127)
