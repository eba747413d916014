"""Watercolor on rough paper.

Each glaze moves the color most of the way to its own, so that no pile turns to mud. What looks translucent is the
pigment's density, which keeps the dried edges and pools of the glazes beneath.
"""

from typing import NamedTuple

from painter.render.grain import ease, mix, noise, speckle, turned
from painter.render.grounds import caught, paper
from painter.render.medium import Medium, Spot, Touch, Waver
from painter.render.pigment import Color, pooled
from painter.render.simd.vectors import Vector

DIMPLE = 1 / 330
RIM = 0.0008  # the width of the dark line that a drying edge leaves
OPACITY = 0.8
SHOW_THROUGH = 0.55  # how much of the density beneath a glaze still shows
GRANULATION = 0.2


class WatercolorFilm(NamedTuple):
    color: Color
    cover: Vector
    density: Vector  # pigment beyond the usual, or short of it
    tooth: Vector
    light: Vector
    creep: Vector  # how far water runs ahead here


def prime(spot: Spot) -> WatercolorFilm:
    broad, narrow = speckle(spot.x, spot.y, spot.pixel, 0.013, 0.3), speckle(spot.x, spot.y, spot.pixel, 0.005, 0.7)
    return WatercolorFilm(
        spot.ground, spot.nothing, spot.nothing, *paper(spot, DIMPLE), broad.height + narrow.height * 0.5
    )


def _wetness(film: WatercolorFilm, touch: Touch, water: Vector) -> Vector:
    """Like colors run together, and a pale glaze lifts softly; a darker one is laid on dry paper and keeps its edge."""
    darker = film.color.lightness - touch.color.lightness
    contrast = (darker * 8).at_least(darker * -4).at_most(1.2)
    wet = ease(water * 0.9 + touch.chance(2) * 0.45 + 1 - contrast + touch.softness * 0.5) * film.cover * touch.loose
    return mix(wet, 1, ease(touch.softness * 1.8 - 0.55))


def _dried_edge(touch: Touch, depth: Vector) -> Vector:
    """Pigment drifts out to the edge of a drying glaze."""
    rim = (touch.size * 0.25).at_most(RIM)
    blurred = rim + touch.pixel * 0.8
    line = (1 - depth * (0.7 / blurred)).clip() * (rim / blurred)
    margin = (1 - depth * (0.9 / touch.size)).clip()
    return line * 0.42 + margin * margin * 0.17


def lay(film: WatercolorFilm, touch: Touch) -> WatercolorFilm:
    size, crisp, loose = touch.size, 1 - touch.softness, touch.loose
    scale = 1 / (touch.radius.at_most(0.04) * 2.2 + 0.005)
    water = noise(touch.across * scale + touch.seed, touch.along * scale * 0.7 - touch.seed)
    wet = _wetness(film, touch, water)
    frill = film.creep * (0.15 + wet * 0.15) + film.tooth * wet * 0.1
    swell = size * (water * 0.26 + frill + wet * 0.45 + touch.gesture) + film.tooth * (size * 0.15).at_most(0.0005)
    swell = mix(abs(swell) * 0.4, swell, loose).at_most(size * MEDIUM.fringe)
    depth = touch.depth(swell)
    skim = touch.dryness * (0.6 + touch.progress * 1.3 + (1 - depth * (2 / size)).clip())
    share = touch.soft_coverage(swell, size * 1.2 * (1 - touch.softness * 0.6), wet * wet)
    share *= mix(1, caught(1.5 - skim + film.tooth + water * 0.3, DIMPLE, touch.pixel), loose)
    edge = (_dried_edge(touch, depth) * (1 - water * 0.6) - 0.1 * loose) * (1 - wet) * (1 - wet)
    pool = water * 0.2 + ((touch.progress - 0.5) * touch.chance(3) * 0.4 + touch.chance(4) * 0.08) * loose
    kept = 1 - share * (1 - SHOW_THROUGH + wet * 0.25)
    paint = touch.color.stirred(film.color, pooled(film.cover) * loose * (1 - OPACITY - water * 0.14 + wet * 0.17))
    return film._replace(
        color=film.color.toward(paint, share),
        cover=mix(film.cover, 1, share),
        density=film.density * kept + (edge + pool * (1 - wet * 0.45) * (0.5 + crisp * 0.5)) * share,
    )


def _blooms(film: WatercolorFilm, spot: Spot) -> Vector:
    """Tides of pigment, and frilled fronts where water ran back into a drying wash."""
    x, y = spot.x, spot.y
    tide = noise(*turned(x, y * 1.4, 0.15, 0.3)) + noise(*turned(x, y, 0.045, 0.8)) * 0.35
    front = tide + film.creep * 0.1 + film.tooth * 0.03 - 0.42
    past = (front * (1 / (0.008 + spot.pixel * 12))).clip()
    behind = (1 - front * 9).clip()
    reach = (noise(*turned(y, x, 0.11, 0.55)) * 1.5 + 0.45).clip()
    stain = (1 - past) * (1 + front * 6).clip() * 0.14 + past * (behind * behind * 0.22 - 0.15)
    return stain * reach - tide * 0.12


def dry(film: WatercolorFilm, spot: Spot) -> Color:
    rough = 0.45 + spot.roughness * 0.55
    specks = speckle(spot.x, spot.y, spot.pixel, DIMPLE / 7, 0.9).height
    # Heavy pigment sinks into the paper's pits, and its peaks shine through.
    sunk = (film.tooth * -1.15 + specks * 0.7).clip(-0.9, 0.9)
    settled = sunk * GRANULATION * (0.75 + film.density.clip(-0.4, 0.8) + film.creep * 0.2)
    density = (film.density + (_blooms(film, spot) + settled) * rough) * film.cover
    # A thin wash lets the paper glow through, more than mere lack of pigment would.
    color = film.color.deepened(density.clip(-0.9, 0.9)).paled((-density).clip() * 0.16)
    return color.lit(1 + film.light * 0.026 * rough)


MEDIUM = Medium(WatercolorFilm, prime, lay, dry, fringe=0.9, waver=Waver(0.0018, 0.0007, 0.0003))
