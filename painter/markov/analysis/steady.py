"""Solves xT = x by GTH elimination (Grassmann, Taksar and Heyman 1985).

States are folded out of the chain until one is left. Each pivot is the sum of what leaves a state, never one minus
what stays, so no digits cancel, however nearly the chain splits in two.
"""

import numpy as np

from painter.base.arrays import Array
from painter.markov.analysis.products import times
from painter.markov.analysis.structure import Classes

BLOCK = 48
LEAK = 1 / 32
"""States fold out together only if each sends this share of its moves outside the block. Each of their pivots is then
at least this share of its diagonal, and loses at most five bits."""


def _fold(balance: Array, ones: Array) -> Array:
    """For as many of the first states as can fold out at once: their visits for each visit to one of the rest, negated.

    The diagonal of `balance` is set to minus the rest of its row. Rows are summed by `ones`, which is quicker.
    """
    count = len(balance)
    diagonal = balance.ravel()[:: count + 1]
    diagonal[:] = 0
    leaving = balance.dot(ones[:count])
    np.negative(leaving, out=diagonal)
    size = 1 if balance.dtype == object else min(BLOCK, 3 * count // 4)
    while size > 1 and np.count_nonzero(balance[:size, size:].dot(ones[size:count]) < LEAK * leaving[:size]):
        size //= 2
    if size == 1:
        return balance[1:, :1] / diagonal[0]
    # Transposed, it is dominant by columns, so no rows are swapped. Many right-hand sides are quicker by the inverse.
    if count < 2 * size:
        return np.linalg.solve(balance[:size, :size].T, balance[size:, :size].T).T
    return times(balance[size:, :size], np.linalg.inv(balance[:size, :size].T).T)


def gth(matrix: Array) -> Array:
    """The steady state of an irreducible matrix of floats, or exactly, of Fractions."""
    balance, ones = matrix.copy(), np.ones(len(matrix), matrix.dtype)
    inflows = []
    while len(balance) > 1:
        inflows.append(_fold(balance, ones))
        size = inflows[-1].shape[1]
        detours = times(inflows[-1], balance[:size, size:])
        balance = np.subtract(balance[size:, size:], detours, out=detours)
    weights = ones  # the last state's stays 1
    for inflow in reversed(inflows):
        rest, size = inflow.shape
        np.negative(weights[-rest:].dot(inflow), out=weights[-rest - size : -rest])
    return weights / weights.sum()


def steady_states(matrix: Array, classes: Classes) -> Array:
    """One row for each closed class."""
    if len(classes[0]) == len(matrix):
        return gth(matrix)[None]
    rows = np.zeros((len(classes), len(matrix)), matrix.dtype)
    for row, closed in zip(rows, classes, strict=True):
        row[list(closed)] = gth(matrix[np.ix_(closed, closed)])
    return rows
