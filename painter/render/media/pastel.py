"""Soft pastel. Chalk catches on the paper's peaks, and reaches its pits only under pressure."""

from typing import NamedTuple

from painter.render.grain import faded_grain, mix, noise, speckle
from painter.render.grounds import paper, tooth_coverage
from painter.render.medium import CanvasPoint, Color, Medium, StrokePoint, coated, mixable
from painter.render.simd import Vector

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


def prime(point: CanvasPoint) -> PastelFilm:
    tooth, light = paper(point, DIMPLE)
    powder = point.speckle(POWDER, 0.7).height
    return PastelFilm(point.ground, point.zero, point.zero, tooth + powder * 0.7, light)


def _shape(stroke: StrokePoint, tooth: Vector, facet: Vector) -> Vector:
    """The mark's outline, crumbling over the tooth."""
    crumble = stroke.size * CRUMBLE
    ragged = (tooth * 0.6 + facet * 0.4).clip(-1, 1) * mix(0.3, 0.6 + stroke.roughness * 0.4, stroke.freehand)
    swell = crumble * (ragged + mix(1, 0.6, stroke.freehand)) + stroke.gesture * stroke.size * stroke.freehand
    return stroke.soft_coverage(swell, crumble, 0.6 + stroke.softness * 0.4)


def _deposit(stroke: StrokePoint, shape: Vector, bite: Vector) -> Vector:
    """Toward its edge a mark thins into scattered grains, where that edge is wide enough to see."""
    seen = stroke.size * CRUMBLE / (stroke.size * CRUMBLE + stroke.pixel * 0.6)
    grains = tooth_coverage(bite - mix(0.25, (1 - shape) * 1.3, seen), DIMPLE * 2, stroke.pixel, 0.6)
    grainy = grains * (shape * (1 + 1.5 * seen)).at_most(1)
    return mix(shape, grainy, stroke.freehand * (1 - stroke.softness * stroke.softness * 0.6))


def lay(film: PastelFilm, stroke: StrokePoint) -> PastelFilm:
    seed, size, freehand = stroke.seed, stroke.size, stroke.freehand
    facet = noise(stroke.across / (size * 0.35 + 0.0012) + seed, stroke.along / (size * 4 + 0.015) - seed)
    scratch = faded_grain(stroke.across / SCRATCH - seed, stroke.along * 70 + facet, SCRATCH, stroke.pixel).height
    # Each stroke meets the tooth from its own side, so the gaps of one are not the gaps of the next.
    tooth = film.tooth * 0.7 + film.light * stroke.random(2) * 0.9 + scratch * 0.75
    lifting = stroke.progress * stroke.progress
    pressure = 0.8 - stroke.roughness * 0.3 - stroke.dryness * 0.65 - lifting * 0.5 + facet * 0.45
    shape = _shape(stroke, tooth, facet)
    share, smudged = _deposit(stroke, shape, pressure + tooth), coated(film, stroke.color, shape * SMUDGE)
    chalky = (facet * 0.03 + scratch * 0.045) * (1 - stroke.softness * 0.5) * mix(0.6, 1, freehand)
    paint = stroke.color.shifted(chalky, facet * stroke.random(3) * 0.03 * freehand, scratch * stroke.random(4) * 0.015)
    paint = paint.mixed(film.color, mixable(film.cover) * freehand * BLENDING)
    chalk = mix(film.chalk, mix(0.3, pressure, freehand) - scratch * 0.4, share)
    return coated(smudged, paint, share)._replace(chalk=chalk)


def dry(film: PastelFilm, point: CanvasPoint) -> Color:
    rough = (0.6 + point.roughness * 0.4) * film.cover
    fleck = speckle(point.x, point.y * 1.25, point.pixel, FLECK, 0.55).height
    dust = point.speckle(POWDER * 0.7, 0.25).height
    # Pale paper shows in the pits where the chalk lies thin; what lies around them is that much the richer.
    bare = (fleck * 0.45 + dust * 0.6 - film.tooth * 0.26 - (film.chalk - 0.4) * 0.15).clip(-0.5, 0.9)
    color = film.color.paled(bare * BARE * rough * (0.4 + film.color.lightness)).deepened(bare * rough * -0.12)
    return color.lit(1 + film.light * (0.03 + point.roughness * 0.035))


MEDIUM = Medium(PastelFilm, prime, lay, dry, fringe=0.95, wobble=(0.0012, 0.0008, 0.0008))
