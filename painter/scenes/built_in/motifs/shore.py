"""The near shore of a view over water."""

import numpy as np

from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.motifs import land, trees
from painter.scenes.built_in.motifs.buildings import house
from painter.scenes.geometry import points


def near_shore(scene: SceneBuilder, side: int, top: float, tall_tree: bool, houses: int = 0) -> None:
    """A bank at one side, with reeds and bushes, and perhaps a village and a tree that frames the view."""
    rng = scene.rng
    reach = scene.width * (scene.between(0.9, 1.3) if houses else scene.between(0.45, 0.7))
    edge = land.bank(scene, side, top, reach)
    trees.tree_line(scene, edge[edge[:, 1] < 1.03], 0.045, 0, 0.5)
    common, rare = trees.species(scene)
    count = 2 * houses + scene.several(3, 6)
    inland = rng.uniform(0, 0.8 * min(reach, scene.width), count)
    x = inland if side < 0 else scene.width - inland
    brink = np.interp(x, *edge.T)
    y = brink + 0.015 + (1.02 - brink) * rng.random(count) ** 1.4
    roots = rng.choice(edge[edge[:, 1] < 1.03], scene.several(8, 20))
    land.grass(
        scene,
        roots + points(0, rng.uniform(0.01, 0.05, len(roots))),
        0.035 if houses else 0.075,
        scene.pigment(roles.MEADOW),
    )
    for place in np.argsort(y, kind="stable"):
        scale = (0.35 + 1.5 * (y[place] - top)) * scene.unit * scene.between(0.8, 1.2)
        if place < houses:
            house(scene, x[place], y[place], 0.095 * scale, 0)
        else:
            tree = trees.bush if scene.chance(0.5 - 0.3 * scene.style.flat) else common
            tree(scene, x[place], y[place], 0.24 * scale, 0)
    if tall_tree:
        for tree, inset, height in ((rare, 0.27, 0.36), (common, 0.12, 0.74))[rng.integers(2) :]:
            tree(
                scene,
                scene.width * (0.5 + side * (0.5 - inset)),
                scene.between(1.0, 1.04),
                height * scene.unit * scene.between(0.85, 1.05),
                0,
            )
