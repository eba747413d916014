"""A still life of flowers or fruit."""

import math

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
    middle = scene.width * scene.between(0.43, 0.57)
    side, unit = scene.side(), min(scene.width / 1.05, 1)
    (_of_flowers if scene.chance(0.65) else _of_fruit)(scene, middle, side, unit)


def _of_flowers(scene: SceneBuilder, middle: float, side: int, unit: float) -> None:
    table, foot, height = scene.between(0.6, 0.8), scene.between(0.87, 0.94), scene.between(0.2, 0.4) * unit**0.5
    middle -= side * scene.between(0, 0.16) * max(scene.width - 0.7, 0)
    scene.focus = middle + 0.15 * scene.light, 0.42
    _room(scene, table, middle, 2)
    if scene.chance(0.5):
        _cloth(scene, table, middle, 1.0)
    vessel(scene, middle, foot, height)
    across = min(scene.between(0.36, 0.56), 0.88 * min(middle, scene.width - middle))
    _flowers(scene, middle, foot - height, across, min(0.49 * (foot - height), 0.34))
    if scene.chance(0.55):
        heap(scene, middle + side * 0.33 * unit, foot - 0.015, 0.047 * unit, scene.whole(1, 4))
    else:
        _fallen(scene, middle + side * 0.24 * unit, foot + 0.005, side, unit)


def _of_fruit(scene: SceneBuilder, middle: float, side: int, unit: float) -> None:
    table = scene.between(0.42, 0.56)
    front = scene.between(0.84, 0.9) if scene.chance(0.65) else 1.0
    scene.focus = middle, table + 0.1
    _room(scene, table, middle, front)
    _cloth(scene, table, middle - side * 0.1, front)
    back, near = table + 0.3 * (front - table), min(front, 0.94) - 0.085
    if scene.chance(0.45):
        vessel(
            scene,
            middle + side * scene.between(0.03, 0.1),
            back - 0.04,
            min(scene.between(0.42, 0.5), back - 0.1) * unit**0.5,
            bottle=True,
        )
    jug, height = middle + side * 0.3 * unit, scene.between(0.26, 0.38) * unit
    vessel(scene, jug, back, height)
    if scene.chance(0.4):
        _flowers(scene, jug, back - height, 0.18 * unit, min(0.16, 0.46 * (back - height)))
    if scene.chance(0.5):
        dish(scene, middle - side * 0.24 * unit, back + 0.04, 0.22 * unit, scene.between(0.4, 0.7))
    else:
        dish(scene, middle - side * 0.17 * unit, back + 0.07, scene.between(0.24, 0.29) * unit)
    heap(scene, middle + side * scene.between(0.1, 0.26) * unit, near, 0.062 * unit, scene.whole(3, 7))
    heap(scene, middle - side * scene.between(0.3, 0.42) * unit, near + 0.01, 0.06 * unit, scene.whole(1, 4))


@thing("flowers")
def _fallen(scene: SceneBuilder, x: float, y: float, side: int, unit: float) -> None:
    """One flower that lies on the table, with its stem and its shadow."""
    green = scene.pigment(roles.LEAVES)
    scene.glow((x + side * 0.04, y + 0.025, 0.15 * unit, 0.035), scene.key(0.3), 0.7)
    stem = curve(np.array([(0, 0), (0.08, 0.012), (0.17, -0.005)]) * (side * unit, 1) + (x, y))
    scene.fill(band(stem, 0.006), green(-0.3), size=0.6)
    flowers.leaves(scene, stem[[9, 14]], UPRIGHT - side * np.array([2.2, 1.1]), 0.06 * unit, green)
    flowers.rose(scene, x, y - 0.01, 0.045 * unit, flowers.petals(scene, 1))


def _room(scene: SceneBuilder, table: float, middle: float, front: float) -> None:
    scene.begin("wall")
    wall, other = scene.pigment(roles.BACKDROP), scene.pigment(roles.BACKDROP, 1)
    scene.air = wall
    lit = scene.off_center(0.5 * scene.light)
    scene.fill(
        scene.below(),
        wall(0.5),
        other(-0.5),
        (lit, 0.1, scene.width - lit, 0.6),
        angle=scene.between(-1.5, -0.9),
        size=1.3,
        mottle=0.26,
    )
    scene.glow((middle - 0.22 * scene.light, table - 0.18, 0.4, 0.4), other(-1.0), 0.55 * (1 - scene.style.flat) + 0.01)
    for _ in range(scene.several(5, 9) * (not scene.style.is_print)):
        stain = scene.rng.uniform((0, 0, 0.15, 0.2), (scene.width, table, 0.35, 0.4))
        scene.glow(stain, scene.pigment(roles.ANY, scene.whole(2))(scene.between(-0.6, 0.6)), 0.45)
    if scene.chance(0.45):
        scene.begin("curtain")
        drape, down = scene.pigment(roles.BACKDROP, 2), np.linspace(-MARGIN, 1 + MARGIN, 30)
        for inset in np.linspace(scene.between(0.2, 0.3), 0.03, 5) * scene.width:
            x = inset * (1.15 - 0.55 * down) + 0.012 * wander(scene.rng, down, 0.7, 2)
            fold = np.concatenate([points(x, down), [(-MARGIN, down[-1]), (-MARGIN, -MARGIN)]])
            span = np.array([(x[15], down[15]), (x[15] - 0.06, down[15] - 0.015)])
            fold, span = (scene.from_side(-scene.light, shape) for shape in (fold, span))
            scene.fill(fold, drape(0.4), drape(-0.8), span.ravel(), angle=UPRIGHT, outline=0.8)
    scene.begin("table")
    wood, x = scene.pigment(roles.WOOD), scene.across()
    edge = (
        table
        + scene.between(-0.03, 0.03) * (x / scene.width - 0.5)
        + scene.chance(0.4) * 0.5 * np.square((x - middle) / scene.width)
    )
    scene.fill(under(points(x, edge)), wood(-0.4), wood(0.4), (table, 1), size=1.15, mottle=0.2, outline=1.2)
    if front < 1:
        scene.fill(scene.below(front), wood(-0.9), wood(-1.3), (front, front + 0.04), outline=1)
        scene.fill(scene.below(front + 0.035), wood(-2), wood(-1.2), (front, 1.05), size=1.2)


