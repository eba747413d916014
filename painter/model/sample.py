"""One work of an artist, as learned."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, hold
from painter.base.encoding import decoded
from painter.base.errors import PainterError
from painter.markov.fitting.steps import GAP as GAP
from painter.model.color_areas import ColorAreas
from painter.model.crop import Crop
from painter.model.forms import Forms
from painter.model.hand import Hand
from painter.model.strokes import Strokes

CELL = 8  # pixels of a picture to a cell of its usable map


@dataclass(frozen=True, eq=False)
class PictureFeatures:
    """What was seen in a picture. It needs no palette, so a change of samples never traces it again."""

    thumbnail: Array  # 8-bit sRGB
    colors: Array  # each stroke's 8-bit sRGB, in paint order
    areas: Array  # the share of the finished picture in which each stroke shows
    trace: Strokes | None  # the strokes, where their order is inferred; None where it was recorded
    color_areas: ColorAreas
    hand: Hand
    forms: Forms | None = None
    encoded: Array = field(default_factory=lambda: np.zeros(0, np.uint8))  # the bytes of `picture`
    usable: Array = field(default_factory=lambda: np.zeros((1, 1), bool))
    """A small map of `picture`: False where a face, a figure, lettering, a seal or no paint lies."""
    faceless: Array = field(default_factory=lambda: np.zeros((1, 1), bool))
    """Like `usable`, but True over clothes and bodies too. Restyling takes only brush marks, and so can use those."""

    def __post_init__(self) -> None:
        hold(self, "thumbnail", np.uint8, (None, None, 3), 0, 255)
        hold(self, "colors", np.uint8, (None if self.trace is None else len(self.trace), 3), 0, 255)
        hold(self, "areas", np.float32, (len(self.colors),), 0, 1)
        hold(self, "encoded", np.uint8, (None,), 0, 255)
        hold(self, "usable", bool, (None, None), 0, 1)
        hold(self, "faceless", bool, self.usable.shape, 0, 1)
        if not (self.thumbnail.size and self.colors.size and self.usable.size):
            raise PainterError("a sample picture needs at least one pixel and one stroke")

    @cached_property
    def picture(self) -> Array:
        """The part within the crop, in 8-bit sRGB, with about as many pixels as 640 by 480."""
        return decoded(self.encoded)[0]


@dataclass(frozen=True, eq=False)
class Sample:
    name: str  # never an absolute path
    states: Array  # places in the artist's palette, or GAP, in paint order
    features: PictureFeatures | None = None  # None for a sequence
    weight: float = 1.0  # what its counts are multiplied by; not 1 in a blend
    source: int = 0  # which artist of a blend it came from
    crop: Crop | None = None  # None unless it came from a picture file

    def __post_init__(self) -> None:
        length = None if self.features is None else len(self.features.colors)
        hold(self, "states", np.int16, (length,), GAP if self.features is None else 0, limits.COLORS - 1)
        if not (1e-12 <= self.weight <= 1e12 and 0 <= self.source <= limits.SAMPLES):
            raise PainterError("a sample's weight or source is out of range")

    @property
    def forms(self) -> Forms | None:
        return self.features.forms if self.features else None

    def __repr__(self) -> str:
        return f"<Sample {self.name!r}: {len(self.states):,} steps>"
