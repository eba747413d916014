"""Splits a typed list of colors or states into words: a line of a sequence file, or a cell that holds a list."""

import re
import shlex
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from painter.color.names import function_hex, parse_color
from painter.color.paints import PIGMENTS
from painter.readers.reading import Reading
from painter.readers.text.cells import ChoiceNeeded, cells_of, folded, pieces, shown, tidy
from painter.readers.text.ordering import is_figure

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
_SAMPLED = 100_000  # characters
_ENDS = ",; \t\xa0"


def split_lists(lists: Collection[str], split: str | None = None) -> dict[str, Iterable[str]]:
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
    check_unsplit(cells)
    return False


def check_unsplit(cells: list[str]) -> None:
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


def check_phrases(lines: list[str]) -> None:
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
    return chain.from_iterable(
        cells_of(piece, _SEPARATOR.pattern) if any(map(piece.count, '";\t')) else piece.split(",")
        for piece in pieces(text, _SEPARATOR.pattern)
    )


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
