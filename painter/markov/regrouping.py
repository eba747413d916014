"""Chains over other states, which inherit the habits of a given one: by sharing its states out, or by tilting it."""

from collections.abc import Sequence

import numpy as np

from painter.base.arrays import Array
from painter.base.sinkhorn import sinkhorn
from painter.markov.chain import END, START, Chain
from painter.markov.solving import rescaled

UNUSED = 1e-9  # the weight of a row that walks leave for good
WALK_LENGTH = 6  # of a tilted chain: short, so that a few hundred steps already come in about the wanted amounts


def regrouped(chain: Chain, names: Sequence[str], parts: Array) -> Chain:
    """A chain of order 1 over `names`. Row i of `parts` sums to 1, and says how the chain's name i is shared out.

    The long-run flow between each two states is shared out at both ends, so the steady state is shared out in the same
    way, and walks are as long as they were.
    """
    return Chain.from_matrix(rescaled(shared_flows(chain, parts)), (START, *names, END) if chain.tokens else names)


def shared_flows(chain: Chain, parts: Array) -> Array:
    sharing = np.pad(parts, int(chain.tokens))
    if chain.tokens:
        sharing[0, 0] = sharing[-1, -1] = 1
    flows = np.einsum("ia,ij->aj", sharing, (chain.restarting.steady_state + UNUSED)[:, None] * chain.matrix)
    return np.einsum("aj,jb->ab", flows, sharing)


def tilted(chain: Chain, names: Sequence[str], like: Array, shares: Array) -> Chain:
    """A chain over `names` whose walks hold them in these `shares`, none of which may be 0.

    Each name takes its habits from the state of `chain` at the same place in `like`. Rows and columns are only
    rescaled, so a transition that was impossible stays so. Any state may start or end a walk.
    """
    flows = np.pad(chain.matrix[chain.inner, chain.inner][np.ix_(like, like)], (0, 1), constant_values=1)
    flows[-1, -1] = 0  # the last row is START, and the last column END
    amounts = np.append(rescaled(shares), 1 / WALK_LENGTH)
    matrix = np.pad(np.roll(rescaled(sinkhorn(flows, amounts, amounts)), 1, 0), [(0, 1), (1, 0)])
    return Chain.from_matrix(matrix, (START, *names, END))
