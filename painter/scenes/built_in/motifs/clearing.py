"""A view along a path, which a wood and a garden share."""

from painter.base.arrays import Array
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.motifs import land, trees
from painter.scenes.built_in.motifs.buildings import house
from painter.scenes.built_in.motifs.sky import sky
from painter.scenes.geometry import under


def clearing(scene: SceneBuilder, back: float, hedge: float, haze: float, floor: roles.Role) -> Array:
    """A path over open ground, toward a house or a wall of trees that is `hedge` tall. Gives its middle line."""
    gate = scene.somewhere(0.3, 0.68)
    scene.focus = gate, back
    sky(scene, back, 0)
    if hedge < 0.2:
        land.far_hills(scene, back, hedge + 0.1, 1)
    trees.thicket(scene, back + 0.01, hedge, haze)
    scene.begin("field")
    scene.fill(
        under(scene.swell(back, 0.012, 1.2)), roles.FIELD(0.5), floor(-0.5), (back - 0.05, back + 0.25), mottle=0.4
    )
    scene.dapple(8, (back + 0.05, 1), (0.3, 0.025), trees.SHADE(0.5), floor(0.5))
    if scene.chance(0.45):
        house(scene, gate + scene.between(-0.1, 0.1), back + 0.015, (1 - back) * scene.between(0.45, 0.7) * scene.unit)
    return land.road(scene, gate, back + 0.018, scene.between(0.3, 0.6))
