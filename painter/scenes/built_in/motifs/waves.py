"""Water: its depth of color, its ripples and its breakers."""

import numpy as np

from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, thing
from painter.scenes.geometry import band, blobs, points, taper, under, wander


def sea(scene: SceneBuilder, shore: float, mirror: float) -> int:
    """Water from this level down. Gives its place among the shapes."""
    scene.begin("water")
    water = scene.pigment(roles.WATER)
    if scene.style.is_print:
        place = scene.fill(
            scene.below(shore), water(-0.9), water(0.5, 0.75), (shore, shore + 0.4 * (1 - shore)), size=1.3
        )
        scene.glow((scene.width / 2, 1.04, 9 * scene.width, 0.62 * (1 - shore)), water(-0.5), 1.3, place)
        return place
    place = scene.fill(scene.below(shore), water(0.25, 0.2), water(-0.45), (shore, 1), mirror=mirror, size=0.85)
    for _ in range(scene.several(14, 26)):
        depth = scene.between(0.02, 1) ** 1.5
        streak = (scene.anywhere(), shore + depth * (1 - shore), scene.between(0.1, 0.35), 0.004 + 0.014 * depth)
        paint = scene.air(0.3) if scene.chance(0.5) else scene.pigment(roles.WATER, 1)(scene.between(-0.9, 0.3))
        scene.glow(streak, paint, scene.between(0.3, 0.7), place)
    return place


def ripples(scene: SceneBuilder, shore: float, count: int) -> None:
    """Small waves, closer together with distance: drawn lines for a printmaker, and foam for a painter."""
    rng, along = scene.rng, np.linspace(-1, 1, 12)
    depth = rng.uniform(0.15, 1, (count, 1)) ** 1.3
    reach = (0.012 + 0.06 * depth) * rng.uniform(0.5, 1.3, (count, 1))
    x = rng.choice(rng.uniform(0, scene.width, 5), (count, 1)) + rng.normal(0, 0.12, (count, 1))
    lines = points(
        x + reach * along,
        shore + depth * (1 - shore) + 0.07 * reach * np.sin(4 * along + rng.uniform(0, 6, (count, 1))),
    )
    if scene.style.is_print:
        scene.fill(band(lines, 0.0022 * taper(12, 0)), scene.pigment(roles.WATER)(-1.3), size=0.6)
    else:
        scene.fill(band(lines, (0.002 + 0.008 * depth) * taper(12, 0)), scene.pigment(roles.CLOUD)(0.1), size=0.7)


def lap(scene: SceneBuilder, x: float, y: float, reach: float) -> None:
    """Rings where something meets the water."""
    along = np.linspace(-1, 1, 12)
    lines = points(x + reach * along * [[0.9], [1.2]], y - reach * (0.07 * along**2 - [[0.04], [0.16]]))
    printed = scene.style.is_print
    paint = scene.pigment(roles.WATER)(-1.4) if printed else scene.air(0.3)
    scene.fill(band(lines, (0.0018 if printed else 0.004) * taper(12, 0)), paint, size=0.6)


@thing("wave")
def breaker(scene: SceneBuilder, level: float, height: float, side: int, haze: float) -> None:
    """One row of waves, dark under their crests, that spill foam where they are highest."""
    rng, x = scene.rng, scene.across()
    water, foam = scene.pigment(roles.WATER)(0, haze), scene.pigment(roles.SNOW)
    phase = x / (height * scene.between(2.0, 2.8)) + 0.9 * wander(rng, x, 9 * height, 2) + scene.between(0, 3)
    swell = (1 - np.sqrt(np.sin(phase) ** 2 + 0.04)).clip(0) * (0.85 + 0.5 * wander(rng, x, 1.1, 1))
    crest = points(x + 0.7 * side * height * swell**2, level - height * swell + 0.04 * side * (x / scene.width - 0.5))
    crest[[0, -1], 0] = x[[0, -1]]  # however the crests lean, the row spans the canvas
    trough = scene.pigment(roles.WATER, 1)(0.6, haze + 0.15)
    first = scene.fill(
        under(crest),
        water(-1.0),
        trough,
        (level - 0.5 * height, level + 1.1 * height),
        angle=-0.15 * side,
        mottle=0.3,
        outline=0.8,
    )
    for drop in np.linspace(0.2, 0.8, 3):
        streak = crest + points(-side * height * drop * swell, height * drop * (0.5 + 0.8 * swell))
        widths = 0.07 * height * wander(rng, x, 4 * height, 2).clip(0) + 0.0012 * scene.style.flat
        scene.fill(band(streak, widths), foam(-0.3, 0.2), size=0.7)
    scene.fill(band(crest, 0.3 * height * (swell - 0.12).clip(0) * (1 - 0.6 * scene.style.flat)), foam(0.1), size=0.7)
    spilling = np.flatnonzero(swell > 0.36)
    if len(spilling):
        places = rng.choice(spilling, min(int(len(spilling) * 0.035 / height) + 8, 150))
        for across, down in crest[places[:8]]:
            scene.glow(
                (across, down + 0.4 * height, 2.2 * height, 0.3 * height),
                foam(-0.3),
                0.3 * (1 - scene.style.flat) + 0.01,
                first,
            )
        fall = np.sort(rng.random(len(places)) ** 2)
        radius = height * (0.22 - 0.16 * fall) * swell[places].clip(0.5) * rng.uniform(0.7, 1.3, len(places))
        spray = blobs(
            rng,
            crest[places] + height * points(0.25 * side * fall, 0.55 * fall + 0.03),
            points(1.4 * radius, radius * (0.3 + 0.7 * scene.style.flat)),
            0.4,
            7,
        )
        scene.fill(
            spray,
            foam(0.5),
            foam(-0.5),
            (level - height, level + 0.2 * height),
            size=0.7,
            angle=0.5 * side,
            outline=0.6 * scene.style.flat,
        )
