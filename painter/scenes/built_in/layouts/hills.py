"""Fields, roads, farms and trees under a wide sky."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter

import numpy as np

from painter.base.arrays import Array
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import Paint, SceneBuilder, thing
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import flowers, land, trees
from painter.scenes.built_in.motifs.buildings import haystack, house
from painter.scenes.built_in.motifs.sky import sky
from painter.scenes.geometry import UPRIGHT, band, in_disc, level_at, points, wander

BUILT = 0.25  # a motif of a smaller size is a house or a haystack, and is wider for its height than a tree
Standing = list[tuple[float, Callable[[], None]]]  # each thing, and the level of its foot


def draw(scene: SceneBuilder) -> None:
    horizon = scene.horizon()
    side = scene.side()
    focus = scene.off_center(side * scene.between(0.08, 0.22))
    scene.focus = focus, horizon + 0.1
    sky(scene, horizon, sun=0.45 * (scene.light != side))  # clear of any mountain at the focus
    if scene.chance(0.35):
        height = min(scene.between(0.16, 0.28), 0.55 * horizon)
        land.mountain(scene, focus, horizon, height, height * scene.between(2.2, 3.2))
    land.far_hills(scene, horizon, scene.between(0.05, 0.13), 2)
    edges = _fields(scene, horizon, focus)
    _foreground(scene, edges[-1])
    way = None
    if scene.chance(0.38):
        role = roles.ROAD if scene.chance(0.75) else roles.WATER
        start, end = (focus, level_at(edges[2], focus)), scene.off_center(side * scene.between(-0.05, 0.45))
        way = land.track(scene, start, end, scene.between(0.25, 0.5) * scene.unit, role)
    for _, stand in sorted(_things(scene, horizon, focus, side, edges, way), key=itemgetter(0)):
        stand()


def _fields(scene: SceneBuilder, horizon: float, focus: float) -> list[Array]:
    """Bands of ground that widen as they near, cut by lines that run to the focus. Gives their far edges."""
    count, rolling = scene.whole(6, 10), scene.between(0.15, 1.0)
    crops = [scene.pigment(role) for role in (roles.MEADOW, roles.FIELD, roles.EARTH)]
    crops += [scene.pigment(roles.MEADOW, 1), scene.pigment(roles.FIELD, 1)]
    edges, crop = [], 0
    for row in range(count):
        scene.begin("field")
        near = (row / count) ** 1.9
        level = horizon + (1 - horizon) * near
        edge = scene.swell(level, rolling * (0.008 + 0.075 * near**0.7), scene.between(1.3, 2.4))
        edge[:, 1] += rolling * near * scene.between(-0.13, 0.13) * (edge[:, 0] / scene.width - 0.5)
        edges.append(edge)
        first = len(scene.shapes)
        haze, depth = 0.45 * (1 - near) ** 4, (1 - horizon) * (((row + 1) / count) ** 1.9 - near)
        cuts = np.sort(scene.rng.integers(10, len(edge) - 10, scene.several(0, 4.5 * (1 - near) ** 2) * (near < 0.25)))
        for cut in (0, *cuts):
            crop = (crop + scene.whole(1, len(crops))) % len(crops)
            x, y = edge[cut]
            run = np.clip((x - focus) / (y - horizon + 0.12), -4, 4) if cut else 0.0
            shape = np.concatenate([edge[cut:], [(edge[-1, 0] + 5, 1.06), (x + run * (1.06 - y), 1.06)]])
            paint, neighbor = crops[crop](scene.between(-0.2, 0.3), haze), crops[(crop + 3) % len(crops)](0, haze)
            standing = near > 0.3 and scene.chance(0.55)
            scene.fill(
                shape,
                paint(0.3),
                neighbor(-0.3) if scene.chance(0.3) else paint(-0.4),
                (level, level + 1.3 * depth),
                angle=scene.between(-1.5, -1.0) if standing else scene.between(-0.15, 0.15),
                size=0.7 + 0.55 * near,
                mottle=0.3,
                outline=0.6,
            )
        for _ in range(scene.several(3, 6) * (not scene.style.is_print)):
            patch = (scene.anywhere(), level + scene.between(0, 1) * depth, 0.08 + 0.25 * near, 0.012 + 0.4 * depth)
            scene.glow(patch, scene.pick(*crops)(scene.between(-0.7, 0.7), haze), 0.75, first)
        if scene.style.is_print and near > 0.1:
            land.stipple(scene, edge, 0.6 * depth, scene.several(20, 60))
        if near > 0.08 and scene.chance(0.17):
            _furrows(scene, edge, horizon, focus, crops[crop](-0.65, haze))
        if row < count - 2 and scene.chance(0.75):
            trees.tree_line(scene, edge, 0.014 + 0.085 * near, haze, scene.between(0.3, 0.65))
    return edges


def _furrows(scene: SceneBuilder, edge: Array, horizon: float, focus: float, paint: Paint) -> None:
    starts = edge[:: max(int(6 + 26 * (edge[:, 1].mean() - horizon)), 4)]
    vanishing = np.array([focus + scene.between(-0.5, 0.5), horizon - 0.1])
    out = np.linspace(1, 3, 14)[:, None]
    lines = vanishing + (starts[:, None] - vanishing) * out
    lines[..., 1] += 0.002 * wander(scene.rng, lines[..., 0].ravel(), 0.1, 1).reshape(lines.shape[:2])
    scene.fill(band(lines, 0.022 * (lines[..., 1] - horizon).clip(0.05)), paint, size=0.75, angle=UPRIGHT)


def _things(
    scene: SceneBuilder, horizon: float, focus: float, side: int, edges: list[Array], way: Array | None
) -> Standing:
    """A farm, a village or a harvest at the focus, with groves about it and perhaps a tree close by."""
    things: Standing = []
    common, rare = trees.species(scene)

    close = scene.between(1.2, 1.55) if scene.chance(0.55) else 1.0
    taken: list[tuple[float, float, float]] = []  # the middle and the reach of each thing

    def add(motif: trees.Tree, x: float, near: float, size: float, crowd: float = 0.0) -> None:
        """It is left out if it would come nearer to another thing than `crowd` times their two reaches."""
        y = max(horizon + (1 - horizon) * near, level_at(edges[0], x) + 0.01)
        scale = (0.14 + near) * scene.unit * scene.between(0.8, 1.2) * close
        scale = min(scale, (y - 0.06) / (1.25 * size))  # the tallest tree keeps its head in the picture
        height, built = size * scale, size < BUILT
        if way is not None and y > way[0, 1]:  # nothing stands in the road
            middle = land.middle_of(way, y)
            x = middle + np.sign(x - middle) * max(abs(x - middle), 0.25 * near + (height if built else 0.03))
        reach = height * (0.8 if built else 0.4)
        x = np.clip(x, 0.5 * reach, scene.width - 0.5 * reach)
        if any(np.hypot(x - u, y - reach - v) < crowd * (reach + other) for u, v, other in taken):
            return
        taken.append((x, y - reach, reach))
        things.append((y, partial(motif, scene, x, y, height, 0.4 * (1 - min(near, 1)) ** 4)))

    subject = scene.pick("farm", "village", "harvest", "avenue", odds=(0.3, 0.35, 0.12, 0.23))
    near = scene.between(0.2, 0.42)
    if subject == "farm":
        for offset in (-1, 0, 1)[: scene.whole(2, 4)]:
            add(
                house,
                focus + 0.19 * offset * scene.unit * close,
                near + scene.between(-0.04, 0.05),
                0.2 - 0.06 * abs(offset),
            )
    elif subject == "village":
        for across, down in in_disc(scene.rng, scene.whole(8, 16)):
            add(house, focus + 0.28 * across * scene.unit * close, near + 0.14 * down, 0.095, 0.45)
        add(partial(house, tall=3.0), focus, near - 0.04, 0.075)
    elif subject == "harvest":
        for step in range(scene.whole(3, 6)):
            add(
                haystack,
                focus - side * 0.22 * step + scene.between(-0.05, 0.05),
                0.58 * 0.62**step,
                0.2 / close**0.5,
                0.7,
            )
        add(house, scene.width - focus, 0.1, 0.12)
    else:
        for far in 0.66 ** np.arange(7):
            add(common, focus - side * (0.72 * far - 0.14) * scene.width**0.5, 0.78 * far, 0.6 / close, 0.35)
        add(house, focus + side * 0.24, 0.2, 0.14)
    if subject != "avenue" and scene.chance(0.7):
        x = scene.off_center(-side * scene.between(0.28, 0.38))
        add(common, x, scene.between(0.7, 0.88), scene.between(0.56, 0.7) / close, 0.6)
        add(common, x + side * 0.14, scene.between(0.5, 0.62), 0.5 / close, 0.5)
    for _ in range(scene.several(4, 7)):
        x, depth = focus + scene.rng.normal(0, 0.33 * scene.width), near * scene.between(0.3, 0.95)
        kind = common if scene.chance(0.6) else rare
        for _ in range(scene.whole(1, 4)):
            add(kind, x + scene.rng.normal(0, 0.05), depth + scene.between(-0.03, 0.02), scene.between(0.3, 0.5), 0.55)
    return things


def _foreground(scene: SceneBuilder, edge: Array) -> None:
    rng, top = scene.rng, float(edge[:, 1].mean())
    patches = points(rng.uniform(0, scene.width, 4), rng.uniform(min(top + 0.04, 0.98), 1.03, 4))

    def scattered(count: int) -> Array:
        return rng.choice(patches, count) + rng.normal(0, (0.12, 0.03), (count, 2))

    land.grass(scene, scattered(scene.several(12, 36)), 0.055)
    if scene.chance(0.25) and not scene.style.is_print:
        # Drawn by day and by night alike, so that new colors leave the rest of the composition as it was.
        places, variety = scattered(scene.several(50, 130)) - (0, 0.03), scene.whole(3)
        if not scene.night:
            _wildflowers(scene, places, variety)


@thing("flowers")
def _wildflowers(scene: SceneBuilder, places: Array, variety: int) -> None:
    flowers.drift(scene, places, 0.006, flowers.petals(scene, variety))


LAYOUT = BuiltInLayout(draw, sequences=0.5)
