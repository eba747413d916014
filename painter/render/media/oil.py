"""Oil paint on canvas: bristle furrows, dry tails, wet pick-up, and relief lit from the upper left."""

from typing import NamedTuple

from painter.render.grain import ease, faded_grain, grain, mix, resolved
from painter.render.grounds import LIGHT_X, LIGHT_Y, THREAD, canvas, tooth_coverage
from painter.render.medium import CanvasPoint, Color, Medium, StrokePoint, coated, mixable
from painter.render.simd import Vector, if_any, where

TUFT, HAIR, FILAMENT, WISP = 1 / 600, 1 / 1700, 1 / 4600, 1 / 16000  # the widths of ever finer furrows
PEBBLE, GRIT = 1 / 1900, 1 / 14000  # the sizes of the lumps in the paint's skin
LONGEST = 0.035  # the radius past which furrows grow no longer
SHOULDER = 0.001  # the width over which thick paint falls away at its edge
PICK_UP = 0.55  # the most wet paint that a bristle takes up
DOT_RAGGEDNESS, DOT_PICK_UP = 0.4, 0.25  # a dot's, as shares of a long stroke's: it stays round and pure
RELIEF, GLOSS, WEAVE = 0.14, 0.13, 0.055  # how strongly each is lit


class OilFilm(NamedTuple):
    color: Color
    cover: Vector
    body: Vector  # the paint's thickness, from 0 to about 1
    slope_x: Vector
    slope_y: Vector
    tooth: Vector
    weave: Vector  # the light on the bare canvas


class Bristles(NamedTuple):
    """How the brush bears on one point. Each runs from about -1 to 1."""

    pressure: Vector  # changes slowly, along the stroke and across it
    clump: Vector  # a few to a brush
    streak: Vector  # every finer furrow
    slope: Vector  # of the paint that they leave, across the stroke
    ripple: Vector  # and along it


def prime(point: CanvasPoint) -> OilFilm:
    return OilFilm(point.ground, point.zero, point.zero, point.zero, point.zero, *canvas(point))


def _bristles(stroke: StrokePoint) -> Bristles:
    seed, size = stroke.seed, stroke.size
    along = stroke.along / (stroke.radius.at_most(LONGEST) * 2 + 0.005)
    pressure = grain(stroke.across * (0.6 / size) + seed, along * 1.1 + seed)
    across = stroke.across + pressure.height * (size * mix(0.4, 0.12, stroke.freehand))
    width = size * 0.3 + 0.0007
    clump = grain(across / width - seed, along * 0.45 + seed, resolved(width, stroke.pixel))
    tuft = faded_grain(across / TUFT + seed, along * 0.6 + pressure.height * 0.5, TUFT, stroke.pixel)
    across += clump.height * 0.0002
    hair = faded_grain(across / HAIR + seed, along * 1.3 + clump.height, HAIR, stroke.pixel)
    filament = faded_grain(across / FILAMENT - seed, along * 5 + tuft.height, FILAMENT, stroke.pixel)
    wisp = faded_grain(across / WISP + seed, along * 20, WISP, stroke.pixel)
    furrows = tuft.slope_x * 0.4 + hair.slope_x * 0.4 + filament.slope_x * 0.32 + wisp.slope_x * 0.25
    return Bristles(
        pressure.height,
        clump.height,
        tuft.height * 0.65 + hair.height * 0.45 + filament.height * 0.33 + wisp.height * 0.18,
        pressure.slope_x * 0.16 + clump.slope_x * 0.28 + furrows * (0.8 + pressure.height * 0.6),
        pressure.slope_y * 0.2 + clump.slope_y * 0.08 + hair.slope_y * 0.08 + filament.slope_y * 0.1,
    )


def _dragged(stroke: StrokePoint) -> Vector:
    """From 0 for a dot, where the brush is only set down, to 1 once it has moved by its own width."""
    return (stroke.length / (stroke.radius * 2 + 1e-9)).at_most(1)


def _swell(stroke: StrokePoint, bristles: Bristles) -> Vector:
    """How far the mark's edge lies outside its plain shape. Its ends are notched where bristles land and lift."""
    ragged = stroke.size * (0.6 + stroke.roughness * 0.4) * mix(DOT_RAGGEDNESS, 1, _dragged(stroke))
    notches = bristles.clump * 0.6 + bristles.streak * 0.4
    along = stroke.out_along
    blunt = abs(along * stroke.out_across) * 0.2 - along * along * 0.1
    feathering = 0.12 + abs(along) * 0.3
    swell = (bristles.pressure * 0.2 + notches * feathering + blunt + stroke.gesture) * ragged
    return where(stroke.freehand > 0, swell.at_most(stroke.size * MEDIUM.fringe), abs(notches) * (ragged * 0.15))


def _feathered(share: Vector, film: OilFilm, stroke: StrokePoint, bristles: Bristles) -> Vector:
    """Breaks a soft edge into separate hairs, so that it does not look blurred."""
    coarseness = (0.1 + stroke.roughness * 2.3).at_most(1)
    hairs = (bristles.streak * 2.3 + bristles.clump * 0.7 + film.tooth * 0.5) * coarseness
    return share + (share - share * share) * hairs.clip(-1, 1)


