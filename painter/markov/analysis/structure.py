"""What the zeros of a square matrix decide: distances, periods and regularity."""

from collections.abc import Callable

import numpy as np

from painter.base.arrays import Array

UNREACHED = -1


def distances(edges: Array, source: int) -> Array:
    """The fewest steps from `source` to each state, or UNREACHED. `edges` says which steps are possible."""
    steps = np.full(len(edges), UNREACHED)
    frontier = np.arange(len(edges)) == source
    while frontier.any():
        steps[frontier] = steps.max() + 1
        frontier = edges[frontier].any(0) & (steps == UNREACHED)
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


def path_order(matrix: Array) -> list[int] | None:
    """The states from one end to the other, if every step stays put or goes to a neighbor on one line."""
    edges = (matrix + matrix.T > 0) & ~np.eye(len(matrix), dtype=bool)
    steps = distances(edges, int(edges.sum(1).argmin()))
    return np.argsort(steps).tolist() if steps.max() == len(matrix) - 1 else None


def period(matrix: Array, closed: tuple[int, ...]) -> int:
    """The greatest common divisor of the lengths of a closed class's cycles."""
    edges = matrix[np.ix_(closed, closed)] > 0
    steps = distances(edges, 0)
    rows, columns = np.nonzero(edges)
    return int(np.gcd.reduce(steps[rows] + 1 - steps[columns]))


def first_positive_power(matrix: Array) -> int | None:
    """The first power with no zero in it. If there is one, it is at most (n - 1)² + 1 (Wielandt 1950)."""
    return first_power(np.sign(matrix), np.sign, np.all, (len(matrix) - 1) ** 2 + 1)


def first_power(
    matrix: Array, tidy: Callable[[Array], Array], holds: Callable[[Array], object], most: int
) -> int | None:
    """The first power from 1 at which something holds that then holds for good. None if it fails at `most`."""
    squares = [matrix]
    while not holds(squares[-1]):
        if 2 ** (len(squares) - 1) >= most:
            return None
        squares.append(tidy(squares[-1] @ squares[-1]))
    # Bisect for the last power at which it fails.
    power, reached = 0, np.eye(len(matrix))
    for bit in reversed(range(len(squares) - 1)):
        if not holds(longer := tidy(reached @ squares[bit])):
            power, reached = power + 2**bit, longer
    return power + 1
