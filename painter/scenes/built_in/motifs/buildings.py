"""Houses, towers, haystacks and bridges."""

from itertools import product

import numpy as np

from painter.base.arrays import box
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import KEY, SceneBuilder, placed, thing
from painter.scenes.built_in.motifs.plants import SHADE, bush
from painter.scenes.built_in.roles import Paint
from painter.scenes.geometry import TAU, UPRIGHT, arc, curve, enclosed, points, roughened, spindle, steps, symmetric

HAYSTACK = curve([(0, 0.05), (0.5, 0), (0.58, -0.3), (0.36, -0.72), (0, -1.1)], 5)  # its right half


@placed("house", 0.3)
def house(scene: SceneBuilder, tall: float = 1.0) -> None:
    """It often has a lower wing. A `tall` one is a tower."""
    roofs = (roles.ROCK, roles.HAY, roles.ROAD, roles.BARK) if scene.is_print else (*[roles.ROOF] * 4, roles.ROCK)
    paints = {"wall": roles.WALL(scene.between(-0.5, 0.1)), "roof": scene.pick(*roofs)(scene.between(-0.4, 0.2))}
    building = _thatched if scene.is_print else _gabled
    scene.shadow(0, 0, 1.1, SHADE)
    if tall == 1 and scene.chance(0.6):
        building(scene, scene.between(0.7, 1.1), -0.04, scene.between(0.55, 0.75), tall=1, **paints)
    building(scene, 0, 0, 1, tall=tall, **paints)


@placed("house")
def _gabled(scene: SceneBuilder, wall: Paint, roof: Paint, tall: float) -> None:
    """A gable and a long side, one in sun and one in shade, under a pitched roof."""
    gable, long, eaves = scene.between(0.35, 0.5), scene.between(0.9, 1.5) / tall, -scene.between(0.5, 0.85) * tall
    ridge, sun = eaves - gable * scene.between(0.64, 1.1) * tall**0.8, 0.55 * scene.light
    end = np.array(
        [(-0.3, 0), (-0.3, eaves), (-0.3 - gable, ridge), (-0.3 - 2 * gable, eaves), (-0.3 - 2 * gable, -0.03)]
    )
    back = points(long, -0.07 * long)  # along the side, away from the gable
    verge = end[1:4] + [(0.08, 0.07), (0, -0.03), (-0.1, 0.05)]
    scene.fill(enclosed(end[:2], end[:2] + back), wall(sun - 0.8), wall(sun - 0.3), angle=UPRIGHT)
    scene.fill(end, wall(-sun - 0.1), wall(-sun - 0.6), angle=UPRIGHT)
    scene.line(verge, 0.07, roof(-0.5))
    scene.fill(enclosed(verge[:2], verge[:2] + back), roof(0.4), roof(-0.4), angle=0.9)
    bays = [(-0.3 - gable, 0), *np.linspace(end[0], end[0] + back, int(long * 2.6) + 2)[1:-1]]
    for bay, level in product(bays, np.arange(eaves + 0.27, -0.15, 0.42)):
        if scene.chance(0.8):  # a window, or a door
            scene.line(bay + points(0, (level - 0.09, level + scene.pick(0.09, 0.09, 0.2))), 0.12, KEY(0.5, 0.1))
    scene.line(end[2] + 0.3 * back + [(0, 0.08), (0, -0.18)], 0.12 * (tall == 1), wall(-0.8))  # the chimney


