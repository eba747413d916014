"""What a painting shows: named things, stacked back to front, each made of shaded shapes.

Lengths are in canvas units: the canvas is 1 high and `aspect` wide, and y runs down. Colors are OKLab.
"""

from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum
from typing import Annotated, Any

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, hold
from painter.base.errors import require
from painter.model.arrays import array_of, zeros
from painter.model.checks import Aspect, Checked, Share, each, within
from painter.model.kinds import FLOATING, STANDING, kind_of
from painter.model.strokes import REACH, Corners, Lengths

MARGIN = 0.03
"""How far a shape that touches the edge of the canvas reaches past it."""
CORNER_GRID = 2**15  # finer than a pixel of the largest print, and it packs well
EVERYTHING = -1
PAPER, PHOTO = "paper", "photo"  # kinds of thing. Paper is never painted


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
        ("key", "f4"),  # 1 for a key line; all of them share one region, like the key block of a print
        ("edged", "f4"),  # above 0, a crisp hand gives it a region; otherwise it only shades what lies beneath
        ("held", "f4"),  # from 0 to 1, how far it is kept from being restyled, as a face is
    ]
)
_COLUMNS = SHAPE.itemsize // 4
_LARGEST = 1e6


def snapped(lengths: Any) -> Array:
    """On the grid of corners, where a polygon can be mirrored exactly, and found again among a painting's regions."""
    return np.round(np.asarray(lengths, np.float32) * CORNER_GRID) / CORNER_GRID + np.float32(0)


def new_shapes(count: int, **values: Any) -> Array:
    """Rows of `SHAPE`: one polygon each and the artist's usual brush, unless `values` says otherwise."""
    shapes = np.zeros(count, SHAPE)
    for name, value in ({"polygons": 1, "dy": 1, "brush": 1, "edged": 1, "over": EVERYTHING} | values).items():
        shapes[name] = value
    return shapes


class Outline(Checked):
    """Polygons end to end, each filled by the nonzero rule."""

    corners: Corners
    sizes: Annotated[Array, array_of(np.int32, 3, limits.REGION_POINTS), "polygons"]  # how many corners each has

    def _check(self) -> None:
        vars(self)["corners"] = snapped(self.corners)
        require(self.sizes.sum() == len(self.corners), "an outline's polygons do not add up to its corners")

    @classmethod
    def of(cls, polygons: list[Array]) -> "Outline":
        corners = np.concatenate([np.zeros((0, 2)), *polygons], dtype=np.float32)
        return cls(corners.clip(-REACH, REACH), np.array([len(polygon) for polygon in polygons], np.int32))

    def polygons(self) -> list[Array]:
        return np.split(self.corners, self.sizes.cumsum())[:-1]


