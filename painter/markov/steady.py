"""Solves xT = x by GTH elimination (Grassmann, Taksar and Heyman 1985).

States are folded out of the chain until one is left. Each pivot is the sum of what leaves a state, never one minus
what stays, so no digits cancel, however nearly the chain splits in two.
"""

import numpy as np

from painter.base.arrays import Array
from painter.markov.products import times
from painter.markov.structure import closed_classes

BLOCK = 48
LEAK = 1 / 32
"""States fold out together only if each sends this share of its moves outside the block. Each of their pivots is then
at least this share of its diagonal, and loses at most five bits."""


def _fold(moves: Array) -> Array:
    """For as many of the first states as can fold out at once: their visits for each visit to one of the rest."""
    size = 1 if moves.dtype == object else min(BLOCK, 3 * len(moves) // 4)
    leaving = moves[:size].sum(1)
    while size > 1 and (moves[:size, size:].sum(1) / leaving[:size]).min() < LEAK:
        size //= 2
    if size == 1:
        return moves[1:, :1] / leaving[0]
    balance = -moves[:size, :size]
    balance.ravel()[:: size + 1] = leaving[:size]
    # Transposed, it is dominant by columns, so no rows are swapped. Many right-hand sides are quicker by the inverse.
    if len(moves) < 2 * size:
        return np.linalg.solve(balance.T, moves[size:, :size].T).T
    return times(moves[size:, :size], np.linalg.inv(balance.T).T)


def gth(matrix: Array) -> Array:
    """The steady state of an irreducible matrix of floats, or exactly, of Fractions."""
    moves = matrix.copy()
    inflows = []
    while len(moves) > 1:
        moves.ravel()[:: len(moves) + 1] = 0
        inflows.append(_fold(moves))
        size = inflows[-1].shape[1]
        detours = times(inflows[-1], moves[:size, size:])
        detours += moves[size:, size:]
        moves = detours
    weights = np.ones(1, matrix.dtype)
    for inflow in reversed(inflows):
        weights = np.concatenate([weights @ inflow, weights])
    return weights / weights.sum()


def steady_states(matrix: Array, classes: tuple[tuple[int, ...], ...]) -> Array:
    """One row for each closed class."""
    rows = np.zeros((len(classes), len(matrix)), matrix.dtype)
    for row, closed in zip(rows, classes, strict=True):
        if len(closed) == len(matrix):
            row[:] = gth(matrix)
        else:
            row[list(closed)] = gth(matrix[np.ix_(closed, closed)])
    return rows


def absorption(matrix: Array, classes: tuple[tuple[int, ...], ...], opening: Array) -> Array:
    """The chance that a walk from `opening` settles in each closed class.

    Starting over whenever it settles gives a chain whose steady state holds these chances, so GTH finds them too.
    """
    members = np.zeros((len(matrix), len(classes)))
    for place, closed in enumerate(classes):
        members[closed, place] = 1
    passing = ~members.any(1)
    rows = np.vstack([np.tile(opening, (len(classes), 1)), matrix[passing]])
    restarting = np.hstack([times(rows, members), rows[:, passing]])
    chances = steady_states(restarting, closed_classes(restarting))[0, : len(classes)]
    return chances / chances.sum()
