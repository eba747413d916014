"""Skies: graded air, clouds, a sun or moon, and stars."""

import numpy as np

from painter.model.scene import Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import Paint, SceneBuilder, thing
from painter.scenes.geometry import UPRIGHT, arc, blobs, points


def sky(scene: SceneBuilder, horizon: float, sun: float = 0.25, clouds: bool = True) -> float | None:
    """Everything above the horizon. `sun` is the chance of one; gives where it is across, if there is one."""
    scene.begin("sky")
    high, low = scene.pigment(roles.SKY), scene.pigment(roles.HORIZON)
    scene.air = low
    printed = scene.style.is_print
    if printed:
        _graded(scene, horizon, high, low)
    else:
        tilt = scene.between(-0.25, 0.25) * horizon
        span = (scene.width / 2 - tilt, 0.1 * horizon, scene.width / 2 + tilt, horizon * scene.between(1, 1.4))
        scene.fill(
            scene.below(), high(-0.15), low, span, flow=Flow.STREAM, size=1.15, mottle=0.17 + 0.14 * scene.style.swirl
        )
    for _ in range(scene.several(1.5, 3.4) if scene.swirls and horizon > 0.25 else 0):
        place = scene.between(0.1, 0.9) * scene.width, scene.between(0.2, 0.7) * horizon
        scene.eddies.append((*place, scene.between(0.18, 0.3) * horizon, 2.2 * scene.side() * scene.style.swirl))
    if printed:
        mist_bars(scene, 0.3 * horizon, 0.8 * horizon, scene.several(0, 2.4))
    else:
        _clouds(scene, horizon, clouds)
    if scene.night and not printed:
        _stars(scene, horizon)
    return _sun(scene, horizon) if scene.chance(sun * (1 + scene.style.swirl)) and horizon > 0.26 else None


def _graded(scene: SceneBuilder, horizon: float, high: Paint, low: Paint) -> None:
    """A band of color wiped across the top of a pale sky, and another above the horizon."""
    scene.fill(scene.below(), high(-0.7), low, (-0.01, scene.between(0.12, 0.22)), size=1.5)
    dawn = scene.pigment(roles.SUN if scene.chance(0.6) else roles.SKY)
    scene.glow((scene.width / 2, horizon, 9 * scene.width, scene.between(0.2, 0.5) * horizon), dawn(-0.3), 0.75)


@thing("mist")
def mist_bars(scene: SceneBuilder, top: float, bottom: float, count: int) -> None:
    """Long banks of mist with round ends, which fade toward one side."""
    cloud = scene.pigment(roles.CLOUD)
    for _ in range(count):
        side = scene.side()
        x, y = scene.off_center(side * scene.between(0.0, 0.3)), scene.between(top, bottom)
        thickness = scene.between(0.007, 0.012)
        bars = []
        for row in range(scene.whole(2, 5)):
            end, level = x + scene.between(-0.14, 0.14), y + row * 1.9 * thickness
            cap = arc(0, level, 1.8 * thickness, thickness, UPRIGHT, 3 * UPRIGHT) * (side, 1) + (end, 0)
            far = scene.off_center(side * 0.55)
            bars.append(np.concatenate([cap, [(far, level - thickness), (far, level + thickness)]]))
        scene.fill(bars, cloud(0.3), cloud(-0.2, 0.5), (y - thickness, y + 7 * thickness), size=1.3)


@thing("sun")
def _sun(scene: SceneBuilder, horizon: float) -> float:
    x, y = scene.off_center(scene.light * scene.between(0.1, 0.34)), scene.between(0.3, 0.66) * horizon
    sun_at(scene, x, y, scene.between(0.03, 0.055) * scene.unit)
    return x


def sun_at(scene: SceneBuilder, x: float, y: float, radius: float) -> None:
    sun = scene.pigment(roles.SUN)
    if not scene.style.is_print:
        scene.glow((x, y, 8 * radius, 6 * radius), sun(0.2), 0.4)
        scene.eddies.append((x, y, 3 * radius, 3.5 * scene.style.swirl + 0.6))
    scene.oval((x, y, radius, radius), sun(1.2), sun(0.6), size=0.8)


@thing("stars")
def _stars(scene: SceneBuilder, horizon: float) -> None:
    light = scene.pigment(roles.SUN)
    for _ in range(int(9 * min(scene.width, 4))):
        x, y, radius = scene.anywhere(), scene.between(0.05, 0.7) * horizon, scene.between(0.004, 0.011)
        scene.glow((x, y, 5 * radius, 5 * radius), light(0.5), 0.65)
        scene.oval((x, y, radius, radius), light(1.8), size=0.6)


def _clouds(scene: SceneBuilder, horizon: float, heaped: bool) -> None:
    cloud = scene.pigment(roles.CLOUD)
    for _ in range(scene.several(4, 9)):
        veil = scene.rng.uniform((0, 0.1, 0.2, 0.05), (1, 0.95, 0.5, 0.16)) * (scene.width, horizon, 1, horizon)
        scene.glow(veil, cloud(scene.between(-0.7, 0.3)), scene.between(0.3, 0.75), angle=scene.between(-0.15, 0.15))
    if heaped and horizon > 0.2 and scene.chance(0.72):
        count = scene.several(2, 5)
        columns = scene.rng.permutation(count)
        for column, height in zip(columns, np.sort(scene.rng.uniform(0.3, 0.92, count))[::-1], strict=True):
            x = (column + scene.between(0, 1)) / count * scene.width
            cumulus(scene, x, height * horizon, (1.25 - height) * scene.between(0.2, 0.42) * horizon**0.6, horizon)


@thing("cloud")
def cumulus(scene: SceneBuilder, x: float, base: float, reach: float, horizon: float) -> None:
    """Heaped lobes, lit from above, whose feet are lost in the air."""
    cloud, high = scene.pigment(roles.CLOUD), scene.pigment(roles.SKY)
    count = 10
    along = scene.rng.permutation(np.linspace(-1, 1, count)) + scene.rng.normal(0, 0.08, count)
    heap = np.maximum(1.1 - np.abs(along - scene.between(-0.3, 0.3)), 0.2)
    radius = reach * (0.09 + 0.2 * heap) * scene.rng.uniform(0.75, 1.2, count)
    rise = radius * 0.45 + reach * 0.3 * heap * np.linspace(1, 0, count)
    centers = points(x + reach * along, base - rise)
    shapes = blobs(scene.rng, centers, points(radius * (2.1 - 0.6 * heap), radius * 0.85), 0.2, 9)
    foot = high(0.35, min(0.15 + 0.6 * base / horizon, 0.8))
    for (across, down), size, shape in zip(centers, radius, shapes, strict=True):
        shading = (across + 0.4 * scene.light * size, down - 0.8 * size, 3.0 * size, 2.3 * size)
        scene.fill(
            shape, cloud(0.6), foot, around=shading, flow=Flow.AROUND if scene.swirls else Flow.STREAM, mottle=0.12
        )
