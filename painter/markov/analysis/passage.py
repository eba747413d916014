"""How long walks take to get somewhere: absorption and mean first passage times.

The names are those of Grinstead and Snell, Introduction to Probability, chapter 11. Every function takes floats or,
for exact answers, Fractions. As in GTH elimination, states are folded out by sums and products alone, so a time of
1 stays right beside one of 10⁷⁰.
"""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.markov.analysis.structure import Classes, always_visited

BLOCK = 64
MOST_MOVES = 256
"""LAPACK inverts a block only if walks leave it within this many moves on average, which loses at most 8 bits."""


@dataclass(frozen=True, eq=False)
class Absorption:
    """What becomes of a walk from each transient state: one that it leaves for good, sooner or later."""

    transient: tuple[int, ...]  # places in the chain's states
    fundamental: Array  # N = (I − Q)⁻¹: the mean visits to each transient state, the start included
    steps: Array  # the mean steps until it enters a closed class
    probabilities: Array  # the chance that it enters each closed class


def absorption(matrix: Array, classes: Classes) -> Absorption | None:
    """The fundamental matrix, and the times and chances of absorption. None if no state is transient."""
    transient = transient_states(len(matrix), classes)
    if not transient:
        return None
    rows = matrix.take(transient, 0)
    entering = np.stack([rows[:, list(closed)].sum(1) for closed in classes], 1)
    with np.errstate(all="ignore"):
        visits = fundamental(rows.take(transient, 1), entering.sum(1))
        chances = visits @ entering
        if matrix.dtype != object and not np.isfinite(chances).all():
            if len(classes) > 1:
                raise PainterError(
                    "this chain takes over 1e308 steps to be absorbed, so where it ends cannot be computed"
                )
            visits[np.isnan(visits)], chances[:] = np.inf, 1
        return Absorption(tuple(transient), visits, visits.sum(1), chances / chances.sum(1, keepdims=True))


def transient_states(size: int, classes: Classes) -> list[int]:
    return sorted(set(range(size)).difference(*classes))


def class_chances(start: Array, classes: Classes, absorbed: Absorption | None) -> Array:
    """The chance that a walk from this distribution ends up in each closed class."""
    there = np.array([start[list(closed)].sum() for closed in classes])
    return there + start[list(absorbed.transient)] @ absorbed.probabilities if absorbed else there


def fundamental(moves: Array, exits: Array) -> Array:
    """(I − Q)⁻¹, from the moves Q among some states and each one's chance of leaving them. Both may be stacks."""
    size = moves.shape[-1]
    if size == 1:
        return 1 / exits[..., None]
    if moves.dtype != object and size <= BLOCK and (visits := _inverted(moves, exits)) is not None:
        return visits
    head, tail = slice(size // 2), slice(size // 2, size)
    outward, inward = moves[..., head, tail], moves[..., tail, head]
    first = fundamental(moves[..., head, head], exits[..., head] + outward.sum(-1))
    entry, detour = first @ outward, inward @ first
    visits = np.empty_like(moves)
    visits[..., tail, tail] = second = fundamental(
        moves[..., tail, tail] + inward @ entry, exits[..., tail] + (detour @ exits[..., head, None])[..., 0]
    )
    visits[..., tail, head] = back = second @ detour
    visits[..., head, tail] = entry @ second
    visits[..., head, head] = first + entry @ back
    return visits


def _inverted(moves: Array, exits: Array) -> Array | None:
    """None if digits would be lost. Transposed, the matrix is dominant by columns, so no rows are swapped."""
    balance, diagonal = -moves, np.arange(moves.shape[-1])
    balance[..., diagonal, diagonal] = 0
    balance[..., diagonal, diagonal] = leaving = exits - balance.sum(-1)
    with suppress(np.linalg.LinAlgError):
        visits = np.abs(np.linalg.inv(balance.mT).mT)
        if (visits @ leaving[..., None]).max() <= MOST_MOVES:
            return visits
    return None


def passage_times(matrix: Array, classes: Classes, absorbed: Absorption | None) -> Array:
    """The mean steps from each row's state to each column's: 0 on the diagonal, infinite where it may never arrive."""
    one = Fraction(1) if matrix.dtype == object else 1.0
    times = np.full(matrix.shape, np.inf, matrix.dtype)
    with np.errstate(all="ignore"):
        for number, closed in enumerate(classes):
            block = np.ix_(closed, closed)
            times[block] = within = _passage_times(matrix[block][None], np.full((1, len(closed)), one))[0]
            if absorbed:
                entry = absorbed.fundamental @ matrix[np.ix_(absorbed.transient, closed)]
                certain = ~(np.delete(absorbed.probabilities, number, 1) > 0).any(1)
                rows = np.array(absorbed.transient)[certain]
                times[np.ix_(rows, np.array(closed))] = (absorbed.steps[:, None] + entry @ within)[certain]
        if absorbed:
            times[np.ix_(absorbed.transient, absorbed.transient)] = _among_transient(matrix, absorbed.transient, one)
    times[times != times] = np.inf  # past the largest float
    return times


def _among_transient(matrix: Array, transient: tuple[int, ...], one: Fraction | float) -> Array:
    """A walk that is sure to arrive is not absorbed first, so starting over after absorption changes nothing for it."""
    size, rows = len(transient), matrix[list(transient)]
    restarting = np.full((size + 1, size + 1), one / (size + 1))
    restarting[:size, :size], restarting[:size, size] = rows[:, transient], np.delete(rows, transient, 1).sum(1)
    certain = always_visited(restarting > 0, size)[:size, :size]
    if np.count_nonzero(certain) == size:
        return np.where(certain, 0 * one, np.inf)
    return np.where(certain, _passage_times(restarting[None], np.full((1, size + 1), one))[0, :size, :size], np.inf)


def _passage_times(moves: Array, durations: Array) -> Array:
    """For a stack of irreducible chains, in which a step from each state takes its own mean time.

    Folding out one half of the states leaves a chain of half the size that has the same times among the rest. Both
    halves go into one stack, so all the targets together take O(n³), in log n rounds.
    """
    count, size = durations.shape
    if size == 1:
        return 0 * moves
    half = size // 2
    moves, durations = np.concatenate([moves, moves[:, ::-1, ::-1]]), np.concatenate([durations, durations[:, ::-1]])
    outward, inward = moves[:, :half, half:], moves[:, half:, :half]
    visits = fundamental(moves[:, :half, :half], outward.sum(-1))
    entry, delay = visits @ outward, visits @ durations[:, :half, None]
    within = _passage_times(moves[:, half:, half:] + inward @ entry, durations[:, half:] + (inward @ delay)[..., 0])
    toward = np.concatenate([delay + entry @ within, within], 1)
    return np.concatenate([toward[count:, ::-1, ::-1][..., :half], toward[:count]], 2)
