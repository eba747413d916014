"""Floating discs, arcs, wedges and lines: ruled for a flat hand, and freely brushed for a loose one."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.brush.style import ramp
from painter.model.scene import Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import Paint, SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.geometry import TAU, UPRIGHT, arc, band, blobs, box, curve, points, polar, steps, taper, turned

OVERLAPPED = 14  # how many of the latest sheer shapes a new one shows through
SCALE, LEAST_OVERLAP = 1000, 60  # OpenCV intersects shapes at this scale, and this area is measured there


class Abstraction:
    """Places shapes along a diagonal and around three centers. Each kind's method takes a place and a size."""

    def __init__(self, scene: SceneBuilder) -> None:
        self.scene, self.slope = scene, scene.side() * scene.between(0.45, 1.0)
        self.free = scene.chance(0.75 * (1 - scene.style.flat))
        along = scene.rng.normal((-0.3, 0.02, 0.3), 0.05)
        self.centers = points(
            scene.width * (0.5 + along), scene.rng.normal(0.5 + 0.8 * along * np.sin(self.slope), 0.09)
        )
        self.turn = 0
        self.sheer: list[Array] = []

    def draw(self) -> None:
        scene = self.scene
        scene.rule(0.8 if self.free else 1.0)
        self.ground()
        crowd = 0.75 + 0.9 * ramp(scene.style.hand.busy, 0.25, 0.55)
        disc, wedge, rainbow = self.disc, self.wedge, self.rainbow
        if self.free:
            masses = [self.petal, self.petal, self.cloud, rainbow, wedge]
            details = [*masses[:4], rainbow, disc, disc, self.comb, self.rule, wedge, wedge]
        else:
            masses = [disc, wedge, wedge, self.plank, self.dome]
            details = [disc, disc, wedge, self.dome, self.checks, self.comb, self.rule, rainbow, self.plank]
        for size in np.linspace(0.3, 0.13, round(scene.several(6, 9) * crowd)):
            scene.pick(*masses)(self.place(0.2), size * scene.unit)
        disc(scene.rng.normal(self.centers[scene.pick(0, 2)], 0.06), scene.between(0.15, 0.22) * scene.unit, rings=3)
        for size in np.linspace(0.135, 0.035, round(scene.several(22, 31) * crowd)):
            scene.pick(*details)(self.place(0.2), size * scene.unit)
        for _ in range(round(scene.several(3, 5) * crowd)):
            line = self.flourish if self.free or scene.chance(0.25) else self.rule
            line(self.place(0.17), scene.between(0.1, 0.24) * scene.unit)

    def place(self, spread: float) -> Array:
        size = np.array([self.scene.width, 1])
        self.turn += 1  # each center in turn, so that none is left bare
        place = self.scene.rng.normal(self.centers[self.turn % 3], spread * size)
        return np.abs(size - np.abs(size - np.abs(place) - 0.05) - 0.05).clip(0.03, size - 0.03)

    def angle(self) -> float:
        """Most things lean with the diagonal or across it."""
        return self.scene.rng.normal(self.slope + self.scene.pick(0, 0, UPRIGHT, -2 * self.slope), 0.16)

    def begin(self, kind: str) -> SceneBuilder:
        self.scene.begin(kind)
        return self.scene

    def paint(self) -> Paint:
        role = self.scene.pick(roles.ACCENT, roles.ACCENT, roles.ANY, roles.ANY, roles.CLOUD)
        return self.scene.pigment(role, self.scene.whole(1 if role is roles.CLOUD else 6))

    def fill(self, shape: Array, angle: float, outline: float = 0.0, sheer: bool = False) -> None:
        """A sheer shape must be convex. It takes another color wherever it crosses an earlier one."""
        scene, paint = self.scene, self.paint()
        to = self.paint() if self.free and scene.chance(0.45) else paint(-0.45 * (1 - 0.7 * scene.style.flat))
        scene.fill(shape, paint(0.2), to, (*shape.min(0), *shape.max(0)), angle=angle, mottle=0.25, outline=outline)
        if sheer:
            self.sheer.append((shape * SCALE).astype(np.float32))
            for earlier in self.sheer[-1 - OVERLAPPED : -1]:
                area, common = cv2.intersectConvexConvex(self.sheer[-1], earlier)
                if area > LEAST_OVERLAP and len(common) > 2:
                    scene.fill(common[:, 0] / SCALE, self.paint(), angle=angle)

    def ground(self) -> None:
        scene = self.begin("ground")
        ground = scene.air = scene.pigment(roles.GROUND)
        other = scene.pigment(roles.GROUND, 1) if self.free else ground(-0.15)
        around = *self.centers[1], 0.8 * scene.width, 0.9
        scene.fill(scene.below(), ground(0.2), other, around=around, angle=self.slope, size=1.4, mottle=0.25)
        for _ in range(scene.several(6, 9) if self.free else 2):
            stain = scene.rng.uniform((0, 0, 0.15, 0.12), (scene.width, 1, 0.36, 0.25))
            scene.glow(stain, self.paint(), scene.between(0.6, 1.1) * (1 - 0.85 * scene.style.flat), angle=self.angle())

    def disc(self, place: Array, size: float, rings: int = 0) -> None:
        scene, radius = self.begin("disc"), 0.62 * size
        if scene.chance(0.5) or rings:
            if scene.style.is_print:
                scene.fill(arc(place[0], place[1], 1.3 * radius, 1.3 * radius), self.paint()(0, 0.6))
            else:
                scene.glow((*place, 2 * radius, 2 * radius), self.paint(), 1.1)
        for ring in range(rings or scene.whole(1, 4)):
            around = *place, radius, radius
            shape = blobs(scene.rng, [place], around[2:], 0.08, 6)[0] if self.free else arc(*around)[:-1]
            if ring == 0 and not rings:
                self.fill(shape, self.angle(), scene.pick(0, 1, 2.5), sheer=not self.free)
            else:
                paint = scene.key if ring == 0 or scene.chance(0.15) else self.paint()
                scene.fill(shape, paint, paint(-0.2), around=around, flow=Flow.AROUND)
            shrink = scene.between(0.5, 0.75)
            place, radius = scene.rng.normal(place, 0.2 * radius * (1 - shrink)), radius * shrink

    def wedge(self, place: Array, size: float) -> None:
        scene = self.begin("wedge")
        angle, girth = self.angle() + np.pi * scene.chance(0.5), scene.between(0.15, 0.6)
        corners = np.array([(1.7, 0), (-0.9, girth), (scene.rng.normal(-0.9, 0.2), -girth)])
        self.fill(turned(corners * size, angle) + place, angle, 1.3 * scene.chance(0.6), sheer=not self.free)

    def plank(self, place: Array, size: float) -> None:
        scene = self.begin("bar")
        angle, girth = self.angle(), scene.between(0.08, 0.45)
        shape = turned(box(-1, -girth, 1, girth) * size / (0.7 + girth), angle) + place
        self.fill(shape, angle, scene.chance(0.4), sheer=True)

    def dome(self, place: Array, size: float) -> None:
        scene, angle = self.begin("dome"), self.angle()
        for step in range(1 if size > 0.1 else scene.whole(1, 5)):
            half = arc(1.2 * size * step, 0, 0.6 * size, 0.6 * size, np.pi, TAU)
            self.fill(turned(half, angle) + place, angle, 1.5, sheer=True)

    def checks(self, place: Array, size: float) -> None:
        scene, angle = self.begin("checks"), self.angle()
        columns, rows = (scene.rng.uniform(0.2, 0.45, scene.whole(4, 7)).cumsum() - 1 for _ in range(2))
        for column, row in np.ndindex(len(columns) - 1, len(rows) - 1):
            square = box(columns[column], rows[row], columns[column + 1], rows[row + 1])
            square[:, 1] *= 1 + 0.25 * square[:, 0]
            if scene.chance(0.85):
                colored = (row + column) % 2
                paint = self.paint() if colored else scene.key if scene.chance(0.5) else scene.pigment(roles.CLOUD)
                scene.fill(turned(square * size, angle) + place, paint, angle=angle, size=0.7)

    def petal(self, place: Array, size: float) -> None:
        """A curved, swelling form, often with a smaller one inside it."""
        scene, angle, along = self.begin("petal"), self.angle(), np.linspace(-1, 1, 30)
        bend, twist = scene.rng.normal(0, (0.5, 0.2))
        spine = turned(points(1.3 * along, bend * along**2 + twist * along**3) * size, angle) + place
        girth = size * scene.between(0.45, 1.0) * (1 - along**2) ** 0.7 * (1 + 0.5 * along)
        self.fill(band(spine, girth), angle, scene.pick(0, 1.5, 3.0))
        if scene.chance(0.5):
            self.fill(band(spine[5:-3], 0.5 * girth[5:-3] * taper(22, 0)), angle)

    def cloud(self, place: Array, size: float) -> None:
        scene, angle = self.begin("cloud"), self.angle()
        shape = blobs(scene.rng, [place], (0.85 * size, scene.between(0.4, 0.7) * size), 0.3, scene.whole(4, 8), angle)
        self.fill(shape[0], angle, scene.pick(0, 0, 2.5))

    def rainbow(self, place: Array, size: float) -> None:
        scene = self.begin("arc")
        start, sweep = self.angle() + np.pi, scene.between(1.4, 3.0)
        for radius in size * (1 - 0.17 * np.arange(scene.whole(2, 5))):
            line = arc(0, 0, radius, radius, start, start + sweep) + place
            paint = scene.key if scene.chance(0.2) else self.paint()
            shape = band(line, 0.175 * size * (taper(len(line), 0.3) if self.free else 1))
            scene.fill(shape, paint, paint(-0.3), around=(*place, size, size), flow=Flow.AROUND, size=0.8)

    def comb(self, place: Array, size: float) -> None:
        """A few short parallel lines."""
        scene, along = self.begin("line"), np.linspace(-1, 1, 12)
        teeth = np.arange(scene.whole(3, 6))[:, None]
        lines = points(along * (1 - 0.08 * teeth), 0.22 * teeth + self.free * scene.rng.normal(0, 0.3) * along**2)
        lines = turned(lines * size * 0.85, self.angle() + UPRIGHT) + place
        scene.fill(band(lines, 0.008 * taper(12, 0.3) if self.free else 0.003), scene.key, size=0.65)

    def rule(self, place: Array, size: float) -> None:
        scene, angle = self.begin("line"), self.angle()
        line = polar(size * np.array([-2.2, 2.2]), angle) + place
        scene.fill(band(line, [0.002, scene.pick(0.002, 0.005, 0.013)]), scene.key, angle=angle, size=0.65)

    def flourish(self, place: Array, size: float) -> None:
        """One quick, dark, calligraphic line."""
        scene = self.begin("line")
        count, angle = scene.whole(3, 5), self.angle()
        sway = scene.rng.uniform(0.08, 0.35, count) * (-1) ** np.arange(count)
        line = curve(
            turned(points(scene.rng.normal(np.linspace(-1.5, 1.5, count), 0.2), sway) * size, angle) + place, 14
        )
        pressure = taper(len(line), 0.35) * (1 + 0.4 * np.sin(9 * steps(len(line)) + angle))
        scene.fill(band(line, (0.004 + size * scene.between(0.02, 0.07)) * pressure), scene.key, angle=angle, size=0.75)


LAYOUT = BuiltInLayout(lambda scene: Abstraction(scene).draw())
