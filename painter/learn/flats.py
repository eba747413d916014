"""A picture of a few flat colors keeps exactly those. The blends along its edges are blur, not paint."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import strongest
from painter.color.clusters import distinct, packed
from painter.color.oklab import nearest, to_lab
from painter.readers.source import Picture

FLAT_SHARE = 0.55  # of a flat picture's pixels, at least this many are the same as their neighbors
MOST_FLATS, LEAST_PATCH = 48, 12  # colors, and pixels
OFF_BLEND = 24  # how far, in 8-bit levels, compression takes a blend from the line between two colors
CORNERS = 0.03  # the share of strokes that may blend three colors


def without_blur(colors: Array, picture: Picture) -> Array:
    """The colors of its strokes. Its flat colors are those that fill whole patches."""
    pixels, around = picture.pixels, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    painted = np.ones(pixels.shape[:2], bool) if picture.opaque is None else picture.opaque
    same = painted & (strongest(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, around)) == 0)
    if np.count_nonzero(same) <= (enough := FLAT_SHARE * np.count_nonzero(painted)):
        return colors
    codes, counts = np.unique(packed(pixels)[same], return_counts=True)
    common = np.argsort(-counts, kind="stable")[: min((counts >= LEAST_PATCH).sum(), 8 * MOST_FLATS)]
    flats = distinct((codes[common, None] >> np.array([16, 8, 0])).astype(np.uint8))
    if len(flats) > MOST_FLATS or counts[np.isin(codes, packed(flats))].sum() <= enough:
        return colors
    off = off_blends(colors, flats)
    blurred = off.min(0) < OFF_BLEND
    flat = np.where(blurred, off.argmin(0), nearest(to_lab(colors), to_lab(flats)))
    if blurred.mean() > 1 - CORNERS:
        blurred |= (colors == colors.clip(flats.min(0), flats.max(0))).all(1)
    return np.where(blurred[:, None], flats[flat], colors)


def off_blends(colors: Array, flats: Array) -> Array:
    """For each flat color, how many levels each color is from a blend that has more of it than of one other."""
    misses = []
    for start in flats.astype(int):
        toward, away = flats - start, colors - start
        lengths, reach = np.square(toward).sum(1) + 1e-9, away @ toward.T
        along = np.clip(reach / lengths, 0, 0.5)
        misses.append(np.square(away).sum(1) - (along * (2 * reach - along * lengths)).max(1))
    return np.sqrt(np.abs(misses))
