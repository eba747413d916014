"""A still life of flowers or fruit."""

import numpy as np

from painter.compose import roles
from painter.compose.geometry import arc, band, blobs, curve, in_disc, points, taper, under, wander
from painter.compose.layout import SceneLayout, natural, outdoors
from painter.compose.manner import printed, ramp
from painter.compose.motifs import flowers
from painter.compose.scene import MARGIN, Flow, Scene
from painter.model.hand import Hand

# Half the width of each vessel, from its foot to its lip, as a share of its height.
VESSELS = (
    (0.22, 0.4, 0.47, 0.42, 0.25, 0.29),
    (0.2, 0.27, 0.36, 0.37, 0.19, 0.24),
    (0.27, 0.33, 0.35, 0.33, 0.3, 0.34),
    (0.24, 0.36, 0.33, 0.2, 0.15, 0.23),
)


def draw(scene: Scene) -> None:
    of_flowers = scene.chance(0.72 - 0.5 * scene.manner.planes)
    table = scene.between(0.62, 0.76) if of_flowers else scene.between(0.42, 0.55)
    middle = scene.width * scene.between(0.41, 0.59)
    unit = min(scene.width / 0.95, 1)
    scene.focus = middle + 0.15 * scene.light, table - 0.25 * of_flowers
    _room(scene, table, middle)
    if scene.chance(0.5) or not of_flowers:
        _cloth(scene, table, middle)
    side = scene.rng.choice([-1, 1])
    if of_flowers:
        foot, height = scene.between(0.85, 0.92), scene.between(0.22, 0.35) * unit**0.5
        _vessel(scene, middle, foot, height)
        _flowers(
            scene,
            middle,
            foot - height,
            min(scene.between(0.38, 0.48), 0.44 * scene.width),
            min(0.5 * (foot - height), 0.33),
        )
        if scene.chance(0.6):
            _heap(scene, middle + side * 0.32 * unit, foot + 0.01, 0.047 * unit, int(scene.rng.integers(2, 5)))
        else:
            flowers.rose(scene, middle + side * 0.27 * unit, foot + 0.02, 0.055 * unit, flowers.petals(scene, 0))
        scene.close_in(middle, scene.between(0.3, 0.5), scene.between(1.0, 1.1))
        return
    jug, foot, height = middle + side * 0.3 * unit, table + 0.13, scene.between(0.33, 0.44) * unit
    _vessel(scene, jug, foot, height * 0.85)
    if scene.chance(0.5):
        _flowers(scene, jug, foot - 0.85 * height, 0.22 * unit, min(0.17, 0.5 * (foot - 0.85 * height)))
    _dish(scene, middle - side * 0.14 * unit, table + 0.19, 0.27 * unit)
    _heap(scene, middle + side * 0.25 * unit, table + 0.33, 0.06 * unit, int(scene.rng.integers(3, 6)))
    _heap(scene, middle - side * 0.36 * unit, table + 0.38, 0.06 * unit, int(scene.rng.integers(1, 4)))
    scene.close_in(middle, table, scene.between(1.0, 1.2))


def _room(scene: Scene, table: float, middle: float) -> None:
    wall, other = scene.pigment(roles.BACKDROP), scene.pigment(roles.BACKDROP, 1)
    scene.air = wall
    lit = scene.width * (0.5 + 0.5 * scene.light)
    scene.fill(
        scene.below(-MARGIN),
        wall(0.5),
        other(-0.5),
        (lit, 0.1, scene.width - lit, 0.6),
        angle=scene.between(-1.5, -0.9),
        size=1.3,
        mottle=0.26,
    )
    scene.glow(
        (middle - 0.22 * scene.light, table - 0.18, 0.4, 0.4), other(-1.0), 0.55 * (1 - scene.manner.flat) + 0.01
    )
    for _ in range(scene.several(5, 9) * (scene.manner.flat < 0.5)):
        stain = (
            scene.between(0, scene.width),
            scene.between(0, table),
            scene.between(0.15, 0.35),
            scene.between(0.2, 0.4),
        )
        scene.glow(stain, scene.pigment(roles.ANY, int(scene.rng.integers(2)))(scene.between(-0.6, 0.6)), 0.45)
    if scene.chance(0.45):
        drape, down = scene.pigment(roles.ANY), np.linspace(-MARGIN, table + 0.1, 30)
        for inset in np.linspace(scene.between(0.2, 0.3), 0.03, 5) * scene.width:
            x = inset * (1.15 - 0.55 * down) + 0.012 * wander(scene.rng, down, 0.7, 2)
            fold = np.concatenate([points(x, down), [(-MARGIN, down[-1]), (-MARGIN, -MARGIN)]])
            span = np.array([(x[15], down[15]), (x[15] - 0.06, down[15] - 0.015)])
            if scene.light < 0:
                fold, span = (shape * (-1, 1) + (scene.width, 0) for shape in (fold, span))
            scene.fill(fold, drape(0.4), drape(-0.8), tuple(span.ravel()), angle=np.pi / 2, outline=0.8)
    wood, x = scene.pigment(roles.EARTH), scene.across()
    edge = (
        table
        + scene.between(-0.03, 0.03) * (x / scene.width - 0.5)
        + scene.chance(0.4) * 0.5 * np.square((x - middle) / scene.width)
    )
    scene.fill(under(points(x, edge)), wood(-0.4), wood(0.4), (0, table, 0, 1), size=1.15, mottle=0.3, outline=1.2)


