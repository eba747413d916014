"""A chain of any order as the graph that `stepping` walks on, and the backward pass that steers a walk to its end."""

import math
from functools import cached_property

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.markov.chain import Chain
from painter.markov.sampling import stepping

FIRST_BLOCK = 16
KEPT_NUMBERS = 8_000_000  # blocks past this keep their first row, and are worked out again when needed
CONVERGED = 1e-13
LONGEST_CYCLE = 512


class Graph:
    def __init__(self, chain: Chain) -> None:
        rows = chain.rows
        starts, target, probability = rows.starts, rows.leads_to.clip(min=0), rows.probability
        self.state = rows.history[:, -1] - np.int16(chain.tokens)  # each node's place in the chain's names
        if not chain.tokens:
            opened = np.flatnonzero(chain.opening)
            starts = np.append(0, starts + len(opened))
            target = np.append(opened, target) + 1
            probability = np.append(chain.opening[opened], probability)
            self.state = np.append(np.int16(0), self.state)
        self.starts, self.target = starts.astype(np.int32), target.astype(np.int32)
        self.source = np.repeat(np.arange(len(self), dtype=np.int32), np.diff(starts))
        self.depth = _depths(self.starts, self.target)
        # A node that no walk reaches is cut off, since its odds of ending could drown those that matter.
        probability = probability * (self.depth >= 0)[self.source]
        self.edges = self.starts, self.target, probability
        self.closing = np.bincount(self.source, probability * (self.target == 0))  # each node's chance of END

    def __len__(self) -> int:
        return len(self.state)

    @cached_property
    def always_ends(self) -> bool:
        """Whether END can be reached from wherever a walk gets to."""
        inward = np.argsort(self.target, kind="stable")
        starts = np.searchsorted(self.target[inward], np.arange(len(self) + 1)).astype(np.int32)
        return bool((_depths(starts, self.source[inward])[self.depth >= 0] >= 0).all())

    @cached_property
    def period(self) -> int:
        """What the length of every walk is a multiple of."""
        before, after = self.depth[self.source], self.depth[self.target]
        return int(np.gcd.reduce((before + (self.target > 0) - after)[before >= 0]))

    def roam(self, node: int, restart: bool, draws: Array, nodes: Array, opens: Array) -> int:
        """Walk freely on from `node`. Returns how many steps were made: fewer than the draws if END stopped it."""
        return stepping.walk(*self.edges, np.ones((1, len(self))), node, restart, draws, nodes, opens)


def _depths(starts: Array, target: Array) -> Array:
    """Each node's distance from node 0, or -1."""
    depth = np.full(len(starts) - 1, -1)
    stepping.search(starts, target, depth, 0 * depth)
    return depth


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
        stepping.look_back(*self.graph.edges, self.restart, rows, possible)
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
            stepping.walk(*graph.edges, rows, node, True, rng.random(stop - first), nodes[part], opens[part])
            return int(nodes[part][-1])

        if self.cycle is not None and total > self.horizon:
            node = follow(self.cycle, self.horizon, total)
        for first, size, rows in reversed(self.blocks):
            if first < total:
                node = follow(rows if len(rows) > 1 else self._block(rows[0], size)[0], first, min(first + size, total))


def _cycle(rows: Array) -> Array | None:
    """The rows since the last one came before, if it did."""
    # Only rows of one weighted sum are compared. A chain that copies shifts its odds, so plain sums all match.
    sums = (rows * np.arange(1, rows.shape[1] + 1)).sum(1)
    for place in np.flatnonzero(abs(sums[:-1] - sums[-1]) <= 10 * CONVERGED * sums[-1])[::-1]:
        if (abs(rows[place] - rows[-1]) <= CONVERGED * rows[-1]).all():
            return rows[place:-1].copy()
    return None
