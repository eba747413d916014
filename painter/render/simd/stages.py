"""Compiles a medium's three functions into loops over blocks of pixels, which the shared rasterizer calls by address.

So the rasterizer compiles once for every medium, and each medium only when it is used.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from painter.base.kernel import kernel
from painter.render.medium import Medium, Spot, Touch
from painter.render.pigment import Color
from painter.render.simd.vectors import COUNT, Rows, Vector, joined, splat

BLOCK = 4
"""The side of the square of pixels that fills the lanes."""
ROW = 1024  # more than the blocks in a row of a tile
COLUMNS = [lane % BLOCK + 0.5 for lane in range(COUNT)]
ROWS = [lane // BLOCK + 0.5 for lane in range(COUNT)]

# The numbers that a stage is given: the tile's, then the stroke's in the order of `Touch`.
LEFT, TOP, STEP_X, STEP_Y, PIXEL, ROUGHNESS, GROUND = range(7)
COLOR, NUMBER, RADIUS, LENGTH, TIP, SOFTNESS, DRYNESS, NUMBERS = 9, *range(12, 19)
MARK_ROWS = 5  # along, across, squared distance, and the heading's x and y
LOOK_ROWS = 4  # red, green, blue and cover

_ABREAST = 2  # blocks at a time, so that the processor has work while one waits on a long chain of arithmetic
_CACHE_LINE = 64
_FLOATS = types.CPointer(types.float32)
_SIGNATURE = types.void(types.intp, types.CPointer(types.int32), _FLOATS, _FLOATS, _FLOATS)


class Stages(NamedTuple):
    prime: int
    lay: int
    dry: int


class _Turn(NamedTuple):
    """One turn of a stage's loop, which works on several blocks abreast."""

    build: ir.IRBuilder
    medium: Medium
    numbers: list[Vector]
    indices: list[ir.Value]
    firsts: list[ir.Value]  # the blocks' places; for `lay`, their marks
    seconds: list[ir.Value]  # their regions; for `lay`, their films
    blocks: ir.Value  # marks for `lay` to read, or looks for `dry` to write
    films: ir.Value

    def rows(self, start: ir.Value, indices: list[ir.Value], count: int) -> Rows:
        return Rows(self.build, [self.build.gep(start, [self.build.mul(i, i.type(count * COUNT))]) for i in indices])

    def spot(self) -> Spot:
        build, numbers = self.build, self.numbers
        block, region = (
            joined([splat(build, build.sitofp(place, ir.FloatType())) for place in places])
            for places in (self.firsts, self.seconds)
        )
        row = (block * (1 / ROW)).floor()
        column = block - row * ROW
        x = (column * BLOCK + column.each(COLUMNS)) * numbers[STEP_X] + numbers[LEFT]
        y = (row * BLOCK + row.each(ROWS)) * numbers[STEP_Y] + numbers[TOP]
        return Spot(x, y, numbers[PIXEL], numbers[ROUGHNESS], Color(*numbers[GROUND:COLOR]), region)

    def film(self, indices: list[ir.Value]) -> tuple[Rows, Any]:
        rows = self.rows(self.films, indices, self.medium.channels)
        red, green, blue, *rest = (rows[channel] for channel in range(self.medium.channels))
        return rows, self.medium.film(Color(red, green, blue), *rest)


def _channels(film: Any) -> Iterator[tuple[int, Vector]]:
    return enumerate((*film[0].channels, *film[1:]))


def _prime(turn: _Turn) -> None:
    rows = turn.rows(turn.films, turn.indices, turn.medium.channels)
    for channel, value in _channels(turn.medium.prime(turn.spot())):
        rows[channel] = value


def _lay(turn: _Turn) -> None:
    numbers, mark = turn.numbers, turn.rows(turn.blocks, turn.firsts, MARK_ROWS)
    place = mark[0], mark[1], mark[2].sqrt(), mark[3], mark[4]
    touch = Touch(*place, numbers[PIXEL], numbers[ROUGHNESS], Color(*numbers[COLOR:NUMBER]), *numbers[NUMBER:])
    rows, film = turn.film(turn.seconds)
    for channel, value in _channels(turn.medium.lay(film, touch)):
        rows[channel] = value


def _dry(turn: _Turn) -> None:
    _, film = turn.film(turn.indices)
    look = turn.rows(turn.blocks, turn.indices, LOOK_ROWS)
    for channel, value in _channels((turn.medium.dry(film, turn.spot()), film.cover)):
        look[channel] = value


_TURNS = {"prime": _prime, "lay": _lay, "dry": _dry}


def _type_loop(typing: Any, key: Any, count: Any, pairs: Any, numbers: Any, blocks: Any, films: Any) -> Any:
    module, stage = key.literal_value.split()

    def emit(context: Any, build: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        _, count, pairs, given, blocks, films = values
        # So that a register that spills to the stack lands within one cache line.
        build.function.attributes.alignstack = _CACHE_LINE
        build.function.attributes.add("noinline")
        numbers = [splat(build, build.load(cgutils.gep(build, given, n)), _ABREAST * COUNT) for n in range(NUMBERS)]
        last, medium = build.sub(count, count.type(1)), import_module(module).MEDIUM
        with cgutils.for_range_slice(build, count.type(0), count, count.type(_ABREAST)) as (first, _):
            # Past the end, the last block is done again, to the same result.
            onward = (build.add(first, count.type(n)) for n in range(_ABREAST))
            indices = [build.select(build.icmp_signed("<", index, last), index, last) for index in onward]
            places = [build.gep(pairs, [build.add(index, index)]) for index in indices]
            firsts, seconds = (
                [build.sext(build.load(cgutils.gep(build, place, n)), count.type) for place in places] for n in range(2)
            )
            _TURNS[stage](_Turn(build, medium, numbers, indices, firsts, seconds, blocks, films))
        return context.get_dummy_value()

    return types.void(key, *_SIGNATURE.args), emit


def _type_run(typing: Any, stage: Any, count: Any, pairs: Any, numbers: Any, blocks: Any, films: Any) -> Any:
    def emit(context: Any, build: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        arrays = zip(signature.args[2:], values[2:], strict=True)
        given = [values[1], *(context.make_array(kind)(context, build, value).data for kind, value in arrays)]
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in given])
        build.call(build.inttoptr(values[0], kind.as_pointer()), given)
        return context.get_dummy_value()

    return types.void(types.intp, types.intp, pairs, numbers, blocks, films), emit


_loop: Any = intrinsic(prefer_literal=True)(_type_loop)
run: Any = intrinsic(_type_run)
"""Calls a stage from a kernel: run(address, count, pairs, numbers, blocks, films)."""


@cache  # which also keeps the code alive
def _compiled(module: str, stage: str) -> Any:
    key = f"{module} {stage}"

    def loop(count: int, pairs: Any, numbers: Any, blocks: Any, films: Any) -> None:
        _loop(key, count, pairs, numbers, blocks, films)

    loop.__qualname__ = f"{module.rpartition('.')[2]}_{stage}"
    dispatcher = kernel(loop, also_from=module, no_cfunc_wrapper=False)
    dispatcher.compile(_SIGNATURE.args)
    return types.CompileResultWAP(dispatcher.get_compile_result(_SIGNATURE))


@cache
def stages_of(module: ModuleType) -> Stages:
    """For the `MEDIUM` of this module, whose functions may be borrowed from other media."""
    return Stages(*(_compiled(module.__name__, stage).address for stage in Stages._fields))
