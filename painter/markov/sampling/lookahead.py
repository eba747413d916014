"""The backward pass of a Markov bridge: from each node, the odds of ending after exactly so many more steps."""

import math

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.markov.sampling import stepping
from painter.markov.sampling.graph import Graph

FIRST_BLOCK = 16
KEPT_NUMBERS = 8_000_000  # blocks past this keep their first row, and are worked out again when needed
CONVERGED = 1e-13
LONGEST_CYCLE = 512


class Lookahead:
    """Row t is for a walk with t steps to go. Rows are added in blocks, until they converge or start to cycle."""

    def __init__(self, graph: Graph, restart: bool, length: int) -> None:
        self.graph, self.restart = graph, restart
        self.longest = max(length, limits.STROKES)  # so that the nearest length can still be painted
        self.largest_block = max(KEPT_NUMBERS // 4 // len(graph), math.isqrt(length), 2)
        self.edge = graph.closing / max(graph.closing.max(), stepping.NEGLIGIBLE)  # row `horizon`
        self.horizon = 0
        self.blocks: list[tuple[int, int, Array]] = []  # first row's number, how many, and the rows that are kept
        self.cycle: Array | None = None  # the rows that repeat from `horizon` on
        self.possible = np.zeros(0, bool)

    def extend(self) -> None:
        size = min(max(self.horizon, FIRST_BLOCK), self.largest_block)
        rows, possible = self._block(self.edge, size)
        kept = (self.horizon + size) * len(self.graph) <= KEPT_NUMBERS
        self.blocks.append((self.horizon, size, rows if kept else rows[:1].copy()))
        self.possible = np.append(self.possible, possible[:-1])
        self.horizon, self.edge = self.horizon + size, rows[-1].copy()
        self.cycle = _cycle(rows[-LONGEST_CYCLE - 1 :])

    def _block(self, first: Array, size: int) -> tuple[Array, Array]:
        rows, possible = np.empty((size + 1, len(first))), np.empty(size + 1, bool)
        rows[0] = first
        graph = self.graph
        stepping.look_back(graph.starts, graph.target, graph.reachable_probability, self.restart, rows, possible)
        return rows, possible

    def allows(self, length: int) -> bool:
        """Whether walks can end after exactly this many steps."""
        if not 0 < length <= self.longest:
            return False
        while self.horizon < length and self.cycle is None:
            self.extend()
        if self.cycle is None or length <= self.horizon:
            return bool(self.possible[length - 1])
        return bool(self.possible[(length - 1 - self.horizon) % len(self.cycle) - len(self.cycle)])

    def nearest(self, length: int, reach: int) -> int | None:
        """The possible length nearest to this one, the shorter if two tie, and at most `reach` away."""
        near = (length + sign * distance for distance in range(reach + 1) for sign in (-1, 1))
        return next(filter(self.allows, near), None)

    def steer(self, node: int, rng: np.random.Generator, nodes: Array, opens: Array) -> None:
        """Fill `nodes` with the steps after `node`, so that the last of them ends a walk."""
        graph, total = self.graph, len(nodes)

        def follow(rows: Array, first: int, stop: int) -> int:
            part = slice(total - stop, total - first)
            which, draws = np.arange(stop - first - 1, -1, -1) % len(rows), rng.random(stop - first)
            stepping.steer(graph.edges, rows, which, node, draws, nodes[part], opens[part])
            return int(nodes[part][-1])

        if self.cycle is not None and total > self.horizon:
            node = follow(self.cycle, self.horizon, total)
        for first, size, rows in reversed(self.blocks):
            if first < total:
                node = follow(rows if len(rows) > 1 else self._block(rows[0], size)[0], first, min(first + size, total))


def _cycle(rows: Array) -> Array | None:
    """The rows since the last one came before, if it did."""
    # Only rows of one weighted sum are compared. A chain that copies shifts its odds, so plain sums all match.
    sums = np.einsum("ij,j->i", rows, np.geomspace(1, 2, rows.shape[1]))
    for place in np.flatnonzero(np.isclose(sums[:-1], sums[-1], 10 * CONVERGED, 0))[::-1]:
        if np.allclose(rows[place], rows[-1], CONVERGED, 0):
            return rows[place:-1].copy()
    return None
