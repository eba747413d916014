"""Masses of foliage and flowers, or lilies on water."""

import numpy as np

from painter.brush.style import ramp
from painter.model.scene import MARGIN, Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, thing
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import flowers, land, trees
from painter.scenes.built_in.motifs.buildings import house
from painter.scenes.built_in.motifs.sky import sky
from painter.scenes.geometry import (
    UPRIGHT,
    arc,
    back_to_front,
    band,
    blobs,
    in_disc,
    points,
    polar,
    spindle,
    steps,
    under,
)


def draw(scene: SceneBuilder) -> None:
    hand = scene.style.hand  # blue dabs suggest a pond
    pond = scene.chance((0.85 - 0.75 * ramp(hand.coherence, 0.39, 0.44)) * ramp(hand.blue, -0.1, 0.3))
    (_pond if pond else _borders)(scene)


@thing("hedge")
def _thicket(scene: SceneBuilder, foot: float, height: float) -> None:
    """A wall of trees and shrubs."""
    count = scene.several(6, 9)
    for row in (1.0, 0.5):
        for x in scene.rng.permutation(np.linspace(0, scene.width, count)):
            tall = height * row * scene.between(0.55, 1.1)
            leaves = scene.pigment(roles.LEAVES if scene.chance(0.85) else roles.BLOSSOM, scene.whole(2))
            paint = leaves(scene.between(-0.5, 0.4), 0.25 * row)
            trees.foliage(
                scene,
                x + scene.between(-0.05, 0.05),
                foot - 0.45 * tall,
                0.9 * scene.width / count,
                0.6 * tall,
                paint,
                16,
            )


def _pond(scene: SceneBuilder) -> None:
    water, deep = scene.pigment(roles.WATER), scene.pigment(roles.EVERGREEN)
    scene.air = scene.pigment(roles.HORIZON)
    bank = scene.between(0.3, 0.45) if scene.chance(0.5) else 0.0
    if bank:
        scene.begin("sky")
        scene.fill(scene.below(), scene.air, deep, (-0.1, 0.6 * bank))
        _thicket(scene, bank, 1.1 * bank)
    scene.begin("water")
    pond = scene.fill(
        scene.below(bank or -MARGIN),
        water(0.3),
        water(-0.3),
        (bank, 1),
        mirror=0.5 * bool(bank),
        angle=UPRIGHT * scene.chance(0.4),
        mottle=0.35,
    )
    opening = scene.between(0.3, 0.7) * scene.width
    scene.glow((opening, scene.between(0.5, 0.8), 0.45, 0.7), scene.air(0.2), 0.75, pond)
    for _ in range(scene.several(14, 22)):
        x = opening + scene.side() * scene.between(0.15, 0.6) * scene.width
        reflection = x, *scene.rng.uniform((bank, 0.03, 0.2), (bank + 0.5, 0.12, 0.55))
        scene.glow(
            reflection,
            (deep if scene.chance(0.6) else scene.pigment(roles.LEAVES))(scene.between(-0.5, 0.4)),
            0.75,
            pond,
        )
    for row, near in enumerate(np.linspace(0.12, 1, scene.whole(8, 12)) ** 1.6):
        for _ in range(scene.several(1.2, 2.2)):
            x = scene.width * ((row * 0.41 + scene.between(0, 0.35)) % 1)
            _lilies(scene, x, bank + (0.97 - bank) * near, (0.02 + 0.045 * near) * scene.unit, 0.2 + 0.22 * near)
    if bank and scene.chance(0.7):
        _footbridge(scene, bank)
    elif scene.chance(0.6):
        _willow(scene)
    if bank:
        x = scene.rng.choice([0.0, scene.width], 16) + scene.rng.normal(0, 0.08, 16)
        land.grass(scene, points(x, scene.rng.uniform(0.85, 1.08, 16)), 0.17, scene.pigment(roles.LEAVES))


@thing("lilies")
def _lilies(scene: SceneBuilder, x: float, y: float, size: float, squash: float) -> None:
    rng, count = scene.rng, scene.whole(7, 18)
    centers = back_to_front(in_disc(rng, count) * (1.5, 0.8 * squash) * size * count**0.5 + (x, y))
    radii = size * rng.uniform(0.65, 1.15, (count, 1)) * (1, squash)
    pads = blobs(rng, centers, radii, 0.09, 4, rng.normal(0, 0.05, count))
    scene.fill(pads + (0, 0.28 * size * squash), scene.pigment(roles.EVERGREEN)(-0.5), size=0.7)
    for center, radius, pad in zip(centers, radii, pads, strict=True):
        green = scene.pigment(roles.MEADOW, scene.whole(2))(scene.between(0.4, 1.3), scene.between(0, 0.2))
        scene.fill(
            pad, green(0.3), green(-0.3), around=(*center, *1.3 * radius), flow=Flow.AROUND, size=0.75, outline=0.6
        )
    petals, out = scene.pigment(roles.BLOSSOM if scene.chance(0.6) else roles.ROOF)(0.3), steps(7)
    for across, down in rng.permutation(centers)[: scene.whole(2, 6)]:
        fan = np.linspace(-2.95, -0.2, 7)[:, None]
        cup = polar(size * out, fan) * (0.7, 0.6) + (across, down)
        shapes = band(cup, 0.3 * size * spindle(out, 1.2))
        scene.fill(
            shapes,
            petals(-0.5),
            petals(1.0),
            around=(across, down, 0.5 * size, 0.4 * size),
            flow=Flow.AROUND,
            angle=UPRIGHT,
            size=0.6,
            outline=0.5,
        )


