"""Everything that is learned from one picture before there is a palette."""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import WORKING_PIXELS, filled_in, fitted, resized
from painter.color.oklab import nearest, to_lab
from painter.learn.color_areas import find_color_areas
from painter.learn.flats import without_blur
from painter.learn.forms.finding import with_forms
from painter.learn.hand import measure_hand
from painter.learn.scales import Scales
from painter.learn.trace import trace
from painter.model.sample import PictureFeatures
from painter.readers.source import Picture

THUMBNAIL_SIDE = 224
LARGE_BLOCK = 31 * 2**20  # bytes
LEAST_SIDE = 64


def observe(picture: Picture) -> PictureFeatures:
    # Once glibc has seen a block this large freed, it reuses its memory, where it would map each array afresh.
    np.empty(LARGE_BLOCK, np.uint8)
    working, opaque = at_working_size(picture)
    scales = Scales.of(to_lab(working), np.ones(working.shape[:2], bool) if opaque is None else opaque)
    if picture.order is None:
        strokes, areas = trace(working, scales)
        colors = without_blur(strokes.color, picture)
        strokes = replace(strokes, color=colors)
    else:
        strokes, colors, areas = None, picture.order, _areas_of(picture.order, scales)
    hand = measure_hand(scales, picture.pixels.shape[1] / len(picture.pixels))
    features = PictureFeatures(_thumbnail(picture), colors, areas, strokes, find_color_areas(scales), hand)
    return with_forms(features, picture, working, opaque)


def working_size(aspect: float) -> tuple[int, int]:
    """The size at which a sample is measured and kept."""
    return fitted(np.clip(aspect, 1 / 40, 40), WORKING_PIXELS, LEAST_SIDE)


def at_working_size(picture: Picture) -> tuple[Array, Array | None]:
    """Its pixels, and where they are opaque."""
    height, width = picture.pixels.shape[:2]
    size = working_size(width / height)

    def scaled(image: Array) -> Array:
        """Enlarging a tiny picture must not invent blends of its colors."""
        if 9 * width * height > WORKING_PIXELS:
            return resized(image, *size)
        return cv2.resize(image, size, interpolation=cv2.INTER_NEAREST_EXACT)

    if picture.opaque is None:
        return scaled(picture.pixels), None
    cover = scaled(picture.opaque.astype(np.float32))
    return scaled(filled_in(picture.pixels, picture.opaque)), cover >= min(0.5, cover.max())


def _thumbnail(picture: Picture) -> Array:
    pixels = picture.pixels
    if picture.opaque is not None:
        pixels = np.where(picture.opaque[..., None], pixels, np.uint8(255))
    scale = min(THUMBNAIL_SIDE / max(pixels.shape), 1)
    return resized(pixels, *(max(round(side * scale), 1) for side in pixels.shape[1::-1]))


def _areas_of(order: Array, scales: Scales) -> Array:
    """The marks of a drawing share the pixels that are nearest their color."""
    colors, which, marks = np.unique(order, axis=0, return_inverse=True, return_counts=True)
    seen = scales.lab[scales.opaque]
    pixels = np.bincount(nearest(seen[:: len(seen) // 4000 + 1], to_lab(colors)), minlength=len(colors))
    return (pixels / pixels.sum() / marks)[which.ravel()]
