"""Products and powers of matrices, on the calling thread.

BLAS hands a larger product to threads of its own. While the cores are busy painting, waiting for those takes many
times longer than the product itself.
"""

from collections.abc import Callable

import numpy as np

from painter.base.arrays import Array

ONE_THREAD = 1 << 18  # the most multiplications that OpenBLAS keeps on one thread


def times(first: Array, second: Array) -> Array:
    rows = max(ONE_THREAD // second.size, 1)
    if len(first) <= rows:
        return first @ second
    result = np.empty((len(first), second.shape[1]), first.dtype)
    for start in range(0, len(first), rows):
        np.matmul(first[start : start + rows], second, out=result[start : start + rows])
    return result


def product(first: Array, second: Array) -> Array:
    """Of two transition matrices, with the rows rescaled so that rounding cannot build up."""
    result = times(first, second)
    return result / result.sum(1, keepdims=True)


def first_power(
    matrix: Array, multiply: Callable[[Array, Array], Array], holds: Callable[[Array], bool | np.bool_], most: int
) -> int | None:
    """The first power from 1 at which something holds that then holds for good. None if it fails at `most`."""
    squares = [matrix]
    while not holds(squares[-1]):
        if 2 ** (len(squares) - 1) >= most:
            return None
        squares.append(multiply(squares[-1], squares[-1]))
    # Bisect for the last power at which it fails.
    power, reached = 0, np.eye(len(matrix), dtype=matrix.dtype)
    for bit in reversed(range(len(squares) - 1)):
        if not holds(longer := multiply(reached, squares[bit])):
            power, reached = power + 2**bit, longer
    return power + 1
