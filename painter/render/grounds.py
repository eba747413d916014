"""What is painted on: woven canvas and rough paper, lit from the upper left."""

from typing import NamedTuple

from painter.render.grain import faded_grain, mix, resolved
from painter.render.medium import CanvasPoint
from painter.render.simd import Number, Vector

LIGHT_X, LIGHT_Y = 0.6, 0.8  # the way that the light travels
THREAD = 1 / 500


class Relief(NamedTuple):
    tooth: Vector  # the ground's height, from about -1 to 1
    light: Vector  # how much it leans toward the light


def _wave(place: Vector) -> tuple[Vector, Vector]:
    """Close to the sine of π times `place`, and its slope."""
    phase = place - 2 * (place * 0.5 + 0.5).floor()
    return 4 * phase * (1 - abs(phase)), 1 - 2 * abs(phase)


def canvas(point: CanvasPoint) -> Relief:
    """Plain-woven linen, whose threads wander and thicken."""
    x, y = point.x / THREAD, point.y / THREAD
    warp = faded_grain(x * 0.9, y * 0.09, THREAD, point.pixel)
    weft = faded_grain(x * 0.09 + 71, y * 0.9, THREAD, point.pixel)
    knot = point.speckle(THREAD * 1.3, 0.35)
    over_x, slope_x = _wave(x + warp.height * 0.3 + knot.slope_y * 0.05)
    over_y, slope_y = _wave(y + weft.height * 0.3 + knot.slope_x * 0.05)
    crossing = over_x * over_y * 0.45
    upright, level = abs(over_x) * 0.55 + crossing, abs(over_y) * 0.55 - crossing
    round_x, round_y = slope_x * (over_x * 3).clip(-1, 1), slope_y * (over_y * 3).clip(-1, 1)
    crest = (slope_x * over_y * LIGHT_X + over_x * slope_y * LIGHT_Y) * 0.9
    light = mix(round_y * LIGHT_Y - crest, round_x * LIGHT_X + crest, ((upright - level) * 1.6 + 0.5).clip())
    sharp = resolved(THREAD * 0.4, point.pixel) * (0.9 + knot.height * 0.45)
    lint = point.speckle(THREAD / 5, 0.5).height
    return Relief(
        (upright.at_least(level) - 0.55) * 1.5 * sharp + (warp.height + weft.height + knot.height + lint) * 0.35,
        light * sharp + (warp.slope_x * LIGHT_X + weft.slope_y * LIGHT_Y) * 0.11 + (knot.height + lint) * 0.25,
    )


def paper(point: CanvasPoint, size: float) -> Relief:
    """Paper whose largest dimples are of this size."""
    tooth = light = point.zero
    for scale, weight, slant in (
        (1, 0.6, 0.37),
        (0.47, 0.6, 0.83),
        (0.2, 0.42, 0.6),
        (0.08, 0.28, 0.2),
        (0.025, 0.22, 0.7),
    ):
        dimple = point.speckle(size * scale, slant)
        tooth += dimple.height * weight
        light += (dimple.slope_x * LIGHT_X + dimple.slope_y * LIGHT_Y) * (weight * 0.7)
    return Relief(tooth, light)


def tooth_coverage(excess: Vector, size: float, pixel: Vector, blur: Number = 0.22) -> Vector:
    """The share of a pixel that takes paint, where a rough ground takes it if `excess` is positive.

    Specks of this size fade to an even tint as they become too small to see.
    """
    return (excess * (1 / (blur + (pixel * (1.1 / size)).at_most(1.3))) + 0.5).clip()
