"""Gives a chain less memory or more, and leaves its steady state exactly as it was."""

from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.markov.chain import Chain

LONGEST_RUNS = 10.0  # at a stickiness of 1, a change of state is this many times rarer


def with_stickiness(chain: Chain, stickiness: float) -> Chain:
    """At -1 every state has the same row, and at 1 nine steps in ten repeat their state. START keeps its row.

    The matrix is mixed with another that has the same steady state. A higher order is first summarized in pairs.
    """
    if not stickiness:
        return chain
    matrix, inner = chain.matrix.copy(), chain.inner
    if stickiness < 0:
        other, share = (chain.shares[:, None] * matrix[inner]).sum(0), -stickiness
    else:
        other, share = _repeating(chain), 1 - LONGEST_RUNS**-stickiness
    matrix[inner] = ((1 - share) * matrix[inner] + share * other).clip(0, 1)
    return replace(chain, matrix=matrix, fitted=False, contexts=None)


def _repeating(chain: Chain) -> Array:
    """Rows that repeat as often as they can. Walks still end as before, and must get from first states to last ones."""
    inner, rows = chain.inner, chain.matrix[chain.inner].copy()
    going_on, shares = rows[:, inner].sum(1), chain.shares
    arriving = (shares[:, None] * rows[:, inner]).sum(0)
    staying = np.minimum(going_on, np.divide(arriving, shares, out=np.ones(len(shares)), where=shares > 0))
    lacking = (arriving - shares * staying).clip(0)
    if not (chain.tokens and lacking.any()):
        rows[:, inner] = np.diag(going_on)
    else:
        rows[:, inner] = np.diag(staying) + np.outer(going_on - staying, lacking / lacking.sum())
    return rows
