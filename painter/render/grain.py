"""Smooth noise, from which bristles, weave and paper are made. It is fixed to the canvas, at any picture size."""

import math
from typing import NamedTuple

from painter.render.simd import Number, Vector, corner_hashes, if_any

_UNIT = 2.0**-31


class Grain(NamedTuple):
    height: Vector  # from -1 to 1
    slope_x: Vector
    slope_y: Vector


def random(key: Vector, salt: int) -> Vector:
    """A random number from -1 to 1, which is always the same for the same whole number and salt."""
    return corner_hashes(key, salt)[0] * _UNIT


def grain(x: Vector, y: Vector, strength: Number = 1) -> Grain:
    """Value noise with cells of size 1. The slopes cost nothing unless they are used."""
    column, row = x.floor(), y.floor()
    x, y = x - column, y - row
    top_left, top_right, bottom_left, bottom_right = corner_hashes(column, row)
    square_x, square_y = x * x, y * y
    ease_x, ease_y = square_x * (3 - 2 * x), square_y * (3 - 2 * y)
    top, bottom = mix(top_left, top_right, ease_x), mix(bottom_left, bottom_right, ease_x)
    return Grain(
        mix(top, bottom, ease_y) * (strength * _UNIT),
        mix(top_right - top_left, bottom_right - bottom_left, ease_y) * (x - square_x) * (strength * (6 * _UNIT)),
        (bottom - top) * (y - square_y) * (strength * (6 * _UNIT)),
    )


def noise(x: Vector, y: Vector) -> Vector:
    return grain(x, y).height


def faded_grain(x: Vector, y: Vector, size: float, pixel: Vector) -> Grain:
    """`grain` whose cells have this size on the canvas. It fades out, and is skipped, as they shrink past a pixel."""
    strength = resolved(size, pixel)
    zero = strength * 0
    return if_any(strength > 0, lambda: grain(x, y, strength), Grain(zero, zero, zero))


def speckle(x: Vector, y: Vector, pixel: Vector, size: float, slant: float) -> Grain:
    """Fine grain with no direction, and with its slopes along the canvas's own axes."""
    height, slope_x, slope_y = faded_grain(*turned(x, y, size, slant), size, pixel)
    return Grain(height, *turned(slope_x, slope_y, 1, -slant))


def turned(x: Vector, y: Vector, size: float, slant: float) -> tuple[Vector, Vector]:
    """A place in cells of this size, on a lattice turned by the angle whose sine is `slant`, so no grid shows."""
    upright = math.sqrt(1 - slant * slant)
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
