"""What the zeros of a square matrix decide: who reaches whom, closed classes, periods and regularity."""

import numpy as np

from painter.base.arrays import Array
from painter.markov.analysis.products import first_power, times

UNREACHED = -1


def distances(edges: Array, source: int) -> Array:
    """The fewest steps from `source` to each state, or UNREACHED."""
    steps = np.full(len(edges), UNREACHED)
    steps[source] = 0
    frontier, left = edges[source].copy(), len(edges) - 1
    for step in range(1, len(edges)):
        frontier &= steps == UNREACHED
        found = int(np.count_nonzero(frontier))
        steps[frontier] = step
        left -= found
        if not (found and left):
            break
        frontier = edges[frontier].any(0)
    return steps


def closed_classes(matrix: Array) -> tuple[tuple[int, ...], ...]:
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
