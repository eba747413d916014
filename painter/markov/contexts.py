"""Counts the runs of states in sequences, which are the rows of a chain that remembers more than one step."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, checked, hold
from painter.base.errors import PainterError, require

GAP = -1
BLANK = -1
MOST = 1e300
FAINTEST = 1e-100  # keeps what is possible from rounding to 0
SETTLING_STEPS = 80


class Steps:
    """Sequences end to end, as digits: 0 for a gap or the break before one, then START, the states and END from 1."""

    def __init__(self, sequences: Sequence[Array], states: int, tokens: bool) -> None:
        self.base = states + 1 + 2 * tokens
        parts = [
            np.trim_zeros(np.add(each, 1)) - 1 if len(each) and GAP in (each[0], each[-1]) else each
            for each in sequences
        ]
        self.lengths = lengths = np.array(list(map(len, parts)))
        require(lengths.any(), "there is nothing to learn from: the samples hold no steps")
        digits = checked(np.concatenate([*filter(len, parts)]), "a state", np.int16, (None,), GAP, states - 1) + 1
        digits += tokens & (digits > 0)
        # A seam goes before each sequence, and then the first END is rolled around to the end.
        seam, firsts = [self.base - 1, 0, 1] if tokens else [0], (lengths.cumsum() - lengths)[lengths > 0]
        self.digits = np.roll(np.insert(digits, firsts.repeat(len(seam)), seam * len(firsts)), -tokens)
        self.sequence = np.arange(len(parts), dtype=np.int32).repeat(lengths + len(seam) * (lengths > 0))

    def runs(self, length: int) -> Array:
        """At each step, the last `length` digits read as one number. A run reaches no further back than a 0."""
        codes = self.digits.astype(np.int64)
        for _ in range(length - 1):
            codes = (np.roll(codes, 1) * self.base + self.digits) * (self.digits > 0)
        return codes

    def pairs(self, weights: Array) -> Array:
        """How often each digit follows each other, or the last one 0. `weights` has one number for each sequence."""
        codes = self.digits * np.int32(self.base) + np.roll(self.digits, -1)
        return np.bincount(codes, weights[self.sequence], self.base**2).reshape(self.base, -1)


@dataclass(frozen=True, eq=False)
class Contexts:
    """Sparse rows, one for each run of states that the samples continue. States are places in `Chain.states`.

    A walk uses the row of the longest run that matches its last steps, so it backs off where a longer one is unseen.
    """

    history: Array  # (rows, order), oldest first; a shorter run has BLANK in front
    starts: Array  # row i is follower[starts[i] : starts[i + 1]]
    follower: Array
    count: Array
    probability: Array

    def __post_init__(self) -> None:
        hold(self, "history", np.int16, (None, None), BLANK, limits.COLORS)
        hold(self, "follower", np.int16, (None,), 0, limits.COLORS + 1)
        hold(self, "starts", np.int32, (len(self) + 1,), 0, len(self.follower))
        hold(self, "count", np.float64, self.follower.shape, 0, MOST)
        hold(self, "probability", np.float64, self.follower.shape, np.nextafter(0, 1), 1)
        if not len(self) or self.starts[0] or self.starts[-1] < len(self.follower) or np.diff(self.starts).min() < 1:
            raise PainterError("each context needs at least one state that follows it")
        require(np.allclose(self.row_sums(self.probability), 1), "the probabilities after each context must sum to 1")

    @classmethod
    def fit(cls, steps: Steps, weights: Array, order: int, digit_state: Array, first: "Contexts") -> "Contexts":
        """The runs of 2 to `order` steps, after the one-step rows in `first`. `digit_state` renumbers digits."""
        runs = np.array([steps.runs(length + 1) for length in range(2, order + 1)])
        if len(first) < digit_state.max():  # `first` is START alone, so no walk ever backs off to a shorter run
            runs = runs[-1:]
        used = (runs >= steps.base**2) & (np.diff(runs, axis=0, prepend=0) > 0)  # one that is cut short counts once
        gram, place = np.unique(runs[used], return_inverse=True)
        count = np.bincount(place, weights[steps.sequence[used.nonzero()[1]]])
        code, starts, row = np.unique(gram // steps.base, return_index=True, return_inverse=True)
        history = digit_state[code[:, None] // steps.base ** np.arange(order)[::-1] % steps.base]
        return cls(
            np.vstack([np.pad(first.history, ((0, 0), (order - 1, 0)), constant_values=BLANK), history]),
            np.concatenate([first.starts[:-1], np.append(starts, len(gram)) + len(first.follower)]),
            np.concatenate([first.follower, digit_state[gram % steps.base]]),
            np.concatenate([first.count, count]),
            np.concatenate([first.probability, count / np.bincount(row, count)[row]]),
        )

    @classmethod
    def of_matrix(cls, matrix: Array, counts: Array) -> "Contexts":
        """The first rows of a square matrix."""
        rows, columns = np.nonzero(matrix)
        starts = np.searchsorted(rows, np.arange(len(matrix) + 1))
        return cls(np.arange(len(matrix))[:, None], starts, columns, counts[rows, columns], matrix[rows, columns])

    def __len__(self) -> int:
        return len(self.history)

    @property
    def order(self) -> int:
        return self.history.shape[1]

    @property
    def current(self) -> Array:
        """The state that each row ends in."""
        return self.history[:, -1]

    @cached_property
    def row(self) -> Array:
        """The row of each entry."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    @cached_property
    def leads_to(self) -> Array:
        """The row that a walk uses after each entry, or BLANK where there is none, as after END."""
        return self.find(np.column_stack([self.history[self.row, 1:], self.follower]))

    def find(self, histories: Array) -> Array:
        """For each history, the row of its longest known ending, or BLANK."""
        base = limits.COLORS + 3
        places = base ** np.arange(self.order, dtype=np.int64)[::-1]
        known, wanted = (self.history + 1) @ places, (histories + 1) @ places
        rows = np.full(len(wanted), BLANK)
        for length in range(self.order, 0, -1):
            lost = np.flatnonzero(rows == BLANK)
            ending = wanted[lost] % base**length
            nearest = np.searchsorted(known, ending).clip(max=len(known) - 1)
            rows[lost] = np.where(known[nearest] == ending, nearest, BLANK)
        return rows

    def settled(self, use: Array, probability: Array) -> Array:
        """Refines a guess at how much each row is used in the long run.

        A third stays put each round, so cycles settle.
        """
        targets = self.leads_to.clip(min=0)  # END leads to START
        for _ in range(SETTLING_STEPS):
            use = (use + 2 * np.bincount(targets, use[self.row] * probability, len(self))) / 3
        return use + FAINTEST

    def entries(self, row: int) -> slice:
        return slice(self.starts[row], self.starts[row + 1])

    def row_sums(self, values: Array) -> Array:
        return np.add.reduceat(values, self.starts[:-1])
