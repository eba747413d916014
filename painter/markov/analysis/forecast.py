"""Where a walk will be after n steps."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.markov.analysis.solving import rescaled
from painter.markov.analysis.structure import first_power
from painter.markov.chain import Chain
from painter.markov.fitting.contexts import BLANK

CONTEXT_STEPS = 10_000
MIXED = 1 / 4  # the usual total variation distance
FOREVER = 2**60  # steps


def mix(chain: Chain, start: str | Mapping[str, float]) -> Array:
    """One state, or weights for several, as a distribution over the chain's states."""
    weights = np.zeros(len(chain.states))
    for state, weight in ({start: 1.0} if isinstance(start, str) else start).items():
        weights[chain.place(state)] += weight
    if not (weights.min() >= 0 and 0 < weights.sum() < np.inf):
        raise PainterError("a forecast starts from weights that are not negative, and not all 0")
    return rescaled(weights)


def power(matrix: Array, steps: int) -> Array:
    """Tⁿ, by repeated squaring. Rows are rescaled, so that rounding cannot build up."""
    require(steps >= 0, f"a forecast looks 0 or more steps ahead, not {steps}")
    result = np.eye(len(matrix))
    for bit in f"{steps:b}":
        result = rescaled(result @ result)
        if bit == "1":
            result = result @ matrix
    return result


def distance(chances: Array, other: Array) -> Any:
    """In total variation, for each row."""
    return abs(chances - other).sum(-1) / 2


def mixing_time(chain: Chain) -> int | None:
    """The steps until every row of Tⁿ is within 1/4 of the steady state. None if it cycles, or has several."""
    if chain.periods != (1,):
        return None

    def mixed(matrix: Array) -> bool:
        return distance(matrix, chain.steady_state).max() <= MIXED + 1e-12

    return 0 if mixed(np.eye(len(chain.matrix))) else first_power(chain.matrix, rescaled, mixed, FOREVER)


def forecast(chain: Chain, start: Array, steps: int) -> Array:
    """xTⁿ, over the chain's states."""
    if chain.contexts is None or steps < 0:
        return start @ power(chain.matrix, steps)
    require(steps <= CONTEXT_STEPS, f"at order {chain.order}, a forecast looks at most {CONTEXT_STEPS:,} steps ahead")
    return next(islice(forecasts(chain, start), steps, None))


def forecasts(chain: Chain, start: Array) -> Iterator[Array]:
    """x, xT, xT², and so on. The walk moves among contexts: a state stands for all that end in it, as often as used."""
    rows, size = chain.rows, len(chain.states)
    ended = len(rows)  # a row for END
    state = np.append(rows.history[:, -1], size - 1)
    target = np.where(rows.leads_to == BLANK, ended, rows.leads_to)
    weights = start[state] * np.append(chain.row_share, chain.tokens)
    while True:
        yield np.bincount(state, weights, size)
        weights, restarting = np.bincount(target, weights[rows.row] * rows.probability, ended + 1), weights[ended]
        weights[ended * chain.stops] += restarting
