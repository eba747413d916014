"""Layered mountains above mist and sea."""

from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import land, plants, views
from painter.scenes.built_in.motifs.buildings import wooden_bridge
from painter.scenes.built_in.motifs.sky import mist, sky
from painter.scenes.built_in.motifs.waves import fleet, sea
from painter.scenes.geometry import steps


def draw(scene: SceneBuilder) -> None:
    shore = scene.between(0.38, 0.66)
    height = shore * scene.between(0.45, 0.78) * scene.unit
    sky(scene, shore, 0.45 * (scene.light < 0))  # a sun is clear of the summit
    for _ in range(scene.several(1, 3)):
        land.mountain(scene, scene.somewhere(), shore, height * scene.between(0.45, 0.7), roles.DISTANCE(0, 0.4))
    snow = scene.chance(0.35 + 0.3 * scene.is_print)
    land.mountain(scene, scene.somewhere(0.45, 0.78), shore, height, roles.DISTANCE(-0.1, 0.08), snow)
    if scene.is_print and scene.chance(0.5):
        mist(scene, shore - height * scene.between(0.2, 0.35))
    for step in steps(scene.several(2, 4)):
        tall, paint = height * scene.between(0.25, 0.6) * (1.1 - 0.6 * step), scene.pick(roles.ROCK, roles.EVERGREEN)
        land.mountain(scene, scene.somewhere(0.6, 1) * step, shore + 0.01, tall, paint(0, 0.15))
    plants.tree_line(scene, scene.swell(shore, 0, 1), 0.025, 0.1)
    sea(scene, shore, scene.between(0.3, 0.7), 30)
    view = scene.pick("shore", "cliffs", "bridge", odds=(0.52, 0.3, 0.18))
    fleet(scene, shore + 0.02, scene.whole(1, 5), 0.12 if view == "bridge" else 0.5, left=0.62)
    if view == "bridge":
        wooden_bridge(scene, shore + scene.between(0.25, 0.33), scene.between(1.05, 1.5), roles.ROAD())
    if view == "cliffs":
        views.headlands(scene, shore, scene.somewhere(0.22, 0.42), scene.between(0.3, 0.6))
    else:
        views.near_shore(scene, shore + scene.between(0.14, 0.24), village=view == "shore" and scene.chance(0.6))


LAYOUT = BuiltInLayout(draw, sequences=0.3)
