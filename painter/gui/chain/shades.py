"""The shades of a heat map, in light and dark."""

import numpy as np
from PySide6.QtGui import QColor

from painter.base.arrays import Array

RAMPS = {  # by whether the theme is dark: for colors, then for tokens
    False: ("#f9ecdf #f1c39b #dd8450 #b04322 #5e1f14", "#e4eef3 #b1cfdf #6fa3c2 #3b719a #1f4266"),
    True: ("#342b29 #6a3c2b #b45f39 #eb9564 #ffe2c6", "#273038 #2f4d63 #43789c #76aed1 #cfe8f7"),
}
EMPTY = {False: "#efeeeb", True: "#27282a"}


def shades(levels: Array, dark: bool, tokens: bool = False) -> Array:
    """32-bit colors for levels from 0 to 1. The square root keeps small chances visible."""
    stops = np.array([QColor(code).getRgb() for code in RAMPS[dark][tokens].split()])
    places = np.linspace(0, 1, len(stops))
    red, green, blue = (np.interp(np.sqrt(levels), places, stops[:, part]).astype(np.uint32) for part in range(3))
    return np.where(levels > 0, 0xFF000000 | red << 16 | green << 8 | blue, QColor(EMPTY[dark]).rgb())