def _cloth(scene: Scene, table: float, middle: float) -> None:
    rng, linen = scene.rng, scene.pigment(roles.CLOTH)
    reach = min(scene.between(0.42, 0.55), 0.48 * scene.width)
    corners = np.array(
        [
            (-1, 1.1),
            (-1.12, 0.6),
            (-0.85, 0.16),
            (-0.3, 0.05),
            (0.25, 0.1),
            (0.8, 0.1),
            (1.1, 0.5),
            (0.8, 0.85),
            (0.5, 1.15),
        ]
    )
    outline = curve((corners + rng.normal(0, 0.06, corners.shape)) * (reach, 1 - table) + (middle, table), 8)
    scene.fill(outline + (-0.012 * scene.light, 0.012), scene.pigment(roles.EARTH)(-1.3))
    first = scene.fill(
        outline,
        linen(0.4),
        linen(-0.3),
        (middle + scene.light * reach, table, middle - scene.light * reach, 1),
        angle=0.3,
        mottle=0.3,
        outline=1,
    )
    for start in rng.permutation(outline)[:11]:
        end = start + (np.array([middle + rng.normal(0, 0.2 * reach), 0.95]) - start) * scene.between(0.35, 0.7)
        crease = curve([start, (start + end) / 2 + rng.normal(0, 0.015, 2), end], 8)
        angle = float(np.arctan2(*(end - start)[::-1]))
        scene.glow((*crease[8], 0.7 * np.linalg.norm(end - start), 0.035), linen(-1.3), 0.6, first, angle)
        scene.fill(
            band(crease, scene.between(0.01, 0.03) * taper(len(crease), 0.3)),
            linen(0.7),
            linen(0.1),
            (*start, *end),
            angle=angle,
            outline=0.6,
        )


def _vessel(scene: Scene, x: float, foot: float, height: float) -> None:
    glaze = scene.pigment(roles.WATER if scene.chance(0.5) else roles.WALL if scene.chance(0.5) else roles.ROOF)
    side = curve(points(np.array(VESSELS[scene.rng.integers(len(VESSELS))]), -np.linspace(0, 1, 6)), 8) * height
    belly, lip = side[:, 0].max(), side[-1, 0]
    scene.glow((x - scene.light * 1.1 * belly, foot - 0.01, 2.3 * belly, 0.5 * belly), scene.key(0.3), 0.8)
    base = arc(0, 0, side[0, 0], 0.25 * side[0, 0], np.pi, 0)
    shading = (x + 0.5 * scene.light * belly, foot - 0.55 * height, 1.5 * belly, 0.85 * height)
    body = scene.fill(
        np.concatenate([base, side, side[::-1] * (-1, 1)]) + (x, foot),
        glaze(0.6),
        glaze(-1.3),
        around=shading,
        angle=np.pi / 2,
        size=0.85,
        mottle=0.1,
        outline=1.2,
    )
    for level in scene.rng.integers(8, 30, scene.rng.integers(3)):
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
    scene.fill(arc(x, foot - height, 0.85 * lip, 0.17 * lip), glaze(-1.8), size=0.7)


