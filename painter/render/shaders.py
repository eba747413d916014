"""Compiles a medium's three functions into shaders: loops over blocks of pixels, which kernels call by address.

So the rasterizer compiles once for all media, and each medium compiles only when it is used. A picture is
painted in tiles, and a tile in blocks of 4 by 4 pixels, which fill the sixteen lanes of a `Vector`.
"""

from functools import cache
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils

from painter.base.arrays import record
from painter.base.kernel import kernel
from painter.render.medium import CanvasPoint, Color, Medium, StrokePoint
from painter.render.simd import BYTES, CACHE_LINE, LANES, Vector, VectorRecord, emitted

TILE_WIDTH, TILE_HEIGHT = 256, 128
BLOCK = 4
TILE_BLOCKS = TILE_WIDTH * TILE_HEIGHT // LANES
MOST_LAYERS = TILE_BLOCKS * LANES * LANES  # if every sample of every pixel lay in a region of its own

WINDOW = record(
    "i8 columns rows",  # its size in blocks
    "f8 left top step_x step_y",  # its corner and a pixel's sides, in canvas units
    "f4 pixel aspect roughness red green blue",  # a pixel's mean side; the canvas; the ground's color
)
"""The part of the canvas that one tile shows."""

STROKE = record(
    "f4 red green blue radius length softness dryness",
    "f4 reach left right",  # how far from its spine it can change a pixel, and between which x
    "i4 number tip region segments",  # `segments` straight pieces follow its curve
)

LAYER = record("i4 column row region", "16i1 share")
"""One region's part of one block. `share` counts each pixel's samples, out of sixteen, that lie in the region."""

STROKE_COORDINATES = record("16f4 along across distance_squared heading_x heading_y")
"""Where each pixel of a block lies in a stroke."""

HIT = record("i8 coordinates layer")
"""A layer that a stroke touches, and the row that holds its block's STROKE_COORDINATES."""

COLORS = record("16f4 red green blue cover")
"""A layer's finished color, and how much of the ground it hides."""

# The first item and the one past the last; then the addresses of the items, window, stroke, blocks and films.
_SIGNATURE = types.void(types.intp, types.intp, *[types.voidptr] * 5)


class Shaders(NamedTuple):
    """The address of each, for `run_shader`."""

    prime: int  # its items are layers, whose films it fills
    lay: int  # its items are hits; it reads STROKE_COORDINATES from `blocks`, and changes films
    dry: int  # its items are layers; it writes their COLORS to the start of `blocks`


def places(window: Any, column: Vector, row: Vector) -> tuple[Vector, Vector]:
    """The x and y of the center of each pixel in a block, from the tile's corner, in canvas units."""
    y, x = (row.per_lane(lanes + 0.5) for lanes in divmod(np.arange(LANES), BLOCK))
    return (column * BLOCK + x) * window.step_x, (row * BLOCK + y) * window.step_y


def film_dtype(medium: Medium) -> np.dtype:
    return record(" ".join(["16f4", *Color._fields, *medium.film._fields[1:]]))


def _built(kind: Any, values: dict[str, Any]) -> Any:
    """A film or a point, from the values of its fields. A color is made from its channels."""
    return kind(
        *(_built(Color, values) if name in ("color", "ground") else values[name] for name in kind.__match_args__)
    )


def _emit_loop(build: ir.IRBuilder, medium: Medium, stage: str, arguments: list[ir.Value]) -> None:
    first, stop, items, window, stroke, blocks, films = arguments
    # With AVX-512 a block is one register, and further ones give the processor work while the first waits.
    count = 4 if "+avx512f" in binding.get_host_cpu_features().flatten() else 1
    build.function.attributes.alignstack = CACHE_LINE  # so that a spilled register lands within one cache line
    build.function.attributes.add("noinline")

    def rows(array: ir.Value, dtype: np.dtype, indices: list[ir.Value]) -> VectorRecord:
        return VectorRecord(dtype, *[build.gep(array, [build.mul(i, i.type(dtype.itemsize))]) for i in indices])

    # These are read before the loop, so that LLVM can move all that depends on them alone out of it.
    constants = VectorRecord(WINDOW, *[window] * count).read()
    if stage == "lay":
        constants |= VectorRecord(STROKE, *[stroke] * count).read()
    with cgutils.for_range_slice(build, first, stop, stop.type(count)) as (start, _):
        # Past the end, the first of them is done again at once, to the same result.
        onward = (build.add(start, stop.type(n)) for n in range(count))
        indices = [build.select(build.icmp_signed("<", index, stop), index, start) for index in onward]
        if stage == "lay":
            hits = rows(items, HIT, indices)
            found, indices = ([*map(build.load, hits.pointers(name))] for name in ("coordinates", "layer"))
            place = rows(blocks, STROKE_COORDINATES, found).read()
            point = _built(StrokePoint, constants | place | {"distance": place["distance_squared"].sqrt()})
        else:
            layer = rows(items, LAYER, indices)
            x, y = places(SimpleNamespace(**constants), layer.column, layer.row)
            place = {"x": x + constants["left"], "y": y + constants["top"], "region": layer.region}
            point = _built(CanvasPoint, constants | place)
        stored = rows(films, film_dtype(medium), indices)
        film = _built(medium.film, stored.read())
        if stage == "dry":
            colors = rows(blocks, COLORS, [build.sub(index, first) for index in indices])
            colors.write(*medium.dry(film, point), film.cover)
        else:
            color, *others = medium.lay(film, point) if stage == "lay" else medium.prime(point)
            stored.write(*color, *others)


@emitted
def run_shader(context: Any, build: ir.IRBuilder, *arguments: Any) -> None:
    """In a kernel: run_shader(address, first, stop, items, window, stroke, blocks, films)."""
    address, *given = (context.cast(build, value, kind, types.intp) for kind, value in arguments[:3])
    for kind, value in arguments[3:]:
        start = context.make_array(kind)(context, build, value).data if isinstance(kind, types.Array) else value
        given.append(build.bitcast(start, BYTES))
    shader = ir.FunctionType(ir.VoidType(), [value.type for value in given])
    build.call(build.inttoptr(address, shader.as_pointer()), given)


@cache  # which also keeps the code alive
def _compiled(module: ModuleType, stage: str) -> Any:
    body = emitted(lambda _, build, *given: _emit_loop(build, module.MEDIUM, stage, [value for _, value in given]))

    def loop(first: int, stop: int, items: Any, window: Any, stroke: Any, blocks: Any, films: Any) -> None:
        body(first, stop, items, window, stroke, blocks, films)

    loop.__qualname__ = f"{module.__name__.rpartition('.')[2]}_{stage}"  # names its file in the cache
    dispatcher = kernel(loop, module.__name__, no_cfunc_wrapper=False)
    dispatcher.compile(_SIGNATURE.args)
    return types.CompileResultWAP(dispatcher.get_compile_result(_SIGNATURE))


def shaders_of(module: ModuleType) -> Shaders:
    """For the `MEDIUM` that this module defines."""
    return Shaders(*(_compiled(module, stage).address for stage in Shaders._fields))
