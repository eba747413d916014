"""A transition matrix's eigenvalues, and whether it is reversible."""

import numpy as np

from painter.base.arrays import Array
from painter.markov.analysis.solving import TransitionMatrix
from painter.markov.analysis.structure import distances

BALANCED = 1e-9  # the relative gap between the flows each way that is put down to rounding
DIGITS = 14  # past which an eigenvalue is noise
NUDGE = 1e-15  # as much as rounding moves a cell
SCATTER = 5e-5  # an eigenvalue that such a nudge moves further is wrong in the digits that are shown


def in_detailed_balance(matrix: Array) -> bool:
    """Whether some positive weights x give xᵢTᵢⱼ = xⱼTⱼᵢ for every pair of states, in a communicating class.

    The weights are carried along a spanning tree as logarithms, so none is too small to check.
    """
    edges = matrix > 0
    if not np.array_equal(edges, edges.T):
        return False
    logs = np.log(np.where(edges, matrix, 1))
    ratios, weights, depth = logs - logs.T, np.zeros(len(matrix)), distances(edges, 0)
    parents = (edges & (depth == depth[:, None] - 1)).argmax(1)
    for state in np.argsort(depth)[1:]:
        weights[state] = weights[parents[state]] + ratios[parents[state], state]
    return bool(np.abs(weights[:, None] + ratios - weights)[edges].max(initial=0) <= BALANCED)


def eigenvalues(chain: TransitionMatrix) -> dict[bool, list[complex]]:
    """Those of each communicating class, under True if they can be trusted, and under False if not.

    Rounding scatters a root that is repeated k times over a ring of about its own k-th root in size.
    """
    found: dict[bool, list[complex]] = {True: [], False: []}
    for states in chain.classes:
        block = chain.matrix[np.ix_(states, states)]
        if in_detailed_balance(block):  # then it is similar to a symmetric one, which rounding cannot scatter
            values = nudged = np.linalg.eigvalsh(np.sqrt(block) * np.sqrt(block.T))
        else:
            noise = np.random.default_rng(0).normal(0, NUDGE, block.shape)
            values, nudged = np.linalg.eigvals([block, block + noise])
        for value in values:
            found[abs(nudged - value).min() < SCATTER].append(complex(value.round(DIGITS)) + 0)
    return found
