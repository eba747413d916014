"""Oil paint on canvas: bristle furrows, dry tails, wet pick-up, and relief lit from the upper left."""

from typing import NamedTuple

from painter.render.grain import Grain, ease, fine, grain, mix, resolved, speckle
from painter.render.grounds import LIGHT_X, LIGHT_Y, THREAD, canvas, caught
from painter.render.medium import Medium, Spot, Touch, Waver
from painter.render.pigment import Color, pooled
from painter.render.simd.vectors import Vector

TUFT, HAIR, FILAMENT, WISP = 1 / 600, 1 / 1700, 1 / 4600, 1 / 16000  # the widths of ever finer furrows
PEBBLE, GRIT = 1 / 1900, 1 / 14000  # the sizes of the lumps in the paint's skin
LONGEST = 0.035  # the radius past which furrows grow no longer
SHOULDER = 0.001  # the width over which thick paint falls away at its edge
PICK_UP = 0.55  # the most wet paint that a bristle takes up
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


def prime(spot: Spot) -> OilFilm:
    return OilFilm(spot.ground, spot.nothing, spot.nothing, spot.nothing, spot.nothing, *canvas(spot))


def _bristles(touch: Touch) -> Bristles:
    seed, size = touch.seed, touch.size
    along = touch.along * (1 / (touch.radius.at_most(LONGEST) * 2 + 0.005))
    pressure = grain(touch.across * (0.6 / size) + seed, along * 1.1 + seed)
    across = touch.across + pressure.height * (size * mix(0.4, 0.12, touch.loose))
    width = size * 0.3 + 0.0007
    clump = Grain(
        *(part * resolved(width, touch.pixel) for part in grain(across * (1 / width) - seed, along * 0.45 + seed))
    )
    tuft = fine(across * (1 / TUFT) + seed, along * 0.6 + pressure.height * 0.5, TUFT, touch.pixel)
    across += clump.height * 0.0002
    hair = fine(across * (1 / HAIR) + seed, along * 1.3 + clump.height, HAIR, touch.pixel)
    filament = fine(across * (1 / FILAMENT) - seed, along * 5 + tuft.height, FILAMENT, touch.pixel)
    wisp = fine(across * (1 / WISP) + seed, along * 20, WISP, touch.pixel)
    furrows = tuft.slope_x * 0.4 + hair.slope_x * 0.4 + filament.slope_x * 0.32 + wisp.slope_x * 0.25
    return Bristles(
        pressure.height,
        clump.height,
        tuft.height * 0.65 + hair.height * 0.45 + filament.height * 0.33 + wisp.height * 0.18,
        pressure.slope_x * 0.16 + clump.slope_x * 0.28 + furrows * (0.8 + pressure.height * 0.6),
        pressure.slope_y * 0.2 + clump.slope_y * 0.08 + hair.slope_y * 0.08 + filament.slope_y * 0.1,
    )


def _swell(touch: Touch, bristles: Bristles) -> Vector:
    """How far the mark's edge lies outside its plain shape. Its ends are notched where bristles land and lift."""
    ragged = touch.size * (0.6 + touch.roughness * 0.4)
    notches = bristles.clump * 0.6 + bristles.streak * 0.4
    along, across = touch.outward
    blunt = abs(along * across) * 0.2 - along * along * 0.1
    feathering = 0.12 + abs(along) * 0.3
    swell = ((bristles.pressure * 0.2 + notches * feathering + blunt + touch.gesture) * ragged).at_most(
        touch.size * MEDIUM.fringe
    )
    return mix(abs(notches) * ragged * 0.15, swell, touch.loose)


def _feathered(share: Vector, film: OilFilm, touch: Touch, bristles: Bristles) -> Vector:
    """A soft edge is made of hairs, and is no blur."""
    hairs = (bristles.streak * 2.3 + bristles.clump * 0.7 + film.tooth * 0.5) * (0.1 + touch.roughness * 2.3).at_most(1)
    return share + (share - share * share) * hairs.clip(-1, 1)


def _load(film: OilFilm, touch: Touch, bristles: Bristles, depth: Vector) -> Vector:
    """How much paint the bristles leave here. They run dry toward the tail and the sides, and then skim the peaks."""
    size, dryness = touch.size, touch.dryness
    tail = ((touch.length + touch.cap) * (0.24 + dryness * 0.5)).at_most(size * (4 + dryness * 20)) + 1e-6
    lifting = (1 - (touch.length + touch.cap - touch.along) * (1 / tail)).clip()
    grazing = (1 - depth * (2.2 / size)).clip() * (
        0.55 + touch.progress * 0.6 + dryness * 0.5 - bristles.pressure * 0.5
    )
    spent = lifting * 1.6 + grazing + dryness * (0.7 + dryness * 0.55)
    ridges = film.slope_x * touch.heading_x + film.slope_y * touch.heading_y
    peaks = film.tooth * (1 - film.body * touch.roughness * 0.7) + ridges.clip(-1, 1) * touch.roughness
    texture = bristles.clump * 0.5 + bristles.streak * 0.8 + peaks * (0.2 + dryness * 0.5)
    return mix(1, caught(1.5 - spent + texture, THREAD * 2, touch.pixel, 0.75 - touch.roughness * 0.5), touch.loose)


