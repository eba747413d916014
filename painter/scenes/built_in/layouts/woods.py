"""A path among trunks, toward a clearing."""

import numpy as np

from painter.base.arrays import Array
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, thing
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import land, trees
from painter.scenes.built_in.motifs.buildings import house
from painter.scenes.built_in.motifs.sky import sky
from painter.scenes.geometry import points, steps, under


def draw(scene: SceneBuilder) -> None:
    horizon = scene.between(0.56, 0.68)
    clearing = scene.off_center(scene.side() * scene.between(0.03, 0.16))
    scene.focus = clearing, horizon - 0.05
    sky(scene, horizon, 0)
    land.far_hills(scene, horizon, 0.13, 1)
    edge = scene.swell(horizon, 0.012, 1.2)
    trees.tree_line(scene, edge, 0.1, 0.4, 0.75)
    scene.begin("field")
    sunlit, floor = scene.pigment(roles.FIELD), scene.pigment(roles.MEADOW if scene.chance(0.6) else roles.EARTH)
    ground = scene.fill(under(edge), sunlit(0.5), floor(-0.4), (horizon, horizon + 0.2), mottle=0.35, outline=0.6)
    if scene.chance(0.45):
        house(scene, clearing + scene.between(-0.08, 0.08), horizon + 0.015, 0.055 * scene.unit, 0.15)
    breadth = scene.between(0.4, 0.6) * scene.unit
    path = land.track(scene, (clearing, horizon + 0.02), scene.width * scene.between(0.4, 0.6), breadth)
    standing = []
    for place, near in enumerate(np.linspace(0.3, 0.95, scene.several(9, 13)) ** 2):
        y = horizon + (1 - horizon) * near
        aside = 0.6 * breadth * near + 0.1 + (0.05 + 0.3 * (place * 0.618 % 1)) * scene.width * (1 - 0.6 * near)
        standing.append((land.middle_of(path, y) + (-1) ** place * aside, y, near))
    for x, y, near in standing * (not scene.style.is_print):
        shadow = (x - scene.light * (0.1 + 0.3 * near), y + 0.01, 0.15 + 0.4 * near, 0.008 + 0.028 * near)
        scene.glow(shadow, scene.pigment(roles.EVERGREEN)(0.2), 0.7, ground, -0.08 * scene.light)
    for x, y, near in standing:
        _tree(scene, np.array([x, y]), near, clearing)


@thing("tree")
def _tree(scene: SceneBuilder, foot: Array, near: float, clearing: float) -> None:
    """It leans toward the clearing, and the nearer it is, the more of it is above the picture."""
    rng, haze, height = scene.rng, 0.4 * (1 - near) ** 3, 0.42 + 0.62 * near**0.7
    up = steps(5)
    lean = 0.16 * np.tanh(3 * (clearing - foot[0])) * scene.between(-0.3, 1)
    controls = foot + height * points(lean * up**1.6 + rng.normal(0, 0.012, 5) * (up > 0), -up)
    girth = (0.012 + 0.04 * near) * scene.between(0.7, 1.2) * scene.unit
    trunk = trees.limb(scene, controls, girth, 0.35 * girth, haze)
    leaves = trees.greenery(scene)(0.45 - 0.7 * near, haze)
    ends = [trunk[-1]]
    for step, place in enumerate(rng.integers(13, 23, 3)):
        reach = (-1) ** step * height * scene.between(0.12, 0.24)
        bough = trunk[place] + np.array([(0, 0), (0.55 * reach, -0.09 * height), (reach, -0.21 * height)])
        ends.append(trees.limb(scene, bough, 0.4 * girth, 0.12 * girth, haze)[-1])
    for x, y in ends:
        size = height * scene.between(0.12, 0.18)
        trees.foliage(scene, x, y, 1.2 * size, 0.72 * size, leaves, 12)
    if scene.chance(0.4):
        trees.bush(scene, foot[0] + rng.normal(0, 0.04), foot[1] + 0.015, 0.06 + 0.12 * near, haze)
    land.grass(scene, foot + rng.normal(0, (girth, 0.003), (3, 2)) + (0, 0.008), 0.015 + 0.04 * near)


LAYOUT = BuiltInLayout(draw)