def _load(film: OilFilm, stroke: StrokePoint, bristles: Bristles, depth: Vector) -> Vector:
    """How much paint the bristles leave here. They run dry toward the tail and the sides, and then skim the peaks."""
    size, dryness = stroke.size, stroke.dryness
    tail = ((stroke.length + stroke.cap) * (0.24 + dryness * 0.5)).at_most(size * (4 + dryness * 20)) + 1e-6
    lifting = (1 - (stroke.length + stroke.cap - stroke.along) / tail).clip()
    grazing = (1 - depth * (2.2 / size)).clip()
    grazing *= 0.55 + dryness * 0.5 + stroke.progress * 0.6 - bristles.pressure * 0.5
    spare = 1.5 - dryness * (0.7 + dryness * 0.55) - lifting * 1.6 - grazing
    ridges = film.slope_x * stroke.heading_x + film.slope_y * stroke.heading_y
    peaks = film.tooth * (1 - stroke.roughness * 0.7 * film.body) + ridges.clip(-1, 1) * stroke.roughness
    texture = bristles.clump * 0.5 + bristles.streak * 0.8 + peaks * (0.2 + dryness * 0.5)
    left = tooth_coverage(spare + texture, THREAD * 2, stroke.pixel, 0.75 - stroke.roughness * 0.5)
    return where(stroke.freehand > 0, left, 1)


def _paint(film: OilFilm, stroke: StrokePoint, bristles: Bristles) -> Color:
    """The color on these bristles: never quite mixed, and streaked with the wet paint that they are dragged through."""
    unmixed = (0.14 + stroke.roughness * 0.9) * (1 - stroke.softness * 0.55) * mix(0.55, 1, stroke.freehand)
    vein = bristles.clump * 0.7 + bristles.streak * 0.6 + bristles.pressure * 0.35
    paint = stroke.color.shifted(
        vein * (unmixed * 0.06),
        (bristles.clump - bristles.streak * 0.5) * (unmixed * stroke.random(2) * 0.055),
        bristles.pressure * (unmixed * stroke.random(3) * 0.035),
    )
    streaks = ease(stroke.progress * 0.55 - bristles.clump * 0.55 - bristles.streak * 1.05 - 0.08)
    most = mix(DOT_PICK_UP, 1, _dragged(stroke)) * stroke.freehand
    return paint.mixed(film.color, (streaks * (most * PICK_UP) + most * 0.03) * mixable(film.cover))


def _fall(stroke: StrokePoint, bristles: Bristles, depth: Vector) -> Vector:
    """The slope down to the mark's edge, where the paint drops from the ridge that the brush pushed up."""
    shoulder = (stroke.size * 0.3).at_most(SHOULDER)
    blurred = shoulder + stroke.pixel * 0.7
    inward = depth / blurred
    profile = (1 - inward).clip() * 2.3 - (1 - abs(inward - 1.9)).clip() * 0.8
    heaped = (0.75 + bristles.clump * 0.6 + bristles.pressure * 0.9).at_least(0)
    crisp = (1 - stroke.softness) * (1 - stroke.softness)
    return profile * heaped * (shoulder / blurred * (stroke.roughness * 2).at_most(1) * crisp)


def lay(film: OilFilm, stroke: StrokePoint) -> OilFilm:
    bristles = _bristles(stroke)
    swell = _swell(stroke, bristles)
    depth = stroke.depth(swell)
    melt = (1 - stroke.roughness) * (1 - stroke.roughness) * stroke.size * 0.3 * stroke.freehand
    share = _feathered(stroke.soft_coverage(swell, melt), film, stroke, bristles) * _load(film, stroke, bristles, depth)
    return if_any(share > 0, lambda: _deposit(film, stroke, bristles, depth, share), film)


def _deposit(film: OilFilm, stroke: StrokePoint, bristles: Bristles, depth: Vector, share: Vector) -> OilFilm:
    """The film after the stroke's paint has covered `share` of it."""
    loaded = (0.85 + stroke.random(4) * 0.35) * (1 - stroke.dryness * 0.4) * (1 - stroke.softness * 0.4)
    thickness = where(stroke.freehand > 0, 1 - stroke.progress * 0.45, 0.36 + bristles.pressure * 0.25) * loaded
    fall = _fall(stroke, bristles, depth)
    across = (bristles.slope - stroke.out_across * fall) * (thickness * share)
    along = (bristles.ripple - stroke.out_along * fall) * (thickness * share)
    beneath = 1 - share * 0.9
    return coated(film, _paint(film, stroke, bristles), share)._replace(
        body=mix(film.body, thickness + film.body * 0.3 + bristles.clump * 0.2, share),
        slope_x=film.slope_x * beneath + along * stroke.heading_x - across * stroke.heading_y,
        slope_y=film.slope_y * beneath + along * stroke.heading_y + across * stroke.heading_x,
    )


def dry(film: OilFilm, point: CanvasPoint) -> Color:
    rough, skin = point.roughness, point.speckle(PEBBLE, 0.4)
    grit = point.speckle(GRIT, 0.7)
    slope_x = film.slope_x + skin.slope_x * film.body * 0.09 + grit.slope_x * 0.06
    slope_y = film.slope_y + skin.slope_y * film.body * 0.09 + grit.slope_y * 0.06
    facing = (slope_x * LIGHT_X + slope_y * LIGHT_Y) * (rough * 1.5 + 0.18)
    sideways = (slope_x * LIGHT_Y - slope_y * LIGHT_X) * rough
    thin = (1 - film.body * (0.3 + rough * 1.35)).clip()
    weave = film.weave * thin * (WEAVE * (0.6 + rough * 0.4))
    light = facing / (1 + abs(facing) * 0.4)
    glint = ease(facing * 0.9 - 0.25 - abs(sideways) * 0.6 + (skin.height + grit.height) * 0.25) * GLOSS
    return film.color.deepened(light * -0.12).lit(1 + light * RELIEF + weave - glint * 0.6, glint + light * 0.02)


MEDIUM = Medium(OilFilm, prime, lay, dry, fringe=0.35, wobble=(0.0013, 0.0006, 0.00022))
