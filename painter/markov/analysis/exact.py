"""A chain's probabilities and steady states as exact fractions, where they have short ones."""

from fractions import Fraction

import numpy as np

from painter.base.arrays import Array
from painter.markov.analysis.steady import steady_states
from painter.markov.chain import Chain

SOLVED_STATES = 14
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
        largest = row.argmax()
        for place in used[used != largest]:
            if (fraction := _short(float(row[place]))) is None:
                return None
            exact[place] = fraction
        exact[largest] = 1 - exact[used].sum()
    return rows


def exact_steady_states(chain: Chain) -> Array | None:
    """One row of Fractions for each closed class, for a chain small enough to check by hand."""
    rows = fractions(chain) if len(chain.states) <= SOLVED_STATES else None
    return None if rows is None else np.vectorize(Fraction, [object])(steady_states(rows, chain.closed_classes))


def _short(value: float) -> Fraction | None:
    candidates = Fraction(value).limit_denominator(DENOMINATOR), Fraction(f"{value:.{DECIMAL_DIGITS}g}")
    return next((fraction for fraction in candidates if abs(fraction - value) <= ROUNDING * value), None)
