"""Stretched and bent copies of a sample to quilt from, so that no shape comes back as it was."""

from dataclasses import dataclass

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.model.forms import REPAIRED, Forms
from painter.quilt.quilt import CELL, Source

NO_SECOND_MAP = np.empty(0, np.float32)  # for cv2.remap, when the first map holds both x and y
REPAIR_PRICE = 2.5  # a repaired place is a copy of another, and seldom as good


@dataclass(frozen=True, eq=False)
class Lent:
    """A sample's picture, ready to be cut up."""

    pixels: Array
    price: Array  # of each cell
    first_cell: int  # its cells are numbered from here, apart from those of other samples

    @classmethod
    def of(cls, forms: Forms, place: int) -> "Lent":
        pixels = cv2.imdecode(forms.jpeg, cv2.IMREAD_COLOR) if len(forms.jpeg) else None
        if pixels is None or pixels.shape[:2] != tuple(CELL * side for side in forms.cells.shape):
            raise PainterError("a sample's picture is damaged; learn the artist again")
        price = np.float32(REPAIR_PRICE) * (forms.cells == REPAIRED)
        return cls(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB), price, place * 2 * forms.cells.size)

    def warped(self, x: Array, y: Array) -> Source:
        """A distorted copy to quilt from.

        `x` and `y` say where in the sample the middle of each cell of the copy lies.
        """
        x, y = (np.ascontiguousarray(place, np.float32) for place in np.broadcast_arrays(x, y))
        rows, columns = self.price.shape
        row, column = (y // CELL).astype(int).clip(0, rows - 1), (x // CELL).astype(int).clip(0, columns - 1)
        places = cv2.resize(cv2.merge([x, y]), None, fx=CELL, fy=CELL)
        pixels = cv2.remap(self.pixels, places, NO_SECOND_MAP, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        source = Source(pixels, self.first_cell + row * columns + column, self.price[row, column])
        source.column = x[0] / (CELL * columns)
        return source


def middles(length: int) -> Array:
    """The middle of each cell along a side of this many pixels."""
    return (np.arange(-(-length // CELL)) + 0.5) * CELL


def grounded(mask: Array) -> Array:
    """The mask without the parts that do not reach the bottom, and so would float."""
    solid = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 7), np.uint8))
    label = cv2.connectedComponents(solid, connectivity=4)[1]
    return label == label[-1, 0]
