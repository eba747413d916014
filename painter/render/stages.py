"""Compiles a medium's three functions into loops over blocks of pixels, which the shared rasterizer calls by address.

So the rasterizer compiles once for every medium, and each medium only when it is used.
"""

import sys
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from painter.base.kernel import kernel
from painter.render.lanes import COUNT, Lanes, Rows, splat
from painter.render.medium import Medium, Spot, Touch
from painter.render.pigment import Color

BLOCK = 4
"""The side of the square of pixels that fills the lanes."""
COLUMNS = [lane % BLOCK + 0.5 for lane in range(COUNT)]
ROWS = [lane // BLOCK + 0.5 for lane in range(COUNT)]

# The numbers that a stage is given: the tile's, then the stroke's in the order of `Touch`.
LEFT, TOP, STEP_X, STEP_Y, PIXEL, ROUGHNESS, GROUND = range(7)
COLOR, NUMBER, RADIUS, LENGTH, TIP, SOFTNESS, DRYNESS, NUMBERS = 9, *range(12, 19)
MARK_ROWS = 5  # along, across, squared distance, and the heading's x and y
LOOK_ROWS = 4  # red, green, blue and cover

_FLOATS = types.CPointer(types.float32)
_SIGNATURE = types.void(types.intp, types.CPointer(types.int32), _FLOATS, _FLOATS, _FLOATS)


class Stages(NamedTuple):
    prime: int
    lay: int
    dry: int


class _Turn(NamedTuple):
    """One turn of a stage's loop."""

    medium: Medium
    numbers: list[Lanes]
    index: ir.Value
    pair: list[ir.Value]  # a block's column and row; or for `lay`, a mark and the film under it
    blocks: ir.Value
    films: ir.Value

    def rows(self, pointer: ir.Value, index: ir.Value, count: int) -> Rows:
        build = self.numbers[0].builder
        return Rows(build, build.gep(pointer, [build.mul(index, index.type(count * COUNT))]), ir.FloatType())

    def spot(self) -> Spot:
        numbers, build = self.numbers, self.numbers[0].builder
        column, row = (splat(build, build.sitofp(place, ir.FloatType())) for place in self.pair)
        x = (column * BLOCK + column.each(COLUMNS)) * numbers[STEP_X] + numbers[LEFT]
        y = (row * BLOCK + row.each(ROWS)) * numbers[STEP_Y] + numbers[TOP]
        return Spot(x, y, numbers[PIXEL], numbers[ROUGHNESS], Color(*numbers[GROUND:COLOR]))

    def film(self, index: ir.Value) -> tuple[Rows, Any]:
        rows = self.rows(self.films, index, self.medium.channels)
        red, green, blue, *rest = (rows[channel] for channel in range(self.medium.channels))
        return rows, self.medium.film(Color(red, green, blue), *rest)


def _channels(film: Any) -> Iterator[tuple[int, Lanes]]:
    return enumerate((*film[0].channels, *film[1:]))


def _prime(turn: _Turn) -> None:
    rows = turn.rows(turn.films, turn.index, turn.medium.channels)
    for channel, value in _channels(turn.medium.prime(turn.spot())):
        rows[channel] = value


def _lay(turn: _Turn) -> None:
    numbers, mark = turn.numbers, turn.rows(turn.blocks, turn.pair[0], MARK_ROWS)
    place = mark[0], mark[1], mark[2].sqrt(), mark[3], mark[4]
    touch = Touch(*place, numbers[PIXEL], numbers[ROUGHNESS], Color(*numbers[COLOR:NUMBER]), *numbers[NUMBER:])
    rows, film = turn.film(turn.pair[1])
    for channel, value in _channels(turn.medium.lay(film, touch)):
        rows[channel] = value


def _dry(turn: _Turn) -> None:
    _, film = turn.film(turn.index)
    look = turn.rows(turn.blocks, turn.index, LOOK_ROWS)
    for channel, value in _channels((turn.medium.dry(film, turn.spot()), film.cover)):
        look[channel] = value


class _Stage(NamedTuple):
    """What Numba's cache tells stages apart by. It would otherwise miss an edit to a medium."""

    medium: Medium
    turn: Callable[[_Turn], None]
    sources: int


def _compiled(stage: _Stage) -> int:
    def emit(context: Any, build: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        count, pairs, given, blocks, films = values
        numbers = [splat(build, build.load(cgutils.gep(build, given, place))) for place in range(NUMBERS)]
        with cgutils.for_range(build, count) as loop:
            first = build.gep(pairs, [build.add(loop.index, loop.index)])
            pair = [build.sext(build.load(cgutils.gep(build, first, place)), count.type) for place in range(2)]
            stage.turn(_Turn(stage.medium, numbers, loop.index, pair, blocks, films))
        return context.get_dummy_value()

    body = intrinsic(lambda typing, count, pairs, numbers, blocks, films: (_SIGNATURE, emit))
    sources = stage.sources

    def loop(count: int, pairs: Any, numbers: Any, blocks: Any, films: Any) -> None:
        if sources:
            _BODY(count, pairs, numbers, blocks, films)  # type: ignore[name-defined]  # noqa: F821

    named = type(loop)(loop.__code__, {"_BODY": body, "__name__": __name__}, closure=loop.__closure__)
    named.__qualname__ = stage.medium.name + stage.turn.__name__
    dispatcher = kernel(named)
    _KEPT.append(dispatcher)
    return types.CompileResultWAP(dispatcher.get_compile_result(_SIGNATURE)).address


_KEPT: list[Any] = []


@cache
def stages_of(medium: Medium) -> Stages:
    files = [*sorted(Path(__file__).parent.glob("*.py")), Path(str(sys.modules[medium.lay.__module__].__file__))]
    sources = zlib.crc32(b"".join(file.read_bytes() for file in files)) + 1
    return Stages(*(_compiled(_Stage(medium, turn, sources)) for turn in (_prime, _lay, _dry)))


@intrinsic
def run(typing: Any, stage: Any, count: Any, pairs: Any, numbers: Any, blocks: Any, films: Any) -> Any:
    """Call a stage from a kernel."""

    def emit(context: Any, build: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        arrays = zip(signature.args[2:], values[2:], strict=True)
        given = [values[1], *(context.make_array(kind)(context, build, value).data for kind, value in arrays)]
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in given])
        build.call(build.inttoptr(values[0], kind.as_pointer()), given)
        return context.get_dummy_value()

    return types.void(types.intp, types.intp, pairs, numbers, blocks, films), emit
