"""An artist: a palette, the samples that use it, and the chain that they give."""

import hashlib
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from typing import Annotated, Any

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, box, hold
from painter.base.display import Displayed
from painter.base.encoding import decoded
from painter.base.errors import PainterError, require
from painter.markov.chain import Chain
from painter.markov.contexts import GAP as GAP
from painter.model.arrays import Bytes, Mask, Shares, array_of, zeros
from painter.model.checks import Checked, within
from painter.model.flat_art import FlatArt
from painter.model.hand import Hand
from painter.model.palette import Palette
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


# With this share of an artist's samples showing people, or looking printed, the rest may do so unnoticed.
OFTEN_PEOPLE, OFTEN_PRINTED = 0.4, 0.5


class Skipped(Checked, eq=True):
    file: str
    reason: str


class Artist(Checked, Displayed):
    name: str
    learned_palette: Palette
    samples: tuple[Sample, ...]
    order: Annotated[int, within(1, limits.ORDER, int)] = 1
    tokens: bool = True
    colors: Annotated[int, within(1, limits.COLORS, int)] = 32  # the most in a palette learned from pictures
    skipped: tuple[Skipped, ...] = ()  # no longer saved, since a profile may be shared
    edited_palette: Palette | None = None  # the same names, in other colors
    edited_chain: Chain | None = None  # replaces every mood's chain; it may leave out some colors
    accounts: tuple[str, ...] = ()  # what was just read from each text file, and what was passed over; never saved

    def _check(self) -> None:
        chain, names = self.edited_chain, self.learned_palette.names
        states = np.concatenate([[0], *(sample.states for sample in self.samples)], dtype=np.int16)
        require(self.samples or chain, "an artist needs at least one sample")
        require(states.max() < len(names), "a sample uses a color that is not in the palette")
        require(self.palette.names == names, "an edited palette must keep the names of the colors")
        require(not chain or set(chain.names) <= set(names), "the edited matrix names a color that the palette lacks")

    def __repr__(self) -> str:
        return f"<Artist {self.name!r}: colors {len(self.palette)}, samples {len(self.samples)}, order {self.order}>"

    @property
    def palette(self) -> Palette:
        return self.edited_palette or self.learned_palette

    @cached_property
    def fingerprint(self) -> str:
        """A short hash of the colors, the samples' steps and the edits. No name of a file or picture enters it."""
        chain = self.edited_chain
        digest = hashlib.sha256(ascii((self.palette.hex, self.order, self.tokens, chain and chain.states)).encode())
        for sample in self.samples:
            digest.update(f"{len(sample.states)} {sample.weight:.9g}".encode() + sample.states.astype("<i2").tobytes())
        if chain:
            digest.update(chain.matrix.astype("<f8").tobytes())
        return digest.hexdigest()[:16]

    @property
    def inferred(self) -> bool:
        """Whether any stroke order was traced from a picture rather than recorded."""
        return any(sample.features and sample.features.trace is not None for sample in self.samples)

    @cached_property
    def lenders(self) -> tuple[int, ...]:
        """The places of the samples that lend their forms to the layout `own`."""
        return tuple(place for place, reason in enumerate(self.reasons_not_to_lend) if not reason)

    @cached_property
    def reasons_not_to_lend(self) -> tuple[str, ...]:
        """For each sample, why it gives only its colors and marks; empty if it lends its forms too."""
        traits = defaultdict(list)
        for sample in self.samples:
            if sample.forms:
                traits[sample.source].append((sample.forms.objection == PEOPLE, sample.forms.printed))
        shares = {source: np.mean(traits[source], 0) for source in traits}
        reasons = [
            _reason_not_to_lend(sample.forms, *shares[sample.source]) if sample.forms else "it has no picture"
            for sample in self.samples
        ]
        lent = {place: each.forms for place, each in enumerate(self.samples) if each.forms and not reasons[place]}
        views = [place for place in lent if lent[place].kind == VIEW]
        if len(views) == 1 and not lent[views[0]].chosen:
            reasons[views[0]] = "there is no other view to mix it with"
        return tuple(reasons)

    @cached_property
    def learned_chain(self) -> Chain:
        return self.chain_of([sample.weight for sample in self.samples])

    @property
    def chain(self) -> Chain:
        return self.learned_chain if self.edited_chain is None else self.edited_chain

    def sample_at(self, place: int) -> Sample:
        """The sample at a place that a user gave, counted from 0."""
        count = len(self.samples)
        require(place in range(count), f"{self.name} has no sample {place}; they are 0 to {count - 1}")
        return self.samples[place]

    def chain_of(self, weights: Any) -> Chain:
        """The chain of the samples by these weights. Those of weight 0 give it no colors."""
        sequences = [sample.states for sample in self.samples]
        return Chain.fit(sequences, self.palette.names, weights=weights, order=self.order, tokens=self.tokens)


def _reason_not_to_lend(forms: Forms, people: float, prints: float) -> str:
    if forms.chosen is not None:
        return "" if forms.chosen else "you chose so"
    if prints >= OFTEN_PRINTED and forms.kind == VIEW:
        return "a collage would break the lines of a print or a drawing"
    return forms.objection or f"{PEOPLE}, as other samples do" * bool(people >= OFTEN_PEOPLE and not forms.plain)
