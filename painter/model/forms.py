"""What a sample picture can lend to the layout `own`."""

from typing import Annotated

from painter.base.errors import require
from painter.model.arrays import Shares, zeros
from painter.model.checks import Checked
from painter.model.flat_art import FlatArt

VIEW, PATTERN, PAINTED = "view", "pattern", "painted"  # these lend pieces of their pictures, and flat art lends shapes
PEOPLE = "it may show people"


class Forms(Checked):
    kind: str
    objection: str = ""  # why it lends no forms unless the user says so; empty if there is none
    plain: bool = False  # it so plainly shows nobody that it may lend even among pictures of people
    chosen: bool | None = None  # whether the user wants it to lend them; None leaves that to Painter
    art: FlatArt | None = None
    printed: bool = False  # it looks like a print or a line drawing
    skyline: Annotated[Shares, "columns"] = zeros(0)  # a view's, as shares of its height

    def _check(self) -> None:
        if self.kind not in (VIEW, PATTERN, PAINTED):
            require(self.art and self.art.can_be(self.kind), "a sample's shapes are not of its kind")
