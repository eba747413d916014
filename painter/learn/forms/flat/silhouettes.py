"""Tells whether one shape of a flat picture may be a letter or a figure. If unsure, it says that it is."""

from functools import cache
from string import ascii_letters, digits

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.masks import contours, depth_in, window_of, without_holes

GLYPH = 20  # the side at which shapes are compared
PLAIN_LETTERS = "OoQDIlij10"  # too like a ring or a bar to tell alone
LIKE_LETTER = 0.76  # a correlation
SLANT = 0.22  # of italics
SOLID = 0.86  # the share of its hull that a plain shape fills
LIMBS, FROND = range(3, 7), 9  # deep notches in a figure or a hand, and the fewest in a frond


def thumbnail(mask: Array) -> Array:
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
    mask = np.pad(mask, 2).view(np.uint8)
    _, _, wide, tall = cv2.boundingRect(mask)
    notches = _notches(mask)
    compact = max(wide, tall) < 2.8 * min(wide, tall)
    if len(notches) >= FROND and compact and mask.sum() > 0.93 * without_holes(mask).sum():
        return False
    depth = depth_in(mask, 3)
    stroke = 4 * float(depth[mask > 0].mean()) - 2
    if 0.3 < wide / tall < 1.7 and depth.max() < 0.23 * tall and _like_letter(mask) > LIKE_LETTER:
        return True
    if depth.max() < 0.9 * stroke + 1 and stroke < 0.16 * max(wide, tall):
        return _is_script(mask, wide, tall) or _free_ends(mask, stroke) > (2 if _is_upright(mask) else 3)
    high = [y for y in notches if y < 0.62 * tall]
    neck = len(high) == 2 and abs(high[0] - high[1]) < 0.12 * tall and tall > 0.8 * wide
    return len(notches) in LIMBS or neck


def _like_letter(mask: Array) -> float:
    """Its best correlation with a letter, unless it is more like its own hull."""
    shape = thumbnail(mask)
    hull = cv2.fillConvexPoly(np.zeros(mask.shape, np.uint8), _hull(mask), 1)
    best = float((_letters() @ shape).max())
    return best if best > shape @ thumbnail(hull) - 0.04 else 0.0


@cache
def _letters() -> Array:
    """Thumbnails of OpenCV's fonts, light and bold, upright and italic."""
    found = []
    for font in (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_TRIPLEX):
        for letter in sorted(set(ascii_letters + digits + "&?@") - set(PLAIN_LETTERS)):
            for weight in (3, 9):
                page = cv2.putText(np.zeros((90, 100), np.uint8), letter, (10, 62), font, 2, 1, weight)
                slanted = cv2.warpAffine(page, np.array([[1, -SLANT, 90 * SLANT], [0, 1, 0]]), (100, 90))
                found += [thumbnail(page), thumbnail(slanted)]
    return np.array(found)


def _is_script(mask: Array, wide: int, tall: int) -> bool:
    """Handwriting runs level, and goes up and down many times, to uneven heights."""
    crossings = (np.diff(mask.view(np.int8), axis=1) > 0).sum(1)
    crossings = crossings[crossings > 0]
    return bool(wide > 1.3 * tall and crossings.max() >= 5 and np.quantile(crossings, 0.3) < 0.6 * crossings.max())


def _free_ends(mask: Array, stroke: float) -> int:
    """Of the line that is left when a shape is thinned."""
    scale = min(4 / stroke, 1.0)
    small = cv2.resize(mask * np.uint8(255), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    line = np.pad(small > 100, 1).view(np.uint8)
    side, corner = np.array([[-1, -1, -1], [0, 1, 0], [1, 1, 1]]), np.array([[0, -1, -1], [1, 1, -1], [0, 1, 0]])
    peels = [np.ascontiguousarray(np.rot90(each, turn)) for turn in range(4) for each in (side, corner)]
    for peel in peels * 6:
        line[cv2.morphologyEx(line, cv2.MORPH_HITMISS, peel) > 0] = 0
    for _ in range(2):  # spurs
        line[cv2.boxFilter(line, -1, (3, 3), normalize=False) <= 2] = 0
    return int(((cv2.boxFilter(line, -1, (3, 3), normalize=False) == 2) & (line > 0)).sum())


def _is_upright(mask: Array) -> bool:
    """Tall, and much like its mirror image, as a standing figure is."""
    shape = thumbnail(mask).reshape(GLYPH + 4, -1)
    return bool(mask.shape[0] > 1.1 * mask.shape[1] and (shape * shape[:, ::-1]).sum() > 0.4)


def _notches(mask: Array) -> list[int]:
    """The row of the deepest point of each deep notch in its hull."""
    ring = contours(mask)[0]
    found = cv2.convexityDefects(ring, np.sort(cv2.convexHull(ring, returnPoints=False), 0))
    notches = [] if found is None else found[:, 0]
    return [ring[deepest, 1] for _, _, deepest, depth in notches if depth / 256 > 0.1 * mask.size**0.5]
