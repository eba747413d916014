"""Compares a painting's matrix with the one that its scene already shows.

Samples are traced from near to near, so the matrix learned from pictures says which colors lie side by side in them,
and a scene drawn after those pictures agrees with it. Any other matrix has to move colors about.
"""

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import squared_distances
from painter.compose.mood import Mood
from painter.markov.chain import Chain
from painter.model.artist import Artist

# The chain that tracing a picture typically gives: it repeats this often, and else slightly favors like colors.
USUAL_REPEATS, USUAL_LIKENESS, LIKE = 0.17, 1.0, 0.08
SAME = 1e-4  # flows that differ by less than this in all are one matrix, written down to a few decimals


def flows_of(chain: Chain) -> Array:
    """The long-run share of the steps that go from each color to each."""
    return chain.shares[:, None] * chain.matrix[chain.inner, chain.inner]


def usual_flows(artist: Artist, mood: Mood) -> Array | None:
    """The flows between the colors of the mood's chain that need no change to a scene; None if they are its own."""
    chain, places = mood.chain, np.flatnonzero(mood.weights)
    pictured = np.array([artist.samples[place].features is not None for place in places], bool)
    if chain.fitted and len(places) and pictured.all():
        return None
    usual = typical = _typical_flows(chain.shares, artist.learned_palette.only(chain.names).lab)
    if len(places):
        steps = mood.weights * [len(sample.states) for sample in artist.samples]
        usual = np.zeros_like(typical)
        for group, seen in ((places[pictured], True), (places[~pictured], False)):
            if len(group):
                learned = artist.chain_of([artist.samples[place] for place in group], mood.weights[group].tolist())
                flows = _flows_among(chain.names, learned)
                usual += steps[group].sum() / steps.sum() * (flows if seen else _as_if_traced(flows, typical))
        known = usual.any(0) | usual.any(1)
        usual = np.where(np.outer(known, known), usual, typical)
    else:
        usual = (typical + _as_if_traced(flows_of(artist.chain), typical)) / 2
    return None if np.abs(usual - flows_of(chain)).sum() < SAME else usual


def _flows_among(names: tuple[str, ...], chain: Chain) -> Array:
    places = [chain.names.index(name) if name in chain.names else -1 for name in names]
    return np.pad(flows_of(chain), (0, 1))[np.ix_(places, places)]


def _typical_flows(shares: Array, palette: Array) -> Array:
    likeness = LIKE**2 / (LIKE**2 + squared_distances(palette, palette).astype(float))
    changes = np.outer(shares, shares) * (1 + USUAL_LIKENESS * likeness)
    return USUAL_REPEATS * np.diag(shares) + (1 - USUAL_REPEATS) * changes / changes.sum()


def _as_if_traced(flows: Array, typical: Array) -> Array:
    """The flows that tracing might give, if sequences with these flows were pictures.

    They repeat a color as often as a typical picture does. Their changes of color are half their own, half typical.

    So their runs and habits show, but a few short sequences, whose matrix is mostly zeros, do not tear a scene apart.
    """
    changing = 1 - np.eye(len(flows))
    own, plain = flows * changing, typical * changing * (flows > 0)
    if not plain.any():
        return typical
    changes = (own / own.sum() + plain / plain.sum()) / 2 * (typical * changing).sum()
    return changes + np.diag(np.diag(typical) * flows.any(1))
