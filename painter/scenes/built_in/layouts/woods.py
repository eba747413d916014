"""A path among trunks, toward a clearing."""

from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import land, plants
from painter.scenes.built_in.motifs.views import clearing


def draw(scene: SceneBuilder) -> None:
    back, height = scene.between(0.5, 0.72), scene.between(0.6, 1.0)
    path = clearing(scene, back, scene.between(0.08, 0.42), 0.55, scene.pick(roles.MEADOW, roles.EARTH))
    tree, crown = plants.pine if scene.chance(0.1 + 0.35 * scene.style.flat) else plants.oak, scene.between(0.38, 0.52)
    for aim, near in scene.scattered(scene.several(9, 14)):
        y = back + 0.9 * (1 - back) * near
        x = land.beside(path, aim, y, 0.3 * near * scene.unit + 0.1)
        tree(scene, x, y, 0.4 + height * near**0.8, haze=0.4 * (1 - near) ** 3, crown=crown)
        if scene.chance(0.55):
            plants.bush(scene, scene.rng.normal(x, 0.05), y + 0.015, 0.08 + 0.16 * near)


LAYOUT = BuiltInLayout(draw)
