"""A path among trunks, toward a clearing."""

from functools import partial

import numpy as np

from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import land, trees
from painter.scenes.built_in.motifs.clearing import clearing
from painter.scenes.geometry import level_at


def draw(scene: SceneBuilder) -> None:
    back, height = scene.between(0.5, 0.72), scene.between(0.6, 1.0)
    path = clearing(scene, back, scene.between(0.08, 0.42), 0.55, scene.pick(roles.MEADOW, roles.EARTH))
    pines = scene.chance(0.1 + 0.35 * scene.style.flat)
    tree = trees.pine if pines else partial(trees.oak, crown=scene.between(0.36, 0.5))
    for place, near in enumerate(np.linspace(0.28, 0.95, scene.several(9, 14)) ** 2):
        y = back + (1 - back) * near
        aside = 0.3 * near * scene.unit + 0.08 + (0.02 + 0.4 * (place * 0.618 % 1)) * scene.width * (1 - 0.6 * near)
        x = level_at(path, y) + (-1) ** place * aside
        tree(scene, x, y, 0.4 + height * near**0.8, haze=0.4 * (1 - near) ** 3)
        if scene.chance(0.4):
            trees.bush(scene, scene.rng.normal(x, 0.05), y + 0.015, 0.08 + 0.16 * near)
        land.grass(scene, scene.rng.normal((x, y + 0.01), (0.04, 0.003), (3, 2)), 0.015 + 0.04 * near)


LAYOUT = BuiltInLayout(draw)
