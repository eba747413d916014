"""Turns numbers into named states, as `Dry,0,Wet` does."""

from dataclasses import dataclass

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.swatches import with_swatches
from painter.model.palette import Palette
from painter.model.sample import GAP
from painter.readers.text.cells import CellError, numbers_of
from painter.readers.text.lines import shown
from painter.readers.text.states import States, unlike_a_token, words_of


@dataclass(frozen=True, eq=False)
class Bins:
    palette: Palette
    cuts: Array

    @classmethod
    def of(cls, text: str) -> "Bins":
        parts = [part.strip() for part in text.split(";" if ";" in text else ",")]
        if len(parts) < 3 or not len(parts) % 2 or not all(parts):
            raise PainterError(f"--bins alternates names and cuts, as in Dry,0,Wet; not {shown(text)}")
        try:
            cuts = numbers_of(parts[1::2])
        except CellError as error:
            raise PainterError(f"--bins alternates names and cuts, but {error}") from None
        if np.isnan(cuts).any() or (np.diff(cuts) <= 0).any():
            raise PainterError(f"the cuts of --bins must be numbers that rise, not {', '.join(parts[1::2])}")
        words = words_of(parts[::2])
        names = tuple(unlike_a_token(word.text or part) for word, part in zip(words, parts[::2], strict=True))
        if len({name.casefold() for name in names}) < len(names) or len(names) > limits.COLORS:
            raise PainterError(f"--bins needs a different name for each bin, and at most {limits.COLORS} of them")
        colors = [word.color if word.defines else None for word in words]
        return cls(Palette(names, with_swatches(names, colors)), cuts)

    def states(self, values: Array) -> States:
        """A value equal to a cut goes below it, and NaN is a gap."""
        return States(
            self.palette, np.where(np.isnan(values), GAP, np.searchsorted(self.cuts, values)).astype(np.int16)
        )
