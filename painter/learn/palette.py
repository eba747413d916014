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
from painter.model.sample import Look

_POOL = 400_000  # strokes; more than this say nothing new about a palette
_AREA = 0.25  # how much a stroke's area counts, so that a flat field of few strokes has its color too


def learn_palette(
    looks: Sequence[Look], weights: Sequence[float], most: int, given: Palette | None = None
) -> tuple[Palette, list[Array]]:
    """The palette, and each look's strokes as places in it.

    Up to `most` colors are learned. They follow the colors `given`, which keep their names and places.
    """
    names, fixed = (given.names, given.rgb) if given else ((), np.zeros((0, 3), np.uint8))
    room = min(most, limits.COLORS - len(names))
    learned = leading_colors(*_pooled(looks, weights), room) if room else fixed[:0]
    learned = learned[squared_distances(to_lab(learned), to_lab(fixed)).min(1, initial=1) >= ALIKE**2]
    rgb = np.concatenate([fixed, learned[by_family(learned)]])
    lab = to_lab(rgb)
    states = [nearest(to_lab(look.colors), lab) for look in looks]
    used = np.arange(len(rgb)) < len(fixed)
    for strokes in states:
        used[strokes] = True
    rgb, places = rgb[used], (np.cumsum(used) - 1).astype(np.int16)
    return Palette(names + name_colors(rgb[len(fixed) :], names), rgb), [places[strokes] for strokes in states]


def _pooled(looks: Sequence[Look], weights: Sequence[float]) -> tuple[Array, Array]:
    """Stroke colors, weighted so that a picture counts the same however many strokes it has."""
    step = 1 + sum(len(look.colors) for look in looks) // _POOL
    colors, shares = [], []
    for look, weight in zip(looks, weights, strict=True):
        every = step if len(look.colors) > 100 * step else 1
        share = (1 - _AREA) / len(look.colors) + _AREA * look.areas[::every].astype(float)
        colors.append(look.colors[::every])
        shares.append(share * (weight / share.sum()))
    return np.concatenate(colors), np.concatenate(shares)
