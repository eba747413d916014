"""A chain of any order as the graph that `stepping` walks on."""

from functools import cached_property, lru_cache

import numpy as np

from painter.base.arrays import Array
from painter.markov.analysis.structure import breadth_first
from painter.markov.chain import Chain
from painter.markov.sampling import stepping

GUIDE_SLOTS = 1 << 15  # about as many as stay in the processor's cache
SLOTS_AN_EDGE = (1, 16)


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
        self.probability = probability.copy()
        slots = np.clip(GUIDE_SLOTS / len(target), *SLOTS_AN_EDGE) * len(target) / len(self)
        guide = np.empty((len(self), 1 << int(slots).bit_length()), np.int32)
        self.edges = stepping.Edges(self.starts, self.target, self.probability, np.empty_like(probability), guide)
        stepping.index_rows(self.edges)

    def __len__(self) -> int:
        return len(self.state)

    @cached_property
    def source(self) -> Array:
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    @cached_property
    def depth(self) -> Array:
        return _depths(self.starts, self.target)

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
        return int(np.gcd.reduce(np.flatnonzero(np.bincount((before + (self.target > 0) - after)[before >= 0]))))

    @cached_property
    def closing(self) -> Array:
        """The probability of END at each node that a walk can reach."""
        return np.bincount(self.source, self.reachable_probability * (self.target == 0))

    @cached_property
    def reachable_probability(self) -> Array:
        """0 out of a node that no walk reaches, whose odds of ending could else drown those that matter."""
        return self.probability * (self.depth >= 0)[self.source]

    def roam(self, node: int, restart: bool, draws: Array, nodes: Array, opens: Array) -> int:
        return stepping.roam(self.edges, node, restart, draws, nodes, opens)


@lru_cache(maxsize=4)
def graph_of(chain: Chain) -> Graph:
    return Graph(chain)


def _depths(starts: Array, target: Array) -> Array:
    """Each node's distance from node 0, or -1."""

    def followers(nodes: Array) -> Array:
        if len(nodes) == 1:  # as for thousands of steps on end, in a chain that copies its samples
            return target[starts[nodes[0]] : starts[nodes[0] + 1]]
        stops = starts[nodes + 1]
        counts = stops - starts[nodes]
        ends = counts.cumsum()
        found = target[(stops - ends).repeat(counts) + np.arange(ends[-1])]
        last_seen[found] = places = np.arange(len(found))
        return found[last_seen[found] == places]

    last_seen = np.empty(len(starts) - 1, int)
    return breadth_first(followers, len(starts) - 1, 0)
