"""Compiles a medium's three functions into shaders: loops over blocks of pixels, which kernels call by address.

So the rasterizer compiles once for all media, and each medium compiles only when it is used.
"""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from painter.base.kernel import kernel
from painter.render.blocks import BLOCK, COLORS, HIT, LANE_X, LANE_Y, LAYER, STROKE, STROKE_COORDINATES, WINDOW
from painter.render.medium import CanvasPoint, Medium, StrokePoint
from painter.render.pigment import Color
from painter.render.simd.records import BYTES, CACHE_LINE, VectorRecord, lane_fields
from painter.render.simd.vectors import Vector, flattened

# The first item and the one past the last; then the addresses of the items, window, stroke, blocks and films.
_SIGNATURE = types.void(types.intp, types.intp, *[types.voidptr] * 5)


class Shaders(NamedTuple):
    """The address of each, for `run_shader`."""

    prime: int  # its items are layers, whose films it fills
    lay: int  # its items are hits; it reads STROKE_COORDINATES from `blocks`, and changes films
    dry: int  # its items are layers; it writes their COLORS to the start of `blocks`


@cache
def film_dtype(medium: Medium) -> np.dtype:
    return np.dtype(lane_fields(" ".join(["red green blue", *medium.film._fields[1:]])))


class _Iteration(NamedTuple):
    """Emits the body of a shader's loop, which may work on several items at once."""

    builder: ir.IRBuilder
    medium: Medium
    window: Any
    stroke: Any
    first: ir.Value
    indices: list[ir.Value]
    items: ir.Value
    blocks: ir.Value
    films: ir.Value

    def prime(self) -> None:
        _store(self._films(self.indices), film_dtype(self.medium), self.medium.prime(self._canvas_point()))

    def lay(self) -> None:
        window, stroke = self.window, self.stroke
        place = self._records(self.blocks, STROKE_COORDINATES, self._hits("coordinates"))
        point = StrokePoint(
            along=place.along,
            across=place.across,
            distance=place.distance_squared.sqrt(),
            heading_x=place.heading_x,
            heading_y=place.heading_y,
            pixel=window["pixel"],
            roughness=window["roughness"],
            color=Color(*(stroke[name] for name in Color._fields)),
            **{name: stroke[name] for name in ("number", "radius", "length", "tip", "softness", "dryness")},
        )
        films = self._films(self._hits("layer"))
        _store(films, film_dtype(self.medium), self.medium.lay(self._film(films), point))

    def dry(self) -> None:
        film = self._film(self._films(self.indices))
        colors = self._records(self.blocks, COLORS, [self.builder.sub(index, self.first) for index in self.indices])
        _store(colors, COLORS, (self.medium.dry(film, self._canvas_point()), film.cover))

    def _records(self, array: ir.Value, dtype: np.dtype, indices: list[ir.Value]) -> VectorRecord:
        build = self.builder
        return VectorRecord(build, dtype, [build.gep(array, [build.mul(i, i.type(dtype.itemsize))]) for i in indices])

    def _hits(self, field: str) -> list[ir.Value]:
        """One field of each item, as an index."""
        build = self.builder
        pointers = self._records(self.items, HIT, self.indices).pointers(field)
        return [build.sext(build.load(pointer), self.first.type) for pointer in pointers]

    def _films(self, layers: list[ir.Value]) -> VectorRecord:
        return self._records(self.films, film_dtype(self.medium), layers)

    def _film(self, record: VectorRecord) -> Any:
        others = (getattr(record, name) for name in self.medium.film._fields[1:])
        return self.medium.film(Color(record.red, record.green, record.blue), *others)

    def _canvas_point(self) -> CanvasPoint:
        window, layer = self.window, self._records(self.items, LAYER, self.indices)
        column, row = layer.column, layer.row
        x = (column * BLOCK + column.per_lane(LANE_X)) * window["step_x"] + window["left"]
        y = (row * BLOCK + row.per_lane(LANE_Y)) * window["step_y"] + window["top"]
        ground = Color(*(window[name] for name in Color._fields))
        return CanvasPoint(x, y, window["pixel"], window["roughness"], ground, layer.region)


def _store(record: VectorRecord, dtype: Any, values: tuple) -> None:
    for name, value in zip(dtype.names, flattened(values), strict=True):
        setattr(record, name, value)


def _load_all(builder: ir.IRBuilder, dtype: Any, addresses: list[ir.Value]) -> dict[str, Vector]:
    """Read before the loop, so that LLVM can move all that depends on these alone out of it."""
    record = VectorRecord(builder, dtype, addresses)
    return {name: getattr(record, name) for name in dtype.names}


def _blocks_at_once() -> int:
    """With AVX-512 a block is one register, and a second gives the processor work while the first waits."""
    return 2 if "+avx512f" in binding.get_host_cpu_features().flatten() else 1


def _type_loop(typing: Any, key: Any, arguments: Any) -> Any:
    module, stage = key.literal_value.split()

    def emit(context: Any, build: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        first, stop, items, window, stroke, blocks, films = cgutils.unpack_tuple(build, values[1])
        build.function.attributes.alignstack = CACHE_LINE  # so that a spilled register lands within one cache line
        build.function.attributes.add("noinline")
        medium, count, last = import_module(module).MEDIUM, _blocks_at_once(), build.sub(stop, stop.type(1))
        window = _load_all(build, WINDOW, [window] * count)
        stroke = _load_all(build, STROKE, [stroke] * count) if stage == "lay" else None
        with cgutils.for_range_slice(build, first, stop, stop.type(count)) as (start, _):
            # Past the end, the last item is done twice at once, to the same result.
            onward = (build.add(start, stop.type(n)) for n in range(count))
            indices = [build.select(build.icmp_signed("<", index, last), index, last) for index in onward]
            getattr(_Iteration(build, medium, window, stroke, first, indices, items, blocks, films), stage)()
        return context.get_dummy_value()

    return types.void(key, arguments), emit


def _type_run(typing: Any, shader: Any, first: Any, stop: Any, memory: Any) -> Any:
    def emit(context: Any, build: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        given = list(values[1:3])
        for kind, value in zip(memory, cgutils.unpack_tuple(build, values[3]), strict=True):
            start = context.make_array(kind)(context, build, value).data if isinstance(kind, types.Array) else value
            given.append(build.bitcast(start, BYTES))
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in given])
        build.call(build.inttoptr(values[0], kind.as_pointer()), given)
        return context.get_dummy_value()

    return types.void(types.intp, types.intp, types.intp, memory), emit


_loop: Any = intrinsic(prefer_literal=True)(_type_loop)
run_shader: Any = intrinsic(_type_run)
"""Calls a shader from a kernel: run_shader(address, first, stop, (items, window, stroke, blocks, films))."""


@cache  # which also keeps the code alive
def _compiled(module: str, stage: str) -> Any:
    key = f"{module} {stage}"

    def loop(first: int, stop: int, items: Any, window: Any, stroke: Any, blocks: Any, films: Any) -> None:
        _loop(key, (first, stop, items, window, stroke, blocks, films))

    loop.__qualname__ = f"{module.rpartition('.')[2]}_{stage}"  # names its files in the cache
    dispatcher = kernel(loop, also_from=module, no_cfunc_wrapper=False)
    dispatcher.compile(_SIGNATURE.args)
    return types.CompileResultWAP(dispatcher.get_compile_result(_SIGNATURE))


def shaders_of(module: ModuleType) -> Shaders:
    """For the `MEDIUM` that this module defines."""
    return Shaders(*(_compiled(module.__name__, stage).address for stage in Shaders._fields))
