"""The parts of a sample that each have one color. Of each, its size, height and texture are kept, but not its shape."""

from dataclasses import dataclass

import numpy as np

from painter.base.arrays import Array, hold


@dataclass(frozen=True, eq=False)
class ColorAreas:
    color: Array  # OKLab
    area: Array  # the share of the picture
    height: Array  # from 0 at the top to 1 at the bottom
    texture: Array  # how strong its marks are, as in `Hand.texture`

    def __post_init__(self) -> None:
        hold(self, "color", np.float32, (None, 3), -2, 2)
        for name in ("area", "height", "texture"):
            hold(self, name, np.float32, (len(self.color),), 0, 1)
