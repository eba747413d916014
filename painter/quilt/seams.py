"""Joins two overlapping pictures along the line where the join shows least."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, resized, summed
from painter.quilt.kernels import spread

FAR = 2**30
SLOWEST = 4000  # the toll of a cell in which the pictures agree exactly
TOLERANCE = 26.0  # the mismatch, summed over the 8-bit channels, at which the toll has halved
EDGE_COVER = 0.035  # how well an edge of the new picture hides a mismatch
LEVELING_CELL = 8


def seam_mask(old: Array, new: Array, keep: Array, take: Array, cover: float = 1.0) -> Array:
    """255 where the new picture should show. `keep` and `take` mark the pixels that must be old, and new.

    Both sides grow from their marks, quickly where the pictures differ, so they meet where the pictures agree or the
    new one has an edge of its own (after Criminisi et al. 2008). `cover` is how much such an edge counts.
    """
    height, width = keep.shape
    size = (width + 1) // 2, (height + 1) // 2
    before, after = (resized(picture, *size) for picture in (old, new))
    mismatch = summed(cv2.blur(cv2.absdiff(before, after), (3, 3)).astype(np.float32))
    outline = cv2.morphologyEx(cv2.medianBlur(after, 3), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    shows = mismatch / (1 + cover * EDGE_COVER * summed(outline.astype(np.float32))) / TOLERANCE
    toll = (SLOWEST / (1 + shows * shows * shows)).astype(np.int32) + 1
    side = np.ascontiguousarray(take[::2, ::2]).astype(np.uint8) * np.uint8(255)
    distance = np.where(take[::2, ::2] | keep[::2, ::2], 0, FAR).astype(np.int32)
    spread(distance, side, toll, 4)
    mask = cv2.resize(cv2.blur(side, (3, 3)), (2 * size[0], 2 * size[1]))[:height, :width]
    return np.where((mask > 127) & ~keep | take, np.uint8(255), np.uint8(0))


def leveled(old: Array, new: Array, mask: Array, known: Array, reach: float, most: float) -> Array:
    """The new picture, tinted near the seam to meet the old one. A step over `most` levels is left as an edge."""
    height, width = mask.shape
    size = max(width // LEVELING_CELL, 1), max(height // LEVELING_CELL, 1)
    seam = cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((9, 9), np.uint8)) & known.view(np.uint8)
    weight = resized(seam.astype(np.float32), *size)
    step = resized(cv2.subtract(old, new, mask=seam, dtype=cv2.CV_32F), *size)
    step[..., 3:] = 0
    apart = summed(step * step) / (weight * weight * most * most + 1e-6)
    step /= (1 + apart * apart)[..., None]
    tint = np.zeros_like(step)
    for sigma, fade in ((reach / LEVELING_CELL, 0.02), (1.2, 0.1)):
        tint += blur(step - tint * weight[..., None], sigma) / (blur(weight, sigma)[..., None] + fade)
    return cv2.add(new, cv2.resize(tint, (width, height)), dtype=cv2.CV_8U)


def blended(old: Array, new: Array, mask: Array, known: Array, soft: int = 3) -> Array:
    """The new picture where the mask says, with a soft edge wherever there is an old one to blend with."""
    share = np.where(known, cv2.blur(mask, (soft, 3)), np.uint8(255)).astype(np.float32) / 255
    return cv2.blendLinear(new, old, share, 1 - share)
