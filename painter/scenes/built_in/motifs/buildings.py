"""Houses, towers and haystacks. Each stands on (x, y)."""

from typing import Any

import numpy as np

from painter.base.arrays import Array
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, thing
from painter.scenes.built_in.motifs.trees import shadow
from painter.scenes.geometry import UPRIGHT, band, box, curve, points, symmetric


@thing("house")
def house(scene: SceneBuilder, x: float, y: float, size: float, haze: float, tall: float = 1.0) -> None:
    """A gable and a long side, one in sun and one in shade, under a pitched roof."""
    if scene.style.is_print:
        _thatched(scene, x, y, size, haze, round(tall))
        return
    wall = scene.pigment(roles.WALL)(scene.between(-0.3, 0.2), haze)
    roof = scene.pigment(roles.ROOF if scene.chance(0.8) else roles.ROCK)(scene.between(-0.3, 0.3), haze)
    side = scene.side()
    gable, long = scene.between(0.7, 1.0), scene.between(0.9, 1.7) / tall
    eaves = scene.between(0.55, 0.9) * tall
    ridge, rise = eaves + gable * scene.between(0.32, 0.55) * tall**0.8, 0.07 * long
    sun = 0.55 * side * scene.light

    def placed(*corners: tuple[float, float]) -> Array:
        return np.array(corners) * (side * size, -size) + (x, y)

    shadow(scene, x, y, size)
    upright: dict[str, Any] = {"angle": UPRIGHT, "size": 0.7, "outline": 0.9}
    span = (y - ridge * size, y)
    scene.fill(
        placed((0, 0), (long, rise), (long, eaves + rise), (0, eaves)),
        wall(sun - 0.7),
        wall(sun - 0.3),
        span,
        **upright,
    )
    front = placed((0, 0), (0, eaves), (-gable / 2, ridge), (-gable, eaves + 0.02), (-gable, 0.03))
    scene.fill(front, wall(-sun - 0.2), wall(-sun - 0.5), span, **upright)
    slope = placed(
        (0.08, eaves - 0.07),
        (long + 0.1, eaves + rise - 0.07),
        (long - gable / 2 + 0.1, ridge + rise),
        (-gable / 2 - 0.03, ridge + 0.03),
    )
    verge = placed(
        (-gable / 2, ridge + 0.04),
        (-gable - 0.1, eaves - 0.02),
        (-gable - 0.07, eaves - 0.08),
        (-gable / 2, ridge - 0.05),
    )
    scene.fill([verge, slope], roof(0.4), roof(-0.3), span, angle=0.9 * side, size=0.7, outline=0.9)
    if size > 0.011:
        columns = [-gable / 2, *np.linspace(0, long, int(long * 2.6) + 2)[1:-1]]
        floors = np.arange(eaves - 0.24, 0.15, -0.42)
        openings = [
            box(left - 0.06, level - 0.11, left + 0.06, level + 0.1) + (0, 0.07 * max(left, 0))
            for left in columns
            for level in floors
            if scene.chance(0.8)
        ]
        if openings:
            scene.fill([placed(*opening) for opening in openings], scene.key(0.3, haze), angle=UPRIGHT, size=0.5)
        if tall == 1:
            chimney = box(0.2 * long, ridge - 0.1, 0.2 * long + 0.13, ridge + 0.24)
            scene.fill(placed(*chimney), wall(-0.6), **upright)


def _thatched(scene: SceneBuilder, x: float, y: float, size: float, haze: float, stories: int) -> None:
    """Posts and screens under a hipped roof with deep eaves. Several stories make a tower."""
    wall = scene.pigment(roles.WALL)(scene.between(-0.6, 0), haze)
    roof = scene.pigment(scene.pick(roles.ROCK, roles.HAY, roles.ROAD, roles.BARK))(scene.between(-0.3, 0.3), haze)
    half, skew = scene.between(0.7, 1.2) / stories**0.3, scene.between(-0.09, 0.09)
    for story in range(stories):

        def placed(shape: Array, floor: float = 0.72 * story, half: float = half * 0.86**story) -> Array:
            return points(x + size * half * shape[:, 0], y - size * (floor + shape[:, 1] + skew * shape[:, 0]))

        scene.fill(placed(box(-0.85, 0, 0.85, 0.5)), wall(-0.8), wall, (y - 0.4 * size, y), size=0.7, outline=0.8)
        if size > 0.014:
            bays = np.linspace(-0.85, 0.85, 6)
            door = bays[scene.whole(5)]
            scene.ink(
                [
                    *(placed(box(post - 0.018, 0, post + 0.018, 0.45)) for post in bays),
                    placed(box(door, 0, door + 0.34, 0.34)),
                ]
            )
        hip = curve([(1.18, 0.42), (0.82, 0.6), (0.5, 1.0 - 0.15 * (stories > 1))], 5)
        shape = np.concatenate([symmetric(hip), [(-0.6, 0.37), (0.6, 0.37)]])
        scene.fill(
            placed(shape), roof(-0.6), roof(0.5), (y - size, y - 0.4 * size), angle=UPRIGHT, size=0.7, outline=0.9
        )
        scene.ink([placed(box(-0.56, hip[-1, 1] - 0.04, 0.56, hip[-1, 1] + 0.05))])
        if size > 0.025:
            scene.ink(
                placed(band([(0.45 * rib, hip[-1, 1] - 0.05), (0.9 * rib, 0.48)], 0.012))
                for rib in np.linspace(-1, 1, 9)
            )


@thing("haystack")
def haystack(scene: SceneBuilder, x: float, y: float, size: float, haze: float) -> None:
    hay = scene.pigment(roles.HAY)(0, haze)
    shadow(scene, x, y, 0.9 * size)
    body = curve(
        [(-0.5, 0), (0, 0.05), (0.5, 0), (0.58, -0.3), (0.55, -0.55), (-0.55, -0.55), (-0.58, -0.3), (-0.5, 0)], 4
    )
    cap = curve([(-0.64, -0.42), (0, -0.36), (0.64, -0.42), (0.36, -0.8), (0, -1.12), (-0.36, -0.8), (-0.64, -0.42)], 5)
    span = (x + 0.6 * scene.light * size, y - size, x - 0.5 * scene.light * size, y - 0.5 * size)
    scene.fill(body * size + (x, y), hay(0.2), hay(-1.4), span, angle=UPRIGHT, size=0.7, outline=0.8)
    scene.fill(cap * size + (x, y), hay(1.1), hay(-0.9), span, angle=UPRIGHT + 0.4 * scene.light, size=0.7, outline=0.8)
