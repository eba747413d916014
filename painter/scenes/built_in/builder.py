"""What a built-in layout draws with: things made of shapes, shaded in pigments that have roles but no colors yet."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from painter.base.arrays import Array
from painter.brush.style import BrushStyle
from painter.model.scene import EVERYTHING, MARGIN, Flow
from painter.scenes.built_in import roles
from painter.scenes.built_in.roles import Paint
from painter.scenes.geometry import GOLDEN, band, bearing, canvas_box, points, wander
from painter.scenes.request import ThingSeeds

STEPS = 240  # corners in a line as long as the canvas is high
SWIRLING = 0.3  # a hand with more swirl brushes around leaves and clouds, and stirs the sky
CLEAR = 0.35  # a motif at a smaller scale is far enough away to be hazy
KEY = roles.LINE()

Option = TypeVar("Option")
Motif = Callable[..., Any]
AnyMotif = TypeVar("AnyMotif", bound=Motif)


@dataclass(slots=True)
class Shape:
    corners: Array  # of its polygons, end to end
    sizes: list[int]  # how many each has
    paint: Paint
    to: Paint
    span: Array  # the two points between which it is shaded; if round, an ellipse's center and a corner of its box
    round: bool = False
    flow: Flow = Flow.STRAIGHT
    angle: float = 0.0  # of the brush
    mottle: float = 0.25  # how unevenly `paint` turns into `to`
    mirror: float = 0.0  # how strongly it reflects what lies above the start of its span
    glow: float = 0.0  # above 0, it is no shape, but a soft light over the shapes from `over` on
    over: int = EVERYTHING
    key: bool = False  # it is part of the one region that the key block of a print has
    line: float = 0.0  # above 0, it is the contour of the next shape, of this weight


class Begun(NamedTuple):
    """A thing that is being drawn."""

    id: str
    seed: int
    kind: str
    shapes: list[Shape]


class SceneBuilder:
    def __init__(self, width: float, style: BrushStyle, seeds: ThingSeeds, night: bool = False) -> None:
        self.width, self.style, self.seeds, self.night = width, style, seeds, night
        self.is_print, self.swirls = style.is_print, style.swirl > SWIRLING
        self.rng = np.random.default_rng(seeds.scene)  # always that of the thing being drawn
        self.things: list[Begun] = []
        self.shapes: list[Shape] = []  # of the last thing
        self.in_motif = False
        self.size = 1.0  # on the canvas, of one unit of the motif being drawn
        self.unit = min(1.0, width) ** 0.6  # things are smaller on a narrow canvas
        self.light = self.side()  # the side from which it falls
        self.air, self.haze = roles.HORIZON(), 0.0  # what far things fade into, and how far the farthest do
        self.crisp = 0.0  # the least crispness, for a subject that needs sharp edges
        self.eddies: list[tuple[float, ...]] = []  # x, y, radius and strength
        self.drift = 0.0  # the slope of the current
        self.focus: tuple[float, ...] = ()  # where the light gathers

    def begin(self, kind: str) -> None:
        """The shapes that follow are a new thing of this kind, unless they are part of a motif."""
        if not self.in_motif:
            name, seed = self.seeds.next(kind)
            self.rng, self.shapes = np.random.default_rng(seed), []
            self.things.append(Begun(name, seed, kind, self.shapes))

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def whole(self, low: int, high: int | None = None) -> int:
        """One of `range(low, high)`, or of `range(low)`."""
        return int(self.rng.integers(low, high))

    def several(self, low: float, high: float) -> int:
        """A count for a usual canvas; a wider one holds more."""
        return round(self.between(low, high) * min(max(self.width / 1.33, 0.7), 4))

    def pick(self, *options: Option, odds: Any = None) -> Option:
        return options[self.rng.choice(len(options), p=odds)]

    def side(self) -> int:
        """-1 for the left, or 1 for the right."""
        return self.pick(-1, 1)

    def somewhere(self, left: float = 0.0, right: float = 1.0) -> float:
        """An x between these shares of the width."""
        return self.width * self.between(left, right)

    def scattered(self, count: int) -> Array:
        """Rows of x and nearness, from 0 to 1, that spread evenly over ground in perspective, from back to front."""
        x = (GOLDEN * np.arange(count) + self.rng.normal(self.rng.random(), 0.05, count)) % 1
        return points(self.width * x, np.linspace(1, 0.2, count)[::-1] ** 1.7)

    def across(self) -> Array:
        return np.linspace(-MARGIN, self.width + MARGIN, int(STEPS * max(self.width, 1)))

    def swell(self, level: Any, height: float, span: float, octaves: int = 3) -> Array:
        """A rolling line from side to side."""
        x = self.across()
        return points(x, level + height * wander(self.rng, x, span, octaves))

    def below(self, top: float = -MARGIN) -> Array:
        return canvas_box(self.width, top)

    def fill(
        self,
        shape: Array | Iterable[Array],
        paint: Paint,
        to: Paint | None = None,
        along: Any = (),
        outline: float = 1.0,
        **look: Any,
    ) -> None:
        """One or several polygons, shaded from `paint` at their top into `to` at their foot.

        The shading may run `along` another way: down between two levels, or from one point to another.
        `outline` is the weight of a line that only a printmaker cuts. `look` holds further fields of `Shape`.
        """
        polygons = [shape] if isinstance(shape, np.ndarray) and shape.ndim == 2 else list(shape)
        if not polygons:
            return
        corners, sizes = np.concatenate(polygons), [*map(len, polygons)]
        along = np.array(along or (corners[:, 1].min(), corners[:, 1].max()))
        span = along if along.ndim == 2 else points(0, along)
        if outline and self.is_print:
            self.shapes.append(Shape(corners, sizes, KEY, KEY, span, key=True, line=outline))
        self.shapes.append(Shape(corners, sizes, paint, to or paint, span, **look))

    def model(self, shape: Array, lit: Paint, shaded: Paint, mottle: float = 0.15, **look: Any) -> None:
        """A rounded form, which is lightest high on the side toward the light."""
        low, high = shape.min(0), shape.max(0)
        highlight = low + (high - low) * (0.5 + 0.2 * self.light, 0.22)
        self.fill(shape, lit, shaded, (highlight, highlight + 0.82 * (high - low)), round=True, mottle=mottle, **look)

    def fill_in_tones(self, shapes: Array, paint: Paint, **look: Any) -> None:
        """Many small shapes, which take three tones in turn."""
        for turn, tone in enumerate((-0.65, 0.0, 0.65)):
            self.fill(shapes[turn::3], paint(tone), **look)

    def line(self, lines: Any, width: Any, paint: Paint, outline: float = 0.0, **look: Any) -> None:
        """A line or a stack of lines, brushed the way that they run."""
        steps = np.diff(lines, axis=-2).reshape(-1, 2)
        self.fill(band(lines, width), paint, outline=outline, angle=bearing(steps.sum(0)), **look)

    def ink(self, lines: Any, width: Any) -> None:
        """Lines of the key block."""
        self.line(lines, width, KEY, key=True)

    def glow(self, center: Any, radii: Any, paint: Paint, strength: float = 0.7, over: int = EVERYTHING) -> None:
        """A soft ellipse of light, shadow or mist, over all behind it, or over its thing's shapes from this one on."""
        span = np.array([center, np.add(center, radii)])
        self.shapes.append(Shape(span[:0], [], paint, paint, span, True, mottle=0.3, glow=strength, over=over))

    def shadow(self, x: float, y: float, reach: float, paint: Paint = KEY) -> None:
        """Cast on the ground by a thing that stands here. A print has none."""
        if not self.is_print:
            self.glow((x - 0.45 * self.light * reach, y), (1.5 * reach, 0.26 * reach), paint)

    def dapple(self, count: int, levels: tuple[float, float], radii: tuple[float, float], *paints: Paint) -> None:
        """Soft patches of about these radii, on the thing being drawn. A print has none."""
        for _ in range(0 if self.is_print else self.several(count, 1.7 * count)):
            center, paint = (self.somewhere(), self.between(*levels)), self.pick(*paints)(self.between(-0.6, 0.5))
            self.glow(center, radii * self.rng.uniform(0.5, 1.4, 2), paint, self.between(0.4, 0.8), over=0)

    def move(self, first: int, shift: Any, scale: Array, haze: float = 0.0) -> None:
        """Scales the shapes from this place on, shifts them and fades them. A negative scale across mirrors them."""
        shift, facing = np.asarray(shift), np.sign(scale[0])
        for shape in self.shapes[first:]:
            shape.corners, shape.span = shape.corners * scale + shift, shape.span * scale + shift
            shape.angle *= facing
            if haze and not shape.key:
                shape.paint, shape.to = shape.paint(0, haze), shape.to(0, haze)

    def horizon(self) -> float:
        """Chooses the horizon's height: high if the samples have little sky, and low if they have much."""
        level = float(np.interp(self.style.hand.air, (0.12, 0.45), (0.28, 0.47))) + self.between(-0.1, 0.1)
        return level + 0.08 * (level > 0.46)  # never across the middle


