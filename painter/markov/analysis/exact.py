"""A chain's probabilities, and all that follows from them, as exact fractions."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

import numpy as np

from painter.base.arrays import Array
from painter.markov.analysis import passage, spectrum, steady
from painter.markov.chain import Chain

SOLVED_STATES = 14
MOST_STEPS = 64  # of a forecast; the fractions are unreadable long before
ROOT_DENOMINATORS = (1, 10, 100, 1_000, 100_000, 10_000_000)
DENOMINATOR = 100_000
DECIMAL_DIGITS = 6
ROUNDING = 1e-15


def fractions(chain: Chain) -> Array | None:
    """The matrix as an array of Fractions. None if some row has no short ones, as when samples are weighted."""
    rows = np.full(chain.matrix.shape, Fraction(0))
    for exact, row, counts in zip(rows, chain.matrix, chain.counts, strict=True):
        used, total = np.flatnonzero(row), counts.sum()
        if total and (counts == counts.round()).all() and np.allclose(counts / total, row, ROUNDING, 0):
            exact[used] = [Fraction(int(count), int(total)) for count in counts[used]]
            continue
        if (short := _distribution(row)) is None:
            return None
        exact[:] = short
    return rows


@dataclass(frozen=True, eq=False)
class ExactChain:
    """A chain that is small enough to check by hand. Its arrays hold Fractions."""

    chain: Chain
    matrix: Array

    @cached_property
    def steady_states(self) -> Array:
        """One row for each closed class."""
        return np.vectorize(Fraction, [object])(steady.steady_states(self.matrix, self.chain.closed_classes))

    @cached_property
    def absorption(self) -> passage.Absorption | None:
        return passage.absorption(self.matrix, self.chain.closed_classes)

    @cached_property
    def passage_times(self) -> Array:
        return passage.passage_times(self.matrix, self.chain.closed_classes, self.absorption)

    @cached_property
    def eigenvalues(self) -> list[Fraction | complex]:
        """The largest modulus first. Each is a Fraction if it is found to be a root of det(λI − T), or else complex."""
        rough = spectrum.eigenvalues(self.chain.matrix, self.chain.closed_classes).tolist()
        guesses = {Fraction(value.real).limit_denominator(most) for value in rough for most in ROOT_DENOMINATORS}
        polynomial, roots = self._characteristic_polynomial(), []
        for guess in sorted(guesses):
            while not (divided := _divided(polynomial, guess)).pop():
                polynomial = divided
                roots.append(guess)
                rough.pop(int(np.abs(np.array(rough) - float(guess)).argmin()))
        values = [*roots, *rough]
        return [values[place] for place in spectrum.largest_first(np.array(values, complex))]

    def power(self, steps: int) -> Array | None:
        """Tⁿ. None past MOST_STEPS."""
        whole, denominator = self._in_whole_numbers
        return np.linalg.matrix_power(whole, steps) * Fraction(1, denominator**steps) if steps <= MOST_STEPS else None

    def forecast(self, start: Array, steps: int) -> Array | None:
        """xTⁿ. None above order 1, where a forecast follows the contexts, or if `start` has no short fractions."""
        weights, power = _distribution(start), self.power(steps)
        return None if weights is None or power is None or self.chain.order > 1 else weights @ power

    def long_run(self, start: Array) -> Array | None:
        if len(self.steady_states) == 1:
            return self.steady_states[0]
        if (weights := _distribution(start)) is None:
            return None
        return passage.class_chances(weights, self.chain.closed_classes, self.absorption) @ self.steady_states

    @cached_property
    def _in_whole_numbers(self) -> tuple[Array, int]:
        """The matrix over one denominator. Products of integers are far quicker than those of Fractions."""
        denominator = math.lcm(*(cell.denominator for cell in self.matrix.flat))
        return np.vectorize(int, [object])(self.matrix * denominator), denominator

    def _characteristic_polynomial(self) -> list[Fraction]:
        """Its coefficients from the highest power down, by the Faddeev–LeVerrier recurrence."""
        whole, denominator = self._in_whole_numbers
        identity = np.eye(len(whole), dtype=object)
        coefficients, product = [1], 0 * whole
        for degree in range(1, len(whole) + 1):
            product = whole @ (product + coefficients[-1] * identity)
            coefficients.append(-product.trace() // degree)
        return [Fraction(each, denominator**degree) for degree, each in enumerate(coefficients)]


def _divided(polynomial: list[Fraction], root: Fraction) -> list[Fraction]:
    """The quotient by (λ − root), and then the remainder."""
    return list(accumulate(polynomial, lambda carried, coefficient: carried * root + coefficient))


def _distribution(chances: Array) -> Array | None:
    """Short Fractions that sum to 1, if there are such."""
    exact, used, largest = np.full(len(chances), Fraction(0)), np.flatnonzero(chances), chances.argmax()
    for place in used[used != largest]:
        if (fraction := _short(float(chances[place]))) is None:
            return None
        exact[place] = fraction
    exact[largest] = 1 - exact[used].sum()
    return exact


def _short(value: float) -> Fraction | None:
    candidates = Fraction(value).limit_denominator(DENOMINATOR), Fraction(f"{value:.{DECIMAL_DIGITS}g}")
    return next((fraction for fraction in candidates if abs(fraction - value) <= ROUNDING * value), None)
