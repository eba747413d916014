"""Oil paint on canvas: bristle furrows, dry tails, wet pick-up, and relief lit from the upper left."""

from typing import NamedTuple

from painter.model.strokes import Tip
from painter.render.grain import Grain, ease, fine, grain, mix, resolved
from painter.render.grounds import LIGHT_X, LIGHT_Y, THREAD, canvas, caught
from painter.render.lanes import Lanes, where
from painter.render.medium import Medium, Spot, Touch
from painter.render.pigment import Color

TUFT, HAIR, FILAMENT = 1 / 520, 1 / 1300, 1 / 3600  # the widths of ever finer furrows
SHOULDER = 0.0011  # the width over which thick paint falls away at its edge
PICK_UP = 0.3  # how much wet paint a brush has taken up by the time it lifts
RELIEF, GLOSS, WEAVE = 0.15, 0.1, 0.06


class Film(NamedTuple):
    color: Color
    cover: Lanes
    body: Lanes  # the paint's thickness, from 0 to about 1
    slope_x: Lanes
    slope_y: Lanes
    tooth: Lanes
    weave: Lanes  # the light on the bare canvas


class Bristles(NamedTuple):
    pressure: Grain  # changes slowly along the stroke
    clump: Grain  # a few to a brush
    streak: Lanes  # every finer furrow
    slope: Lanes  # across the stroke
    ripple: Lanes  # and along it


def prime(spot: Spot) -> Film:
    return Film(spot.ground, spot.nothing, spot.nothing, spot.nothing, spot.nothing, *canvas(spot))


def _bristles(touch: Touch) -> Bristles:
    seed, size = touch.chance(1) * 300, touch.size
    along = touch.along * (1 / (size * 2 + 0.008))
    pressure = grain(touch.across * (0.55 / size) + seed, along * 0.9 + seed)
    across = touch.across + pressure.height * size * 0.13
    width = size * 0.3 + 0.0008
    clump = Grain(
        *(part * resolved(width, touch.pixel) for part in grain(across * (1 / width) - seed, along * 0.5 + seed))
    )
    across += clump.height * 0.0003
    tuft = fine(across * (1 / TUFT) + seed, along * 0.8 + clump.height * 0.6, TUFT, touch.pixel)
    hair = fine(across * (1 / HAIR) + seed, along * 1.7 + tuft.height * 0.7, HAIR, touch.pixel)
    filament = fine(across * (1 / FILAMENT) - seed, along * 7 + hair.height, FILAMENT, touch.pixel)
    bite = 0.8 + pressure.height * 0.55
    return Bristles(
        pressure,
        clump,
        tuft.height * 0.6 + hair.height * 0.45 + filament.height * 0.25,
        pressure.slope_x * 0.14
        + clump.slope_x * 0.26
        + (tuft.slope_x * 0.3 + hair.slope_x * 0.3 + filament.slope_x * 0.2) * bite,
        pressure.slope_y * 0.16 + clump.slope_y * 0.08 + hair.slope_y * 0.06 + filament.slope_y * 0.1,
    )


def _load(film: Film, touch: Touch, bristles: Bristles, depth: Lanes) -> Lanes:
    """How much paint the bristles leave here. They run dry toward the tail and the sides, and then skim the peaks."""
    size, dryness, progress = touch.size, touch.dryness, touch.progress
    tail = ((touch.length + touch.cap) * (0.16 + dryness * 0.6)).at_most(size * (3 + dryness * 20)) + 1e-6
    lifting = (1 - (touch.length + touch.cap - touch.along) * (1 / tail)).clip()
    grazing = (1 - depth * (2.5 / size)).clip()
    spent = lifting * 1.75 + grazing * (0.25 + progress * 0.5 + dryness * 0.4) + dryness * (0.55 + dryness * 0.75)
    texture = bristles.clump.height * 0.55 + bristles.streak * 0.65 + film.tooth * (0.22 + dryness * 0.4)
    return mix(1, caught(1.45 - spent + texture, THREAD * 2, touch.pixel), touch.loose)


