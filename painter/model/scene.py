"""What a painting shows: named things, stacked back to front, each made of shaded shapes.

Lengths are in canvas units: the canvas is 1 high and `aspect` wide, and y runs down. Colors are OKLab.
"""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, checked, hold
from painter.base.errors import PainterError
from painter.model.color_areas import SWATCH
from painter.model.strokes import REACH

MARGIN = 0.03
"""How far a shape that touches the edge of the canvas reaches past it."""
EVERYTHING = -1
PAPER = "paper"


class Flow(IntEnum):
    """Which way the brush runs in a shape, before the shape's own angle is added."""

    STRAIGHT = 0
    AROUND = 1  # about the center of its shading
    STREAM = 2  # along the scene's current


class Fill(IntEnum):
    LINEAR = 0  # from `start` at (x, y) to `end` at (x + dx, y + dy)
    RADIAL = 1  # from `start` at (x, y) to `end` on the ellipse of radii dx and dy
    PICTURE = 2  # with the thing's picture, stretched over the box from (x, y) to (x + dx, y + dy)


SHAPE = np.dtype(
    [
        ("polygons", "f4"),  # how many of the thing's polygons it takes, in turn
        ("fill", "f4"),
        ("x", "f4"),
        ("y", "f4"),
        ("dx", "f4"),
        ("dy", "f4"),
        ("start", "f4", 3),
        ("end", "f4", 3),
        ("mottle", "f4"),  # how unevenly one color turns into the other
        ("mirror", "f4"),  # how strongly it reflects what lies above y
        ("glow", "f4"),  # above 0, it has no polygons, and is a soft light or shadow of this strength
        ("over", "f4"),  # a glow falls on its thing's shapes from this one on, or on EVERYTHING behind it
        ("flow", "f4"),
        ("angle", "f4"),
        ("brush", "f4"),  # the size of the brush, as a multiple of the artist's
        ("swatch", "f4"),  # which of the scene's swatches gives its marks
        ("marks", "f4"),  # how strongly they show
        ("calm", "f4"),  # 1 for air and water, which are hatched less
        ("key", "f4"),  # 1 for a key line; all of them share one region, like the key block of a print
        ("edged", "f4"),  # how much more readily than its size suggests it gets a clean edge
    ]
)
_COLUMNS = SHAPE.itemsize // 4
_LARGEST = 1e6


def new_shapes(count: int, **values: Any) -> Array:
    """Rows of `SHAPE`: one polygon each and the artist's usual brush, unless `values` says otherwise."""
    shapes = np.zeros(count, SHAPE)
    for name, value in ({"polygons": 1, "dy": 1, "brush": 1, "edged": 1, "over": EVERYTHING} | values).items():
        shapes[name] = value
    return shapes


@dataclass(frozen=True, eq=False)
class Outline:
    """Polygons end to end, each filled by the nonzero rule."""

    corners: Array
    sizes: Array  # how many corners each polygon has

    def __post_init__(self) -> None:
        hold(self, "corners", np.float32, (None, 2), -REACH, REACH)
        hold(self, "sizes", np.int32, (None,), 3, limits.REGION_POINTS)
        if self.sizes.sum() != len(self.corners):
            raise PainterError("an outline's polygons do not add up to its corners")

    @classmethod
    def of(cls, polygons: list[Array]) -> "Outline":
        corners = np.concatenate([np.zeros((0, 2)), *polygons], dtype=np.float32)
        return cls(corners.clip(-REACH, REACH), np.array([len(polygon) for polygon in polygons], np.int32))

    def polygons(self) -> list[Array]:
        return np.split(self.corners, self.sizes.cumsum())[:-1]


