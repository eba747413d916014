"""Puts pictures and records onto one palette, as the samples of an artist."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import nearest, to_lab
from painter.learn.palette import learn_palette, shared_palette
from painter.model.artist import Artist
from painter.model.checks import Checked
from painter.model.crop import Crop
from painter.model.palette import Palette
from painter.model.sample import GAP, PictureFeatures, Sample
from painter.readers.reading import DEFAULT_COLORS
from painter.readers.source import Record


class Seen(Checked):
    """A picture whose strokes and features have been found, but not yet put on a palette."""

    name: str
    features: PictureFeatures
    say: float = 1.0  # how much it counts toward the palette
    crop: Crop | None = None


def assemble(
    parts: Sequence[Seen | Record], colors: int | None, usual: int = DEFAULT_COLORS
) -> tuple[Palette, list[Sample]]:
    """One palette, and the samples in the order of the parts.

    `colors` is the most to keep. Without it, pictures get the `usual` number and records keep their own.
    """
    records = [part for part in parts if isinstance(part, Record)]
    pictures = [part for part in parts if isinstance(part, Seen)]
    palette, places = shared_palette(records, colors) if records else (None, [])
    strokes: list[Array] = []
    if pictures:
        most = colors or usual
        room = max(most - (len(palette) if palette else 0), most // 2, 1)
        traced, says = [part.features for part in pictures], [part.say for part in pictures]
        palette, strokes = learn_palette(traced, says, room, palette)
    assert palette is not None
    each_picture, each_record = iter(strokes), iter(places)
    samples = []
    for part in parts:
        if isinstance(part, Seen):
            samples.append(Sample(part.name, next(each_picture), part.features, crop=part.crop))
        else:
            samples.extend(_samples_of(part, next(each_record)))
    return palette, samples


def assemble_onto(palette: Palette, parts: Sequence[Seen | Record]) -> tuple[Palette, list[Sample]]:
    """Samples on a palette that keeps its colors and their places. It grows only by the new states of records."""
    samples: list[Sample] = []
    for part in parts:
        if isinstance(part, Seen):
            states = nearest(to_lab(part.features.colors), palette.lab)
            samples.append(Sample(part.name, states, part.features, crop=part.crop))
            continue
        known = {name.casefold(): name for name in palette.names} | {name: name for name in palette.names}
        names = [known.get(name, known.get(name.casefold(), name)) for name in part.palette.names]
        if new := tuple(name for name in names if name not in palette.names):
            palette = Palette(palette.names + new, np.concatenate([palette.rgb, part.palette.only(new).rgb]))
        samples.extend(_samples_of(part, palette.indices(names)))
    return palette, samples


def _samples_of(record: Record, places: Array | list[int]) -> Iterator[Sample]:
    """`places` is where each of its states is in the new palette. A gap stays a gap."""
    return map(Sample, record.names, map(np.append(places, GAP).take, record.sequences))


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
