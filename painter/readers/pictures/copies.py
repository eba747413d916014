"""Finds pictures that are copies of one another, even in another size or format."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from painter.base.arrays import Array
from painter.model.artist import PictureFeatures

_COARSE, _FINE = 4, 48  # the sides of the grids on which pictures are compared
_SHAPE = 0.02  # how far the logarithms of two copies' proportions may differ
_COARSE_LEVELS, _FINE_LEVELS = 4, 24  # how far any cell of two copies may differ, in 8-bit levels
_NOISE = 0.12  # how far they may differ on average, as a share of the picture's contrast


def originals(pictures: Sequence[PictureFeatures]) -> list[int]:
    """For each picture, the place of the first one that is the same picture: its own, unless it is a copy."""
    shapes = np.log([each.thumbnail.shape[1] / each.thumbnail.shape[0] for each in pictures])
    coarse = np.array([_grid(each, _COARSE).ravel() for each in pictures])
    found = np.arange(len(pictures))
    for place, picture in enumerate(pictures):
        near = np.flatnonzero((np.abs(shapes[:place] - shapes[place]) <= _SHAPE) & (found[:place] == np.arange(place)))
        near = near[np.abs(coarse[near] - coarse[place]).max(1) <= _COARSE_LEVELS]
        found[place] = next((other for other in near if _same(picture, pictures[other])), place)
    return found.tolist()


def _grid(picture: PictureFeatures, side: int) -> Array:
    return np.asarray(Image.fromarray(picture.thumbnail).resize((side, side), Image.Resampling.BILINEAR), np.int16)


def _same(one: PictureFeatures, other: PictureFeatures) -> bool:
    if one.trace is None and other.trace is None and not np.array_equal(one.colors, other.colors):
        return False  # two drawings that look alike were made in different orders
    first, second = _grid(one, _FINE), _grid(other, _FINE)
    apart = np.abs(first - second)
    return apart.max() <= _FINE_LEVELS and apart.mean() <= _NOISE * first.std((0, 1)).mean()
