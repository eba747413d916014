"""Sharpens or flattens a chain's rows, and keeps its walks about as long as they were."""

from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.markov.chain import Chain
from painter.markov.fitting.contexts import FAINTEST

ROUNDS = 8  # of scaling the odds of END
LENGTH_TOLERANCE = 0.02


def tempered(chain: Chain, adventure: float) -> Chain:
    """Raise each probability to the power 2 ** -adventure, and rescale its row. Zeros stay zero.

    An adventure of -1 favors the habitual transitions, and 1 favors the rare ones.
    """
    if not adventure:
        return chain
    rows = chain.rows
    ending = (rows.follower == len(chain.states) - 1) & chain.tokens
    raised = np.where(ending, 0, np.maximum(rows.probability ** (2.0**-adventure), FAINTEST))
    going_on = rows.row_sums(np.where(ending, 0, rows.probability))
    weights = raised * (going_on / np.maximum(rows.row_sums(raised), FAINTEST))[rows.row]
    wanted, odds = chain.expected_length, 1.0
    use = chain.row_use
    for _ in range(ROUNDS):
        scaled = np.where(ending, rows.probability * odds, weights)
        probability = scaled / rows.row_sums(scaled)[rows.row]
        if chain.contexts:
            use = rows.settled(use, probability)
        result = _summarized(chain, probability, use)
        if wanted is None or chain.trapped:
            break
        excess = (result.expected_length or wanted) / wanted
        if abs(excess - 1) < LENGTH_TOLERANCE:
            break
        odds *= excess
    return result


def _summarized(chain: Chain, probability: Array, use: Array) -> Chain:
    rows, size = chain.rows, len(chain.states)
    cells = rows.history[rows.row, -1].astype(int) * size + rows.follower
    flows = np.bincount(cells, use[rows.row] * probability, size * size).reshape(size, size)
    if chain.tokens:
        flows[-1] = chain.matrix[-1]
    contexts = chain.contexts and replace(rows, probability=probability)
    return replace(chain, matrix=flows / flows.sum(1, keepdims=True), contexts=contexts, fitted=False)
