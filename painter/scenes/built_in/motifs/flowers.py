"""Flowers, near and far. A single one is centered on (0, 0), and has a radius of about 1."""

import numpy as np

from painter.base.arrays import Array
from painter.model.scene import Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, placed
from painter.scenes.built_in.motifs.trees import foliage, greenery
from painter.scenes.built_in.roles import Paint
from painter.scenes.geometry import TAU, UPRIGHT, blades, blobs, in_disc, points

PETALS = roles.BLOSSOM(), roles.ACCENT(), roles.FRUIT(), roles.ACCENT(variety=1)


def drift(scene: SceneBuilder, centers: Array, radius: float, paint: Paint) -> None:
    """Many small flowers of one kind."""
    radii = radius * scene.rng.uniform(0.6, 1.3, (len(centers), 1)) * (1, 0.8)
    scene.fill_in_tones(blobs(scene.rng, centers, radii, 0.3, 5), paint, outline=0.8)


@placed("flowers", 0.25)
def bed(scene: SceneBuilder, paint: Paint = PETALS[0]) -> None:
    """A low mound of leaves, in bloom. It stands on (0, 0)."""
    radius = np.clip(0.014 / scene.size, 0.05, 0.13)
    foliage(scene, (0, -0.4), 1.1, 0.65, greenery(scene)(0.15))
    heads = in_disc(scene.rng, int(scene.between(0.2, 0.6) / radius**2))
    drift(scene, heads * (1.05, 0.55) - (0, 0.62), radius, paint)


@placed("flowers")
def rose(scene: SceneBuilder, paint: Paint) -> None:
    """Rings of cupped petals about a dark heart."""
    turn, sizes = scene.rng.normal((0, -0.15), 0.22), np.array([1, 0.74, 0.48, 0.22])
    centers = (1 - sizes[:, None]) * turn
    rings = blobs(scene.rng, centers, points(sizes, 0.88 * sizes), 0.2, 7, scene.between(0, TAU))
    for heart, size, ring in zip(centers + 0.4 * turn, sizes, rings, strict=True):
        inner, outer = paint(0.5 * size - 1.6), paint(0.7 * size**0.5 - 0.2)
        scene.fill(ring, inner, outer, (heart, heart + 1.1 * size), round=True, flow=Flow.AROUND)
    scene.glow(centers[-1], 0.36, roles.ROOF(-1.0))


@placed("flowers", 1.15)
def daisy(scene: SceneBuilder, paint: Paint) -> None:
    """Rays about a disc, turned a little away."""
    rng, count, first = scene.rng, scene.whole(14, 22), len(scene.shapes)
    rays(scene, (0, 0), 1, rng.normal(np.arange(count) * TAU / count, 0.08), paint)
    heart = roles.FRUIT if paint.pigment[0] is roles.BLOSSOM else roles.BARK
    scene.model(blobs(rng, [(0, 0)], (0.27, 0.27), 0.08, 5)[0], heart(0.3), heart(-0.9))
    scene.move(first, 0, rng.permutation([1, scene.between(0.55, 1)]))


@placed("flowers")
def truss(scene: SceneBuilder, paint: Paint) -> None:
    """A round head of florets, like lilac or hydrangea."""
    scene.fill(blobs(scene.rng, [(0, 0)], (0.85, 0.85), 0.2, 9), paint(-0.2), paint(-1.2), outline=0)
    drift(scene, 0.9 * in_disc(scene.rng, 30) - (0, 0.1), 0.19, paint(0.1))


def rays(scene: SceneBuilder, center: Array | tuple[float, float], length: float, angles: Array, paint: Paint) -> None:
    """Petals that spring from one place, in two layers, and are darker toward it."""
    petals, span = blades(scene.rng, center, angles, length, 0.3, 0.1), (center, np.add(center, length))
    for layer, shade in ((petals[::2], paint(-0.7)), (petals[1::2], paint)):
        scene.fill(layer, shade(-0.3), shade(0.7), span, outline=0.8, round=True, flow=Flow.AROUND, angle=UPRIGHT)
