"""How many steps back a record's memory goes, and whether a chain of that order merely copies it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.markov.chain import Chain
from painter.markov.fitting.contexts import BLANK
from painter.markov.fitting.steps import Steps

TRUSTS = 2.0 ** -np.arange(0, 8, 0.5)  # shares of the most trust that the shorter context's forecast is tried with
MOST_TRUST = 2.0  # for each state; with more, a higher order could win without using its own counts
CLEAR_ERRORS = 2.0
CLEAR_NATS = 5.0
"""A higher order must win by this many standard errors, and by this much log likelihood."""
MOSTLY_FORCED = 0.75
MOSTLY_REPLAYED = 0.5
SCORED_STEPS = 200_000  # samples longer than this in all are judged by their forced steps alone


class OrderScore(NamedTuple):
    order: int
    bits: float  # the mean surprise at a step that was held out
    contexts: int
    forced: float  # the share of steps whose context is only ever followed by one state


class OrderChoice(NamedTuple):
    best: int
    scores: tuple[OrderScore, ...]


def choose_order(sequences: Sequence[Array], states: int, *, tokens: bool = True) -> OrderChoice:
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

    least = surprises[int(np.argmin([score.bits for score in scores]))]
    best = next(order for order, surprise in enumerate(surprises, 1) if not _clearly_positive(surprise - least, times))
    return OrderChoice(best, tuple(scores))


def _clearly_positive(gaps: Array, times: Array) -> bool:
    total = (times * gaps).sum()
    error = np.sqrt((times * (gaps - total / times.sum()) ** 2).sum())
    return bool(total > max(CLEAR_NATS, CLEAR_ERRORS * error))


class Copying(NamedTuple):
    forced: float  # the share of steps at which a walk can only go on as a sample did
    replayed: float  # the chance that a walk is exactly one of the samples

    @property
    def mostly(self) -> bool:
        return self.forced >= MOSTLY_FORCED or self.replayed >= MOSTLY_REPLAYED


def copying(chain: Chain, sequences: Sequence[Array], names: Sequence[str]) -> Copying:
    """How far a chain only replays the sequences that it was fitted to. They hold places in `names`."""
    rows, size = chain.rows, len(chain.states)
    forced = float(np.average(np.diff(rows.starts) == 1, weights=chain.row_use))
    whole = {sequence.tobytes(): sequence for sequence in sequences if len(sequence) and sequence.min() >= 0}
    if not (chain.tokens and 0 < sum(map(len, whole.values())) <= SCORED_STEPS):
        return Copying(forced, 0)
    place = np.array([chain.place(name) if name in chain.names else BLANK for name in names])
    opening = [BLANK] * (chain.order - 1) + [0]
    walks = [np.concatenate([opening, place[sequence], [size - 1]]) for sequence in whole.values()]
    steps = np.concatenate([np.lib.stride_tricks.sliding_window_view(walk, chain.order + 1) for walk in walks])
    entries = np.searchsorted(rows.row * size + rows.follower, rows.find(steps[:, :-1]) * size + steps[:, -1])
    firsts = np.cumsum([0] + [len(walk) - chain.order for walk in walks[:-1]])
    return Copying(forced, float(np.exp(np.add.reduceat(np.log(rows.probability[entries]), firsts)).sum()))
