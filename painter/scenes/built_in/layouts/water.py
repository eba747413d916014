"""A river, a bay or a cliff, with boats and reflections."""

import numpy as np

from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, thing
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import land, trees
from painter.scenes.built_in.motifs.buildings import house
from painter.scenes.built_in.motifs.shore import fleet, near_shore, trestle
from painter.scenes.built_in.motifs.sky import sky
from painter.scenes.built_in.motifs.waves import breaker, ripples, sea
from painter.scenes.geometry import TAU, arc, band, points, spindle, steps, under


def draw(scene: SceneBuilder) -> None:
    side = scene.side()
    scene.focus = scene.off_center(-0.12 * side), 0.48
    surf = 0.03 + 0.22 * scene.style.flat
    scene.pick(_river, _cliffs, _bay, _surf, odds=(0.58 - surf, 0.22, 0.2, surf))(scene, side)


def _river(scene: SceneBuilder, side: int) -> None:
    shore = 0.33 + 0.55 * scene.horizon()
    sun = sky(scene, shore, 0.35)
    land.far_hills(scene, shore - 0.01, scene.between(0.06, 0.18), 2)
    edge = scene.swell(shore - 0.018, 0.006, 0.7)
    trees.tree_line(scene, edge, 0.06, 0.3, 0.7)
    scene.begin("shore")
    meadow = scene.pigment(roles.FIELD)
    scene.fill(under(edge), meadow(0.3), meadow(-0.6), (shore - 0.02, shore), size=0.7, outline=0.6)
    common, rare = trees.species(scene)
    grove = scene.off_center(side * scene.between(0.2, 0.36))
    for step in np.linspace(1, 0, scene.whole(5, 9)):
        x = grove + side * (0.2 - 0.55 * step) * scene.unit + scene.between(-0.03, 0.03)
        height = (0.36 - 0.24 * step) * scene.between(0.75, 1.1) * scene.unit
        (common if scene.chance(0.75) else rare)(scene, x, shore - 0.008, height, 0.25 * step)
    town = scene.width - grove
    bridged = scene.chance(0.25) and not scene.style.is_print
    if scene.chance(0.75) and not bridged:
        if scene.chance(0.5):
            house(scene, town, shore - 0.02, 0.026, 0.2, 3.0)
        for row in (0.026, 0.008):
            for _ in range(scene.whole(2, 5)):
                house(scene, town + scene.rng.normal(0, 0.1), shore - row, scene.between(0.03, 0.052), 5 * row)
    trees.tree_line(scene, edge + (0, 0.016), 0.035, 0.05, 0.4)
    if bridged:
        _bridge(scene, shore, side)
    water = sea(scene, shore, scene.between(0.55, 0.78))
    if sun is not None and not scene.style.is_print:
        scene.glow((sun, shore + 0.15, 0.05, 0.3), scene.pigment(roles.SUN)(0.6), 0.6, water)
    ripples(scene, shore, scene.several(5, 18))
    fleet(scene, shore, side, scene.pick(0, 0, 1, 2, 3), 0.55 - 0.5 * scene.style.flat)
    if scene.style.is_print and scene.chance(0.5):
        trestle(scene, -side, scene.between(0.74, 0.8))
    if scene.chance(0.6 + scene.style.flat):
        near_shore(scene, -side, scene.between(0.76, 0.88), scene.chance(0.4))


def _cliffs(scene: SceneBuilder, side: int) -> None:
    shore = 0.9 * scene.horizon()
    sky(scene, shore)
    sea(scene, shore, 0.2)
    ripples(scene, shore, scene.several(30, 70))
    fleet(scene, shore, side, scene.whole(1, 5), across=(0.22, 0.45))
    common, _ = trees.species(scene)
    for near in (0.0, 0.4, 1.0)[scene.whole(2) :]:
        reach = scene.width * (0.56 - 0.26 * near) * scene.between(0.85, 1.1)
        foot = shore + (1 - shore) * (0.06 + 0.62 * near)
        turf = land.headland(scene, side, reach, foot - 0.12 - 0.3 * near * scene.unit, foot, 0.42 * (1 - near) ** 2)
        for x, y in turf[np.sort(scene.rng.integers(8, len(turf) - 8, 5))]:
            motif = house if scene.chance(0.22) else common if scene.chance(0.5) else trees.bush
            motif(
                scene,
                x,
                y,
                (0.05 + 0.15 * near) * (0.3 if motif is house else scene.between(0.6, 1.2)),
                0.4 * (1 - near) ** 2,
            )


def _bay(scene: SceneBuilder, side: int) -> None:
    """From a height, over roofs and across the water to a range of hills."""
    shore = scene.between(0.26, 0.42)
    sky(scene, shore, 0.15)
    land.far_hills(scene, shore, scene.between(0.09, 0.15), 3)
    sea(scene, shore, 0.15)
    ripples(scene, shore, scene.several(4, 16))
    fleet(scene, shore, side, scene.whole(2, 6), 0.4)
    near_shore(scene, side, scene.between(0.55, 0.68), scene.chance(0.7), scene.several(9, 16))


def _surf(scene: SceneBuilder, side: int) -> None:
    """The open sea, in rows of breakers."""
    shore = scene.horizon() + scene.between(-0.08, 0.12)
    sky(scene, shore, 0.4)
    if scene.chance(0.4 + 0.6 * scene.style.flat):
        land.mountain(scene, scene.off_center(0.22 * side), shore, 0.42 * shore, 1.1 * shore, snow=scene.style.is_print)
    sea(scene, shore, 0.25)
    fleet(scene, shore, side, scene.whole(1, 4), 0.14)
    for near in np.linspace(0.5, 1, scene.whole(5, 8)) ** 1.8:
        breaker(scene, shore + (0.97 - shore) * near, (0.012 + 0.11 * near) * scene.unit, side, 0.3 * (1 - near) ** 2)


@thing("bridge")
def _bridge(scene: SceneBuilder, shore: float, side: int) -> None:
    """From the open side of the picture to the near end of the grove, where bushes hide its footing."""
    stone, rise = scene.pigment(roles.WALL), scene.between(0.07, 0.095)
    start, end = sorted((scene.off_center(-0.54 * side), scene.off_center(0.08 * side)))
    piers = np.linspace(start, end, max(round((end - start) / scene.between(0.16, 0.24)), 1) + 1)
    span = piers[1] - piers[0]
    arches = [arc(left + span / 2, shore, 0.41 * span, 0.74 * rise, np.pi, TAU) for left in piers[:-1]]
    deck = points(np.linspace(end, start, 30), shore - rise * (0.9 + 0.25 * spindle(steps(30))))
    for shift, tone in ((0.014 * side, -2.0), (0, -0.7)):
        outline = np.concatenate([[(start, shore)], *arches, [(end, shore)], deck]) + (shift, 0)
        scene.fill(outline, stone(tone + 0.2), stone(tone - 0.5), (shore - rise, shore), size=0.7, outline=0.8)
    scene.fill(band(deck, 0.006), stone(-1.5), size=0.6)
    for step, height in ((0.16, 0.13), (0.09, 0.2)):
        trees.bush(scene, scene.off_center(step * side), shore - 0.02, height, 0)


LAYOUT = BuiltInLayout(draw, sequences=0.3)
