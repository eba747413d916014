"""Flowers, near and far."""

import numpy as np

from painter.base.arrays import Array
from painter.model.scene import Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import Paint, SceneBuilder
from painter.scenes.geometry import TAU, UPRIGHT, band, blobs, in_disc, points, polar, spindle, steps, taper, turned


def petals(scene: SceneBuilder, variety: int) -> Paint:
    return scene.pigment((roles.BLOSSOM, roles.ACCENT, roles.FRUIT, roles.ACCENT)[variety % 4], variety // 3)


def drift(scene: SceneBuilder, centers: Array, radius: float, paint: Paint) -> None:
    """Many small flowers of one kind, in three tones."""
    radii = radius * scene.rng.uniform(0.6, 1.3, (len(centers), 1)) * (1, 0.8)
    shapes = blobs(scene.rng, centers, radii, 0.3, 5)
    scene.fill_in_tones(shapes, paint, (-0.5, 0.1, 0.6), size=0.7, outline=0.5)


def rose(scene: SceneBuilder, x: float, y: float, radius: float, paint: Paint) -> None:
    """Rings of cupped petals about a dark heart."""
    rng = scene.rng
    turn = rng.normal(0, 0.22 * radius, 2) - (0, 0.15 * radius)
    first = len(scene.shapes)
    sizes = np.array([1, 0.74, 0.48, 0.22])
    centers = (1 - sizes[:, None]) * turn + (x, y)
    rings = blobs(rng, centers, radius * points(sizes, 0.88 * sizes), 0.2, 7, rng.uniform(0, TAU))
    for (across, down), size, ring in zip(centers + 0.4 * turn, sizes, rings, strict=True):
        shading = (across - 0.2 * scene.light * radius * size, down, radius * size * 1.15, radius * size)
        scene.fill(
            ring,
            paint(-1.6 + 0.5 * size),
            paint(-0.2 + 0.7 * size**0.5),
            around=shading,
            flow=Flow.AROUND,
            size=0.75,
            outline=0.6 * scene.style.flat,
        )

    scene.glow((*centers[-1], 0.4 * radius, 0.34 * radius), scene.pigment(roles.ROOF)(-1.0), 0.8)
    scene.glow((x - 0.5 * scene.light * radius, y + 0.55 * radius, radius, 0.7 * radius), paint(-2.0), 0.55, first)


def daisy(scene: SceneBuilder, x: float, y: float, radius: float, paint: Paint, heart: Paint) -> None:
    """Rays about a disc, turned a little away."""
    rng, out = scene.rng, np.linspace(0.1, 1, 8)
    count, tilt, squash = scene.whole(14, 22), rng.uniform(-0.9, 0.9), rng.uniform(0.55, 1)
    angles = (
        np.linspace(0, TAU, count, endpoint=False)[:, None]
        + rng.normal(0, 0.08, (count, 1))
        + rng.normal(0, 0.15, (count, 1)) * out
    )
    reach = out * rng.uniform(0.85, 1.2, (count, 1))
    rays = band(polar(reach, angles), 5.5 / count * taper(8, 0.5, 0.1))
    rays = turned(rays * (1, squash), tilt) * radius + (x, y)
    for half, inner, outer in ((rays[::2], -1.0, -0.05), (rays[1::2], -0.3, 0.7)):
        scene.fill(
            half,
            paint(inner),
            paint(outer),
            around=(x, y, radius, radius),
            flow=Flow.AROUND,
            angle=UPRIGHT,
            size=0.7,
            outline=0.5,
        )
    disc = blobs(rng, [(x, y)], [(0.27 * radius, 0.27 * radius * squash)], 0.08, 5, tilt)
    scene.fill(disc, heart(0.3), heart(-0.9), around=(x, y - 0.1 * radius, 0.4 * radius, 0.4 * radius), size=0.6)


def truss(scene: SceneBuilder, x: float, y: float, radius: float, paint: Paint) -> None:
    """A round head of florets, like lilac or hydrangea."""
    heart = blobs(scene.rng, [(x, y)], [0.85 * radius] * 2, 0.2, 9)
    scene.fill(heart, paint(-0.2), paint(-1.2), (x, y - radius, x, y + radius), size=0.7)
    drift(scene, in_disc(scene.rng, 30) * 0.9 * radius + (x, y - 0.1 * radius), 0.19 * radius, paint(0.1))


def leaves(scene: SceneBuilder, roots: Array, angles: Array, length: float, paint: Paint) -> None:
    """Pointed leaves, each from its root along its angle."""
    rng, out = scene.rng, steps(11)
    for (x, y), angle in zip(roots, angles, strict=True):
        size, tone = length * scene.between(0.7, 1.3), scene.between(-0.7, 0.5)
        rib = turned(points(out, rng.normal(0, 0.25) * out**2), angle) * size + (x, y)
        shape = band(rib, 0.36 * size * spindle(out, 0.8))
        scene.fill(shape, paint(tone - 0.5), paint(tone + 0.5), (x, y, *rib[-1]), angle=angle, size=0.75, outline=0.6)
