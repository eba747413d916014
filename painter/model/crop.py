"""Where a work lies in the picture that it was learned from."""

from contextlib import suppress
from typing import Annotated, Any

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.model.arrays import Bytes, array_of, zeros
from painter.model.checks import Checked

_LEAST_TURN = 0.001  # for a box, its share of the picture


def corners_of(left: float, top: float, right: float, bottom: float) -> Array:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float64)


WHOLE = corners_of(0, 0, 1, 1)


class Crop(Checked):
    corners: Annotated[Array, array_of(np.float64, 0, 1), "4 2"]  # x and y as shares, clockwise from the top left
    uncropped: Annotated[Bytes, "bytes"] = zeros(0)  # the whole picture, encoded, if at hand. No profile holds it

    @property
    def cuts(self) -> bool:
        return not np.array_equal(self.corners, WHOLE)


def is_croppable(corners: Array) -> bool:
    """Whether the corners lie in the picture and go clockwise round a convex shape that is not a sliver."""
    sides = np.roll(corners, -1, 0) - corners
    following = np.roll(sides, -1, 0)
    turns = sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]
    return bool(((corners >= 0) & (corners <= 1)).all() and turns.min() >= _LEAST_TURN)


def parsed_corners(given: Any) -> Array:
    """From `whole`, a box of four numbers or four corners, as numbers or as text between commas."""
    if isinstance(given, str) and given == "whole":
        return WHOLE
    with suppress(TypeError, ValueError):
        numbers = np.array(given.split(",") if isinstance(given, str) else given, np.float64).ravel()
        corners = corners_of(*numbers) if len(numbers) == 4 else numbers.reshape(4, 2)
        if is_croppable(corners):
            return corners
    raise PainterError(
        "a crop is auto, whole, a box such as 0.1,0.1,0.9,0.8 (left, top, right and bottom, from 0 to 1), or the x and "
        f"y of four corners, clockwise from the top left; not {given!r}"
    )
