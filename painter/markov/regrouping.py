"""Splits and merges a chain's states into other ones, which inherit their habits."""

from collections.abc import Sequence

import numpy as np

from painter.base.arrays import Array
from painter.markov.chain import END, START, Chain

UNUSED = 1e-9  # the weight of a row that walks leave for good


def regrouped(chain: Chain, names: Sequence[str], parts: Array) -> Chain:
    """A chain of order 1 over `names`. Row i of `parts` sums to 1, and says how the chain's name i is shared out.

    The long-run flow between each two states is shared out at both ends, so the steady state is shared out in the same
    way, and walks are as long as they were.
    """
    sharing = np.pad(parts, int(chain.tokens))
    if chain.tokens:
        sharing[0, 0] = sharing[-1, -1] = 1
    flows = np.einsum("ia,ij->aj", sharing, (chain.steady_state + UNUSED)[:, None] * chain.matrix)
    flows = np.einsum("aj,jb->ab", flows, sharing)
    return Chain.from_matrix(flows / flows.sum(1, keepdims=True), (START, *names, END) if chain.tokens else names)