def lay(film: Film, touch: Touch) -> Film:
    bristles, size, progress, rough = _bristles(touch), touch.size, touch.progress, touch.roughness
    clump, streak, crisp = bristles.clump.height, bristles.streak, 1 - touch.softness
    ragged = 0.45 + rough * 0.55
    swell = (
        size
        * ragged
        * (bristles.pressure.height * 0.17 + clump * 0.09 + streak * 0.05 + 0.14 - progress * progress * 0.24)
    )
    swell = where(touch.loose > 0, swell, abs(swell) * 0.5)
    overrun = size * ragged * (clump * 0.14 + streak * 0.06 + 0.2)
    depth = touch.depth(swell)
    melt = (1 - rough) * (1 - rough) * size * 0.55 * touch.loose
    share = touch.soft_coverage(swell + melt * 0.5, overrun, melt) * _load(film, touch, bristles, depth)

    unmixed = (
        (clump * 0.7 + streak * 0.45 + bristles.pressure.height * 0.4) * (0.25 + rough * 0.75) * (0.3 + crisp * 0.7)
    )
    paint = touch.color.shifted(
        unmixed * 0.06, unmixed * touch.chance(2) * 0.045, clump * rough * crisp * touch.chance(3) * 0.03
    )
    picked = (progress * 0.8 + 0.15) * (1 - clump * 0.9 - streak * 0.7).at_least(0) * PICK_UP
    paint = paint.stirred(film.color, picked.at_most(0.6) * film.cover * touch.loose)

    thickness = (1 - progress * 0.55) * (
        (0.85 + touch.chance(4) * 0.3) * (1 - touch.dryness * 0.45) * (0.3 + crisp * 0.7)
    )
    thickness *= mix(0.5, 1, touch.loose)
    # The paint heaps up just inside its edge, and drops at the edge itself.
    shoulder = (size * 0.3).at_most(SHOULDER)
    blurred = shoulder + touch.pixel * 0.7
    inward = depth * (1 / blurred)
    drop = (1 - inward).clip() * 2.4 - (1 - abs(inward - 1.9)).clip() * 0.6
    drop *= (shoulder / blurred * crisp * crisp) * (1 + clump * 0.5 + bristles.pressure.height * 0.6)
    past = touch.along - touch.along.clip(0, touch.length)
    reciprocal = 1 / (touch.distance + 1e-6)
    cut = touch.tip.equals(Tip.SQUARE) & (touch.from_end < touch.half_width - touch.distance)
    out_along = where(cut, where(progress < 0.5, -1, 1), past * reciprocal)
    out_across = where(cut, 0, touch.across * reciprocal)
    across = (bristles.slope - out_across * drop) * thickness
    along = (bristles.ripple - out_along * drop) * thickness
    buried = share * 0.85
    slope_x = film.slope_x * (1 - buried) + (along * touch.heading_x - across * touch.heading_y) * share
    slope_y = film.slope_y * (1 - buried) + (along * touch.heading_y + across * touch.heading_x) * share
    body = mix(film.body, thickness + film.body * 0.25 + clump * 0.15, share)
    return Film(
        film.color.toward(paint, share), mix(film.cover, 1, share), body, slope_x, slope_y, film.tooth, film.weave
    )


def dry(film: Film, spot: Spot) -> Color:
    rough = spot.roughness
    facing = (film.slope_x * LIGHT_X + film.slope_y * LIGHT_Y) * (rough * 1.4 + 0.08)
    sideways = (film.slope_x * LIGHT_Y - film.slope_y * LIGHT_X) * rough
    thin = (1 - film.body * (0.45 + rough * 0.6)).at_least(0.08)
    weave = film.weave * thin * (WEAVE * (0.55 + rough * 0.45))
    light = facing / (1 + abs(facing) * 0.45)
    glint = ease(facing * 0.9 - 0.2 - abs(sideways) * 0.5) * GLOSS
    return film.color.deepened(-light * 0.12).lit(1 + light * RELIEF + weave - glint * 0.5, glint + light * 0.015)


MEDIUM = Medium(Film, prime, lay, dry, fringe=0.45)
