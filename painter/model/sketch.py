"""A rough sketch of colored blobs, as plain data. Imports no NumPy.

Places are shares of the canvas's width and height, so a sketch means the same at any size.
"""

import re
from dataclasses import dataclass, replace

from painter.base import limits
from painter.base.errors import PainterError
from painter.model.edit import checked_numbers
from painter.model.kinds import kind_of
from painter.model.setting import checked_list

MOST_BLOBS, MOST_CORNERS = 200, 500
PAPER = "#ffffff"  # a blob of exactly this color rubs out what lies under it
PEN = "#000000"  # and one of this color gives only a shape, so its thing has the color that such things have
SCENERY = ("sky", "mountain", "hills", "field", "water", "road")
BRUSHES = {  # the kinds that a sketch can show, and the natural colors of each, from the top down
    "sky": ("#9cc3e6",),
    "mountain": ("#77789c",),
    "hills": ("#6f9a58",),
    "field": ("#93ab55",),
    "water": ("#3f78ab",),
    "road": ("#d2b88a",),
    "sun": ("#fbdc78",),
    "cloud": ("#e9e6e0",),
    "tree": ("#3c7038",),
    "bush": ("#4f8040",),
    "flowers": ("#d8483c",),
    "house": ("#b5503a", "#f0e4c8"),
    "boat": ("#f0ead8", "#6b4529"),
    "rock": ("#85807a",),
}


def _checked_kind(word: str) -> str:
    if (kind := kind_of(str(word))) not in BRUSHES:
        raise PainterError(f"a sketch cannot show {word!r}; choose from {', '.join(BRUSHES)}")
    return kind


@dataclass(frozen=True)
class Blob:
    color: str  # #rrggbb
    line: tuple[float, ...]  # x, y, x, y, ...
    radius: float = 0.0  # of the brush that drew the line, as a share of the canvas's height
    filled: bool = True  # whether the line is a loop, with its inside colored too
    kind: str | None = None  # what it stands for, from BRUSHES; guessed if unset

    def __post_init__(self) -> None:
        if not isinstance(self.color, str) or not re.fullmatch("#[0-9a-f]{6}", self.color):
            raise PainterError(f"a blob's color is a code such as #ffaa00, not {self.color!r}")
        vars(self).update(
            line=checked_numbers("line", self.line),
            radius=checked_numbers("radius", [self.radius])[0],
            filled=bool(self.filled),
            kind=None if self.kind is None else _checked_kind(self.kind),
        )
        if len(self.line) % 2 or not 2 <= len(self.line) <= 2 * MOST_CORNERS:
            raise PainterError(f"a blob's line is the x and y of 1 to {MOST_CORNERS} points")


@dataclass(frozen=True)
class Label:
    """Says what the thing at this place is, whatever was guessed."""

    kind: str
    place: tuple[float, ...]  # x, y

    def __post_init__(self) -> None:
        vars(self).update(kind=_checked_kind(self.kind), place=checked_numbers("label's place", self.place))
        if len(self.place) != 2:
            raise PainterError("a label's place is X,Y, as shares of the width and height")


@dataclass(frozen=True)
class Sketch:
    aspect: float  # of the canvas that it was drawn on
    blobs: tuple[Blob, ...]  # in the order in which they were drawn
    labels: tuple[Label, ...] = ()

    def __post_init__(self) -> None:
        for name, kind, least in (("blobs", Blob, 1), ("labels", Label, 0)):
            fault = f"a sketch's {name} are a list of painter.{kind.__name__}"
            vars(self)[name] = items = checked_list(getattr(self, name), kind, fault)
            if not least <= len(items) <= MOST_BLOBS:
                raise PainterError(f"a sketch holds {least} to {MOST_BLOBS} {name}, not {len(items)}")
        vars(self)["aspect"] = checked_numbers("aspect", [self.aspect], 1 / limits.ASPECT, limits.ASPECT)[0]

    def named(self, kind: str, x: float, y: float) -> "Sketch":
        """This sketch, with the thing at this place taken for one of this kind."""
        return replace(self, labels=(*self.labels, Label(kind, (x, y))))
