"""Learns the palette of some pictures, and gives each stroke its state."""

from collections.abc import Sequence

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.color.clusters import ALIKE, leading_colors
from painter.color.families import by_family
from painter.color.names import name_colors
from painter.color.oklab import nearest, squared_distances, to_lab
from painter.model.palette import Palette
from painter.model.sample import PictureFeatures

_POOL = 400_000  # strokes; more than this say nothing new about a palette
_AREA = 0.25  # how much a stroke's area counts, so that a flat field of few strokes has its color too


def learn_palette(
    pictures: Sequence[PictureFeatures], weights: Sequence[float], most: int, given: Palette | None = None
) -> tuple[Palette, list[Array]]:
    """The palette, and each picture's strokes as places in it.

    Up to `most` colors are learned. They follow the colors `given`, which keep their names and places.
    """
    names, fixed = (given.names, given.rgb) if given else ((), np.zeros((0, 3), np.uint8))
    room = min(most, limits.COLORS - len(names))
    learned = leading_colors(*_pooled(pictures, weights), room) if room else fixed[:0]
    learned = learned[squared_distances(to_lab(learned), to_lab(fixed)).min(1, initial=1) >= ALIKE**2]
    rgb = np.concatenate([fixed, learned[by_family(learned)]])
    lab = to_lab(rgb)
    states = [nearest(to_lab(features.colors), lab) for features in pictures]
    used = np.flatnonzero(np.bincount(np.concatenate([np.arange(len(fixed)), *states])))
    rgb = rgb[used]
    return Palette(names + name_colors(rgb[len(fixed) :], names), rgb), [*map(used.searchsorted, states)]


def _pooled(pictures: Sequence[PictureFeatures], weights: Sequence[float]) -> tuple[Array, Array]:
    """Stroke colors, weighted so that a picture counts the same however many strokes it has."""
    step = 1 + sum(len(features.colors) for features in pictures) // _POOL
    colors, shares = [], []
    for features, weight in zip(pictures, weights, strict=True):
        every = step if len(features.colors) > 100 * step else 1
        share = (1 - _AREA) / len(features.colors) + _AREA * features.areas[::every].astype(float)
        colors.append(features.colors[::every])
        shares.append(share * (weight / share.sum()))
    return np.concatenate(colors), np.concatenate(shares)
