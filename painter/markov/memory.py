"""How many steps back the samples' memory goes, and whether a chain of that order merely copies them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.markov.chain import END, START, Chain, laid_over
from painter.markov.contexts import BLANK, Steps

LEVEL = 0.05
ENOUGH = 5  # the least expected count at which chi-square is trusted
SHUFFLED_STEPS = 1_200_000
FEWEST_SHUFFLES, RANKED_SHUFFLES, MOST_SHUFFLES = 12, 199, 999
BATCH_STEPS = 1 << 18
SPREADS = 12  # the terms of either sum fall off like a bell curve, and are negligible this many spreads out
FEWEST_TERMS = 200
CHI_SQUARE, FITTED_CURVE, RANK = "chi-square", "chi-square fitted to shuffles", "rank among shuffles"
TRUSTS = 2.0 ** -np.arange(0, 8, 0.5)  # shares of the most trust that the shorter context's forecast is tried with
MOST_TRUST = 2.0  # for each state; with more, a higher order could win without using its own counts
CLEAR_ERRORS = 2.0
CLEAR_NATS = 5.0
"""A higher order must win by this many standard errors, and by this much log likelihood."""
MOSTLY_FORCED = 0.75
MOSTLY_REPLAYED = 0.5
SCORED_STEPS = 200_000  # samples longer than this in all are judged by their forced steps alone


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

    def statistic(self, counts: Array) -> Array:
        """G = 2 Σ O log(O / E), for these counts or a stack of others that have the same margins."""
        return np.maximum(2 * (counts * np.log(counts.clip(1) / self.expected)).sum((-2, -1)), 0)


class Memory(NamedTuple):
    tables: dict[str, MemoryTable]  # by current state
    statistic: float
    freedom: int
    expected: float  # the statistic's mean in a chain with no memory
    p_value: float | None  # None if these counts could not show memory, whatever the truth
    shuffles: int = 0  # 0 if chi-square was enough
    bound: bool = False  # whether the p-value is only the least that so many shuffles can give

    @property
    def method(self) -> str:
        """How the p-value was found."""
        return CHI_SQUARE if not self.shuffles else FITTED_CURVE if self.shuffles < RANKED_SHUFFLES else RANK

    @property
    def remembers(self) -> bool:
        return self.p_value is not None and self.p_value <= LEVEL


def memory_test(sequences: Sequence[Array], names: Sequence[str], tokens: bool = True) -> Memory:
    """Tests whether the previous state helps to predict the next. The same sequences always give the same result.

    The statistic is the likelihood ratio G of order 2 against order 1 (Anderson and Goodman 1957). It follows
    chi-square only where counts are large, so a state with thin counts is judged against shuffles of its own followers.
    """
    steps, states, tables = Steps(sequences, len(names), tokens), (START, *names, END) if tokens else names, {}
    triples = np.bincount(steps.runs(3), minlength=steps.base**3).reshape([steps.base] * 3)
    for current, counts in zip(states, triples[1:, 1:, 1:].swapaxes(0, 1), strict=True):
        rows, columns = counts.any(1), counts.any(0)
        if rows.any():
            tables[current] = MemoryTable(
                [*compress(states, rows)], [*compress(states, columns)], counts[rows][:, columns]
            )
    telling = [table for table in tables.values() if table.freedom]
    statistic = sum(float(table.statistic(table.counts)) for table in telling)
    freedom = sum(table.freedom for table in telling)
    thin = [table for table in telling if table.expected.min() < ENOUGH]
    rng, shuffled = np.random.default_rng(0), sum(table.counts.sum() for table in thin)
    shuffles = shuffled and int(np.clip(SHUFFLED_STEPS // shuffled, FEWEST_SHUFFLES, MOST_SHUFFLES))
    nulls = [_shuffled(table, shuffles, rng) for table in thin]
    thick = freedom - sum(table.freedom for table in thin)
    expected = sum(sum(null) / shuffles for null in nulls) + thick
    if shuffles < RANKED_SHUFFLES:
        # Too few to rank against, but there is then so much data that two moments describe the null well.
        variance = sum(np.var(null, ddof=1) * (1 + 1 / shuffles) for null in nulls) + 2 * thick
        p_value = chi_square_tail(statistic, expected, variance) if variance > 1e-9 else None
        return Memory(tables, statistic, freedom, expected, p_value, shuffles)
    null = np.sum(nulls, 0) + rng.gamma(thick / 2, 2, shuffles)
    as_large, largest = (int((null >= value - 1e-7).sum()) for value in (statistic, max(statistic, null.max())))
    p_value = (1 + as_large) / (1 + shuffles) if (1 + largest) / (1 + shuffles) <= LEVEL else None
    return Memory(tables, statistic, freedom, expected, p_value, shuffles, as_large == 0)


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


def _shuffled(table: MemoryTable, shuffles: int, rng: np.random.Generator) -> list[float]:
    """G after dealing the state's followers out at random among the states that came before it."""
    before, after = (np.repeat(np.arange(len(sums)), sums) for sums in (table.counts.sum(1), table.counts.sum(0)))
    batch, statistics = 1 + BATCH_STEPS // max(len(after), table.counts.size), []
    for done in range(0, shuffles, batch):
        dealt = np.zeros((min(batch, shuffles - done), *table.counts.shape), int)
        shuffled = rng.permuted(np.tile(after, (len(dealt), 1)), axis=1)
        np.add.at(dealt, (np.arange(len(dealt))[:, None], before, shuffled), 1)
        statistics += table.statistic(dealt).tolist()
    return statistics


