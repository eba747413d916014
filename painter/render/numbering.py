"""A stand-in for a medium, which paints each stroke's number in place of its color."""

import numpy as np

from painter.base.arrays import Array
from painter.render.lanes import where
from painter.render.media.flat import Film
from painter.render.medium import Medium, Spot, Touch
from painter.render.pigment import Color


def prime(spot: Spot) -> Film:
    return Film(spot.ground, spot.nothing)


def lay(film: Film, touch: Touch) -> Film:
    return Film(film.color, where(touch.coverage() > 0.5, touch.number + 1, film.cover))


def dry(film: Film, spot: Spot) -> Color:
    """The number's three bytes."""
    middle, high = (film.cover * 2**-8).floor(), (film.cover * 2**-16).floor()
    return Color(*(byte * (1 / 255) for byte in (film.cover - middle * 256, middle - high * 256, high)))


def read(image: Array) -> Array:
    """The numbers in a picture that was painted with a transparent ground."""
    return np.where(image[..., 3] > 127, image.view("<i4")[..., 0] & 0xFFFFFF, 0) - 1


MEDIUM = Medium(Film, prime, lay, dry)
