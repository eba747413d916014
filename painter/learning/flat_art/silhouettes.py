"""Tells whether one shape of a flat picture may be a letter or a figure. If unsure, it says that it is."""

from functools import cache
from string import ascii_letters, digits

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import contours, depth_in, window_of, without_holes
from painter.scenes.geometry import turned

GLYPH = 20  # the side at which shapes are compared
PLAIN_LETTERS = "OoQDIlij10"  # too like a ring or a bar to tell alone
LIKE_LETTER = 0.76  # a correlation
SLANT = 0.22  # of italics
SOLID = 0.86  # the share of its hull that a plain shape fills
NOTCH, THIN = 0.1, 0.08  # the least depth of a notch and the greatest of a line, beside the shape's size
DOUBLED = 2.2  # the outline of a line that never doubles back runs its length twice
LIMBS, FROND = range(3, 7), 9  # deep notches in a figure or a hand, and the fewest in a frond


def _thumbnail(mask: Array) -> Array:
    """A shape stretched over a small square, as a vector of unit length."""
    crop = mask[window_of(cv2.boundingRect(mask))].astype(np.float32)
    small = np.pad(cv2.resize(crop, (GLYPH, GLYPH), interpolation=cv2.INTER_AREA), 2)
    small = cv2.GaussianBlur(small, (5, 5), 1.1).ravel()
    small -= small.mean()
    return small / (np.linalg.norm(small) + 1e-6)


def is_plain(mask: Array) -> bool:
    """Nearly convex, or the same all around."""
    return solidity(mask) > SOLID + 0.07 or is_rosette(mask)


def _hull(mask: Array) -> Array:
    return cv2.convexHull(np.concatenate(contours(mask)))


def solidity(mask: Array) -> float:
    hull = _hull(mask)
    return np.count_nonzero(mask) / (cv2.contourArea(hull) + cv2.arcLength(hull, True) / 2 + 1)


def axis_of(shape: Array) -> complex:
    """Of a mask in bytes or a polygon. Its angle is twice that of the long axis, and its size is 0 for a disc."""
    moments = cv2.moments(shape)
    return complex(moments["mu20"] - moments["mu02"], 2 * moments["mu11"]) / (moments["mu20"] + moments["mu02"] + 1e-9)


def is_rosette(image: Array) -> bool:
    """Whether a shape, or a map of inks that is 0 outside it, is the same after a third of a turn or less."""
    if abs(axis_of(np.sign(image.view(np.uint8)))) > 0.2:
        return False
    center = np.argwhere(image).mean(0)[::-1].tolist()
    polar = cv2.warpPolar(image.view(np.uint8), (16, 120), center, max(image.shape) / 2, cv2.WARP_FILL_OUTLIERS)
    changes = (polar[(np.arange(120) + np.arange(1, 61)[:, None]) % 120] != polar).mean((1, 2))
    return bool(changes[120 // np.arange(3, 8) - 1].min() < 0.36 * changes.mean() + 0.004)


def is_suspect(mask: Array) -> bool:
    """Whether one shape may be a letter, a written word, a figure or a hand."""
    if is_plain(mask):
        return False
    mask = np.pad(mask[window_of(cv2.boundingRect(mask.view(np.uint8)))], 2).view(np.uint8)
    (tall, wide), ring, depth = mask.shape, contours(mask)[0], depth_in(mask, 3)
    defects = cv2.convexityDefects(ring, np.sort(cv2.convexHull(ring, returnPoints=False), 0))
    notches = [] if defects is None else ring[defects[defects[..., 3] > 256 * NOTCH * mask.size**0.5, 2], 1]
    if len(notches) >= FROND and 1 / 2.8 < wide / tall < 2.8 and mask.sum() > 0.93 * without_holes(mask).sum():
        return False
    if 0.3 < wide / tall < 1.7 and depth.max() < 0.23 * tall and _is_like_letter(mask):
        return True
    if depth.max() < THIN * max(wide, tall):  # a line that bends often and also doubles back is script, or has limbs
        along = turned(ring, -np.angle(axis_of(mask)) / 2)[:, 0]
        return len(notches) > 2 and np.abs(np.diff(along)).sum() > DOUBLED * np.ptp(along)
    high = [y for y in notches if y < 0.62 * tall]
    neck = len(high) == 2 and abs(high[0] - high[1]) < 0.12 * tall and tall > 0.8 * wide
    return len(notches) in LIMBS or neck


def _is_like_letter(mask: Array) -> bool:
    """Whether it is much like one, and not clearly more like its own hull."""
    shape, hull = _thumbnail(mask), cv2.fillConvexPoly(mask.copy(), _hull(mask), 1)
    return (_letters() @ shape).max() > max(LIKE_LETTER, shape @ _thumbnail(hull) - 0.04)


@cache
def _letters() -> Array:
    """Thumbnails of OpenCV's fonts, light and bold, upright and italic."""
    found = []
    for font in (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_TRIPLEX):
        for letter in sorted(set(ascii_letters + digits + "&?@") - set(PLAIN_LETTERS)):
            for weight in (3, 9):
                page = cv2.putText(np.zeros((90, 100), np.uint8), letter, (10, 62), font, 2, 1, weight)
                slanted = cv2.warpAffine(page, np.array([[1, -SLANT, 90 * SLANT], [0, 1, 0]]), (100, 90))
                found += [_thumbnail(page), _thumbnail(slanted)]
    return np.array(found)
