"""Finds words in a painting or a photo: rows of small, high-contrast shapes of one color.

It works on pixels, and gives boxes to paint out. `flat/screening.py` finds the letters of flat art, among its inks.
"""

import cv2
import numpy as np

from painter.base.arrays import Array

CONTRAST = 26  # levels from the local mean
PURE, RARE = 24, 0.04  # levels from white, black or a pure hue; and the most of a picture that a caption covers
HEIGHTS = 6, 90  # pixels
LEAST_LETTERS = 4
MOST_SHAPES = 2500
LINE, INK = 0.13, 22  # how far neighbors' feet may differ, in their height; and their shades, in levels
TAIL = 0.4  # how far a letter may hang below the line, in its height


def find_words(pixels: Array) -> Array:
    """The left, top, width and height of each letter that is part of a word, dark on light or light on dark."""
    gray = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    around = cv2.blur(gray, (41, 41))
    inks = cv2.subtract(around, gray) > CONTRAST, cv2.subtract(gray, around) > CONTRAST
    # A caption over a busy picture is found by its color instead, which is purer than paint.
    red, green, blue = cv2.split(pixels)
    low, high = np.minimum(np.minimum(red, green), blue), np.maximum(np.maximum(red, green), blue)
    pure = [ink for ink in (low > 255 - PURE, high < PURE, high - low > 255 - 2 * PURE) if 0 < ink.mean() < RARE]
    return np.concatenate([_chained(gray, ink, False) for ink in inks] + [_chained(gray, ink, True) for ink in pure])


def _chained(gray: Array, ink: Array, joined: bool) -> Array:
    """With `joined`, a long shape counts as several letters that touch."""
    _, label, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    shade = np.bincount(label[ink], gray[ink], len(stats)) / stats[:, 4].clip(1)
    wide, tall, area = stats[:, 2:].T
    kept = (
        (tall >= HEIGHTS[0]) & (tall <= HEIGHTS[1]) & (wide < (9 if joined else 3) * tall) & (area > 0.17 * wide * tall)
    )
    kept = np.flatnonzero(kept[1:])[:MOST_SHAPES] + 1
    kept = kept[np.argsort(stats[kept, 0], kind="stable")]
    (left, top, wide, tall), shade = stats[kept, :4].T.astype(np.int16), shade[kept]
    thin = stats[kept, 4] < 0.3 * tall * (wide + tall.astype(int))  # a blot or a bush is no letter
    gap = left - (left + wide)[:, None]
    first, second = np.nonzero((gap >= -1) & (2 * gap < tall[:, None]))
    taller = np.maximum(tall[first], tall[second])
    # A tail, as of p or y, hangs below the line. Only captions get that much room, since brushwork would pass too.
    linked = (
        (np.abs((top + tall)[first] - (top + tall)[second]) <= (TAIL if joined else LINE) * taller)
        & (np.minimum(tall[first], tall[second]) > 0.62 * taller)
        & (thin[first] | thin[second])
        & (np.abs(shade[first] - shade[second]) < INK)
    )
    pairs = list(zip(first[linked].tolist(), second[linked].tolist(), strict=True))
    uprights = np.bincount(label[:, 1:][ink[:, 1:] & ~ink[:, :-1]], minlength=len(stats))[kept] / tall
    letters = np.maximum(joined * np.minimum(1.2 * wide // tall, uprights // 1.2), 1)
    before, after = np.zeros((2, len(kept)))
    for one, other in pairs:
        before[other] = max(before[other], before[one] + letters[one])
    for one, other in reversed(pairs):
        after[one] = max(after[one], after[other] + letters[other])
    return stats[kept[before + after + letters >= LEAST_LETTERS], :4]
