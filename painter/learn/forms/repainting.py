"""A sample's picture, as well as its traced strokes and its thumbnail can give it back."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, fitted
from painter.model.color_areas import WORKING_PIXELS
from painter.model.sample import PictureFeatures

LEAST_SIDE = 64
STROKE_DETAIL = 0.7
SHIFT = 4  # OpenCV draws at fractions of a pixel, in this many bits


def working_size(aspect: float) -> tuple[int, int]:
    """The size at which a sample is measured."""
    return fitted(np.clip(aspect, 1 / 40, 40), WORKING_PIXELS, LEAST_SIDE)


def repainted(features: PictureFeatures) -> Array:
    """The thumbnail gives the masses, and the strokes all that is finer."""
    size, trace = working_size(features.hand.aspect), features.trace
    masses = cv2.resize(features.thumbnail, size, interpolation=cv2.INTER_CUBIC)
    if trace is None:
        return masses
    strokes = masses.copy()
    points = np.round(trace.points * size[1] * 2**SHIFT).astype(np.int32)
    for line, width, color in zip(points, (trace.width * size[1]).tolist(), trace.color.tolist(), strict=True):
        cv2.polylines(strokes, [line], False, color, min(max(round(width), 1), LEAST_SIDE), cv2.LINE_8, SHIFT)
    detail = strokes - blur(strokes.astype(np.float32), 1.8)
    return (masses + STROKE_DETAIL * detail).clip(0, 255).astype(np.uint8)
