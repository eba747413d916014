"""Trees, bushes, hedges and flowers.

A tree stands on (0, 0), and is about 1 tall. A single flower is centered there, and has a radius of about 1.
"""

from typing import Any

import numpy as np

from painter.base.arrays import Array
from painter.model.scene import Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import Motif, SceneBuilder, placed, thing
from painter.scenes.built_in.roles import Paint
from painter.scenes.geometry import (
    TAU,
    UPRIGHT,
    back_to_front,
    band,
    bearing,
    blades,
    blobs,
    curve,
    in_disc,
    lengths,
    level_at,
    points,
    steps,
    wander,
)

SHADE = roles.EVERGREEN(-0.2)  # of a shadow on grass

PETALS = roles.BLOSSOM(), roles.ACCENT(), roles.FRUIT(), roles.ACCENT(variety=1)


def greenery(scene: SceneBuilder) -> Paint:
    """One of the two pigments of leaves."""
    return roles.LEAVES(scene.between(-0.25, 0.3), variety=scene.whole(2))


def foliage(scene: SceneBuilder, center: Any, across: float, down: float, leaves: Paint) -> None:
    """A mass of leaves: a dark heart, and clumps over it that catch more light toward the sun."""
    rng, count = scene.rng, int(min(4 + 120 * down * scene.size, 34))
    scene.fill(blobs(rng, [center], (0.72 * across, 0.72 * down), 0.3, 9), leaves(-1.1), outline=0)
    places = in_disc(rng, count)
    lit = 0.55 * scene.light * places[:, 0] - 0.65 * places[:, 1] + rng.normal(0, 0.28, count)
    radius = np.sqrt(across * down / count) * rng.uniform(0.8, 1.35, count) * (1.1 - 0.3 * lengths(places))
    stretch = (across / down) ** 0.35
    radii = points(1.25 * radius * stretch, radius / stretch)
    clumps = blobs(rng, 0.88 * places * (across, down) + center, radii, 0.33, 9, rng.normal(0, 0.3, count))
    for place in np.argsort(lit + rng.normal(0, 0.35, count), kind="stable"):
        tone = float(lit[place])
        brush = {"flow": Flow.AROUND} if scene.swirls else {"angle": 0.5 * tone - 0.9}
        scene.model(clumps[place], leaves(0.45 + 0.75 * tone), leaves(-0.75 + 0.5 * tone), **brush)


def limb(scene: SceneBuilder, controls: Any, foot: float, tip: float) -> Array:
    """A trunk or a branch, which flares where it springs. Gives its middle line."""
    line = curve(controls, 7)
    widths = tip + (foot - tip) * np.linspace(1, 0, len(line)) ** 1.4
    widths[0] *= 1.4
    shape = np.concatenate([band(line, widths), [line[0] + (0, 0.25 * foot)]])
    angle = bearing(line[-1] - line[0])
    scene.model(shape, roles.BARK(0.7), roles.BARK(-0.4), 0.3, angle=angle, outline=foot * scene.size > 0.008)
    return line


def _trunk(scene: SceneBuilder, height: float, girth: float, lean: float) -> Array:
    """It leans either way by up to `lean`, and is a little crooked."""
    scene.shadow(0, 0, 0.08 + 3 * girth, SHADE)
    up = steps(5)
    sway = scene.between(-lean, lean) * up**1.5 + scene.rng.normal(0, 0.12 * lean, 5) * (up > 0)
    return limb(scene, height * points(sway, -up), girth, 0.4 * girth)


@placed("bush")
def bush(scene: SceneBuilder) -> None:
    foliage(scene, (0, -0.17), 0.42, 0.25, greenery(scene))


