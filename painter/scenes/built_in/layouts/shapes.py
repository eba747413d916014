"""Floating discs, arcs, wedges and lines: ruled for a flat hand, and freely brushed for a loose one."""

from collections.abc import Callable
from itertools import cycle

import cv2
import numpy as np

from painter.base.arrays import Array, box
from painter.brush.style import ramp
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import KEY, SceneBuilder
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.built_in.roles import Paint
from painter.scenes.geometry import TAU, UPRIGHT, arc, band, blades, blobs, curve, points, taper, turned, wander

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
        centers = points(along, scene.rng.normal(0.8 * along * np.sin(self.slope), 0.09))  # about the canvas's middle
        scene.crisp = 0.8 if self.free else 1.0
        scene.begin("ground")
        scene.air = roles.GROUND()
        scene.model(scene.below(), scene.air(0.2), roles.GROUND(-0.15, variety=self.free), outline=0, angle=self.slope)
        scene.dapple(7 if self.free else 2, (0, 1), (0.3, 0.22), self.paint(), self.paint(), self.paint())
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
        scene, self.size = self.scene, size * self.scene.unit
        scene.begin(kind.__name__)
        self.place = (scene.width, 1) * (0.5 + 0.46 * np.sin(2.2 * scene.rng.normal(center, spread)))
        self.angle = scene.rng.normal(self.slope + scene.pick(0, 0, UPRIGHT, -2 * self.slope), 0.16)
        kind(**options)

    def placed(self, shape: Array) -> Array:
        return turned(shape * self.size, self.angle) + self.place

    def paint(self) -> Paint:
        role = self.scene.pick(roles.ACCENT, roles.ACCENT, roles.ANY, roles.ANY, roles.CLOUD)
        return role(variety=self.scene.whole(1 if role is roles.CLOUD else 6))

    def fill(self, shape: Array, paint: Paint | None = None, sheer: bool = False) -> None:
        """A sheer shape must be convex. It takes another color wherever it crosses an earlier one."""
        scene, shape = self.scene, self.placed(shape)
        outline, paint = 0 if paint else scene.pick(0, 1.2, 2.5), paint or self.paint()
        to = self.paint() if self.free and scene.chance(0.35) else paint(-0.45 * (1 - 0.7 * scene.style.flat))
        scene.model(shape, paint(0.2), to, outline=outline, angle=self.angle)
        if sheer and not self.free:
            self.sheer.append((shape * SCALE).astype(np.float32))
            for earlier in self.sheer[-1 - OVERLAPPED : -1]:
                area, common = cv2.intersectConvexConvex(self.sheer[-1], earlier)
                if area > LEAST_OVERLAP and len(common) > 2:
                    scene.fill(common[:, 0] / SCALE, self.paint(), outline=0, angle=self.angle)

    def disc(self, rings: int = 0) -> None:
        """Often with a halo, and with smaller discs inside it. One that is given `rings` has a dark rim."""
        scene = self.scene
        if rings or scene.chance(0.5):
            scene.glow(self.place, 1.1 * self.size, self.paint(), 1.1)
        for ring, radius in enumerate(scene.rng.uniform(0.5, 0.75, rings or scene.whole(1, 4)).cumprod()):
            shape = blobs(scene.rng, scene.rng.normal(0, 0.03, (1, 2)), (radius, radius), 0.025 * self.free, 11)[0]
            self.fill(shape, KEY if rings and not ring else None, sheer=not (ring or rings))

    def wedge(self) -> None:
        girth = self.scene.between(0.15, 0.6)
        self.fill(points((1.7, -0.9, -girth - 0.5), (0, girth, -girth)) * self.scene.side(), sheer=True)

    def bar(self) -> None:
        girth = self.scene.between(0.08, 0.45)
        self.fill(box(-1, -girth, 1, girth) / (0.7 + girth), sheer=True)

    def dome(self) -> None:
        for step in range(1 if self.size > 0.1 else self.scene.whole(1, 5)):
            self.fill(arc(1.2 * step, 0, 0.6, 0.6, np.pi, TAU), sheer=True)

    def checks(self) -> None:
        for column, row in np.ndindex(self.scene.whole(3, 6), self.scene.whole(2, 5)):
            paint = self.paint() if (row + column) % 2 else self.scene.pick(KEY, roles.CLOUD())
            self.fill(box(column, row, column + 1, row + 1) / 3 - 0.6, paint)

    def petal(self) -> None:
        """A curved, swelling form, with a smaller one inside it."""
        shape = blades(self.scene.rng, (-1.3, 0), np.zeros(1), 2.6, self.scene.between(0.2, 0.4), 0.35)[0]
        for share in (1, 0.5):
            self.fill(curve((shape - shape.mean(0)) * share, 4))

    def cloud(self) -> None:
        self.fill(blobs(self.scene.rng, [(0, 0)], (0.85, 0.55), 0.3, self.scene.whole(4, 8))[0])

    def arc(self) -> None:
        """Bands, one inside another."""
        line = arc(0, 0, 1, 1, np.pi, np.pi + self.scene.between(1.4, 3.0))
        for radius in 1 - 0.17 * np.arange(self.scene.whole(2, 5)):
            shape = band(radius * line, 0.175 * taper(len(line), 0.3) ** self.free)
            self.fill(shape, KEY if self.scene.chance(0.2) else self.paint())

    def line(self, long: bool = False) -> None:
        """One long line, or a comb of short ones. They are ruled, or else they sway and swell as if quickly drawn."""
        scene, along = self.scene, np.linspace(-1, 1, 40)
        teeth = np.arange(1 if long or scene.chance(0.5) else scene.whole(3, 6))[:, None]
        sway, width = 0 * along, np.linspace(0.002, scene.pick(0.002, 0.004, 0.01), 40)
        if self.free or scene.chance(0.2):
            sway = 0.35 * wander(scene.rng, along, 1.6 * len(teeth) ** 0.5, 1)
            width = (0.003 + 0.045 * self.size) * taper(40, 0.3)
        scene.line(self.placed(points(2 * along / len(teeth) ** 0.6, 0.19 * teeth + sway)), width, KEY)


LAYOUT = BuiltInLayout(lambda scene: Abstraction(scene).draw())
