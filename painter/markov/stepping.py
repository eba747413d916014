"""The inner loops of walking. They share one graph: node i has the edges starts[i] : starts[i + 1].

Node 0 is where a walk opens, so an edge to node 0 is END. Every other node is a row, reached by making one step.
"""

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import kernel

NEGLIGIBLE = 1e-280  # smaller numbers would slow the processor down


@kernel
def search(starts: Array, target: Array, depth: Array, queue: Array) -> None:
    """Fill in each node's distance from node 0, breadth first. `depth` starts as -1, and `queue` as 0."""
    depth[0], found = 0, 1
    for done in range(len(queue)):
        if done == found:
            break
        node = queue[done]
        for edge in range(starts[node], starts[node + 1]):
            if depth[target[edge]] < 0:
                depth[target[edge]], queue[found] = depth[node] + 1, target[edge]
                found += 1


@kernel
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


@kernel
def walk(
    starts: Array,
    target: Array,
    probability: Array,
    odds: Array,
    node: int,
    restart: bool,
    draws: Array,
    nodes: Array,
    opens: Array,
) -> int:
    """Walk on from `node`, one draw a step. Returns how many steps were made: fewer if END stopped it.

    With t steps to go, each edge is weighted by its target's place in row t of `odds`, whose rows repeat.
    Where a draw fell within END's part of a row is a fresh draw, which opens the next walk.
    """
    for step in range(len(draws)):
        row, draw = odds[(len(draws) - 1 - step) % len(odds)], draws[step]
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
            if not restart:
                return step
        nodes[step] = node
    return len(draws)
