"""Builds a record from paintings of words, and finds those in a sequence file, below any title."""

import re
from collections import Counter
from itertools import chain, islice

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.base.words import counted
from painter.markov.chain import END, START
from painter.model.sample import GAP
from painter.readers.reading import Reading
from painter.readers.source import Record
from painter.readers.text.cells import COMMENT, HEAD, ChoiceNeeded, Text, coded, located, tidy
from painter.readers.text.lists import check_phrases, check_unsplit, split_lists
from painter.readers.text.ordering import step_places
from painter.readers.text.states import Word, are_colors, binned, states_of, words_in

Rows = list[list[Word]]
_TITLE_LINES = 5
_SAMPLED = 100_000  # the first steps, which tell what kind of words a file has
_HEADING = re.compile(r"(?i)(weather|sky|condition|state|status|colou?r|value|label|category|event|activity|step)s?")
_ROW_NAME = re.compile(r"(?i)(.*[ _])?(id|names?|title|subject|person|case|no\.?|#)")


def record_of(paintings: list[list], names: list[str], text: Text, source: str, reading: Reading) -> Record:
    """From words, or from cells to put into bins. Paintings that share one name are numbered."""
    limits.check(len(paintings), limits.SEQUENCES, "paintings")
    words, codes = coded(chain.from_iterable(paintings))
    limits.check(len(codes), limits.SEQUENCE_STEPS, "steps")
    uses = Counter(dict(zip(words, np.bincount(codes).tolist(), strict=True)))
    palette, places = binned(words, reading.bins) if reading.bins else states_of(uses, reading)
    record, kept = np.array(places, np.int16)[codes], []
    for at, steps in enumerate(np.split(record, np.cumsum([*map(len, paintings)]))):
        if GAP in steps[:1].tolist() + steps[-1:].tolist():
            steps = np.trim_zeros(steps - GAP) + GAP
        if len(steps):
            kept.append((names[at] if len(names) == len(paintings) else f"{names[0]} {at + 1}", steps))
    require(kept, "it holds no colors or states")
    counts = {"state": len({*places} - {GAP}), "gap": (record == GAP).sum(), "sequence": len(kept) if kept[1:] else 0}
    said = ", ".join([source, *(counted(many, what) for what, many in counts.items() if many)])
    kept_names, sequences = zip(*kept, strict=True)
    return Record(palette, kept_names, sequences, text.account(said), reading.exact_names)


def _uses(rows: list[list]) -> Counter:
    return Counter(islice(chain.from_iterable(rows), _SAMPLED))


def read_sequences(name: str, text: Text, reading: Reading) -> Record:
    """Each line is a painting, unless each is one word: then they are one record."""
    numbers, lines, rows = _untitled(text, reading)
    if not reading.split and not are_colors(_uses(rows)):
        check_unsplit(first := [tidy(line[:999]) for line in lines])
        check_phrases(first)
    if all(len(row) > 2 and (row[0].text, row[-1].text) == (START, END) for row in rows):
        inner = [row[1:-1] for row in rows]  # typed as the window shows it
        rows = inner if are_colors(_uses(inner)) else rows
    one_record = max(map(len, rows)) == 1 and (len(rows) > 2 or not reading.tokens)
    if one_record and numbers[-1] - numbers[0] >= len(rows):
        text.remarks.append("an empty line is not counted as a gap; NA makes one")
    with located(zip(numbers, rows, strict=True)):
        paintings = [[*chain.from_iterable(rows)]] if one_record else rows
        return record_of(paintings, [name], text, counted(len(rows), "line"), reading)


def says_colors(text: Text) -> bool:
    """Whether the text opens as a list of colors does."""
    return are_colors(_uses(_untitled(Text(text.content[:20_000]), Reading())[2]))


