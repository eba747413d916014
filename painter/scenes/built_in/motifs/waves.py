"""Water, with its ripples, its breakers and its boats."""

import numpy as np

from painter.base.arrays import Array
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, placed, thing
from painter.scenes.geometry import UPRIGHT, blobs, curve, enclosed, points, taper, under, wander

# A boat faces right, and its mast is 1 tall. A printmaker's has one square sail, between these two edges.
HULL = np.concatenate([curve([(-0.5, -0.15), (0, -0.1), (0.62, -0.21)], 6), [(0.42, 0), (-0.45, 0)]])
SAIL = np.concatenate([curve([(0, -1), (-0.3, -0.58), (-0.46, -0.15)], 6), [(0, -0.11)]])
SQUARE = curve([(-0.22, -0.98), (-0.17, -0.55), (-0.27, -0.2)]), curve([(0.24, -0.96), (0.34, -0.55), (0.24, -0.22)])


def sea(scene: SceneBuilder, shore: float, mirror: float, ripples: int = 0, shape: list[Array] | None = None) -> None:
    """Water from this level down, in all the canvas or in a `shape`, with about this many ripples."""
    scene.begin("water")
    rng, depth, shape = scene.rng, 1 - shore, shape or [scene.below(shore)]
    if scene.is_print:
        scene.fill(shape, roles.WATER(-0.9), roles.WATER(0.5, 0.75), (shore, shore + 0.4 * depth), outline=0)
        scene.glow((0, 1.04), (9 * scene.width, 0.62 * depth), roles.WATER(-0.5), 1.3, over=0)
    else:
        scene.fill(shape, roles.WATER(0.25, 0.2), roles.WATER(-0.45), (shore, 1), mirror=mirror, mottle=0.2)
        scene.dapple(14, (shore, 1), (0.24, 0.01), scene.air(0.3), roles.WATER(-0.3, variety=1))
    near = rng.uniform(0.15, 1, scene.several(0.5 * ripples, 1.4 * ripples)) ** 1.3
    x = rng.uniform(0, scene.width, len(near))
    _ripples(scene, points(x, shore + depth * near), 0.012 + 0.06 * near)


def _ripples(scene: SceneBuilder, places: Array, reaches: Array) -> None:
    """Drawn lines for a printmaker, and glints for a painter."""
    along = np.linspace(-1, 1, 12)
    waves = points(along, 0.05 * np.sin(4 * along + scene.rng.uniform(0, 6, (len(places), 1))))
    width, paint = (0.0022, roles.WATER(-1.3)) if scene.is_print else (0.005, roles.CLOUD(0, 0.3))
    scene.line(places[:, None] + reaches[:, None, None] * waves, width / scene.size * taper(12), paint)


@thing("wave")
def breaker(scene: SceneBuilder, level: float, height: float, haze: float) -> None:
    """One row of waves, dark under their crests, that spill foam where they are highest."""
    rng, x, flat, foam = scene.rng, scene.across(), scene.style.flat, roles.SNOW()
    phase = x / (height * scene.between(2.0, 2.8)) + 0.9 * wander(rng, x, 9 * height, 2) + scene.between(0, 3)
    swell = (1 - np.sqrt(np.sin(phase) ** 2 + 0.04)).clip(0) * (0.85 + 0.5 * wander(rng, x, 1.1, 1))
    crest = points(x + 0.7 * height * swell**2, level - height * swell + 0.04 * (x / scene.width - 0.5))
    crest[0, 0] = x[0]  # however the crests lean, the row spans the canvas
    trough, levels = roles.WATER(0.6, haze + 0.15, variety=1), (level - 0.5 * height, level + 1.1 * height)
    scene.fill(under(crest), roles.WATER(-1.0, haze), trough, levels, angle=-0.15)
    for drop in height * np.linspace(0.2, 0.8, 3):
        widths = 0.07 * height * wander(rng, x, 4 * height, 2).clip(0) + 0.0012 * flat
        scene.line(crest + drop * points(-swell, 0.5 + 0.8 * swell), widths, foam(-0.3, 0.2))
    scene.line(crest, 0.3 * height * (swell - 0.12).clip(0) * (1 - 0.6 * flat), foam(0.1))
    spilling = rng.choice(crest[swell >= 0.3 * swell.max()], scene.several(90, 130))
    fall = rng.random((len(spilling), 1)) ** 2
    radii = height * (0.11 - 0.08 * fall) * (1.6, 0.45 + 0.5 * flat)
    scene.fill(blobs(rng, spilling + height * fall * (0.25, 0.55), radii, 0.4), foam(0.5), foam(-0.5), angle=0.5)


@placed("boat", 0.6)
def boat(scene: SceneBuilder) -> None:
    cloth = (roles.SNOW if scene.chance(0.88) else roles.ROOF)(0.2)
    wood, first = (roles.BARK if scene.chance(0.75) else roles.ROOF)(), len(scene.shapes)
    if scene.is_print:  # a looser brush would only bead so thin a mast
        scene.ink(points(0, (0, -1.04)), 0.016)
        scene.fill(enclosed(*SQUARE), cloth(0.3), cloth(-0.2))
        scene.ink(np.linspace(*SQUARE, 5)[1:-1], 0.009)
    else:
        scene.glow((0, 0.45), (0.25, 0.6), cloth(-0.2), 0.55)
        scene.glow((0, 0.04), (0.6, 0.12), wood(-0.5))
        scene.fill(SAIL, cloth(0.5), cloth(-0.3), angle=UPRIGHT)
        scene.fill(SAIL * (-0.85, 0.86) + (0.04, -0.02), cloth(-0.1), cloth(-0.7), angle=UPRIGHT)
    scene.fill(HULL, wood(0.7), wood(-0.5))
    _ripples(scene, points(0, (0.02, 0.09)), np.array([0.55, 0.62]))
    scene.move(first, 0, points(scene.between(0.6, 1.1), 1))  # some are seen nearly end on


def fleet(scene: SceneBuilder, shore: float, count: int, nearest: float = 0.55, left: float = 0.52) -> None:
    """Boats to the right of this share of the width. The nearest is well the largest."""
    count = min(count, int((0.92 - left) * scene.width / (0.05 + 0.16 * nearest)) + 1)
    for x, rank in scene.scattered(count):
        near = nearest * scene.between(0.65, 1) * rank**1.3
        y = shore + (1 - shore) * near + 0.012
        boat(scene, left * scene.width + (0.9 - left) * x, y, (0.07 + 0.5 * near) * scene.unit)
