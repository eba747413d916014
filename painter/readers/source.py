"""What a sample file holds, once read."""

import numpy as np

from painter.base.arrays import Array
from painter.model.artist import Crop
from painter.model.checks import Checked
from painter.model.palette import Palette

WHITE = np.full(3, 255, np.uint8)


class Picture(Checked):
    """A picture, upright, in 8-bit sRGB, and already scaled down to at most about a million pixels."""

    name: str
    pixels: Array
    opaque: Array | None = None  # where there is paint; None for everywhere
    order: Array | None = None  # for a drawing, the 8-bit sRGB of each mark in the order in which it was made
    crop: Crop | None = None  # where these pixels lie in the file's picture

    def on_paper(self, color: Array = WHITE) -> Array:
        """Its pixels, with this color where there is no paint."""
        return self.pixels if self.opaque is None else np.where(self.opaque[..., None], self.pixels, color)


class Record(Checked):
    """Sequences of states: places in the palette, or GAP."""

    palette: Palette
    names: tuple[str, ...]
    sequences: tuple[Array, ...]
    account: str = ""  # what was read from its file, and what was passed over
    exact_names: bool | None = False  # as in `Reading`
