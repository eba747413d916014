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
    chain, colors = mood.chain, artist.palette.indices(mood.chain.names)
    seen = [place for place in np.flatnonzero(mood.weights) if artist.samples[place].features]
    if chain.fitted and len(seen) == np.count_nonzero(mood.weights) > 0:
        return None
    usual = _typical_flows(chain.shares, artist.learned_palette.lab[colors])
    if seen:
        learned = artist.chain_of([artist.samples[place] for place in seen], mood.weights[seen].tolist())
        flows, places = np.zeros((len(artist.palette),) * 2), artist.palette.indices(learned.names)
        flows[np.ix_(places, places)] = flows_of(learned)
        steps = mood.weights * [len(sample.states) for sample in artist.samples]
        pictured = steps[seen].sum() / steps.sum()
        known = np.isin(colors, places)
        usual = np.where(
            np.outer(known, known), pictured * flows[np.ix_(colors, colors)] + (1 - pictured) * usual, usual
        )
    return None if np.abs(usual - flows_of(chain)).sum() < SAME else usual


def _typical_flows(shares: Array, palette: Array) -> Array:
    likeness = LIKE**2 / (LIKE**2 + squared_distances(palette, palette).astype(float))
    changes = np.outer(shares, shares) * (1 + USUAL_LIKENESS * likeness)
    return USUAL_REPEATS * np.diag(shares) + (1 - USUAL_REPEATS) * changes / changes.sum()
