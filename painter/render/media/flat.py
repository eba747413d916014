"""Exact shapes in solid color, as a vector file draws them."""

from typing import NamedTuple

from painter.render.medium import CanvasPoint, Color, Medium, StrokePoint, coated
from painter.render.simd import Vector


class FlatFilm(NamedTuple):
    color: Color
    cover: Vector


def prime(point: CanvasPoint) -> FlatFilm:
    return FlatFilm(point.ground, point.zero)


def lay(film: FlatFilm, stroke: StrokePoint) -> FlatFilm:
    return coated(film, stroke.color, stroke.coverage())


def dry(film: FlatFilm, point: CanvasPoint) -> Color:
    return film.color


MEDIUM = Medium(FlatFilm, prime, lay, dry)