def _untitled(text: Text, reading: Reading) -> tuple[Array, Array, Rows]:
    """The numbers of the lines that hold steps, the first of those lines, and the words of all."""
    marks = sum(map(text.content.count, ",;\t")) or text.content.count(" ")
    limits.check(text.content.count("\n") + marks, limits.SEQUENCE_STEPS, "steps")
    lines, codes = coded(text.lines())
    comments = [bool(COMMENT.match(line)) or line.rstrip().endswith(":") for line in lines]
    filled = np.array([line == '""' or bool(line.strip(',; \t\xa0"')) for line in lines]) > comments
    text.passed["a comment"].update(np.flatnonzero(np.take(comments, codes)) + 1)
    require(len(numbers := np.flatnonzero(filled[codes]) + 1), "it holds no colors or states")
    different, codes = np.array(lines, object), codes[numbers - 1]
    words = words_in(split_lists(different[filled], reading.split), reading.exact_names)
    rows = np.fromiter(map(words.get, lines), object)[codes].tolist()
    length = 0 if reading.header is False else _title_length(rows, numbers, reading.header)
    text.passed["a header" if reading.header else "a title"].update(numbers[:length])
    header, rows = rows[length - 1], rows[length:]
    if length and reading.header and min(map(len, rows)) > 1:
        rows = _unnamed([word.text for word in header], rows, numbers[length:], text)
    return numbers[length:], different[codes[length:][:HEAD]], rows


def _unnamed(header: list[str], rows: Rows, numbers: Array, text: Text) -> Rows:
    """Without the columns that a header shows to be no steps, such as the rows' names."""
    lengths = [*map(len, rows)]
    header = ["names"] * (min(lengths) == len(header) + 1) + header  # pandas and R leave that corner out
    uses, places = _uses(rows), step_places(header)
    named = _ROW_NAME.fullmatch(header[0]) or all(uses[row[0]] <= 1 for row in rows)
    steps = slice(min(places), max(places) + 1) if places[1:] else slice(int(bool(named)), None)
    if places[1:] and (most := max(lengths)) > len(header):
        raise PainterError(f"line {numbers[lengths.index(most)]} has {most} cells, but the header has {len(header)}")
    del header[steps]
    if header:
        text.remarks.append(f"passed over the column of {', '.join(header)}")
    return [row[steps][:: 1 if places == sorted(places) else -1] for row in rows]


def _title_length(rows: Rows, numbers: Array, header: bool | None) -> int:
    """A title has no color, above colors; or its words never come again, and it is a phrase or a usual heading."""
    opening, uses = [row[:HEAD] for row in rows[:_TITLE_LINES]], _uses(rows)
    length = next((at for at, row in enumerate(opening) if any(word.color for word in row)), 0)
    title = _uses(rows[:length])
    if title and sum(bool(word.color) for word in uses) > 1 and are_colors(uses - title) and max(title.values()) <= 2:
        return length
    for length, row in enumerate(opening[:-1]):
        uses -= Counter(row)
        later, widest = {word.key for word in uses}, max(map(len, rows[length + 1 : HEAD]))
        new = {word.key for word in row if word.key and not word.color} - later
        if (header and not length) or (len(new) == len(row) == 1 < widest and " " in row[0].text):
            continue
        texts, recurring = [word.text for word in row], uses.total() > (1.4 if widest > 1 else 1) * len(later)
        if 3 * len(new) < 2 * len(row) or not (header or recurring):
            return length
        if header or len(step_places(texts)) == len(row) > 1 or (widest == 1 and _HEADING.fullmatch(" ".join(texts))):
            return length + (not length or len(opening[length - 1]) < widest)
        advice = "add --header if it is one, or --no-header if not"
        raise ChoiceNeeded(f"line {numbers[length]} may be a title, as its words never come again; {advice}")
    texts = [word.text for word in opening[-1]]
    is_header = len(rows) == 1 and _ROW_NAME.fullmatch(texts[0]) and step_places(texts)[1:]
    require(not is_header, "the table has no rows below its header")
    return len(opening) - 1
