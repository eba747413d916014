"""Skies: graded air, clouds, a sun or moon, and stars."""

import numpy as np

from painter.model.scene import Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, placed, thing
from painter.scenes.geometry import arc, band, blobs, points, spindle, steps

HAZE = 0.4


def sky(scene: SceneBuilder, horizon: float, sun: float = 0.25, clouds: float = 0.7) -> float | None:
    """Everything above the horizon. `sun` and `clouds` are their chances. Gives the x of the sun, if there is one."""
    scene.begin("sky")
    scene.haze = HAZE
    if scene.is_print:
        _printed(scene, horizon)
    else:
        _painted(scene, horizon, clouds)
    if horizon < 0.26 or not scene.chance(sun * (1 + scene.style.swirl)):
        return None
    x = scene.width * (0.5 + scene.light * scene.between(0.1, 0.34))
    sun_at(scene, x, scene.between(0.3, 0.66) * horizon, scene.between(0.03, 0.055) * scene.unit)
    return x


def _printed(scene: SceneBuilder, horizon: float) -> None:
    """A band of color wiped across the top of a pale sky, and another above the horizon."""
    scene.fill(scene.below(), roles.SKY(-0.7), roles.HORIZON(), (-0.01, scene.between(0.12, 0.22)), outline=0)
    dawn = scene.pick(roles.SUN, roles.SUN, roles.SKY)(-0.3)
    scene.glow((scene.width / 2, horizon), (9 * scene.width, scene.between(0.2, 0.5) * horizon), dawn)
    for _ in range(scene.several(0, 2.4)):
        mist(scene, scene.between(0.4, 0.85) * horizon)


def _painted(scene: SceneBuilder, horizon: float, clouds: float) -> None:
    levels, mottle = (0.1 * horizon, scene.between(1, 1.4) * horizon), 0.17 + 0.14 * scene.style.swirl
    scene.fill(scene.below(), roles.SKY(-0.15), roles.HORIZON(), levels, flow=Flow.STREAM, mottle=mottle)
    scene.dapple(5, (0.1 * horizon, 0.95 * horizon), (0.36, 0.11 * horizon), roles.CLOUD(-0.15))
    for _ in range(scene.several(1.5, 3.4) if scene.swirls and horizon > 0.25 else 0):
        place = scene.somewhere(0.1, 0.9), scene.between(0.2, 0.7) * horizon
        scene.eddies.append((*place, scene.between(0.18, 0.3) * horizon, 2.2 * scene.side() * scene.style.swirl))
    for x, high in scene.scattered(scene.several(2, 5)) if horizon > 0.2 and scene.chance(clouds) else ():
        reach = (0.36 + 0.5 * high) * scene.between(0.22, 0.52) * horizon**0.6
        cumulus(scene, x, (scene.between(0.8, 0.95) - 0.5 * high) * horizon, reach)
    if scene.night:
        _stars(scene, horizon)


@thing("mist")
def mist(scene: SceneBuilder, level: float) -> None:
    """A few long bars with round ends, at one side."""
    thickness, tiers = scene.between(0.018, 0.03), np.arange(scene.whole(2, 5))[:, None]
    x = scene.rng.normal(scene.width * scene.pick(0.1, 0.9), 0.09, tiers.shape) + 0.36 * np.cos(np.pi * steps(40))
    bars = band(points(x, level + 0.95 * thickness * tiers), thickness * spindle(steps(40)) ** 0.15)
    scene.fill(bars, roles.CLOUD(0.3), roles.CLOUD(-0.2, 0.4), outline=0)


@thing("sun")
def sun_at(scene: SceneBuilder, x: float, y: float, radius: float) -> None:
    if not scene.is_print:
        scene.glow((x, y), (5.5 * radius, 4 * radius), roles.SUN(0.4), 0.45)
        scene.eddies.append((x, y, 3 * radius, 3.5 * scene.style.swirl + 0.6))
    scene.model(arc(x, y, radius, radius), roles.SUN(1.2), roles.SUN(0.7), flow=Flow.AROUND, outline=0)


@thing("stars")
def _stars(scene: SceneBuilder, horizon: float) -> None:
    for _ in range(scene.several(10, 14)):
        x, y, radius = scene.somewhere(), scene.between(0.05, 0.7) * horizon, scene.between(0.004, 0.011)
        scene.glow((x, y), 5 * radius, roles.SUN(0.5))
        scene.fill(arc(x, y, radius, radius), roles.SUN(1.8))


@placed("cloud")
def cumulus(scene: SceneBuilder) -> None:
    """Heaped lobes, lit from above, whose feet are lost in the air. It is 2 wide."""
    rng, count = scene.rng, 10
    along = rng.permutation(np.linspace(-1, 1, count)) + rng.normal(0, 0.08, count)
    heap = np.maximum(1.1 - np.abs(along - scene.between(-0.3, 0.3)), 0.2)
    radius = (0.09 + 0.2 * heap) * rng.uniform(0.75, 1.2, count)
    centers = points(along, -0.45 * radius - 0.3 * heap * np.linspace(1, 0, count))
    flow = Flow.AROUND if scene.swirls else Flow.STREAM
    for lobe in blobs(rng, centers, points(radius * (2.1 - 0.6 * heap), 0.85 * radius), 0.2, 9):
        scene.model(lobe, roles.CLOUD(0.6), roles.SKY(0.4, 0.6), flow=flow, outline=0)
