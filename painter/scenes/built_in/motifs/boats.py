"""Sailing boats."""

import numpy as np

from painter.base.arrays import Array
from painter.brush.style import CUT
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, thing
from painter.scenes.built_in.motifs.waves import lap
from painter.scenes.geometry import band, curve, points


@thing("boat")
def boat(scene: SceneBuilder, x: float, y: float, size: float, haze: float) -> None:
    """`size` is the height of its mast. A printmaker's boats are square-rigged."""
    facing = scene.rng.choice([-1, 1])
    cloth = scene.pigment(roles.SNOW if scene.chance(0.88) else roles.ROOF)(0.2, 0.4 * haze)
    wood = scene.pigment(roles.BARK if scene.chance(0.75) else roles.ROOF)(0, haze)
    flat = scene.style.is_print

    heel, beam = scene.rng.normal(0, 0.07), scene.between(0.55, 1.1)  # some are seen nearly end on

    def placed(shape: Array) -> Array:
        leaning = points(beam * shape[:, 0] + heel * shape[:, 1], shape[:, 1])
        return leaning * (facing * size, -size) + (x, y)

    if not flat:
        scene.glow((x, y + 0.45 * size, 0.25 * size, 0.6 * size), cloth(-0.2), 0.55)
        scene.glow((x, y + 0.04 * size, 0.6 * size, 0.12 * size), wood(-0.5), 0.8)
    if scene.style.crisp >= CUT:  # a looser brush would only bead so thin a line
        scene.ink([placed(band(np.array([(0.02, 0.05), (0.0, 1.04)]), max(0.014, 0.0012 / size)))])
    span = (x - 0.3 * size, y - size, x + 0.3 * size, y)
    if flat:
        left, right = (
            curve([(-0.22, 0.98), (-0.17, 0.55), (-0.27, 0.2)]),
            curve([(0.24, 0.96), (0.34, 0.55), (0.24, 0.22)]),
        )
        scene.fill(placed(np.concatenate([left, right[::-1]])), cloth(0.3), cloth(-0.2), span, outline=0.7)
        if size > 0.05:
            scene.ink(placed(band(left + (right - left) * seam, 0.0009 / size)) for seam in (0.25, 0.5, 0.75))
    else:
        leech = (
            [(0.0, 0.8), (-0.3, 1.0), (-0.46, 0.15)] if scene.chance(0.4) else [(0.0, 1.0), (-0.28, 0.6), (-0.44, 0.15)]
        )
        main = np.concatenate([curve(leech, 6), [(0.02, 0.1)]])
        jib = np.concatenate([curve([(0.03, 0.88), (0.27, 0.5), (0.42, 0.15)], 6), [(0.03, 0.14)]])
        scene.fill(placed(main), cloth(0.5), cloth(-0.3), span, angle=np.pi / 2, size=0.6, outline=0.7)
        scene.fill(placed(jib), cloth(-0.1), cloth(-0.7), span, angle=np.pi / 2, size=0.6, outline=0.7)
    hull = np.concatenate(
        [curve([(-0.5, 0.11 + 0.07 * flat), (0, 0.08), (0.62, 0.15 + 0.1 * flat)], 6), [(0.42, 0), (-0.45, 0)]]
    )
    scene.fill(placed(hull), wood(0.7), wood(-0.5), (0, y - 0.15 * size, 0, y), size=0.6, outline=0.8)
    lap(scene, x, y, 0.75 * beam * size)


def fleet(
    scene: SceneBuilder,
    shore: float,
    side: int,
    count: int,
    nearest: float = 0.55,
    across: tuple[float, float] = (0.02, 0.42),
) -> None:
    """Boats on the open side, away from `side`. Each has a stretch of its own, and the nearest is well the largest."""
    count = min(count, max(int((across[1] - across[0]) * scene.width / (0.05 + 0.16 * nearest)), 1))
    places = (scene.rng.permutation(count) + scene.rng.uniform(0.35, 0.65, count)) / max(count, 1)
    for place, near in zip(places, nearest * 0.5 ** np.arange(count)[::-1] * scene.between(0.6, 1), strict=True):
        x = scene.width * (0.5 - side * (across[0] + (across[1] - across[0]) * place))
        boat(scene, x, shore + (1 - shore) * near + 0.012, (0.04 + 0.3 * near) * scene.unit, 0.3 * (1 - near) ** 4)
