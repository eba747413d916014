"""Masses of foliage and flowers, or lilies on water."""

import numpy as np

from painter.brush.style import ramp
from painter.model.scene import MARGIN, Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, thing
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import land, plants
from painter.scenes.built_in.motifs.buildings import wooden_bridge
from painter.scenes.built_in.motifs.views import clearing, populate
from painter.scenes.geometry import UPRIGHT, back_to_front, blades, blobs, in_disc, points


def draw(scene: SceneBuilder) -> None:
    hand = scene.style.hand  # blue dabs suggest a pond
    pond = scene.chance((0.85 - 0.75 * ramp(hand.coherence, 0.39, 0.44)) * ramp(hand.blue, -0.1, 0.3))
    (_pond if pond else _borders)(scene)


def _borders(scene: SceneBuilder) -> None:
    """A sunlit path between beds of flowers."""
    back, size = scene.between(0.28, 0.52), scene.between(0.4, 0.62)
    path = clearing(scene, back, back * scene.between(0.45, 0.95), 0.25, roles.MEADOW)
    populate(scene, points([scene.somewhere(0.04, 0.24), scene.somewhere(0.75, 1.2)], back + 0.13), 0.52, 0, 0)
    for x, near in scene.scattered(scene.several(32, 48)):
        y, scale = back + (1.08 - back) * near, (0.13 + size * near) * scene.between(0.75, 1.25) * scene.unit
        petals = plants.PETALS[int(2 * x + 3 * near + scene.between(0, 0.8)) % 4]
        plants.bed(scene, land.beside(path, x, y, 0.2 * (near * scene.unit + scale)), y, scale, paint=petals)


def _pond(scene: SceneBuilder) -> None:
    rng, bank = scene.rng, scene.between(0.3, 0.45) if scene.chance(0.5) else 0.0
    if bank:
        scene.begin("sky")
        scene.fill(scene.below(), scene.air, roles.EVERGREEN(), (-0.1, 0.6 * bank))
        plants.thicket(scene, bank, 1.1 * bank)
    scene.begin("water")
    water, angle = scene.below(bank or -MARGIN), scene.pick(0, UPRIGHT)
    scene.fill(water, roles.WATER(0.3), roles.WATER(-0.3), mirror=0.5 * bool(bank), angle=angle, mottle=0.35)
    scene.dapple(12, (bank, bank + 0.5), (0.08, 0.4), roles.EVERGREEN(), roles.LEAVES())  # the trees, reflected
    opening = scene.somewhere(0.3, 0.7), scene.between(0.5, 0.8)
    scene.glow(opening, (0.45, 0.7), scene.air(0.2), 0.75, over=0)
    for x, near in scene.scattered(scene.several(9, 16)):
        _lilies(scene, x, bank + (0.97 - bank) * near, (0.02 + 0.045 * near) * scene.unit, 0.2 + 0.22 * near)
    if bank and scene.chance(0.7):
        wooden_bridge(scene, bank + 0.04, 2.7, scene.pick(roles.GLAZE, roles.CLOTH)(0.4), piles=False)
    elif scene.chance(0.6):
        _willow(scene)
    if bank:
        land.grass(scene, rng.normal(points(rng.choice([0.0, scene.width], 16), 0.97), 0.07), 0.16, roles.LEAVES())


@thing("lilies")
def _lilies(scene: SceneBuilder, x: float, y: float, size: float, squash: float) -> None:
    rng, count = scene.rng, scene.whole(7, 18)
    centers = back_to_front(in_disc(rng, count) * (1.5, 0.8 * squash) * size * count**0.5 + (x, y))
    pads = blobs(rng, centers, size * rng.uniform(0.65, 1.15, (count, 1)) * (1, squash), 0.09, 4)
    scene.fill(pads + (0, 0.28 * size * squash), roles.EVERGREEN(-0.5), outline=0)
    for pad in pads:
        green = roles.MEADOW(scene.between(0.4, 1.3), scene.between(0, 0.2), scene.whole(2))
        scene.model(pad, green(0.3), green(-0.3), flow=Flow.AROUND)
    petals = scene.pick(roles.BLOSSOM, roles.BLOSSOM, roles.ROOF)(0.6)
    for center in rng.permutation(centers)[: scene.whole(2, 6)]:
        plants.rays(scene, center, 0.62 * size, np.linspace(-2.95, -0.2, 9), petals)


@thing("tree")
def _willow(scene: SceneBuilder) -> None:
    """Its strands hang into the upper left corner."""
    x = np.abs(scene.rng.normal(0, 0.2, 70))
    fall = (0.7 - x).clip(0.1) * scene.rng.uniform(0.3, 1, len(x))
    strands = blades(scene.rng, points(x, -0.1), np.full(len(x), UPRIGHT), fall + 0.08, 0.03, 0.03)
    scene.fill_in_tones(strands, roles.LEAVES(-0.2), outline=0, angle=UPRIGHT)


LAYOUT = BuiltInLayout(draw)
