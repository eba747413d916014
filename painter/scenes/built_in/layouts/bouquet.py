"""A still life of flowers or fruit, with its vessels and dishes."""

import numpy as np

from painter.model.scene import MARGIN, Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import KEY, SceneBuilder, placed, thing
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.motifs import plants
from painter.scenes.geometry import (
    TAU,
    UPRIGHT,
    arc,
    back_to_front,
    band,
    bearing,
    blades,
    blobs,
    curve,
    in_disc,
    lengths,
    points,
    polar,
    steps,
    symmetric,
    taper,
    under,
    wander,
)

DEPTH = 0.42  # of the table, from its back edge to its front

# Half the width of each vessel, from its foot to its lip, as a share of its height.
VESSELS = (
    (0.22, 0.4, 0.47, 0.42, 0.25, 0.29),
    (0.2, 0.27, 0.36, 0.37, 0.19, 0.24),
    (0.27, 0.33, 0.35, 0.33, 0.3, 0.34),
    (0.24, 0.36, 0.33, 0.2, 0.15, 0.23),
)
BOTTLE, STEM = (0.13, 0.15, 0.15, 0.12, 0.045, 0.045), (0.45, 0.2, 0.14, 0.13, 0.17, 0.3)


def draw(scene: SceneBuilder) -> None:
    """Flowers stand near the middle of a low table. A higher one has fruit, and its vase stands aside."""
    fruit, middle, unit = scene.chance(0.38), scene.somewhere(0.45, 0.55), min(scene.width / 1.05, 1)
    table = scene.between(0.44, 0.56) if fruit else scene.between(0.72, 0.8)
    x, foot = middle + unit * (0.28 if fruit else -0.04), table + scene.between(0.13, 0.17)
    height = scene.between(0.22, 0.34) * (1 + 0.15 * fruit) * unit**0.7
    scene.focus = middle, table - 0.1
    _room(scene, table)
    if fruit or scene.chance(0.5):
        _cloth(scene, table, middle - 0.08 * unit)
    if fruit and scene.chance(0.45):
        _vessel(scene, middle + 0.06 * unit, foot - 0.05, 1.3 * height, bottle=True)
    _vessel(scene, x, foot, height)
    if not fruit or scene.chance(0.4):
        down = min(0.49 * (foot - height), 0.34)
        _flowers(scene, x, foot - height, min(down * scene.between(1.25, 1.75), 0.88 * min(x, scene.width - x)), down)
    if fruit:
        stem = scene.pick(0, 0, 0.45, 0.65)
        _dish(scene, middle - 0.21 * unit, foot + 0.04, scene.between(0.21, 0.28) * unit, stem=stem)
    for aside in (-0.36, 0.18) if fruit else (0.3,):
        _heap(scene, middle + aside * unit, min(table + 0.32, 0.91), 0.056 * unit, scene.whole(1, 4) + 2 * fruit)


def _room(scene: SceneBuilder, table: float) -> None:
    """A wall, perhaps with a curtain, and a table whose back edge is at this level."""
    scene.begin("wall")
    scene.air, lit = roles.BACKDROP(), scene.width * (0.5 + 0.5 * scene.light)
    shade, along = roles.BACKDROP(-0.6, variety=1), ((lit, 0.1), (scene.width - lit, 0.6))
    scene.fill(scene.below(), scene.air(0.5), shade, along, angle=scene.between(-1.5, -0.9))
    scene.dapple(5, (0, table), (0.25, 0.3), roles.ANY(0, 0.3), roles.ANY(0, 0.3, variety=1), shade)
    if scene.chance(0.45):
        scene.begin("curtain")
        drape, down = roles.BACKDROP(variety=2), np.linspace(-MARGIN, 1 + MARGIN, 30)
        for inset in np.linspace(scene.somewhere(0.2, 0.3), 0.04, 5):
            edge = points(inset * (1.15 - 0.55 * down) + 0.012 * wander(scene.rng, down, 0.7, 2), down)
            fold = np.concatenate([edge, points(-MARGIN, down[[-1, 0]])])
            scene.fill(fold, drape(0.4), drape(-0.8), (edge[15], edge[15] - (0.06, 0.015)), angle=UPRIGHT)
    scene.begin("table")
    edge = scene.swell(table + 0.5 * scene.chance(0.4) * (scene.across() / scene.width - 0.5) ** 2, 0.01, 5, 1)
    scene.fill(under(edge), roles.WOOD(-0.4), roles.WOOD(0.4))
    scene.fill(scene.below(min(table + DEPTH, 1)), roles.WOOD(-1), roles.WOOD(-2))


