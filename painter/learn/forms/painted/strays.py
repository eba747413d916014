"""Finds what stands alone in a view, such as a figure, a seal or a word, and paints it out.

Land, water and sky go on from side to side, so whatever is unlike the rest of its row is suspect.
"""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, length, slopes
from painter.learn.forms.painted.survey import EDGE_WEIGHTS, SCALE, Survey
from painter.quilt.quilt import Box, Quilt, Rules, Source

UNLIKE = 0.09  # in OKLab with chroma doubled: the gap from nearly all of its row at which a color is rare
BUSY_LAND, BUSY_SKY = 2.5, 3.0  # how many times busier than its row a stray is
LEAST_BUSY = 0.006
NARROW = 0.13  # of the width; what is wider, and not much taller still, is no person
SQUAT = 0.7  # a blob that is less tall than this, for its width, is a field or a wave
FAINT = 0.06
LEAST_CELLS = 5
OVERLAP, PIECE = 12, 160  # pixels


def rarity(survey: Survey) -> Array:
    """How far each pixel's color is from the third nearest of twelve others, far from it but at about its height."""
    colors, width = survey.smooth, survey.edge.shape[1]
    nearby = [np.roll(colors, rise, 0) for rise in (-3, 0, 3)]
    shifts = (np.linspace(0.16, 0.84, 12) * width).astype(int)
    gaps = [np.min([length(colors - np.roll(rows, shift, 1)) for rows in nearby], 0) for shift in shifts]
    return np.sort(gaps, 0)[2]


def find_strays(survey: Survey, skyline: Array, rare: Array) -> tuple[Array, Array]:
    """A mask of what stands alone, at the survey's size, and the skyline with that removed.

    Broad masses, such as a mountain or a haystack, and green ones are left alone.
    """
    height, width = rare.shape
    rows = np.arange(height)[:, None]
    depth, plant = rows - skyline, survey.foliage()
    sky, land = (cv2.erode(side.view(np.uint8), np.ones((3, 5), np.uint8)) > 0 for side in (depth < -1, depth > 1))
    busy = length(slopes(survey.lab * EDGE_WEIGHTS)[0])
    lightness = np.ascontiguousarray(survey.lab[..., 0])
    darker = lightness < _usual(lightness, sky, 0.5) + 0.02  # a sun, a star or a cloud is lighter, and may stay
    darker &= (survey.lab[..., 2] > -0.03) | (lightness < 0.35)  # and so may a gap of blue
    darker &= cv2.morphologyEx(lightness, cv2.MORPH_BLACKHAT, np.ones((17, 17), np.uint8)) > FAINT  # and a cloud's edge
    strays = _grown(_solid((_stands_out(busy + 0.5 * survey.rough, sky, BUSY_SKY) | (rare > UNLIKE) & sky) & darker))
    strays &= depth < -1

    # What is left of the skyline when everything narrow is cut off it.
    ridge = cv2.morphologyEx(skyline[None].astype(np.float32), cv2.MORPH_CLOSE, np.ones((1, int(NARROW * width))))[0]
    distance = 0.62 * np.quantile(skyline, 0.7) + 0.38 * height
    shaded = (lightness < _usual(lightness, land, 0.7) - FAINT) & (
        survey.lab[..., 2] < _usual(survey.lab[..., 2], land, 0.5)
    )
    greenery = plant.sum(1)
    low = land & (rows > np.quantile(skyline, 0.6))
    suspects = (
        (depth >= 0) & (rows < ridge - 2),
        low & (rare > np.minimum(UNLIKE, 2.2 * _usual(rare, low, 0.5) + 0.01)),
        _stands_out(busy, low, BUSY_LAND),
    )
    for suspect, widest in zip(suspects, (NARROW, NARROW, 1), strict=True):
        joined = cv2.morphologyEx(suspect.view(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 3), np.uint8))
        _, label, stats, _ = cv2.connectedComponentsWithStats(joined)
        wide, tall, area = stats[:, 2:].T
        green = np.bincount(label.ravel(), plant.ravel()) > 0.35 * area
        # Someone in green is told from a bush by being the only green thing at that height.
        green &= (stats[:, 1] <= ridge.max()) & (tall > 0.2 * height) | (
            greenery[stats[:, 1] + tall - 1] > wide + 0.1 * width
        )
        green &= widest < 1 or (tall > 0.12 * height)  # a small, busy spot in a hedge may be someone too
        # A row of people is wide, but it is thicker than a streak.
        standing = (tall >= SQUAT * wide) & (wide <= np.maximum(widest * width, 0.7 * tall)) | (
            (widest == 1) & (area >= 3 * wide)
        )
        # The shaded face of a cliff hangs from the skyline, far off.
        far = stats[:, 1] + tall <= distance
        facet = far & (np.bincount(label.ravel(), (depth < 6).ravel()) > 0) & (suspect is not suspects[0])
        facet &= np.bincount(label.ravel(), shaded.ravel()) > 0.6 * area
        strays |= _grown((standing & ~green & ~facet & (area >= LEAST_CELLS))[label] & (label > 0))
    return strays, np.where(strays[skyline.clip(0, height - 1), np.arange(width)], ridge.astype(int), skyline)


