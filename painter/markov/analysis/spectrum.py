"""A transition matrix's eigenvalues, and whether it is reversible."""

import numpy as np

from painter.base.arrays import Array
from painter.markov.analysis.passage import transient_states
from painter.markov.analysis.structure import UNREACHED, Classes, distances

BALANCED = 1e-9  # the relative gap between the flows each way that is put down to rounding
DIGITS = 12  # to which two eigenvalues tie
NOISE = 1e-14


def in_detailed_balance(matrix: Array) -> bool:
    """Whether some positive weights x give xᵢTᵢⱼ = xⱼTⱼᵢ for every pair of states.

    The weights are carried along a spanning tree as logarithms, so none is too small to check.
    """
    edges = matrix > 0
    if not np.array_equal(edges, edges.T):
        return False
    logs = np.log(np.where(edges, matrix, 1))
    ratios, weights, weighed = logs - logs.T, np.zeros(len(matrix)), np.zeros(len(matrix), bool)
    while not weighed.all():
        depth = distances(edges, int(weighed.argmin()))
        parents = (edges & (depth == depth[:, None] - 1)).argmax(1)
        for state in np.argsort(depth, kind="stable")[np.count_nonzero(depth < 1) :].tolist():
            weights[state] = weights[parents[state]] + ratios[parents[state], state]
        weighed |= depth != UNREACHED
    return bool(np.abs(weights[:, None] + ratios - weights)[edges].max(initial=0) <= BALANCED)


def eigenvalues(matrix: Array, classes: Classes) -> Array:
    """Complex numbers, the largest modulus first; among equals, the largest real part, then imaginary part."""
    blocks = [matrix[np.ix_(states, states)] for states in (*classes, transient_states(len(matrix), classes)) if states]
    values = np.concatenate([_eigenvalues(block) for block in blocks]).astype(complex)
    for part in (values.real, values.imag):
        whole = np.abs(part - part.round()) < NOISE
        part[whole] = part[whole].round() + 0.0
    return values[largest_first(values)]


def largest_first(values: Array) -> Array:
    return np.lexsort([-part.round(DIGITS) for part in (values.imag, values.real, np.abs(values))])


def _eigenvalues(block: Array) -> Array:
    """A block in detailed balance is similar to a symmetric one, whose eigenvalues rounding cannot scatter."""
    if in_detailed_balance(block):
        return np.linalg.eigvalsh(np.sqrt(block) * np.sqrt(block.T))
    return np.linalg.eigvals(block)
