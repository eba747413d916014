"""Arithmetic on sixteen numbers at once, written as plain Python and compiled to vector instructions.

A function of `Lanes` runs once, while a kernel compiles, and each operator in it emits one LLVM instruction. So it
always vectorizes, on any processor, and its helpers, tuples and loops cost nothing. It cannot branch on a value: it
chooses with `where`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

COUNT = 16
FLOATS = ir.VectorType(ir.FloatType(), COUNT)
INTEGERS = ir.VectorType(ir.IntType(32), COUNT)
_FAST = ("nnan", "ninf", "nsz", "contract", "arcp", "afn")

Number: TypeAlias = "Lanes | float"


@dataclass(frozen=True)
class Mask:
    builder: ir.IRBuilder
    value: ir.Value

    def __and__(self, other: "Mask") -> "Mask":
        return Mask(self.builder, self.builder.and_(self.value, other.value))

    def count(self) -> ir.Value:
        return self.builder.ctpop(self.builder.bitcast(self.value, ir.IntType(COUNT)))


def _arithmetic(name: str, swapped: bool = False) -> Callable[["Lanes", Number], "Lanes"]:
    def emit(self: "Lanes", other: Number) -> "Lanes":
        pair = self.value, _vector(other)
        return Lanes(self.builder, getattr(self.builder, name)(*(pair[::-1] if swapped else pair), flags=_FAST))

    return emit


def _comparison(sign: str) -> Callable[["Lanes", Number], Mask]:
    def emit(self: "Lanes", other: Number) -> Mask:
        return Mask(self.builder, self.builder.fcmp_ordered(sign, self.value, _vector(other), flags=_FAST))

    return emit


def _function(name: str) -> Callable[["Lanes"], "Lanes"]:
    def emit(self: "Lanes") -> "Lanes":
        declared = cgutils.get_or_insert_function(
            self.builder.module, ir.FunctionType(FLOATS, [FLOATS]), f"llvm.{name}.v{COUNT}f32"
        )
        return Lanes(self.builder, self.builder.call(declared, [self.value]))

    return emit


@dataclass(frozen=True)
class Lanes:
    builder: ir.IRBuilder
    value: ir.Value

    __add__ = __radd__ = _arithmetic("fadd")
    __mul__ = __rmul__ = _arithmetic("fmul")
    __sub__, __rsub__ = _arithmetic("fsub"), _arithmetic("fsub", swapped=True)
    __truediv__, __rtruediv__ = _arithmetic("fdiv"), _arithmetic("fdiv", swapped=True)
    __lt__, __gt__, __ge__ = _comparison("<"), _comparison(">"), _comparison(">=")
    equals, differs = _comparison("=="), _comparison("!=")
    __abs__, floor, sqrt = _function("fabs"), _function("floor"), _function("sqrt")

    def __neg__(self) -> "Lanes":
        return 0 - self

    def at_least(self, low: Number) -> "Lanes":
        return where(self > low, self, low)

    def at_most(self, high: Number) -> "Lanes":
        return where(self < high, self, high)

    def clip(self, low: Number = 0, high: Number = 1) -> "Lanes":
        return self.at_least(low).at_most(high)

    def each(self, numbers: list[float]) -> "Lanes":
        """A different constant in each lane."""
        return Lanes(self.builder, ir.Constant(FLOATS, numbers))


def _vector(number: Number) -> ir.Value:
    return number.value if isinstance(number, Lanes) else ir.Constant(FLOATS, [float(number)] * COUNT)


def where(mask: Mask, chosen: Number, otherwise: Number) -> Lanes:
    return Lanes(mask.builder, mask.builder.select(mask.value, _vector(chosen), _vector(otherwise), flags=_FAST))


def if_any(mask: Mask, work: Callable[[], Iterable[Lanes]]) -> list[Lanes]:
    """The results of `work`; or zeros, at no cost, when no lane of the mask is set."""
    builder = mask.builder
    skipped = builder.block
    with builder.if_then(builder.icmp_unsigned("!=", mask.count(), ir.IntType(COUNT)(0))):
        results, worked = list(work()), builder.block
    merged = [builder.phi(FLOATS) for _ in results]
    for either, result in zip(merged, results, strict=True):
        either.add_incoming(result.value, worked)
        either.add_incoming(_vector(0), skipped)
    return [Lanes(builder, either) for either in merged]


def splat(builder: ir.IRBuilder, scalar: ir.Value) -> Lanes:
    """One float32 in every lane."""
    first = builder.insert_element(ir.Constant(FLOATS, None), scalar, ir.IntType(32)(0))
    return Lanes(builder, builder.shuffle_vector(first, first, ir.Constant(INTEGERS, None)))


@dataclass(frozen=True)
class Rows:
    """Memory that holds rows of sixteen: floats, or signed integers that are read and written as floats."""

    builder: ir.IRBuilder
    pointer: ir.Value
    element: ir.Type

    def _address(self, row: int) -> ir.Value:
        rows = self.builder.bitcast(self.pointer, ir.VectorType(self.element, COUNT).as_pointer())
        return self.builder.gep(rows, [ir.IntType(32)(row)])

    def __getitem__(self, row: int) -> Lanes:
        value = self.builder.load(self._address(row), align=1)
        return Lanes(self.builder, value if value.type == FLOATS else self.builder.sitofp(value, FLOATS))

    def __setitem__(self, row: int, number: Number) -> None:
        value, stored = _vector(number), ir.VectorType(self.element, COUNT)
        self.builder.store(value if stored == FLOATS else self.builder.fptosi(value, stored), self._address(row), 1)


def lanewise(function: Callable[..., Mask | None]) -> Any:
    """Makes `function` callable from a kernel. Arrays reach it as `Rows`, and numbers as `Lanes`.

    The kernel gets back the number of lanes that are set in the mask that it returns.
    """

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        def wrapped(kind: Any, value: ir.Value) -> Rows | Lanes:
            if isinstance(kind, types.Array):
                data = context.make_array(kind)(context, builder, value).data
                return Rows(builder, data, context.get_data_type(kind.dtype))
            return splat(builder, context.cast(builder, value, kind, types.float32))

        mask = function(*map(wrapped, signature.args[0], cgutils.unpack_tuple(builder, values[0])))
        return ir.IntType(COUNT)(0) if mask is None else mask.count()

    def typed(typing: Any, *arguments: Any) -> Any:
        return types.uint16(types.StarArgTuple.from_types(arguments)), emit

    return intrinsic(typed)