@thing("cloth")
def _cloth(scene: SceneBuilder, table: float, middle: float, front: float) -> None:
    """Rumpled linen in flat facets, which hangs in points over the front of the table."""
    rng, linen = scene.rng, scene.pigment(roles.CLOTH)
    reach, depth = min(scene.between(0.42, 0.55), 0.46 * scene.width), front - table
    unsettled = rng.normal(0, 0.06, CLOTH.shape) * (1, 0) + rng.normal(0, 0.04, CLOTH.shape) * (CLOTH[:, 1:] < 1)
    laid = (CLOTH + unsettled) * (reach, depth) + (middle, table)
    hem = points(
        np.linspace(laid[-1, 0], laid[0, 0], 7)[1:-1], front + rng.uniform(0.5, 1.3, 5) * (0.06, 0.2, 0.07, 0.16, 0.05)
    )
    outline = curve(np.concatenate([laid, hem, laid[:1]]), 8)
    lit = (middle + scene.light * reach, table, middle - scene.light * reach, 1)
    first = scene.fill(outline, linen(0.5), linen(-0.3), lit, angle=0.3, mottle=0.3, outline=1)
    shade = scene.pigment(roles.DISTANCE)
    for start in np.concatenate([hem, rng.permutation(laid)[:7]]):
        end = start + (np.array([middle + rng.normal(0, 0.45 * reach), table + 0.6 * depth]) - start) * scene.between(
            0.4, 0.75
        )
        crease = curve([start, (start + end) / 2 + rng.normal(0, 0.014, 2), end], 8)
        angle = bearing(end - start)
        scene.glow((*crease[7], 0.65 * math.dist(start, end), 0.045), shade(-0.1), 0.45, first, angle)
        fold = band(crease, scene.between(0.02, 0.045) * taper(len(crease), 0.5))
        scene.fill(fold, linen(0.8), linen(0.0), (*start, *end), angle=angle, outline=0.6)
    scene.glow((middle, front + 0.16, 2 * reach, 0.16), shade(-0.5), 0.35, first)


@thing("flowers")
def _flowers(scene: SceneBuilder, x: float, lip: float, across: float, down: float) -> None:
    rng, green = scene.rng, scene.pigment(roles.LEAVES)
    heart, scale = np.array([x + across * scene.between(-0.15, 0.15), lip - 0.72 * down]), np.sqrt(across * down)
    scene.fill(
        blobs(rng, [heart], (0.68 * across, 0.72 * down), 0.3, 11),
        green(-1.2),
        green(-0.3),
        around=(x, lip, across, 2 * down),
        size=0.8,
    )
    spokes = in_disc(rng, 46)
    spokes *= lengths(spokes)[:, None] ** -0.5
    flowers.leaves(
        scene,
        heart + spokes * (0.78 * across, 0.76 * down),
        bearing(spokes) + rng.normal(0, 0.5, 46),
        0.33 * scale,
        green,
    )
    for angle in rng.uniform(-3.2, 0.1, 7):
        tip = heart + scene.between(0.85, 1.0) * polar(1, angle) * (across, down)
        stem = curve([(x, lip), (heart + tip) / 2 - (0, 0.1 * down), tip], 10)
        scene.fill(band(stem, 0.004), green(-0.3), size=0.6)
        flowers.drift(
            scene,
            stem[-6:].repeat(2, 0) + rng.normal(0, 0.035 * scale, (12, 2)),
            0.034 * scale,
            flowers.petals(scene, scene.whole(4)),
        )
    count = max(int(scene.whole(13, 40) * min(scale / 0.3, 1)), 3)
    kinds = rng.choice(3, 2, p=(0.45, 0.35, 0.2))
    for u, v in in_disc(rng, count)[::-1]:
        variety = scene.pick(0, 1, 2, 3, odds=(0.38, 0.24, 0.28, 0.1))
        left, top = heart + (0.86 * across * u, 0.8 * down * v)
        radius = scale * scene.between(0.72, 1.15) / count**0.5 * (1.1 - 0.3 * np.hypot(u, v))
        paint = flowers.petals(scene, variety)(0.3 * scene.light * u - 0.2 * v + scene.between(-0.2, 0.2))
        kind = kinds[variety % 2]
        if not scene.style.is_print:  # each head shades its neighbors, which keeps them apart
            scene.glow((left, top + 0.2 * radius, 1.55 * radius, 1.55 * radius), green(-1.0), 1.3)
        if kind == 1:
            flowers.daisy(
                scene, left, top, 1.15 * radius, paint, scene.pigment(roles.FRUIT if variety == 0 else roles.BARK)
            )
        else:
            (flowers.truss if kind else flowers.rose)(scene, left, top, radius, paint)


LAYOUT = BuiltInLayout(draw)
