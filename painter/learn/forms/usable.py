"""Finds the parts of a picture that a new painting may draw on."""

import numpy as np

from painter.base.arrays import Array
from painter.base.faces import find_faces
from painter.learn.forms.painted.lettering import find_words

CELL = 8  # pixels


def find_usable(pixels: Array, opaque: Array | None = None) -> Array:
    usable = np.ones(pixels.shape[:2], bool) if opaque is None else opaque.copy()
    for boxes, margins in ((find_faces(pixels)[0], (1, 0.5, 6)), (find_words(pixels), (2.5, 0.5, 0.5))):
        for left, top, wide, tall in boxes.tolist():
            beside, above, below = (round(share * tall) for share in margins)
            usable[max(top - above, 0) : top + tall + below, max(left - beside, 0) : left + wide + beside] = False
    usable[-len(usable) // 12 :] = False
    return usable[CELL // 2 :: CELL, CELL // 2 :: CELL]
