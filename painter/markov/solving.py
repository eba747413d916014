"""What a transition matrix implies: its classes, steady states, absorption and mean first passage times.

The names are those of Grinstead and Snell, Introduction to Probability, chapter 11. The matrix holds floats or, for
exact answers, Fractions. As in GTH elimination, states are folded out by sums and products alone, so a time of 1 stays
right beside one of 10⁷⁰.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from painter.base.arrays import Array

Classes = tuple[tuple[int, ...], ...]
FOREVER = 2**60  # steps
HEAVY = 1e8  # weights are scaled back from here, as those of a long chain could overflow


class Absorption(NamedTuple):
    """What becomes of a walk from each transient state: one that it leaves for good, sooner or later."""

    transient: tuple[int, ...]  # places in the chain's states
    probabilities: Array  # the chance that it enters each closed class
    steps: Array  # the mean steps until it enters one
    variance: Array  # of those steps
    fundamental: Array  # N = (I − Q)⁻¹: the mean visits to each transient state, the start included


@dataclass(frozen=True, eq=False)
class TransitionMatrix:
    matrix: Array

    @property
    def size(self) -> int:
        return len(self.matrix)

    @cached_property
    def reachable(self) -> Array:
        """Whether a walk can get from each row's state to each column's, in any number of steps."""
        reached = (self.matrix > 0) + np.eye(self.size)
        for _ in range(self.size.bit_length()):
            reached = np.sign(reached @ reached)
        return reached > 0

    @cached_property
    def classes(self) -> Classes:
        """The communicating classes: the sets of states that all reach each other."""
        first = (self.reachable & self.reachable.T).argmax(1)
        return tuple(tuple(np.flatnonzero(first == state).tolist()) for state in np.unique(first))

    @cached_property
    def closed_classes(self) -> Classes:
        """Those that no walk leaves."""
        return tuple(states for states in self.classes if self.reachable[states[0]].sum() == len(states))

    @property
    def splits(self) -> bool:
        """Whether there are several closed classes, so that the long run depends on the start."""
        return len(self.closed_classes) > 1

    @cached_property
    def periods(self) -> tuple[int, ...]:
        """For each closed class, the greatest common divisor of the lengths of its cycles."""
        edges = self.matrix > 0
        depths = (distances(edges, closed[0]) for closed in self.closed_classes)
        return tuple(
            int(np.gcd.reduce((depth[:, None] + 1 - depth)[edges & (depth[:, None] >= 0)])) for depth in depths
        )

    @cached_property
    def steady_states(self) -> Array:
        """One row for each closed class."""
        rows = 0 * self.matrix[: len(self.closed_classes)]
        for row, closed in zip(rows, self.closed_classes, strict=True):
            row[list(closed)] = gth(self.matrix[np.ix_(closed, closed)])
        return rows

    @cached_property
    @np.errstate(all="ignore")
    def absorption(self) -> Absorption | None:
        """None if no state is transient."""
        transient = sorted(set(range(self.size)).difference(*self.closed_classes))
        if not transient:
            return None
        rows = self.matrix[transient]
        entering = np.stack([rows[:, closed].sum(1) for closed in self.closed_classes], 1)
        visits = fundamental(rows[:, transient], entering.sum(1))
        chances = visits @ entering
        if not (chances < np.inf).all():
            chances = _endings_by_logarithms(np.hstack([rows[:, transient], entering]))
        steps = _overflowed(visits).sum(1)
        variance = _overflowed(abs(2 * visits @ steps - steps - steps**2))
        return Absorption(tuple(transient), rescaled(chances), steps, variance, visits)

    @cached_property
    def endings(self) -> Array:
        """From each state, the chance of ending up in each closed class."""
        chances = self.reachable[:, [closed[0] for closed in self.closed_classes]] + 0 * self.matrix[:, :1]
        if self.splits and self.absorption:
            chances[self.absorption.transient, :] = self.absorption.probabilities
        return chances

    def long_run(self, start: Array) -> Array:
        """The steady state that forecasts from this distribution settle on, or cycle around."""
        return start @ self.endings @ self.steady_states if self.splits else self.steady_states[0]

    def reach(self, *stops: int) -> Array:
        """From each state, the chance of reaching the first of `stops` before any other of them."""
        matrix = self.matrix.copy()
        matrix[stops, :] *= 0
        matrix[stops, stops] += 1
        stopped = TransitionMatrix(matrix)
        return stopped.endings[:, stopped.closed_classes.index(stops[:1])]

    @cached_property
    @np.errstate(all="ignore")
    def passage_times(self) -> Array:
        """The mean steps from each row's state to each column's. Infinite where a walk may never arrive."""
        matrix, absorbed = self.matrix, self.absorption
        times = np.full(matrix.shape, np.inf, matrix.dtype)
        for number, closed in enumerate(self.closed_classes):
            times[np.ix_(closed, closed)] = within = _mean_times(matrix[np.ix_(closed, closed)])
            if absorbed:
                block = np.ix_(absorbed.transient, closed)
                unsure = np.delete(absorbed.probabilities > 0, number, 1).any(1, keepdims=True)
                arriving = absorbed.steps[:, None] + absorbed.fundamental @ matrix[block] @ within
                times[block] = np.where(unsure, np.inf, arriving)
        if absorbed:
            times[np.ix_(absorbed.transient, absorbed.transient)] = _among_transient(matrix, absorbed.transient)
        return _overflowed(times)


def rescaled(weights: Array) -> Array:
    """So that each row sums to 1, unless it is all 0."""
    totals = weights.sum(-1, keepdims=True)
    return weights / (totals + (totals == 0))


def _overflowed(values: Array) -> Array:
    """Past the largest float, sums and products give NaN for what is merely infinite."""
    values[values != values] = np.inf
    return values


def fundamental(moves: Array, exits: Array) -> Array:
    """(I − Q)⁻¹, from the moves Q among some states and each one's chance of leaving them. Both may be stacks."""
    size = moves.shape[-1]
    if size == 1:
        return 1 / exits[..., None]
    head, tail = slice(size // 2), slice(size // 2, size)
    outward, inward = moves[..., head, tail], moves[..., tail, head]
    first = fundamental(moves[..., head, head], exits[..., head] + outward.sum(-1))
    entry, detour = first @ outward, inward @ first
    second = fundamental(
        moves[..., tail, tail] + inward @ entry, exits[..., tail] + (detour @ exits[..., head, None])[..., 0]
    )
    back = second @ detour
    return np.block([[first + entry @ back, entry @ second], [back, second]])


def _endings_by_logarithms(rows: Array) -> Array:
    """NR up to the scale of each row, from Q beside R, where N is past the largest float."""
    logs = np.log(rows)
    for state in range(len(rows)):
        inward, logs[:, state] = logs[:, [state]], -np.inf
        logs[state] -= np.logaddexp.reduce(logs[state])
        logs = np.logaddexp(logs, inward + logs[state])
    return np.exp(logs[:, len(rows) :])


def _among_transient(matrix: Array, transient: tuple[int, ...]) -> Array:
    """A walk that is sure to arrive is not absorbed first, so starting over after absorption changes nothing for it."""
    size, rows = len(transient), matrix[transient, :]
    restarting = np.full((size + 1, size + 1), matrix[0, 0] ** 0 / (size + 1))
    restarting[:size, :size], restarting[:size, size] = rows[:, transient], np.delete(rows, transient, 1).sum(1)
    return np.where(always_visited(restarting > 0, size), _mean_times(restarting), np.inf)[:size, :size]


def _mean_times(irreducible: Array) -> Array:
    return _passage_times(irreducible[None], irreducible[:1] ** 0)[0]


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


def gth(matrix: Array) -> Array:
    """The steady state of an irreducible matrix (Grassmann, Taksar and Heyman 1985).

    States are folded out of the chain until one is left. Each pivot is the sum of what leaves a state, never one minus
    what stays, so no digits cancel, however nearly the chain splits in two.
    """
    moves, weights = matrix.copy(), matrix[0] ** 0
    for last in range(len(moves) - 1, 0, -1):
        moves[:last, last] /= moves[last, :last].sum()
        moves[:last, :last] += np.outer(moves[:last, last], moves[last, :last])
    for state in range(1, len(moves)):
        weights[state] = (weights[:state] * moves[:state, state]).sum()
        if weights[state] > HEAVY:
            weights /= weights[state]
    return rescaled(weights)


def distances(edges: Array, source: int) -> Array:
    """The fewest steps from `source` to each state, or -1. `edges` says which steps are possible."""
    steps = np.full(len(edges), -1)
    frontier = np.arange(len(edges)) == source
    while frontier.any():
        steps[frontier] = steps.max() + 1
        frontier = edges[frontier].any(0) & (steps < 0)
    return steps


def always_visited(edges: Array, goal: int) -> Array:
    """For each row's state, which states lie on every path from it to `goal`: its post-dominators."""
    alone = np.eye(len(edges), dtype=bool)
    visited = np.ones_like(alone)
    visited[goal], count = alone[goal], -1
    while count != (count := int(visited.sum())):
        for state in np.argsort(distances(edges.T, goal))[1:]:
            visited[state] = visited[edges[state]].all(0) | alone[state]
    return visited


def distance(chances: Array, other: Array) -> Any:
    """In total variation, for each row."""
    return abs(chances - other).sum(-1) / 2


def first_power(matrix: Array, tidy: Callable[[Array], Array], holds: Callable[[Array], object]) -> int | None:
    """The first power from 1 at which something holds that then holds for good. None if it fails at FOREVER."""
    squares = [matrix]
    while not holds(squares[-1]):
        if 2 ** len(squares) > FOREVER:
            return None
        squares.append(tidy(squares[-1] @ squares[-1]))
    # Bisect for the last power at which it fails.
    power, reached = 0, np.eye(len(matrix))
    for bit in reversed(range(len(squares) - 1)):
        if not holds(longer := tidy(reached @ squares[bit])):
            power, reached = power + 2**bit, longer
    return power + 1
