"""Solves xT = x by GTH elimination (Grassmann, Taksar and Heyman 1985).

States are folded out of the chain until one is left. Each pivot is the sum of what leaves a state, never one minus
what stays, so no digits cancel, however nearly the chain splits in two.
"""

import numpy as np

from painter.base.arrays import Array

HEAVY = 1e8  # weights are scaled back from here, as those of a long chain could overflow


def gth(matrix: Array) -> Array:
    """The steady state of an irreducible matrix of floats, or exactly, of Fractions."""
    moves, weights = matrix.copy(), matrix[0] ** 0
    for last in range(len(moves) - 1, 0, -1):
        moves[:last, last] /= moves[last, :last].sum()
        moves[:last, :last] += np.outer(moves[:last, last], moves[last, :last])
    for state in range(1, len(moves)):
        weights[state] = (weights[:state] * moves[:state, state]).sum()
        if weights[state] > HEAVY:
            weights /= weights[state]
    return weights / weights.sum()
