"""Multiplies matrices on the calling thread.

BLAS hands a larger product to threads of its own. While the cores are busy painting, waiting for those takes many
times longer than the product itself.
"""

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
