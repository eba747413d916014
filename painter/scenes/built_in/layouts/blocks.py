"""Ruled rectangles and bars."""

import numpy as np

from painter.base.arrays import Array
from painter.brush.style import ramp
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import KEY, SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.roles import Role
from painter.scenes.geometry import UPRIGHT, box

Cell = tuple[float, float, float, float]  # left, top, right, bottom
PLANE = Role(light=0.5, vivid=-1.0, common=0.9)
SPOTS = [Role(vivid=1.0, hue=hue, hued=1.2, common=0.3) for hue in (roles.RED, roles.BLUE + 0.3, roles.YELLOW)]
CUTS = (0.12, 0.2, 0.27, 0.38, 0.5, 0.62, 0.73, 0.8, 0.88)


def draw(scene: SceneBuilder) -> None:
    hand = scene.style.hand
    scene.crisp = 1.0
    count = max(
        round((9 + 14 * ramp(hand.busy, 0.14, 0.34)) * scene.between(0.75, 1.3) * min(max(scene.width, 0.8), 4) ** 0.5),
        5,
    )
    cells, bars = _divided(scene, count)
    wide, tall = _sizes(cells).T
    colored = _apart(scene, np.array(cells), int((wide * tall).argmax()), max(3, round(0.3 * len(cells))))
    first = scene.pick(0, 1, 2, odds=(0.6, 0.2, 0.2))
    for place, cell in enumerate(cells):
        scene.begin("block")
        paint = (SPOTS[(colored.index(place) + first) % len(SPOTS)] if place in colored else PLANE)(variety=place)
        shade = 0.05 + 0.45 * (1 - scene.style.flat)
        scene.fill(
            box(*cell),
            paint(shade),
            paint(-shade),
            (cell[:2], cell[2:]),
            outline=0,
            angle=UPRIGHT * (tall[place] > wide[place]),
        )
    weight = np.clip(hand.bar * scene.between(0.8, 1.25), 0.011, 0.034) * min(scene.width, 1) ** 0.5
    for left, top, right, bottom in bars:
        scene.begin("bar")
        scene.line([(left, top), (right, bottom)], weight * (1.55 if top == bottom and scene.chance(0.18) else 1), KEY)


def _sizes(cells: list[Cell]) -> Array:
    return np.array(cells)[:, 2:] - np.array(cells)[:, :2]


def _divided(scene: SceneBuilder, count: int) -> tuple[list[Cell], list[Cell]]:
    """Two lines cross the whole canvas off center. Later ones stop at a bar, and one large plane is left whole."""
    cells: list[Cell] = [(0.0, 0.0, scene.width, 1.0)]
    bars: list[Cell] = []
    least = 0.07 * min(scene.width, 1)

    def cut(cell: Cell, upright: bool, at: float) -> None:
        left, top, right, bottom = cell
        cells.remove(cell)
        cells.extend(
            [(left, top, at, bottom), (at, top, right, bottom)]
            if upright
            else [(left, top, right, at), (left, at, right, bottom)]
        )
        bars.append((at, top, at, bottom) if upright else (left, at, right, at))

    for upright, extent in ((True, scene.width), (False, 1.0)):
        at = extent * (0.5 + scene.side() * scene.between(0.08, 0.34))
        for cell in list(cells):
            cut(cell, upright, at)
    for _ in range(30 * count):
        sizes = _sizes(cells)
        odds = sizes.prod(1) ** 0.7
        largest = odds.argmax()
        odds[largest] *= 3.0 if sizes[largest].prod() > (0.2 + 1.6 / count) * scene.width else 0.02
        place = scene.rng.choice(len(cells), p=odds / odds.sum())
        upright = scene.chance(sizes[place, 0] ** 1.5 / (sizes[place] ** 1.5).sum())
        axis = 0 if upright else 1
        low, high = cells[place][axis], cells[place][axis + 2]
        at = low + (high - low) * scene.pick(*CUTS)
        # A line that would nearly continue another continues it exactly.
        at = next((bar[axis] for bar in bars if bar[axis] == bar[axis + 2] and abs(bar[axis] - at) < least), at)
        if min(at - low, high - at) >= least:
            cut(cells[place], upright, at)
        if len(cells) >= count:
            break
    return cells, bars


def _apart(scene: SceneBuilder, cells: Array, largest: int, count: int) -> list[int]:
    """Cells to take the strong colors, of which no two share a side."""
    chosen: list[int] = []
    order = scene.rng.permutation(len(cells)).tolist()
    for place in [largest] * scene.chance(0.5) + order:
        overlaps = np.minimum(cells[place, 2:], cells[chosen, 2:]) - np.maximum(cells[place, :2], cells[chosen, :2])
        if len(chosen) < count and not any(min(overlap) >= 0 and max(overlap) > 0 for overlap in overlaps):
            chosen.append(place)
    return chosen


LAYOUT = BuiltInLayout(draw, sequences=0.4)
