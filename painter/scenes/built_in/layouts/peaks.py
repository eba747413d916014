"""Layered mountains above mist and sea."""

import numpy as np

from painter.model.scene import MARGIN
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import land, trees
from painter.scenes.built_in.motifs.buildings import house
from painter.scenes.built_in.motifs.shore import fleet, near_shore, trestle
from painter.scenes.built_in.motifs.sky import mist_bars, sky
from painter.scenes.built_in.motifs.waves import ripples, sea
from painter.scenes.geometry import enclosed, points, steps, wander


def draw(scene: SceneBuilder) -> None:
    shore = scene.between(0.4, 0.58)
    side = scene.side()
    summit = scene.off_center(-side * scene.between(0.04, 0.26))
    sky(scene, shore, 0.3)
    far, rock = scene.pigment(roles.DISTANCE), scene.pigment(roles.ROCK)
    height = shore * scene.between(0.45, 0.68) * scene.unit
    for _ in range(scene.several(1, 3)):
        land.mountain(
            scene,
            scene.anywhere(),
            shore - 0.03,
            height * scene.between(0.4, 0.65),
            scene.between(0.3, 0.5),
            far(0, 0.4),
        )
    land.mountain(
        scene, summit, shore - 0.02, height, height * scene.between(1.5, 2.3), far(-0.1, 0.08), scene.chance(0.65)
    )
    if scene.style.is_print:
        mist_bars(scene, shore - 0.35 * height, shore - 0.2 * height, scene.whole(2))
    for step in steps(scene.several(2, 4)):
        x = scene.off_center(side * (0.5 - scene.between(0.6, 1) * step))
        tall = height * scene.between(0.25, 0.6) * (1.1 - 0.6 * step)
        paint = rock if scene.chance(0.6) else scene.pigment(roles.EVERGREEN)(0.5)
        land.mountain(scene, x, shore + 0.01, tall, tall * scene.between(1.6, 2.6), paint(-0.2, 0.1))
    trees.tree_line(scene, scene.swell(shore - 0.002, 0.002, 0.5), 0.02, 0.1, 0.55)
    sea(scene, shore, 0.4)
    ripples(scene, shore, scene.several(25, 70))
    for near in np.sort(scene.rng.uniform(0.08, 0.42, scene.whole(2, 4))):
        _spit(scene, side, shore + (1 - shore) * near, 0.55 + 1.8 * near)
    view = scene.pick("shore", "gorge", "bridge", odds=(0.48, 0.27, 0.25))
    fleet(
        scene,
        shore + 0.02,
        side,
        scene.whole(2, 6),
        0.12 if view == "bridge" else 0.6,
        (0.02 + 0.13 * (view == "gorge"), 0.42),
    )
    if view == "gorge":
        _gorge(scene, side, shore)
    if view == "bridge":
        trestle(scene, side, shore + scene.between(0.22, 0.32))
    houses = scene.several(7, 14) * (view == "shore" and scene.chance(0.75))
    if view != "gorge":
        near_shore(scene, side, scene.between(0.62, 0.76) + 0.1 * (view == "bridge"), scene.chance(0.6), houses)


def _gorge(scene: SceneBuilder, side: int, shore: float) -> None:
    """Tall crags that climb one side of the picture, with trees on their heads and a hamlet at their feet."""
    rock, dark = scene.pigment(roles.ROCK), scene.pigment(roles.EVERGREEN)
    common, _ = trees.species(scene)
    jut, rise = scene.between(0.15, 0.44), scene.between(0.2, 0.75)
    for near in steps(scene.whole(3, 8)):
        inset = (0.02 + jut * (1 - near) + scene.between(-0.05, 0.05)) * min(scene.width, 2)
        x, foot = scene.inward(side, inset), shore + (1.05 - shore) * (0.2 + 0.8 * near)
        height = (0.2 + rise * near) * scene.between(0.8, 1.15) * scene.unit
        paint = dark(0.7) if scene.chance(0.4) else rock(scene.between(-0.4, 0.3))
        skyline = land.crag(scene, x, foot, height, height * scene.between(0.4, 0.55), paint, 0.45 * (1 - near))
        for across, down in skyline[scene.rng.integers(58, 102, scene.whole(3, 7))]:
            common(scene, across, down + 0.008, (0.05 + 0.1 * near) * scene.between(0.7, 1.3), 0.15 * (1 - near))
        for step in range(1, scene.whole(2, 5)):
            size = height * 0.2 / step
            land.crag(
                scene,
                x - side * height * (0.38 + 0.11 * step),
                foot + 0.02 * scene.between(0, 1),
                size,
                0.75 * size,
                paint,
            )
    if scene.chance(0.5):
        near_shore(scene, -side, 0.87, False, scene.several(3, 7))


def _spit(scene: SceneBuilder, side: int, level: float, scale: float) -> None:
    """A tongue of sand from one side, with a row of trees and a few roofs."""
    scene.begin("shore")
    out = steps(70)
    reach = scene.width * scene.between(0.28, 0.46)
    x = scene.inward(side, reach * out - MARGIN)
    half = 0.02 * scale * (1 - out**2) ** 0.7
    upper = points(x, level - half * (1 + 0.4 * wander(scene.rng, x, 0.3, 2)))
    lower = points(x, level + half * (1 + 0.6 * wander(scene.rng, x, 0.25, 2)))
    sand, earth = scene.pigment(roles.ROAD), scene.pigment(roles.EARTH)
    scene.fill(
        enclosed(upper, lower), earth(-0.3), sand, (level - 0.02 * scale, level + 0.01 * scale), size=0.7, outline=0.7
    )
    common, _ = trees.species(scene)
    for across in x[scene.rng.integers(2, 58, scene.whole(8, 15))]:
        if scene.chance(0.3):
            house(scene, across, level + 0.004, 0.02 * scale, 0.1)
        else:
            common(scene, across, level - 0.003, scene.between(0.05, 0.1) * scale, 0.1)


LAYOUT = BuiltInLayout(draw, sequences=0.3)