@placed("house")
def _thatched(scene: SceneBuilder, wall: Paint, roof: Paint, tall: float) -> None:
    """Posts and screens under a hipped roof with deep eaves. Each story has a roof of its own."""
    half = scene.between(0.7, 1.2) / tall**0.3
    hip = curve([(1.18, -0.39), (0.82, -0.6), (0.5, -1.0 if tall < 1.5 else -0.85)], 5)
    for story in range(round(tall)):
        first, bays = len(scene.shapes), np.linspace(-0.85, 0.85, 6)
        scene.fill(box(-0.85, -0.5, 0.85, 0), wall(-0.9), wall)
        scene.ink(points(bays[:, None], (0, -0.45)), 0.036)
        scene.ink(points(scene.pick(*bays[:-1]) + 0.17, (0, -0.34)), 0.34)
        scene.fill(symmetric(hip), roof(-0.6), roof(0.5), angle=UPRIGHT)
        scene.ink(points((-0.56, 0.56), hip[-1, 1]), 0.09)
        scene.ink(points(np.outer(bays, (0.5, 1)), (hip[-1, 1], -0.48)), 0.012)
        scene.move(first, (0, -0.72 * story), points(half * 0.86**story, 1))


@placed("haystack", 0.4)
def haystack(scene: SceneBuilder) -> None:
    scene.shadow(0, 0, 0.9, SHADE)
    outline = roughened(scene.rng, symmetric(HAYSTACK), 0.02)
    scene.model(outline, roles.HAY(1), roles.HAY(-1.3), 0.3, angle=UPRIGHT + 0.3 * scene.light)
    scene.glow((0, 0), (3, 0.45), roles.HAY(-1.6), over=1)  # under the thatch


@thing("bridge")
def stone_bridge(scene: SceneBuilder, end: float, shore: float) -> None:
    """From the left edge to this x, where bushes hide its footing."""
    rise, piers = scene.between(0.07, 0.095), np.linspace(-0.05, end, int(end / scene.between(0.16, 0.24)) + 2)
    span = piers[1] - piers[0]
    arches = [arc(left + span / 2, shore, 0.41 * span, 0.74 * rise, np.pi, TAU) for left in piers[:-1]]
    deck = points(np.linspace(end, -0.05, 30), shore - rise * (0.9 + 0.25 * spindle(steps(30))))
    outline = np.concatenate([[(-0.05, shore)], *arches, [(end, shore)], deck])
    scene.fill(outline + (0.014, 0), roles.WALL(-2))
    scene.fill(outline, roles.WALL(-0.5), roles.WALL(-1.2))
    scene.line(deck, 0.006, roles.WALL(-1.5))
    bush(scene, end + 0.02, shore - 0.02, 0.24)


@thing("bridge")
def wooden_bridge(scene: SceneBuilder, level: float, size: float, wood: Paint, piles: bool = True) -> None:
    """It arches from side to side, and away to the right. At `size` 1, its rails are 0.04 high."""
    along, climb = steps(61), scene.between(0.02, 0.14) * piles
    arch = scene.between(0.06, 0.16) * spindle(along, scene.between(0.8, 1.25))
    deck = points(scene.width * (1.08 * along * (1.3 - 0.3 * along) - 0.04), level - arch - climb * along)
    scale, water = size * (1 - (0.2 + 2.5 * climb) * along), level + 0.21 - (0.14 + climb) * along
    for place in range(57, 0, -scene.whole(6, 10)) if piles else ():
        x, y = deck[place]
        trestle = points(x + scale[place] * np.outer((-1, 0, 1), (0.02, 0.03)), (y, water[place]))
        scene.line([*trestle, trestle[::2].mean(1)], 0.008 * scale[place], roles.BARK(0.6), outline=1)
    up = points(0, -0.02 * scale)
    far = deck + (2 if piles else 0.4) * up
    scene.fill(enclosed(far, deck), wood(0.2))
    for edge, paint in ((far, wood(-0.9)), (deck, wood(-0.4))):  # two rails on posts
        scene.line(np.stack([edge, edge + 2 * up], 1)[::3], 0.22 * up[::3, 1:], paint, outline=1)
        scene.line([edge + up, edge + 1.9 * up], 0.2 * up[:, 1], paint, outline=1)
    scene.line(deck - 0.3 * up, 0.013 * scale, roles.BARK(0.9), outline=1)
