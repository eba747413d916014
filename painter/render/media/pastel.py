"""Soft pastel. Chalk catches on the paper's peaks, and reaches its pits only under pressure."""

from typing import NamedTuple

from painter.render.grain import fine, mix, noise, speckle
from painter.render.grounds import caught, paper
from painter.render.medium import Medium, Spot, Touch, Waver
from painter.render.pigment import Color, pooled
from painter.render.simd.vectors import Vector

DIMPLE = 1 / 360
SCRATCH = 1 / 480  # the width of the lines that a worn stick drags
FLECK, POWDER = 1 / 620, 1 / 3000  # the sizes of pits and of grains
CRUMBLE = 0.4  # the share of a mark's radius that crumbles
BARE = 0.2  # how pale a pit is
SMUDGE = 0.2  # how much of a stroke is dust, rubbed into what lies beneath
BLENDING = 0.1  # how much loose chalk the stick drags along


class PastelFilm(NamedTuple):
    color: Color
    cover: Vector
    chalk: Vector  # how thickly it lies, which fills the tooth
    tooth: Vector
    light: Vector


def prime(spot: Spot) -> PastelFilm:
    tooth, light = paper(spot, DIMPLE)
    powder = speckle(spot.x, spot.y, spot.pixel, POWDER, 0.7).height
    return PastelFilm(spot.ground, spot.nothing, spot.nothing, tooth + powder * 0.7, light)


def _shape(touch: Touch, tooth: Vector, facet: Vector) -> Vector:
    """The mark's outline, crumbling over the tooth."""
    crumble = touch.size * CRUMBLE
    ragged = (tooth * 0.6 + facet * 0.4).clip(-1, 1) * mix(0.3, 0.6 + touch.roughness * 0.4, touch.loose)
    swell = crumble * (ragged + mix(1, 0.6, touch.loose)) + touch.gesture * touch.size * touch.loose
    return touch.soft_coverage(swell, crumble, 0.6 + touch.softness * 0.4)


def _deposit(touch: Touch, shape: Vector, bite: Vector) -> Vector:
    """Toward its edge a mark thins into scattered grains, where that edge is wide enough to see."""
    seen = touch.size * CRUMBLE / (touch.size * CRUMBLE + touch.pixel * 0.6)
    grains = caught(bite - mix(0.25, (1 - shape) * 1.3, seen), DIMPLE * 2, touch.pixel, 0.6)
    grainy = grains * (shape * (1 + 1.5 * seen)).at_most(1)
    return mix(shape, grainy, touch.loose * (1 - touch.softness * touch.softness * 0.6))


def lay(film: PastelFilm, touch: Touch) -> PastelFilm:
    seed, size, loose = touch.seed, touch.size, touch.loose
    facet = noise(touch.across * (1 / (size * 0.35 + 0.0012)) + seed, touch.along * (1 / (size * 4 + 0.015)) - seed)
    scratch = fine(touch.across * (1 / SCRATCH) - seed, touch.along * 70 + facet, SCRATCH, touch.pixel).height
    # Each stroke meets the tooth from its own side, so the gaps of one are not the gaps of the next.
    tooth = film.tooth * 0.7 + film.light * touch.chance(2) * 0.9 + scratch * 0.75
    lifting = touch.progress * touch.progress
    pressure = 0.8 - touch.roughness * 0.3 - touch.dryness * 0.65 - lifting * 0.5 + facet * 0.45
    shape = _shape(touch, tooth, facet)
    share, dust = _deposit(touch, shape, pressure + tooth), shape * SMUDGE
    chalky = (facet * 0.03 + scratch * 0.045) * (1 - touch.softness * 0.5) * mix(0.6, 1, loose)
    paint = touch.color.shifted(chalky, facet * touch.chance(3) * 0.03 * loose, scratch * touch.chance(4) * 0.015)
    paint = paint.stirred(film.color, pooled(film.cover) * loose * BLENDING)
    return film._replace(
        color=film.color.toward(touch.color, dust).toward(paint, share),
        cover=mix(mix(film.cover, 1, dust), 1, share),
        chalk=mix(film.chalk, mix(0.3, pressure, loose) - scratch * 0.4, share),
    )


def dry(film: PastelFilm, spot: Spot) -> Color:
    rough = (0.6 + spot.roughness * 0.4) * film.cover
    fleck = speckle(spot.x, spot.y * 1.25, spot.pixel, FLECK, 0.55).height
    dust = speckle(spot.x, spot.y, spot.pixel, POWDER * 0.7, 0.25).height
    # Pale paper shows in the pits where the chalk lies thin; what lies around them is that much the richer.
    bare = (fleck * 0.45 + dust * 0.6 - film.tooth * 0.26 - (film.chalk - 0.4) * 0.15).clip(-0.5, 0.9)
    color = film.color.paled(bare * BARE * rough * (0.4 + film.color.lightness)).deepened(bare * rough * -0.12)
    return color.lit(1 + film.light * (0.03 + spot.roughness * 0.035))


MEDIUM = Medium(PastelFilm, prime, lay, dry, fringe=0.95, waver=Waver(0.0012, 0.0008, 0.0008))
