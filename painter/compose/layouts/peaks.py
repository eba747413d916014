"""Layered mountains above mist and sea."""

import numpy as np

from painter.compose import roles
from painter.compose.geometry import points, wander
from painter.compose.layout import SceneLayout, outdoors
from painter.compose.manner import printed
from painter.compose.motifs import land, trees
from painter.compose.motifs.boats import boat, ripples, sea
from painter.compose.motifs.buildings import house
from painter.compose.motifs.shore import near_shore
from painter.compose.motifs.sky import mist_bars, sky
from painter.compose.scene import MARGIN, Scene


def draw(scene: Scene) -> None:
    shore = scene.between(0.44, 0.64)
    side = int(scene.rng.choice([-1, 1]))
    summit = scene.width * (0.5 - side * scene.between(0.04, 0.26))
    sky(scene, shore, 0.3)
    far, rock = scene.pigment(roles.DISTANCE), scene.pigment(roles.ROCK)
    height = shore * scene.between(0.45, 0.68) * scene.unit
    for _ in range(scene.several(1, 3)):
        land.mountain(
            scene,
            scene.between(0, scene.width),
            shore - 0.03,
            height * scene.between(0.4, 0.65),
            scene.between(0.3, 0.5),
            far(0, 0.4),
        )
    land.mountain(
        scene, summit, shore - 0.02, height, height * scene.between(1.5, 2.3), far(-0.1, 0.08), scene.chance(0.65)
    )
    if scene.manner.flat > 0.5:
        mist_bars(scene, shore - 0.5 * height, shore - 0.25 * height, scene.rng.integers(3))
    count = scene.several(2, 4)
    for step in np.linspace(0, 1, count):
        x = scene.width * (0.5 + side * (0.5 - scene.between(0.6, 1) * step))
        tall = height * scene.between(0.25, 0.6) * (1.1 - 0.6 * step)
        paint = rock if scene.chance(0.6) else scene.pigment(roles.EVERGREEN)(0.5)
        land.mountain(scene, x, shore + 0.01, tall, tall * scene.between(1.6, 2.6), paint(-0.2, 0.1))
    trees.tree_line(scene, scene.swell(shore - 0.002, 0.002, 0.5), 0.02, 0.1, 0.55)
    sea(scene, shore, 0.4)
    ripples(scene, shore, scene.several(10, 45))
    for near in np.sort(scene.rng.uniform(0.1, 0.5, scene.rng.integers(1, 3))):
        _spit(scene, -side if near < 0.3 else side, shore + (1 - shore) * near, 0.5 + 1.6 * near)
    for near in np.sort(scene.rng.uniform(0.2, 0.85, scene.rng.integers(2, 6)) ** 2):
        x = scene.width * (0.5 - side * scene.between(-0.15, 0.4))
        boat(scene, x, shore + (1 - shore) * near, (0.035 + 0.2 * near) * scene.unit, 0.1)
    near_shore(scene, side, scene.between(0.72, 0.86), scene.chance(0.75), scene.several(3, 9) * scene.chance(0.55))


def _spit(scene: Scene, side: int, level: float, scale: float) -> None:
    """A tongue of sand from one side, with a row of trees and a few roofs."""
    out = np.linspace(0, 1, 70)
    reach = scene.width * scene.between(0.3, 0.55)
    x = -MARGIN + reach * out if side < 0 else scene.width + MARGIN - reach * out
    half = 0.02 * scale * (1 - out**2) ** 0.7
    upper = points(x, level - half * (1 + 0.4 * wander(scene.rng, x, 0.3, 2)))
    lower = points(x, level + half * (1 + 0.6 * wander(scene.rng, x, 0.25, 2)))
    sand, earth = scene.pigment(roles.ROAD), scene.pigment(roles.EARTH)
    scene.fill(
        np.concatenate([upper, lower[::-1]]),
        earth(-0.3),
        sand,
        (0, level - 0.02 * scale, 0, level + 0.01 * scale),
        size=0.7,
        outline=0.7,
    )
    common, _ = trees.species(scene)
    for place in scene.rng.integers(2, 58, scene.rng.integers(8, 15)):
        if scene.chance(0.3):
            house(scene, x[place], level + 0.004, 0.02 * scale, 0.1)
        else:
            common(scene, x[place], level - 0.003, scene.between(0.05, 0.1) * scale, 0.1)


LAYOUT = SceneLayout(draw, lambda hand: outdoors(hand) * (0.22 + 1.6 * printed(hand)), sequences=0.3)
