"""Blends artists: one shared palette, and each artist's counts in the share asked for."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from painter.base.errors import PainterError
from painter.learn.assembly import Seen, assemble, parts_of
from painter.model.artist import Artist
from painter.model.palette import Palette
from painter.model.sample import GAP, Sample

_LEAST_SHARE = 1e-4  # an artist with less than this is left out


def blend(artists: Sequence[Artist], weights: Sequence[float] | None = None) -> Artist:
    """An artist whose strokes come from each of these in proportion to `weights`, equal by default.

    The palette does not depend on the weights, so moving a slider only weighs the same samples again.
    """
    weights = [1.0] * len(artists) if weights is None else [float(weight) for weight in weights]
    if not artists or len(weights) != len(artists):
        raise PainterError(f"a blend needs artists and one weight for each, not {len(weights)} for {len(artists)}")
    if not all(math.isfinite(weight) and weight >= 0 for weight in weights) or not any(weights):
        raise PainterError("the weights of a blend must be 0 or more, and not all 0")
    palette, groups = _on_one_palette(tuple(artists))
    shares = {place: weight / sum(weights) for place, weight in enumerate(weights)}
    shares = {place: share for place, share in shares.items() if share >= _LEAST_SHARE}
    strokes = {place: _strokes(artists[place]) for place in shares}
    samples = [
        replace(sample, weight=own.weight * share * sum(strokes.values()) / strokes[place], source=place)
        for place, share in shares.items()
        for sample, own in zip(groups[place], artists[place].samples, strict=True)
    ]
    present = [artists[place] for place in shares]
    return Artist(
        " + ".join(artist.name for artist in present),
        palette,
        tuple(samples),
        order=min(artist.order for artist in present),
        tokens=any(artist.tokens for artist in present),
        colors=max(artist.colors for artist in artists),
    )


def _strokes(artist: Artist) -> float:
    return float(sum(sample.weight * np.count_nonzero(sample.states != GAP) for sample in artist.samples))


@lru_cache(maxsize=1)
def _on_one_palette(artists: tuple[Artist, ...]) -> tuple[Palette, list[list[Sample]]]:
    """Each artist has an equal say in the palette, however many samples it has."""
    parts = []
    for artist in artists:
        if not artist.samples:
            raise PainterError(f"{artist.name} has only a matrix, and a blend needs samples")
        say = sum(sample.weight for sample in artist.samples)
        for part in parts_of(replace(artist, learned_palette=artist.palette), artist.samples):
            parts.append(replace(part, say=part.say / say) if isinstance(part, Seen) else part)
    palette, samples = assemble(parts, None, max(artist.colors for artist in artists))
    ends = np.cumsum([len(artist.samples) for artist in artists])
    return palette, [samples[end - len(artist.samples) : end] for artist, end in zip(artists, ends, strict=True)]
