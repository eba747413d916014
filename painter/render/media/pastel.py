"""Soft pastel. Chalk catches on the paper's peaks, and reaches its pits only under pressure."""

from typing import NamedTuple

from painter.render.grain import fine, grain, mix
from painter.render.grounds import caught, paper
from painter.render.lanes import Lanes
from painter.render.medium import Medium, Spot, Touch
from painter.render.pigment import Color

DIMPLE = 1 / 380
SCRATCH = 1 / 650  # the width of the lines that a worn stick drags
SMUDGE = 0.22  # how much of a stroke is dust, rubbed into what lies beneath


class Film(NamedTuple):
    color: Color
    cover: Lanes
    chalk: Lanes  # how thickly it lies, which fills the tooth and catches the light
    tooth: Lanes
    light: Lanes


def prime(spot: Spot) -> Film:
    return Film(spot.ground, spot.nothing, spot.nothing, *paper(spot, DIMPLE))


def lay(film: Film, touch: Touch) -> Film:
    seed, size, loose, crisp = touch.chance(1) * 300, touch.size, touch.loose, 1 - touch.softness
    facet = grain(
        touch.across * (1 / (size * 0.5 + 0.001)) + seed, touch.along * (1 / (size * 4 + 0.015)) - seed
    ).height
    scratch = fine(touch.across * (1 / SCRATCH) - seed, touch.along * 110 + facet, SCRATCH, touch.pixel).height
    # Each stroke meets the tooth from its own side, so the gaps of one are not the gaps of the next.
    tooth = film.tooth * 0.8 + film.light * touch.chance(2) * 0.7 + scratch * 0.55
    crumble = size * 0.45 + 0.0002
    swell = crumble * (0.5 + (tooth * 0.55 + facet * 0.3).clip(-1, 1) * mix(0.3, 0.5 + touch.roughness * 0.5, loose))
    shape = touch.soft_coverage(swell, swell, crumble)
    progress = touch.progress
    pressure = 1.0 - touch.roughness * 0.35 - touch.dryness * 0.75 - progress * progress * 0.55 + facet * 0.4
    grains = caught(pressure - (1 - shape) * 0.8 + tooth, DIMPLE * 1.5, touch.pixel)
    share = shape * mix(1, grains, loose * (0.45 + crisp * 0.55))
    dusted = film.color.stirred(touch.color, shape * SMUDGE * film.cover)
    paint = touch.color.shifted(
        (facet * 0.03 + scratch * 0.035) * (0.4 + crisp * 0.6), facet * touch.chance(3) * 0.015, facet * 0
    )
    chalk = mix(film.chalk, (pressure + scratch * 0.4) * loose, share)
    return film._replace(color=dusted.toward(paint, share), cover=mix(film.cover, 1, share), chalk=chalk)


def dry(film: Film, spot: Spot) -> Color:
    rough = 0.4 + spot.roughness * 0.6
    bare = (1 - film.chalk * 0.6).clip() * rough
    pits = caught(-film.tooth - 0.62 - film.chalk * 0.35, DIMPLE * 2, spot.pixel) * bare
    color = film.color.toward(spot.ground, pits * 0.4).deepened(film.tooth * 0.08 * rough * film.cover)
    return color.lit(1 + film.light * (0.025 + bare * 0.035), film.light * 0.012 * rough)


MEDIUM = Medium(Film, prime, lay, dry, fringe=0.9)
