"""A rough sketch of colored blobs, as plain data. Imports no NumPy.

Places are shares of the canvas's width and height, so a sketch means the same at any size.
"""

import re
from dataclasses import replace
from typing import Annotated

from painter.base import limits
from painter.base.errors import require
from painter.model.checks import Checked, Places, RoundShare, Word, each, instance, rounded, within
from painter.model.kinds import kind_of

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


def _checked_kind(word: object, name: str = "") -> str:
    require((kind := kind_of(str(word))) in BRUSHES, f"a sketch cannot show {word!r}; choose from {', '.join(BRUSHES)}")
    return kind


class Blob(Checked, eq=True):
    color: Word  # #rrggbb
    line: Places
    radius: RoundShare = 0.0  # of the brush that drew the line, as a share of the canvas's height
    filled: bool = True  # whether the line is a loop, with its inside colored too
    kind: str | None = None  # what it stands for, from BRUSHES; guessed if unset

    def _check(self) -> None:
        require(re.fullmatch("#[0-9a-f]{6}", self.color), f"a blob's color is a code like #ffaa00, not {self.color!r}")
        paired = len(self.line) in range(2, 2 * MOST_CORNERS + 1, 2)
        require(paired, f"a blob's line is the x and y of 1 to {MOST_CORNERS} points")
        vars(self).update(filled=bool(self.filled), kind=None if self.kind is None else _checked_kind(self.kind))


class Label(Checked, eq=True):
    """Says what the thing at this place is, whatever was guessed."""

    kind: Annotated[str, _checked_kind]
    place: Places

    def _check(self) -> None:
        require(len(self.place) == 2, "a label's place is X,Y, as shares of the width and height")


class Sketch(Checked, eq=True):
    aspect: Annotated[float, within(1 / limits.ASPECT, limits.ASPECT, rounded)]  # of the canvas that it was drawn on
    blobs: Annotated[tuple[Blob, ...], each(instance(Blob), MOST_BLOBS)]  # in the order in which they were drawn
    labels: Annotated[tuple[Label, ...], each(instance(Label), MOST_BLOBS)] = ()

    def _check(self) -> None:
        require(self.blobs, f"a sketch holds 1 to {MOST_BLOBS} blobs, not 0")

    def named(self, kind: str, x: float, y: float) -> "Sketch":
        """This sketch, with the thing at this place taken for one of this kind."""
        return replace(self, labels=(*self.labels, Label(kind, (x, y))))
