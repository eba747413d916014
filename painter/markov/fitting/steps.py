"""Lays sequences end to end, so that their transitions can be counted in one pass."""

from collections.abc import Sequence

import numpy as np

from painter.base.arrays import Array, checked
from painter.base.errors import require

GAP = -1


class Steps:
    """Every step as a digit: 0 for a gap or the break before a sequence, then START, the states and END from 1."""

    def __init__(self, sequences: Sequence[Array], states: int, tokens: bool) -> None:
        self.base = states + 1 + 2 * tokens
        parts = [np.trim_zeros(checked(each, "a state", np.int16, (None,), GAP, states - 1) + 1) for each in sequences]
        self.lengths = np.array(list(map(len, parts)))
        require(self.lengths.any(), "there is nothing to learn from: the samples hold no steps")
        head, tail = ([0, 1], [self.base - 1]) if tokens else ([0], np.zeros(0, int))
        parts = [np.concatenate([head, part + tokens * (part > 0), tail]) if len(part) else part for part in parts]
        self.digits = np.concatenate(parts).astype(np.int16)
        self.sequence = np.repeat(np.arange(len(parts), dtype=np.int32), list(map(len, parts)))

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