def _paint(film: OilFilm, touch: Touch, bristles: Bristles) -> Color:
    """The color on these bristles: never quite mixed, and streaked with the wet paint that they are dragged through."""
    unmixed = (0.14 + touch.roughness * 0.9) * (1 - touch.softness * 0.55) * mix(0.55, 1, touch.loose)
    vein = bristles.clump * 0.7 + bristles.streak * 0.6 + bristles.pressure * 0.35
    paint = touch.color.shifted(
        vein * (unmixed * 0.06),
        (bristles.clump - bristles.streak * 0.5) * (unmixed * touch.chance(2) * 0.055),
        bristles.pressure * (unmixed * touch.chance(3) * 0.035),
    )
    dragged = ease(touch.progress * 0.55 - bristles.clump * 0.55 - bristles.streak * 1.05 - 0.08)
    return paint.stirred(film.color, (dragged * PICK_UP + 0.03) * pooled(film.cover) * touch.loose)


def _fall(touch: Touch, bristles: Bristles, depth: Vector) -> Vector:
    """The slope down to the mark's edge, where the paint drops from the ridge that the brush pushed up."""
    shoulder = (touch.size * 0.3).at_most(SHOULDER)
    blurred = shoulder + touch.pixel * 0.7
    inward = depth * (1 / blurred)
    profile = (1 - inward).clip() * 2.3 - (1 - abs(inward - 1.9)).clip() * 0.8
    heaped = (0.75 + bristles.clump * 0.6 + bristles.pressure * 0.9).at_least(0)
    return (
        profile
        * heaped
        * (shoulder / blurred * (touch.roughness * 2).at_most(1) * (1 - touch.softness) * (1 - touch.softness))
    )


def lay(film: OilFilm, touch: Touch) -> OilFilm:
    bristles = _bristles(touch)
    swell = _swell(touch, bristles)
    depth = touch.depth(swell)
    melt = (1 - touch.roughness) * (1 - touch.roughness) * touch.size * 0.3 * touch.loose
    share = _feathered(touch.soft_coverage(swell, melt), film, touch, bristles) * _load(film, touch, bristles, depth)
    loaded = (0.85 + touch.chance(4) * 0.35) * (1 - touch.dryness * 0.4) * (1 - touch.softness * 0.4)
    thickness = mix(0.36 + bristles.pressure * 0.25, 1 - touch.progress * 0.45, touch.loose) * loaded
    fall, (out_along, out_across) = _fall(touch, bristles, depth), touch.outward
    across = (bristles.slope - out_across * fall) * (thickness * share)
    along = (bristles.ripple - out_along * fall) * (thickness * share)
    beneath = 1 - share * 0.9
    return film._replace(
        color=film.color.toward(_paint(film, touch, bristles), share),
        cover=mix(film.cover, 1, share),
        body=mix(film.body, thickness + film.body * 0.3 + bristles.clump * 0.2, share),
        slope_x=film.slope_x * beneath + along * touch.heading_x - across * touch.heading_y,
        slope_y=film.slope_y * beneath + along * touch.heading_y + across * touch.heading_x,
    )


def dry(film: OilFilm, spot: Spot) -> Color:
    rough, skin = spot.roughness, speckle(spot.x, spot.y, spot.pixel, PEBBLE, 0.4)
    grit = speckle(spot.x, spot.y, spot.pixel, GRIT, 0.7)
    slope_x = film.slope_x + skin.slope_x * film.body * 0.09 + grit.slope_x * 0.06
    slope_y = film.slope_y + skin.slope_y * film.body * 0.09 + grit.slope_y * 0.06
    facing = (slope_x * LIGHT_X + slope_y * LIGHT_Y) * (rough * 1.5 + 0.18)
    sideways = (slope_x * LIGHT_Y - slope_y * LIGHT_X) * rough
    thin = (1 - film.body * (0.3 + rough * 1.35)).clip()
    weave = film.weave * thin * (WEAVE * (0.6 + rough * 0.4))
    light = facing / (1 + abs(facing) * 0.4)
    glint = ease(facing * 0.9 - 0.25 - abs(sideways) * 0.6 + (skin.height + grit.height) * 0.25) * GLOSS
    return film.color.deepened(light * -0.12).lit(1 + light * RELIEF + weave - glint * 0.6, glint + light * 0.02)


MEDIUM = Medium(OilFilm, prime, lay, dry, fringe=0.35, waver=Waver(0.0013, 0.0006, 0.00022))
