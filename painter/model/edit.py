"""One change that a user has made to a finished painting, as plain data. Imports no NumPy.

Places are shares of the canvas's width and height, so an edit means the same at any size.
"""

from dataclasses import dataclass
from typing import Any

from painter.base.errors import PainterError
from painter.model.kinds import checked_kind

ACTIONS = ("remove", "reroll", "move", "recolor", "repaint", "erase", "add", "copy", "flip", "behind")
REMOVE, REROLL, MOVE, RECOLOR, REPAINT, ERASE, ADD, COPY, FLIP, BEHIND = ACTIONS
WHOLE = "all"  # in place of a thing to flip
SCALES = (0.1, 10.0)
DECIMALS = 4  # finer than the eye can place a thing, and short enough for a recipe's text
MOST_POINTS = 500


@dataclass(frozen=True)
class Edit:
    action: str
    thing: str = ""  # its id; or the kind of thing to add
    shift: tuple[float, ...] = ()  # across and down; or where the middle of an added thing's base goes
    scale: float = 1.0  # about the middle of the thing's foot
    color: str = ""  # a name or a hex code
    box: tuple[float, ...] = ()  # left, top, right and bottom
    line: tuple[float, ...] = ()  # x, y, x, y, ... along which an area was brushed over, or a thing drawn
    radius: float = 0.0  # of that brush, as a share of the canvas's height
    strength: float = 1.0  # of a new color
    other: str = ""  # the id of the thing that it goes behind
    optional: bool = False  # it is passed over, and not refused, if the painting lacks what it names

    def __post_init__(self) -> None:
        if self.action not in ACTIONS:
            raise PainterError(f"there is no edit {self.action!r}; choose from {', '.join(ACTIONS)}")
        if not all(isinstance(word, str) for word in (self.thing, self.color, self.other)):
            raise PainterError("an edit names its thing and its color in words")
        vars(self).update(
            thing=checked_kind(self.thing) if self.action == ADD else self.thing.strip().lower(),
            other=self.other.strip().lower(),
            shift=checked_numbers("shift", self.shift, 0 if self.action == ADD else -1),
            box=checked_numbers("box", self.box),
            line=checked_numbers("line", self.line),
            scale=checked_numbers("scale", [self.scale], *SCALES)[0],
            radius=checked_numbers("radius", [self.radius])[0],
            strength=checked_numbers("strength", [self.strength])[0],
        )
        if len(self.shift) != 2 and (self.shift or self.action in (MOVE, COPY)):
            raise PainterError(f"to {self.action} a thing takes two numbers, as shares of the width and height")
        if self.action in (REPAINT, ERASE) or self.line:
            self._check_area()

    def _check_area(self) -> None:
        if self.line:
            if len(self.line) % 2 or len(self.line) > 2 * MOST_POINTS or not self.radius:
                raise PainterError(f"a brushed line needs a radius, and up to {MOST_POINTS} pairs of x and y")
        elif not is_box(self.box):
            raise PainterError("an area is X0,Y0,X1,Y1, with X0 left of X1 and Y0 above Y1")

    @classmethod
    def remove(cls, thing: str) -> "Edit":
        return cls(REMOVE, thing)

    @classmethod
    def reroll(cls, thing: str) -> "Edit":
        return cls(REROLL, thing)

    @classmethod
    def move(cls, thing: str, across: float = 0, down: float = 0, scale: float = 1) -> "Edit":
        return cls(MOVE, thing, (across, down), scale)

    @classmethod
    def recolor(cls, thing: str, color: str, strength: float = 1) -> "Edit":
        return cls(RECOLOR, thing, color=color, strength=strength)

    @classmethod
    def repaint(cls, left: float, top: float, right: float, bottom: float) -> "Edit":
        return cls(REPAINT, box=(left, top, right, bottom))

    @classmethod
    def erase(cls, left: float, top: float, right: float, bottom: float) -> "Edit":
        return cls(ERASE, box=(left, top, right, bottom))

    @classmethod
    def add(cls, kind: str, x: float | None = None, y: float | None = None, scale: float = 1) -> "Edit":
        """With no place given, Painter finds one. `scale` multiplies the size that suits the place."""
        return cls(ADD, kind, tuple(each for each in (x, y) if each is not None), scale)

    @classmethod
    def draw(cls, kind: str, line: Any, radius: float = 0.02) -> "Edit":
        """Adds a thing that is fitted to a stroke, as in a sketch. `line` is x, y, x, y, ..."""
        return cls(ADD, kind, line=line, radius=radius)

    @classmethod
    def copy(cls, thing: str, across: float, down: float) -> "Edit":
        return cls(COPY, thing, (across, down))

    @classmethod
    def flip(cls, thing: str = WHOLE) -> "Edit":
        return cls(FLIP, thing)

    @classmethod
    def behind(cls, thing: str, other: str) -> "Edit":
        return cls(BEHIND, thing, other=other)

    def __str__(self) -> str:
        action = "resize" if self.action == MOVE and not any(self.shift) else self.action
        return f"send {self.thing} behind {self.other}" if action == BEHIND else f"{action} {self.thing or 'an area'}"


def is_box(edges: tuple[float, ...]) -> bool:
    return len(edges) == 4 and edges[0] < edges[2] and edges[1] < edges[3]


def checked_numbers(name: str, values: Any, low: float = 0, high: float = 1) -> tuple[float, ...]:
    if not isinstance(values, tuple | list) or not all(hasattr(v, "__float__") and low <= v <= high for v in values):
        shown = ",".join(map(str, values)) if isinstance(values, tuple | list) else repr(values)
        raise PainterError(f"the {name} takes numbers from {low:g} to {high:g}, not {shown}")
    return tuple(round(float(value), DECIMALS) for value in values)
