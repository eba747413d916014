"""Parts of a view that several layouts share: a clearing, headlands and a near shore, with what stands on them."""

import numpy as np

from painter.base.arrays import Array
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.motifs import land, plants
from painter.scenes.built_in.motifs.buildings import house
from painter.scenes.built_in.motifs.sky import sky
from painter.scenes.geometry import back_to_front, level_at, points, steps, under


def populate(scene: SceneBuilder, places: Array, scales: Array | float, houses: float, bushes: float = 0.2) -> None:
    """Stands a tree at each place, or by these chances a house or a bush."""
    common, rare = plants.species(scene)
    sites = np.column_stack([places, scales * scene.rng.uniform(0.7, 1.2, len(places))])
    for site in back_to_front(sites):
        plant = plants.bush if scene.chance(bushes) else scene.pick(common, common, common, rare)
        (house if scene.chance(houses) else plant)(scene, *site)


def clearing(scene: SceneBuilder, back: float, hedge: float, haze: float, floor: roles.Role) -> Array:
    """A path over open ground, toward a house or a wall of trees that is `hedge` tall. Gives its middle line."""
    gate = scene.somewhere(0.3, 0.68)
    scene.focus = gate, back
    sky(scene, back, 0)
    land.far_hills(scene, back, 0.2, 1)
    plants.thicket(scene, back + 0.01, hedge, haze)
    scene.begin("field")
    scene.fill(under(scene.swell(back, 0.012, 1.2)), roles.FIELD(0.5), floor(-0.5), (back, back + 0.25), mottle=0.4)
    scene.dapple(8, (back + 0.05, 1), (0.3, 0.025), plants.SHADE(0.5), floor(0.5))
    if scene.chance(0.45):
        house(scene, gate, back + 0.015, (1 - back) * scene.between(0.45, 0.7) * scene.unit)
    return land.road(scene, gate, back + 0.018, scene.between(0.3, 0.6))


def headlands(scene: SceneBuilder, shore: float, reach: float, height: float) -> None:
    """Cliffs at the left, one behind another, with trees on their heads and stacks off their ends."""
    nearest = scene.between(0.35, 0.8)
    for near in steps(scene.whole(2, 5)):
        foot, rock = shore + (1 - shore) * (0.06 + nearest * near**1.5), roles.ROCK(0, 0.42 * (1 - near) ** 2)
        out = reach * (1 - 0.45 * near) * scene.between(0.85, 1.1)
        tall = min(0.07 + height * scene.unit * near, foot - 0.15)
        turf = land.cliff(scene, out, foot, tall, rock)
        populate(scene, scene.rng.choice(turf[8:-8], 6), 0.05 + 0.15 * near, 0.22, 0.4)
        for step in range(1, scene.whole(2, 5)):
            land.crag(scene, out + tall * (0.15 + 0.2 * step), foot, tall * scene.between(0.25, 0.7) / step, rock)


def near_shore(scene: SceneBuilder, top: float, village: bool = False) -> None:
    """A bank that slopes down from the left, with bushes, and perhaps a tree that frames the view."""
    scene.begin("shore")
    rng, reach = scene.rng, scene.somewhere(0.4, 0.7) * (1 + village)
    edge = scene.swell(top + (1.04 - top) * (scene.across() / reach).clip(0, 1.2) ** 1.8, 0.018, 0.4, 4)
    for drop in (0, 0.09):
        fold = scene.swell(edge[:, 1] + drop, drop / 3, 0.35)
        scene.fill(under(fold, 1.5), roles.MEADOW(-0.5), roles.EARTH(-1.1), (top + drop, 1.05), angle=-1.1, mottle=0.4)
    plants.tree_line(scene, edge[edge[:, 1] < 1], 0.045, 0)
    x = rng.uniform(0, min(0.8 * reach, scene.width), scene.several(13, 26) if village else scene.several(4, 8))
    y = 1.03 - (1.01 - level_at(edge, x)) * (1 - rng.random(len(x)) ** 1.4)
    land.grass(scene, points(x + 0.05, y), 0.04)
    populate(scene, points(x, y), (0.12 + 0.42 * (y - top)) * scene.unit, 0.4 * village, 0.5 - 0.3 * scene.style.flat)
    if scene.chance(0.55):
        plants.species(scene)[0](scene, scene.somewhere(0.04, 0.2), 1.02, scene.between(0.5, 0.8) * scene.unit)
