"""Lays sequences end to end, so that their transitions can be counted in one pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError

GAP = -1


@dataclass(frozen=True, eq=False)
class StepDigits:
    """Every step as a digit: 0 for a gap or the break before a sequence, then START, the states and END from 1.

    A run of digits, read as one number in this base, is a context.
    """

    digits: Array
    base: int
    spans: Array  # how many digits each sequence has

    @classmethod
    def of(cls, sequences: Sequence[Array], states: int, tokens: bool) -> "StepDigits":
        base = states + 1 + 2 * tokens
        head, tail = ([GAP, GAP], [states]) if tokens else ([GAP], [])
        opening, closing = np.array(head, np.int16), np.array(tail, np.int16)
        trimmed = [_trimmed(np.asarray(sequence), states) for sequence in sequences]
        if not any(map(len, trimmed)):
            raise PainterError("there is nothing to learn from: the samples hold no steps")
        parts = [part for sequence in trimmed if len(sequence) for part in (opening, sequence, closing)]
        digits = np.concatenate(parts, dtype=np.int16, casting="unsafe")
        spans = np.array([len(sequence) and len(sequence) + len(head) + len(tail) for sequence in trimmed])
        digits += 1
        if tokens:
            digits += digits > 0
            digits[(np.cumsum(spans) - spans)[spans > 0] + 1] = 1
        return cls(digits, base, spans)

    @cached_property
    def sequence(self) -> Array:
        """The sequence that each digit belongs to."""
        return np.repeat(np.arange(len(self.spans), dtype=np.int32), self.spans)

    def pairs(self, weights: Array) -> Array:
        """How often each digit follows each other, or the last one 0. `weights` has one number for each sequence."""
        codes = self.digits * np.int32(self.base) + np.roll(self.digits, -1)
        return np.bincount(codes, weights[self.sequence], self.base**2).reshape(self.base, -1)

    def contexts(self, order: int) -> tuple[Array, Array]:
        """For each step but the first: the up to `order` unbroken digits before it, and how many they are."""
        codes, lengths = np.zeros(len(self.digits) - 1, np.int64), np.zeros(len(self.digits) - 1, np.int8)
        for back in range(min(order, len(codes))):
            earlier = self.digits[: len(codes) - back]
            unbroken = (lengths[back:] == back) & (earlier > 0)
            codes[back:] += (earlier * unbroken).astype(np.int64) * self.base**back
            lengths[back:] += unbroken
        return codes, lengths


def _trimmed(sequence: Array, states: int) -> Array:
    """Without gaps at either end."""
    if not sequence.size:
        return sequence
    if sequence.ndim != 1 or sequence.dtype.kind not in "iu" or sequence.min() < GAP or sequence.max() >= states:
        raise PainterError(f"a sequence must list states by their places, from 0 to {states - 1}")
    known = sequence != GAP
    return sequence[known.argmax() : len(known) - known[::-1].argmax()] if known.any() else sequence[:0]
