"""Blends artists: one shared palette, and each artist's counts in the share asked for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

import numpy as np

from painter.base.arrays import row_shares
from painter.base.errors import require
from painter.color.oklab import nearest
from painter.learning.assembly import Seen, assemble, parts_of
from painter.markov.chain import END, START, Chain
from painter.markov.edits import shared_flows, with_rows
from painter.model.artist import GAP, Artist, Sample
from painter.model.palette import Palette

Sources = Sequence[tuple[Artist, Sequence[Sample], float]]
_LEAST_SHARE = 1e-4  # an artist with less than this is left out


def blend(artists: Sequence[Artist], weights: Sequence[float] | None = None) -> Artist:
    """An artist whose strokes come from each of these in proportion to `weights`, equal by default.

    The palette does not depend on the weights, so moving a slider only weighs the same samples again.
    """
    weights = [1.0] * len(artists) if weights is None else list(map(float, weights))
    counts = f"not {len(weights)} for {len(artists)}"
    require(0 < len(weights) == len(artists), f"a blend needs artists and one weight for each, {counts}")
    require(min(weights) >= 0 and 0 < sum(weights) < np.inf, "the weights of a blend must be 0 or more, and not all 0")
    palette, groups = _on_one_palette(tuple(artists))
    shares = {place: share for place, share in enumerate(np.divide(weights, sum(weights))) if share >= _LEAST_SHARE}
    strokes = {place: _strokes(artists[place]) for place in shares}
    samples = [
        replace(sample, weight=own.weight * share * sum(strokes.values()) / strokes[place], source=place)
        for place, share in shares.items()
        for sample, own in zip(groups[place], artists[place].samples, strict=True)
    ]
    present = [artists[place] for place in shares]
    blended = Artist(
        " + ".join(artist.name for artist in present),
        palette,
        tuple(samples),
        order=min(artist.order for artist in present),
        tokens=any(artist.tokens for artist in present),
        colors=max(artist.colors for artist in artists),
    )
    sources = [(artists[place], groups[place], share) for place, share in shares.items()]
    if any(artist.edited_palette for artist in present):
        blended = with_recolorings_of(blended, sources)
    return with_chains_of(blended, sources) if any(artist.edited_chain for artist in present) else blended


def with_recolorings_of(artist: Artist, sources: Sources) -> Artist:
    """The artist with each color moved as far as the user moved the pictures' colors from which it was mixed."""
    moved = np.zeros((len(artist.palette), 4))
    for source, samples, share in sources:
        shift = np.insert(source.palette.rgb.astype(int) - source.learned_palette.rgb, 3, 1, axis=1) * share
        for old, new in zip(source.samples, samples, strict=True):
            if old.features:
                np.add.at(moved, new.states, shift[old.states])
    if not (changed := moved[:, :3].any(1)).any():
        return artist
    rgb = artist.palette.rgb.copy()
    rgb[changed] = np.rint(artist.learned_palette.rgb[changed] + moved[changed, :3] / moved[changed, 3:]).clip(0, 255)
    return replace(artist, edited_palette=Palette(artist.palette.names, rgb))


def with_chains_of(artist: Artist, sources: Sources) -> Artist:
    """The artist with the matrices of others, edits and all, as its edited one.

    Each source comes with its samples on the artist's palette, which tell what became of each color, and with its
    share of the strokes. The long-run flows between colors are added up in those shares.
    """
    size, ends = len(artist.palette), int(artist.tokens)
    flows = np.zeros((size + 2 * ends,) * 2)
    for source, samples, share in sources:
        chain, became = source.chain, np.zeros((len(source.palette) + 1, size + 1))  # the last places take the gaps
        for old, new in zip(source.samples, samples, strict=True):
            np.add.at(became, (old.states, new.states), 1)
        lost = np.flatnonzero(~became[:-1].any(1))  # colors that only the matrix still has
        became[lost, nearest(source.palette.lab, artist.palette.lab)[lost]] = 1
        parts = became[source.palette.indices(chain.names), :-1]
        shared = shared_flows(chain.restarting if sources[1:] else chain, row_shares(parts))
        if ends and not chain.tokens:  # its records become walks of their mean length
            shared = np.pad(shared, 1)
            shared[0] = shared[:, -1] = shared.sum(1) / max(chain.mean_length, 1)
            shared[-1, 0] = 1
        flows += shared * share / shared[ends : size + ends].sum()
    used = np.flatnonzero(flows.any(1))
    states = np.array([START] * ends + [*artist.palette.names] + [END] * ends)[used].tolist()
    matrix = flows[np.ix_(used, used)]
    edited, learned = Chain.from_matrix(row_shares(matrix), states), artist.learned_chain
    counted = with_rows(learned, edited) if edited.states == learned.states else edited  # for the observed shares
    return replace(artist, order=1, edited_chain=counted)


def _strokes(artist: Artist) -> float:
    return float(sum(sample.weight * np.count_nonzero(sample.states != GAP) for sample in artist.samples))


@lru_cache(maxsize=1)
def _on_one_palette(artists: tuple[Artist, ...]) -> tuple[Palette, list[list[Sample]]]:
    """Each artist has an equal say in the palette, however many samples it has."""
    parts = []
    for artist in artists:
        require(artist.samples, f"{artist.name} has only a matrix, and a blend needs samples")
        say = sum(sample.weight for sample in artist.samples)
        for part in parts_of(replace(artist, learned_palette=artist.palette), artist.samples):
            parts.append(replace(part, say=part.say / say) if isinstance(part, Seen) else part)
    palette, samples = assemble(parts, None, max(artist.colors for artist in artists))
    in_turn = iter(samples)
    return palette, [list(islice(in_turn, len(artist.samples))) for artist in artists]
