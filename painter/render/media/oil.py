"""Oil paint on canvas."""

from typing import NamedTuple

from painter.render.grain import chance, grain, mix, resolved
from painter.render.lanes import Lanes
from painter.render.medium import BROAD, Medium, Spot, Touch
from painter.render.pigment import Color


class Film(NamedTuple):
    color: Color
    cover: Lanes
    light: Lanes


def prime(spot: Spot) -> Film:
    return Film(spot.ground, spot.nothing, spot.nothing)


def lay(film: Film, touch: Touch) -> Film:
    seed = chance(touch.number, 1) * 500
    size = touch.radius.clip(1e-4, BROAD)
    clump = grain(touch.across * (2 / size) + seed, touch.along * 25 + seed)
    hair = grain(touch.across * 800 + seed, touch.along * 50 + seed)
    fine = resolved(1 / 800, touch.pixel)
    share = touch.soft_coverage(clump.height * size * 0.15 * touch.roughness, (hair.height + 1) * size * 0.2)
    color = touch.color.lit(1 + (clump.height * 0.06 + hair.height * fine * 0.03) * touch.roughness)
    light = (clump.slope_x * 0.5 + hair.slope_x * fine * 0.5) * (touch.heading_x * 0.8 - touch.heading_y * 0.6)
    return Film(film.color.toward(color, share), mix(film.cover, 1, share), mix(film.light, light, share))


def dry(film: Film, spot: Spot) -> Color:
    return film.color.lit(1 + film.light * spot.roughness * 0.08)


MEDIUM = Medium("oil", Film, prime, lay, dry, fringe=0.4)
