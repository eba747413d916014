"""Arithmetic on sixteen numbers at once, written as plain Python and compiled to vector instructions.

A function of `Vector` runs once, while a kernel compiles, and each operator in it emits one LLVM instruction. So it
always vectorizes, on any processor, and its helpers, tuples and loops cost nothing. It cannot branch on a value: it
chooses with `where`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from painter.base.arrays import Array

COUNT = 16
_FLOATS = ir.VectorType(ir.FloatType(), COUNT)
_FAST = ("nnan", "ninf", "nsz", "contract", "arcp", "afn")

Number: TypeAlias = "Vector | float"


@dataclass(frozen=True)
class Mask:
    builder: ir.IRBuilder
    value: ir.Value

    def __and__(self, other: "Mask") -> "Mask":
        return Mask(self.builder, self.builder.and_(self.value, other.value))

    def count(self) -> ir.Value:
        return self.builder.ctpop(self.builder.bitcast(self.value, ir.IntType(self.value.type.count)))


def _arithmetic(name: str, swapped: bool = False) -> Callable[["Vector", Number], "Vector"]:
    def emit(self: "Vector", other: Number) -> "Vector":
        pair = self.value, _vector(other, self.value)
        return Vector(self.builder, getattr(self.builder, name)(*(pair[::-1] if swapped else pair), flags=_FAST))

    return emit


def _comparison(sign: str) -> Callable[["Vector", Number], Mask]:
    def emit(self: "Vector", other: Number) -> Mask:
        return Mask(self.builder, self.builder.fcmp_ordered(sign, self.value, _vector(other, self.value), flags=_FAST))

    return emit


def _function(name: str) -> Callable[["Vector"], "Vector"]:
    def emit(self: "Vector") -> "Vector":
        kind = self.value.type
        declared = cgutils.get_or_insert_function(
            self.builder.module, ir.FunctionType(kind, [kind]), f"llvm.{name}.v{kind.count}f32"
        )
        return Vector(self.builder, self.builder.call(declared, [self.value]))

    return emit


@dataclass(frozen=True)
class Vector:
    builder: ir.IRBuilder
    value: ir.Value

    __add__ = __radd__ = _arithmetic("fadd")
    __mul__ = __rmul__ = _arithmetic("fmul")
    __sub__, __rsub__ = _arithmetic("fsub"), _arithmetic("fsub", swapped=True)
    __truediv__, __rtruediv__ = _arithmetic("fdiv"), _arithmetic("fdiv", swapped=True)
    __lt__, __gt__, __ge__ = _comparison("<"), _comparison(">"), _comparison(">=")
    equals, differs = _comparison("=="), _comparison("!=")
    __abs__, floor, sqrt = _function("fabs"), _function("floor"), _function("sqrt")

    def __neg__(self) -> "Vector":
        return 0 - self

    def at_least(self, low: Number) -> "Vector":
        return where(self > low, self, low)

    def at_most(self, high: Number) -> "Vector":
        return where(self < high, self, high)

    def clip(self, low: Number = 0, high: Number = 1) -> "Vector":
        return self.at_least(low).at_most(high)

    def each(self, numbers: list[float]) -> "Vector":
        """A different constant in each lane of a row."""
        return Vector(self.builder, ir.Constant(self.value.type, numbers * (self.value.type.count // COUNT)))


def _vector(number: Number, like: ir.Value) -> ir.Value:
    if isinstance(number, Vector):
        return number.value
    return ir.Constant(ir.VectorType(ir.FloatType(), like.type.count), [float(number)] * like.type.count)


def _shuffled(builder: ir.IRBuilder, first: ir.Value, second: ir.Value, lanes: Sequence[int]) -> ir.Value:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), list(lanes)))


def where(mask: Mask, chosen: Number, otherwise: Number) -> Vector:
    choices = _vector(chosen, mask.value), _vector(otherwise, mask.value)
    return Vector(mask.builder, mask.builder.select(mask.value, *choices, flags=_FAST))


def if_any(mask: Mask, work: Callable[[], Iterable[Vector]]) -> list[Vector]:
    """The results of `work`; or zeros, at no cost, when no lane of the mask is set."""
    builder, count, skipped = mask.builder, mask.count(), mask.builder.block
    with builder.if_then(builder.icmp_unsigned("!=", count, count.type(0))):
        results, worked = list(work()), builder.block
    merged = [builder.phi(result.value.type) for result in results]
    for either, result in zip(merged, results, strict=True):
        either.add_incoming(result.value, worked)
        either.add_incoming(_vector(0, mask.value), skipped)
    return [Vector(builder, either) for either in merged]


def splat(builder: ir.IRBuilder, scalar: ir.Value, count: int = COUNT) -> Vector:
    """One float32 in every lane."""
    first = builder.insert_element(ir.Constant(ir.VectorType(scalar.type, 1), None), scalar, ir.IntType(32)(0))
    return Vector(builder, _shuffled(builder, first, first, [0] * count))


def joined(parts: Sequence[Vector]) -> Vector:
    """Rows of lanes end to end. Their number is a power of two."""
    if len(parts) == 1:
        return parts[0]
    first, second = joined(parts[: len(parts) // 2]), joined(parts[len(parts) // 2 :])
    return Vector(first.builder, _shuffled(first.builder, first.value, second.value, range(2 * first.value.type.count)))


@dataclass(frozen=True)
class Rows:
    """Memory that holds rows of sixteen: floats, or signed integers that are read and written as floats.

    With several pointers, each row is one from each of them, joined.
    """

    builder: ir.IRBuilder
    pointers: Sequence[ir.Value]
    element: ir.Type = _FLOATS.element

    def _addresses(self, row: int) -> list[ir.Value]:
        kind = ir.VectorType(self.element, COUNT).as_pointer()
        return [self.builder.gep(self.builder.bitcast(start, kind), [ir.IntType(32)(row)]) for start in self.pointers]

    def __getitem__(self, row: int) -> Vector:
        build = self.builder
        values = (build.load(address, align=1) for address in self._addresses(row))
        return joined([Vector(build, part if part.type == _FLOATS else build.sitofp(part, _FLOATS)) for part in values])

    def __setitem__(self, row: int, lanes: Vector) -> None:
        build, stored = self.builder, ir.VectorType(self.element, COUNT)
        for place, address in enumerate(self._addresses(row)):
            part = _shuffled(build, lanes.value, lanes.value, range(place * COUNT, (place + 1) * COUNT))
            build.store(part if stored == _FLOATS else build.fptosi(part, stored), address, align=1)


def aligned(count: int, rows: int) -> Array:
    """Room for rows of lanes, each in one cache line."""
    room = np.empty((count * rows + 1) * COUNT, np.float32)
    start = -room.ctypes.data // room.itemsize % COUNT
    return room[start : start + count * rows * COUNT].reshape(count, rows, COUNT)


def lanewise(function: Callable[..., Mask | None]) -> Any:
    """Makes `function` callable from a kernel. Arrays reach it as `Rows`, and numbers as `Vector`.

    The kernel gets back the number of lanes that are set in the mask that it returns.
    """

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        def wrapped(kind: Any, value: ir.Value) -> Rows | Vector:
            if isinstance(kind, types.Array):
                data = context.make_array(kind)(context, builder, value).data
                return Rows(builder, [data], context.get_data_type(kind.dtype))
            return splat(builder, context.cast(builder, value, kind, types.float32))

        mask = function(*map(wrapped, signature.args[0], cgutils.unpack_tuple(builder, values[0])))
        return ir.IntType(COUNT)(0) if mask is None else mask.count()

    def typed(typing: Any, *arguments: Any) -> Any:
        return types.uint16(types.StarArgTuple.from_types(arguments)), emit

    return intrinsic(typed)
