"""What stands in and beside the water of a view: boats, a wooden bridge and the near shore."""

import numpy as np

from painter.base.arrays import Array
from painter.brush.style import CUT
from painter.model.scene import MARGIN
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, thing
from painter.scenes.built_in.motifs import land, trees
from painter.scenes.built_in.motifs.buildings import house
from painter.scenes.built_in.motifs.waves import lap
from painter.scenes.geometry import UPRIGHT, band, curve, enclosed, level_at, points, spindle, steps


def near_shore(scene: SceneBuilder, side: int, top: float, tall_tree: bool, houses: int = 0) -> None:
    """A bank at one side, with reeds and bushes, and perhaps a village and a tree that frames the view."""
    rng = scene.rng
    reach = scene.width * (scene.between(0.9, 1.3) if houses else scene.between(0.45, 0.7))
    edge = land.bank(scene, side, top, reach)
    shown = edge[edge[:, 1] < 1 + MARGIN]
    trees.tree_line(scene, shown, 0.045, 0, 0.5)
    common, rare = trees.species(scene)
    count = 2 * houses + scene.several(3, 6)
    inland = rng.uniform(0, 0.8 * min(reach, scene.width), count)
    x = scene.inward(side, inland)
    brink = level_at(edge, x)
    y = brink + 0.015 + (1.02 - brink) * rng.random(count) ** 1.4
    roots = rng.choice(shown, scene.several(8, 20))
    land.grass(scene, roots + points(0, rng.uniform(0.01, 0.05, len(roots))), 0.035 if houses else 0.075)
    for place in np.argsort(y, kind="stable"):
        scale = (0.35 + 1.5 * (y[place] - top)) * scene.unit * scene.between(0.8, 1.2)
        if place < houses:
            house(scene, x[place], y[place], 0.095 * scale, 0)
        else:
            tree = trees.bush if scene.chance(0.5 - 0.3 * scene.style.flat) else common
            tree(scene, x[place], y[place], 0.24 * scale, 0)
    if tall_tree:
        for tree, inset, height in ((rare, 0.27, 0.36), (common, 0.12, 0.74))[scene.whole(2) :]:
            tree(
                scene,
                scene.off_center(side * (0.5 - inset)),
                scene.between(1.0, 1.04),
                height * scene.unit * scene.between(0.85, 1.05),
                0,
            )


@thing("boat")
def boat(scene: SceneBuilder, x: float, y: float, size: float, haze: float) -> None:
    """`size` is the height of its mast. A printmaker's boats are square-rigged."""
    facing = scene.side()
    cloth = scene.pigment(roles.SNOW if scene.chance(0.88) else roles.ROOF)(0.2, 0.4 * haze)
    wood = scene.pigment(roles.BARK if scene.chance(0.75) else roles.ROOF)(0, haze)
    printed = scene.style.is_print

    heel, beam = scene.rng.normal(0, 0.07), scene.between(0.55, 1.1)  # some are seen nearly end on

    def placed(shape: Array) -> Array:
        leaning = points(beam * shape[:, 0] + heel * shape[:, 1], shape[:, 1])
        return leaning * (facing * size, -size) + (x, y)

    if not printed:
        scene.glow((x, y + 0.45 * size, 0.25 * size, 0.6 * size), cloth(-0.2), 0.55)
        scene.glow((x, y + 0.04 * size, 0.6 * size, 0.12 * size), wood(-0.5), 0.8)
    if scene.style.crisp >= CUT:  # a looser brush would only bead so thin a line
        scene.ink([placed(band([(0.02, 0.05), (0.0, 1.04)], max(0.014, 0.0012 / size)))])
    span = (x - 0.3 * size, y - size, x + 0.3 * size, y)
    if printed:
        left, right = (
            curve([(-0.22, 0.98), (-0.17, 0.55), (-0.27, 0.2)]),
            curve([(0.24, 0.96), (0.34, 0.55), (0.24, 0.22)]),
        )
        scene.fill(placed(enclosed(left, right)), cloth(0.3), cloth(-0.2), span, outline=0.7)
        if size > 0.05:
            scene.ink(placed(band(left + (right - left) * seam, 0.0009 / size)) for seam in (0.25, 0.5, 0.75))
    else:
        leech = (
            [(0.0, 0.8), (-0.3, 1.0), (-0.46, 0.15)] if scene.chance(0.4) else [(0.0, 1.0), (-0.28, 0.6), (-0.44, 0.15)]
        )
        main = np.concatenate([curve(leech, 6), [(0.02, 0.1)]])
        jib = np.concatenate([curve([(0.03, 0.88), (0.27, 0.5), (0.42, 0.15)], 6), [(0.03, 0.14)]])
        scene.fill(placed(main), cloth(0.5), cloth(-0.3), span, angle=UPRIGHT, size=0.6, outline=0.7)
        scene.fill(placed(jib), cloth(-0.1), cloth(-0.7), span, angle=UPRIGHT, size=0.6, outline=0.7)
    hull = np.concatenate(
        [curve([(-0.5, 0.11 + 0.07 * printed), (0, 0.08), (0.62, 0.15 + 0.1 * printed)], 6), [(0.42, 0), (-0.45, 0)]]
    )
    scene.fill(placed(hull), wood(0.7), wood(-0.5), (y - 0.15 * size, y), size=0.6, outline=0.8)
    lap(scene, x, y, 0.75 * beam * size)


