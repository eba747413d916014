"""Smooth noise, from which bristles, weave and paper are made. It depends on place alone, never on the pixel."""

from typing import NamedTuple

from llvmlite import ir

from painter.render.simd.vectors import Number, Vector, if_any

_COLUMN_STEP, _ROW_STEP, _SCRAMBLE = 0x2C1B3C6D, 0x297A2D39, 0x45D9F3B5
_UNIT = 2.0**-31


class Grain(NamedTuple):
    height: Vector  # from -1 to 1
    slope_x: Vector
    slope_y: Vector


def _corners(column: Vector, row: Vector) -> list[Vector]:
    """A random 32-bit number at each corner of a lattice cell."""
    build, floats = column.builder, column.value.type
    integers = ir.VectorType(ir.IntType(32), floats.count)
    across, down, scramble, half = (integers([n] * floats.count) for n in (_COLUMN_STEP, _ROW_STEP, _SCRAMBLE, 15))
    cell = build.add(
        build.mul(build.fptosi(column.value, integers), across), build.mul(build.fptosi(row.value, integers), down)
    )
    keys = cell, build.add(cell, across), build.add(cell, down), build.add(cell, build.add(across, down))
    mixed = (build.mul(build.xor(key, build.lshr(key, half)), scramble) for key in keys)
    return [Vector(build, build.sitofp(bits, floats)) for bits in mixed]


def chance(first: Vector, salt: int) -> Vector:
    """A number from -1 to 1 that a whole number decides."""
    return _corners(first, first * 0 + salt)[0] * _UNIT


def grain(x: Vector, y: Vector) -> Grain:
    """Value noise with cells of size 1. The slopes cost nothing unless they are used."""
    column, row = x.floor(), y.floor()
    x, y = x - column, y - row
    top_left, top_right, bottom_left, bottom_right = _corners(column, row)
    ease_x, ease_y = x * x * (3 - 2 * x), y * y * (3 - 2 * y)
    top, bottom = mix(top_left, top_right, ease_x), mix(bottom_left, bottom_right, ease_x)
    return Grain(
        mix(top, bottom, ease_y) * _UNIT,
        mix(top_right - top_left, bottom_right - bottom_left, ease_y) * (x - x * x) * (6 * _UNIT),
        (bottom - top) * (y - y * y) * (6 * _UNIT),
    )


def noise(x: Vector, y: Vector) -> Vector:
    return grain(x, y).height


def fine(x: Vector, y: Vector, size: float, pixel: Vector) -> Grain:
    """The same for cells of this size on the canvas: it fades, and then costs nothing, as they shrink past a pixel."""
    strength = resolved(size, pixel)
    return Grain(*if_any(strength > 0, lambda: [part * strength for part in grain(x, y)]))


def speckle(x: Vector, y: Vector, pixel: Vector, size: float, slant: float) -> Grain:
    """Fine grain with no direction, and with its slopes along the canvas's own axes."""
    height, slope_x, slope_y = fine(*turned(x, y, size, slant), size, pixel)
    return Grain(height, *turned(slope_x, slope_y, 1, -slant))


def turned(x: Vector, y: Vector, size: float, slant: float) -> tuple[Vector, Vector]:
    """A place in cells of this size, on a lattice turned by the angle whose sine is `slant`, so no grid shows."""
    upright = (1 - slant * slant) ** 0.5
    return x * (upright / size) + y * (slant / size), y * (upright / size) - x * (slant / size)


def resolved(size: Number, pixel: Vector) -> Vector:
    """How much of a grain with cells of this size survives being averaged over a pixel."""
    return (size / pixel * 0.9 - 0.35).clip()


def mix(start: Number, end: Number, share: Vector) -> Vector:
    return (end - start) * share + start


def ease(share: Vector) -> Vector:
    """Rises smoothly from 0 to 1 as `share` does."""
    share = share.clip()
    return share * share * (3 - 2 * share)
