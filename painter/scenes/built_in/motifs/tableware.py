"""Vessels, dishes and fruit."""

import numpy as np

from painter.model.scene import Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, thing
from painter.scenes.geometry import (
    TAU,
    UPRIGHT,
    arc,
    back_to_front,
    band,
    curve,
    in_disc,
    points,
    polar,
    steps,
    symmetric,
    turned,
)

# Half the width of each vessel, from its foot to its lip, as a share of its height.
VESSELS = (
    (0.22, 0.4, 0.47, 0.42, 0.25, 0.29),
    (0.2, 0.27, 0.36, 0.37, 0.19, 0.24),
    (0.27, 0.33, 0.35, 0.33, 0.3, 0.34),
    (0.24, 0.36, 0.33, 0.2, 0.15, 0.23),
)
BOTTLE = (0.13, 0.15, 0.15, 0.12, 0.045, 0.045)


@thing("vase")
def vessel(scene: SceneBuilder, x: float, foot: float, height: float, bottle: bool = False) -> None:
    glaze = scene.pigment(roles.GLAZE if scene.chance(0.33) else roles.WALL if scene.chance(0.5) else roles.FRUIT, 2)
    if bottle:
        glaze = scene.pigment(roles.EVERGREEN)
    side = curve(points(BOTTLE if bottle else scene.pick(*VESSELS), -steps(6)), 8) * height
    belly, lip = side[:, 0].max(), side[-1, 0]
    scene.glow((x - scene.light * 1.1 * belly, foot - 0.01, 2.3 * belly, 0.5 * belly), scene.key(0.3), 0.8)
    base = arc(0, 0, side[0, 0], 0.25 * side[0, 0], np.pi, 0)
    shading = (x + 0.5 * scene.light * belly, foot - 0.55 * height, 1.5 * belly, 0.85 * height)
    if not bottle and scene.chance(0.45):
        out = scene.side()
        handle = curve(
            [
                side[-5] * (0.9, 1),
                (belly + 0.14 * height, -0.8 * height),
                (belly + 0.13 * height, -0.5 * height),
                side[14] * (0.9, 1),
            ]
        )
        scene.fill(
            band(handle * (out, 1) + (x, foot), 0.06 * height),
            glaze(0.2),
            glaze(-1.0),
            around=shading,
            angle=UPRIGHT,
            size=0.7,
            outline=1,
        )
    body = scene.fill(
        np.concatenate([base, symmetric(side)]) + (x, foot),
        glaze(0.6),
        glaze(-1.3),
        around=shading,
        angle=UPRIGHT,
        size=0.85,
        mottle=0.1,
        outline=1.2,
    )
    for level in scene.rng.integers(8, 30, scene.whole(3) * (not bottle)):
        stripe = arc(x, foot + side[level, 1], 0.98 * side[level, 0], 0.18 * side[level, 0], 0.1, np.pi - 0.1)
        trim = scene.pigment(roles.ACCENT)
        scene.fill(band(stripe, 0.035 * height), trim(0.3), trim(-1.2), around=shading, size=0.7)
    scene.glow(
        (x + 0.45 * scene.light * belly, foot - 0.5 * height, 0.2 * belly, 0.15 * height),
        scene.pigment(roles.SNOW)(0.8),
        0.95,
        body,
    )
    scene.fill(arc(x, foot - height, lip, 0.25 * lip), glaze(0.4), size=0.7, outline=1)
    scene.fill(arc(x, foot - height, 0.85 * lip, 0.17 * lip), scene.key(0.5), size=0.7)


