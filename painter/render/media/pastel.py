"""Soft pastel. Chalk catches on the paper's peaks, and reaches its pits only under pressure."""

from typing import NamedTuple

from painter.render.grain import fine, mix, noise, speckle
from painter.render.grounds import caught, paper
from painter.render.lanes import Lanes
from painter.render.medium import Medium, Spot, Touch
from painter.render.pigment import Color

DIMPLE = 1 / 480
SCRATCH = 1 / 620  # the width of the lines that a worn stick drags
POWDER = 1 / 3800
SMUDGE = 0.2  # how much of a stroke is dust, rubbed into what lies beneath


class Film(NamedTuple):
    color: Color
    cover: Lanes
    chalk: Lanes  # how thickly it lies, which fills the tooth
    tooth: Lanes
    light: Lanes


def prime(spot: Spot) -> Film:
    tooth, light = paper(spot, DIMPLE)
    powder = speckle(spot.x, spot.y, spot.pixel, POWDER, 0.7).height
    return Film(spot.ground, spot.nothing, spot.nothing, tooth + powder * 0.45, light)


def lay(film: Film, touch: Touch) -> Film:
    seed, size, loose, crisp = touch.seed, touch.size, touch.loose, 1 - touch.softness * 0.5
    facet = noise(touch.across * (1 / (size * 0.35 + 0.0012)) + seed, touch.along * (1 / (size * 4 + 0.015)) - seed)
    scratch = fine(touch.across * (1 / SCRATCH) - seed, touch.along * 70 + facet, SCRATCH, touch.pixel).height
    # Each stroke meets the tooth from its own side, so the gaps of one are not the gaps of the next.
    tooth = film.tooth * 0.8 + film.light * touch.chance(2) * 0.7 + scratch * 0.5
    crumble = size * 0.4
    swell = crumble * (0.6 + (tooth * 0.6 + facet * 0.4).clip(-1, 1) * mix(0.3, 0.6 + touch.roughness * 0.4, loose))
    shape = touch.soft_coverage(swell + touch.gesture * size * loose, crumble)
    lifting = touch.progress * touch.progress
    pressure = 0.85 - touch.roughness * 0.3 - touch.dryness * 0.65 - lifting * 0.5 + facet * 0.45
    share = shape * mix(1, caught(pressure - (1 - shape) * 0.7 + tooth, DIMPLE * 2, touch.pixel, 0.5), loose * crisp)
    dusted = film.color.stirred(touch.color, shape * SMUDGE * film.cover)
    chalky = (facet * 0.045 + scratch * 0.045 + tooth * 0.03) * crisp * mix(0.6, 1, loose)
    paint = touch.color.shifted(chalky, facet * touch.chance(3) * 0.03 * loose, scratch * touch.chance(4) * 0.015)
    return film._replace(
        color=dusted.toward(paint, share),
        cover=mix(film.cover, 1, share),
        chalk=mix(film.chalk, mix(0.3, pressure, loose) + scratch * 0.35 + facet * 0.2, share),
    )


def dry(film: Film, spot: Spot) -> Color:
    rough = 0.55 + spot.roughness * 0.45
    # Loose grains catch the light on the peaks, and the pits lie in shadow.
    grains = (film.tooth * 1.5).clip(-1, 1) * (1.1 - film.chalk * 0.5) * rough * film.cover
    pits = caught(-film.tooth - 0.5 - film.chalk * 0.6, DIMPLE * 2, spot.pixel, 0.4) * rough
    color = film.color.toward(spot.ground, pits * 0.3).deepened(grains * -0.17)
    return color.lit(1 + film.light * 0.028 * rough)


MEDIUM = Medium(Film, prime, lay, dry, fringe=0.95)