@thing("cloth")
def _cloth(scene: SceneBuilder, table: float, middle: float) -> None:
    """Rumpled linen, which hangs in points over the front of the table."""
    rng, reach = scene.rng, min(scene.between(0.42, 0.55), 0.46 * scene.width)
    center = points(middle, table + 0.7 * DEPTH)
    rim = center + polar(rng.uniform(0.85, 1.12, 15), TAU * steps(15)) * (reach, 0.6 * DEPTH)
    scene.model(curve(rim, 8), roles.CLOTH(0.5), roles.CLOTH(-0.4), 0.3, angle=0.3)
    scene.dapple(6, (table, 1.1), (0.22, 0.05), roles.DISTANCE(0.8, 0.2))
    for start in rim:
        run = (rng.normal(center, (0.4 * reach, 0)) - start) * scene.between(0.4, 0.75)
        crease = curve([start, rng.normal(start + run / 2, 0.014), start + run], 8)
        widths = scene.between(0.02, 0.045) * taper(len(crease))
        scene.line(crease + (-0.006 * scene.light, 0.007), widths, roles.CLOTH(-0.8))
        scene.line(crease, widths, roles.CLOTH(0.5))


@thing("flowers")
def _flowers(scene: SceneBuilder, x: float, lip: float, across: float, down: float) -> None:
    """A bunch with these radii, above the lip of a vase: leaves, then sprays, and then the large heads."""
    rng, radii, scale = scene.rng, np.array([across, down]), np.sqrt(across * down)
    heart = points(x + across * scene.between(-0.15, 0.15), lip - 0.72 * down)
    scene.fill(blobs(rng, [heart], 0.7 * radii, 0.3, 11), roles.LEAVES(-0.4), roles.LEAVES(-1.2), outline=0)
    spokes = in_disc(rng, 46)
    roots = heart + 0.77 * radii * spokes / np.sqrt(lengths(spokes))[:, None]
    for leaf in blades(rng, roots, rng.normal(bearing(spokes), 0.5), 0.33 * scale, 0.36):
        green = roles.LEAVES(scene.between(-0.7, 0.5))
        scene.model(leaf, green(0.5), green(-0.5), angle=bearing(leaf[8] - leaf[0]))
    for tip in heart + polar(rng.uniform(0.85, 1.05, 7), rng.uniform(-3.2, 0.1, 7)) * radii:
        stem = curve([(x, lip), (heart + tip) / 2 - (0, 0.1 * down), tip], 10)
        scene.line(stem, 0.004, roles.LEAVES(-0.3))
        plants.drift(
            scene, rng.normal(stem[-6:].repeat(2, 0), 0.035 * scale), 0.034 * scale, scene.pick(*plants.PETALS)
        )
    count = 3 + int(scene.between(33, 110) * scale)
    kinds = [scene.pick(plants.rose, plants.daisy, plants.truss, odds=(0.45, 0.35, 0.2)) for _ in range(2)]
    for out in in_disc(rng, count)[::-1]:
        variety, place = scene.pick(0, 1, 2, 3, odds=(0.38, 0.24, 0.28, 0.1)), heart + 0.83 * radii * out
        radius = scale * scene.between(0.72, 1.15) / count**0.5 * (1.1 - 0.3 * lengths(out))
        if not scene.is_print:  # each head shades its neighbors, which keeps them apart
            scene.glow(place + (0, 0.2 * radius), 1.55 * radius, roles.LEAVES(-1.0), 1.3)
        tone = 0.3 * scene.light * out[0] - 0.2 * out[1] + scene.between(-0.2, 0.2)
        kinds[variety % 2](scene, *place, radius, paint=plants.PETALS[variety](tone))


def _turned(scene: SceneBuilder, profile: tuple[float, ...], height: float, glaze: roles.Paint) -> None:
    """A round body that stands on (0, 0)."""
    side = curve(points(profile, -height * steps(6)), 8)
    base = arc(0, 0, profile[0], 0.25 * profile[0], np.pi, 0)
    scene.model(np.concatenate([base, symmetric(side)]), glaze(0.7), glaze(-1.2), 0.1, angle=UPRIGHT, outline=1.3)


@placed("vase")
def _vessel(scene: SceneBuilder, bottle: bool = False) -> None:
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
def _dish(scene: SceneBuilder, stem: float = 0.0) -> None:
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
        _fruit(scene, 0.68 * across, y, scene.between(0.52, 0.72) / count**0.42, kind=kind * scene.chance(0.65))
    bowl = np.concatenate(
        [arc(0, rim, 1, depth, 0, np.pi), arc(0, rim, 1, depth + scene.between(0.08, 0.24), np.pi, 0)]
    )
    scene.model(bowl, china(0.5), china(-1.4), outline=1.3)


def _heap(scene: SceneBuilder, x: float, y: float, radius: float, count: int) -> None:
    for across, down in back_to_front(in_disc(scene.rng, count)) * (1.45, 0.4) * radius * (count - 1) ** 0.6 + (x, y):
        across = np.clip(across, 1.6 * radius, scene.width - 1.6 * radius)
        _fruit(scene, across, down, radius * scene.between(0.78, 1.15), kind=scene.pick(0, 0, 0, 1, 2))


@placed("fruit")
def _fruit(scene: SceneBuilder, kind: int) -> None:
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


LAYOUT = BuiltInLayout(draw)
