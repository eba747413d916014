"""Houses, towers and haystacks. Each stands on (x, y)."""

import numpy as np

from painter.compose import roles
from painter.compose.geometry import box, curve
from painter.compose.motifs.trees import shadow
from painter.compose.scene import Scene


def house(scene: Scene, x: float, y: float, size: float, haze: float, tall: float = 1.0) -> None:
    """A gable and a long side, one in sun and one in shade, under a pitched roof."""
    wall = scene.pigment(roles.WALL)(scene.between(-0.3, 0.2), haze)
    roof = scene.pigment(roles.ROOF if scene.chance(0.75 - 0.5 * scene.manner.flat) else roles.ROCK)(
        scene.between(-0.3, 0.3), haze
    )
    side = scene.rng.choice([-1, 1])
    gable, long = scene.between(0.7, 1.0), scene.between(0.9, 1.7) / tall
    eaves = scene.between(0.55, 0.9) * tall * (1 - 0.3 * scene.manner.flat)
    ridge, rise = eaves + gable * scene.between(0.32, 0.55) * tall**0.8, 0.07 * long
    sun = 0.55 * side * scene.light

    def placed(*corners: tuple[float, float]) -> np.ndarray:
        return np.array(corners) * (side * size, -size) + (x, y)

    shadow(scene, x, y, size)
    upright = {"angle": np.pi / 2, "size": 0.7, "outline": 0.9}
    span = (0, y - ridge * size, 0, y)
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
            scene.fill([placed(*opening) for opening in openings], scene.key(0.3, haze), angle=np.pi / 2, size=0.5)
        if tall == 1 and scene.manner.flat < 0.5:
            chimney = box(0.2 * long, ridge - 0.1, 0.2 * long + 0.13, ridge + 0.24)
            scene.fill(placed(*chimney), wall(-0.6), **upright)


def haystack(scene: Scene, x: float, y: float, size: float, haze: float) -> None:
    hay = scene.pigment(roles.EARTH, 1)(0, haze)
    shadow(scene, x, y, 0.9 * size)
    body = curve(
        [(-0.5, 0), (0, 0.05), (0.5, 0), (0.58, -0.3), (0.55, -0.55), (-0.55, -0.55), (-0.58, -0.3), (-0.5, 0)], 4
    )
    cap = curve([(-0.64, -0.42), (0, -0.36), (0.64, -0.42), (0.36, -0.8), (0, -1.12), (-0.36, -0.8), (-0.64, -0.42)], 5)
    span = (x + 0.6 * scene.light * size, y - size, x - 0.5 * scene.light * size, y - 0.5 * size)
    scene.fill(body * size + (x, y), hay(0.2), hay(-1.4), span, angle=np.pi / 2, size=0.7, outline=0.8)
    scene.fill(
        cap * size + (x, y), hay(1.1), hay(-0.9), span, angle=np.pi / 2 + 0.4 * scene.light, size=0.7, outline=0.8
    )
