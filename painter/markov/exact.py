"""A chain's probabilities as exact fractions, and its eigenvalues, which floats alone cannot always find."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any

import numpy as np

from painter.base.arrays import Array
from painter.markov.chain import Chain
from painter.markov.solving import TransitionMatrix, distances

SOLVED_STATES = 14
FACTORED_BITS = 400_000  # n³ times the bits of the common denominator, for a polynomial found within a second
MOST_STEPS = 64  # of a forecast; the fractions are unreadable long before
ROOT_DENOMINATORS = (1, 10, 100, 1_000, 100_000, 10_000_000)
DENOMINATOR = 100_000
ROUNDING = 1e-15  # as much as it moves a cell
TIED_DIGITS = 12  # to which two eigenvalues have the same modulus
Eigenvalues = list[Any]  # Fractions and complex numbers
BALANCED = 1e-9  # the relative gap between the flows each way that is put down to rounding
DIGITS = 14  # past which an eigenvalue is noise
SCATTER = 5e-5  # an eigenvalue that rounding moves further is wrong in the digits that are shown


def fractions(matrix: Array, tallies: Array) -> Array | None:
    """The matrix as an array of Fractions. None if some row has no short ones, as when samples are weighted."""
    rows = []
    for row, counts in zip(matrix, tallies, strict=True):
        total = counts.sum()
        if total and (counts == counts.round()).all() and np.allclose(counts / total, row, ROUNDING, 0):
            rows.append(counts.astype(int).astype(object) / Fraction(total))
        elif (short := distribution(row)) is not None:
            rows.append(short)
        else:
            return None
    return np.array(rows)


def distribution(chances: Array) -> Array | None:
    """Short Fractions that sum to 1, if there are such."""
    exact, largest = np.full(len(chances), Fraction(0)), chances.argmax()
    for place in set(np.flatnonzero(chances)) - {largest}:
        if (fraction := short_fraction(float(chances[place]))) is None:
            return None
        exact[place] = fraction
    exact[largest] = 1 - exact.sum()
    return exact


def short_fraction(value: float) -> Fraction | None:
    candidates = Fraction(value).limit_denominator(DENOMINATOR), Fraction(f"{value:.6g}")
    return next((fraction for fraction in candidates if abs(fraction - value) <= ROUNDING * value), None)


@dataclass(frozen=True, eq=False)
class ExactChain(TransitionMatrix):
    """A chain that is small enough to check by hand. Its arrays hold Fractions."""

    chain: Chain

    def power(self, steps: int) -> Array | None:
        """Tⁿ. None past MOST_STEPS."""
        whole, denominator = _in_whole_numbers(self.matrix)
        return np.linalg.matrix_power(whole, steps) * Fraction(1, denominator**steps) if steps <= MOST_STEPS else None

    def forecast(self, start: Array, steps: int) -> Array | None:
        """xTⁿ. None above order 1, where a forecast follows the contexts, or if `start` has no short fractions."""
        weights, power = distribution(start), self.power(steps)
        return None if weights is None or power is None or self.chain.order > 1 else weights @ power

    def long_run(self, start: Array) -> Array:
        """In floats, if it depends on a start that has no short fractions."""
        weights = distribution(start)
        return super().long_run(start if weights is None else weights)


def eigenvalues(chain: Chain) -> Eigenvalues | None:
    """The largest modulus first. None if rounding scatters some of them, and they cannot be found exactly.

    Rounding scatters a root that is repeated k times over a ring of about its own k-th root in size. In a small chain,
    or where floats fail, each that is found to be a root of det(λI − T) is a Fraction.
    """
    trusted: Eigenvalues = []
    scattered: Eigenvalues = []
    for states in chain.classes:
        block = chain.matrix[np.ix_(states, states)]
        if in_detailed_balance(block):  # then it is similar to a symmetric one, which rounding cannot scatter
            values = nudged = np.linalg.eigvalsh(np.sqrt(block) * np.sqrt(block.T))
        else:
            noise = np.random.default_rng(0).normal(0, ROUNDING, block.shape)
            values, nudged = np.linalg.eigvals([block, block + noise])
        for value in values:
            (trusted if abs(nudged - value).min() < SCATTER else scattered).append(complex(value.round(DIGITS)) + 0)
    rough, roots = scattered + trusted, []
    if (chain.size <= SOLVED_STATES or scattered) and (matrix := fractions(chain.matrix, chain.counts)) is not None:
        guesses = {Fraction(value.real).limit_denominator(most) for value in rough for most in ROOT_DENOMINATORS}
        polynomial = _characteristic_polynomial(matrix)
        for guess in sorted(guesses.union(matrix.diagonal())):
            # Horner's rule gives the quotient by (λ − guess), and then the remainder.
            while not (divided := list(accumulate(polynomial, lambda c, next_c: c * guess + next_c))).pop():  # noqa: B023
                polynomial = divided
                roots.append(guess)
                rough.pop(abs(np.subtract(rough, float(guess))).argmin())
    if set(rough) & set(scattered):
        return None
    return sorted(roots + rough, key=lambda value: (-round(float(abs(value)), TIED_DIGITS), -value.real, -value.imag))


def _in_whole_numbers(matrix: Array) -> tuple[Array, int]:
    """The matrix over one denominator. Products of integers are far quicker than those of Fractions."""
    denominator = math.lcm(*(cell.denominator for cell in matrix.flat))
    return np.vectorize(int, [object])(matrix * denominator), denominator


def _characteristic_polynomial(matrix: Array) -> list[Fraction]:
    """Its coefficients from the highest power down, by the Faddeev–LeVerrier recurrence. 1, if that would be slow."""
    whole, denominator = _in_whole_numbers(matrix)
    size, coefficients, product = len(whole), [1], 0 * whole
    if size <= SOLVED_STATES or size**3 * denominator.bit_length() <= FACTORED_BITS:
        for degree in range(1, size + 1):
            product = whole @ (product + coefficients[-1] * np.eye(size, dtype=object))
            coefficients.append(-product.trace() // degree)
    return [Fraction(each, denominator**degree) for degree, each in enumerate(coefficients)]


def in_detailed_balance(matrix: Array) -> bool:
    """Whether some positive weights x give xᵢTᵢⱼ = xⱼTⱼᵢ for every pair of states, in a communicating class.

    The weights are carried along a spanning tree as logarithms, so none is too small to check.
    """
    edges = matrix > 0
    if not np.array_equal(edges, edges.T):
        return False
    logs = np.log(np.where(edges, matrix, 1))
    ratios, weights, depth = logs - logs.T, np.zeros(len(matrix)), distances(edges, 0)
    parents = (edges & (depth == depth[:, None] - 1)).argmax(1)
    for state in np.argsort(depth)[1:]:
        weights[state] = weights[parents[state]] + ratios[parents[state], state]
    return bool(abs(weights[:, None] + ratios - weights)[edges].max(initial=0) <= BALANCED)
