"""Samples a chain: one free walk, one walk of an exact length, or whole walks that fill a number of steps."""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import require
from painter.markov import stepping
from painter.markov.chain import Chain

BARE_LENGTH = 100  # of a walk on a matrix that has neither END nor samples
TRAPPED_LENGTHS = 4  # a walk that may never end is cut at this many times the usual length
FIRST_DRAWS = 256
STEP_COST = 12  # a free step takes about as long as this many edges of the backward pass
TRY_COST = 10_000  # and starting a try, as long as this many
SETTLED_TRIES = 256  # once the backward pass repeats itself, and looking further cannot help
HINT_REACH = 64
FIRST_BLOCK = 16
KEPT_NUMBERS = 8_000_000  # blocks past this keep their first row, and are worked out again when needed
CONVERGED = 1e-13
LONGEST_CYCLE = 512


class Graph:
    """A chain of any order, as the graph that `stepping` walks on."""

    def __init__(self, chain: Chain) -> None:
        rows = chain.rows
        starts, target, probability = rows.starts, rows.leads_to.clip(min=0), rows.probability
        self.state = rows.current - np.int16(chain.tokens)  # each node's place in the chain's names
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


graph_of = lru_cache(maxsize=4)(Graph)


def _depths(starts: Array, target: Array) -> Array:
    """Each node's distance from node 0, or -1."""
    depth = np.full(len(starts) - 1, -1)
    stepping.search(starts, target, depth, 0 * depth)
    return depth


class Lookahead:
    """The backward pass that steers a walk to its end.

    Row t is for a walk with t steps to go. Rows are added in blocks, until they converge or start to cycle.
    """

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

    def steer(self, node: int, rng: Generator, nodes: Array, opens: Array) -> None:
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


class Walks(NamedTuple):
    states: Array  # places in the chain's names
    walk: Array  # 0, 1, ...


def walk(chain: Chain, rng: Generator, length: int | None = None) -> Array:
    """One walk, as places in the chain's names.

    It stops at END by itself, or at the limit on strokes. With a `length` it is conditioned on that (a Markov
    bridge), which tilts its transitions. Without tokens it takes that many steps, or as many as the mean sample.
    """
    graph, limit = graph_of(chain), limits.STROKES
    usual = round(chain.mean_length) or BARE_LENGTH
    if not chain.tokens:
        return walks(chain, rng, min(usual, limit) if length is None else length).states
    if length is not None:
        return graph.state[_bridge(graph, rng, length)]
    if not graph.always_ends:
        limit = min(limit, TRAPPED_LENGTHS * max(usual, BARE_LENGTH))
    nodes, opens = _blank(limit)
    made = graph.roam(0, False, rng.random(min(FIRST_DRAWS, limit)), nodes, opens)
    if made == FIRST_DRAWS:
        made += graph.roam(int(nodes[made - 1]), False, rng.random(limit - made), nodes[made:], opens[made:])
    return graph.state[nodes[:made]]


def walks(chain: Chain, rng: Generator, total: int) -> Walks:
    """Whole walks end to end, conditioned on the last one ending at `total` steps, or the nearest number possible.

    Where there is no END, or a walk can be trapped short of it, they run freely and are cut at `total`.
    """
    graph = graph_of(chain)
    if chain.tokens and graph.always_ends:
        return _numbered(graph, *_ending_near(graph, rng, total))
    return free_walks(chain, rng, total)


def free_walks(chain: Chain, rng: Generator, total: int) -> Walks:
    """Walks end to end, conditioned on nothing, and cut at `total` steps."""
    graph, room = graph_of(chain), _blank(total)
    graph.roam(0, True, rng.random(total), *room)
    return _numbered(graph, *room)


def walk_from(chain: Chain, rng: Generator, start: Array, total: int) -> Array:
    """`total` free steps, as places in the chain's names, from a distribution over its states. END starts over."""
    graph, rows = graph_of(chain), chain.rows
    nodes, opens = _blank(total)
    weights = start[rows.current] * chain.row_share
    if chain.tokens:
        weights[0] += start[-1]
    nodes[0] = node = int(rng.choice(len(rows), p=weights / weights.sum())) + (not chain.tokens)
    first = int(node > 0)  # START is no step
    graph.roam(node, True, rng.random(total - first), nodes[first:], opens[first:])
    return graph.state[nodes]


def _numbered(graph: Graph, nodes: Array, opens: Array) -> Walks:
    return Walks(graph.state[nodes], opens.cumsum(dtype=np.int32) - 1)


def _blank(length: int) -> tuple[Array, Array]:
    """Room for each step's node, and for whether it opens a walk."""
    require(length > 0, f"a walk needs at least one step, not {length}")
    return np.empty(length, np.int32), np.empty(length, bool)


def _bridge(graph: Graph, rng: Generator, length: int) -> Array:
    nodes, opens = _blank(length)
    require(graph.closing.any(), f"no walk is {length:,} steps long, because END cannot be reached from START")
    ahead = Lookahead(graph, False, length)
    nearest = ahead.nearest(length, HINT_REACH)
    hint = f"; the nearest possible length is {nearest:,}" if nearest else ""
    require(nearest == length, f"this chain has no walk from START to END of exactly {length:,} strokes{hint}")
    ahead.steer(0, rng, nodes, opens)
    return nodes


def _ending_near(graph: Graph, rng: Generator, wanted: int) -> tuple[Array, Array]:
    """Roam freely up to the backward pass's horizon, go on with the odds of ending on time, and steer from there.

    That is exact at any horizon, so the pass need not reach the start, nor even converge. Each round looks twice as
    far, and spends about as long on tries as on looking.
    """
    _blank(wanted)  # refuses too few
    total = max((wanted + (graph.period - 1) // 2) // graph.period, 1) * graph.period
    if total > max(wanted, limits.STROKES):
        total -= graph.period
    nodes, opens = _blank(total)
    ahead = Lookahead(graph, True, total)
    ahead.extend()
    while (free := total - ahead.horizon) > 0:
        tries = ahead.blocks[-1][1] * len(graph.target) // (free * STEP_COST + TRY_COST)
        for _ in range(1 + tries if ahead.cycle is None else SETTLED_TRIES * ahead.allows(total)):
            graph.roam(0, True, rng.random(free), nodes, opens)
            if rng.random() < ahead.edge[nodes[free - 1]]:
                ahead.steer(int(nodes[free - 1]), rng, nodes[free:], opens[free:])
                return nodes, opens
        if ahead.cycle is not None:
            break
        ahead.extend()
    # The shortest walk visits no node twice, so some total is possible within that distance.
    nodes, opens = _blank(ahead.nearest(wanted, len(graph)) or 0)
    ahead.steer(0, rng, nodes, opens)
    return nodes, opens