@dataclass(frozen=True, eq=False)
class Thing:
    id: str  # its kind and a number, such as tree-2
    kind: str
    depth: float  # a deeper thing lies behind
    color: tuple[int, ...]  # its main color, in 8-bit sRGB
    seed: int  # of the random numbers that drew it, and no other thing
    outline: Outline
    table: Array  # its shapes, back to front, as plain numbers; `shapes` names the columns
    picture: Array | None = None  # 8-bit sRGB

    def __post_init__(self) -> None:
        if self.table.dtype == SHAPE:
            object.__setattr__(self, "table", np.ascontiguousarray(self.table).view(np.float32).reshape(-1, _COLUMNS))
        hold(self, "table", np.float32, (None, _COLUMNS), -_LARGEST, _LARGEST)
        counts = self.shapes["polygons"].astype(int)
        if not len(counts) or counts.min() < 0 or counts.sum() != len(self.outline.sizes):
            raise PainterError("a thing's shapes do not match its outline")
        if len(self.color) != 3 or not all(0 <= level <= 255 for level in self.color) or self.seed < 0:
            raise PainterError("a thing's color or seed is out of range")
        if self.picture is not None:
            hold(self, "picture", np.uint8, (None, None, 3), 0, 255)
            checked(self.picture.shape, "the size of a thing's picture", int, (3,), 1, limits.SIDE_PIXELS)

    @property
    def shapes(self) -> Array:
        return self.table.view(SHAPE)[:, 0]

    def moved(self, shift: Any, scale: Any = 1.0) -> "Thing":
        """Every point is multiplied by `scale`, and then shifted."""
        shapes, (across, down) = self.shapes.copy(), np.broadcast_to(scale, 2)
        shapes["x"], shapes["y"] = shapes["x"] * across + shift[0], shapes["y"] * down + shift[1]
        shapes["dx"], shapes["dy"] = shapes["dx"] * across, shapes["dy"] * down
        corners = (self.outline.corners * (across, down) + shift).clip(-REACH, REACH)
        return replace(self, outline=Outline(corners, self.outline.sizes), table=shapes)


@dataclass(frozen=True, eq=False)
class Scene:
    aspect: float
    seed: int  # of the mottling and marks, which belong to the canvas and not to a thing
    things: tuple[Thing, ...]  # back to front
    swatches: Array = field(default_factory=lambda: np.zeros((1, SWATCH, SWATCH, 3), np.int8))  # the artist's marks
    eddies: Array = field(default_factory=lambda: np.zeros((0, 4)))  # x, y, radius and strength, in its current
    drift: float = 0.0  # the slope of that current
    focus: tuple[float, ...] = ()  # the x and y to which the eye is led, if any
    lighting: float = 0.0  # how much lighter it is there
    crisp: float = 0.0  # the least share of strokes that must stop at an edge, for a subject that lives by its edges
    samples: tuple[int, ...] = ()  # the places of the samples that lent it their forms

    def __post_init__(self) -> None:
        checked([self.aspect], "the canvas shape", float, (1,), 1 / limits.ASPECT, limits.ASPECT)
        checked([self.lighting, self.crisp], "a scene's lighting or crispness", float, (2,), 0, 1)
        hold(self, "swatches", np.int8, (None, SWATCH, SWATCH, 3), -128, 127)
        hold(self, "eddies", np.float32, (None, 4), -REACH, REACH)
        if not self.things or len({thing.id for thing in self.things}) < len(self.things):
            raise PainterError("a scene needs things, each with an id of its own")
        if not len(self.swatches) or len(self.focus) not in (0, 2) or self.seed < 0:
            raise PainterError("a scene's swatches, focus or seed make no sense")
        object.__setattr__(self, "things", tuple(sorted(self.things, key=lambda thing: -thing.depth)))

    @property
    def is_on_paper(self) -> bool:
        """Whether its hindmost thing is the bare paper of a drawing, which no stroke paints."""
        return self.things[0].kind == PAPER


def stream_level(eddies: Any, drift: float, x: Array, y: Array) -> Array:
    """The stream function of a current, which runs along the lines where this is level."""
    level = y - float(drift) * x.astype(float)
    for across, down, radius, strength in np.reshape(eddies, (-1, 4)).tolist():
        level += strength * radius * np.exp(-((x - across) ** 2 + (y - down) ** 2).astype(float) / (radius**2 + 1e-9))
    return level.astype(np.float32)
