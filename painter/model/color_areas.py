"""The parts of a sample that each have one color. Of each, its size, height and texture are kept, but not its shape."""

from typing import Annotated

import numpy as np

from painter.base.arrays import Array
from painter.model.arrays import Shares, array_of
from painter.model.checks import Checked


class ColorAreas(Checked):
    color: Annotated[Array, array_of(np.float32, -2, 2), "areas 3"]  # OKLab
    area: Annotated[Shares, "areas"]  # the share of the picture
    height: Annotated[Shares, "areas"]  # from 0 at the top to 1 at the bottom
    texture: Annotated[Shares, "areas"]  # how strong its marks are, as in `Hand.texture`
