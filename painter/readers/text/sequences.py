"""Reads paintings that are typed as lists of words: the lines of a sequence file, or the cells of a column."""

import re
import shlex
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain, compress, islice

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.base.words import counted
from painter.color.names import function_hex, parse_color
from painter.color.paints import PIGMENTS
from painter.markov.chain import END, START
from painter.model.artist import GAP
from painter.readers.reading import Reading
from painter.readers.source import Record
from painter.readers.text.cells import (
    COMMENT,
    HEAD,
    ChoiceNeeded,
    Text,
    cells_of,
    coded,
    folded,
    located,
    pieces,
    shown,
    tidy,
)
from painter.readers.text.ordering import is_figure, step_places
from painter.readers.text.states import Word, are_colors, binned, states_of, words_in

Rows = list[list[Word]]
_TITLE_LINES = 5
_SAMPLED = 100_000  # the first steps or characters, which tell what kind of words a file has
_HEADING = re.compile(r"(?i)(weather|sky|condition|state|status|colou?r|value|label|category|event|activity|step)s?")
_ROW_NAME = re.compile(r"(?i)(.*[ _])?(id|names?|title|subject|person|case|no\.?|#)")

_SEPARATOR = re.compile(r"[,;](?: *\t)?|\t(?: *[,;])?")
_LESSER_SEPARATOR = re.compile(r"--?>|=>|[→|，、；\n]| > ")
# In brackets, or in quotation marks, as a spreadsheet writes a list that it holds in one cell.
_WRAPPED = re.compile(r'\[[^\]]*\]|\{[^}]*\}|\([^)]*\)|"([^"]|"")++"')
_DASHED = re.compile(r"[\w#]+(?: [-–—] [\w#]+)++")
_FUNCTION = re.compile(r"\b(?:rgb|hsl)a?\([^()]{5,60}\)", re.IGNORECASE)
_SPACED_WORD = re.compile(r'"[^"]*"|“[^”]*”|(?:\S| (?== ?#)|(?<==) (?=#))+')
_NAME_PARTS = {
    part for name in [*PIGMENTS, "dark deep pale sky hot forest"] for part in name.split() if not parse_color(part)
}
_ENDS = ",; \t\xa0"


def record_of(paintings: list[list], names: list[str], text: Text, source: str, reading: Reading) -> Record:
    """From words, or from cells to put into bins. Paintings that share one name are numbered."""
    limits.check(len(paintings), limits.SEQUENCES, "paintings")
    words, codes = coded(chain.from_iterable(paintings))
    limits.check(len(codes), limits.SEQUENCE_STEPS, "steps")
    uses = Counter(dict(zip(words, np.bincount(codes).tolist(), strict=True)))
    palette, places = binned(words, reading.bins) if reading.bins else states_of(uses, reading)
    record, kept, end = np.array(places, np.int16)[codes], [], 0
    for at, painting in enumerate(paintings):
        steps = record[end : (end := end + len(painting))]
        if painting and GAP in (steps.item(0), steps.item(-1)):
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
    numbers, rows = _untitled(text, reading)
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
    with suppress(PainterError):
        return are_colors(_uses(_untitled(Text(text.content[:_SAMPLED]), Reading())[1]))
    return False


def _untitled(text: Text, reading: Reading) -> tuple[Array, Rows]:
    """The numbers of the lines that hold steps, and their words."""
    marks = sum(map(text.content.count, ",;\t")) or text.content.count(" ")
    limits.check(text.content.count("\n") + marks, limits.SEQUENCE_STEPS, "steps")
    lines, codes = coded(text.lines())
    comments = [bool(COMMENT.match(line)) or line.rstrip().endswith(":") for line in lines]
    filled = np.array([line == '""' or bool(line.strip(',; \t\xa0"')) for line in lines]) > comments
    text.passed["a comment"].update(np.flatnonzero(np.take(comments, codes)) + 1)
    require(len(numbers := np.flatnonzero(filled[codes]) + 1), "it holds no colors or states")
    words = words_in(split_lists([*compress(lines, filled)], reading.split), reading.exact_names)
    rows = np.fromiter(map(words.get, lines), object)[codes := codes[numbers - 1]].tolist()
    length = 0 if reading.header is False else _title_length(rows, numbers, reading.header)
    text.passed["a header" if reading.header else "a title"].update(numbers[:length])
    header, rows = rows[length - 1], rows[length:]
    if length and reading.header and min(map(len, rows)) > 1:
        rows = _unnamed([word.text for word in header], rows, numbers[length:], text)
    if not (reading.split or are_colors(_uses(rows))):
        _check_unsplit(first := [tidy(lines[code][:999]) for code in codes[length:][:HEAD]])
        _check_phrases(first)
    return numbers[length:], rows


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


def split_lists(lists: Collection[str], split: str | None) -> dict[str, Iterable[str]]:
    """The words of each list.

    Unless `split` says otherwise, commas, semicolons and tabs outrank arrows and bars, which outrank spaces. A list
    that has only spaces is one name, such as Partly Cloudy, if the other lists show it as one or most have separators.
    """
    if split and split != "lists":
        return {text: _cut(text.strip(), split) for text in lists}
    plain = {text: _plain(text) for text in lists}
    separated = list(filter(_SEPARATOR.search, plain.values()))
    known = {folded(tidy(word)) for word in {*_separated(",".join(separated)[:_SAMPLED])}}

    def words(text: str) -> Iterable[str]:
        if _SEPARATOR.search(text):
            return _separated(text)
        name = folded(tidy(text[:200]))
        is_name = name in known or (2 * len(separated) >= len(lists) and _is_phrase(name, known))
        return [text] if is_name or not name else _spaced(text)

    return {text: words(plain[text]) for text in lists}


