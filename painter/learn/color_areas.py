"""Cuts a picture into areas of like color and height, and keeps how each was painted."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import angle_of, blur, length
from painter.color.clusters import centers_of
from painter.color.oklab import VIVID, nearest, squared_distances
from painter.learn.scales import Scales
from painter.model.color_areas import SWATCH, SWATCH_STEP, ColorAreas

MASSES, ACCENTS = 10, 5
HEIGHT_WEIGHT = 0.22
ACCENT_GAP = 0.07  # how far from every mass a color lies, to count as an accent
BLEND_AREA, BLEND_SHARE = 0.05, 0.75  # a scarce color that lies only on steep edges is a blur of two others
STRIDE = 4


def find_color_areas(scales: Scales) -> ColorAreas:
    opaque = scales.opaque[::STRIDE, ::STRIDE]
    if not opaque.any():
        opaque = ~opaque
    colors = cv2.medianBlur(np.ascontiguousarray(scales.soft[::2, ::2]), 3)[::2, ::2][opaque]
    rows, columns = np.nonzero(opaque)
    heights = (rows + 0.5) / len(opaque)
    features = np.column_stack([colors * VIVID, heights * HEIGHT_WEIGHT]).astype(np.float32)
    label = nearest(features, _centers(features[:: len(features) // 3000 + 1]))
    strength = scales.strength[::2, ::2]
    unevenness = _unevenness(scales)
    steep = scales.steep[::STRIDE, ::STRIDE][opaque]
    found = []
    for area in np.unique(label):
        inside = label == area
        if inside.mean() < BLEND_AREA and steep[inside].mean() > BLEND_SHARE:
            continue
        mask = np.zeros(opaque.shape, np.float32)
        mask[rows[inside], columns[inside]] = 1
        # The even middle of a color area shows its marks; a lone feature, such as a letter or an eye, is uneven.
        fitness = blur(mask, 3.0) - unevenness
        row, column = np.unravel_index(fitness.argmax(), fitness.shape)
        texture = np.quantile(strength[rows[inside], columns[inside]], 0.35)
        swatch = _swatch(scales, int(row) * STRIDE, int(column) * STRIDE, texture)
        found.append((np.median(colors[inside], axis=0), inside.mean(), heights[inside].mean(), texture, swatch))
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


def _unevenness(scales: Scales) -> Array:
    """High where the marks vary in strength, an edge between masses passes, or the picture ends."""
    strength = scales.strength[::2, ::2].copy()
    mean = blur(strength, 3.0)
    spread = np.sqrt(np.maximum(blur(strength * strength, 3.0) - mean * mean, 0))
    uneven = 1.2 * spread / (mean + 0.003)
    margin = SWATCH * 3 // (4 * STRIDE)
    inner = np.zeros_like(uneven)
    inner[margin:-margin, margin:-margin] = 9
    return uneven + 9 - inner


def _swatch(scales: Scales, row: int, column: int, texture: float) -> Array:
    reach = SWATCH // 4
    around = scales.tensor[
        max(row // 2 - reach, 0) : row // 2 + reach, max(column // 2 - reach, 0) : column // 2 + reach
    ]
    turn: Array = cv2.getRotationMatrix2D((column, row), float(np.degrees(angle_of(around.mean((0, 1))))), 1)
    turn[:, 2] += (SWATCH / 2 - column, SWATCH / 2 - row)
    marks: Array = cv2.warpAffine(scales.marks, turn, (SWATCH, SWATCH), borderMode=cv2.BORDER_REFLECT)
    marks -= marks.mean((0, 1))
    # No mark is stronger than the area's usual ones, so nothing can be recognized.
    size = length(marks)[..., None] + 1e-6
    limit = 3.2 * texture + 1e-4
    marks *= limit * np.tanh(size / limit, dtype=float) / size
    return np.clip(np.round(marks / SWATCH_STEP), -127, 127).astype(np.int8)
