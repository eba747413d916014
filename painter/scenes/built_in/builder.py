"""What a built-in layout draws with: things made of shapes, shaded in pigments that have roles but no colors yet."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from painter.base.arrays import Array
from painter.brush.style import BrushStyle
from painter.model.scene import MARGIN, Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.roles import Role
from painter.scenes.geometry import arc, box, points, wander
from painter.scenes.seeds import ThingSeeds

STEPS = 240  # corners in a line as long as the canvas is high
SWIRLING = 0.3  # a hand with more swirl brushes around leaves and clouds, and stirs the sky

Span = tuple[float, ...] | Array
Option = TypeVar("Option")
Motif = TypeVar("Motif", bound=Callable[..., Any])


class Paint(NamedTuple):
    pigment: int
    tone: float = 0.0  # -1 is its shadow and 1 its light
    haze: float = 0.0  # how far it has faded into the air

    def __call__(self, tone: float, haze: float = 0.0) -> "Paint":
        return Paint(self.pigment, self.tone + tone, self.haze + haze)


@dataclass(slots=True)
class Shape:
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
    glow: float = 0.0  # above 0, it is no shape, but a soft light over the shapes from `over` on
    over: int = 0
    key: bool = False
    line: float = 0.0  # above 0, it is the contour of the next shape, of this weight


class Begun(NamedTuple):
    """A thing that is being drawn. Its shapes run from `first` up to those of the next thing."""

    id: str
    kind: str
    seed: int
    first: int


class SceneBuilder:
    def __init__(self, width: float, style: BrushStyle, seeds: ThingSeeds, night: bool = False) -> None:
        self.width, self.style, self.seeds, self.night = width, style, seeds, night
        self.rng = np.random.default_rng(seeds.scene)  # always that of the thing being drawn
        self.things: list[Begun] = []
        self.in_motif = False
        self.crisp = 0.0
        self.unit = min(1.0, width) ** 0.6  # things are smaller on a narrow canvas
        self.light = self.side()  # the side from which it falls
        self.shapes: list[Shape] = []
        self.roles: list[Role] = []
        self.eddies: list[tuple[float, ...]] = []  # x, y, radius and strength
        self.swirls = style.swirl > SWIRLING
        self.drift = 0.0  # the slope of the current
        self.focus: tuple[float, float] | None = None  # where the light gathers
        self._pigments: dict[tuple[Role, int], Paint] = {}
        self.air = self.key = self.pigment(roles.LINE)

    def begin(self, kind: str) -> None:
        """The shapes that follow are a new thing of this kind, unless they are part of a motif."""
        if not self.in_motif:
            name, seed = self.seeds.next(kind)
            self.things.append(Begun(name, kind, seed, len(self.shapes)))
            self.rng = np.random.default_rng(seed)

    def pigment(self, role: Role, variety: int = 0) -> Paint:
        """The same role and variety give the same pigment."""
        if (role, variety) not in self._pigments:
            self._pigments[role, variety] = Paint(len(self.roles))
            self.roles.append(role)
        return self._pigments[role, variety]

    @property
    def pigments(self) -> list[tuple[Role, int]]:
        """The role and variety of each."""
        return list(self._pigments)

    def chance(self, probability: float) -> bool:
        return bool(self.rng.random() < probability)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def whole(self, low: int, high: int | None = None) -> int:
        """One of `range(low, high)`, or of `range(low)`."""
        return int(self.rng.integers(low, high))

    def pick(self, *options: Option, odds: Any = None) -> Option:
        return options[self.rng.choice(len(options), p=odds)]

    def side(self) -> int:
        """-1 for the left, or 1 for the right."""
        return self.pick(-1, 1)

    def anywhere(self) -> float:
        """An x on the canvas."""
        return self.between(0, self.width)

    def off_center(self, share: float) -> float:
        """The x that is this share of the width to the right of the middle."""
        return self.width * (0.5 + share)

    def inward(self, side: int, distance: Any) -> Any:
        """The x that is this far from one side."""
        return distance if side < 0 else self.width - distance

    def from_side(self, side: int, shape: Array) -> Array:
        """A shape whose x is its distance from one side."""
        return points(self.inward(side, shape[:, 0]), shape[:, 1])

    def several(self, low: float, high: float) -> int:
        """A count for a usual canvas; a wider one holds more."""
        return round(self.between(low, high) * min(max(self.width / 1.33, 0.7), 4))

    def across(self) -> Array:
        return np.linspace(-MARGIN, self.width + MARGIN, int(STEPS * max(self.width, 1)))

    def swell(self, level: float, height: float, span: float) -> Array:
        """A rolling line from side to side."""
        x = self.across()
        return points(x, level + height * wander(self.rng, x, span))

    def below(self, top: float = -MARGIN) -> Array:
        return box(-MARGIN, top, self.width + MARGIN, 1 + MARGIN)

    def fill(
        self,
        shape: Array | Iterable[Array],
        paint: Paint,
        to: Paint | None = None,
        along: Span = (0, 1),
        *,
        around: tuple[float, ...] = (),
        flow: Flow = Flow.STRAIGHT,
        angle: float = 0.0,
        size: float = 1.0,
        mottle: float = 0.2,
        mirror: float = 0.0,
        outline: float = 0.0,
    ) -> int:
        """One or several polygons, shaded from `paint` into `to`. Gives the shape's place, for `glow`.

        The shading runs `along` a line from (x, y) to (x, y), or down between two levels; or out `around` an ellipse.
        `flow`, `angle` and `size` steer the brush. `outline` is the weight of a line that only a printmaker cuts.
        """
        polygons = [shape] if isinstance(shape, np.ndarray) and shape.ndim == 2 else list(shape)
        if outline and self.style.is_print:
            self.shapes.append(Shape(polygons, self.key, self.key, (0, 0, 0, 1), size=0.7, key=True, line=outline))
        span = around or (along if len(along) == 4 else (0, along[0], 0, along[1]))
        self.shapes.append(Shape(polygons, paint, to or paint, span, bool(around), flow, angle, size, mottle, mirror))
        return len(self.shapes) - 1

    def oval(self, around: tuple[float, ...], paint: Paint, to: Paint | None = None, **brush: Any) -> None:
        """An ellipse, shaded from its center and brushed around it."""
        self.fill(arc(*around), paint, to, around=around, flow=Flow.AROUND, **brush)

    def fill_in_tones(self, shapes: Array, paint: Paint, tones: tuple[float, ...], **brush: Any) -> None:
        """Many small shapes, which take the tones in turn."""
        for turn, tone in enumerate(tones[: len(shapes)]):
            self.fill(shapes[turn :: len(tones)], paint(tone), **brush)

    def ink(self, polygons: Iterable[Array]) -> None:
        """Shapes in the darkest pigment. They share one region, like the key block of a print."""
        self.shapes.append(Shape(list(polygons), self.key, self.key, (0, 0, 0, 1), size=0.6, key=True))

    def glow(self, around: Span, paint: Paint, strength: float, over: int = 0, angle: float = 0.0) -> None:
        """A soft ellipse of light, shadow or mist, over the shapes from `over` on."""
        self.shapes.append(Shape([], paint, paint, around, True, angle=angle, mottle=0.3, glow=strength, over=over))

    def rule(self, crisp: float) -> None:
        """Sets the least crispness, for a subject that needs sharp edges."""
        self.crisp = crisp
        self.style = self.style.at_least(crisp)

    def horizon(self) -> float:
        """Chooses the horizon's height: high if the samples have little sky, and low if they have much."""
        level = np.interp(self.style.hand.air, (0.12, 0.45), (0.26, 0.52)) + self.between(-0.09, 0.09)
        return float(level + np.sign(level - 0.5) * 0.05 * (abs(level - 0.5) < 0.05))  # never across the middle


def thing(kind: str) -> Callable[[Motif], Motif]:
    """Makes all that a function draws one thing, with random numbers of its own. Its first argument is the builder."""

    def decorated(motif: Motif) -> Motif:
        @wraps(motif)
        def drawn(scene: SceneBuilder, *arguments: Any, **options: Any) -> Any:
            if scene.in_motif:
                return motif(scene, *arguments, **options)
            rng, around = scene.rng, scene.things[-1].kind if scene.things else "ground"
            scene.begin(kind)
            scene.in_motif = True
            result = motif(scene, *arguments, **options)
            scene.in_motif = False
            scene.things.append(Begun("", around, 0, len(scene.shapes)))  # named only if anything more is drawn
            scene.rng = rng
            return result

        return cast(Motif, drawn)

    return decorated
