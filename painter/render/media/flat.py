"""Exact shapes in solid color, as a vector file draws them."""

from typing import NamedTuple

from painter.render.grain import mix
from painter.render.lanes import Lanes
from painter.render.medium import Medium, Spot, Touch
from painter.render.pigment import Color


class Film(NamedTuple):
    color: Color
    cover: Lanes


def prime(spot: Spot) -> Film:
    return Film(spot.ground, spot.nothing)


def lay(film: Film, touch: Touch) -> Film:
    share = touch.coverage()
    return Film(film.color.toward(touch.color, share), mix(film.cover, 1, share))


def dry(film: Film, spot: Spot) -> Color:
    return film.color


MEDIUM = Medium(Film, prime, lay, dry)
