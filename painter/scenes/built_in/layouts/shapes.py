"""Floating discs, arcs, wedges and lines: ruled for a flat hand, and freely brushed for a loose one."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.brush.style import ramp
from painter.model.scene import MARGIN, Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import Paint, SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.geometry import TAU, arc, band, blobs, box, curve, points, taper, turned


class ShapePlacer:
    """Places things along a diagonal and around a few centers, and remembers what they may overlap."""

    def __init__(self, scene: SceneBuilder) -> None:
        self.scene = scene
        self.slope = scene.rng.choice([-1, 1]) * scene.between(0.45, 1.0)
        self.free = scene.chance(0.75 * (1 - scene.style.flat))
        along = np.array([-0.3, 0.02, 0.3]) + self.rng.normal(0, 0.05, 3)
        self.centers = points(
            scene.width * (0.5 + along), 0.5 + 0.8 * along * np.sin(self.slope) + self.rng.normal(0, 0.09, 3)
        )
        self.turn = 0
        self.convex: list[Array] = []

    @property
    def rng(self) -> np.random.Generator:
        return self.scene.rng

    def place(self, spread: float) -> Array:
        size = np.array([self.scene.width, 1])
        self.turn += 1  # each center in turn, so that none is left bare
        place = self.centers[self.turn % 3] + self.rng.normal(0, spread, 2) * size
        return np.abs(size - np.abs(size - np.abs(place) - 0.05) - 0.05).clip(0.03, size - 0.03)

    def angle(self) -> float:
        """Most things lean with the diagonal or across it."""
        return self.slope + self.rng.choice([0, 0, np.pi / 2, -2 * self.slope]) + self.rng.normal(0, 0.16)

    def paint(self) -> Paint:
        role = (roles.ACCENT, roles.ACCENT, roles.ANY, roles.ANY, roles.CLOUD)[self.rng.integers(5)]
        return self.scene.pigment(role, int(self.rng.integers(1 if role is roles.CLOUD else 6)))

    def fill(self, shape: Array, angle: float, outline: float = 0.0, sheer: bool = False) -> None:
        """A sheer shape must be convex. It takes another color wherever it crosses an earlier one."""
        scene, paint = self.scene, self.paint()
        low, high = shape.min(0), shape.max(0)
        to = self.paint() if self.free and scene.chance(0.45) else paint(-0.45 * (1 - 0.7 * scene.style.flat))
        scene.fill(shape, paint(0.2), to, (*low, *high), angle=angle, mottle=0.25, outline=outline)
        if sheer:
            for earlier in self.convex[-14:]:
                area, common = cv2.intersectConvexConvex(
                    (shape * 1000).astype(np.float32), (earlier * 1000).astype(np.float32)
                )
                if area > 60 and len(common) > 2:
                    scene.fill(common[:, 0] / 1000, self.paint(), angle=angle)
            self.convex.append(shape)


def draw(scene: SceneBuilder) -> None:
    placer = ShapePlacer(scene)
    scene.rule(0.8 if placer.free else 1.0)
    crowd = 0.75 + 0.9 * ramp(scene.style.hand.busy, 0.25, 0.55)
    scene.begin("ground")
    ground = scene.air = scene.pigment(roles.GROUND)
    other = ground(-0.15) if not placer.free else scene.pigment(roles.GROUND, 1)
    scene.fill(
        scene.below(-MARGIN),
        ground(0.2),
        other,
        around=(*placer.centers[1], 0.8 * scene.width, 0.9),
        angle=placer.slope,
        size=1.4,
        mottle=0.25,
    )
    for _ in range(scene.several(6, 9) if placer.free else 2):
        cloud = (
            scene.between(0, scene.width),
            scene.between(0, 1),
            scene.between(0.15, 0.36),
            scene.between(0.12, 0.25),
        )
        scene.glow(cloud, placer.paint(), scene.between(0.6, 1.1) * (1 - 0.85 * scene.style.flat), angle=placer.angle())
    masses = (_petal, _petal, _cloud, _rainbow, _wedge) if placer.free else (_disc, _wedge, _wedge, _plank, _dome)
    details = (
        (_petal, _petal, _cloud, _rainbow, _rainbow, _disc, _disc, _comb, _rule, _wedge, _wedge)
        if placer.free
        else (_disc, _disc, _wedge, _dome, _checks, _comb, _rule, _rainbow, _plank)
    )
    for size in np.linspace(0.3, 0.13, round(scene.several(6, 9) * crowd)):
        masses[scene.rng.integers(len(masses))](placer, placer.place(0.2), size * scene.unit)
    _disc(
        placer,
        placer.centers[scene.rng.choice([0, 2])] + scene.rng.normal(0, 0.06, 2),
        scene.between(0.15, 0.22) * scene.unit,
        3,
    )
    for size in np.linspace(0.135, 0.035, round(scene.several(22, 31) * crowd)):
        details[scene.rng.integers(len(details))](placer, placer.place(0.2), size * scene.unit)
    for _ in range(round(scene.several(3, 5) * crowd)):
        (_flourish if placer.free or scene.chance(0.25) else _rule)(
            placer, placer.place(0.17), scene.between(0.1, 0.24) * scene.unit
        )


def _disc(placer: ShapePlacer, place: Array, size: float, rings: int = 0) -> None:
    placer.scene.begin("disc")
    scene, radius = placer.scene, 0.62 * size
    if scene.chance(0.5) or rings:
        if not scene.style.is_print:
            scene.glow((place[0], place[1], 2 * radius, 2 * radius), placer.paint(), 1.1)
        else:
            scene.fill(arc(place[0], place[1], 1.3 * radius, 1.3 * radius), placer.paint()(0, 0.6))
    for ring in range(rings or placer.rng.integers(1, 4)):
        shape = (
            blobs(placer.rng, place[None], np.full((1, 2), radius), 0.08, 6)[0]
            if placer.free
            else arc(place[0], place[1], radius, radius)[:-1]
        )
        if ring == 0 and not rings:
            placer.fill(shape, placer.angle(), scene.rng.choice([0, 1, 2.5]), sheer=not placer.free)
        else:
            paint = scene.key if ring == 0 or scene.chance(0.15) else placer.paint()
            scene.fill(shape, paint, paint(-0.2), around=(place[0], place[1], radius, radius), flow=Flow.AROUND)
        shrink = scene.between(0.5, 0.75)
        place, radius = place + placer.rng.normal(0, 0.2 * radius * (1 - shrink), 2), radius * shrink


def _wedge(placer: ShapePlacer, place: Array, size: float) -> None:
    placer.scene.begin("wedge")
    angle, girth = placer.angle() + np.pi * placer.scene.chance(0.5), placer.scene.between(0.15, 0.6)
    corners = np.array([(1.7, 0), (-0.9, girth), (-0.9 + placer.rng.normal(0, 0.2), -girth)])
    placer.fill(turned(corners * size, angle) + place, angle, 1.3 * placer.scene.chance(0.6), sheer=not placer.free)


def _plank(placer: ShapePlacer, place: Array, size: float) -> None:
    placer.scene.begin("bar")
    angle, girth = placer.angle(), placer.scene.between(0.08, 0.45)
    placer.fill(
        turned(box(-1, -girth, 1, girth) * size / (0.7 + girth), angle) + place,
        angle,
        placer.scene.chance(0.4),
        sheer=True,
    )


def _dome(placer: ShapePlacer, place: Array, size: float) -> None:
    placer.scene.begin("dome")
    angle = placer.angle()
    for step in range(1 if size > 0.1 else placer.rng.integers(1, 5)):
        placer.fill(
            turned(arc(1.2 * size * step, 0, 0.6 * size, 0.6 * size, np.pi, TAU), angle) + place, angle, 1.5, sheer=True
        )


def _checks(placer: ShapePlacer, place: Array, size: float) -> None:
    placer.scene.begin("checks")
    angle, scene = placer.angle(), placer.scene
    columns, rows = (np.cumsum(placer.rng.uniform(0.2, 0.45, placer.rng.integers(4, 7))) - 1 for _ in range(2))
    for column in range(len(columns) - 1):
        for row in range(len(rows) - 1):
            square = box(columns[column], rows[row], columns[column + 1], rows[row + 1])
            square[:, 1] *= 1 + 0.25 * square[:, 0]
            if scene.chance(0.85):
                paint = (
                    placer.paint()
                    if (row + column) % 2
                    else scene.key
                    if scene.chance(0.5)
                    else scene.pigment(roles.CLOUD)
                )
                scene.fill(turned(square * size, angle) + place, paint, angle=angle, size=0.7)


def _petal(placer: ShapePlacer, place: Array, size: float) -> None:
    """A curved, swelling form, often with a smaller one inside it."""
    placer.scene.begin("petal")
    angle, along = placer.angle(), np.linspace(-1, 1, 30)
    spine = (
        turned(
            points(1.3 * along, placer.rng.normal(0, 0.5) * along**2 + placer.rng.normal(0, 0.2) * along**3) * size,
            angle,
        )
        + place
    )
    girth = size * placer.scene.between(0.45, 1.0) * (1 - along**2) ** 0.7 * (1 + 0.5 * along)
    placer.fill(band(spine, girth), angle, placer.rng.choice([0, 1.5, 3.0]))
    if placer.scene.chance(0.5):
        placer.fill(band(spine[5:-3], 0.5 * girth[5:-3] * taper(22, 0)), angle)


def _cloud(placer: ShapePlacer, place: Array, size: float) -> None:
    placer.scene.begin("cloud")
    angle = placer.angle()
    shape = blobs(
        placer.rng,
        place[None],
        size * np.array([(0.85, placer.scene.between(0.4, 0.7))]),
        0.3,
        int(placer.rng.integers(4, 8)),
        angle,
    )
    placer.fill(shape[0], angle, placer.rng.choice([0, 0, 2.5]))


def _rainbow(placer: ShapePlacer, place: Array, size: float) -> None:
    placer.scene.begin("arc")
    start, sweep, scene = placer.angle() + np.pi, placer.scene.between(1.4, 3.0), placer.scene
    for ring in range(placer.rng.integers(2, 5)):
        radius = size * (1 - 0.17 * ring)
        line = arc(place[0], place[1], radius, radius, start, start + sweep)
        paint = scene.key if scene.chance(0.2) else placer.paint()
        widths = 0.175 * size * (taper(len(line), 0.3) if placer.free else 1)
        scene.fill(
            band(line, widths), paint, paint(-0.3), around=(place[0], place[1], size, size), flow=Flow.AROUND, size=0.8
        )


def _comb(placer: ShapePlacer, place: Array, size: float) -> None:
    """A few short parallel lines."""
    placer.scene.begin("line")
    along, teeth = np.linspace(-1, 1, 12), np.arange(placer.rng.integers(3, 6))[:, None]
    lines = points(along * (1 - 0.08 * teeth), 0.22 * teeth + placer.free * placer.rng.normal(0, 0.3) * along**2)
    widths = 0.008 * taper(12, 0.3) if placer.free else np.full(12, 0.003)
    placer.scene.fill(
        band(turned(lines * size * 0.85, placer.angle() + np.pi / 2) + place, widths), placer.scene.key, size=0.65
    )


def _rule(placer: ShapePlacer, place: Array, size: float) -> None:
    placer.scene.begin("line")
    angle = placer.angle()
    line = turned(np.array([(-2.2, 0), (2.2, 0)]) * size, angle) + place
    placer.scene.fill(
        band(line, np.array([0.002, placer.rng.choice([0.002, 0.005, 0.013])])),
        placer.scene.key,
        angle=angle,
        size=0.65,
    )


def _flourish(placer: ShapePlacer, place: Array, size: float) -> None:
    """One quick, dark, calligraphic line."""
    placer.scene.begin("line")
    count, angle = placer.rng.integers(3, 5), placer.angle()
    sway = placer.rng.uniform(0.08, 0.35, count) * (-1.0) ** np.arange(count)
    line = curve(
        turned(points(np.linspace(-1.5, 1.5, count) + placer.rng.normal(0, 0.2, count), sway) * size, angle) + place, 14
    )
    pressure = 1 + 0.4 * np.sin(np.linspace(0, 9, len(line)) + angle)
    placer.scene.fill(
        band(line, (0.004 + size * placer.scene.between(0.02, 0.07)) * taper(len(line), 0.35) * pressure),
        placer.scene.key,
        angle=angle,
        size=0.75,
    )


LAYOUT = BuiltInLayout(draw)
