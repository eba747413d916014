"""Chooses the part of a photo that the canvas shows. A crop is left, top, right and bottom, as shares of the photo."""

import cv2
import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.faces import find_faces
from painter.base.fields import blur, fitted, length, resized
from painter.color.oklab import VIVID, to_lab
from painter.scenes.geometry import lengths, points

SAME_SHAPE = 0.04  # a crop that loses less than this is taken from the middle
FACE_PIXELS, SURVEY_PIXELS = 480 * 360, 96 * 72
HEAD = (-0.45, -0.55), (1.45, 1.3)  # the corners of the room that a head needs, where its face runs from 0 to 1
BEST_PLACE = 0.5, 0.38  # in the crop, for a face


def crop_of(photo: Array, aspect: float, chosen: tuple[float, ...] = ()) -> tuple[float, ...]:
    """The largest box of the canvas's shape in the `chosen` one; or with none, the one that best keeps the subject."""
    low, high = np.reshape(chosen or (0, 0, 1, 1), (2, 2))
    shape = points(aspect * photo.shape[0] / photo.shape[1], 1)
    size = shape * ((high - low) / shape).min()
    free = not chosen and size.min() < 1 - SAME_SHAPE
    start = _best_start(np.ascontiguousarray(photo[..., :3]), size) if free else (low + high - size) / 2
    return tuple(np.append(start, start + size).clip(0, 1).tolist())


def cropped(photo: Array, crop: tuple[float, ...]) -> Array:
    height, width = photo.shape[:2]
    left, top, right, bottom = np.round(np.multiply(crop, (width, height) * 2)).astype(int).tolist()
    left, top = min(left, width - 1), min(top, height - 1)
    return photo[top : max(bottom, top + 1), left : max(right, left + 1)]


def _best_start(photo: Array, size: Array) -> Array:
    """The top left corner of the crop of this size that holds the most interest, and whole heads."""
    aspect = float(np.clip(photo.shape[1] / photo.shape[0], 1 / limits.ASPECT, limits.ASPECT))
    starts, small = np.linspace(0, 1 - size, 49), resized(photo, *fitted(aspect, FACE_PIXELS))
    interest = _interest(resized(small, *fitted(aspect, SURVEY_PIXELS, 2))).astype(float) + 1e-12
    merit = size.prod() / interest.mean() * np.array([cropped(interest, (*at, *at + size)).mean() for at in starts])
    merit -= 0.1 * lengths(starts + size / 2 - 0.5)
    boxes, sure = find_faces(small)
    faces = np.reshape([face for face in boxes[sure] if _has_skin(small, *face)], (-1, 2, 2)) / small.shape[1::-1]
    for corner, sides in faces:
        low, high = (corner + HEAD * sides).clip(0, 1)
        shown = ((np.minimum(starts + size, high) - np.maximum(starts, low)).clip(0) / (high - low)).prod(1)
        offset = np.abs((corner + sides / 2 - starts) / size - BEST_PLACE).clip(0, 0.5).sum(1)
        merit += sides[0] / faces[:, 1, 0].max() * (4 * shown**3 - 1.2 * offset)
    return starts[merit.argmax()]


def _has_skin(photo: Array, left: int, top: int, wide: int, tall: int) -> bool:
    """Foliage and rock often pass for a face, but they are seldom as red as skin. A gray photo gives no clue."""
    red, green, *_ = cv2.mean(photo[top + tall // 4 :, left + wide // 4 :][: tall // 2, : wide // 2])
    return red >= green - 1


def _interest(photo: Array) -> Array:
    """High where there is sharp detail in a color that the photo's edges lack."""
    lab = to_lab(photo) * VIVID
    rim = np.concatenate([lab[0, ::3], lab[::3, 0], lab[::3, -1], lab[-1, ::9]])
    unusual = np.sqrt(np.sort(np.square(lab[:, :, None] - rim).sum(3), axis=2)[..., : len(rim) // 6 + 1].mean(2))
    return np.square(blur(unusual, 1.5)) * (0.01 + blur(length(lab - blur(lab, 1.0)), 2.0))
