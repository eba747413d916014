"""Arithmetic on sixteen numbers (lanes) at once, written as plain Python and compiled to vector instructions.

A function of `Vector` runs once, while a kernel compiles, and each operator in it emits one LLVM instruction. So it
always vectorizes, on any processor, and its calls, tuples and loops cost nothing when the kernel runs. It cannot use
`if` on a value: it chooses with `where`, and skips work with `if_any`. A kernel calls one through `vectorized`, and it
reads and writes NumPy records by field name.

Each operation rounds as IEEE 754 says, and none is fused or reordered, so every processor gives the same bits.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, TypeAlias, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from painter.base.arrays import Array

LANES, CACHE_LINE = 16, 64
BYTES, _FLOAT = ir.IntType(8).as_pointer(), ir.FloatType()
_FINITE = ("nnan", "ninf", "nsz")  # lets a choice become one minimum or maximum instruction; it changes no rounding
_COLUMN_STEP, _ROW_STEP, _SCRAMBLE = 0x2C1B3C6D, 0x297A2D39, 0x45D9F3B5

Number: TypeAlias = "Vector | float"
Nested = TypeVar("Nested")  # a vector, or a named tuple of vectors and further named tuples


@dataclass(frozen=True)
class Mask:
    """True or false in each lane."""

    builder: ir.IRBuilder
    value: ir.Value

    def __and__(self, other: "Mask") -> "Mask":
        return Mask(self.builder, self.builder.and_(self.value, other.value))

    def bits(self) -> ir.Value:
        """An integer with one bit for each lane."""
        return self.builder.bitcast(self.value, ir.IntType(self.value.type.count))


def _arithmetic(name: str, swapped: bool = False) -> Callable[["Vector", Number], "Vector"]:
    def emit(self: "Vector", other: Number) -> "Vector":
        pair = self.value, _vector(other, self.value)
        return Vector(self.builder, getattr(self.builder, name)(*(pair[::-1] if swapped else pair), flags=_FINITE))

    return emit


def _comparison(sign: str) -> Callable[["Vector", Number], Mask]:
    def emit(self: "Vector", other: Number) -> Mask:
        build = self.builder
        return Mask(build, build.fcmp_ordered(sign, self.value, _vector(other, self.value), flags=_FINITE))

    return emit


def _function(name: str) -> Callable[["Vector"], "Vector"]:
    def emit(self: "Vector") -> "Vector":
        kind = self.value.type
        declared = self.builder.module.declare_intrinsic(
            f"llvm.{name}.v{kind.count}f32", fnty=ir.FunctionType(kind, [kind])
        )
        return Vector(self.builder, self.builder.call(declared, [self.value]))

    return emit


@dataclass(frozen=True)
class Vector:
    """A float32 in each lane. A shader may join the lanes of several blocks into one longer vector."""

    builder: ir.IRBuilder
    value: ir.Value

    __add__ = __radd__ = _arithmetic("fadd")
    __mul__ = __rmul__ = _arithmetic("fmul")
    __sub__, __rsub__ = _arithmetic("fsub"), _arithmetic("fsub", swapped=True)
    __rtruediv__ = _arithmetic("fdiv", swapped=True)
    __lt__, __gt__, __ge__ = _comparison("<"), _comparison(">"), _comparison(">=")
    equals, differs = _comparison("=="), _comparison("!=")
    __abs__, floor, ceil, sqrt = _function("fabs"), _function("floor"), _function("ceil"), _function("sqrt")

    def __truediv__(self, other: Number) -> "Vector":
        """Division is slow, and most divisors are the same all over a stroke, so LLVM inverts them once."""
        return self * (1 / other)

    def __neg__(self) -> "Vector":
        return 0 - self

    def at_least(self, low: Number) -> "Vector":
        return where(self > low, self, low)

    def at_most(self, high: Number) -> "Vector":
        return where(self < high, self, high)

    def clip(self, low: Number = 0, high: Number = 1) -> "Vector":
        return self.at_least(low).at_most(high)

    def per_lane(self, numbers: Iterable[float]) -> "Vector":
        """A vector as long as this one, which holds a different constant in each of the sixteen lanes."""
        repeats = self.value.type.count // LANES
        return Vector(self.builder, ir.Constant(self.value.type, [float(number) for number in numbers] * repeats))


def _vector(number: Number, like: ir.Value) -> ir.Value:
    return number.value if isinstance(number, Vector) else ir.VectorType(_FLOAT, like.type.count)(float(number))


def shuffled(builder: ir.IRBuilder, first: ir.Value, second: ir.Value, lanes: Sequence[int]) -> ir.Value:
    """The chosen lanes of two vectors laid end to end."""
    return builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), len(lanes))(list(lanes)))


def splat(builder: ir.IRBuilder, scalar: ir.Value) -> Vector:
    """One float32 in every lane."""
    first = builder.insert_element(ir.VectorType(scalar.type, 1)(None), scalar, ir.IntType(32)(0))
    return Vector(builder, shuffled(builder, first, first, [0] * LANES))


def joined(first: Vector, second: Vector) -> Vector:
    """Two blocks' vectors, end to end."""
    return Vector(first.builder, shuffled(first.builder, first.value, second.value, range(2 * LANES)))


def where(mask: Mask, chosen: Number, otherwise: Number) -> Vector:
    choices = _vector(chosen, mask.value), _vector(otherwise, mask.value)
    return Vector(mask.builder, mask.builder.select(mask.value, *choices, flags=_FINITE))


def if_any(mask: Mask, work: Callable[[], Nested], otherwise: Nested) -> Nested:
    """The result of `work`; or `otherwise`, without doing the work, when no lane of the mask is set.

    In a lane that is not set the two must be equal, or a pixel would depend on its neighbors.
    """
    builder, bits, skipped = mask.builder, mask.bits(), mask.builder.block
    with builder.if_then(builder.icmp_unsigned("!=", bits, bits.type(0))):
        results, worked = work(), builder.block

    def merged(result: Any, default: Any) -> Any:
        if isinstance(result, tuple):
            return type(result)(*map(merged, result, default))
        either = builder.phi(result.value.type)
        either.add_incoming(result.value, worked)
        either.add_incoming(default.value, skipped)
        return Vector(builder, either)

    return merged(results, otherwise)


def corner_hashes(column: Vector, row: Vector) -> list[Vector]:
    """A random number from -2³¹ to 2³¹ for each corner of a lattice cell: top left and right, then bottom."""
    build, floats = column.builder, column.value.type
    integers = ir.VectorType(ir.IntType(32), floats.count)
    across, down, scramble, half = map(integers, (_COLUMN_STEP, _ROW_STEP, _SCRAMBLE, 15))
    cell = build.add(
        build.mul(build.fptosi(column.value, integers), across), build.mul(build.fptosi(row.value, integers), down)
    )
    keys = cell, build.add(cell, across), build.add(cell, down), build.add(cell, build.add(across, down))
    mixed = (build.mul(build.xor(key, build.lshr(key, half)), scramble) for key in keys)
    return [Vector(build, build.sitofp(bits, floats)) for bits in mixed]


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
