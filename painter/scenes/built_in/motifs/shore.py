"""Water, and what is on and beside it: waves, boats and shores."""

import numpy as np

from painter.base.arrays import Array
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, placed, thing
from painter.scenes.built_in.motifs import land, trees
from painter.scenes.built_in.motifs.buildings import populate
from painter.scenes.geometry import UPRIGHT, blobs, curve, enclosed, level_at, points, taper, under, wander

# A boat faces right, and its mast is 1 tall. A printmaker's has one square sail, between these two edges.
HULL = np.concatenate([curve([(-0.5, -0.12), (0, -0.08), (0.62, -0.17)], 6), [(0.42, 0), (-0.45, 0)]])
JIB = np.concatenate([curve([(0.03, -0.88), (0.27, -0.5), (0.42, -0.15)], 6), [(0.03, -0.14)]])
LEECHES = [(0, -0.8), (-0.3, -1), (-0.46, -0.15)], [(0, -1), (-0.28, -0.6), (-0.44, -0.15)]
SQUARE = curve([(-0.22, -0.98), (-0.17, -0.55), (-0.27, -0.2)]), curve([(0.24, -0.96), (0.34, -0.55), (0.24, -0.22)])


def sea(scene: SceneBuilder, shore: float, mirror: float, ripples: int = 0, shape: list[Array] | None = None) -> None:
    """Water from this level down, in all the canvas or in a `shape`, with about this many ripples."""
    scene.begin("water")
    rng, depth, shape = scene.rng, 1 - shore, shape or [scene.below(shore)]
    if scene.is_print:
        scene.fill(shape, roles.WATER(-0.9), roles.WATER(0.5, 0.75), (shore, shore + 0.4 * depth), outline=0)
        scene.glow(
            (scene.width / 2, 1.04), (9 * scene.width, 0.62 * depth), roles.WATER(-0.5), 1.3, scene.things[-1].first
        )
    else:
        scene.fill(shape, roles.WATER(0.25, 0.2), roles.WATER(-0.45), (shore, 1), mirror=mirror, mottle=0.2)
        scene.dapple(14, (shore, 1), (0.24, 0.01), scene.air(0.3), roles.WATER(-0.3, variety=1))
    near = rng.uniform(0.15, 1, scene.several(0.5 * ripples, 1.4 * ripples)) ** 1.3
    x = rng.normal(rng.choice(rng.uniform(0, scene.width, 5), len(near)), 0.12)
    _ripples(scene, points(x, shore + depth * near), 0.012 + 0.06 * near)


def _ripples(scene: SceneBuilder, places: Array, reaches: Array) -> None:
    """Drawn lines for a printmaker, and glints for a painter."""
    along = np.linspace(-1, 1, 12)
    waves = points(along, 0.05 * np.sin(4 * along + scene.rng.uniform(0, 6, (len(places), 1))))
    width, paint = (0.0022, roles.WATER(-1.3)) if scene.is_print else (0.005, roles.CLOUD(0, 0.3))
    scene.line(places[:, None] + reaches[:, None, None] * waves, width / scene.size * taper(12, 0), paint)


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
    spilling = np.flatnonzero(swell >= min(0.36, swell.max()))
    places = rng.choice(spilling, min(int(len(spilling) * 0.035 / height) + 8, 150))
    fall = np.sort(rng.random(len(places)) ** 2)[:, None]
    radii = height * (0.17 - 0.12 * fall) * rng.uniform(0.6, 1.2, fall.shape) * (1.4, 0.3 + 0.7 * flat)
    spray = blobs(rng, crest[places] + height * (fall + 0.05) * (0.25, 0.55), radii, 0.4, 7)
    scene.fill(spray, foam(0.5), foam(-0.5), angle=0.5)


@placed("boat", 0.6)
def boat(scene: SceneBuilder) -> None:
    cloth = (roles.SNOW if scene.chance(0.88) else roles.ROOF)(0.2)
    wood, first = (roles.BARK if scene.chance(0.75) else roles.ROOF)(), len(scene.shapes)
    if scene.style.cuts_out:  # a looser brush would only bead so thin a line
        scene.ink([(0.02, -0.05), (0, -1.04)], max(0.014 * scene.size, 0.0012))
    if scene.is_print:
        scene.fill(enclosed(*SQUARE), cloth(0.3), cloth(-0.2))
        if scene.size > 0.05:
            scene.ink(np.linspace(*SQUARE, 5)[1:-1], 0.0009)
    else:
        scene.glow((0, 0.45), (0.25, 0.6), cloth(-0.2), 0.55)
        scene.glow((0, 0.04), (0.6, 0.12), wood(-0.5))
        mainsail = np.concatenate([curve(scene.pick(*LEECHES), 6), [(0.02, -0.1)]])
        scene.fill(mainsail, cloth(0.5), cloth(-0.3), angle=UPRIGHT)
        scene.fill(JIB, cloth(-0.1), cloth(-0.7), angle=UPRIGHT)
    scene.fill(HULL * (1, 1 + 0.5 * scene.is_print), wood(0.7), wood(-0.5))
    _ripples(scene, points(0, (0.02, 0.09)), np.array([0.55, 0.62]))
    scene.move(first, 0, points(scene.between(0.6, 1.1), 1))  # some are seen nearly end on


def fleet(scene: SceneBuilder, shore: float, count: int, nearest: float = 0.55, left: float = 0.52) -> None:
    """Boats to the right of this share of the width. Each has its own stretch, and the nearest is well the largest."""
    count = min(count, int((0.92 - left) * scene.width / (0.05 + 0.16 * nearest)) + 1)
    distances = nearest * scene.between(0.6, 1) * 0.5 ** np.arange(count)[::-1]
    for stretch, near in zip(scene.rng.permutation(count), distances, strict=True):
        x = scene.width * (left + (0.92 - left) * (stretch + scene.between(0.35, 0.65)) / count)
        boat(scene, x, shore + (1 - shore) * near + 0.012, (0.07 + 0.5 * near) * scene.unit)


def island(scene: SceneBuilder, x: float, level: float, reach: float, scale: float) -> None:
    """A low bar of sand, with a row of trees and a few roofs."""
    scene.begin("shore")
    scene.fill(blobs(scene.rng, [(x, level)], (reach, 0.22 * scale), 0.15, 5), roles.EARTH(-0.3), roles.ROAD())
    spread = scene.rng.uniform(-1, 1, (scene.whole(8, 15), 2)) * (0.75 * reach, 0.06 * scale)
    populate(scene, spread + (x, level), scale, houses=0.3)


def near_shore(scene: SceneBuilder, top: float, village: bool = False) -> None:
    """A bank at the left, with reeds and bushes, and perhaps a tree that frames the view."""
    rng = scene.rng
    edge = land.bank(scene, top, scene.somewhere(0.9, 1.3) if village else scene.somewhere(0.4, 0.7))
    trees.tree_line(scene, edge, 0.045, 0)
    land.grass(scene, rng.choice(edge, scene.several(8, 20)) + (0, 0.03), 0.035 if village else 0.065)
    x = rng.uniform(0, 0.8 * edge[-1, 0], scene.several(16, 34) if village else scene.several(3, 6))
    y = 1.03 - (1.01 - level_at(edge, x)) * (1 - rng.random(len(x)) ** 1.4)
    populate(scene, points(x, y), (0.1 + 0.38 * (y - top)) * scene.unit, 0.42 * village, 0.5 - 0.3 * scene.style.flat)
    if scene.chance(0.55):
        trees.species(scene)[0](scene, scene.somewhere(0.04, 0.2), 1.02, scene.between(0.5, 0.8) * scene.unit)
