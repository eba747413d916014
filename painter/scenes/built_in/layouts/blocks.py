"""Ruled rectangles and bars. A cell is its top left corner and its bottom right one, and a bar is its two ends."""

from itertools import pairwise

import numpy as np

from painter.base.arrays import Array, box
from painter.brush.style import ramp
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import KEY, SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.geometry import UPRIGHT, points

PLANE = roles.Role(light=0.5, vivid=-1.0, common=0.9)
SPOTS = [roles.Role(vivid=1.0, hue=hue, hued=1.2, common=0.3) for hue in (roles.RED, roles.BLUE + 0.3, roles.YELLOW)]
RULES = 8  # places at which a bar may lie, along the shorter side


def draw(scene: SceneBuilder) -> None:
    hand, scene.crisp, shade = scene.style.hand, 1.0, 0.05 + 0.45 * (1 - scene.style.flat)
    count = (9 + 14 * ramp(hand.busy, 0.14, 0.34)) * scene.between(0.75, 1.3) * np.clip(scene.width, 0.8, 4) ** 0.5
    cells, bars = _divided(scene, count)
    spots: list[Array] = []  # the cells in strong colors, of which no two touch
    for place, cell in enumerate(scene.rng.permutation(cells)):
        scene.begin("block")
        role, (wide, tall) = PLANE, cell[1] - cell[0]
        if len(spots) < 0.3 * count and all((cell[0] > high).any() or (cell[1] < low).any() for low, high in spots):
            role = SPOTS[len(spots) % len(SPOTS)]
            spots.append(cell)
        paint = role(variety=place)
        scene.fill(box(*cell.flat), paint(shade), paint(-shade), tuple(cell), outline=0, angle=UPRIGHT * (tall > wide))
    weight = np.clip(hand.bar * scene.between(0.8, 1.25), 0.011, 0.034) * min(scene.width, 1) ** 0.5
    for bar in bars:
        scene.begin("bar")
        scene.line(bar, weight * (1.55 if scene.chance(0.1) else 1), KEY)


def _divided(scene: SceneBuilder, count: float) -> tuple[list[Array], list[Array]]:
    """Two bars cross the whole canvas. Later ones stop at a bar, and one large plane is left whole."""
    rng, width = scene.rng, scene.width
    gaps = [(side, rng.uniform(1, 2.5, int(RULES * side / min(width, 1)) + 1)) for side in (width, 1)]
    rules = [side * each.cumsum()[:-1] / each.sum() for side, each in gaps]
    x, y = (rng.choice(each[1:-1]) for each in rules)
    cells = [points(across, down) for across in pairwise((0, x, width)) for down in pairwise((0, y, 1))]
    bars = [points(x, (0, 1)), points((0, width), y)]
    while len(cells) < count:
        sizes = np.ptp(cells, axis=1)
        odds = sizes.prod(1) ** 0.7
        odds[odds.argmax()] *= 3.0 if sizes.prod(1).max() > (0.2 + 1.6 / count) * width else 0.02
        place = rng.choice(len(cells), p=odds / odds.sum())
        axis = (sizes[place] * rng.random(2)).argmax()
        low, high = cells[place][:, axis]
        if inside := [rule for rule in rules[axis] if low < rule < high]:
            before, after = cells[place], cells[place].copy()
            before[1, axis] = after[0, axis] = scene.pick(*inside)
            cells.append(after)
            bars.append(np.array([after[0], before[1]]))
    return cells, bars


LAYOUT = BuiltInLayout(draw, sequences=0.4)