@thing("dish")
def dish(scene: SceneBuilder, x: float, y: float, reach: float, stem: float = 0.0) -> None:
    """A plate heaped with fruit. With a stem, it is a fruit stand whose foot is at `y`."""
    china = scene.pigment(roles.CLOTH, 1)(-0.3) if scene.chance(0.4) else scene.pigment(roles.GLAZE, 1)(0.4)
    scene.glow(
        (x - 0.25 * scene.light * reach, y + 0.2 * reach * (not stem), 1.35 * reach, 0.4 * reach), scene.key(0.3), 0.8
    )
    lit = (x + scene.light * reach, y, x - scene.light * reach, y + 0.3 * reach)
    if stem:
        side = curve([(0.45, 0), (0.16, -0.3 * stem), (0.13, -0.7 * stem), (0.3, -stem)], 6) * reach
        foot = np.concatenate([arc(0, 0, 0.45 * reach, 0.12 * reach, np.pi, 0), symmetric(side)])
        scene.fill(
            foot + (x, y),
            china(0.5),
            china(-1.4),
            (x + 0.3 * scene.light * reach, y, x - 0.3 * scene.light * reach, y - 0.1),
            angle=UPRIGHT,
            size=0.7,
            outline=1,
        )
        y -= (stem + 0.2) * reach
    oval = (x, y - 0.1 * reach, reach, scene.between(0.28, 0.42) * reach)
    scene.oval(oval, china(-1.6), china(0.1), size=0.8, outline=1.1)
    count, kind = scene.whole(4, 10), scene.whole(3)
    for across, back in back_to_front(in_disc(scene.rng, count)):
        heaped = 0.035 * count * (1 - across**2) * (1 - back) / 2
        radius = reach * scene.between(0.52, 0.72) / count**0.42
        fruit(
            scene,
            x + 0.68 * reach * across,
            y + reach * (0.16 * back - 0.2 - heaped),
            radius,
            kind if scene.chance(0.65) else 0,
        )
    bowl = np.concatenate([arc(*oval, 0, np.pi), arc(*oval[:3], oval[3] + reach * scene.between(0.08, 0.24), np.pi, 0)])
    scene.fill(bowl, china(0.5), china(-1.4), lit, size=0.8, outline=1.1)


def heap(scene: SceneBuilder, x: float, y: float, radius: float, count: int) -> None:
    places = in_disc(scene.rng, count) * (1.45, 0.4) * radius * count**0.5 * (count > 1) + (x, y)
    places[:, 0] = places[:, 0].clip(1.6 * radius, scene.width - 1.6 * radius)
    for across, down in back_to_front(places):
        fruit(scene, across, down, radius * scene.between(0.78, 1.15), scene.whole(3) * scene.chance(0.5))


@thing("fruit")
def fruit(scene: SceneBuilder, x: float, y: float, radius: float, kind: int) -> None:
    """An apple, a pear or a lemon, with its shadow."""
    red, gold, blush = scene.pigment(roles.ROOF), scene.pigment(roles.LEMON), scene.pigment(roles.FRUIT)
    skin = gold if kind else scene.pick(red, blush)
    angles = np.linspace(0, TAU, 48, endpoint=False)
    pole = np.exp(-np.square(np.minimum(angles, TAU - angles) / 0.5))  # the end with the stalk
    profile = (1 - 0.14 * pole, 0.9 + 0.55 * pole**0.7, 0.8 + 0.3 * np.cos(angles) ** 4)[kind]
    profile = profile + 0.025 * np.sin(3 * angles + scene.between(0, TAU))
    lean = scene.rng.normal(0, 0.5) - UPRIGHT * (kind < 2)  # a lemon lies on its side
    shape = turned(polar(profile, angles), lean) * radius + (x, y)
    scene.glow((x - 0.55 * scene.light * radius, y + 0.65 * radius, 1.7 * radius, 0.65 * radius), scene.key(0.3), 0.75)
    light = (x + 0.35 * scene.light * radius, y - 0.4 * radius)
    first = scene.fill(
        shape,
        skin(0.7),
        skin(-1.0),
        around=(*light, 1.7 * radius, 1.7 * radius),
        flow=Flow.AROUND,
        size=0.8,
        mottle=0.05,
        outline=1.2,
    )
    cheek = (x + scene.between(-0.6, 0.6) * radius, y + 0.1 * radius, 0.8 * radius, 0.9 * radius)
    scene.glow(cheek, (blush if kind else gold)(-0.2), 0.5, first)
    scene.glow((*light, 0.3 * radius, 0.24 * radius), scene.pigment(roles.SNOW)(0.6), 0.6, first)
    if kind < 2:
        stalk = turned(np.array([(profile[0] - 0.15, 0), (profile[0] + 0.2, 0.08)]), lean) * radius + (x, y)
        scene.fill(band(stalk, 0.09 * radius), scene.pigment(roles.BARK), angle=lean, size=0.6)
