"""Areas of like color in a picture: how each was painted, without its shape."""

from dataclasses import dataclass

import numpy as np

from painter.base.arrays import Array, hold


@dataclass(frozen=True, eq=False)
class Passages:
    area: Array

    def __post_init__(self) -> None:
        hold(self, "area", np.float32, (None,), 0, 1)
