"""A woodblock print: flat color and graded washes, with the plank's grain, on paper with long fibers."""

from typing import NamedTuple

from painter.render.grain import faded_grain, grain, mix, noise, random, speckle, turned
from painter.render.grounds import paper, tooth_coverage
from painter.render.medium import CanvasPoint, Color, Medium, StrokePoint, coated, mixable
from painter.render.simd import Vector

DIMPLE = 1 / 600
RING = 1 / 190  # between the lines of the wood's grain
FIBER, GRIT = 1 / 5000, 1 / 3200  # the width of a strand of the paper, and the size of a speck


class InkFilm(NamedTuple):
    color: Color
    cover: Vector
    tooth: Vector


def prime(point: CanvasPoint) -> InkFilm:
    return InkFilm(point.ground, point.zero, paper(point, DIMPLE).tooth)


def lay(film: InkFilm, stroke: StrokePoint) -> InkFilm:
    seed, size = stroke.seed, stroke.size
    carved = noise(stroke.across * (1.6 / size) + seed, stroke.along / (size * 3 + 0.006) - seed)
    swell = carved * size * 0.07 + film.tooth * (size * 0.1).at_most(0.0002)
    share = stroke.soft_coverage(swell * (0.4 + stroke.roughness * 0.6) * stroke.freehand)
    starved = stroke.dryness * (0.7 + stroke.progress * 1.1)
    printed = tooth_coverage(1.7 - starved + film.tooth * 0.8 + carved * 0.45, DIMPLE, stroke.pixel)
    share *= mix(1, printed, stroke.freehand)
    # A graded wash is wiped on wet, so its colors mingle; a crisp block prints over dry ink.
    paint = stroke.color.mixed(film.color, mixable(film.cover) * stroke.freehand * (0.04 + stroke.softness * 0.16))
    return coated(film, paint, share)


def _wood(point: CanvasPoint) -> Vector:
    """The grain of the woodblock, which differs from region to region."""
    x, y = point.x + random(point.region, 1) * 9, point.y
    sweep = noise(x * 2.1, y * 7 + x)
    rings = y / RING + sweep * 9 + noise(x * 9, y * 23) * 0.9
    lines = faded_grain(rings, x * 4, RING / 2, point.pixel).height
    pores = faded_grain(rings * 4.3, x * 45, RING / 6, point.pixel).height
    return ((lines * 1.6).clip(-0.8, 0.8) + pores * 0.6) * (0.7 + sweep * 0.5)


def _fibers(point: CanvasPoint) -> Vector:
    """Stray strands: short stretches of the contour lines of smooth noise."""
    strands = point.zero
    for size, slant in ((0.021, 0.45), (0.013, 0.9)):
        x, y = turned(point.x, point.y, size, slant)
        course = grain(x, y)
        steepness = abs(course.slope_x) + abs(course.slope_y) + 0.05
        width = FIBER + point.pixel
        line = (1 - abs(course.height) * (size / width) / steepness).clip() * (FIBER / width)
        strands += line * (noise(y * 1.7 + 31, x * 1.7) * 3 - 0.9).clip()
    return strands


def dry(film: InkFilm, point: CanvasPoint) -> Color:
    rough = 0.7 + point.roughness * 0.7
    rubbed = speckle(point.x + random(point.region, 2) * 9, point.y * 1.5, point.pixel, 0.05, 0.25).height
    rubbed += point.speckle(0.011, 0.6).height * 0.4
    wood, grit = _wood(point), point.speckle(GRIT, 0.8).height
    # Where the printer rubbed lightly, the ink misses the paper's pits.
    pits = film.tooth * -0.8 - grit * 0.7 - rubbed * 0.18 - wood * 0.15 - 0.5
    missed = tooth_coverage(pits, DIMPLE * 4, point.pixel, 0.8)
    density = wood * 0.055 + rubbed * 0.04 + film.tooth * 0.035 + grit * 0.04 - (missed - 0.13) * 0.15
    fibers = _fibers(point) * rough * 0.2
    paper_tone = (film.tooth * 0.028 + grit * 0.016 + rubbed * 0.009 + wood * 0.004) * rough
    return film.color.deepened(density * rough * film.cover).lit(1 + paper_tone - fibers * 0.8, fibers)


MEDIUM = Medium(InkFilm, prime, lay, dry, fringe=0.2, wobble=(0.0009, 0.0004, 0.00017))
