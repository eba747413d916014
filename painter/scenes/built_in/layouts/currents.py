"""Streams of color that wind around eddies."""

import numpy as np

from painter.base.arrays import Array
from painter.base.fields import rings_of
from painter.model.scene import Flow, stream_level
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.geometry import arc, joined, smoothed

GRID = 300  # samples of the stream function, down the canvas


def draw(scene: SceneBuilder) -> None:
    scene.drift = scene.between(-0.6, 0.6)
    for place, (across, near) in enumerate(scene.scattered(scene.several(4, 7))):
        radius, strength = scene.between(0.13, 0.27) * scene.unit, (-1) ** place * scene.between(1.5, 2.6)
        scene.eddies.append((across, 0.08 + 0.78 * near, radius, strength))
    y, x = np.mgrid[:GRID, : int(GRID * (scene.width + 0.2) / 1.2) + 1].astype(np.float32) * (1.2 / GRID) - 0.1
    level = stream_level(scene.eddies, scene.drift, x, y)
    families = [roles.ANY(variety=variety) for variety in range(7)]
    scene.begin("ground")
    scene.fill(scene.below(), families[0], outline=0, flow=Flow.STREAM)
    shares = np.cumsum(scene.rng.choice([0.5, 1.0, 1.6, 3.0, 6.0], scene.whole(24, 38)))
    family = 0
    for height in np.quantile(level[::4, ::4], shares[:-1] / shares[-1]):
        scene.begin("stream")
        family = (family + scene.chance(0.45)) % 7
        paint = families[family] if scene.chance(0.72) else scene.pick(roles.ACCENT, roles.CLOUD, roles.EVERGREEN)()
        paint = paint(scene.between(-0.6, 0.6))
        other = families[(family + 1) % 7] if scene.chance(0.5) else paint(-0.5)
        span = (scene.somewhere(0, 0.4), 0), (scene.somewhere(0.7, 1.4), 0.3)
        scene.fill(_above(level, height), paint(0.3), other, span, outline=0, flow=Flow.STREAM)
    for across, down, radius, strength in scene.eddies[::2]:
        scene.begin("sun")
        aside = 0.55 * radius / strength  # the current carries an eddy's eye off its center
        eye = arc(across - scene.drift * aside, down + aside, 0.13 * radius, 0.13 * radius)
        scene.model(eye, roles.SUN(1), roles.SUN(0.2), flow=Flow.AROUND)


def _above(level: Array, height: float) -> list[Array]:
    """The outline of where the stream function is above a height, as one polygon whose holes wind backward."""
    rings = rings_of(level > height)
    loops = [smoothed(smoothed(ring[:, 0], 9), 9) * (1.2 / GRID) - 0.1 for ring in rings if len(ring) > 24]
    return [joined(loops)] if loops else []


LAYOUT = BuiltInLayout(draw, sequences=0.8)
