"""Operations on masks, which are pictures of booleans, or of 0 and 1 in bytes."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from painter.base.arrays import Array


def square(side: int) -> Array:
    return np.ones((side, side), np.uint8)


def dilated(mask: Array, side: int = 3) -> Array:
    return cv2.dilate(mask.view(np.uint8), square(side)).view(bool)


def eroded(mask: Array, side: int = 3) -> Array:
    return ~dilated(mask == 0, side)


def contours(mask: Array) -> list[Array]:
    """The x and y of every pixel around each piece, the longest first."""
    rings = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    return sorted((ring[:, 0] for ring in rings), key=len, reverse=True)


def rings_of(mask: Array) -> Sequence[Array]:
    """OpenCV's contours around each piece and each hole, which wind opposite ways."""
    return cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]


def without_holes(mask: Array) -> Array:
    return cv2.drawContours(np.zeros(mask.shape, np.uint8), contours(mask), -1, 1, cv2.FILLED).view(bool)


def pieces_of(mask: Array, connectivity: int = 8) -> tuple[Array, Array, Array]:
    """Each pixel's piece, or -1; and each piece's box (left, top, width and height) and area."""
    _, label, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=connectivity)
    return label - 1, stats[1:, :4], stats[1:, 4]


def window_of(box: Any, margin: int = 0) -> Any:
    """The rows and columns of a box."""
    left, top, wide, tall = box
    return np.s_[max(top - margin, 0) : top + tall + margin, max(left - margin, 0) : left + wide + margin]


def depth_in(mask: Array, reach: int = 5) -> Array:
    """How far each pixel is from one that is outside the mask."""
    return cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, reach)
