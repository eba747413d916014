"""Layered mountains above mist and sea."""

import numpy as np

from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import land, trees
from painter.scenes.built_in.motifs.buildings import populate, wooden_bridge
from painter.scenes.built_in.motifs.shore import fleet, island, near_shore, sea
from painter.scenes.built_in.motifs.sky import mist, sky
from painter.scenes.geometry import steps

WOODED = roles.EVERGREEN(0.5)


def draw(scene: SceneBuilder) -> None:
    shore = scene.between(0.36, 0.64)
    height = shore * scene.between(0.4, 0.76) * scene.unit
    sky(scene, shore, 0.3)
    for _ in range(scene.several(1, 3)):
        land.mountain(scene, scene.somewhere(), shore, height * scene.between(0.45, 0.7), roles.DISTANCE(0, 0.4))
    land.mountain(scene, scene.somewhere(0.45, 0.78), shore, height, roles.DISTANCE(-0.1, 0.08), scene.chance(0.65))
    if scene.is_print and scene.chance(0.5):
        mist(scene, shore - height * scene.between(0.2, 0.35))
    for step in steps(scene.several(2, 4)):
        tall, paint = height * scene.between(0.25, 0.6) * (1.1 - 0.6 * step), scene.pick(land.STONE, WOODED)
        land.mountain(scene, scene.somewhere(0.6, 1) * step, shore + 0.01, tall, paint(-0.2, 0.1))
    trees.tree_line(scene, scene.swell(shore - 0.002, 0.002, 0.5), 0.02, 0.1)
    sea(scene, shore, 0.4, 45)
    for near in np.sort(scene.rng.uniform(0.08, 0.42, scene.whole(1, 4))):
        island(
            scene, scene.somewhere(0, 0.3), shore + (1 - shore) * near, scene.somewhere(0.1, 0.25), 0.04 + 0.14 * near
        )
    view = scene.pick("shore", "gorge", "bridge", odds=(0.48, 0.27, 0.25))
    fleet(scene, shore + 0.02, scene.whole(2, 6), 0.12 if view == "bridge" else 0.55, left=0.62)
    if view == "gorge":
        _gorge(scene, shore)
    elif view == "bridge":
        wooden_bridge(scene, shore + scene.between(0.29, 0.37), scene.between(1.05, 1.5), roles.ROAD())
        near_shore(scene, scene.between(0.74, 0.86))
    else:
        near_shore(scene, scene.between(0.68, 0.82), village=scene.chance(0.7))


def _gorge(scene: SceneBuilder, shore: float) -> None:
    """Tall crags that climb the left of the picture, with trees on their heads and boulders at their feet."""
    jut, rise = scene.between(0.15, 0.44), scene.between(0.2, 0.7)
    for near in steps(scene.whole(3, 8)):
        x = (0.02 + jut * (1 - near) + scene.between(-0.05, 0.05)) * min(scene.width, 2)
        foot, height = (
            shore + (1.05 - shore) * (0.2 + 0.8 * near),
            (0.2 + rise * near) * scene.between(0.8, 1.15) * scene.unit,
        )
        paint = scene.pick(land.STONE, land.STONE, WOODED)(0, 0.3 * (1 - near))
        skyline = land.crag(scene, x, foot, height, paint, scene.between(0.4, 0.55))
        populate(scene, scene.rng.choice(skyline[38:-38], scene.whole(3, 7)) + (0, 0.012), 0.05 + 0.1 * near, 0.1)
        for step in range(1, scene.whole(2, 5)):
            land.crag(scene, x + height * (0.38 + 0.11 * step), foot + 0.005 * step, 0.2 * height / step, paint, 0.75)


LAYOUT = BuiltInLayout(draw, sequences=0.3)
