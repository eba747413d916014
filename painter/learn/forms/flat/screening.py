"""Tells which shapes of a flat picture may be lettering, a face or a figure. In doubt, it says that they are."""

from functools import cache
from string import ascii_letters, digits

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.masks import without_holes
from painter.learn.forms.flat.inks import Inks

GLYPH = 20  # the side at which shapes are compared
PLAIN_LETTERS = "OoQDIlij10"  # too like a ring or a bar to tell alone
LIKE_LETTER = 0.76  # a correlation
SLANT = 0.22  # of italics
SOLID = 0.86  # the share of its hull that a plain shape fills
LIMBS, FROND = range(3, 7), 9  # deep notches in a figure or a hand, and the fewest in a frond
MOST_COMPARED = 700


def thumbnail(mask: Array) -> Array:
    """A shape stretched over a small square, as a vector of unit length."""
    left, top, wide, tall = cv2.boundingRect(mask.view(np.uint8))
    crop = mask[top : top + tall, left : left + wide].astype(np.float32)
    small: Array = np.zeros((GLYPH + 4, GLYPH + 4), np.float32)
    small[2:-2, 2:-2] = cv2.resize(crop, (GLYPH, GLYPH), interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(small, (5, 5), 1.1).ravel()
    small -= small.mean()
    return small / (np.linalg.norm(small) + 1e-6)


def is_plain(mask: Array) -> bool:
    """Nearly convex, or the same all around."""
    return solidity(mask) > SOLID + 0.07 or is_rosette(mask)


def solidity(mask: Array) -> float:
    ring = np.concatenate(cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    hull = cv2.convexHull(ring)
    return np.count_nonzero(mask) / (cv2.contourArea(hull) + cv2.arcLength(hull, True) / 2 + 1)


def is_rosette(image: Array) -> bool:
    """Whether a shape, or a map of inks that is 0 outside it, is the same after a third of a turn or less."""
    moments = cv2.moments((image > 0).view(np.uint8), True)
    center = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    if np.hypot(moments["mu20"] - moments["mu02"], 2 * moments["mu11"]) > 0.2 * (moments["mu20"] + moments["mu02"]):
        return False
    polar = cv2.warpPolar(image.view(np.uint8), (16, 120), center, max(image.shape) / 2, cv2.WARP_FILL_OUTLIERS)
    changes = (polar[(np.arange(120) + np.arange(1, 61)[:, None]) % 120] != polar).mean((1, 2))
    return bool(changes[[39, 29, 23, 19, 16]].min() < 0.36 * changes.mean() + 0.004)


def is_suspect(mask: Array) -> bool:
    """Whether one shape may be a letter, a written word, a figure or a hand."""
    if is_plain(mask):
        return False
    mask = np.pad(mask, 2).view(np.uint8)
    _, _, wide, tall = cv2.boundingRect(mask)
    notches = _notches(mask)
    if (
        len(notches) >= FROND
        and max(wide, tall) < 2.8 * min(wide, tall)
        and mask.sum() > 0.93 * without_holes(mask).sum()
    ):
        return False
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, 3)
    stroke = 4 * float(depth[mask > 0].mean()) - 2
    if 0.3 < wide / tall < 1.7 and depth.max() < 0.23 * tall and _like_letter(mask) > LIKE_LETTER:
        return True
    if depth.max() < 0.9 * stroke + 1 and stroke < 0.16 * max(wide, tall):
        return _is_script(mask, wide, tall) or _free_ends(mask, stroke) > (2 if _is_upright(mask) else 3)
    high = [y for y in notches if y < 0.62 * tall]
    neck = len(high) == 2 and abs(high[0] - high[1]) < 0.12 * tall and tall > 0.8 * wide
    return len(notches) in LIMBS or neck


def find_lettering(inks: Inks, lying: Array) -> Array:
    """The patches that stand in a row of one ink and height, close together, unlike each other, and not all plain."""
    height = len(inks.label)
    left, top, wide, tall = inks.boxes.T
    some = np.flatnonzero(
        (tall > 6)
        & (inks.areas > 14)
        & (wide > 2)
        & (tall < 0.7 * height)
        & (wide < 5 * tall)
        & (inks.areas < 0.8 * wide * tall)
        & lying
        & ~inks.sides().any(1)
    )
    some = some[np.argsort(-inks.areas[some], kind="stable")[:MOST_COMPARED]]
    left, top, wide, tall = inks.boxes[some].T
    taller, shorter = np.maximum.outer(tall, tall), np.minimum.outer(tall, tall)
    shared = np.minimum.outer(top + tall, top + tall) - np.maximum.outer(top, top)
    gap = left - (left + wide)[:, None]
    beside = (shared > 0.7 * shorter) & (taller < 2 * shorter) & (gap > -0.2 * shorter) & (gap < 0.55 * taller)
    beside &= (inks.ink[some] == inks.ink[some, None]) | ((gap < 0.35 * taller) & (taller < 1.4 * shorter))
    unlike = np.abs(inks.areas[some] - inks.areas[some, None]) > 0.04 * inks.areas[some]
    unlike |= np.abs(wide - wide[:, None]) + taller - shorter > 3
    first, second = np.nonzero(beside & unlike)
    lettered = np.zeros(len(some), bool)
    for place in np.union1d(first, second):
        mask = inks.label[inks.window(some[place])] == some[place]
        if solidity(mask) < SOLID - 0.06:
            depth = cv2.distanceTransform(np.pad(mask, 1).view(np.uint8), cv2.DIST_L2, 3).max()
            like = _like_letter(mask) > LIKE_LETTER - 0.08
            lettered[place] = (
                not is_rosette(without_holes(mask))
                and depth < 0.22 * tall[place] + 1
                and (like or (tall[place] < 16 and solidity(mask) < 0.6))
            )
    pairs = lettered[first] & lettered[second] & ((shorter[first, second] > 24) | (lettered.sum() > 4))
    pairs &= (inks.areas[some] > 0.12 * wide * tall)[first]
    found = np.zeros(len(some), bool)
    found[first[pairs]] = found[second[pairs]] = True
    for _ in range(3):  # and their plainer neighbors, such as an I
        pairs = found[first] | found[second]
        found[first[pairs]] = found[second[pairs]] = True
    return some[found]


def shows_face(inks: Inks, lying: Array) -> bool:
    """Whether two like spots lie side by side, over a wider mark or inside a head, with no more of them around."""
    some = np.flatnonzero((inks.areas > 8) & lying & ~inks.sides().any(1))
    some = some[np.argsort(-inks.areas[some], kind="stable")[:MOST_COMPARED]]
    (left, top, wide, tall), ink, area = inks.boxes[some].T, inks.ink[some], inks.areas[some]
    x, y, size = left + wide / 2, top + tall / 2, np.maximum(wide, tall)
    across, down = x - x[:, None], y - y[:, None]
    alike = (ink == ink[:, None]) & (np.maximum.outer(area, area) < 1.7 * np.minimum.outer(area, area))
    alike &= np.maximum.outer(size, size) < 1.45 * np.minimum.outer(size, size)
    eyes = alike & (across > size) & (across < 12 * size) & (np.abs(down) < 0.27 * across)
    eyes &= area > 0.2 * size**2
    distance = np.hypot(across, down)
    first, second = np.nonzero(eyes)
    kin = (ink == ink[:, None]) & (np.maximum.outer(size, size) < 2 * np.minimum.outer(size, size))
    paired = (kin[first] & (np.minimum(distance[first], distance[second]) < 1.3 * across[eyes][:, None])).sum(1) < 4
    for one, other in zip(first[paired], second[paired], strict=True):
        span, middle, level = across[one, other], (x[one] + x[other]) / 2, (y[one] + y[other]) / 2
        mouth = (np.abs(x - middle) < 0.25 * span) & (y > level + 0.3 * span) & (y < level + 1.4 * span)
        mouth &= (top > level) & ~alike[one] & (wide < 2.2 * span) & (tall < span)
        head = (np.abs(x - middle) < 0.4 * span) & (left < left[one]) & (left + wide > left[other] + wide[other])
        head &= (top < top[one]) & (top + tall > level + 0.4 * span) & (wide < 5 * span) & (tall < 2.2 * wide)
        head &= (area < 300 * area[one]) & (area < 0.8 * wide * tall)
        around = (np.abs(x - middle) < 1.5 * span) & (np.abs(y - level - 0.4 * span) < 1.5 * span)
        lips = mouth & (wide > 1.6 * tall) & (wide > 0.45 * span) & (area > 0.3 * area[one])
        alone = (
            lips.any()
            and around.sum() < 6
            and size[one] < 0.45 * span
            and (area[[one, other]] > 0.3 * size[one] ** 2).all()
            and alike[one].sum() < 12
        )
        # Spots in the ink that lies outside the head may be mere holes, unless they have a mouth.
        head &= (inks.ink[inks.label[top, left]] != ink[one]) | lips.any()
        if alone or any(_encloses(inks, patch, middle, level) for patch in some[head] if around.sum() < 30):
            return True
    return False


def _encloses(inks: Inks, patch: int, x: float, y: float) -> bool:
    """Whether a roundish patch lies on both sides of a point, and above and below it."""
    row, column = inks.label[int(y)] == patch, inks.label[:, int(x)] == patch
    around = row[: int(x)].any() and row[int(x) :].any() and column[int(y) :].any()
    mask = (inks.label[inks.window(np.array(patch))] == patch).view(np.uint8)
    ring = max(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=len)
    hull = cv2.contourArea(cv2.convexHull(ring))
    return bool(
        around
        and cv2.contourArea(ring) > 0.7 * hull
        and hull < 0.93 * mask.size
        and mask.sum() < 0.985 * cv2.contourArea(ring)
    )


def _like_letter(mask: Array) -> float:
    """Its best correlation with a letter, unless it is more like its own hull."""
    shape = thumbnail(mask)
    hull = cv2.fillConvexPoly(np.zeros(mask.shape, np.uint8), cv2.convexHull(cv2.findNonZero(mask.view(np.uint8))), 1)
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
    ring = max(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)[:, 0]
    hull = np.sort(cv2.convexHull(ring, returnPoints=False)[:, 0])
    notches = []
    for start, end in zip(hull, [*hull[1:], hull[0] + len(ring)], strict=True):
        if end - start > 8:
            span = ring.take(np.arange(start, end + 1), 0, mode="wrap")
            chord = span[-1] - span[0]
            depth = np.abs((span - span[0]) @ (-chord[1], chord[0])) / (np.hypot(*chord) + 1e-6)
            notches += [int(span[depth.argmax(), 1])] * bool(depth.max() > 0.1 * mask.size**0.5)
    return notches
