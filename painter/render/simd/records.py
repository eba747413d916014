"""Lets a kernel call a function of `Vector`, and lets that function read and write NumPy records by field name."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from painter.base.arrays import Array
from painter.render.simd.vectors import LANES, Mask, Vector, joined, shuffled, splat

CACHE_LINE = 64
BYTES = ir.IntType(8).as_pointer()
_FLOAT = ir.FloatType()


def record(*groups: str) -> np.dtype:
    """A dtype from groups of fields, each a NumPy type and then names. "16f4" is a float32 for every lane."""
    return np.dtype([(name, kind) for kind, *names in map(str.split, groups) for name in names], align=True)


def aligned(count: int, dtype: np.dtype) -> Array:
    """An empty array that starts on a cache line, so that no vector straddles two."""
    room = np.empty(count * dtype.itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(count, dtype, room, -room.ctypes.data % CACHE_LINE)


class VectorRecord:
    """A record in memory, whose fields are read and written as `Vector`. Integer fields must be signed.

    A scalar field reads as the same number in every lane, and cannot be written. Given two addresses, it stands for
    two records, with their lanes joined.
    """

    def __init__(self, builder: ir.IRBuilder, dtype: np.dtype, addresses: Sequence[ir.Value]) -> None:
        vars(self).update(_builder=builder, _dtype=dtype, _addresses=addresses)

    def __getattr__(self, name: str) -> Any:
        return reduce(joined, map(self._load, self.pointers(name)))

    def __setattr__(self, name: str, lanes: Vector) -> None:
        build = self._builder
        for index, pointer in enumerate(self.pointers(name)):
            kind = pointer.type.pointee
            part = shuffled(build, lanes.value, lanes.value, range(index * LANES, (index + 1) * LANES))
            build.store(part if kind.element == _FLOAT else build.fptosi(part, kind), pointer, align=1)

    def read(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._dtype.names}

    def write(self, *values: Vector) -> None:
        """Every field, in order."""
        for name, value in zip(self._dtype.names, values, strict=True):
            setattr(self, name, value)

    def pointers(self, name: str) -> list[ir.Value]:
        """To this field of each record."""
        build, (field, offset) = self._builder, self._dtype.fields[name]
        kind = {"f4": _FLOAT, "f8": ir.DoubleType()}.get(field.base.str[1:]) or ir.IntType(8 * field.base.itemsize)
        kind = ir.VectorType(kind, LANES) if field.shape else kind
        starts = (build.gep(build.bitcast(start, BYTES), [ir.IntType(32)(offset)]) for start in self._addresses)
        return [build.bitcast(start, kind.as_pointer()) for start in starts]

    def _load(self, pointer: ir.Value) -> Vector:
        build, kind = self._builder, pointer.type.pointee
        value = build.load(pointer, align=1)
        if isinstance(kind, ir.VectorType):
            return Vector(build, value if kind.element == _FLOAT else build.sitofp(value, ir.VectorType(_FLOAT, LANES)))
        return splat(build, (build.sitofp if isinstance(kind, ir.IntType) else build.fptrunc)(value, _FLOAT))


def emitted(emit: Callable[..., ir.Value | None]) -> Any:
    """Lets a kernel call a function that emits IR, from a context, a builder and each argument's type and value.

    The kernel gets the integer that it returns, if any.
    """

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        result = emit(context, builder, *zip(signature.args[0], cgutils.unpack_tuple(builder, values[0]), strict=True))
        return builder.zext(result or cgutils.false_bit, ir.IntType(64))

    return intrinsic(lambda typing, *kinds: (types.int64(types.StarArgTuple.from_types(kinds)), generate))


def vectorized(function: Callable[..., Mask | None]) -> Any:
    """Makes `function` callable from a kernel. A record reaches it as `VectorRecord`, and a number as `Vector`.

    If it returns a mask, the kernel gets an integer with one bit for each lane.
    """

    @emitted
    def emit(context: Any, builder: ir.IRBuilder, *arguments: Any) -> ir.Value | None:
        given = (
            VectorRecord(builder, kind.dtype, [value])
            if isinstance(kind, types.Record)
            else splat(builder, context.cast(builder, value, kind, types.float32))
            for kind, value in arguments
        )
        return (mask := function(*given)) and mask.bits()

    return emit


bit_count = emitted(lambda _, builder, bits: builder.ctpop(bits[1]))
trailing_zeros = emitted(lambda _, builder, bits: builder.cttz(bits[1], cgutils.true_bit))
