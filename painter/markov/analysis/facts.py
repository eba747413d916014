"""Figures that sum up how a chain behaves."""

import numpy as np

from painter.base.arrays import Array
from painter.markov.analysis.forecast import rescaled
from painter.markov.analysis.structure import first_power
from painter.markov.chain import Chain

MIXED = 1 / 4  # the usual total variation distance
LONGEST_MIXING = 2**60
NORMAL_95 = 1.959963984540054


def mean_runs(chain: Chain) -> Array:
    """For each name, how many times in a row it comes, on average. Infinite if it is never left."""
    leaving = (chain.matrix * ~np.eye(len(chain.matrix), dtype=bool)).sum(1)
    return _reciprocal(leaving[chain.inner])


def return_times(chain: Chain) -> Array:
    """For each name, the mean steps until it comes again, tokens aside (Kac 1947). Infinite if it may never."""
    within = chain.steady_states[:, chain.inner]
    return _reciprocal(rescaled(within[within.any(1)]).sum(0))


def entropy_rate(chain: Chain, start: Array) -> float:
    """Bits of surprise for each named step, in the long run. The choices of opening and ending count toward it."""
    rows, steady = chain.rows, chain.restarting.long_run(start)
    use = steady[rows.history[:, -1]] * chain.row_share
    bits = rows.row_sums(rows.probability * np.log2(1 / rows.probability))
    return float((use * bits).sum() / steady[chain.inner].sum())


def mixing_time(chain: Chain) -> int | None:
    """The steps until every row of Tⁿ is within 1/4 of the steady state. None if it cycles, or has several."""
    if chain.periods != (1,):
        return None

    def mixed(matrix: Array) -> bool:
        return bool(np.abs(matrix - chain.steady_state).sum(1).max() / 2 <= MIXED + 1e-12)

    return 0 if mixed(np.eye(len(chain.matrix))) else first_power(chain.matrix, rescaled, mixed, LONGEST_MIXING)


def wilson(share: Array, trials: Array) -> tuple[Array, Array]:
    """The 95% score interval of a share (Wilson 1927). With no trials, it is 0 to 1."""
    square = NORMAL_95**2
    middle = (trials * share + square / 2) / (trials + square)
    reach = NORMAL_95 * np.sqrt(trials * share * (1 - share) + square / 4) / (trials + square)
    return np.where(share > 0, (middle - reach).clip(0), 0), np.where(share < 1, (middle + reach).clip(max=1), 1)


def intervals(chain: Chain) -> tuple[Array, Array]:
    """The lower and upper 95% bounds on each cell's probability, going by the counts."""
    departures = chain.counts.sum(1, keepdims=True)
    low, high = wilson(chain.counts / np.where(departures > 0, departures, 1), chain.evidence[:, None])
    if chain.tokens:
        high[:, 0] = high[0, -1] = 0
        low[-1] = high[-1] = chain.matrix[-1]
    return low, high


@np.errstate(divide="ignore")
def _reciprocal(values: Array) -> Array:
    return 1 / values