def holds_lists(cells: list[str], reading: Reading) -> bool:
    """Whether a column's cells are paintings: they are in brackets, or are several colors, or one repeats a word."""
    if reading.split or any(re.match(r"\[[^\]]*\]$|.*(->|→)", cell) for cell in cells):
        return reading.split != "none"
    lists = [_first_words(cell) for cell in cells if not (is_figure(cell) or parse_color(cell))]
    if (several := [words for words in lists if words[1:]]) and 2 * len(several) >= len(cells):
        if all(all(map(_is_color, words)) for words in several) or any(len(each) > len({*each}) for each in several):
            return True
        marked = [cell for cell in cells if _SEPARATOR.search(_plain(cell))]
        if 2 * len(marked) >= len(cells) and (reading.tokens or not all(", " in cell for cell in marked)):
            raise ChoiceNeeded(f"{shown(marked[0])} may be one state or several; add --split none, or --split lists")
    _check_unsplit(cells)
    return False


def _check_unsplit(cells: list[str]) -> None:
    """Refuses words that look like whole sequences, such as S-S-U or ACGTTG."""
    alone = [cell for cell in cells if " " not in cell and len(_first_words(cell)) == 1]
    unique = len(set(alone)) == len(alone)
    words = [word for word in dict.fromkeys(alone) if not parse_color(word)]
    words = [word for word in words if not is_figure(word) or (unique and word.isdigit())]
    if 2 * len(words) > len(set(cells)) and len(letters := "".join(words)) >= 3 * len(words):
        mark = max("-/>_", key=letters.count)
        marks, repeats = letters.count(mark) / len(words), len(letters) / sum(len(set(word)) for word in words)
        if marks >= 1.5 or repeats >= (1.3 if letters.isupper() else 2) or unique * len(letters) > 3 * len({*letters}):
            advice = f"add --split {shlex.quote(mark if marks >= 1 else 'letters')} if it is, or --split none if not"
            raise ChoiceNeeded(f"{shown(words[0])} may be a whole sequence; {advice}")


def _check_phrases(lines: list[str]) -> None:
    """Refuses a line that looks like one name, such as Light Rain, among lines of one word."""
    phrases = {line: words for line in lines if (words := _first_words(line))[1:]}
    spaced = all(line.split() == words[:3] for line, words in phrases.items())
    inner = {word for words in phrases.values() for word in words[1:]}
    if spaced and 0 < len(phrases) < len(lines) and inner.isdisjoint(words[0] for words in phrases.values()):
        raise ChoiceNeeded(f"{shown(min(phrases))} may be one state or several; add --split none, or --split spaces")


def _first_words(cell: str) -> list[str]:
    text = _plain(cell[:200])
    return [*map(tidy, _separated(text) if _SEPARATOR.search(text) else _spaced(text))]


def _is_color(word: str) -> bool:
    return bool(parse_color(word.rpartition("=")[2]))


def _cut(text: str, split: str) -> Iterable[str]:
    if split == "letters":
        return "".join(tidy(text).split())
    return [text] if split == "none" else _spaced(text) if split == "spaces" else text.split(split)


def _plain(text: str) -> str:
    """Without the brackets or quotation marks around the list, and with commas for any lesser separator."""
    text = text.strip(_ENDS)
    while text.endswith((',""', ';""', '\t""')):
        text = text[:-3]
    while _WRAPPED.fullmatch(text):
        text = re.sub(r'"(?=")|\\[rnt]', "", text[1:-1]).strip(_ENDS)
    if "(" in text:  # the commas of rgb(255, 0, 0) are not separators
        text = _FUNCTION.sub(lambda found: function_hex(found[0]) or found[0], text)
    if _SEPARATOR.search(text):
        return text
    return re.sub(" [-–—] ", ",", text) if _DASHED.fullmatch(text) else _LESSER_SEPARATOR.sub(",", text).strip(_ENDS)


def _is_phrase(name: str, known: set[str]) -> bool:
    words = name.split()
    strange = known.isdisjoint(words) and not any(map(_is_color, words))
    return name in PIGMENTS or (strange and len(set(words)) == len(words) <= 6)


def _separated(text: str) -> Iterator[str]:
    return chain.from_iterable(map(_cells, pieces(text, _SEPARATOR.pattern)))


def _cells(piece: str) -> list[str]:
    return cells_of(piece, _SEPARATOR.pattern) if '"' in piece or ";" in piece or "\t" in piece else piece.split(",")


def _spaced(text: str) -> Iterator[str]:
    """`sap green` is one word. Words that are each a color, as in `yellow green`, stay apart."""
    for piece in pieces(text, r"\s"):
        words = _SPACED_WORD.findall(piece) if re.search('["“=]', piece) else piece.split()
        parts = {word for word in set(words) if word.lower() in _NAME_PARTS}
        start = 0
        while parts and start < len(words):
            runs = (words[start : start + length] for length in (3, 2))
            run = next((run for run in runs if parts & {*run} and parse_color(" ".join(run))), [words[start]])
            yield " ".join(run)
            start += len(run)
        yield from words[start:]
