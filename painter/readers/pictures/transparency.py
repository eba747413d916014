"""Tells paint from bare ground in a picture with transparency."""

import numpy as np
from PIL import Image

from painter.base.arrays import Array

FAINT = 12  # of 255; anything more transparent is not paint
_RIM = 2  # how many pixels the soft edge of a shape may span


def on_white(rgba: Array) -> tuple[Array, Array]:
    """The colors as a white page shows them, and where there is paint."""
    page, layer = Image.new("RGB", rgba.shape[1::-1], "white"), Image.fromarray(rgba)
    page.paste(layer, mask=layer)
    alpha = rgba[..., 3]
    return np.asarray(page), alpha > min(FAINT, alpha.max() // 2)


def with_hard_edges(rgba: Array) -> Array:
    """Each pixel on the smoothed edge of a shape goes to the shape or to the ground, so that it is no pale paint."""
    alpha = rgba[..., 3]
    if alpha.min() > FAINT:
        return rgba
    inside, rim = _most_nearby(alpha), _most_nearby(alpha <= FAINT)
    return np.dstack([rgba[..., :3], np.where(rim, inside * (alpha > inside // 2), alpha)])


def _most_nearby(values: Array) -> Array:
    for _ in range(2):
        padded = np.pad(values, ((_RIM, _RIM), (0, 0)), "edge")
        values = np.maximum.reduce([padded[top : top + len(values)] for top in range(2 * _RIM + 1)]).T
    return values