def fleet(
    scene: SceneBuilder,
    shore: float,
    side: int,
    count: int,
    nearest: float = 0.55,
    across: tuple[float, float] = (0.02, 0.42),
) -> None:
    """Boats on the open side, away from `side`. Each has a stretch of its own, and the nearest is well the largest."""
    count = min(count, max(int((across[1] - across[0]) * scene.width / (0.05 + 0.16 * nearest)), 1))
    places = (scene.rng.permutation(count) + scene.rng.uniform(0.35, 0.65, count)) / max(count, 1)
    for place, near in zip(places, nearest * 0.5 ** np.arange(count)[::-1] * scene.between(0.6, 1), strict=True):
        x = scene.off_center(-side * (across[0] + (across[1] - across[0]) * place))
        boat(scene, x, shore + (1 - shore) * near + 0.012, (0.04 + 0.3 * near) * scene.unit, 0.3 * (1 - near) ** 4)


@thing("bridge")
def trestle(scene: SceneBuilder, side: int, level: float) -> None:
    """A long wooden bridge that arches away from one side, on braced piles."""
    wood, dark = scene.pigment(roles.ROAD), scene.pigment(roles.BARK)
    along = steps(61)
    climb = scene.between(0.02, 0.14)
    scale = scene.between(1.05, 1.5) * (1 - (0.3 + 2 * climb) * along)
    x = scene.width * (1.08 * along * (1.3 - 0.3 * along) - 0.04)
    deck = points(
        scene.inward(side, x),
        level + 0.07 - scene.between(0.05, 0.17) * spindle(along, scene.between(0.7, 1.3)) - climb * along,
    )
    water = level + 0.28 - (0.14 + climb) * along

    for place in range(57, 0, -scene.whole(4, 10)):
        size, head = scale[place], deck[place]
        three = size * np.array([-1, 0, 1])
        heads, feet = head + points(0.02 * three, 0), points(head[0] + 0.03 * three, water[place] + 0.008 * three)
        lap(scene, head[0], water[place], 0.055 * size)
        braces = [band((heads + share * (feet - heads))[::2], 0.005 * size) for share in (0.3, 0.6)]
        scene.fill(
            [*band(np.stack([heads, feet], 1), 0.009 * size), *braces], dark(0.6), angle=UPRIGHT, size=0.6, outline=0.7
        )
    for rise, paint in ((0.04, wood(-0.9)), (0.0, wood(-0.4))):
        edge = deck - points(0, rise * scale)
        posts = band(np.stack([edge, edge - points(0, 0.04 * scale)], 1), 0.005 * scale[:, None])[::2]
        rails = [band(edge - points(0, height * scale), 0.0045 * scale) for height in (0.018, 0.036)]
        scene.fill([*posts, *rails], paint, size=0.6, outline=0.7)
        if rise:
            scene.fill(enclosed(edge, deck), wood(0.2), size=0.8, outline=0.8)
            scene.ink(band(np.stack([edge, deck + (0.012 * side, 0)], 1), 0.001))
    scene.fill(band(deck + points(0, 0.008 * scale), 0.016 * scale), dark(0.9), size=0.7, outline=0.8)
