"""Trees and bushes. Each stands on (x, y), and is `height` tall."""

from collections.abc import Callable
from typing import Any

import numpy as np

from painter.base.arrays import Array
from painter.model.scene import Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import Paint, SceneBuilder, thing
from painter.scenes.geometry import (
    UPRIGHT,
    back_to_front,
    band,
    bearing,
    blobs,
    curve,
    in_disc,
    lengths,
    level_at,
    points,
    polar,
    spindle,
    steps,
    wander,
)

Tree = Callable[[SceneBuilder, float, float, float, float], None]


def foliage(
    scene: SceneBuilder, x: float, y: float, across: float, down: float, leaves: Paint, clumps: int, tilt: float = 0.0
) -> None:
    """A mass of leaves: a dark heart, and clumps over it that catch more light toward the sun."""
    rng = scene.rng
    if clumps > 3:
        heart = blobs(rng, [(x, y)], [(0.72 * across, 0.72 * down)], 0.3, 9)
        scene.fill(heart, leaves(-1.1), size=0.8, angle=tilt)
    places = in_disc(rng, clumps)
    lit = 0.55 * scene.light * places[:, 0] - 0.65 * places[:, 1] + rng.normal(0, 0.28, clumps)
    order = np.argsort(lit + rng.normal(0, 0.35, clumps), kind="stable")
    places, lit = places[order], lit[order]
    radius = np.sqrt(across * down / clumps) * rng.uniform(0.8, 1.35, clumps) * (1.1 - 0.3 * lengths(places))
    centers = places * (0.88 * across, 0.88 * down) + (x, y)
    stretch = (across / down) ** 0.35
    shapes = blobs(rng, centers, points(1.25 * radius * stretch, radius / stretch), 0.33, 9, rng.normal(0, 0.3, clumps))
    brush = float(np.clip(radius.mean() * 45, 0.6, 0.95))
    for (left, top), size, tone, shape in zip(centers, radius, lit, shapes, strict=True):
        shading = (left + 0.5 * scene.light * size, top - 0.7 * size, 2 * size, 1.8 * size)
        scene.fill(
            shape,
            leaves(0.45 + 0.75 * tone),
            leaves(-0.75 + 0.5 * tone),
            around=shading,
            size=brush,
            flow=Flow.AROUND if scene.swirls else Flow.STRAIGHT,
            angle=0.0 if scene.swirls else tilt - 0.9 + 0.5 * tone,
            outline=0.7,
        )


def shadow(scene: SceneBuilder, x: float, y: float, reach: float) -> None:
    if not scene.style.is_print:
        scene.glow(
            (x - 0.6 * scene.light * reach, y, 1.5 * reach, 0.22 * reach), scene.pigment(roles.EVERGREEN)(-0.2), 0.7
        )


def limb(scene: SceneBuilder, controls: Any, foot: float, tip: float, haze: float) -> Array:
    """A trunk or a branch. Gives its middle line."""
    line = curve(controls, 7)
    bark, (x, y), step = scene.pigment(roles.BARK)(0, haze), line[0], line[-1] - line[0]
    widths = tip + (foot - tip) * np.linspace(1, 0, len(line)) ** 1.4
    widths[0] *= 1.45  # it flares where it springs
    shading = (x + scene.light * foot, y, x - scene.light * foot, y)
    scene.fill(
        np.concatenate([band(line, widths), [line[0] - 0.22 * widths[0] * step / (lengths(step) + 1e-9)]]),
        bark(0.6),
        bark(-0.4),
        shading,
        angle=bearing(step),
        size=0.6,
        outline=0.7 * (foot > 0.008),
    )
    return line


def _clumps(height: float, most: int) -> int:
    return int(np.clip(height * 130, 3, most))


def greenery(scene: SceneBuilder) -> Paint:
    """One of the two pigments of leaves."""
    return scene.pigment(roles.LEAVES, scene.whole(2))


def _leaves(scene: SceneBuilder, haze: float) -> Paint:
    return greenery(scene)(scene.between(-0.25, 0.25), haze)


@thing("bush")
def bush(scene: SceneBuilder, x: float, y: float, height: float, haze: float) -> None:
    foliage(scene, x, y - 0.2 * height, 0.5 * height, 0.3 * height, _leaves(scene, haze), _clumps(0.7 * height, 22))


