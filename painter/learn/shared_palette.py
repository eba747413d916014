"""Joins several records onto one palette."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from painter.base.arrays import Array
from painter.color.names import Rgb
from painter.color.swatches import is_swatch
from painter.model.palette import Palette
from painter.model.sample import GAP
from painter.readers.source import Record
from painter.readers.text.states import check_spellings, key_of, natural, palette_of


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
