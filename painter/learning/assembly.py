"""Finds one palette for some pictures and records, and puts them onto it as the samples of an artist."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.color.clusters import ALIKE, by_family, leading_colors
from painter.color.names import Rgb, is_swatch, name_colors
from painter.color.oklab import nearest, squared_distances, to_lab
from painter.model.artist import GAP, Artist, Crop, PictureFeatures, Sample
from painter.model.checks import Checked
from painter.model.palette import Palette
from painter.readers.reading import DEFAULT_COLORS
from painter.readers.source import Record
from painter.readers.text.states import check_spellings, key_of, natural, palette_of

_POOL = 400_000  # strokes; more than this say nothing new about a palette
_AREA = 0.25  # how much a stroke's area counts, so that a flat field of few strokes has its color too


class Seen(Checked):
    """A picture whose strokes and features have been found, but not yet put on a palette."""

    name: str
    features: PictureFeatures
    say: float = 1.0  # how much it counts toward the palette
    crop: Crop | None = None


Places = dict[Seen | Record, Any]  # in a palette, of each picture's strokes and each record's states


def assemble(
    parts: Sequence[Seen | Record], colors: int | None, usual: int = DEFAULT_COLORS
) -> tuple[Palette, list[Sample]]:
    """One palette, and the samples in the order of the parts.

    `colors` is the most to keep. Without it, pictures get the `usual` number and records keep their own.
    """
    records = [part for part in parts if isinstance(part, Record)]
    pictures = [part for part in parts if isinstance(part, Seen)]
    palette, places = _shared_palette(records, colors) if records else (None, {})
    if pictures:
        most = colors or usual
        palette, strokes = _learned_palette(pictures, max(most - len(palette or ()), most // 2, 1), palette)
        places |= strokes
    assert palette is not None
    return palette, [sample for part in parts for sample in _samples_of(part, places[part])]


def assemble_onto(palette: Palette, parts: Sequence[Seen | Record]) -> tuple[Palette, list[Sample]]:
    """Samples on a palette that keeps its colors and their places. It grows only by the new states of records."""
    samples: list[Sample] = []
    for part in parts:
        if isinstance(part, Seen):
            samples += _samples_of(part, nearest(to_lab(part.features.colors), palette.lab))
            continue
        known = {name.casefold(): name for name in palette.names} | {name: name for name in palette.names}
        names = [known.get(name, known.get(name.casefold(), name)) for name in part.palette.names]
        if new := tuple(name for name in names if name not in palette.names):
            palette = Palette(palette.names + new, np.concatenate([palette.rgb, part.palette.only(new).rgb]))
        samples += _samples_of(part, palette.indices(names))
    return palette, samples


def _samples_of(part: Seen | Record, places: Any) -> Iterable[Sample]:
    """`places` is where each stroke of a picture, or each state of a record, is in the palette. A gap stays a gap."""
    if isinstance(part, Seen):
        return [Sample(part.name, places, part.features, crop=part.crop)]
    return map(Sample, part.names, map(np.append(places, GAP).take, part.sequences))


def parts_of(artist: Artist, samples: Sequence[Sample]) -> list[Seen | Record]:
    """Some of an artist's samples, ready to be assembled again with no tracing."""
    parts: list[Seen | Record] = []
    for traced, run in groupby(samples, lambda sample: sample.features is not None):
        if traced:
            parts.extend(Seen(each.name, each.features, each.weight, each.crop) for each in run if each.features)
        else:
            names, sequences = zip(*((sample.name, sample.states) for sample in run), strict=True)
            parts.append(Record(artist.learned_palette, names, sequences))
    return parts


def _learned_palette(pictures: list[Seen], most: int, given: Palette | None) -> tuple[Palette, Places]:
    """The palette, and each picture's strokes as places in it.

    Up to `most` colors are learned. They follow the colors `given`, which keep their names and places.
    """
    names, fixed = (given.names, given.rgb) if given else ((), np.zeros((0, 3), np.uint8))
    room = min(most, limits.COLORS - len(names))
    learned = leading_colors(*_pooled(pictures), room) if room else fixed[:0]
    learned = learned[squared_distances(to_lab(learned), to_lab(fixed)).min(1, initial=1) >= ALIKE**2]
    rgb = np.concatenate([fixed, learned[by_family(learned)]])
    states = [nearest(to_lab(picture.features.colors), to_lab(rgb)) for picture in pictures]
    used = np.flatnonzero(np.bincount(np.concatenate([np.arange(len(fixed)), *states])))
    palette = Palette(names + name_colors(rgb[used[len(fixed) :]], names), rgb[used])
    return palette, dict(zip(pictures, map(used.searchsorted, states), strict=True))


def _pooled(pictures: list[Seen]) -> tuple[Array, Array]:
    """Stroke colors, weighted so that a picture counts the same however many strokes it has."""
    step = 1 + sum(len(picture.features.colors) for picture in pictures) // _POOL
    colors, shares = [], []
    for picture in pictures:
        count = len(picture.features.colors)
        every = step if count > 100 * step else 1
        share = (1 - _AREA) / count + _AREA * picture.features.areas[::every].astype(float)
        colors.append(picture.features.colors[::every])
        shares.append(share * (picture.say / share.sum()))
    return np.concatenate(colors), np.concatenate(shares)


def _shared_palette(records: list[Record], most: int | None) -> tuple[Palette, Places]:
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
    return palette, {each: [places.get(key(name), GAP) for name in each.palette.names] for each in records}
