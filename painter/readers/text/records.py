"""Builds records, and joins several onto one palette."""

from collections.abc import Sequence

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.names import Rgb
from painter.color.swatches import is_swatch, with_swatches
from painter.model.palette import Palette
from painter.model.sample import GAP
from painter.readers.reading import DEFAULT_COLORS
from painter.readers.source import Record
from painter.readers.text.states import fewer_colors, key_of, natural


def record_of(palette: Palette, names: Sequence[str], sequences: Sequence[Array]) -> Record:
    """Without the gaps at the ends of each sequence, or the sequences that are only gaps."""
    if sum(map(len, sequences)) > limits.SEQUENCE_STEPS:
        raise PainterError(f"it holds more than the limit of {limits.SEQUENCE_STEPS:,} steps")
    kept = [(name, states) for name, states in zip(names, map(_trimmed, sequences), strict=True) if len(states)]
    if not kept:
        raise PainterError("it holds no colors or states")
    return Record(palette, tuple(name for name, _ in kept), tuple(states for _, states in kept))


def _trimmed(states: Array) -> Array:
    if len(states) and GAP in (states[0], states[-1]):
        known = np.flatnonzero(states != GAP)
        return states[known[0] : known[-1] + 1] if len(known) else states[:0]
    return states


def renumbered(states: Array, places: Array | Sequence[int]) -> Array:
    """Each state's new place. A gap stays a gap."""
    return np.append(places, GAP).astype(np.int16)[states]


def uses_in(record: Record) -> Array:
    """How many steps each color has."""
    return np.bincount(np.concatenate(record.sequences) + 1, minlength=len(record.palette) + 1)[1:]


def shared_palette(records: Sequence[Record], most: int | None = None) -> tuple[Palette, list[Array]]:
    """One palette of the states in use, and for each record the places in it of the record's own.

    Names match in any letter case, and the first record to use a name decides its spelling and its color.
    """
    first: dict[str, tuple[str, Rgb | None]] = {}
    weights: dict[str, int] = {}
    for record in records:
        taken = {color for _, color in first.values()}
        for name, rgb, uses in zip(record.palette.names, record.palette.rgb.tolist(), uses_in(record), strict=True):
            if uses:
                clashes = tuple(rgb) in taken and is_swatch(name, tuple(rgb))
                first.setdefault(key_of(name), (name, None if clashes else tuple(rgb)))
                weights[key_of(name)] = weights.get(key_of(name), 0) + uses
    keys = list(first)
    colors_only = all(color and not is_swatch(name, color) for name, color in first.values())
    if len(records) > 1 and all(_is_alphabetical(record.palette.names) for record in records):
        keys.sort(key=lambda key: first[key][0].lower() if colors_only else natural(first[key][0]))
    names = tuple(first[key][0] for key in keys)
    if len(keys) > limits.COLORS and not colors_only:
        raise PainterError(f"the samples name {len(keys):,} different states, past the limit of {limits.COLORS}")
    rgb = with_swatches(names, [first[key][1] for key in keys])
    if colors_only and len(keys) > (most or limits.COLORS):
        palette, merged = fewer_colors(rgb, np.array([weights[key] for key in keys], float), most or DEFAULT_COLORS)
    else:
        palette, merged = Palette(names, rgb), np.arange(len(keys))
    place = dict(zip(keys, merged, strict=True))
    return palette, [np.array([place.get(key_of(name), GAP) for name in record.palette.names]) for record in records]


def _is_alphabetical(names: tuple[str, ...]) -> bool:
    return list(names) in (sorted(names, key=natural), sorted(names, key=str.lower))
