"""Tests the Markov property: given the current state, does the one before it still help to predict the next?

The statistic is the likelihood ratio G of order 2 against order 1 (Anderson and Goodman 1957). It follows chi-square
only where counts are large, so a state with thin counts is judged against shuffles of its own followers instead.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from painter.base.arrays import Array
from painter.markov.chain import END, START
from painter.markov.fitting.steps import Steps

LEVEL = 0.05
NORMAL_95 = 1.959963984540054
ENOUGH = 5  # the least expected count at which chi-square is trusted
SHUFFLED_STEPS = 1_200_000
FEWEST_SHUFFLES, RANKED_SHUFFLES, MOST_SHUFFLES = 12, 199, 999
BATCH_STEPS = 1 << 18
SPREADS = 12  # the terms of either sum fall off like a bell curve, and are negligible this many spreads out
FEWEST_TERMS = 200
CHI_SQUARE, FITTED_CURVE, RANK = "chi-square", "chi-square fitted to shuffles", "rank among shuffles"


@dataclass(frozen=True, eq=False)
class MemoryTable:
    """What follows one state, split by what came before it."""

    previous: list[str]
    following: list[str]
    counts: Array

    @property
    def given_current(self) -> Array:
        return self.counts.sum(0) / self.counts.sum()

    @cached_property
    def expected(self) -> Array:
        """The counts that no memory predicts."""
        return np.outer(self.counts.sum(1), self.given_current)

    @property
    def freedom(self) -> int:
        return (len(self.previous) - 1) * (len(self.following) - 1)

    @property
    def thin(self) -> bool:
        return self.expected.min() < ENOUGH

    def statistic(self, counts: Array) -> Array:
        """G = 2 Σ O log(O / E), for these counts or a stack of others that have the same margins."""
        return np.maximum(2 * (counts * np.log(counts.clip(1) / self.expected)).sum((-2, -1)), 0)


@dataclass(frozen=True, eq=False)
class Memory:
    tables: dict[str, MemoryTable]  # by current state
    statistic: float
    freedom: int
    expected: float  # the statistic's mean in a chain with no memory
    p_value: float | None  # None if these counts could not show memory, whatever the truth
    shuffles: int = 0  # 0 if chi-square was enough
    bound: bool = False  # whether the p-value is only the least that so many shuffles can give

    @property
    def triples(self) -> int:
        return sum(int(table.counts.sum()) for table in self.tables.values())

    @property
    def method(self) -> str:
        """How the p-value was found."""
        return CHI_SQUARE if not self.shuffles else FITTED_CURVE if self.shuffles < RANKED_SHUFFLES else RANK

    @property
    def remembers(self) -> bool:
        return self.p_value is not None and self.p_value <= LEVEL

    @property
    def bits(self) -> float:
        """What the previous state tells about the next, beyond chance."""
        return max(self.statistic - self.expected, 0) / (2 * np.log(2) * max(self.triples, 1))


def memory_test(sequences: Sequence[Array], names: Sequence[str], *, tokens: bool = True) -> Memory:
    """Tests whether the previous state helps to predict the next. The same sequences always give the same result."""
    tables = _tables(Steps(sequences, len(names), tokens), (START, *names, END) if tokens else names)
    telling = [table for table in tables.values() if table.freedom]
    statistic, freedom = (
        sum(float(table.statistic(table.counts)) for table in telling),
        sum(table.freedom for table in telling),
    )
    thin = [table for table in telling if table.thin]
    if not thin:
        p_value = chi_square_tail(statistic, freedom, 2 * freedom) if freedom else None
        return Memory(tables, statistic, freedom, freedom, p_value)

    rng = np.random.default_rng(0)
    shuffles = int(np.clip(SHUFFLED_STEPS // sum(table.counts.sum() for table in thin), FEWEST_SHUFFLES, MOST_SHUFFLES))
    nulls = np.array([_shuffled(table, shuffles, rng) for table in thin])
    thick = freedom - sum(table.freedom for table in thin)
    expected = float(nulls.mean(1).sum()) + thick
    if shuffles < RANKED_SHUFFLES:
        # Too few to rank against, but there is then so much data that two moments describe the null well.
        variance = nulls.var(1, ddof=1).sum() * (1 + 1 / shuffles) + 2 * thick
        p_value = chi_square_tail(statistic, expected, variance) if variance > 1e-9 else None
        return Memory(tables, statistic, freedom, expected, p_value, shuffles)
    null = nulls.sum(0) + rng.gamma(thick / 2, 2, shuffles)
    as_large, largest = (int((null >= value - 1e-7).sum()) for value in (statistic, max(statistic, null.max())))
    p_value = (1 + as_large) / (1 + shuffles) if (1 + largest) / (1 + shuffles) <= LEVEL else None
    return Memory(tables, statistic, freedom, expected, p_value, shuffles, as_large == 0)


def wilson(share: Array, trials: Array) -> tuple[Array, Array]:
    """The 95% score interval of a share (Wilson 1927). With no trials, it is 0 to 1."""
    square = NORMAL_95**2
    middle = (trials * share + square / 2) / (trials + square)
    reach = NORMAL_95 * np.sqrt(trials * share * (1 - share) + square / 4) / (trials + square)
    return np.where(share > 0, (middle - reach).clip(0), 0), np.where(share < 1, (middle + reach).clip(max=1), 1)


def chi_square_tail(statistic: float, mean: float, variance: float) -> float:
    """The chance of at least `statistic`, for the scaled chi-square with these moments (Satterthwaite 1946).

    That is the regularized incomplete gamma function: its power series below the mean, and Legendre's continued
    fraction above it.
    """
    shape, x = float(mean**2 / variance), float(statistic * mean / variance)
    if x <= 0:
        return 1.0
    terms = FEWEST_TERMS + int(SPREADS * math.sqrt(shape))
    factor = math.exp(shape * math.log(x) - x - math.lgamma(shape))
    if x < shape + 1:
        return max(1 - factor / shape * (1 + float(np.cumprod(x / (shape + np.arange(1, terms))).sum())), 0.0)
    fraction = 0.0
    for term in range(terms, 0, -1):
        fraction = term * (shape - term) / (x + 2 * term + 1 - shape + fraction)
    return factor / (x + 1 - shape + fraction)


def _tables(steps: Steps, states: Sequence[str]) -> dict[str, MemoryTable]:
    triples, tables = np.bincount(steps.runs(3), minlength=steps.base**3).reshape([steps.base] * 3), {}
    for current, counts in zip(states, triples[1:, 1:, 1:].swapaxes(0, 1), strict=True):
        if (rows := counts.any(1)).any():
            columns = counts.any(0)
            tables[current] = MemoryTable(
                [*compress(states, rows)], [*compress(states, columns)], counts[rows][:, columns]
            )
    return tables


def _shuffled(table: MemoryTable, shuffles: int, rng: np.random.Generator) -> list[float]:
    """G after dealing the state's followers out at random among the states that came before it."""
    before, after = (np.repeat(np.arange(len(sums)), sums) for sums in (table.counts.sum(1), table.counts.sum(0)))
    batch, statistics = 1 + BATCH_STEPS // max(len(after), table.counts.size), []
    for done in range(0, shuffles, batch):
        dealt = np.zeros((min(batch, shuffles - done), *table.counts.shape), int)
        shuffled = rng.permuted(np.tile(after, (len(dealt), 1)), axis=1)
        np.add.at(dealt, (np.arange(len(dealt))[:, None], before, shuffled), 1)
        statistics += list(table.statistic(dealt))
    return statistics
