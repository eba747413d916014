"""Watercolor on rough paper.

Each glaze moves the color most of the way to its own, so that no pile turns to mud. What looks translucent is the
pigment's density, which keeps the dried edges and pools of the glazes beneath.
"""

from typing import NamedTuple

from painter.render.grain import ease, grain, mix, noise, speckle, turned
from painter.render.grounds import caught, paper
from painter.render.lanes import Lanes, where
from painter.render.medium import Medium, Spot, Touch
from painter.render.pigment import Color

DIMPLE = 1 / 260
RIM = 0.0011  # the width of the dark line that a drying edge leaves
OPACITY = 0.76
SHOW_THROUGH = 0.62  # how much of the density beneath a glaze still shows


class Film(NamedTuple):
    color: Color
    cover: Lanes
    density: Lanes  # pigment beyond the usual, or short of it
    tooth: Lanes
    light: Lanes
    creep: Lanes  # how far water runs ahead here


def prime(spot: Spot) -> Film:
    creep = (
        speckle(spot.x, spot.y, spot.pixel, 0.011, 0.3).height
        + speckle(spot.x, spot.y, spot.pixel, 0.0045, 0.7).height * 0.5
    )
    return Film(spot.ground, spot.nothing, spot.nothing, *paper(spot, DIMPLE), creep)


def lay(film: Film, touch: Touch) -> Film:
    seed, size, crisp, loose = touch.chance(1) * 300, touch.size, 1 - touch.softness, touch.loose
    scale = 1 / (touch.radius.at_most(0.04) * 2.4 + 0.008)
    water = grain(touch.across * scale + seed, touch.along * scale * 0.6 - seed).height
    # Where the paper is still wet the edge is lost; elsewhere it dries hard.
    wet = ease(water * 1.3 + touch.chance(2) * 0.7 + 0.25) * film.cover * loose
    swell = size * (water * 0.16 + film.creep * (0.1 + wet * 0.16) + wet * 0.4) + film.tooth * (size * 0.15).at_most(
        0.0005
    )
    swell = where(loose > 0, swell, abs(swell) * 0.5)
    depth = touch.depth(swell)
    share = touch.soft_coverage(swell, swell, wet * size * 1.1)
    skim = touch.dryness * (0.5 + touch.progress * 1.3) + (1 - depth * (2 / size)).clip() * touch.dryness * 0.6
    share *= mix(1, caught(1.55 - skim + film.tooth + water * 0.3, DIMPLE, touch.pixel), loose)

    rim = (size * 0.3).at_most(RIM)
    blurred = rim + touch.pixel * 0.8
    line = (1 - depth * (0.7 / blurred)).clip() * (rim / blurred)
    margin = (1 - depth * (1.1 / size)).clip()
    edge = (line * 0.95 + margin * margin * 0.3) * (1 - wet) * (crisp * crisp)
    pool = water * 0.16 + (touch.progress - 0.5) * touch.chance(3) * 0.35 * loose + touch.chance(4) * 0.06 * loose
    density = (
        film.density * (1 - share * (1 - SHOW_THROUGH)) + (edge + (pool - 0.09 * loose) * (0.25 + crisp * 0.75)) * share
    )
    paint = touch.color.stirred(film.color, film.cover * loose * (1 - OPACITY - water * 0.14 + wet * 0.1))
    return film._replace(color=film.color.toward(paint, share), cover=mix(film.cover, 1, share), density=density)


def _blooms(film: Film, spot: Spot) -> Lanes:
    """Slow tides of pigment, and the frilled fronts where water ran back into a drying wash."""
    tide = noise(*turned(spot.x, spot.y * 1.5, 0.17, 0.3)) + noise(*turned(spot.x, spot.y, 0.05, 0.8)) * 0.4
    front = tide + film.creep * 0.07 + film.tooth * 0.015 - 0.5
    behind = (1 - front * 5).clip()
    crest = behind * behind * (front * (1 / (0.012 + spot.pixel * 12))).clip()
    return crest * 0.2 - tide * 0.13 - 0.01


def dry(film: Film, spot: Spot) -> Color:
    rough = 0.35 + spot.roughness * 0.65
    settled = film.tooth * -0.2 * (1 + film.density.clip(-0.5, 1)) + film.creep * 0.025
    density = (film.density * (0.5 + rough * 0.5) + (_blooms(film, spot) + settled) * rough) * film.cover
    return film.color.deepened(density.clip(-0.9, 0.9)).lit(1 + film.light * 0.022 * rough)


MEDIUM = Medium(Film, prime, lay, dry, fringe=0.95)
