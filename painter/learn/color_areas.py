"""Cuts a picture into areas of like color and height."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.color.clusters import centers_of
from painter.color.oklab import VIVID, squared_distances
from painter.learn.scales import Scales, halved
from painter.model.color_areas import ColorAreas

MASSES, ACCENTS = 10, 5
HEIGHT_WEIGHT = 0.22
ACCENT_GAP = 0.07  # how far from every mass a color lies, to count as an accent
BLEND_AREA, BLEND_SHARE = 0.05, 0.75  # a scarce color that lies only on steep edges is a blur of two others
STRIDE = 4


def find_color_areas(scales: Scales) -> ColorAreas:
    opaque = scales.opaque[::STRIDE, ::STRIDE]
    if not opaque.any():
        opaque = ~opaque
    colors = halved(cv2.medianBlur(halved(scales.soft), 3))[opaque]
    heights = (np.nonzero(opaque)[0] + 0.5) / len(opaque)
    features = np.column_stack([colors * VIVID, heights * HEIGHT_WEIGHT]).astype(np.float32)
    label = squared_distances(_centers(features[:: len(features) // 1500 + 1]), np.asfortranarray(features)).argmin(0)
    strength, steep = scales.strength[::2, ::2][opaque], scales.steep[::STRIDE, ::STRIDE][opaque]
    found = []
    for area in np.unique(label):
        inside = np.flatnonzero(label == area)
        share = len(inside) / len(label)
        if share >= BLEND_AREA or steep[inside].mean() <= BLEND_SHARE:
            color = np.median(np.sort(colors.take(inside, 0).T), 1)  # sorting is quicker than NumPy's selection
            found.append((color, share, heights[inside].mean(), np.quantile(np.sort(strength[inside]), 0.35)))
    return ColorAreas(*(np.array(column) for column in zip(*found, strict=True)))


def _centers(features: Array) -> Array:
    """The main masses by k-means, then the small accents that it passed over."""
    centers = centers_of(features, np.ones(len(features)), MASSES, rounds=6)
    for _ in range(ACCENTS):
        gaps = squared_distances(features[:, :3], centers[:, :3]).min(1)
        far = np.argsort(gaps, kind="stable")[int(0.997 * (len(gaps) - 1))]
        if gaps[far] > ACCENT_GAP**2:
            centers = np.vstack([centers, features[far]])
    return centers
