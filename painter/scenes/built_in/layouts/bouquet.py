"""A still life of flowers or fruit."""

import numpy as np

from painter.model.scene import MARGIN
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, thing
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import flowers
from painter.scenes.built_in.motifs.tableware import dish, heap, vessel
from painter.scenes.geometry import (
    UPRIGHT,
    band,
    bearing,
    blobs,
    curve,
    in_disc,
    lengths,
    points,
    polar,
    taper,
    under,
    wander,
)

# The outline of a cloth on the table, from its left around the back. 1 is the table's front edge.
CLOTH = points(
    [-1.02, -1.12, -0.86, -0.8, -0.35, 0.1, 0.62, 0.84, 1.05, 0.92],
    [1, 0.62, 0.45, 0.14, 0.03, 0.13, 0.06, 0.36, 0.6, 1],
)


def draw(scene: SceneBuilder) -> None:
    (_of_flowers if scene.chance(0.65) else _of_fruit)(scene, scene.somewhere(0.43, 0.57), min(scene.width / 1.05, 1))


def _of_flowers(scene: SceneBuilder, middle: float, unit: float) -> None:
    table, foot, height = scene.between(0.6, 0.8), scene.between(0.87, 0.94), scene.between(0.2, 0.4) * unit**0.5
    middle -= scene.between(0, 0.16) * max(scene.width - 0.7, 0)
    scene.focus = middle + 0.15 * scene.light, 0.42
    _room(scene, table, 1)
    if scene.chance(0.5):
        _cloth(scene, table, middle, 1)
    vessel(scene, middle, foot, height)
    across = min(scene.between(0.36, 0.56), 0.88 * min(middle, scene.width - middle))
    _flowers(scene, middle, foot - height, across, min(0.49 * (foot - height), 0.34))
    if scene.chance(0.55):
        heap(scene, middle + 0.33 * unit, foot - 0.015, 0.047 * unit, scene.whole(1, 4))
    else:
        _fallen(scene, middle + 0.24 * unit, foot, 0.045 * unit)


def _of_fruit(scene: SceneBuilder, middle: float, unit: float) -> None:
    table, front = scene.between(0.42, 0.56), min(scene.between(0.84, 1.05), 1)
    scene.focus = middle, table + 0.1
    _room(scene, table, front)
    _cloth(scene, table, middle - 0.1, front)
    back, near = table + 0.3 * (front - table), min(front, 0.94) - 0.085
    if scene.chance(0.45):
        vessel(scene, middle + 0.06, back - 0.04, min(0.46, back - 0.1) * unit**0.5, bottle=True)
    jug, height = middle + 0.3 * unit, scene.between(0.26, 0.38) * unit
    vessel(scene, jug, back, height)
    if scene.chance(0.4):
        _flowers(scene, jug, back - height, 0.18 * unit, min(0.16, 0.46 * (back - height)))
    dish(scene, middle - 0.21 * unit, back + 0.06, scene.between(0.21, 0.28) * unit, stem=scene.pick(0, 0, 0.45, 0.65))
    heap(scene, middle + scene.between(0.1, 0.26) * unit, near, 0.062 * unit, scene.whole(3, 7))
    heap(scene, middle - scene.between(0.3, 0.42) * unit, near + 0.01, 0.06 * unit, scene.whole(1, 4))


def _room(scene: SceneBuilder, table: float, front: float) -> None:
    """A wall, perhaps with a curtain, and a table that lies between these two levels."""
    scene.begin("wall")
    scene.air, lit = roles.BACKDROP(), scene.width * (0.5 + 0.5 * scene.light)
    shade, along = roles.BACKDROP(-0.6, variety=1), ((lit, 0.1), (scene.width - lit, 0.6))
    scene.fill(scene.below(), scene.air(0.5), shade, along, angle=scene.between(-1.5, -0.9))
    scene.dapple(5, (0, table), (0.25, 0.3), roles.ANY(0, 0.3), roles.ANY(0, 0.3, variety=1), shade)
    if scene.chance(0.45):
        scene.begin("curtain")
        drape, down = roles.BACKDROP(variety=2), np.linspace(-MARGIN, 1 + MARGIN, 30)
        for inset in np.linspace(scene.somewhere(0.2, 0.3), 0.04, 5):
            edge = points(inset * (1.15 - 0.55 * down) + 0.012 * wander(scene.rng, down, 0.7, 2), down)
            fold = np.concatenate([edge, points(-MARGIN, down[[-1, 0]])])
            scene.fill(fold, drape(0.4), drape(-0.8), (edge[15], edge[15] - (0.06, 0.015)), angle=UPRIGHT)
    scene.begin("table")
    out = scene.across() / scene.width - 0.5
    edge = points(scene.across(), table + scene.between(-0.03, 0.03) * out + 0.5 * scene.chance(0.4) * out**2)
    scene.fill(under(edge), roles.WOOD(-0.4), roles.WOOD(0.4))
    if front < 1:
        scene.fill(scene.below(front), roles.WOOD(-0.9), roles.WOOD(-2), (front + 0.02, front + 0.05))