def _flowers(scene: Scene, x: float, lip: float, across: float, down: float) -> None:
    rng, green = scene.rng, scene.pigment(roles.LEAVES)
    heart, scale = np.array([x + across * scene.between(-0.15, 0.15), lip - 0.72 * down]), np.sqrt(across * down)
    scene.fill(
        blobs(rng, heart[None], np.array([(0.68 * across, 0.72 * down)]), 0.3, 11),
        green(-1.2),
        green(-0.3),
        around=(x, lip, across, 2 * down),
        size=0.8,
    )
    spokes = in_disc(rng, 46)
    spokes *= np.linalg.norm(spokes, axis=1, keepdims=True) ** -0.5
    flowers.leaves(
        scene,
        heart + spokes * (0.78 * across, 0.76 * down),
        np.arctan2(spokes[:, 1], spokes[:, 0]) + rng.normal(0, 0.5, 46),
        0.33 * scale,
        green,
    )
    for angle in rng.uniform(-3.2, 0.1, 7):
        tip = heart + scene.between(0.95, 1.15) * np.array([across * np.cos(angle), down * np.sin(angle)])
        stem = curve([(x, lip), (heart + tip) / 2 - (0, 0.1 * down), tip], 10)
        scene.fill(band(stem, 0.004), green(-0.3), size=0.6)
        flowers.drift(
            scene,
            stem[-6:].repeat(2, 0) + rng.normal(0, 0.035 * scale, (12, 2)),
            0.034 * scale,
            flowers.petals(scene, int(rng.integers(4))),
        )
    count = int(rng.integers(13, 40) * min(scale / 0.3, 1))
    kinds = rng.choice(3, 2, p=(0.45, 0.35, 0.2))
    for u, v in in_disc(rng, max(count, 3))[::-1]:
        variety = int(rng.choice(4, p=(0.38, 0.24, 0.28, 0.1)))
        place = heart + (0.86 * across * u, 0.8 * down * v)
        radius = scale * scene.between(0.72, 1.15) / max(count, 3) ** 0.5 * (1.1 - 0.3 * np.hypot(u, v))
        paint = flowers.petals(scene, variety)(0.3 * scene.light * u - 0.2 * v + scene.between(-0.2, 0.2))
        kind = kinds[variety % 2]
        if kind == 1:
            flowers.daisy(
                scene,
                place[0],
                place[1],
                1.15 * radius,
                paint,
                scene.pigment(roles.FRUIT if variety == 0 else roles.BARK),
            )
        else:
            (flowers.truss if kind else flowers.rose)(scene, place[0], place[1], radius, paint)


def _dish(scene: Scene, x: float, y: float, reach: float) -> None:
    china = scene.pigment(roles.CLOTH, 1)
    scene.glow((x - 0.2 * scene.light * reach, y + 0.25 * reach, 1.35 * reach, 0.4 * reach), scene.key(0.3), 0.8)
    oval = (x, y - 0.1 * reach, reach, 0.33 * reach)
    scene.fill(arc(*oval), china(-1.4), china(0.3), around=oval, flow=Flow.AROUND, size=0.8, outline=1.1)
    for rise, count in ((0.52, 2), (0.3, 3), (0.06, 4)):
        for across in scene.rng.permutation(np.arange(count) - (count - 1) / 2):
            _fruit(
                scene, x + 0.4 * reach * across, y - reach * (rise + 0.03 * across**2), reach * scene.between(0.2, 0.25)
            )
    bowl = np.concatenate([arc(*oval, 0, np.pi), arc(x, y - 0.1 * reach, reach, 0.52 * reach, np.pi, 0)])
    scene.fill(
        bowl,
        china(0.6),
        china(-1.1),
        (x + scene.light * reach, y, x - scene.light * reach, y + 0.3 * reach),
        size=0.8,
        outline=1.1,
    )


def _heap(scene: Scene, x: float, y: float, radius: float, count: int) -> None:
    places = in_disc(scene.rng, count) * (1.4, 0.45) * radius * count**0.5 + (x, y)
    for across, down in places[np.argsort(places[:, 1])]:
        scene.glow(
            (across - 0.7 * scene.light * radius, down + 0.7 * radius, 1.8 * radius, 0.6 * radius), scene.key(0.3), 0.8
        )
        _fruit(scene, across, down, radius * scene.between(0.85, 1.12))


def _fruit(scene: Scene, x: float, y: float, radius: float) -> None:
    skins = (
        scene.pigment(roles.FRUIT),
        scene.pigment(roles.ROOF),
        scene.pigment(roles.FRUIT, 1),
        scene.pigment(roles.SUN)(-0.5),
    )
    skin = skins[scene.rng.integers(4)]
    shape = blobs(scene.rng, np.array([(x, y)]), np.array([(radius, 0.93 * radius)]), 0.05, 5)
    light = (x + 0.35 * scene.light * radius, y - 0.4 * radius)
    first = scene.fill(
        shape,
        skin(0.7),
        skin(-1.1),
        around=(*light, 1.6 * radius, 1.6 * radius),
        flow=Flow.AROUND,
        size=0.8,
        mottle=0.08,
        outline=1.2,
    )
    scene.glow(
        (x + scene.between(-0.6, 0.6) * radius, y + 0.2 * radius, 0.8 * radius, 0.9 * radius),
        skins[scene.rng.integers(2)](-0.2),
        0.6,
        first,
    )
    scene.glow((*light, 0.3 * radius, 0.24 * radius), scene.pigment(roles.SNOW)(0.6), 0.65, first)
    dimple = np.array([(x + scene.between(-0.4, 0.4) * radius, y - 0.6 * radius)])
    scene.fill(blobs(scene.rng, dimple, np.array([(0.13 * radius, 0.07 * radius)]), 0.2, 3), skin(-2), size=0.6)


def _suits(hand: Hand) -> float:
    indoors = natural(hand) - outdoors(hand)
    return (1 - printed(hand)) * (0.9 * indoors + natural(hand) * (0.1 + 0.45 * ramp(hand.hardness, 0.64, 0.54)))


LAYOUT = SceneLayout(draw, _suits)
