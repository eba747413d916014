"""The upper tail of the chi-square distribution."""

import math

import numpy as np

SPREADS = 12  # the terms of either sum fall off like a bell curve, and are negligible this many spreads out
FEWEST_TERMS = 200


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
