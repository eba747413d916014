"""One change that a user has made to a finished painting, as plain data. Imports no NumPy.

Places are shares of the canvas's width and height, so an edit means the same at any size.
"""

from dataclasses import dataclass
from typing import Any

from painter.base.errors import PainterError

REMOVE, REROLL, MOVE, RECOLOR, REPAINT = ACTIONS = ("remove", "reroll", "move", "recolor", "repaint")
SCALES = (0.1, 10.0)
DECIMALS = 4  # finer than the eye can place a thing, and short enough for a recipe's text
MOST_POINTS = 500


@dataclass(frozen=True)
class Edit:
    action: str
    thing: str = ""  # its id
    shift: tuple[float, ...] = ()  # across and down
    scale: float = 1.0  # about the middle of the thing's foot
    color: str = ""  # a name or a hex code
    box: tuple[float, ...] = ()  # left, top, right and bottom
    line: tuple[float, ...] = ()  # x, y, x, y, ... along which an area was brushed over
    radius: float = 0.0  # of that brush, as a share of the canvas's height

    def __post_init__(self) -> None:
        if self.action not in ACTIONS:
            raise PainterError(f"there is no edit {self.action!r}; choose from {', '.join(ACTIONS)}")
        if not isinstance(self.thing, str) or not isinstance(self.color, str):
            raise PainterError("an edit names its thing and its color in words")
        object.__setattr__(self, "thing", self.thing.strip().lower())
        for name, low in (("shift", -1), ("box", 0), ("line", 0)):
            object.__setattr__(self, name, checked_numbers(name, getattr(self, name), low, 1))
        object.__setattr__(self, "scale", checked_numbers("scale", [self.scale], *SCALES)[0])
        object.__setattr__(self, "radius", checked_numbers("radius", [self.radius], 0, 1)[0])
        if self.action == MOVE and len(self.shift) != 2:
            raise PainterError("a move needs two numbers, DX,DY, as shares of the width and height")
        if self.action == REPAINT:
            self._check_area()

    def _check_area(self) -> None:
        if self.line:
            if len(self.line) % 2 or len(self.line) > 2 * MOST_POINTS or not self.radius:
                raise PainterError(f"a brushed line needs a radius, and up to {MOST_POINTS} pairs of x and y")
        elif len(self.box) != 4 or self.box[0] >= self.box[2] or self.box[1] >= self.box[3]:
            raise PainterError("an area to repaint is X0,Y0,X1,Y1, with X0 left of X1 and Y0 above Y1")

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
    def recolor(cls, thing: str, color: str) -> "Edit":
        return cls(RECOLOR, thing, color=color)

    @classmethod
    def repaint(cls, left: float, top: float, right: float, bottom: float) -> "Edit":
        return cls(REPAINT, box=(left, top, right, bottom))

    def __str__(self) -> str:
        action = "resize" if self.action == MOVE and not any(self.shift) else self.action
        return f"{action} {self.thing or 'an area'}"


def checked_numbers(name: str, values: Any, low: float, high: float) -> tuple[float, ...]:
    if not isinstance(values, tuple | list) or not all(hasattr(v, "__float__") and low <= v <= high for v in values):
        shown = ",".join(map(str, values)) if isinstance(values, tuple | list) else repr(values)
        raise PainterError(f"the {name} takes numbers from {low:g} to {high:g}, not {shown}")
    return tuple(round(float(value), DECIMALS) for value in values)
