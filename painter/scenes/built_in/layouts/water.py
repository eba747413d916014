"""A river, a bay or a cliff, with boats and reflections."""

import numpy as np

from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import land, plants, views
from painter.scenes.built_in.motifs.buildings import house, stone_bridge, wooden_bridge
from painter.scenes.built_in.motifs.sky import sky
from painter.scenes.built_in.motifs.waves import breaker, fleet, sea
from painter.scenes.geometry import points, steps, under


def draw(scene: SceneBuilder) -> None:
    scene.focus = 0.58 * scene.width, 0.48
    surf = 0.03 + 0.22 * scene.style.flat
    scene.pick(_river, _cliffs, _bay, _surf, odds=(0.58 - surf, 0.22, 0.2, surf))(scene)


def _river(scene: SceneBuilder) -> None:
    """The far bank has a grove on the right, and a bridge or a town on the left."""
    rng, shore = scene.rng, 0.33 + 0.55 * scene.horizon() + scene.between(-0.06, 0.06)
    sun = sky(scene, shore, 0.35)
    land.far_hills(scene, shore - 0.01, scene.between(0.05, 0.17))
    edge = scene.swell(shore - 0.018, 0.006, 0.7)
    plants.tree_line(scene, edge, 0.06, 0.3, 0.7)
    scene.begin("shore")
    scene.fill(under(edge), roles.FIELD(0.3), roles.FIELD(-0.6), (shore - 0.02, shore))
    near = steps(scene.whole(5, 10))
    grove = rng.normal(scene.somewhere(0.68, 0.86) + (0.55 * near - 0.35) * scene.unit, 0.02)
    views.populate(scene, points(grove, shore - 0.008), (0.12 + scene.between(0.14, 0.3) * near) * scene.unit, 0, 0)
    if scene.chance(0.25) and not scene.is_print:
        stone_bridge(scene, scene.somewhere(0.5, 0.62), shore)
    elif scene.chance(0.75):
        town = scene.somewhere(0.15, 0.35)
        house(scene, town, shore - 0.02, 0.11, tall=scene.pick(1, 3))
        views.populate(scene, rng.normal((town, shore - 0.016), (0.1, 0.005), (scene.whole(5, 11), 2)), 0.16, 0.8)
    sea(scene, shore, scene.between(0.55, 0.78), 12)
    if sun is not None and not scene.is_print:
        scene.glow((sun, shore + 0.15), (0.05, 0.3), roles.SUN(0.6), 0.6, over=0)
    fleet(scene, shore, scene.pick(0, 0, 1, 2, 3), 0.55 - 0.5 * scene.style.flat, left=0.35)
    if scene.is_print and scene.chance(0.5):
        wooden_bridge(scene, scene.between(0.81, 0.87), scene.between(1.05, 1.5), roles.ROAD())
    if scene.chance(0.6 + scene.style.flat):
        views.near_shore(scene, scene.between(0.76, 0.88))


def _cliffs(scene: SceneBuilder) -> None:
    """Headlands, one behind another. They are low and long in some pictures, and towering in others."""
    shore = 0.9 * scene.horizon() + 0.03
    sky(scene, shore)
    sea(scene, shore, 0.2, 45)
    fleet(scene, shore, scene.whole(1, 5), left=0.7)
    views.headlands(scene, shore, scene.somewhere(0.4, 0.62), scene.between(0.15, 0.5))


def _bay(scene: SceneBuilder) -> None:
    """From a height, over roofs and across the water to a range of hills."""
    shore = scene.between(0.22, 0.46)
    sky(scene, shore, 0.15)
    land.far_hills(scene, shore, scene.between(0.07, 0.16), 3)
    sea(scene, shore, 0.15, 10)
    fleet(scene, shore, scene.whole(2, 6), 0.35)
    views.near_shore(scene, shore + scene.between(0.16, 0.36), village=True)


def _surf(scene: SceneBuilder) -> None:
    """The open sea, in rows of breakers."""
    shore = scene.horizon() + scene.between(-0.06, 0.12)
    sky(scene, shore, 0.4)
    if scene.chance(0.4 + 0.4 * scene.style.flat):
        land.mountain(scene, scene.somewhere(0.15, 0.5), shore, scene.between(0.2, 0.5) * shore, snow=scene.is_print)
    sea(scene, shore, 0.25)
    fleet(scene, shore, scene.whole(1, 4), 0.14)
    height = scene.between(0.08, 0.17)
    for near in np.linspace(0.5, 1, scene.whole(5, 8)) ** 1.8:
        breaker(scene, shore + (0.97 - shore) * near, (0.012 + height * near) * scene.unit, 0.3 * (1 - near) ** 2)


LAYOUT = BuiltInLayout(draw, sequences=0.3)
