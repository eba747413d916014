"""Exact shapes in solid color, as a vector file draws them."""

from typing import NamedTuple

from painter.render.grain import mix
from painter.render.medium import Medium, Spot, Touch
from painter.render.pigment import Color
from painter.render.simd.vectors import Vector


class FlatFilm(NamedTuple):
    color: Color
    cover: Vector


def prime(spot: Spot) -> FlatFilm:
    return FlatFilm(spot.ground, spot.nothing)


def lay(film: FlatFilm, touch: Touch) -> FlatFilm:
    share = touch.coverage()
    return FlatFilm(film.color.toward(touch.color, share), mix(film.cover, 1, share))


def dry(film: FlatFilm, spot: Spot) -> Color:
    return film.color


MEDIUM = Medium(FlatFilm, prime, lay, dry)
