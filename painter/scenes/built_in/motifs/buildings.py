"""Houses, towers and haystacks. Each stands on (x, y)."""

from typing import Any

import numpy as np

from painter.base.arrays import Array
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, thing
from painter.scenes.built_in.motifs.trees import shadow
from painter.scenes.built_in.motifs.waves import lap
from painter.scenes.geometry import band, box, curve, points


@thing("house")
def house(scene: SceneBuilder, x: float, y: float, size: float, haze: float, tall: float = 1.0) -> None:
    """A gable and a long side, one in sun and one in shade, under a pitched roof."""
    if scene.style.is_print:
        _thatched(scene, x, y, size, haze, round(tall))
        return
    wall = scene.pigment(roles.WALL)(scene.between(-0.3, 0.2), haze)
    roof = scene.pigment(roles.ROOF if scene.chance(0.8) else roles.ROCK)(scene.between(-0.3, 0.3), haze)
    side = scene.rng.choice([-1, 1])
    gable, long = scene.between(0.7, 1.0), scene.between(0.9, 1.7) / tall
    eaves = scene.between(0.55, 0.9) * tall
    ridge, rise = eaves + gable * scene.between(0.32, 0.55) * tall**0.8, 0.07 * long
    sun = 0.55 * side * scene.light

    def placed(*corners: tuple[float, float]) -> Array:
        return np.array(corners) * (side * size, -size) + (x, y)

    shadow(scene, x, y, size)
    upright: dict[str, Any] = {"angle": np.pi / 2, "size": 0.7, "outline": 0.9}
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
        if tall == 1:
            chimney = box(0.2 * long, ridge - 0.1, 0.2 * long + 0.13, ridge + 0.24)
            scene.fill(placed(*chimney), wall(-0.6), **upright)


def _thatched(scene: SceneBuilder, x: float, y: float, size: float, haze: float, stories: int) -> None:
    """Posts and screens under a hipped roof with deep eaves. Several stories make a tower."""
    wall = scene.pigment(roles.WALL)(scene.between(-0.6, 0), haze)
    roof = scene.pigment((roles.ROCK, roles.HAY, roles.ROAD, roles.BARK)[scene.rng.integers(4)])(
        scene.between(-0.3, 0.3), haze
    )
    half, skew = scene.between(0.7, 1.2) / stories**0.3, scene.between(-0.09, 0.09)
    for story in range(stories):

        def placed(shape: Array, floor: float = 0.72 * story, half: float = half * 0.86**story) -> Array:
            return points(x + size * half * shape[:, 0], y - size * (floor + shape[:, 1] + skew * shape[:, 0]))

        scene.fill(placed(box(-0.85, 0, 0.85, 0.5)), wall(-0.8), wall, (0, y - 0.4 * size, 0, y), size=0.7, outline=0.8)
        if size > 0.014:
            bays = np.linspace(-0.85, 0.85, 6)
            door = bays[scene.rng.integers(5)]
            scene.ink(
                [
                    *(placed(box(post - 0.018, 0, post + 0.018, 0.45)) for post in bays),
                    placed(box(door, 0, door + 0.34, 0.34)),
                ]
            )
        hip = curve([(1.18, 0.42), (0.82, 0.6), (0.5, 1.0 - 0.15 * (stories > 1))], 5)
        shape = np.concatenate([hip, hip[::-1] * (-1, 1), [(-0.6, 0.37), (0.6, 0.37)]])
        scene.fill(
            placed(shape),
            roof(-0.6),
            roof(0.5),
            (0, y - size, 0, y - 0.4 * size),
            angle=np.pi / 2,
            size=0.7,
            outline=0.9,
        )
        scene.ink([placed(box(-0.56, hip[-1, 1] - 0.04, 0.56, hip[-1, 1] + 0.05))])
        if size > 0.025:
            scene.ink(
                placed(band(np.array([(0.45 * rib, hip[-1, 1] - 0.05), (0.9 * rib, 0.48)]), 0.012))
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
    scene.fill(body * size + (x, y), hay(0.2), hay(-1.4), span, angle=np.pi / 2, size=0.7, outline=0.8)
    scene.fill(
        cap * size + (x, y), hay(1.1), hay(-0.9), span, angle=np.pi / 2 + 0.4 * scene.light, size=0.7, outline=0.8
    )


@thing("bridge")
def trestle(scene: SceneBuilder, side: int, level: float) -> None:
    """A long wooden bridge that arches away from one side, on braced piles."""
    wood, dark = scene.pigment(roles.ROAD), scene.pigment(roles.BARK)
    along = np.linspace(0, 1, 61)
    climb = scene.between(0.02, 0.14)
    scale = scene.between(1.05, 1.5) * (1 - (0.3 + 2 * climb) * along)
    x = scene.width * (1.08 * along * (1.3 - 0.3 * along) - 0.04)
    deck = points(
        x if side < 0 else scene.width - x,
        level + 0.07 - scene.between(0.05, 0.17) * np.sin(np.pi * along ** scene.between(0.7, 1.3)) - climb * along,
    )
    water = level + 0.28 - (0.14 + climb) * along

    def timber(start: Array, end: Array, width: float) -> Array:
        return band(np.array([start, end]), width)

    for place in range(57, 0, -int(scene.rng.integers(4, 10))):
        size, head = scale[place], deck[place]
        feet = points(head[0] + size * np.array([-0.03, 0, 0.03]), water[place] + size * np.array([-0.008, 0, 0.008]))
        lap(scene, head[0], water[place], 0.055 * size)
        heads = head + points(size * np.array([-0.02, 0, 0.02]), 0)
        braces = [
            timber(heads[0] + share * (feet[0] - heads[0]), heads[2] + share * (feet[2] - heads[2]), 0.005 * size)
            for share in (0.3, 0.6)
        ]
        scene.fill(
            [*(timber(top, foot, 0.009 * size) for top, foot in zip(heads, feet, strict=True)), *braces],
            dark(0.6),
            angle=np.pi / 2,
            size=0.6,
            outline=0.7,
        )
    for rise, paint in ((0.04, wood(-0.9)), (0.0, wood(-0.4))):
        edge = deck - points(0, rise * scale)
        posts = [
            timber(edge[place], edge[place] - (0, 0.04 * scale[place]), 0.005 * scale[place])
            for place in range(0, 61, 2)
        ]
        rails = [band(edge - points(0, height * scale), 0.0045 * scale) for height in (0.018, 0.036)]
        scene.fill([*posts, *rails], paint, size=0.6, outline=0.7)
        if rise:
            scene.fill(np.concatenate([edge, deck[::-1]]), wood(0.2), size=0.8, outline=0.8)
            scene.ink(timber(far, near + (0.012 * side, 0), 0.001) for far, near in zip(edge, deck, strict=True))
    scene.fill(band(deck + points(0, 0.008 * scale), 0.016 * scale), dark(0.9), size=0.7, outline=0.8)
