"""What a layout draws: shapes stacked back to front, shaded in pigments that have no color yet."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.compose import roles
from painter.compose.geometry import box, points, wander
from painter.compose.manner import Manner
from painter.compose.roles import Role

CUT = 0.7  # a hand this crisp cuts out every shape, however small
MARGIN = 0.03
STEPS = 240  # corners in a line as long as the canvas is high

Span = tuple[float, ...]  # four numbers


class Paint(NamedTuple):
    pigment: int
    tone: float = 0.0  # -1 is its shadow and 1 its light
    haze: float = 0.0  # how far it has faded into the air

    def __call__(self, tone: float, haze: float = 0.0) -> "Paint":
        return Paint(self.pigment, self.tone + tone, self.haze + haze)


class Flow(IntEnum):
    """Which way the brush runs, before a part's own angle is added."""

    STRAIGHT = 0
    AROUND = 1  # about the center of its shading
    STREAM = 2  # along the scene's current


@dataclass(slots=True)
class Part:
    polygons: list[Array]
    paint: Paint
    to: Paint
    span: Span  # from (x, y) to (x, y); or, if round, a center and two radii
    round: bool = False
    flow: Flow = Flow.STRAIGHT
    angle: float = 0.0
    size: float = 1.0  # of the brush
    mottle: float = 0.0  # how unevenly `paint` turns into `to`
    mirror: float = 0.0  # how strongly it reflects what lies above the start of its span
    glow: float = 0.0  # above 0, it is no shape, but a soft light over the parts from `over` on
    over: int = 0
    key: bool = False
    line: float = 0.0  # above 0, it is the contour of the next part, of this weight


class Scene:
    def __init__(self, width: float, manner: Manner, rng: Generator, night: bool = False) -> None:
        self.width, self.manner, self.rng, self.night = width, manner, rng, night
        self.unit = min(1.0, width) ** 0.6  # things are smaller on a narrow canvas
        self.light = int(rng.choice([-1, 1]))  # the side from which it falls
        self.parts: list[Part] = []
        self.roles: list[Role] = []
        self.eddies: list[Span] = []  # x, y, radius and strength
        self.drift = 0.0  # the slope of the current
        self.focus: tuple[float, float] | None = None  # where the light gathers
        self._pigments: dict[tuple[Role, int], Paint] = {}
        self.air = self.key = self.pigment(roles.LINE)

    def pigment(self, role: Role, variety: int = 0) -> Paint:
        """The same role and variety give the same pigment."""
        if (role, variety) not in self._pigments:
            self._pigments[role, variety] = Paint(len(self.roles))
            self.roles.append(role)
        return self._pigments[role, variety]

    def chance(self, probability: float) -> bool:
        return bool(self.rng.random() < probability)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def several(self, low: float, high: float) -> int:
        """A count for a usual canvas; a wider one holds more."""
        return round(self.between(low, high) * min(max(self.width / 1.33, 0.7), 4))

    def across(self) -> Array:
        return np.linspace(-MARGIN, self.width + MARGIN, int(STEPS * max(self.width, 1)))

    def swell(self, level: float, height: float, span: float) -> Array:
        """A rolling line from side to side."""
        x = self.across()
        return points(x, level + height * wander(self.rng, x, span))

    def below(self, top: float) -> Array:
        return box(-MARGIN, top, self.width + MARGIN, 1 + MARGIN)

    def current(self, x: Array, y: Array) -> Array:
        """The stream function: the current runs along its level lines."""
        level = y - np.float32(self.drift) * x
        for across, down, radius, strength in np.array(self.eddies, np.float32).reshape(-1, 4):
            level += strength * radius * np.exp(-((x - across) ** 2 + (y - down) ** 2) / radius**2)
        return level

    def fill(
        self,
        shape: Array | Iterable[Array],
        paint: Paint,
        to: Paint | None = None,
        along: Span | None = None,
        *,
        around: Span | None = None,
        flow: Flow = Flow.STRAIGHT,
        angle: float = 0.0,
        size: float = 1.0,
        mottle: float = 0.2,
        mirror: float = 0.0,
        outline: float = 0.0,
    ) -> int:
        """One or several polygons, shaded from `paint` into `to`. Gives the part's place, for `glow`.

        `outline` is the weight of the line around it, which only an artist who draws lines will make.
        """
        polygons = [shape] if isinstance(shape, np.ndarray) and shape.ndim == 2 else list(shape)
        if outline and self.manner.outline > 0.15:
            # A printmaker's contour is on the key block. A painter's is the thing's own shadow color.
            key = self.manner.crisp >= CUT
            shade = self.key if key else Paint(paint.pigment, -2, paint.haze)
            self.parts.append(Part(polygons, shade, shade, (0, 0, 0, 1), size=0.7, key=key, line=outline))
        span = around or along or (0, 0, 0, 1)
        self.parts.append(Part(polygons, paint, to or paint, span, bool(around), flow, angle, size, mottle, mirror))
        return len(self.parts) - 1

    def ink(self, polygons: Iterable[Array]) -> None:
        """Shapes in the darkest pigment. They share one region, like the key block of a print."""
        self.parts.append(Part(list(polygons), self.key, self.key, (0, 0, 0, 1), size=0.6, key=True))

    def glow(self, around: Span, paint: Paint, strength: float, over: int = 0, angle: float = 0.0) -> None:
        """A soft ellipse of light, shadow or mist, over the parts from `over` on."""
        self.parts.append(Part([], paint, paint, around, True, angle=angle, mottle=0.3, glow=strength, over=over))

    def rule(self, crisp: float, marks: float) -> None:
        """For subjects that live by their edges: at least this crisp, with this much of the artist's marks."""
        self.manner = replace(self.manner, crisp=max(self.manner.crisp, crisp), marks=marks * self.manner.marks)

    def horizon(self) -> float:
        """High where the samples have little sky to give, and low where they have much."""
        level = np.interp(self.manner.hand.air, (0.12, 0.45), (0.26, 0.52)) + self.between(-0.09, 0.09)
        return float(level + np.sign(level - 0.5) * 0.05 * (abs(level - 0.5) < 0.05))  # never across the middle
