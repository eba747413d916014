"""Arithmetic on sixteen numbers (lanes) at once, written as plain Python and compiled to vector instructions.

A function of `Vector` runs once, while a kernel compiles, and each operator in it emits one LLVM instruction. So it
always vectorizes, on any processor, and its calls, tuples and loops cost nothing when the kernel runs. It cannot use
`if` on a value: it chooses with `where`, and skips work with `if_any`. A kernel calls one through `vectorized`, and it
reads and writes NumPy records by field name.

Each operation rounds as IEEE 754 says, and none is fused or reordered, so every processor gives the same bits.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from painter.base.arrays import Array

LANES, CACHE_LINE = 16, 64
BYTES, _INTEGER, _FLOAT = cgutils.voidptr_t, cgutils.int32_t, ir.FloatType()
_FINITE = ("nnan", "ninf", "nsz")  # lets a choice become one minimum or maximum instruction; it changes no rounding
_COLUMN_STEP, _ROW_STEP, _SCRAMBLE = 0x2C1B3C6D, 0x297A2D39, 0x45D9F3B5

Number: TypeAlias = "Vector | float"
Nested = TypeVar("Nested")  # a vector, or a named tuple of vectors and further named tuples


_build: Any = None  # emits the function that is being compiled; Numba compiles one at a time


@dataclass
class Mask:
    """True or false in each lane."""

    value: ir.Value

    def __and__(self, other: "Mask") -> "Mask":
        return Mask(_build.and_(self.value, other.value))

    def bits(self) -> ir.Value:
        """An integer with one bit for each lane."""
        return _build.bitcast(self.value, ir.IntType(self.value.type.count))


def _arithmetic(name: str, order: int = 1) -> Callable[["Vector", Number], "Vector"]:
    return lambda *pair: Vector(getattr(_build, name)(*_values(pair[0], *pair[::order]), flags=_FINITE))


def _comparison(sign: str) -> Callable[["Vector", Number], Mask]:
    return lambda *pair: Mask(_build.fcmp_ordered(sign, *_values(pair[0], *pair), flags=_FINITE))


def _function(name: str) -> Callable[["Vector"], "Vector"]:
    def emit(self: "Vector") -> "Vector":
        kind, full_name = self.value.type, f"llvm.{name}.v{self.value.type.count}f32"
        declared = _build.module.declare_intrinsic(full_name, fnty=ir.FunctionType(kind, [kind]))
        return Vector(_build.call(declared, [self.value]))

    return emit


@dataclass
class Vector:
    """A float32 in each lane. A shader may join the lanes of four blocks into one longer vector."""

    value: ir.Value

    __add__ = __radd__ = _arithmetic("fadd")
    __mul__ = __rmul__ = _arithmetic("fmul")
    __sub__, __rsub__ = _arithmetic("fsub"), _arithmetic("fsub", -1)
    __rtruediv__ = _arithmetic("fdiv", -1)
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
        return Vector(self.value.type([*map(float, numbers)] * (self.value.type.count // LANES)))


def _values(like: Vector | Mask, *numbers: Number) -> list[ir.Value]:
    """Each as a vector with as many lanes as `like`."""
    kind = ir.VectorType(_FLOAT, like.value.type.count)
    return [number.value if isinstance(number, Vector) else kind(float(number)) for number in numbers]


def _shuffled(first: ir.Value, second: ir.Value, lanes: Sequence[int]) -> ir.Value:
    """The chosen lanes of two vectors laid end to end."""
    return _build.shuffle_vector(first, second, ir.VectorType(_INTEGER, len(lanes))(list(lanes)))


def _splat(scalar: ir.Value) -> ir.Value:
    """One float32 in every lane."""
    first = _build.insert_element(ir.VectorType(_FLOAT, 1)(None), scalar, _INTEGER(0))
    return _shuffled(first, first, [0] * LANES)


def where(mask: Mask, chosen: Number, otherwise: Number) -> Vector:
    return Vector(_build.select(mask.value, *_values(mask, chosen, otherwise), flags=_FINITE))


def if_any(mask: Mask, work: Callable[[], Nested], otherwise: Nested) -> Nested:
    """The result of `work`; or `otherwise`, without doing the work, when no lane of the mask is set.

    In a lane that is not set the two must be equal, or a pixel would depend on its neighbors.
    """
    bits, skipped = mask.bits(), _build.block
    with _build.if_then(cgutils.is_not_null(_build, bits)):
        results, worked = work(), _build.block

    def merged(result: Any, default: Any) -> Any:
        if isinstance(result, tuple):
            return type(result)(*map(merged, result, default))
        either = _build.phi(result.value.type)
        either.add_incoming(result.value, worked)
        either.add_incoming(default.value, skipped)
        return Vector(either)

    return merged(results, otherwise)


def corner_hashes(column: Vector, row: Number) -> list[Vector]:
    """A random number from -2³¹ to 2³¹ for each corner of a lattice cell: top left and right, then bottom."""
    integers, add, times = ir.VectorType(_INTEGER, column.value.type.count), _build.add, _build.mul
    across, down, scramble, half = map(integers, (_COLUMN_STEP, _ROW_STEP, _SCRAMBLE, 15))
    x, y = (_build.fptosi(value, integers) for value in _values(column, column, row))
    cell = add(times(x, across), times(y, down))
    keys = cell, add(cell, across), add(cell, down), add(cell, add(across, down))
    mixed = (times(_build.xor(key, _build.lshr(key, half)), scramble) for key in keys)
    return [Vector(_build.sitofp(bits, column.value.type)) for bits in mixed]


def aligned(count: int, dtype: np.dtype) -> Array:
    """An empty array that starts on a cache line, so that no vector straddles two."""
    room = np.empty(count * dtype.itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(count, dtype, room, -room.ctypes.data % CACHE_LINE)


class VectorRecord:
    """A record in memory, whose fields are read and written as `Vector`. Integer fields must be signed.

    A scalar field reads as the same number in every lane, and cannot be written. Given four addresses, it stands for
    four records, with their lanes joined.
    """

    def __init__(self, dtype: np.dtype, *addresses: ir.Value) -> None:
        vars(self).update(_dtype=dtype, _addresses=addresses)

    def __getattr__(self, name: str) -> Any:
        parts = [*map(_loaded, self.pointers(name))]
        while len(parts) > 1:
            parts = [*parts[2:], _shuffled(parts[0], parts[1], range(2 * parts[0].type.count))]
        return Vector(parts[0])

    def __setattr__(self, name: str, lanes: Vector) -> None:
        for index, pointer in enumerate(self.pointers(name)):
            kind = pointer.type.pointee
            part = _shuffled(lanes.value, lanes.value, range(index * LANES, (index + 1) * LANES))
            _build.store(part if kind.element == _FLOAT else _build.fptosi(part, kind), pointer, align=1)

    def read(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._dtype.names}

    def write(self, *values: Vector) -> None:
        """Every field, in order."""
        for name, value in zip(self._dtype.names, values, strict=True):
            setattr(self, name, value)

    def pointers(self, name: str) -> list[ir.Value]:
        """To this field of each record."""
        field, offset = self._dtype.fields[name]
        kind = {"f4": _FLOAT, "f8": ir.DoubleType()}.get(field.base.str[1:]) or ir.IntType(8 * field.base.itemsize)
        kind = ir.VectorType(kind, LANES) if field.shape else kind
        starts = (_build.gep(_build.bitcast(start, BYTES), [_INTEGER(offset)]) for start in self._addresses)
        return [_build.bitcast(start, kind.as_pointer()) for start in starts]


def _loaded(pointer: ir.Value) -> ir.Value:
    kind, value = pointer.type.pointee, _build.load(pointer, align=1)
    if isinstance(kind, ir.VectorType):
        return value if kind.element == _FLOAT else _build.sitofp(value, ir.VectorType(_FLOAT, LANES))
    return _splat((_build.sitofp if isinstance(kind, ir.IntType) else _build.fptrunc)(value, _FLOAT))


def emitted(emit: Callable[..., ir.Value | None]) -> Any:
    """Lets a kernel call a function that emits IR, from a context, a builder and each argument's type and value.

    The kernel gets the integer that it returns, if any.
    """

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        global _build
        _build = builder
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
            VectorRecord(kind.dtype, value)
            if isinstance(kind, types.Record)
            else Vector(_splat(context.cast(builder, value, kind, types.float32)))
            for kind, value in arguments
        )
        return (mask := function(*given)) and mask.bits()

    return emit


bit_count = emitted(lambda _, builder, bits: builder.ctpop(bits[1]))
trailing_zeros = emitted(lambda _, builder, bits: builder.cttz(bits[1], cgutils.true_bit))
