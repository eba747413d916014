"""Fields, roads, farms and trees under a wide sky."""

from functools import partial

import numpy as np

from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import Motif, SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import land, plants
from painter.scenes.built_in.motifs.buildings import haystack, house
from painter.scenes.built_in.motifs.sky import sky
from painter.scenes.geometry import in_disc

Site = tuple[Motif, float, float, float]  # what stands there, its x, its nearness from 0 to 1, and its size
CROWDED = 0.135  # a thing is left out if it comes nearer to an earlier one than this share of their two scales


def draw(scene: SceneBuilder) -> None:
    rng, horizon, focus = scene.rng, scene.horizon(), scene.somewhere(0.55, 0.74)
    scene.focus = focus, horizon + 0.1
    sky(scene, horizon, sun=0.45 * (scene.light < 0))  # clear of any mountain at the focus
    if scene.chance(0.45):
        land.mountain(scene, focus, horizon, horizon * scene.between(0.3, 0.55))
    land.far_hills(scene, horizon, scene.between(0.05, 0.15))
    land.fields(scene, scene.swell(horizon, 0.006, 2), focus)
    if scene.chance(0.25) and not (scene.is_print or scene.night):
        scene.begin("flowers")
        patch = in_disc(rng, 160) * (0.35 * scene.width, 0.08) + (scene.somewhere(), 0.96)
        plants.drift(scene, rng.normal(patch, 0.03), 0.007, scene.pick(*plants.PETALS))
    path = None
    if scene.chance(0.38):
        role = roles.ROAD if scene.chance(0.8) else roles.WATER
        path = land.road(scene, focus, horizon + 0.025, scene.between(0.25, 0.5), role)
    standing: list[Site] = []
    for motif, x, near, size in _sites(scene, focus):
        y = horizon + 0.01 + (1 - horizon) * near
        scale = size * (0.14 + near) * scene.unit * scene.between(0.85, 1.15)
        scale = min(scale, (y - 0.06) / 1.25)  # the tallest tree keeps its head in the picture
        x = x if path is None else land.beside(path, x, y, 0.25 * (near + scale))
        if all(np.hypot(x - u, y - v) > CROWDED * (scale + other) for _, u, v, other in standing):
            standing.append((motif, x, y, scale))
    for motif, *place in sorted(standing, key=lambda each: each[2]):
        motif(scene, *place)


def _sites(scene: SceneBuilder, focus: float) -> list[Site]:
    """A farm, a village, a harvest or an avenue at the focus, with groves about it and perhaps a tree close by."""
    rng, (common, rare) = scene.rng, plants.species(scene)
    near, close = scene.between(0.24, 0.44), scene.between(1.05, 1.5)
    subject = scene.pick("houses", "harvest", "avenue", odds=(0.6, 0.17, 0.23))
    sites: list[Site]
    if subject == "houses":
        count = scene.pick(3, 4, 8, 14)
        size, plots = close / count**0.42, in_disc(rng, count) * (0.28 * close * scene.unit, 0.13) + (focus, near)
        sites = [(partial(house, tall=3), focus, near, 0.8 * size)] if count > 4 else []
        sites += [(house, x, depth, size) for x, depth in plots]
    else:
        motif, size, count = (haystack, 0.75, scene.whole(2, 5)) if subject == "harvest" else (common, 0.6, 7)
        row = 0.66 ** np.arange(count)
        sites = [(motif, focus - (0.72 * far - 0.2) * scene.width**0.5, 0.76 * far, size) for far in row]
    sites.append((house, scene.somewhere(), near / 2, 0.5))
    if subject == "houses" and scene.chance(0.75):
        sites.append((common, scene.somewhere(0.08, 0.24), scene.between(0.65, 0.9), scene.between(0.5, 0.72)))
    for x in rng.normal(focus, 0.33 * scene.width, scene.several(4, 7)):
        tree, depth = scene.pick(common, common, rare), near * scene.between(0.3, 0.95)
        sites += [(tree, rng.normal(x, 0.05), rng.normal(depth, 0.01), 0.36 * close) for _ in range(scene.whole(1, 4))]
    return sites


LAYOUT = BuiltInLayout(draw, sequences=0.5)
