"""What a sample picture can lend to the layout `own`."""

from dataclasses import dataclass, field

import numpy as np

from painter.base.arrays import Array, hold
from painter.base.errors import PainterError
from painter.model.flat_art import FlatArt

VIEW, PATTERN, PAINTED = "view", "pattern", "painted"  # these lend pieces of their pictures, and flat art lends shapes
PEOPLE = "it may show people"


@dataclass(frozen=True, eq=False)
class Forms:
    kind: str
    objection: str = ""  # why it lends no forms unless the user says so; empty if there is none
    plain: bool = False  # it so plainly shows nobody that it may lend even among pictures of people
    chosen: bool | None = None  # whether the user wants it to lend them; None leaves that to Painter
    art: FlatArt | None = None
    printed: bool = False  # it looks like a print or a line drawing
    skyline: Array = field(default_factory=lambda: np.zeros(0))  # a view's, as shares of its height

    def __post_init__(self) -> None:
        hold(self, "skyline", np.float32, (None,), 0, 1)
        if self.kind not in (VIEW, PATTERN, PAINTED) and not (self.art and self.art.can_be(self.kind)):
            raise PainterError("a sample's shapes are not of its kind")
