"""A Markov chain over named states: counted from sequences, or given as a matrix."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, islice
from textwrap import shorten
from typing import Any

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, checked, hold
from painter.base.display import Displayed
from painter.base.errors import PainterError, require
from painter.markov.contexts import BLANK, MOST, Contexts, Steps
from painter.markov.solving import TransitionMatrix, distance, first_power, rescaled

START, END = TOKENS = "START", "END"
ROUNDING = 1e-9  # how far from 1 a row may sum
SELDOM = 1e-12  # the use of a row that the samples never needed
CONTEXT_STEPS = 10_000  # the furthest forecast above order 1
MIXED = 1 / 4 + 1e-12  # the usual total variation distance
NORMAL_95 = 1.959963984540054
Start = str | Mapping[str, float]  # one state, or weights for several


@dataclass(frozen=True, eq=False)
class Chain(TransitionMatrix, Displayed):
    """With tokens, every walk runs from START to END. END returns to START, unless it was given as absorbing.

    `matrix` is over `states`. At order 2 and up, it is the pairwise summary of `contexts`.
    """

    names: tuple[str, ...]
    tokens: bool
    counts: Array  # over `states`, as weighted; all 0 for a bare matrix
    visits: Array  # over `names`, as weighted
    evidence: Array  # over `states`: how many equally weighted departures each row's counts are worth
    mean_length: float = 0.0  # of the samples
    fitted: bool = False  # whether the probabilities are still the counts' own
    assumed: tuple[int, ...] = ()  # states that the samples never leave, which restart from the observed shares
    contexts: Contexts | None = None  # at order 2 and up, the rows that walks use

    def __post_init__(self) -> None:
        require(
            1 <= len(self.names) <= limits.COLORS, f"a chain has 1 to {limits.COLORS} states, not {len(self.names)}"
        )
        size = len(self.states)
        if not all(isinstance(name, str) for name in self.names) or len(set(self.states)) < size:
            raise PainterError(f"each state needs a name of its own, and {START} and {END} are kept for the tokens")
        hold(self, "matrix", np.float64, (size, size), 0, 1)
        hold(self, "counts", np.float64, (size, size), 0, MOST)
        hold(self, "visits", np.float64, (len(self.names),), 0, MOST)
        hold(self, "evidence", np.float64, (size,), 0, MOST)
        if not (0 <= self.mean_length < MOST and all(row in range(size) for row in self.assumed)):
            raise PainterError("the chain's mean length or assumed rows are out of range")
        sums = self.matrix.sum(1)
        worst = abs(sums - 1).argmax()
        require(abs(sums[worst] - 1) <= ROUNDING, f"the row of {self.states[worst]} sums to {sums[worst]:.10g}, not 1")
        if self.tokens:
            inward = self.matrix[:-1, 0]
            require(not inward.any(), f"only {END} leads to {START}, but {self.states[inward.argmax()]} does")
            require(
                not self.matrix[0, -1], f"{START} cannot lead straight to {END}: a painting needs at least one stroke"
            )
            require(1 in self.matrix[-1, [0, -1]], f"{END} must lead to {START} alone, or to itself alone")
        if contexts := self.contexts:
            current = contexts.current
            opened = range(1 if self.tokens else size)  # the states that a walk may open on have the first rows
            require(
                2 <= contexts.order <= limits.ORDER
                and max(contexts.history.max(), contexts.follower.max()) < size
                and 0 <= current.min() <= current.max() < size - self.tokens
                and self.matrix[current[contexts.row], contexts.follower].all()
                and np.array_equal(contexts.leads_to == BLANK, (contexts.follower == size - 1) & self.tokens)
                and np.array_equal(current[: len(opened)], opened),
                "the chain's contexts do not match its matrix",
            )

    def __repr__(self) -> str:
        return f"<Chain of order {self.order} over {shorten(', '.join(self.states), 200, placeholder=' ...')}>"

    @classmethod
    def fit(
        cls,
        sequences: Sequence[Array],
        names: Sequence[str],
        *,
        weights: Sequence[float] | None = None,
        order: int = 1,
        tokens: bool = True,
    ) -> "Chain":
        """Count which state follows which. Sequences hold places in `names`, or -1 for a gap, which nothing crosses.

        Names that are never used are dropped. Rows divide by departures, and nothing is smoothed.
        """
        require(1 <= order <= limits.ORDER, f"the order must be from 1 to {limits.ORDER}, not {order}")
        given = np.ones(len(sequences)) if weights is None else weights
        weight = checked(given, "each sample's weight", float, (len(sequences),), 0, MOST)
        steps, weight = Steps([*compress(sequences, weight)], len(names), tokens), weight[weight > 0]
        if (longest := steps.lengths.max()) < order:
            raise PainterError(f"order {order} needs a sample of at least {order} steps; the longest has {longest}")

        pairs = steps.pairs(weight)
        kept = np.flatnonzero(pairs[1:].any(1)) + 1
        counts = pairs[np.ix_(kept, kept)]
        inner = slice(tokens, len(kept) - tokens)
        visits, departures = pairs.sum(1)[kept][inner], counts.sum(1)
        squares = steps.pairs(weight**2)[kept, 1:].sum(1)
        evidence = departures * (departures / np.where(squares > 0, squares, 1))  # Kish's effective sample size

        matrix = rescaled(counts)
        assumed = np.flatnonzero(departures[: inner.stop] == 0)
        matrix[assumed, inner] = rescaled(visits)
        if tokens:
            matrix[-1, 0] = 1

        contexts = None
        if order > 1:
            digit_state = np.full(steps.base, BLANK)
            digit_state[kept] = np.arange(len(kept))
            backs_off = not tokens or pairs[:-1, 0].any()
            first = Contexts.of_matrix(matrix[: inner.stop if backs_off else 1], counts)
            contexts = Contexts.fit(steps, weight, order, digit_state, first)
        used = tuple(names[digit - 1 - tokens] for digit in kept[inner])
        mean_length = float(visits.sum() / weight[steps.lengths > 0].sum())
        return cls(matrix, used, tokens, counts, visits, evidence, mean_length, True, tuple(assumed.tolist()), contexts)

    @classmethod
    def from_matrix(cls, matrix: Any, states: Sequence[str]) -> "Chain":
        """A bare matrix. It has tokens if it names START and END, in any place. If empty, END returns to START."""
        size = len(states)
        rows = np.array(matrix, float)
        if rows.shape != (size, size):
            raise PainterError(f"a matrix of {size} states has {size} rows of {size}, not the shape {rows.shape}")
        tokens = START in states and END in states
        if tokens:
            order = sorted(range(size), key=lambda place: {START: -1, END: 1}.get(states[place], 0))
            rows, states = rows[np.ix_(order, order)], [states[place] for place in order]
            if not rows[-1].any():
                rows[-1, 0] = 1
        names = tuple(states[1:-1] if tokens else states)
        return cls(rows, names, tokens, np.zeros((size, size)), np.zeros(len(names)), np.zeros(size))

    @cached_property
    def states(self) -> tuple[str, ...]:
        return (START, *self.names, END) if self.tokens else self.names

    @property
    def inner(self) -> slice:
        """Where `names` lie in `states`."""
        return slice(int(self.tokens), self.tokens + len(self.names))

    @property
    def order(self) -> int:
        return self.contexts.order if self.contexts else 1

    def place(self, state: str) -> int:
        """The place in `states` of a name, in any letter case."""
        if state in self.states:
            return self.states.index(state)
        for place, name in enumerate(self.states):
            if name.casefold() == state.strip().casefold():
                return place
        raise PainterError(f"there is no state named {state!r}; the states are {', '.join(self.states)}")

    def named(self, places: Iterable[Any]) -> list[str]:
        return [self.states[place] for place in places]

    @cached_property
    def rows(self) -> Contexts:
        """The rows that walks use, at any order. END has none."""
        return self.contexts or Contexts.of_matrix(self.matrix[: self.inner.stop], self.counts)

    @cached_property
    def row_use(self) -> Array:
        """How much walks use each row. A shorter run, there to back off to, counts for little."""
        rows = self.rows
        longest = (rows.history[:, 0] != BLANK) | (self.tokens & (rows.history == 0).any(1))
        counted = (rows.row_sums(rows.count) + SELDOM) * np.where(longest, 1, SELDOM)
        # Once the probabilities are not the counts' own, walks visit the contexts in other shares than the samples did.
        return counted if self.fitted or self.contexts is None else rows.settled(counted, rows.probability)

    @cached_property
    def row_share(self) -> Array:
        """Each row's share of the use of all the rows that end in its state."""
        return self.row_use / np.bincount(self.rows.current, self.row_use)[self.rows.current]

    def context(self, row: int) -> tuple[str, ...]:
        """The states that lead to one of `rows`, oldest first."""
        return tuple(self.states[place] for place in self.rows.history[row].tolist() if place != BLANK)

    def row(self, row: int, values: Array | None = None) -> Array:
        """One of `rows`, over `states`: its probabilities, or its part of other values for each entry."""
        entries, values = self.rows.entries(row), self.rows.probability if values is None else values
        return np.bincount(self.rows.follower[entries], values[entries], self.size)

    def row_after(self, walked: Array) -> tuple[tuple[str, ...], Array]:
        """The context and the chances that a walk goes on from, after these places in `names`."""
        history = np.concatenate([[BLANK] * self.order + [0] * self.tokens, walked + self.tokens])
        (found,) = self.rows.find(history[None, -self.order :])
        return ((), self.opening) if found == BLANK else (self.context(found), self.row(found))

    @cached_property
    def weighted(self) -> bool:
        """Whether some samples count for more than others, so that the counts are not plain tallies."""
        return not np.allclose(self.evidence, self.counts.sum(1))

    @cached_property
    def intervals(self) -> Array:
        """The 95% confidence bounds of each cell, along a last axis."""
        bounds = wilson(rescaled(self.counts), self.evidence[:, None])
        if self.tokens:
            bounds[:, 0] = bounds[0, -1] = 0
            bounds[-1] = self.matrix[-1, :, None]
        return bounds

    @property
    def observed(self) -> Array | None:
        """Each name's share of the samples' steps."""
        return rescaled(self.visits) if self.visits.any() else None

    @cached_property
    def opening(self) -> Array:
        """Where a walk stands at first, over `states`: START, else the observed shares, else anywhere alike."""
        return self.mix(START) if self.tokens else rescaled(self.visits + (not self.visits.any()))

    @property
    def irreducible(self) -> bool:
        return len(self.classes) == 1

    @property
    def regular(self) -> bool:
        """Whether one power of the matrix is all positive."""
        return self.irreducible and self.periods == (1,)

    @cached_property
    def first_positive_power(self) -> int | None:
        """The first with no zero in it."""
        return first_power(np.sign(self.matrix), np.sign, np.all) if self.regular else None

    @cached_property
    def mixing_time(self) -> int | None:
        """The steps until every row of Tⁿ is within 1/4 of the steady state. None if it cycles, or has several."""
        if self.periods != (1,):
            return None

        def mixed(matrix: Array) -> bool:
            return distance(matrix, self.steady_state).max() <= MIXED

        return 0 if mixed(self.power(0)) else first_power(self.matrix, rescaled, mixed)

    @cached_property
    def steady_state(self) -> Array:
        """Over `states`. Where there are several, the blend of them that walks from `opening` average to."""
        return self.long_run(self.opening)

    @property
    def stops(self) -> bool:
        """Whether END absorbs."""
        return self.tokens and bool(self.matrix[-1, -1])

    @cached_property
    def restarting(self) -> "Chain":
        """The chain of walks laid end to end, as in a painting: END returns to START."""
        return replace(self, matrix=np.vstack([self.matrix[:-1], self.opening])) if self.stops else self

    def shares_from(self, start: Array) -> Array:
        """Each name's long-run share of the steps of walks laid end to end, without the tokens."""
        return rescaled(self.restarting.long_run(start)[self.inner])

    @cached_property
    def shares(self) -> Array:
        return self.shares_from(self.opening)

    @cached_property
    def trapped(self) -> tuple[int, ...]:
        """The states that a walk can get to from START, but from which it can never get to END."""
        return tuple(np.flatnonzero(self.reachable[0] & ~self.reachable[:, -1] & self.tokens).tolist())

    @property
    def expected_length(self) -> float | None:
        """The mean number of steps between START and END: None without tokens, infinite if a walk can be trapped."""
        if not self.tokens:
            return None
        steady = self.restarting.steady_state
        return np.inf if self.trapped else float(steady[self.inner].sum() / steady[-1])

    @cached_property
    @np.errstate(all="ignore")
    def mean_runs(self) -> Array:
        """How many times in a row each name comes, on average. Infinite if it is never left."""
        return 1 / (self.matrix * (1 - self.power(0))).sum(1)[self.inner]

    @cached_property
    @np.errstate(all="ignore")
    def return_times(self) -> Array:
        """The mean steps until each name comes again, tokens aside (Kac 1947). Infinite if it may never."""
        return 1 / rescaled(self.steady_states[:, self.inner]).sum(0)

    def mix(self, start: Start) -> Array:
        """One state, or weights for several, as a distribution over `states`."""
        weights = np.zeros(self.size)
        for state, weight in ({start: 1.0} if isinstance(start, str) else start).items():
            weights[self.place(state)] += weight
        if not (weights.min() >= 0 and 0 < weights.sum() < np.inf):
            raise PainterError("a forecast starts from weights that are not negative, and not all 0")
        return rescaled(weights)

    def power(self, steps: int) -> Array:
        """Tⁿ, by repeated squaring. Rows are rescaled, so that rounding cannot build up."""
        require(steps >= 0, f"a forecast looks 0 or more steps ahead, not {steps}")
        result = np.eye(self.size)
        for bit in f"{steps:b}":
            result = rescaled(result @ result)
            if bit == "1":
                result = result @ self.matrix
        return result

    def forecast(self, start: Array, steps: int) -> Array:
        """xTⁿ, over `states`."""
        if self.contexts is None or steps < 0:
            return start @ self.power(steps)
        require(
            steps <= CONTEXT_STEPS, f"at order {self.order}, a forecast looks at most {CONTEXT_STEPS:,} steps ahead"
        )
        return next(islice(self.forecasts(start), steps, None))

    def forecasts(self, start: Array) -> Iterator[Array]:
        """x, xT, xT², and so on. A state stands for all the contexts that end in it, as often as each is used."""
        rows, ended = self.rows, len(self.rows)  # a last row is for END
        state = np.append(rows.current, self.size - 1)
        target = np.where(rows.leads_to == BLANK, ended, rows.leads_to)
        weights = start[state] * np.append(self.row_share, self.tokens)
        while True:
            yield np.bincount(state, weights, self.size)
            weights, restarting = np.bincount(target, weights[rows.row] * rows.probability, ended + 1), weights[ended]
            weights[ended * self.stops] += restarting


def wilson(share: Array, trials: Array) -> Array:
    """The 95% score interval of each share (Wilson 1927), along a last axis. With no trials, it is 0 to 1."""
    square = NORMAL_95**2
    middle = (trials * share + square / 2) / (trials + square)
    reach = NORMAL_95 * np.sqrt(trials * share * (1 - share) + square / 4) / (trials + square)
    return np.stack([np.where(share > 0, middle - reach, 0), np.where(share < 1, middle + reach, 1)], -1).clip(0, 1)


def laid_over(states: Sequence[str], own: Sequence[str], values: Array) -> Array:
    """A row or a square over some states, as one over `states`, with 0 for those that it lacks."""
    place = {state: number for number, state in enumerate(own)}
    places = [place.get(state, -1) for state in states]
    return np.pad(values, (0, 1))[np.ix_(*[places] * values.ndim)]
