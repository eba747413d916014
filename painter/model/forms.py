"""What a sample picture can lend to the layout `own`."""

from dataclasses import dataclass

from painter.base.errors import PainterError
from painter.model.flat_art import FlatArt

PAINTED, PATTERN = "painted", "pattern"  # these lend pieces of their pictures; the kinds of flat art lend shapes
PEOPLE = "it may show people"


@dataclass(frozen=True, eq=False)
class Forms:
    kind: str
    doubt: str = ""  # why it lends no forms unless the user says so; empty if Painter is sure of it
    plain: bool = False  # it so plainly shows nobody that it may lend even among pictures of people
    chosen: bool | None = None  # whether the user wants it to lend them; None leaves that to Painter
    art: FlatArt | None = None
    printed: bool = False  # it looks like a printed view, a grid or a line drawing

    def __post_init__(self) -> None:
        if self.kind not in (PAINTED, PATTERN) and not (self.art and self.art.can_be(self.kind)):
            raise PainterError("a sample's shapes are not of its kind")
