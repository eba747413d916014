"""A woodblock print: flat color and graded washes, with the plank's grain, on paper with long fibers."""

from typing import NamedTuple

from painter.render.grain import chance, fine, grain, mix, noise, speckle, turned
from painter.render.grounds import caught, paper
from painter.render.medium import Medium, Spot, Touch, Waver
from painter.render.pigment import Color, pooled
from painter.render.simd.vectors import Vector

DIMPLE = 1 / 600
RING = 1 / 190  # between the lines of the wood's grain
FIBER, GRIT = 1 / 5000, 1 / 3200  # the width of a strand of the paper, and the size of a speck


class InkFilm(NamedTuple):
    color: Color
    cover: Vector
    tooth: Vector


def prime(spot: Spot) -> InkFilm:
    return InkFilm(spot.ground, spot.nothing, paper(spot, DIMPLE).tooth)


def lay(film: InkFilm, touch: Touch) -> InkFilm:
    seed, size = touch.seed, touch.size
    carved = noise(touch.across * (1.6 / size) + seed, touch.along * (1 / (size * 3 + 0.006)) - seed)
    swell = carved * size * 0.07 + film.tooth * (size * 0.1).at_most(0.0002)
    share = touch.soft_coverage(swell * (0.4 + touch.roughness * 0.6) * touch.loose)
    starved = touch.dryness * (0.7 + touch.progress * 1.1)
    share *= mix(1, caught(1.7 - starved + film.tooth * 0.8 + carved * 0.45, DIMPLE, touch.pixel), touch.loose)
    # A graded wash is wiped on wet, so its colors mingle; a crisp block prints over dry ink.
    paint = touch.color.stirred(film.color, pooled(film.cover) * touch.loose * (0.04 + touch.softness * 0.16))
    return InkFilm(film.color.toward(paint, share), mix(film.cover, 1, share), film.tooth)


def _wood(spot: Spot) -> Vector:
    """Each region is printed from its own plank."""
    x, y = spot.x + chance(spot.region, 1) * 9, spot.y
    sweep = noise(x * 2.1, y * 7 + x)
    rings = y * (1 / RING) + sweep * 9 + noise(x * 9, y * 23) * 0.9
    lines = fine(rings, x * 4, RING / 2, spot.pixel).height
    pores = fine(rings * 4.3, x * 45, RING / 6, spot.pixel).height
    return ((lines * 1.6).clip(-0.8, 0.8) + pores * 0.6) * (0.7 + sweep * 0.5)


def _fibers(spot: Spot) -> Vector:
    """Stray strands: short stretches of the contour lines of smooth noise."""
    strands = spot.nothing
    for size, slant in ((0.021, 0.45), (0.013, 0.9)):
        x, y = turned(spot.x, spot.y, size, slant)
        course = grain(x, y)
        steepness = abs(course.slope_x) + abs(course.slope_y) + 0.05
        width = FIBER + spot.pixel
        line = (1 - abs(course.height) * (size / width) / steepness).clip() * (FIBER / width)
        strands += line * (noise(y * 1.7 + 31, x * 1.7) * 3 - 0.9).clip()
    return strands


def dry(film: InkFilm, spot: Spot) -> Color:
    rough = 0.7 + spot.roughness * 0.7
    rubbed = speckle(spot.x + chance(spot.region, 2) * 9, spot.y * 1.5, spot.pixel, 0.05, 0.25).height
    rubbed += speckle(spot.x, spot.y, spot.pixel, 0.011, 0.6).height * 0.4
    wood, grit = _wood(spot), speckle(spot.x, spot.y, spot.pixel, GRIT, 0.8).height
    # Where the printer rubbed lightly, the ink misses the paper's pits.
    missed = caught(film.tooth * -0.8 - grit * 0.7 - rubbed * 0.18 - wood * 0.15 - 0.5, DIMPLE * 4, spot.pixel, 0.8)
    density = wood * 0.055 + rubbed * 0.04 + film.tooth * 0.035 + grit * 0.04 - (missed - 0.13) * 0.15
    fibers = _fibers(spot) * rough * 0.2
    paper_tone = (film.tooth * 0.028 + grit * 0.016 + rubbed * 0.009 + wood * 0.004) * rough
    return film.color.deepened(density * rough * film.cover).lit(1 + paper_tone - fibers * 0.8, fibers)


MEDIUM = Medium(InkFilm, prime, lay, dry, fringe=0.2, waver=Waver(0.0009, 0.0004, 0.00017))
