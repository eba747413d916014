"""A medium that paints each stroke's number in place of its color, to find which stroke is on top at each pixel."""

from painter.render.media.flat import FlatFilm, prime
from painter.render.medium import CanvasPoint, Color, Medium, StrokePoint
from painter.render.simd import where


def lay(film: FlatFilm, stroke: StrokePoint) -> FlatFilm:
    return FlatFilm(film.color, where(stroke.coverage() > 0.5, stroke.number + 1, film.cover))


def dry(film: FlatFilm, point: CanvasPoint) -> Color:
    """The number's three bytes."""
    middle, high = (film.cover * 2**-8).floor(), (film.cover * 2**-16).floor()
    return Color(*(byte / 255 for byte in (film.cover - middle * 256, middle - high * 256, high)))


MEDIUM = Medium(FlatFilm, prime, lay, dry, smooth=False)
