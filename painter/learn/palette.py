"""Finds one palette for some pictures or records, and the places of their states in it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.color.clusters import ALIKE, by_family, leading_colors
from painter.color.names import Rgb, is_swatch, name_colors
from painter.color.oklab import nearest, squared_distances, to_lab
from painter.model.palette import Palette
from painter.model.sample import GAP, PictureFeatures
from painter.readers.source import Record
from painter.readers.text.states import check_spellings, key_of, natural, palette_of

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


def shared_palette(records: Sequence[Record], most: int | None = None) -> tuple[Palette, list[Array]]:
    """One palette of the states in use, and for each record the places in it of the record's own.

    Names match in any spelling, unless a record tells its own apart by spelling. The first record to use a name
    decides its spelling and its color.
    """
    exact = any(each.exact_names or len({*map(key_of, each.palette.names)}) < len(each.palette) for each in records)
    key = str if exact else key_of
    first: dict[str, tuple[str, Rgb | None]] = {}
    weights = Counter[str]()
    for record in records:
        taken = {color for _, color in first.values()}
        uses = np.bincount(np.concatenate(record.sequences) + 1)[1:]
        for place in np.flatnonzero(uses):
            name, rgb = record.palette.names[place], tuple(record.palette.rgb[place].tolist())
            spelling, _ = first.setdefault(key(name), (name, None if rgb in taken and is_swatch(name, rgb) else rgb))
            weights[key(name)] += uses[place]
            if record.exact_names is None:
                check_spellings(spelling, name)
    colored = all(color and not is_swatch(name, color) for name, color in first.values())
    keys, orders = list(first), [list(record.palette.names) for record in records]
    if len(records) > 1 and all(each in (sorted(each, key=natural), sorted(each, key=str.lower)) for each in orders):
        keys.sort(key=lambda each: first[each][0].lower() if colored else natural(first[each][0]))
    names, colors = zip(*map(first.__getitem__, keys), strict=True)
    palette, merged = palette_of(names, colors, np.array([*map(weights.get, keys)], float) if colored else None, most)
    places = dict(zip(keys, merged, strict=True))
    return palette, [np.array([places.get(key(name), GAP) for name in each.palette.names]) for each in records]