class OrderScore(NamedTuple):
    order: int
    bits: float  # the mean surprise at a step that was held out
    contexts: int
    forced: float  # the share of steps whose context is only ever followed by one state


class OrderChoice(NamedTuple):
    best: int
    scores: tuple[OrderScore, ...]


def choose_order(sequences: Sequence[Array], states: int, tokens: bool = True) -> OrderChoice:
    """The lowest order that no other clearly beats at predicting each step from all the rest (leave-one-out).

    Only this comparison smooths: each context leans on the next shorter one, as a held-out step may be unseen.
    """
    steps = Steps(sequences, states, tokens)
    base, runs = steps.base, steps.runs(limits.ORDER + 1)
    grams, times = np.unique(runs[runs >= base], return_counts=True)
    if not len(grams):
        return OrderChoice(1, ())

    def alike(keys: Array) -> Array:
        place = np.unique(keys, return_inverse=True)[1]
        return np.bincount(place, times)[place]

    kinds = np.count_nonzero(np.bincount(grams % base))
    chance = alike(grams % base) / (times.sum() - 1 + kinds)
    scores, surprises = [], []
    for order in range(1, min(limits.ORDER, steps.lengths.max()) + 1):
        context = grams // base % base**order
        seen, departures = alike(grams % base ** (order + 1)), alike(context)
        longer = context >= base ** (order - 1)
        # The shorter context's forecast is added in as however many observations predict best.
        trusts = MOST_TRUST * kinds * TRUSTS
        leaning = (((seen - 1) * longer + trust * chance) / ((departures - 1) * longer + trust) for trust in trusts)
        chance = max(leaning, key=lambda chances: (times * np.log(chances)).sum())
        surprises.append(-np.log(chance))
        bits = np.average(surprises[-1], weights=times) / np.log(2)
        rows = longer | tokens  # without START, a record's first few steps have no full context
        forced = times[rows & (seen == departures)].sum() / max(times[rows].sum(), 1)
        contexts = round((times / departures)[rows].sum())  # each context's grams share out 1
        scores.append(OrderScore(order, float(bits), contexts, float(forced)))

    gaps = surprises - surprises[np.argmin([score.bits for score in scores])]
    totals = (times * gaps).sum(1)
    errors = np.sqrt((times * (gaps - totals[:, None] / times.sum()) ** 2).sum(1))
    return OrderChoice(1 + int(np.argmin(totals > np.maximum(CLEAR_NATS, CLEAR_ERRORS * errors))), tuple(scores))


class Copying(NamedTuple):
    forced: float  # the share of steps at which a walk can only go on as a sample did
    replayed: float  # the chance that a walk is exactly one of the samples

    @property
    def mostly(self) -> bool:
        return self.forced >= MOSTLY_FORCED or self.replayed >= MOSTLY_REPLAYED


def copying(chain: Chain, sequences: Sequence[Array], names: Sequence[str]) -> Copying:
    """How far a chain only replays the sequences that it was fitted to. They hold places in `names`."""
    rows, size = chain.rows, chain.size
    forced = float(np.average(np.diff(rows.starts) == 1, weights=chain.row_use))
    whole = {sequence.tobytes(): sequence for sequence in sequences if len(sequence) and sequence.min() >= 0}
    if not (chain.tokens and 0 < sum(map(len, whole.values())) <= SCORED_STEPS):
        return Copying(forced, 0)
    place = laid_over(names, chain.states, np.arange(size))
    opening = [BLANK] * (chain.order - 1) + [0]
    walks = [np.concatenate([opening, place[sequence], [size - 1]]) for sequence in whole.values()]
    steps = np.concatenate([np.lib.stride_tricks.sliding_window_view(walk, chain.order + 1) for walk in walks])
    entries = np.searchsorted(rows.row * size + rows.follower, rows.find(steps[:, :-1]) * size + steps[:, -1])
    firsts = np.cumsum([0] + [len(walk) - chain.order for walk in walks[:-1]])
    return Copying(forced, float(np.multiply.reduceat(rows.probability[entries], firsts).sum()))