@thing("tree")
def oak(scene: SceneBuilder, x: float, y: float, height: float, haze: float) -> None:
    """A forked trunk, with a mass of leaves at the end of each bough."""
    leaves = _leaves(scene, haze)
    if scene.chance(0.07) and not scene.night and height < 0.3:
        leaves = scene.pigment(roles.BLOSSOM)(-0.2, haze)
    if height < 0.1:
        limb(scene, [(x, y), (x, y - 0.4 * height)], 0.08 * height, 0.05 * height, haze)
        foliage(scene, x, y - 0.58 * height, 0.48 * height, 0.42 * height, leaves, _clumps(height, 12))
        return
    shadow(scene, x, y, 0.4 * height)
    lean = scene.between(-0.12, 0.12) * height
    fork = np.array([x + lean, y - scene.between(0.24, 0.34) * height])
    count = 4 if height < 0.25 else 7
    ends = in_disc(scene.rng, count) * (0.4 * height, 0.25 * height) + (x + 1.5 * lean, y - 0.66 * height)
    behind, before = np.split(back_to_front(ends), [count // 2])
    reach = height * 0.42 / count**0.42
    for across, down in behind:
        foliage(scene, across, down, 1.15 * reach, 0.9 * reach, leaves(-0.1), _clumps(0.35 * height, 16))
    limb(scene, [(x, y), (x + 0.2 * lean, y - 0.14 * height), fork], 0.07 * height, 0.04 * height, haze)
    for end in before:  # the boughs of the masses behind are lost in them
        elbow = (fork + end) / 2 + scene.rng.normal(0, 0.035 * height, 2)
        limb(scene, [fork, elbow, end], 0.03 * height, 0.008 * height, haze)
    for across, down in before:
        foliage(scene, across, down - 0.15 * reach, 1.1 * reach, 0.72 * reach, leaves(0.1), _clumps(0.35 * height, 16))


@thing("tree")
def poplar(scene: SceneBuilder, x: float, y: float, height: float, haze: float) -> None:
    height *= 1.25
    shadow(scene, x, y, 0.2 * height)
    limb(
        scene,
        [(x, y), (x + scene.between(-0.02, 0.02) * height, y - 0.5 * height)],
        0.028 * height,
        0.012 * height,
        haze,
    )
    foliage(scene, x, y - 0.58 * height, 0.115 * height, 0.44 * height, _leaves(scene, haze), _clumps(height, 44), -0.4)


@thing("tree")
def cypress(scene: SceneBuilder, x: float, y: float, height: float, haze: float) -> None:
    """Tongues of dark flame around a swaying spine."""
    height *= 1.25
    rng, dark = scene.rng, scene.pigment(roles.EVERGREEN)(0, haze)
    shadow(scene, x, y, 0.2 * height)
    up = steps(40)
    spine = points(x + 0.02 * height * wander(rng, up, 0.8, 2), y - height * up)
    girth = height * scene.between(0.3, 0.42) * (up + 0.05) ** 0.4 * (1 - up) ** 0.9
    scene.fill(
        band(spine, girth * (1 + 0.14 * wander(rng, up, 0.15, 2))), dark(-0.6), angle=UPRIGHT, size=0.7, outline=0.8
    )
    along = steps(9)
    for place in np.sort(rng.integers(0, 33, _clumps(height, 38)))[::-1]:
        side, tall = scene.between(-0.45, 0.45), height * scene.between(0.12, 0.22)
        sway = 0.08 * np.sin(along * 5 + scene.between(0, 6)) + 0.25 * side * along
        tongue = spine[place] + points(side * girth[place] + tall * sway, -tall * along)
        tone = 1.3 * side * scene.light + scene.between(-0.2, 0.4)
        shading = (*tongue[-1], *tongue[0])
        shape = band(tongue, 0.26 * tall * spindle(along, 0.7))
        scene.fill(shape, dark(tone + 0.6), dark(tone - 0.5), shading, angle=UPRIGHT + side, size=0.65)


@thing("tree")
def pine(scene: SceneBuilder, x: float, y: float, height: float, haze: float) -> None:
    """A crooked trunk that holds out level pads of needles."""
    rng, dark = scene.rng, scene.pigment(roles.EVERGREEN)(-0.6 * scene.style.flat, haze)
    height *= 1.1
    lean = scene.between(-0.3, 0.3)
    up = steps(5)
    controls = points(x + height * (lean * up**1.5 + rng.normal(0, 0.035, 5) * (up > 0)), y - 0.92 * height * up)
    trunk = limb(scene, controls, max(0.05 * height, 0.002), max(0.012 * height, 0.0012), haze)
    tiers = int(np.clip(height * 30, 5, 10))
    for tier, level in enumerate(np.linspace(0.5, 1, tiers)):
        start = trunk[int(level * (len(trunk) - 1))]
        reach = height * (1.08 - level) * scene.between(0.3, 0.62) * (-1) ** tier
        end = start + (reach, scene.between(-0.03, 0.05) * height)
        if height > 0.12:
            limb(scene, [start, (start + end) / 2 - (0, 0.025 * height), end], 0.016 * height, 0.005 * height, haze)
        count = int(np.clip(height * 18, 2, 9))
        centers = (
            start
            + (end - start) * np.linspace(0.3, 1.05, count)[:, None]
            + rng.normal(0, (0.02 * height, 0.013 * height), (count, 2))
        )
        radius = height * (1.35 - 0.6 * level) * rng.uniform(0.17, 0.25, count) / count**0.6
        pads = blobs(
            rng,
            centers - (0, 0.015 * height),
            points(radius, 0.36 * radius),
            0.22,
            15 if height > 0.3 else 9,
            rng.normal(0, 0.12, count),
        )
        span = (end[1] - 0.06 * height, end[1] + 0.03 * height)
        scene.fill(pads, dark(0.5), dark(-0.7), span, size=0.65, angle=-0.3)
        if scene.style.is_print and height > 0.2:
            _needles(scene, rng.choice(pads.reshape(-1, 2), 7 * count) + (0, 0.006 * height), 0.03 * height)


def _needles(scene: SceneBuilder, roots: Array, length: float) -> None:
    angles = np.linspace(-2.7, -0.45, 6)[:, None] + scene.rng.normal(0, 0.15, (len(roots), 1, 1))
    fans = roots[:, None, None] + polar(length * steps(2), angles)
    scene.ink(band(fans.reshape(-1, 2, 2), [0.0016, 0.0005]))


def species(scene: SceneBuilder) -> list[Tree]:
    """The two kinds of tree that grow in this picture, the commoner first."""
    flat, swirl = scene.style.flat, scene.style.swirl
    odds = np.array([1.3 - flat, 0.8 - 0.7 * flat, (0.25 + 1.6 * swirl) * (1.05 - flat), 0.05 + 4 * flat])
    kinds: list[Tree] = [oak, poplar, cypress, pine]
    return [kinds[place] for place in scene.rng.choice(4, 2, replace=False, p=odds / odds.sum())]


@thing("hedge")
def tree_line(scene: SceneBuilder, line: Array, height: float, haze: float, cover: float = 0.6) -> None:
    """A far wood or a hedge along a line, thick in some stretches and missing in others."""
    rng = scene.rng
    x = rng.uniform(line[0, 0], line[-1, 0], int(min((line[-1, 0] - line[0, 0]) / height * 2.6, 260)) + 1)
    thick = wander(rng, x, 0.55, 2) + 1.6 * cover - 0.8
    radius = height * 0.5 * (0.45 + np.minimum(thick, 0.8)) * rng.uniform(0.6, 1.25, len(x))
    x, radius = x[thick > 0], radius[thick > 0]
    y = level_at(line, x) - 0.45 * radius
    shapes = blobs(rng, points(x, y), points(radius * rng.uniform(0.8, 1.4, len(x)), radius), 0.3, 7)
    for group in np.array_split(np.argsort(x, kind="stable"), max(len(x) // 5, 1)):
        for rows, tone in ((group[::2], -0.55), (group[1::2], 0.1)):
            if len(rows):
                leaves, level = _leaves(scene, haze)(tone), y[rows].mean()
                span = (level - 0.6 * height, level + 0.4 * height)
                scene.fill(shapes[rows], leaves(0.5), leaves(-0.7), span, size=0.65, angle=-0.9)
