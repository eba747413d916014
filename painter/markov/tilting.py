"""Tilts a chain toward other amounts of its states, changing its habits as little as that allows."""

from collections.abc import Sequence

import numpy as np

from painter.base.arrays import Array
from painter.markov.chain import END, START, Chain

WALK_LENGTH = 6  # short walks, so that a few hundred steps already come in about the wanted amounts
ROUNDS = 60


def tilted(chain: Chain, names: Sequence[str], like: Array, shares: Array) -> Chain:
    """A chain over `names` whose walks hold them in these `shares`, none of which may be 0.

    Each name takes its habits from the state of `chain` at the same place in `like`. Rows and columns are rescaled in
    turn (Sinkhorn 1967), so a transition that was impossible stays so. Any state may start or end a walk.
    """
    flows = np.ones((len(names) + 1, len(names) + 1))  # the last row is START, and the last column END
    flows[:-1, :-1] = chain.matrix[chain.inner, chain.inner][np.ix_(like, like)]
    flows[-1, -1] = 0
    amounts = np.append(shares / shares.sum(), 1 / WALK_LENGTH)
    for _ in range(ROUNDS):
        flows *= amounts / flows.sum(0)
        flows *= (amounts / flows.sum(1))[:, None]
    matrix = np.zeros((len(names) + 2, len(names) + 2))
    matrix[:-1, 1:] = np.roll(flows / flows.sum(1, keepdims=True), 1, axis=0)
    return Chain.from_matrix(matrix, (START, *names, END))
