"""Samples a chain: one free walk, one walk of an exact length, or whole walks that fill a number of steps."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.markov.chain import Chain
from painter.markov.sampling.graph import Graph, Lookahead

BARE_LENGTH = 100  # of a walk on a matrix that has neither END nor samples
TRAPPED_LENGTHS = 4  # a walk that may never end is cut at this many times the usual length
FIRST_DRAWS = 256
STEP_COST = 12  # a free step takes about as long as this many edges of the backward pass
TRY_COST = 10_000  # and starting a try, as long as this many
SETTLED_TRIES = 256  # once the backward pass repeats itself, and looking further cannot help
HINT_REACH = 64
graph_of = lru_cache(maxsize=4)(Graph)


@dataclass(frozen=True, eq=False)
class Walks:
    states: Array  # places in the chain's names
    walk: Array  # 0, 1, ...


def walk(chain: Chain, rng: np.random.Generator, length: int | None = None) -> Array:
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


def walks(chain: Chain, rng: np.random.Generator, total: int) -> Walks:
    """Whole walks end to end, conditioned on the last one ending at `total` steps, or the nearest number possible.

    Where there is no END, or a walk can be trapped short of it, they run freely and are cut at `total`.
    """
    graph = graph_of(chain)
    if chain.tokens and graph.always_ends:
        return _numbered(graph, *_ending_near(graph, rng, total))
    return free_walks(chain, rng, total)


def free_walks(chain: Chain, rng: np.random.Generator, total: int) -> Walks:
    """Walks end to end, conditioned on nothing, and cut at `total` steps."""
    graph = graph_of(chain)
    nodes, opens = _blank(total)
    graph.roam(0, True, rng.random(total), nodes, opens)
    return _numbered(graph, nodes, opens)


def walk_from(chain: Chain, rng: np.random.Generator, start: Array, total: int) -> Array:
    """`total` free steps, as places in the chain's names, from a distribution over its states. END starts over."""
    graph, rows = graph_of(chain), chain.rows
    nodes, opens = _blank(total)
    weights = start[rows.history[:, -1]] * chain.row_share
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
    if length < 1:
        raise PainterError(f"a walk needs at least one step, not {length}")
    return np.empty(length, np.int32), np.empty(length, bool)


def _bridge(graph: Graph, rng: np.random.Generator, length: int) -> Array:
    nodes, opens = _blank(length)
    if not graph.closing.any():
        raise PainterError(f"no walk is {length:,} steps long, because END cannot be reached from START")
    ahead = Lookahead(graph, False, length)
    if not ahead.allows(length):
        nearest = ahead.nearest(length, HINT_REACH)
        hint = f"; the nearest possible length is {nearest:,}" if nearest else ""
        raise PainterError(f"this chain has no walk from START to END of exactly {length:,} strokes{hint}")
    ahead.steer(0, rng, nodes, opens)
    return nodes


def _ending_near(graph: Graph, rng: np.random.Generator, wanted: int) -> tuple[Array, Array]:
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
