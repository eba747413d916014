"""Exact shapes in solid color, as a vector file draws them."""

from typing import NamedTuple

from painter.render.grain import mix
from painter.render.medium import CanvasPoint, Color, Medium, StrokePoint
from painter.render.simd import Vector


class FlatFilm(NamedTuple):
    color: Color
    cover: Vector


def prime(point: CanvasPoint) -> FlatFilm:
    return FlatFilm(point.ground, point.zero)


def lay(film: FlatFilm, stroke: StrokePoint) -> FlatFilm:
    share = stroke.coverage()
    return FlatFilm(film.color.covered(stroke.color, share), mix(film.cover, 1, share))


def dry(film: FlatFilm, point: CanvasPoint) -> Color:
    return film.color


MEDIUM = Medium(FlatFilm, prime, lay, dry)
