"""Builds a record from the lines of a sequence file, below any title, or from the cells of a column."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.words import counted
from painter.markov.chain import END, START
from painter.model.sample import GAP
from painter.readers.reading import Reading
from painter.readers.source import Record
from painter.readers.text.cells import COMMENT, ChoiceNeeded, Column, Lexicon, Text, lines_of, tidy
from painter.readers.text.lists import check_unsplit, split_lists
from painter.readers.text.ordering import step_places
from painter.readers.text.states import Word, are_colors, binned, states_of, words_of

_TITLE_LINES = 5
_HEAD = 300  # the first lines, which tell how a file is laid out
_HEADING = re.compile(r"(?i)(weather|sky|condition|state|status|colou?r|value|label|category|event|activity|step)s?")
_ROW_NAME = re.compile(r"(?i)(.*[ _])?(id|name|title|subject|person|case|no\.?|#)")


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


def read_sequences(name: str, text: Text, reading: Reading) -> Record:
    """Each line is a painting, unless each is one word: then they are one record."""
    steps = _untitled(text, reading)
    if not reading.split and not steps.are_colors:
        check_unsplit([tidy(steps.column.cells[code][:999]) for code in steps.column.codes[:_HEAD]], lines=True)
    rows = (steps.lists[code] for code in steps.column.codes)
    if all(len(row) > 2 and (steps.words[row[0]].text, steps.words[row[-1]].text) == (START, END) for row in rows):
        inner = replace(steps, lists=[row[1:-1] for row in steps.lists])  # typed as the window shows it
        steps = inner if inner.are_colors else steps
    one_record = steps.lengths.max() == 1 and (len(steps.lengths) > 2 or not reading.tokens)
    if one_record and (empty := np.diff(steps.column.lines) > 1).any():
        text.remarks.append(f"no gap is counted after line {steps.column.lines[empty.argmax()]}; NA makes one")
    return steps.record(text, "line", [name], np.zeros(len(steps.lengths), np.int8) if one_record else None, reading)


def says_colors(text: Text) -> bool:
    """Whether the text opens as a list of colors does."""
    return _untitled(Text(text.content[:20_000]), Reading()).are_colors


def _lines(text: Text) -> Column:
    """The lines that are neither empty nor comments."""
    content, lexicon = text.content, Lexicon(states=False)
    ends = content.count("\n") or content.count("\r")
    limits.check(ends + (sum(map(content.count, ",;\t")) or content.count(" ")), limits.SEQUENCE_STEPS, "steps")
    codes = lexicon.codes(lines_of(content))
    comments = np.array([bool(COMMENT.match(line)) or line.rstrip().endswith(":") for line in lexicon])
    filled = np.array([line == '""' or bool(line.strip(',; \t\xa0"\ufeff\x1a')) for line in lexicon]) & ~comments
    text.pass_over(np.flatnonzero(comments[codes]) + 1, "a comment")
    if not len(kept := np.flatnonzero(filled[codes])):
        raise PainterError("it holds no colors or states")
    limits.check(filled.sum(), limits.SEQUENCES, "paintings")
    return Column(list(compress(lexicon, filled)), (filled.cumsum(dtype=np.int32) - 1)[codes[kept]], kept + 1)


def _untitled(text: Text, reading: Reading) -> Steps:
    """Without the title or header, or the columns that a header shows to be the rows' names."""
    steps = Steps.of(_lines(text), reading, lists=True)
    length = 0 if reading.header is False else _title_length(steps, bool(reading.header))
    text.pass_over(steps.column.lines[:length], "a header" if reading.header else "a title")
    below = steps.rows(slice(length, None))
    if not (length and reading.header and below.lengths.min() > 1):
        return below
    header = [steps.words[code].text for code in steps.lists[steps.column.codes[length - 1]]]
    corner = int(below.lengths.min() == len(header) + 1)  # as pandas and R leave it above the rows' names
    named = corner or _ROW_NAME.fullmatch(header[0]) or all(below.uses[row[0]] <= 1 for row in below.lists if len(row))
    places = [at + corner for at in step_places(header)]
    start, stop = (places[0], places[-1] + 1) if len(places) > 1 else (int(bool(named)), None)
    if left := header[: max(start - corner, 0)] + header[(stop or 10**9) - corner :] or ["names"] * corner:
        text.remarks.append(f"passed over the column of {', '.join(left)}")
    return replace(below, lists=[row[start:stop] for row in below.lists])


def _title_length(steps: Steps, header: bool) -> int:
    """A title has no color, above colors; or its words never come again, and it is a phrase or a usual heading."""
    opening = [[steps.words[code] for code in steps.lists[row][:_HEAD]] for row in steps.column.codes[:_TITLE_LINES]]
    length = next((at for at, row in enumerate(opening) if any(word.color for word in row)), 0)
    below, colors = steps.rows(slice(length, None)), sum(bool(word.color) for word in steps.words)
    if length and colors > 1 and below.are_colors and (steps.uses - below.uses).max() <= 2:
        return length
    uses = Counter[str]()
    for word, count in zip(steps.words, steps.uses.tolist(), strict=True):
        uses[word.key] += count
    for length, row in enumerate(opening[:-1]):
        uses -= Counter(word.key for word in row)
        new = {word.key for word in row if word.key and not (word.color or uses[word.key])}
        widest = steps.lengths[length + 1 :].max()
        if (header and not length) or (len(new) == len(row) == 1 < widest and " " in row[0].text):
            continue
        texts, recurring = [word.text for word in row], uses.total() > (1.4 if widest > 1 else 1) * len(uses)
        if 3 * len(new) < 2 * len(row) or not (header or recurring):
            return length
        if header or len(step_places(texts)) == len(row) > 1 or (widest == 1 and _HEADING.fullmatch(" ".join(texts))):
            return length + (not length or len(opening[length - 1]) < widest)
        advice = "add --header if it is one, or --no-header if not"
        raise ChoiceNeeded(f"line {steps.column.lines[length]} may be a title, as its words never come again; {advice}")
    return len(opening) - 1
