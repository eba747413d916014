"""A 3x3 convolution in 16-bit whole numbers, which a processor multiplies twice as fast as floats, and adds exactly."""

from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from painter.base import cores
from painter.base.arrays import Array
from painter.base.kernel import kernel

PLACES, OUTPUTS = 4, 16  # of a tile, whose sums fit in the vector registers
WEIGHT_UNIT = 2**-10  # every weight is a whole multiple of this
MAX_ACTIVATION, NO_BIAS = 1023, np.zeros(0, np.float32)
PRODUCTS_A_THREAD = 30_000_000  # fewer take less time than starting a thread


def tiled(weights: Array) -> Array:
    """From [output, input, row, column] to [tile, row, pair of values along the row, output in the tile, which one]."""
    whole = np.pad(weights / WEIGHT_UNIT, [(0, -len(weights) % OUTPUTS), (0, 0), (0, 0), (0, 0)])
    tiles = whole.transpose(0, 2, 3, 1).reshape(len(whole) // OUTPUTS, OUTPUTS, 3, -1, 2)
    return np.moveaxis(tiles, 1, 3).astype(np.int16, order="C")


def convolved(values: Array, weights: Array, bias: Array = NO_BIAS) -> Array:
    """Of whole numbers, [row, column, channel], with `tiled` weights. With a bias, the results are activations."""
    rows, columns, channels = values.shape
    padded = np.empty((rows + 2, columns + PLACES + 1, channels), np.int16)
    padded[1:-1, 1 : columns + 1], padded[1:-1, :1], padded[1:-1, columns + 1 :] = values, values[:, :1], values[:, -1:]
    padded[0], padded[-1] = padded[1], padded[-2]  # the edges are repeated
    result = np.empty((rows, columns + -columns % PLACES, len(weights) * OUTPUTS), np.float32)
    threads = min(cores.count(), rows * columns * weights.size // PRODUCTS_A_THREAD + 1)
    cores.together(lambda first: _convolve_rows(padded, weights, bias, result, first, threads), threads)
    return result[:, :columns]


@kernel
def _convolve_rows(padded: Array, weights: Array, bias: Array, result: Array, first: int, step: int) -> None:
    for row in range(first, len(result), step):
        for tile in range(len(weights)):
            for column in range(0, result.shape[1], PLACES):
                _convolve_tile((padded, weights, result), (row, column, tile))
        for column in range(result.shape[1]):
            for output in range(len(bias)):
                value = result[row, column, output] + bias[output]
                result[row, column, output] = np.rint(min(max(value, np.float32(0)), np.float32(MAX_ACTIVATION)))


def _type_tile(_: Any, arrays: Any, place: Any) -> tuple[Any, Any]:
    """Numba would multiply in 32 bits. In this form, LLVM finds the instruction that multiplies and adds pairs."""
    index, int32 = cgutils.intp_t, ir.IntType(32)
    pairs, products = ir.VectorType(ir.IntType(16), 2 * OUTPUTS), ir.VectorType(int32, 2 * OUTPUTS)
    sums, floats = ir.VectorType(int32, OUTPUTS), ir.VectorType(ir.FloatType(), OUTPUTS)

    def emit(context: Any, build: ir.IRBuilder, _: Any, arguments: Any) -> None:
        given, (row, left, tile) = (cgutils.unpack_tuple(build, each) for each in arguments)
        padded, weights, result = (context.make_array(arrays[at])(context, build, given[at]) for at in range(3))

        def pointer(array: Any, kind: ir.Type, *indices: ir.Value) -> ir.Value:
            offset = reduce(build.add, map(build.mul, indices, cgutils.unpack_tuple(build, array.strides)))
            return cgutils.pointer_add(build, array.data, offset, kind.as_pointer())

        def picked(vector: ir.Value, lanes: Any) -> ir.Value:
            return build.shuffle_vector(vector, vector, sums(list(lanes)))

        totals = {build.add(left, index(at)): cgutils.alloca_once_value(build, sums(None)) for at in range(PLACES)}
        with cgutils.loop_nest(build, cgutils.unpack_tuple(build, weights.shape)[1:3], index) as (down, pair):
            factors = build.sext(build.load(pointer(weights, pairs, tile, down, pair), align=2), products)
            for column, total in totals.items():
                both = pointer(padded, ir.VectorType(int32, 1), build.add(row, down), column, build.add(pair, pair))
                inputs = build.bitcast(picked(build.load(both, align=2), [0] * OUTPUTS), pairs)
                product = build.mul(build.sext(inputs, products), factors)
                added = build.add(*(picked(product, range(first, 2 * OUTPUTS, 2)) for first in (0, 1)))
                build.store(build.add(build.load(total), added), total)
        for column, total in totals.items():
            scaled = build.fmul(build.sitofp(build.load(total), floats), floats([WEIGHT_UNIT] * OUTPUTS))
            build.store(scaled, pointer(result, floats, row, column, build.mul(tile, index(OUTPUTS))), align=4)

    return types.none(arrays, place), emit


_convolve_tile: Any = intrinsic(_type_tile)
