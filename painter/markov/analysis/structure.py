"""What the zeros of a square matrix decide: who reaches whom, closed classes, periods and regularity."""

from collections.abc import Callable

import numpy as np

from painter.base.arrays import Array
from painter.markov.analysis.products import first_power, times

UNREACHED = -1
Classes = tuple[tuple[int, ...], ...]


def breadth_first(followers: Callable[[Array], Array], size: int, source: int) -> Array:
    """The fewest steps from `source` to each of `size` nodes, or UNREACHED.

    `followers` lists, once each, the nodes that are one step from any of those given.
    """
    steps = np.full(size, UNREACHED)
    frontier, step, left = np.array([source]), 0, size
    while len(frontier):
        steps[frontier] = step
        step, left = step + 1, left - len(frontier)
        if not left:
            break
        ahead = followers(frontier)
        frontier = ahead[steps[ahead] == UNREACHED]
    return steps


def distances(edges: Array, source: int) -> Array:
    """The fewest steps from `source` to each state, where `edges` says which steps are possible."""
    return breadth_first(lambda states: np.flatnonzero(edges[states].any(0)), len(edges), source)


def closed_classes(matrix: Array) -> Classes:
    """The sets of states that all reach each other and that no walk leaves."""
    edges = matrix > 0
    if np.count_nonzero(edges) == edges.size:
        return (tuple(range(len(edges))),)
    undecided = np.ones(len(edges), bool)
    classes, state = [], 0
    while undecided[state]:
        ahead, behind = distances(edges, state), distances(edges.T, state) != UNREACHED
        undecided &= ~behind  # each of these is in this state's class, or leaks into it
        if behind[ahead != UNREACHED].all():
            classes.append(tuple(np.flatnonzero(ahead != UNREACHED).tolist()))
        state = int(np.where(undecided, ahead, UNREACHED - 1).argmax())
    return tuple(sorted(classes))


def always_visited(edges: Array, goal: int) -> Array:
    """For each row's state, which states lie on every path from it to `goal`: its post-dominators."""
    alone = np.eye(len(edges), dtype=bool)
    visited = np.ones_like(alone)
    visited[goal], count = alone[goal], -1
    nearest_first = np.argsort(distances(edges.T, goal), kind="stable")[1:].tolist()
    while count != (count := int(np.count_nonzero(visited))) and count > 2 * len(edges) - 1:
        for state in nearest_first:
            visited[state] = visited[edges[state]].all(0) | alone[state]
    return visited


def path_order(matrix: Array) -> list[int] | None:
    """The states from one end to the other, if every step stays put or goes to a neighbor on one line."""
    edges = (matrix + matrix.T > 0) & ~np.eye(len(matrix), dtype=bool)
    steps = distances(edges, int(edges.sum(1).argmin()))
    return np.argsort(steps, kind="stable").tolist() if steps.max() == len(matrix) - 1 else None


def period(matrix: Array, closed: tuple[int, ...]) -> int:
    """The greatest common divisor of the lengths of a closed class's cycles."""
    edges = matrix[np.ix_(closed, closed)] > 0
    steps = distances(edges, 0)
    rows, columns = np.nonzero(edges)
    return int(np.gcd.reduce(steps[rows] + 1 - steps[columns]))


def first_positive_power(matrix: Array) -> int | None:
    """The first power with no zero in it. If there is one, it is at most (n - 1)² + 1 (Wielandt 1950)."""
    pattern, most = (matrix > 0).astype(np.float32), (len(matrix) - 1) ** 2 + 1
    return first_power(pattern, lambda first, second: np.sign(times(first, second)), np.all, most)
