"""One change that a user has made to a finished painting, as plain data. Imports no NumPy.

Places are shares of the canvas's width and height, so an edit means the same at any size.
"""

from typing import Annotated, Any

from painter.base.errors import require
from painter.model.checks import Checked, Places, RoundShare, Word, each, rounded, within
from painter.model.kinds import checked_kind

ACTIONS = ("remove", "reroll", "move", "recolor", "repaint", "erase", "add", "copy", "flip", "behind")
REMOVE, REROLL, MOVE, RECOLOR, REPAINT, ERASE, ADD, COPY, FLIP, BEHIND = ACTIONS
WHOLE = "all"  # in place of a thing to flip
SCALES = (0.1, 10.0)
MOST_POINTS = 500


class Edit(Checked, eq=True):
    action: str
    thing: Word = ""  # its id; or the kind of thing to add
    # Across and down; or where the middle of an added thing's base goes.
    shift: Annotated[tuple[float, ...], each(within(-1, 1, rounded))] = ()
    scale: Annotated[float, within(*SCALES, rounded)] = 1.0  # about the middle of the thing's foot
    color: Word = ""  # a name or a hex code
    box: Places = ()  # left, top, right and bottom
    line: Places = ()  # along which an area was brushed over, or a thing drawn
    radius: RoundShare = 0.0  # of that brush, as a share of the canvas's height
    strength: RoundShare = 1.0  # of a new color
    other: Word = ""  # the id of the thing that it goes behind
    optional: bool = False  # it is passed over, and not refused, if the painting lacks what it names

    def _check(self) -> None:
        action, line = self.action, self.line
        require(action in ACTIONS, f"there is no edit {action!r}; choose from {', '.join(ACTIONS)}")
        thing = checked_kind(self.thing) if action == ADD else self.thing.strip().lower()
        vars(self).update(thing=thing, other=self.other.strip().lower())
        if self.shift or action in (MOVE, COPY):
            require(len(self.shift) == 2, f"to {action} a thing takes two numbers, as shares of the width and height")
            require(action != ADD or min(self.shift) >= 0, "an added thing's place takes numbers from 0 to 1")
        if line:
            paired = len(line) % 2 == 0 and len(line) <= 2 * MOST_POINTS
            require(paired and self.radius, f"a brushed line needs a radius, and up to {MOST_POINTS} pairs of x and y")
        elif action in (REPAINT, ERASE):
            require(is_box(self.box), "an area is X0,Y0,X1,Y1, with X0 left of X1 and Y0 above Y1")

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
