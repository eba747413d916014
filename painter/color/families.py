"""Orders colors as a painter lays them out, so that like colors are neighbors in a heat map."""

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import to_lab

NEUTRAL = 0.02
"""Below this chroma a color is a gray."""
_FIRST_HUE = 350  # degrees in OKLab, where rose turns to red
_FAMILY_ENDS = (42, 78, 112, 175, 225, 285)  # reds, oranges, yellows, greens, teals, blues; then violets


def by_family(rgb: Array) -> Array:
    """The order that runs through the hue families and then the grays, each from dark to light."""
    lightness, a, b = to_lab(rgb).T
    hue = (np.degrees(np.arctan2(b, a, dtype=float)) - _FIRST_HUE) % 360
    family = np.searchsorted((np.array(_FAMILY_ENDS) - _FIRST_HUE) % 360, hue)
    return np.lexsort((lightness, np.where(np.hypot(a, b) < NEUTRAL, len(_FAMILY_ENDS) + 1, family)))
