"""Builds a record from the lines of a sequence file, or the cells of a column."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.words import counted
from painter.model.sample import GAP
from painter.readers.reading import Reading
from painter.readers.source import Record
from painter.readers.text.cells import Column
from painter.readers.text.lines import Text
from painter.readers.text.lists import split_lists
from painter.readers.text.states import Word, are_colors, binned, states_of, words_of


@dataclass(frozen=True, eq=False)
class Steps:
    """Lines or cells, as words."""

    column: Column
    words: list[Word]
    lists: Sequence[Array]  # each different cell's words

    @classmethod
    def of(cls, column: Column, reading: Reading, lists: bool) -> "Steps":
        cells, codes = split_lists(column.cells, reading.split) if lists else (column.cells, [])
        words = [] if reading.bins else words_of(cells, reading.exact_names)
        return cls(column, words, codes or list(np.arange(len(cells), dtype=np.int32)[:, None]))

    def rows(self, chosen: slice | Array) -> "Steps":
        return replace(self, column=Column(self.column.cells, self.column.codes[chosen], self.column.lines[chosen]))

    @cached_property
    def lengths(self) -> Array:
        return np.fromiter(map(len, self.lists), np.int32)[self.column.codes]

    @cached_property
    def flat(self) -> Array:
        """Every row's words, end to end."""
        if (self.lengths == 1).all():
            return np.array([row[0] if len(row) else 0 for row in self.lists], np.int32)[self.column.codes]
        return np.concatenate([self.lists[code] for code in self.column.codes])

    @cached_property
    def uses(self) -> Array:
        return np.bincount(self.flat, minlength=len(self.words) or len(self.lists))

    @property
    def are_colors(self) -> bool:
        return are_colors(self.words, self.uses)

    def record(self, text: Text, noun: str, names: list[str], group: Array | None, reading: Reading) -> Record:
        """One painting for each of the rows' groups, which must rise. With no groups, one for each row."""
        sizes = self.lengths if group is None else np.bincount(group, self.lengths).astype(int)
        limits.check(len(sizes), limits.SEQUENCES, "paintings")
        limits.check(sizes.sum(), limits.SEQUENCE_STEPS, "steps")
        with Column([], self.flat, self.column.lines.repeat(self.lengths)).located():
            found = binned(self.column.cells, reading.bins) if reading.bins else None
            palette, places = found or states_of(self.words, self.uses, reading)
        names = names if len(names) == len(sizes) else [f"{names[0]} {at + 1}" for at in range(len(sizes))]
        sequences = zip(names, map(_trimmed, np.split(places[self.flat], np.cumsum(sizes)[:-1])), strict=True)
        if not (kept := [(name, steps) for name, steps in sequences if len(steps)]):
            raise PainterError("it holds no colors or states")
        counts = {noun: len(self.lengths), "state": len({*places[self.uses > 0]} - {GAP})}
        counts |= {"gap": self.uses @ (places == GAP), "sequence": len(kept) if len(kept) > 1 else 0}
        said = ", ".join(counted(count, what) for what, count in counts.items() if count)
        kept_names, kept_steps = zip(*kept, strict=True)
        return Record(palette, kept_names, kept_steps, text.account(said), reading.exact_names)


def _trimmed(steps: Array) -> Array:
    if len(steps) and GAP in (steps[0], steps[-1]):
        known = np.flatnonzero(steps != GAP)
        return steps[known[0] : known[-1] + 1] if len(known) else steps[:0]
    return steps
