"""One work of an artist, as learned, and where it lies in the picture that it was learned from."""

from contextlib import suppress
from functools import cached_property
from typing import Annotated, Any

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, box, hold
from painter.base.encoding import decoded
from painter.base.errors import PainterError, require
from painter.markov.contexts import GAP as GAP
from painter.model.arrays import Bytes, Mask, Shares, array_of, zeros
from painter.model.checks import Checked, within
from painter.model.flat_art import FlatArt
from painter.model.hand import Hand
from painter.model.strokes import Strokes

_LEAST_TURN = 0.001  # for a box, its share of the picture


WHOLE = box(0, 0, 1, 1)


class Crop(Checked):
    corners: Annotated[Array, array_of(np.float64, 0, 1), "4 2"]  # x and y as shares, clockwise from the top left
    uncropped: Annotated[Bytes, "bytes"] = zeros(0)  # the whole picture, encoded, if at hand. No profile holds it

    @property
    def cuts(self) -> bool:
        return not np.array_equal(self.corners, WHOLE)


def is_croppable(corners: Array) -> bool:
    """Whether the corners lie in the picture and go clockwise round a convex shape that is not a sliver."""
    sides = np.roll(corners, -1, 0) - corners
    following = np.roll(sides, -1, 0)
    turns = sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]
    return bool(((corners >= 0) & (corners <= 1)).all() and turns.min() >= _LEAST_TURN)


def parsed_corners(given: Any) -> Array:
    """From `whole`, a box of four numbers or four corners, as numbers or as text between commas."""
    if isinstance(given, str) and given == "whole":
        return WHOLE
    with suppress(TypeError, ValueError):
        numbers = np.array(given.split(",") if isinstance(given, str) else given, np.float64).ravel()
        corners = box(*numbers) if len(numbers) == 4 else numbers.reshape(4, 2)
        if is_croppable(corners):
            return corners
    raise PainterError(
        "a crop is auto, whole, a box such as 0.1,0.1,0.9,0.8 (left, top, right and bottom, from 0 to 1), or the x and "
        f"y of four corners, clockwise from the top left; not {given!r}"
    )


CELL = 8  # pixels of a picture to a cell of its usable map


VIEW, PATTERN, PAINTED = "view", "pattern", "painted"  # these lend pieces of their pictures, and flat art lends shapes
PEOPLE = "it may show people"


class Forms(Checked):
    """What a sample picture can lend to the layout `own`."""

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


class ColorAreas(Checked):
    """The parts of a sample that each have one color. Of each, its size, height and texture are kept, not its shape."""

    color: Annotated[Array, array_of(np.float32, -2, 2), "areas 3"]  # OKLab
    area: Annotated[Shares, "areas"]  # the share of the picture
    height: Annotated[Shares, "areas"]  # from 0 at the top to 1 at the bottom
    texture: Annotated[Shares, "areas"]  # how strong its marks are, as in `Hand.texture`


class PictureFeatures(Checked):
    """What was seen in a picture. It needs no palette, so a change of samples never traces it again."""

    thumbnail: Annotated[Bytes, "height width 3"]  # 8-bit sRGB
    colors: Annotated[Bytes, "strokes 3"]  # each stroke's 8-bit sRGB, in paint order
    areas: Annotated[Shares, "strokes"]  # the share of the finished picture in which each stroke shows
    trace: Strokes | None  # the strokes, where their order is inferred; None where it was recorded
    color_areas: ColorAreas
    hand: Hand
    forms: Forms | None = None
    encoded: Annotated[Bytes, "bytes"] = zeros(0)  # the bytes of `picture`
    usable: Mask = zeros(1, 1)
    """A small map of `picture`: False where a face, a figure, lettering, a seal or no paint lies."""
    faceless: Mask = zeros(1, 1)
    """Like `usable`, but True over clothes and bodies too. Restyling takes only brush marks, and so can use those."""

    def _check(self) -> None:
        require(self.thumbnail.size and self.colors.size and self.usable.size, "a sample needs a pixel and a stroke")
        require(self.trace is None or len(self.trace) == len(self.colors), "each stroke of a sample needs a color")

    @cached_property
    def picture(self) -> Array:
        """The part within the crop, in 8-bit sRGB, with about as many pixels as 640 by 480."""
        return decoded(self.encoded)[0]


class Sample(Checked):
    name: str  # never an absolute path
    states: Array  # places in the artist's palette, or GAP, in paint order
    features: PictureFeatures | None = None  # None for a sequence
    weight: Annotated[float, within(1e-12, 1e12)] = 1.0  # what its counts are multiplied by; not 1 in a blend
    source: Annotated[int, within(0, limits.SAMPLES, int)] = 0  # which artist of a blend it came from
    crop: Crop | None = None  # None unless it came from a picture file

    def _check(self) -> None:
        length = None if self.features is None else len(self.features.colors)
        hold(self, "states", np.int16, (length,), GAP if self.features is None else 0, limits.COLORS - 1)

    @property
    def forms(self) -> Forms | None:
        return self.features.forms if self.features else None

    def __repr__(self) -> str:
        return f"<Sample {self.name!r}: {len(self.states):,} steps>"
