"""Watercolor on rough paper.

Each stroke moves the color most of the way to its own, so that many strokes do not turn to mud. It looks translucent
because a separate channel, the pigment's density, keeps the dried edges and pools of the strokes beneath.
"""

from typing import NamedTuple

from painter.render.grain import ease, mix, noise, turned
from painter.render.grounds import paper, tooth_coverage
from painter.render.medium import CanvasPoint, Color, Medium, StrokePoint, coated, mixable
from painter.render.simd import Vector

DIMPLE = 1 / 330
RIM = 0.0008  # the width of the dark line that a drying edge leaves
OPACITY = 0.8
SHOW_THROUGH = 0.55  # how much of the density beneath a glaze still shows
GRANULATION = 0.2
WANDER, BLEED = 0.4, 0.5  # how far a broad wash's edge draws in, and runs into wet paint, as shares of its radius
BROADEST = 0.06  # the radius past which neither grows


class WatercolorFilm(NamedTuple):
    color: Color
    cover: Vector
    density: Vector  # pigment beyond the usual, or short of it
    tooth: Vector
    light: Vector
    creep: Vector  # how far water runs ahead here


def prime(point: CanvasPoint) -> WatercolorFilm:
    broad = point.speckle(0.013, 0.3).height
    narrow = point.speckle(0.005, 0.7).height
    return WatercolorFilm(point.ground, point.zero, point.zero, *paper(point, DIMPLE), broad + narrow * 0.5)


def _wetness(film: WatercolorFilm, stroke: StrokePoint, water: Vector) -> Vector:
    """From 0 to 1. A stroke runs into paint that is about as light as itself; a darker one keeps a crisp edge."""
    darker = film.color.lightness - stroke.color.lightness
    contrast = (darker * 8).at_least(darker * -4).at_most(1.2)
    wet = ease(water * 0.9 + stroke.random(2) * 0.45 + 1 - contrast + stroke.softness * 0.5)
    return mix(wet * film.cover * stroke.freehand, 1, ease(stroke.softness * 1.8 - 0.55))


def _dried_edge(stroke: StrokePoint, depth: Vector) -> Vector:
    """Pigment drifts out to the edge of a drying glaze."""
    rim = (stroke.size * 0.25).at_most(RIM)
    blurred = rim + stroke.pixel * 0.8
    line = (1 - depth * (0.7 / blurred)).clip() * (rim / blurred)
    margin = (1 - depth * (0.9 / stroke.size)).clip()
    return line * 0.42 + margin * margin * 0.17


def lay(film: WatercolorFilm, stroke: StrokePoint) -> WatercolorFilm:
    size, crisp, freehand = stroke.size, 1 - stroke.softness, stroke.freehand
    scale = 1 / (stroke.radius.at_most(0.04) * 2.2 + 0.005)
    water = noise(stroke.across * scale + stroke.seed, stroke.along * scale * 0.7 - stroke.seed)
    wet = _wetness(film, stroke, water)
    frill = film.creep * (0.15 + wet * 0.15) + film.tooth * wet * 0.1
    swell = size * (water * 0.26 + frill + wet * 0.45 + stroke.gesture) + film.tooth * (size * 0.15).at_most(0.0005)
    swell = mix(abs(swell) * 0.4, swell, freehand).at_most(size * MEDIUM.fringe)
    breadth = (stroke.radius.at_most(BROADEST) - size).at_least(0) * freehand
    swell -= breadth * WANDER * (0.4 - water * 0.7 - film.creep * 0.12).at_least(0)
    depth = stroke.depth(swell)
    skim = stroke.dryness * (0.6 + stroke.progress * 1.3 + (1 - depth * (2 / size)).clip())
    share = stroke.soft_coverage(swell, (size * 1.2 + breadth * BLEED) * (1 - stroke.softness * 0.6), wet * wet)
    share *= mix(1, tooth_coverage(1.5 - skim + film.tooth + water * 0.3, DIMPLE, stroke.pixel), freehand)
    edge = (_dried_edge(stroke, depth) * (1 - water * 0.6) - 0.1 * freehand) * (1 - wet) * (1 - wet)
    pool = water * 0.2 + ((stroke.progress - 0.5) * stroke.random(3) * 0.4 + stroke.random(4) * 0.08) * freehand
    kept = 1 - share * (1 - SHOW_THROUGH + wet * 0.25)
    paint = stroke.color.mixed(film.color, mixable(film.cover) * freehand * (1 - OPACITY - water * 0.14 + wet * 0.17))
    density = film.density * kept + (edge + pool * (1 - wet * 0.45) * (0.5 + crisp * 0.5)) * share
    return coated(film, paint, share)._replace(density=density)


def _blooms(film: WatercolorFilm, point: CanvasPoint) -> Vector:
    """Slow changes in density, and backruns: the frilled fronts where water ran back into a drying wash."""
    x, y = point.x, point.y
    tide = noise(*turned(x, y * 1.4, 0.15, 0.3)) + noise(*turned(x, y, 0.045, 0.8)) * 0.35
    front = tide + film.creep * 0.1 + film.tooth * 0.03 - 0.42
    past = (front / (0.008 + point.pixel * 12)).clip()
    behind = (1 - front * 9).clip()
    reach = (noise(*turned(y, x, 0.11, 0.55)) * 1.5 + 0.45).clip()
    stain = (1 - past) * (1 + front * 6).clip() * 0.14 + past * (behind * behind * 0.22 - 0.15)
    return stain * reach - tide * 0.12


def dry(film: WatercolorFilm, point: CanvasPoint) -> Color:
    rough = 0.45 + point.roughness * 0.55
    specks = point.speckle(DIMPLE / 7, 0.9).height
    # Heavy pigment sinks into the paper's pits, and its peaks shine through.
    sunk = (film.tooth * -1.15 + specks * 0.7).clip(-0.9, 0.9)
    settled = sunk * GRANULATION * (0.75 + film.density.clip(-0.4, 0.8) + film.creep * 0.2)
    density = (film.density + (_blooms(film, point) + settled) * rough) * film.cover
    # A thin wash lets the paper glow through, more than mere lack of pigment would.
    color = film.color.deepened(density.clip(-0.9, 0.9)).paled((-density).clip() * 0.16)
    return color.lit(1 + film.light * 0.026 * rough)


MEDIUM = Medium(WatercolorFilm, prime, lay, dry, fringe=0.9, wobble=(0.0018, 0.0007, 0.0003))
