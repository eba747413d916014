"""Chooses the part of a photo that the canvas shows. A crop is left, top, right and bottom, as shares of the photo."""

import cv2
import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.faces import find_faces
from painter.base.fields import blur, fitted, length, resized
from painter.color.oklab import VIVID, to_lab

SAME_SHAPE = 0.04  # a crop that loses less than this is taken from the middle
FACE_PIXELS, SURVEY_PIXELS = 480 * 360, 96 * 72
HEAD = (0.45, 0.55, 0.3)  # the room that a head needs beside, above and below its face, in faces
EYE_LEVEL = 0.38  # where in the crop a face looks best, from the top


def crop_of(photo: Array, aspect: float, chosen: tuple[float, ...] = ()) -> tuple[float, ...]:
    """The largest box of the canvas's shape in the `chosen` one; or with none, the one that best keeps the subject."""
    left, top, right, bottom = chosen or (0.0, 0.0, 1.0, 1.0)
    shape = aspect * photo.shape[0] / photo.shape[1]
    wide, tall = min(right - left, (bottom - top) * shape), min(bottom - top, (right - left) / shape)
    x, y = (left + right - wide) / 2, (top + bottom - tall) / 2
    if not chosen and min(wide, tall) < 1 - SAME_SHAPE:
        start = _best_start(np.ascontiguousarray(photo[..., :3]), min(wide, tall), upright=tall < wide)
        x, y = (x, start) if tall < wide else (start, y)
    return x, y, x + wide, y + tall


def cropped(photo: Array, crop: tuple[float, ...]) -> Array:
    height, width = photo.shape[:2]
    left, top, right, bottom = np.round(np.multiply(crop, (width, height) * 2)).astype(int).tolist()
    left, top = min(left, width - 1), min(top, height - 1)
    return photo[top : max(bottom, top + 1), left : max(right, left + 1)]


def _best_start(photo: Array, span: float, upright: bool) -> float:
    """Where a window of this span begins, down the photo if it is `upright`, and else across."""
    aspect = float(np.clip(photo.shape[1] / photo.shape[0], 1 / limits.ASPECT, limits.ASPECT))
    starts = np.linspace(0, 1 - span, 49)
    small = resized(photo, *fitted(aspect, FACE_PIXELS))
    interest = _interest(resized(small, *fitted(aspect, SURVEY_PIXELS, 2))).sum(int(upright), dtype=float)
    sums = np.append(0, interest.cumsum()) / (interest.sum() + 1e-12)
    places = np.linspace(0, 1, len(sums))
    merit = np.interp(starts + span, places, sums) - np.interp(starts, places, sums)
    merit -= 0.1 * np.abs(starts + span / 2 - 0.5)
    boxes, sure = find_faces(small)
    faces = [face for face in boxes[sure].tolist() if _has_skin(small, *face)]
    for left, top, side, _ in faces:
        first, size = np.array([top if upright else left, side]) / small.shape[not upright]
        before, after = HEAD[1:] if upright else HEAD[:1] * 2
        low, high = max(first - before * size, 0), min(first + (1 + after) * size, 1)
        shown = (np.minimum(starts + span, high) - np.maximum(starts, low)).clip(0) / (high - low)
        offset = np.abs((first + size / 2 - starts) / span - (EYE_LEVEL if upright else 0.5))
        merit += side / max(face[2] for face in faces) * (4 * shown**3 - 1.2 * np.minimum(offset, 0.5))
    return float(starts[merit.argmax()])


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
