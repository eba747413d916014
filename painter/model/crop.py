"""Where a work lies in the picture that it was learned from."""

from dataclasses import dataclass

import numpy as np

from painter.base.arrays import Array, hold

WHOLE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float64)


@dataclass(frozen=True, eq=False)
class Crop:
    corners: Array  # x and y as shares of the width and height, clockwise from the top left
    uncropped: Array  # the bytes of a JPEG or PNG of the whole picture, so that the crop can move without its file

    def __post_init__(self) -> None:
        hold(self, "corners", np.float64, (4, 2), 0, 1)
        hold(self, "uncropped", np.uint8, (None,), 0, 255)

    @property
    def cuts(self) -> bool:
        return not np.array_equal(self.corners, WHOLE)
