"""Vessels, dishes and fruit."""

import numpy as np

from painter.model.scene import Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import KEY, SceneBuilder, placed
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
)

# Half the width of each vessel, from its foot to its lip, as a share of its height.
VESSELS = (
    (0.22, 0.4, 0.47, 0.42, 0.25, 0.29),
    (0.2, 0.27, 0.36, 0.37, 0.19, 0.24),
    (0.27, 0.33, 0.35, 0.33, 0.3, 0.34),
    (0.24, 0.36, 0.33, 0.2, 0.15, 0.23),
)
BOTTLE, STEM = (0.13, 0.15, 0.15, 0.12, 0.045, 0.045), (0.45, 0.2, 0.14, 0.13, 0.17, 0.3)


def _turned(scene: SceneBuilder, profile: tuple[float, ...], height: float, glaze: roles.Paint) -> None:
    """A round body that stands on (0, 0)."""
    side = curve(points(profile, -height * steps(6)), 8)
    base = arc(0, 0, profile[0], 0.25 * profile[0], np.pi, 0)
    scene.model(np.concatenate([base, symmetric(side)]), glaze(0.7), glaze(-1.2), 0.1, angle=UPRIGHT, outline=1.3)


@placed("vase")
def vessel(scene: SceneBuilder, bottle: bool = False) -> None:
    """It is 1 tall."""
    glaze = roles.EVERGREEN() if bottle else scene.pick(roles.GLAZE, roles.WALL, roles.FRUIT)(variety=2)
    profile = BOTTLE if bottle else scene.pick(*VESSELS)
    belly, lip = max(profile), profile[-1]
    scene.shadow(0, 0, 1.7 * belly)
    if not bottle and scene.chance(0.45):
        handle = curve([(0.8 * lip, -0.9), (belly + 0.14, -0.8), (belly + 0.13, -0.5), (0.9 * profile[2], -0.35)])
        scene.model(band(handle, 0.06), glaze(0.2), glaze(-1.0), angle=UPRIGHT, outline=1.3)
    _turned(scene, profile, 1, glaze)
    scene.glow((0, -1), (2, scene.between(0.3, 0.8)), roles.GLAZE(-0.6), scene.between(0, 1.2), over=1)  # a dipped rim
    scene.glow((0.45 * scene.light * belly, -0.5), (0.2 * belly, 0.15), roles.SNOW(0.8), 0.95, over=1)
    scene.fill(arc(0, -1, lip, 0.25 * lip), glaze(0.4), outline=1.3)
    scene.fill(arc(0, -1, 0.85 * lip, 0.17 * lip), KEY(0.5), outline=0)


@placed("dish")
def dish(scene: SceneBuilder, stem: float = 0.0) -> None:
    """A plate of radius 1, heaped with fruit. With a stem of some height, it is a fruit stand."""
    china = roles.CLOTH(-0.3, variety=1) if scene.chance(0.4) else roles.GLAZE(0.4, variety=1)
    scene.shadow(0, 0.25 * (not stem), 1)
    if stem:
        _turned(scene, STEM, stem, china)
    rim, depth = -0.1 - 1.35 * stem, scene.between(0.28, 0.42)
    scene.fill(arc(0, rim, 1, depth), china(0.1), china(-1.6), outline=1.3)
    count, kind = scene.whole(4, 10), scene.whole(3)
    for across, back in back_to_front(in_disc(scene.rng, count)):
        y = rim + 0.16 * back - 0.1 - 0.018 * count * (1 - across**2) * (1 - back)
        fruit(scene, 0.68 * across, y, scene.between(0.52, 0.72) / count**0.42, kind=kind * scene.chance(0.65))
    bowl = np.concatenate(
        [arc(0, rim, 1, depth, 0, np.pi), arc(0, rim, 1, depth + scene.between(0.08, 0.24), np.pi, 0)]
    )
    scene.model(bowl, china(0.5), china(-1.4), outline=1.3)


def heap(scene: SceneBuilder, x: float, y: float, radius: float, count: int) -> None:
    for across, down in back_to_front(in_disc(scene.rng, count)) * (1.45, 0.4) * radius * (count - 1) ** 0.6 + (x, y):
        across = np.clip(across, 1.6 * radius, scene.width - 1.6 * radius)
        fruit(scene, across, down, radius * scene.between(0.78, 1.15), kind=scene.pick(0, 0, 0, 1, 2))


@placed("fruit")
def fruit(scene: SceneBuilder, kind: int) -> None:
    """An apple, a pear or a lemon, of radius 1."""
    skin, cheek = (roles.LEMON, roles.FRUIT) if kind else (scene.pick(roles.ROOF, roles.FRUIT), roles.LEMON)
    angles = np.linspace(-np.pi, np.pi, 48, endpoint=False)
    pole = np.exp(-np.square(angles / 0.5))  # the end with the stalk
    profile = (1 - 0.14 * pole, 0.9 + 0.55 * pole**0.7, 0.8 + 0.3 * np.cos(angles) ** 4)[kind]
    profile += 0.025 * np.sin(3 * angles + scene.between(0, TAU))
    lean = scene.rng.normal(0, 0.5) - UPRIGHT * (kind < 2)  # a lemon lies on its side
    scene.shadow(0, 0.8, 1.2)
    scene.model(polar(profile, angles + lean), skin(0.7), skin(-1.0), 0.05, flow=Flow.AROUND, outline=1.4)
    scene.glow((scene.between(-0.6, 0.6), 0.1), 0.85, cheek(-0.2), 0.5, over=1)
    scene.glow((0.35 * scene.light, -0.4), 0.27, roles.SNOW(0.6), 0.6, over=1)
    if kind < 2:
        scene.line(polar(profile[24] + np.array([-0.15, 0.2]), (lean, lean + 0.08)), 0.09, roles.BARK())
