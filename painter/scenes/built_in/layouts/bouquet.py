"""A still life of flowers or fruit."""

import numpy as np

from painter.model.scene import MARGIN
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, thing
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import flowers
from painter.scenes.built_in.motifs.tableware import dish, heap, vessel
from painter.scenes.geometry import (
    TAU,
    UPRIGHT,
    bearing,
    blades,
    blobs,
    curve,
    in_disc,
    lengths,
    points,
    polar,
    steps,
    taper,
    under,
    wander,
)

DEPTH = 0.42  # of the table, from its back edge to its front


def draw(scene: SceneBuilder) -> None:
    """Flowers stand near the middle of a low table. A higher one has fruit, and its vase stands aside."""
    fruit, middle, unit = scene.chance(0.38), scene.somewhere(0.45, 0.55), min(scene.width / 1.05, 1)
    table = scene.between(0.44, 0.56) if fruit else scene.between(0.72, 0.8)
    x, foot = middle + unit * (0.28 if fruit else -0.04), table + scene.between(0.13, 0.17)
    height = scene.between(0.22, 0.34) * (1 + 0.15 * fruit) * unit**0.7
    scene.focus = middle, table - 0.1
    _room(scene, table)
    if fruit or scene.chance(0.5):
        _cloth(scene, table, middle - 0.08 * unit)
    if fruit and scene.chance(0.45):
        vessel(scene, middle + 0.06 * unit, foot - 0.05, 1.3 * height, bottle=True)
    vessel(scene, x, foot, height)
    if not fruit or scene.chance(0.4):
        down = min(0.49 * (foot - height), 0.34)
        _flowers(scene, x, foot - height, min(down * scene.between(1.25, 1.75), 0.88 * min(x, scene.width - x)), down)
    if fruit:
        stem = scene.pick(0, 0, 0.45, 0.65)
        dish(scene, middle - 0.21 * unit, foot + 0.04, scene.between(0.21, 0.28) * unit, stem=stem)
    for aside in (-0.36, 0.18) if fruit else (0.3,):
        heap(scene, middle + aside * unit, min(table + 0.32, 0.91), 0.056 * unit, scene.whole(1, 4) + 2 * fruit)


def _room(scene: SceneBuilder, table: float) -> None:
    """A wall, perhaps with a curtain, and a table whose back edge is at this level."""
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
    edge = scene.swell(table + 0.5 * scene.chance(0.4) * (scene.across() / scene.width - 0.5) ** 2, 0.01, 5, 1)
    scene.fill(under(edge), roles.WOOD(-0.4), roles.WOOD(0.4))
    scene.fill(scene.below(min(table + DEPTH, 1)), roles.WOOD(-1), roles.WOOD(-2))


@thing("cloth")
def _cloth(scene: SceneBuilder, table: float, middle: float) -> None:
    """Rumpled linen, which hangs in points over the front of the table."""
    rng, reach = scene.rng, min(scene.between(0.42, 0.55), 0.46 * scene.width)
    center = points(middle, table + 0.7 * DEPTH)
    rim = center + polar(rng.uniform(0.85, 1.12, 15), TAU * steps(15)) * (reach, 0.6 * DEPTH)
    scene.model(curve(rim, 8), roles.CLOTH(0.5), roles.CLOTH(-0.4), 0.3, angle=0.3)
    scene.dapple(6, (table, 1.1), (0.22, 0.05), roles.DISTANCE(0.8, 0.2))
    for start in rim:
        run = (rng.normal(center, (0.4 * reach, 0)) - start) * scene.between(0.4, 0.75)
        crease = curve([start, rng.normal(start + run / 2, 0.014), start + run], 8)
        widths = scene.between(0.02, 0.045) * taper(len(crease))
        scene.line(crease + (-0.006 * scene.light, 0.007), widths, roles.CLOTH(-0.8))
        scene.line(crease, widths, roles.CLOTH(0.5))


@thing("flowers")
def _flowers(scene: SceneBuilder, x: float, lip: float, across: float, down: float) -> None:
    """A bunch with these radii, above the lip of a vase: leaves, then sprays, and then the large heads."""
    rng, radii, scale = scene.rng, np.array([across, down]), np.sqrt(across * down)
    heart = points(x + across * scene.between(-0.15, 0.15), lip - 0.72 * down)
    scene.fill(blobs(rng, [heart], 0.7 * radii, 0.3, 11), roles.LEAVES(-0.4), roles.LEAVES(-1.2), outline=0)
    spokes = in_disc(rng, 46)
    roots = heart + 0.77 * radii * spokes / np.sqrt(lengths(spokes))[:, None]
    for leaf in blades(rng, roots, rng.normal(bearing(spokes), 0.5), 0.33 * scale, 0.36):
        green = roles.LEAVES(scene.between(-0.7, 0.5))
        scene.model(leaf, green(0.5), green(-0.5), angle=bearing(leaf[8] - leaf[0]))
    for tip in heart + polar(rng.uniform(0.85, 1.05, 7), rng.uniform(-3.2, 0.1, 7)) * radii:
        stem = curve([(x, lip), (heart + tip) / 2 - (0, 0.1 * down), tip], 10)
        scene.line(stem, 0.004, roles.LEAVES(-0.3))
        flowers.drift(
            scene, rng.normal(stem[-6:].repeat(2, 0), 0.035 * scale), 0.034 * scale, scene.pick(*flowers.PETALS)
        )
    count = 3 + int(scene.between(33, 110) * scale)
    kinds = [scene.pick(flowers.rose, flowers.daisy, flowers.truss, odds=(0.45, 0.35, 0.2)) for _ in range(2)]
    for out in in_disc(rng, count)[::-1]:
        variety, place = scene.pick(0, 1, 2, 3, odds=(0.38, 0.24, 0.28, 0.1)), heart + 0.83 * radii * out
        radius = scale * scene.between(0.72, 1.15) / count**0.5 * (1.1 - 0.3 * lengths(out))
        if not scene.is_print:  # each head shades its neighbors, which keeps them apart
            scene.glow(place + (0, 0.2 * radius), 1.55 * radius, roles.LEAVES(-1.0), 1.3)
        tone = 0.3 * scene.light * out[0] - 0.2 * out[1] + scene.between(-0.2, 0.2)
        kinds[variety % 2](scene, *place, radius, paint=flowers.PETALS[variety](tone))


LAYOUT = BuiltInLayout(draw)
