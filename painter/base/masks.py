"""Operations on masks, which are pictures of booleans."""

import cv2
import numpy as np

from painter.base.arrays import Array


def without_holes(mask: Array) -> Array:
    rings = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return cv2.drawContours(np.zeros(mask.shape, np.uint8), rings, -1, 1, cv2.FILLED).view(bool)
