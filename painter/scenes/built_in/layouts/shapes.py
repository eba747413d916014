"""Floating discs, arcs, wedges and lines: ruled for a flat hand, and freely brushed for a loose one."""

from collections.abc import Callable
from itertools import cycle

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.brush.style import ramp
from painter.model.scene import Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import KEY, SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.roles import Paint
from painter.scenes.geometry import TAU, UPRIGHT, arc, band, blobs, box, curve, points, steps, taper, turned

OVERLAPPED = 14  # how many of the latest sheer shapes a new one shows through
SCALE, LEAST_OVERLAP = 1000, 60  # OpenCV intersects shapes at this scale, and this area is measured there


class Abstraction:
    """Places shapes along a diagonal, around three centers.

    Each kind of thing is the method of that name. It draws level about (0, 0), at a size of about 1.
    """

    def __init__(self, scene: SceneBuilder) -> None:
        self.scene, self.slope, self.free = scene, scene.between(0.45, 1.0), scene.chance(0.75 * (1 - scene.style.flat))
        self.place, self.size, self.angle = points(0, 0), 1.0, 0.0  # of the thing being drawn
        self.sheer: list[Array] = []

    def draw(self) -> None:
        scene, along = self.scene, self.scene.rng.normal((-0.3, 0.02, 0.3), 0.05)
        centers = points(scene.width * (0.5 + along), scene.rng.normal(0.5 + 0.8 * along * np.sin(self.slope), 0.09))
        scene.crisp = 0.8 if self.free else 1.0
        self.ground(centers[1])
        if self.free:
            masses = [self.petal, self.petal, self.cloud, self.arc, self.wedge]
            details = [*masses, self.arc, self.disc, self.disc, self.line, self.line, self.wedge]
        else:
            masses = [self.disc, self.wedge, self.wedge, self.bar, self.dome]
            details = [*masses[:2], self.disc, self.bar, self.dome, self.checks, self.line, self.line, self.arc]
        crowd, turns = 0.75 + 0.9 * ramp(scene.style.hand.busy, 0.25, 0.55), cycle(centers)
        for size in np.linspace(0.3, 0.13, round(scene.several(6, 9) * crowd)):
            self.put(scene.pick(*masses), next(turns), size)
        self.put(self.disc, centers[scene.pick(0, 2)], scene.between(0.15, 0.22), spread=0.05, rings=3)
        for size in np.linspace(0.135, 0.035, round(scene.several(22, 31) * crowd)):
            self.put(scene.pick(*details), next(turns), size)
        for _ in range(round(scene.several(3, 5) * crowd)):
            self.put(self.line, next(turns), scene.between(0.1, 0.24), long=True)

    def put(self, kind: Callable[..., None], center: Array, size: float, spread: float = 0.2, **options: int) -> None:
        """Near a center, and turned back from the edges. Most things lean with the diagonal or across it."""
        scene, canvas = self.scene, points(self.scene.width, 1)
        scene.begin(kind.__name__)
        place = np.abs(scene.rng.normal(center, spread * canvas))
        self.place = np.abs(canvas - np.abs(canvas - place - 0.05) - 0.05).clip(0.03, canvas - 0.03)
        self.size, self.angle = (
            size * scene.unit,
            scene.rng.normal(self.slope + scene.pick(0, 0, UPRIGHT, -2 * self.slope), 0.16),
        )
        kind(**options)

    def placed(self, shape: Array) -> Array:
        return turned(shape * self.size, self.angle) + self.place

    def paint(self) -> Paint:
        role = self.scene.pick(roles.ACCENT, roles.ACCENT, roles.ANY, roles.ANY, roles.CLOUD)
        return role(variety=self.scene.whole(1 if role is roles.CLOUD else 6))

    def fill(self, shape: Array, outline: float = 0.0, sheer: bool = False) -> None:
        """A sheer shape must be convex. It takes another color wherever it crosses an earlier one."""
        scene, paint, shape = self.scene, self.paint(), self.placed(shape)
        to = self.paint() if self.free and scene.chance(0.45) else paint(-0.45 * (1 - 0.7 * scene.style.flat))
        scene.fill(shape, paint(0.2), to, (shape.min(0), shape.max(0)), outline, angle=self.angle)
        if sheer and not self.free:
            self.sheer.append((shape * SCALE).astype(np.float32))
            for earlier in self.sheer[-1 - OVERLAPPED : -1]:
                area, common = cv2.intersectConvexConvex(self.sheer[-1], earlier)
                if area > LEAST_OVERLAP and len(common) > 2:
                    scene.fill(common[:, 0] / SCALE, self.paint(), outline=0, angle=self.angle)

    def ground(self, center: Array) -> None:
        scene = self.scene
        scene.begin("ground")
        scene.air, span = roles.GROUND(), (center, center + (0.8 * scene.width, 0.9))
        other = roles.GROUND(variety=1) if self.free else roles.GROUND(-0.15)
        scene.fill(scene.below(), roles.GROUND(0.2), other, span, round=True, angle=self.slope)
        scene.dapple(7 if self.free else 2, (0, 1), (0.3, 0.22), self.paint(), self.paint(), self.paint())

    def disc(self, rings: int = 0) -> None:
        scene, center, radius = self.scene, points(0, 0), 0.62
        if scene.chance(0.5) or rings:
            if scene.is_print:
                scene.fill(self.placed(arc(0, 0, 0.8, 0.8)), self.paint()(0, 0.6), outline=0)
            else:
                scene.glow(self.place, 1.24 * self.size, self.paint(), 1.1)
        for ring in range(rings or scene.whole(1, 4)):
            shape = center + radius * (
                blobs(scene.rng, [(0, 0)], (1, 1), 0.08, 6)[0] if self.free else arc(0, 0, 1, 1)[:-1:2]
            )
            if ring or rings:
                paint = KEY if ring == 0 or scene.chance(0.15) else self.paint()
                scene.model(self.placed(shape), paint, paint(-0.2), outline=0, flow=Flow.AROUND)
            else:
                self.fill(shape, scene.pick(0, 1.2, 3), sheer=True)
            shrink = scene.between(0.5, 0.75)
            center, radius = scene.rng.normal(center, 0.2 * radius * (1 - shrink)), radius * shrink

    def wedge(self) -> None:
        girth = self.scene.between(0.15, 0.6)
        corners = points((1.7, -0.9, self.scene.rng.normal(-0.9, 0.2)), (0, girth, -girth))
        self.fill(corners * self.scene.side(), 1.6 * self.scene.chance(0.6), sheer=True)

    def bar(self) -> None:
        girth = self.scene.between(0.08, 0.45)
        self.fill(box(-1, -girth, 1, girth) / (0.7 + girth), self.scene.chance(0.4), sheer=True)

    def dome(self) -> None:
        for step in range(1 if self.size > 0.1 else self.scene.whole(1, 5)):
            self.fill(arc(1.2 * step, 0, 0.6, 0.6, np.pi, TAU), 2, sheer=True)

    def checks(self) -> None:
        scene = self.scene
        columns, rows = (scene.rng.uniform(0.2, 0.45, scene.whole(4, 7)).cumsum() - 1 for _ in range(2))
        for column, row in np.ndindex(len(columns) - 1, len(rows) - 1):
            square = box(columns[column], rows[row], columns[column + 1], rows[row + 1])
            square[:, 1] *= 1 + 0.25 * square[:, 0]
            paint = self.paint() if (row + column) % 2 else scene.pick(KEY, roles.CLOUD())
            scene.fill(self.placed(square), paint, outline=0, angle=self.angle)

    def petal(self) -> None:
        """A curved, swelling form, often with a smaller one inside it."""
        along, (bend, twist) = np.linspace(-1, 1, 30), self.scene.rng.normal(0, (0.5, 0.2))
        spine = points(1.3 * along, bend * along**2 + twist * along**3)
        girth = self.scene.between(0.45, 1.0) * (1 - along**2) ** 0.7 * (1 + 0.5 * along)
        self.fill(band(spine, girth), self.scene.pick(0, 2, 3.5))
        if self.scene.chance(0.5):
            self.fill(band(spine[5:-3], 0.5 * girth[5:-3] * taper(22, 0)))

    def cloud(self) -> None:
        scene = self.scene
        self.fill(
            blobs(scene.rng, [(0, 0)], (0.85, scene.between(0.4, 0.7)), 0.3, scene.whole(4, 8))[0], scene.pick(0, 0, 3)
        )

    def arc(self) -> None:
        """Bands, one inside another."""
        scene, end = self.scene, np.pi + self.scene.between(1.4, 3.0)
        for radius in 1 - 0.17 * np.arange(scene.whole(2, 5)):
            line, paint = arc(0, 0, radius, radius, np.pi, end), KEY if scene.chance(0.2) else self.paint()
            shape = self.placed(band(line, 0.175 * (taper(len(line), 0.3) if self.free else 1)))
            scene.fill(shape, paint, paint(-0.3), (self.place, self.place + self.size), 0, round=True, flow=Flow.AROUND)

    def line(self, long: bool = False) -> None:
        """A quick calligraphic line, a comb of short ones, or one that is ruled."""
        scene, rng, along = self.scene, self.scene.rng, np.linspace(-1, 1, 12)
        if long and (self.free or scene.chance(0.25)):
            count = scene.whole(3, 5)
            sway = rng.uniform(0.08, 0.35, count) * (-1) ** np.arange(count)
            lines = curve(points(rng.normal(np.linspace(-1.5, 1.5, count), 0.2), sway), 14)
            pressure = taper(len(lines), 0.35) * (1 + 0.4 * np.sin(9 * steps(len(lines)) + self.angle))
            widths = (0.004 + self.size * scene.between(0.02, 0.07)) * pressure
        elif long or scene.chance(0.5):
            lines, widths = points(2.2 * along, 0), np.linspace(0.002, scene.pick(0.002, 0.005, 0.013), 12)
        else:
            teeth = np.arange(scene.whole(3, 6))[:, None]
            lines = 0.85 * points(0.22 * teeth + self.free * rng.normal(0, 0.3) * along**2, along * (1 - 0.08 * teeth))
            widths = 0.008 * taper(12, 0.3) if self.free else np.full(12, 0.003)
        scene.line(self.placed(lines), widths, KEY)


LAYOUT = BuiltInLayout(lambda scene: Abstraction(scene).draw())