@placed("tree")
def oak(scene: SceneBuilder, crown: float = 0.72) -> None:
    """A trunk with a mass of leaves at the end of each bough. `crown` is their share of its height."""
    blossoms = scene.chance(0.07) and not scene.night and scene.size < 0.3
    leaves = roles.BLOSSOM(-0.2) if blossoms else greenery(scene)
    count = int(np.clip(1 + 15 * crown * scene.size, 2, 7))
    trunk = _trunk(scene, 1 - 0.6 * crown, crown * scene.between(0.075, 0.115), 0.2)
    spread = crown * np.array([scene.between(0.45, 0.62), 0.36]) * (1 - 1 / count**1.5)
    ends, reach = back_to_front(in_disc(scene.rng, count)) * spread + trunk[-1] - (0, 0.1 * crown), crown / count**0.42
    for end in ends[count // 2 :] if count > 2 else ():  # the boughs of the higher masses are lost in leaves
        fork = trunk[scene.whole(13, 19)]
        limb(scene, [fork, (fork + end) / 2 + scene.rng.normal(0.02, 0.02, 2), end], 0.04 * crown, 0.012 * crown)
    for end in ends:
        foliage(scene, end, 0.64 * reach, 0.46 * reach, leaves)


@placed("tree", 1.25)
def poplar(scene: SceneBuilder) -> None:
    top = _trunk(scene, 0.55, 0.028, 0.04)[-1]
    foliage(scene, top, scene.between(0.1, 0.14), 0.45, greenery(scene))


@placed("tree", 1.25)
def cypress(scene: SceneBuilder) -> None:
    """Tongues of dark flame around a swaying spine."""
    rng, up = scene.rng, steps(40)
    scene.shadow(0, 0, 0.2, SHADE)
    spine = points(0.02 * wander(rng, up, 0.8, 2), -up)
    girth = scene.between(0.3, 0.42) * (up + 0.05) ** 0.4 * (1 - up) ** 0.9
    scene.line(spine, girth * (1 + 0.14 * wander(rng, up, 0.15, 2)), roles.EVERGREEN(-0.6), outline=1)
    places = np.sort(rng.integers(0, 33, int(min(3 + 130 * scene.size, 38))))[::-1]
    sides = rng.uniform(-0.45, 0.45, len(places))
    tongues = blades(rng, spine[places] + points(sides * girth[places], 0), 0.25 * sides - UPRIGHT, 0.18, 0.26, 0.1)
    for side, tongue in zip(sides, tongues, strict=True):
        dark = roles.EVERGREEN(1.3 * side * scene.light + scene.between(-0.2, 0.4))
        scene.fill(tongue, dark(0.6), dark(-0.5), outline=0, angle=UPRIGHT + side)


@placed("tree", 1.1)
def fir(scene: SceneBuilder) -> None:
    _trunk(scene, 0.5, 0.04, 0.02)
    for up in np.linspace(0.2, 0.95, 9):
        foliage(scene, (0, -up), 0.28 * (1.05 - up), 0.055, roles.EVERGREEN())


@placed("tree", 1.1)
def pine(scene: SceneBuilder, crown: float = 0.72) -> None:
    """A crooked trunk that holds out level pads of needles. `crown` is about their share of its height."""
    rng, dark = scene.rng, roles.EVERGREEN(-0.6 * scene.style.flat)
    trunk, count = _trunk(scene, 0.92, 0.07 * crown, 0.44 * crown), int(np.clip(scene.size * 18, 2, 9))
    for tier, level in enumerate(np.linspace(1 - 0.7 * crown, 1, int(np.clip(scene.size * 30, 5, 14 * crown)))):
        start = trunk[int(level * (len(trunk) - 1))]
        bough = points((1.08 - level) * scene.between(0.3, 0.62) * (-1) ** tier, scene.between(-0.03, 0.05))
        if scene.size > 0.12:
            limb(scene, [start, start + bough / 2 - (0, 0.025), start + bough], 0.016, 0.005)
        centers = rng.normal(start + bough * np.linspace(0.3, 1.05, count)[:, None] - (0, 0.015), (0.02, 0.013))
        radius = crown * (1.35 - 0.6 * level) * rng.uniform(0.24, 0.35, count) / count**0.6
        pads = blobs(rng, centers, points(radius, 0.36 * radius), 0.22, 6 + count, rng.normal(0, 0.12, count))
        scene.fill(pads, dark(0.5), dark(-0.7), outline=0, angle=-0.3)
        if scene.is_print and scene.size > 0.2:
            needles = rng.choice(pads.reshape(-1, 2), 30 * count)[:, None]
            scene.ink(needles + points(rng.normal(0, 0.014, needles.shape[:2]), -0.024) * [[0], [1]], [0.0028, 0.001])


def species(scene: SceneBuilder) -> list[Motif]:
    """The two kinds of tree that grow in this picture, the commoner first."""
    flat, swirl = scene.style.flat, scene.style.swirl
    odds = np.array([1.3 - flat, 0.8 - 0.7 * flat, (0.25 + 1.6 * swirl) * (1.05 - flat), 0.05 + 4 * flat])
    chosen = np.random.default_rng([scene.seeds.scene, 1]).choice(4, 2, replace=False, p=odds / odds.sum())
    return [(oak, poplar, cypress, pine)[place] for place in chosen]


@thing("hedge")
def tree_line(scene: SceneBuilder, line: Array, height: float, haze: float, cover: float = 0.5) -> None:
    """A far wood or a hedge along a line, thick in some stretches and missing in others."""
    rng = scene.rng
    x = np.sort(rng.uniform(line[0, 0], line[-1, 0], int(min(np.ptp(line[:, 0]) / height * 2.6, 260)) + 1))
    thick = wander(rng, x, 0.55, 2) + 1.6 * cover - 0.8
    x, thick = x[thick > 0], thick[thick > 0]
    radii = 0.5 * height * (0.45 + thick.clip(0, 0.8))[:, None] * rng.uniform(0.65, 1.3, (len(x), 2))
    crowns = blobs(rng, points(x, level_at(line, x) - 0.45 * radii[:, 1]), radii, 0.3)
    for group in np.array_split(crowns, len(x) // 5 + 1):
        for some, tone in ((group[::2], -0.55), (group[1::2], 0.1)):
            leaves = greenery(scene)(tone, haze)
            scene.fill(some, leaves(0.5), leaves(-0.8), outline=0, angle=-0.9)


@thing("hedge")
def thicket(scene: SceneBuilder, foot: float, height: float, haze: float = 0.25) -> None:
    """A wall of trees and shrubs, from side to side."""
    count = scene.several(6, 9)
    for row in (1.0, 0.5):
        for x in scene.rng.normal(scene.rng.permutation(np.linspace(0, scene.width, count)), 0.03):
            tall = height * row * scene.between(0.55, 1.1)
            leaves = (greenery(scene) if scene.chance(0.88) else roles.BLOSSOM())(0, haze * row)
            foliage(scene, (x, foot - 0.45 * tall), 0.9 * scene.width / count, 0.6 * tall, leaves)


def drift(scene: SceneBuilder, centers: Array, radius: float, paint: Paint) -> None:
    """Many small flowers of one kind."""
    radii = radius * scene.rng.uniform(0.6, 1.3, (len(centers), 1)) * (1, 0.8)
    scene.fill_in_tones(blobs(scene.rng, centers, radii, 0.3, 5), paint, outline=0.8)


@placed("flowers", 0.25)
def bed(scene: SceneBuilder, paint: Paint = PETALS[0]) -> None:
    """A low mound of leaves, in bloom. It stands on (0, 0)."""
    radius = np.clip(0.014 / scene.size, 0.05, 0.13)
    foliage(scene, (0, -0.4), 1.1, 0.65, greenery(scene)(0.15))
    heads = in_disc(scene.rng, int(scene.between(0.2, 0.6) / radius**2))
    drift(scene, heads * (1.05, 0.55) - (0, 0.62), radius, paint)


@placed("flowers")
def rose(scene: SceneBuilder, paint: Paint) -> None:
    """Rings of cupped petals about a dark heart."""
    turn, sizes = scene.rng.normal((0, -0.15), 0.22), np.array([1, 0.74, 0.48, 0.22])
    centers = (1 - sizes[:, None]) * turn
    rings = blobs(scene.rng, centers, points(sizes, 0.88 * sizes), 0.2, 7, scene.between(0, TAU))
    for heart, size, ring in zip(centers + 0.4 * turn, sizes, rings, strict=True):
        inner, outer = paint(0.5 * size - 1.6), paint(0.7 * size**0.5 - 0.2)
        scene.fill(ring, inner, outer, (heart, heart + 1.1 * size), round=True, flow=Flow.AROUND)
    scene.glow(centers[-1], 0.36, roles.ROOF(-1.0))


@placed("flowers", 1.15)
def daisy(scene: SceneBuilder, paint: Paint) -> None:
    """Rays about a disc, turned a little away."""
    rng, count, first = scene.rng, scene.whole(14, 22), len(scene.shapes)
    rays(scene, (0, 0), 1, rng.normal(np.arange(count) * TAU / count, 0.08), paint)
    heart = roles.FRUIT if paint.pigment[0] is roles.BLOSSOM else roles.BARK
    scene.model(blobs(rng, [(0, 0)], (0.27, 0.27), 0.08, 5)[0], heart(0.3), heart(-0.9))
    scene.move(first, 0, rng.permutation([1, scene.between(0.55, 1)]))


@placed("flowers")
def truss(scene: SceneBuilder, paint: Paint) -> None:
    """A round head of florets, like lilac or hydrangea."""
    scene.fill(blobs(scene.rng, [(0, 0)], (0.85, 0.85), 0.2, 9), paint(-0.2), paint(-1.2), outline=0)
    drift(scene, 0.9 * in_disc(scene.rng, 30) - (0, 0.1), 0.19, paint(0.1))


def rays(scene: SceneBuilder, center: Array | tuple[float, float], length: float, angles: Array, paint: Paint) -> None:
    """Petals that spring from one place, in two layers, and are darker toward it."""
    petals, span = blades(scene.rng, center, angles, length, 0.3, 0.1), (center, np.add(center, length))
    for layer, shade in ((petals[::2], paint(-0.7)), (petals[1::2], paint)):
        scene.fill(layer, shade(-0.3), shade(0.7), span, outline=0.8, round=True, flow=Flow.AROUND, angle=UPRIGHT)
