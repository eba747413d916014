"""Cuts a picture into areas of like color and height."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.color.clusters import centers_of
from painter.color.oklab import VIVID, squared_distances
from painter.learn.scales import Scales, halved
from painter.model.sample import ColorAreas

MASSES, ACCENTS = 10, 5
HEIGHT_WEIGHT = 0.22
ACCENT_GAP = 0.07  # how far from every mass a color lies, to count as an accent
BLEND_AREA, BLEND_SHARE = 0.05, 0.75  # a scarce color that lies only on steep edges is a blur of two others
STRIDE = 4
THINNED = 70  # an area is measured at one in this many pixels, times its share


def find_color_areas(scales: Scales) -> ColorAreas:
    opaque = scales.opaque[::STRIDE, ::STRIDE]
    opaque = opaque | ~opaque.any()
    colors, heights = halved(cv2.medianBlur(halved(scales.soft), 3))[opaque], (opaque.nonzero()[0] + 0.5) / len(opaque)
    features = np.vstack([(colors * VIVID).T, heights * HEIGHT_WEIGHT], dtype=np.float32).T
    label = squared_distances(_centers(features[:: len(features) // 1500 + 1]), features).argmin(0)
    strength, steep = scales.strength[::2, ::2][opaque], scales.steep[::STRIDE, ::STRIDE][opaque]
    found = [
        (np.median(colors[some], 0), share, heights[some].mean(), np.quantile(strength[some], 0.35))
        for area, share in enumerate(np.bincount(label) / len(label))
        if len(some := np.flatnonzero(label == area)[:: 1 + int(THINNED * share)])
        if share >= BLEND_AREA or steep[some].mean() <= BLEND_SHARE
    ]
    return ColorAreas(*map(np.array, zip(*found, strict=True)))


def _centers(features: Array) -> Array:
    """The main masses by k-means, then the small accents that it passed over."""
    centers = centers_of(features, np.ones(len(features)), MASSES, rounds=6)
    for _ in range(ACCENTS):
        gaps = squared_distances(features[:, :3], centers[:, :3]).min(1)
        far = np.argsort(gaps, kind="stable")[int(0.997 * (len(gaps) - 1))]
        if gaps[far] > ACCENT_GAP**2:
            centers = np.vstack([centers, features[far]])
    return centers