class Thing(Checked):
    id: str  # its kind and a number, such as tree-2
    kind: str
    depth: float  # a deeper thing lies behind
    color: Annotated[tuple[int, ...], each(within(0, 255, int))]  # its main color, in 8-bit sRGB
    seed: int  # of the random numbers that drew it, and no other thing
    outline: Outline
    table: Array  # its shapes, back to front, as plain numbers; `shapes` names the columns
    picture: Array | None = None  # 8-bit sRGB. It may come from a sample or a photo, so no painting keeps it

    def _check(self) -> None:
        if self.table.dtype == SHAPE:
            vars(self)["table"] = np.ascontiguousarray(self.table).view(np.float32).reshape(-1, _COLUMNS)
        hold(self, "table", np.float32, (None, _COLUMNS), -_LARGEST, _LARGEST)
        counts = self.shapes["polygons"].astype(int)
        whole = len(counts) and counts.min() >= 0 and counts.sum() == len(self.outline.sizes)
        require(whole, "a thing's shapes do not match its outline")
        require(len(self.color) == 3 and self.seed >= 0, "a thing's color or seed makes no sense")
        if self.picture is not None:
            hold(self, "picture", np.uint8, (None, None, 3), 0, 255)
            require(self.picture.size, "a thing's picture has no pixels")

    @property
    def shapes(self) -> Array:
        return self.table.view(SHAPE)[:, 0]

    @property
    def category(self) -> str:
        """Its kind, as the tables of `kinds.py` spell it."""
        return kind_of(self.kind)

    @property
    def is_scenery(self) -> bool:
        return self.category not in STANDING | FLOATING

    @property
    def is_pictured(self) -> bool:
        return Fill.PICTURE in self.shapes["fill"]

    @property
    def bounds(self) -> Array:
        """The left, top, right and bottom of its outline; or of its glows, if it is only light or mist."""
        corners, shapes = self.outline.corners, self.shapes
        if not len(corners):
            ends = [(shapes["x"] + way * shapes["dx"], shapes["y"] + way * shapes["dy"]) for way in (-1, 1)]
            corners = np.hstack(ends).T
        return np.append(corners.min(0), corners.max(0)).astype(float)

    @property
    def foot(self) -> Array:
        """The middle of its lower edge."""
        left, _, right, bottom = self.bounds
        return np.array([(left + right) / 2, bottom])

    @property
    def height(self) -> float:
        return np.ptp(self.bounds[1::2]) + 1e-6

    def stood(self, place: Array, scale: float) -> "Thing":
        """With its foot at this place."""
        return self.moved(place - scale * self.foot, scale)

    def moved(self, shift: Any, scale: Any = 1.0) -> "Thing":
        """Every point is multiplied by `scale`, and then shifted. A negative scale across mirrors the thing."""
        shapes, (across, down) = self.shapes.copy(), np.broadcast_to(scale, 2)
        shapes["x"], shapes["y"] = shapes["x"] * across + shift[0], shapes["y"] * down + shift[1]
        shapes["dx"], shapes["dy"] = shapes["dx"] * across, shapes["dy"] * down
        shapes["angle"] *= np.sign(across)
        corners = (self.outline.corners * (across, down) + shift).clip(-REACH, REACH)
        return replace(self, outline=Outline(corners, self.outline.sizes), table=shapes)


class Scene(Checked):
    aspect: Aspect
    seed: int  # of the mottling, which belongs to the canvas and not to a thing
    things: tuple[Thing, ...]  # back to front
    eddies: Annotated[Lengths, "eddies 4"] = zeros(0, 4)  # x, y, radius and strength, in its current
    drift: float = 0.0  # the slope of that current
    focus: tuple[float, ...] = ()  # the x and y to which the eye is led, if any
    lighting: Share = 0.0  # how much lighter it is there
    crisp: Share = 0.0  # the least share of strokes that must stop at an edge, for a subject that lives by its edges
    samples: tuple[int, ...] = ()  # the places of the samples that lent it their forms
    flat: bool = False  # it is flat art, to be laid in exact inks whatever the samples' hand
    own_colors: Share = 0.0  # from 0 to 1, how far its colors outrank the amounts in the chain, as a photo's may
    source: str = ""  # the name of the layout that drew it, or "photo" or "sketch"

    def _check(self) -> None:
        ids = {thing.id for thing in self.things}
        require(0 < len(ids) == len(self.things), "a scene needs things, each with an id of its own")
        require(len(self.focus) in (0, 2) and self.seed >= 0, "a scene's focus or seed makes no sense")
        vars(self)["things"] = tuple(sorted(self.things, key=lambda thing: -thing.depth))

    @property
    def paper(self) -> Thing | None:
        """What no stroke paints: the bare paper of a drawing, or the clear part of a photo."""
        return next((thing for thing in self.things if thing.kind == PAPER), None)

    def holding(self, things: Iterable[Thing], **changes: Any) -> "Scene":
        """With these things in place of its own, and any other changes."""
        return replace(self, things=tuple(things), **changes)

    def without_pictures(self) -> "Scene":
        return self.holding(each if each.picture is None else replace(each, picture=None) for each in self.things)


def stream_level(eddies: Any, drift: float, x: Array, y: Array) -> Array:
    """The stream function of a current, which runs along the lines where this is level."""
    level = y - float(drift) * x.astype(float)
    for across, down, radius, strength in np.reshape(eddies, (-1, 4)).tolist():
        level += strength * radius * np.exp(-((x - across) ** 2 + (y - down) ** 2).astype(float) / (radius**2 + 1e-9))
    return level.astype(np.float32)
