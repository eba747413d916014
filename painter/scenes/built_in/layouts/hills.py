"""Fields, roads, farms and trees under a wide sky."""

from functools import partial

import numpy as np

from painter.base.arrays import Array
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import Motif, SceneBuilder, thing
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import flowers, land, trees
from painter.scenes.built_in.motifs.buildings import haystack, house
from painter.scenes.built_in.motifs.sky import sky
from painter.scenes.geometry import in_disc, level_at

Site = tuple[Motif, float, float, float]  # what stands there, its x, its nearness from 0 to 1, and its size
CROWDED = 0.45  # a thing is left out if it comes nearer to another than this share of their two reaches


def draw(scene: SceneBuilder) -> None:
    horizon, focus = scene.horizon(), scene.somewhere(0.55, 0.74)
    scene.focus = focus, horizon + 0.1
    sky(scene, horizon, sun=0.45 * (scene.light < 0))  # clear of any mountain at the focus
    if scene.chance(0.35):
        land.mountain(scene, focus, horizon, min(scene.between(0.16, 0.28), 0.55 * horizon))
    land.far_hills(scene, horizon, scene.between(0.04, 0.13))
    land.fields(scene, scene.swell(horizon, 0.006, 2), focus)
    patches = scene.rng.uniform((0, 0.9), (scene.width, 1.03), (4, 2))
    land.grass(scene, scene.rng.normal(scene.rng.choice(patches, scene.several(12, 36)), (0.12, 0.03)), 0.05)
    if scene.chance(0.25) and not (scene.is_print or scene.night):
        _wildflowers(scene, patches)
    way = None
    if scene.chance(0.38):
        way = land.road(
            scene, focus, horizon + 0.04, scene.between(0.25, 0.5), scene.pick(*[roles.ROAD] * 3, roles.WATER)
        )
    _stand(scene, _sites(scene, focus), horizon, way)


def _sites(scene: SceneBuilder, focus: float) -> list[Site]:
    """A farm, a village, a harvest or an avenue at the focus, with groves about it and perhaps a tree close by."""
    rng, (common, rare) = scene.rng, trees.species(scene)
    near, close = scene.between(0.2, 0.42), scene.between(0.95, 1.5)
    subject, spread = (
        scene.pick("farm", "village", "harvest", "avenue", odds=(0.3, 0.33, 0.14, 0.23)),
        close * scene.unit,
    )
    sites: list[Site]
    if subject == "farm":
        sites = [
            (house, focus + 0.2 * step * spread, rng.normal(near, 0.03), close * (0.6 - 0.18 * abs(step)))
            for step in (0, -1, 1)
        ]
    elif subject == "village":
        sites = [(partial(house, tall=3.0), focus, near - 0.04, 0.26 * close)]
        sites += [
            (house, focus + 0.28 * x * spread, near + 0.14 * y, 0.32 * close)
            for x, y in in_disc(rng, scene.whole(8, 16))
        ]
    elif subject == "harvest":
        sites = [
            (haystack, rng.normal(focus - 0.22 * step, 0.04), 0.58 * 0.62**step, 0.5 * close**0.5)
            for step in range(scene.whole(2, 6))
        ]
    else:
        sites = [
            (common, focus - (0.72 * far - 0.14) * scene.width**0.5, 0.78 * far, 0.6) for far in 0.66 ** np.arange(7)
        ]
    sites.append((house, scene.somewhere(), near / 2, 0.45))
    if subject != "avenue" and scene.chance(0.65):
        x = scene.somewhere(0.08, 0.24)
        sites += [(common, x, scene.between(0.65, 0.9), scene.between(0.5, 0.72)), (rare, x + 0.16, 0.5, 0.45)]
    for x in rng.normal(focus, 0.33 * scene.width, scene.several(4, 7)):
        tree, depth = scene.pick(common, common, rare), near * scene.between(0.3, 0.95)
        sites += [(tree, rng.normal(x, 0.05), rng.normal(depth, 0.01), 0.4 * close) for _ in range(scene.whole(1, 4))]
    return sites


def _stand(scene: SceneBuilder, sites: list[Site], horizon: float, way: Array | None) -> None:
    """From back to front, in perspective, and beside the road. An earlier site outranks one that would crowd it."""
    standing: list[tuple[Motif, float, float, float]] = []
    for motif, x, near, size in sites:
        y = horizon + 0.01 + (1 - horizon) * near
        scale = size * (0.14 + near) * scene.unit * scene.between(0.85, 1.15)
        scale = min(scale, (y - 0.06) / 1.25)  # the tallest tree keeps its head in the picture
        if way is not None and y > way[0, 0]:
            middle = level_at(way, y)
            x = middle + np.copysign(max(abs(x - middle), 0.25 * near + 0.25 * scale), x - middle)
        if all(np.hypot(x - u, y - v) > 0.3 * CROWDED * (scale + other) for _, u, v, other in standing):
            standing.append((motif, x, y, scale))
    for motif, *place in sorted(standing, key=lambda each: each[2]):
        motif(scene, *place)


@thing("flowers")
def _wildflowers(scene: SceneBuilder, patches: Array) -> None:
    places = scene.rng.normal(scene.rng.choice(patches, scene.several(50, 130)) - (0, 0.03), (0.12, 0.03))
    flowers.drift(scene, places, 0.006, scene.pick(*flowers.PETALS))


LAYOUT = BuiltInLayout(draw, sequences=0.5)