def _usual(values: Array, where: Array, quantile: float) -> Array:
    """A quantile of each row, among some of its pixels."""
    ranked = np.sort(np.where(where, values, np.inf), 1)
    counts = where.sum(1)
    rows = np.flatnonzero(counts > where.shape[1] // 8)
    if not len(rows):
        return np.full((len(values), 1), np.inf)
    return np.interp(np.arange(len(values)), rows, ranked[rows, (quantile * counts[rows]).astype(int)])[:, None]


def _stands_out(busy: Array, where: Array, ratio: float) -> Array:
    spread = blur(busy * where, 1.2)
    return where & (spread > ratio * _usual(spread, where, 0.5) + LEAST_BUSY)


def _solid(mask: Array) -> Array:
    """Without lone specks."""
    return mask & (cv2.boxFilter(mask.view(np.uint8), -1, (5, 5), normalize=False) >= LEAST_CELLS)


def _grown(mask: Array) -> Array:
    return cv2.dilate(mask.view(np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 7))) > 0


def painted_out(pixels: Array, strays: Array, skyline: Array | None) -> Array:
    """The picture with its strays covered by pieces of itself. In a view, they come from the same height."""
    hidden = strays.repeat(SCALE, 0).repeat(SCALE, 1)
    # Where no clean piece is large enough, a piece may hold a stray's place, so that place is smoothed over first.
    cells = cv2.resize(pixels, strays.shape[::-1], interpolation=cv2.INTER_AREA)
    smoothed = cv2.resize(cv2.inpaint(cells, strays.view(np.uint8), 2, cv2.INPAINT_NS), hidden.shape[::-1])
    pixels = np.where(hidden[..., None], smoothed, pixels)
    if skyline is not None:  # as a fourth channel, so that sky is patched with sky
        pixels = np.dstack(
            [pixels, np.uint8(255) * (np.arange(len(pixels))[:, None] >= SCALE * skyline.round().repeat(SCALE))]
        )
    rules = Rules(rise=None if skyline is None else 2 * SCALE, reuse=0.5, leveling=60, cover=0.3)
    quilt = Quilt(pixels.copy(), ~hidden, [Source(pixels, price=6 * strays)], rules, np.random.default_rng(0))
    height, width = hidden.shape
    for left, top, wide, tall in SCALE * cv2.connectedComponentsWithStats(strays.view(np.uint8))[2][1:, :4]:
        right, bottom = min(left + wide + OVERLAP, width), min(top + tall + OVERLAP, height)
        quilt.fill(Box(max(left - OVERLAP, 0), max(top - OVERLAP, 0), right, bottom), PIECE, PIECE, 2 * OVERLAP)
    return quilt.pixels[..., :3]