@thing("bridge")
def _footbridge(scene: SceneBuilder, bank: float) -> None:
    wood = scene.pigment(roles.GLAZE if scene.chance(0.5) else roles.CLOTH)
    deck = arc(
        scene.width * scene.between(0.42, 0.58), bank + 0.22, 0.85 * scene.width, scene.between(0.27, 0.33), -2.5, -0.64
    )
    scene.fill(band(deck + (0, 0.016), 0.03), scene.key(0.2), size=0.8)
    posts = [band([foot, foot - (0, 0.105)], 0.009) for foot in deck[:: len(deck) // 9]]
    scene.fill(posts, wood(-0.5), angle=UPRIGHT, size=0.6, outline=0.7)
    for rise, width in ((0, 0.018), (0.055, 0.008), (0.105, 0.011)):
        scene.fill(
            band(deck - (0, rise), width),
            wood(0.4),
            wood(-0.5),
            (0, 0, scene.width, 0),
            size=0.65,
            mottle=0.35,
            outline=0.7,
        )


@thing("tree")
def _willow(scene: SceneBuilder) -> None:
    rng, down = scene.rng, steps(14)
    inset = np.abs(rng.normal(0, 0.2, (60, 1)))
    x = scene.inward(-scene.light, inset)
    fall = (0.7 - inset).clip(0.1) * rng.uniform(0.3, 1, inset.shape)
    strands = points(x + 0.008 * np.sin(down * 6 + rng.uniform(0, 6, inset.shape)), fall * down - 0.02)
    leaves = scene.pigment(roles.LEAVES)
    scene.fill_in_tones(band(strands, 0.013 * (1 - down**3)), leaves, (-1.0, -0.2, 0.6), angle=UPRIGHT, size=0.75)


def _borders(scene: SceneBuilder) -> None:
    """A sunlit path between beds of flowers, toward a house or a gap in the trees."""
    back = scene.between(0.34, 0.5)
    gate = scene.width * scene.between(0.32, 0.68)
    scene.focus = gate, back + 0.1
    sky(scene, back, 0)
    _thicket(scene, back, back * scene.between(0.55, 0.95))
    scene.begin("field")
    lawn = scene.pigment(roles.MEADOW)
    scene.fill(under(scene.swell(back, 0.008, 0.8)), lawn(0.7), lawn(-0.7), (back, 1), angle=-0.2, mottle=0.4)
    if scene.chance(0.45):
        house(scene, gate + scene.between(-0.1, 0.1), back + 0.012, scene.between(0.09, 0.14) * scene.unit, 0.1)
    first = len(scene.shapes)
    breadth = scene.between(0.35, 0.55) * scene.unit
    path = land.track(scene, (gate, back + 0.01), scene.width * scene.between(0.35, 0.65), breadth)
    for x, y in scene.rng.choice(path[30:], 22 * (not scene.style.is_print)):
        scene.glow(
            (x + scene.rng.normal(0, 0.08), y, 0.16 * y, 0.018 * y), scene.pigment(roles.DISTANCE)(-0.2), 0.65, first
        )
    common, _ = trees.species(scene)
    for side in (-1, 1)[: scene.whole(1, 3)]:
        common(
            scene,
            scene.off_center(side * scene.light * scene.between(0.3, 0.45)),
            back + scene.between(0.08, 0.2),
            scene.between(0.45, 0.62),
            0,
        )
    for near in np.linspace(0.22, 1.05, scene.several(40, 54)) ** 1.7:
        scene.begin("flowers")
        y, size = back + (1 - back) * near, (0.03 + 0.115 * near) * scene.between(0.75, 1.25) * scene.unit
        clear = 0.5 * breadth * near + 0.8 * size
        x = land.middle_of(path, y) + scene.side() * (clear + scene.between(0, 0.75) ** 2 * scene.width)
        leaves = trees.greenery(scene)(scene.between(-0.2, 0.5))
        trees.foliage(scene, x, y - 0.4 * size, 1.1 * size, 0.65 * size, leaves, 5 + int(7 * near))
        if scene.chance(0.85):
            heads = in_disc(scene.rng, scene.whole(22, 48)) * (1.05 * size, 0.55 * size) + (x, y - 0.62 * size)
            flowers.drift(
                scene,
                heads,
                0.0035 + 0.085 * size,
                flowers.petals(scene, int(3 * x + 4 * near + scene.between(0, 1.3)) % 4),
            )


LAYOUT = BuiltInLayout(draw)