def thing(kind: str) -> Callable[[AnyMotif], AnyMotif]:
    """Makes all that a function draws one thing, with random numbers of its own. Its first argument is the builder."""

    def decorated(motif: AnyMotif) -> AnyMotif:
        def drawn(scene: SceneBuilder, *arguments: Any, **options: Any) -> Any:
            outer = scene.rng, scene.in_motif
            scene.begin(kind)
            scene.in_motif = True
            result = motif(scene, *arguments, **options)
            scene.rng, scene.in_motif = outer
            return result

        return cast(AnyMotif, drawn)

    return decorated


def placed(kind: str, size: float = 1.0) -> Callable[[Motif], Motif]:
    """A thing that is drawn about (0, 0) in units of its own, and then called as `motif(scene, x, y, scale)`.

    One unit becomes `size * scale`. Outdoors, `scale` is the height of a tree at that place, so a small one is hazy.
    The thing may face either way.
    """

    def decorated(motif: Motif) -> Motif:
        @thing(kind)
        def drawn(scene: SceneBuilder, x: float, y: float, scale: float, haze: float = 0.0, **options: Any) -> None:
            first, facing, outer = len(scene.shapes), scene.side(), (scene.size, scene.light)
            scene.size *= size * scale
            scene.light *= facing
            motif(scene, **options)
            scene.size, scene.light = outer
            haze += scene.haze * max(1 - scale / CLEAR, 0) ** 2
            scene.move(first, (x, y), points(facing, 1) * size * scale, haze)

        return drawn

    return decorated
