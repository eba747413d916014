"""The inner loops of walking. They share one graph: node i has the edges starts[i] : starts[i + 1].

Node 0 is where a walk opens, so an edge to node 0 is END. Every other node is a row, reached by making one step.
"""

from typing import NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import kernel

BELOW_ONE = 1 - 2.0**-53
NEGLIGIBLE = 1e-280  # smaller numbers would slow the processor down


class Edges(NamedTuple):
    starts: Array
    target: Array  # the node that each edge leads to
    probability: Array
    below: Array  # this and `guide` are filled in by `index_rows`
    guide: Array


@kernel(_nrt=False)
def index_rows(edges: Edges) -> None:
    """Each edge takes the draws under `below`. A node's row of `guide` cuts the draws into equal slots.

    A slot holds the node that all its draws step to; or else, negated, the edge to search from (Chen and Asau 1974).
    """
    starts, target, probability, below, guide = edges
    slots = guide.shape[1]
    for node in range(len(guide)):
        total = 0.0
        for edge in range(starts[node], starts[node + 1]):
            total += probability[edge]
            below[edge] = total
        below[starts[node + 1] - 1] = 1.0  # whatever rounding did, no draw falls past the last edge
        edge = starts[node]
        for slot in range(slots):
            while below[edge] * slots <= slot:
                edge += 1
            guide[node, slot] = target[edge] if target[edge] and below[edge] * slots >= slot + 1 else -edge


@kernel(_nrt=False)
def roam(edges: Edges, node: int, restart: bool, draws: Array, nodes: Array, opens: Array) -> int:
    """Walk freely on from `node`, one draw a step. Returns how many steps were made: fewer if END stopped it."""
    starts, target, _, below, guide = edges
    slots = guide.shape[1]
    for step in range(len(draws)):
        draw = draws[step]
        while True:
            opens[step] = node == 0
            found = guide[np.uint64(node), np.uint64(int(draw * slots))]  # unsigned, to skip the check for wrapping
            if found > 0:
                node = found
                break
            edge, first = -found, starts[node]
            while below[edge] <= draw:
                edge += 1
            node = target[edge]
            if node:
                break
            if not restart:
                return step
            # Where the draw fell within END's part of the row is a fresh draw, which opens the next walk.
            low = below[edge - 1] if edge > first else 0.0
            draw = min((draw - low) / (below[edge] - low), BELOW_ONE)
        nodes[step] = node
    return len(draws)


@kernel(_nrt=False)
def look_back(starts: Array, target: Array, probability: Array, restart: bool, chances: Array, possible: Array) -> None:
    """From the first row of `chances`, fill in the rest: each node's odds of ending one step later than in the last.

    Rows are scaled to a largest of 1. Node 0 holds what END is worth: a new walk's odds, or 0 without `restart`.
    """
    for step in range(len(chances)):
        row, later = chances[step], chances[step - 1]
        if step:
            largest = NEGLIGIBLE
            for node in range(1, len(row)):
                total = 0.0
                for edge in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
                    total += probability[edge] * later[np.uint32(target[edge])]
                row[node] = total
                largest = max(largest, total)
            for node in range(1, len(row)):
                row[node] = row[node] / largest if row[node] > NEGLIGIBLE else 0.0
        opening = 0.0
        for edge in range(starts[1]):
            opening += probability[edge] * row[target[edge]]
        possible[step] = opening > 0
        row[0] = opening if restart else 0.0


@kernel(_nrt=False)
def steer(edges: Edges, chances: Array, which: Array, node: int, draws: Array, nodes: Array, opens: Array) -> None:
    """Walk on from `node`, weighting each edge by its odds, in row `which[step]` of `chances`, of ending on time."""
    starts, target, probability, _, _ = edges
    for step in range(len(draws)):
        row, draw = chances[which[step]], draws[step]
        while True:
            opens[step] = node == 0
            first, last = starts[node], starts[node + 1]
            total = 0.0
            for edge in range(first, last):
                total += probability[edge] * row[target[edge]]
            left = draw * total
            for edge in range(first, last):
                weight = probability[edge] * row[target[edge]]
                if weight > 0:
                    node, draw = target[edge], left / weight
                    left -= weight
                    if left < 0:
                        break
            if node or first == 0:
                break
        nodes[step] = node