@thing("cloth")
def _cloth(scene: SceneBuilder, table: float, middle: float, front: float) -> None:
    """Rumpled linen, which hangs in points over the front of the table."""
    rng, reach, depth = scene.rng, min(scene.between(0.42, 0.55), 0.46 * scene.width), front - table
    laid = rng.normal(CLOTH, (0.06, 0.03)) * (reach, depth) + (middle, table)
    hem = np.linspace(laid[-1], laid[0], 7)[1:-1] + points(0, rng.uniform(0.5, 1.3, 5) * (0.06, 0.2, 0.07, 0.16, 0.05))
    scene.model(curve(np.concatenate([laid, hem, laid[:1]]), 8), roles.CLOTH(0.5), roles.CLOTH(-0.4), 0.3, angle=0.3)
    scene.dapple(6, (table, 1.1), (0.22, 0.05), roles.DISTANCE(0.8))
    for start in np.concatenate([hem, rng.permutation(laid)[:7]]):
        run = (rng.normal((middle, table + 0.6 * depth), (0.45 * reach, 0)) - start) * scene.between(0.4, 0.75)
        crease = curve([start, rng.normal(start + run / 2, 0.014), start + run], 8)
        fold = band(crease, scene.between(0.02, 0.045) * taper(len(crease), 0))
        scene.fill(fold + (-0.006 * scene.light, 0.007), roles.CLOTH(-0.9), outline=0, angle=bearing(run))
        scene.fill(fold, roles.CLOTH(0.8), roles.CLOTH(), (start, start + run), outline=0, angle=bearing(run))


@thing("flowers")
def _fallen(scene: SceneBuilder, x: float, y: float, radius: float) -> None:
    """One flower that lies on the table."""
    scene.shadow(x + radius, y + 0.025, 2.4 * radius)
    stem = curve([(0, 0), (1.8, 0.3), (3.8, -0.1)]) * radius + (x, y)
    scene.line(stem, 0.006, roles.LEAVES(-0.3))
    flowers.leaves(scene, stem[[9, 14]], np.array([-0.6, 0.5]), 1.3 * radius)
    flowers.rose(scene, x, y - 0.01, radius, paint=flowers.PETALS[1])


@thing("flowers")
def _flowers(scene: SceneBuilder, x: float, lip: float, across: float, down: float) -> None:
    """A bunch with these radii, above the lip of a vase: leaves, then sprays, and then the large heads."""
    rng, radii, scale = scene.rng, np.array([across, down]), np.sqrt(across * down)
    heart = points(x + across * scene.between(-0.15, 0.15), lip - 0.72 * down)
    scene.fill(blobs(rng, [heart], 0.7 * radii, 0.3, 11), roles.LEAVES(-0.4), roles.LEAVES(-1.2), outline=0)
    spokes = in_disc(rng, 46)
    roots = heart + 0.77 * radii * spokes / np.sqrt(lengths(spokes))[:, None]
    flowers.leaves(scene, roots, rng.normal(bearing(spokes), 0.5), 0.33 * scale)
    for tip in heart + polar(rng.uniform(0.85, 1.05, 7), rng.uniform(-3.2, 0.1, 7)) * radii:
        stem = curve([(x, lip), (heart + tip) / 2 - (0, 0.1 * down), tip], 10)
        scene.line(stem, 0.004, roles.LEAVES(-0.3))
        flowers.drift(
            scene, rng.normal(stem[-6:].repeat(2, 0), 0.035 * scale), 0.034 * scale, scene.pick(*flowers.PETALS)
        )
    count = max(int(scene.whole(13, 40) * min(scale / 0.3, 1)), 3)
    kinds = [scene.pick(flowers.rose, flowers.daisy, flowers.truss, odds=(0.45, 0.35, 0.2)) for _ in range(2)]
    for out in in_disc(rng, count)[::-1]:
        variety, place = scene.pick(0, 1, 2, 3, odds=(0.38, 0.24, 0.28, 0.1)), heart + 0.83 * radii * out
        radius = scale * scene.between(0.72, 1.15) / count**0.5 * (1.1 - 0.3 * lengths(out))
        if not scene.is_print:  # each head shades its neighbors, which keeps them apart
            scene.glow(place + (0, 0.2 * radius), 1.55 * radius, roles.LEAVES(-1.0), 1.3)
        tone = 0.3 * scene.light * out[0] - 0.2 * out[1] + scene.between(-0.2, 0.2)
        kinds[variety % 2](scene, *place, radius, paint=flowers.PETALS[variety](tone))


LAYOUT = BuiltInLayout(draw)
