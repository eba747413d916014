"""Splits a typed list of colors or states into words: a line of a sequence file, or a cell that holds a list."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence

from painter.base.arrays import Array
from painter.color.names import function_hex, parse_color
from painter.color.paints import PIGMENTS
from painter.readers.reading import Reading
from painter.readers.text.cells import ChoiceNeeded, Lexicon, pieces, rows_of, shown, tidy
from painter.readers.text.ordering import is_figure

SEPARATOR = re.compile(r"[,;](?: *\t)?|\t(?: *[,;])?")
_LESSER_SEPARATOR = re.compile(r"--?>|=>|[→|，、；\n]| > ")
_DASHED = re.compile(r"[\w#]+(?: [-–—] [\w#]+)++")
_FUNCTION = re.compile(r"\b(?:rgb|hsl)a?\([^()]{5,60}\)", re.IGNORECASE)
_SPACED_WORD = re.compile(r'"[^"]*"|“[^”]*”|(?:\S| (?== ?#)|(?<==) (?=#))+')
_NAME_PARTS = {part for name in PIGMENTS for part in name.split()} | {"dark", "deep", "pale", "sky", "hot", "forest"}
_ENDS = ",; \t\xa0\ufeff\x1a"


def split_lists(lists: Sequence[str], split: str | None = None) -> tuple[list[str], list[Array]]:
    """The different words, and each list as places among them.

    Unless `split` says otherwise, commas, semicolons and tabs outrank arrows and bars, which outrank spaces. A list
    that has only spaces is one name, such as Partly Cloudy, if the other lists show it as one or most have separators.
    """
    lexicon = Lexicon()
    if split and split != "lists":
        codes = [lexicon.codes(_cut(text.strip(), split)) for text in lists]
        return list(lexicon), codes
    lists = [_plain(text) for text in lists]
    separated = {place: lexicon.codes(_separated(text)) for place, text in enumerate(lists) if SEPARATOR.search(text)}
    known = {tidy(cell).strip("\"'").casefold() for cell in lexicon}

    def unseparated(text: str) -> Iterable[str]:
        name = tidy(text[:200]).strip("\"'").casefold() if known else ""
        if name and (name in known or (2 * len(separated) >= len(lists) and _is_phrase(name, known))):
            return [text]
        return _spaced(text)

    codes = [separated[at] if at in separated else lexicon.codes(unseparated(text)) for at, text in enumerate(lists)]
    return list(lexicon), codes


def holds_lists(cells: Sequence[str], reading: Reading) -> bool:
    """Whether a column's cells are paintings: they are in brackets, or are several colors, or one repeats a word."""
    if reading.split or any(re.match(r"\[[^\]]*\]$|.*(->|→)", cell) for cell in cells):
        return reading.split != "none"
    several = [words for cell in cells if len(words := _words(cell)) > 1 and not (is_figure(cell) or parse_color(cell))]
    if several and 2 * len(several) >= len(cells):
        colors = all(parse_color(word.rpartition("=")[2]) for words in several for word in words)
        if colors or any(len(words) > len(set(words)) for words in several):
            return True
        marked = [cell for cell in cells if SEPARATOR.search(_plain(cell))]
        if 2 * len(marked) >= len(cells) and (reading.tokens or not all(", " in cell for cell in marked)):
            raise ChoiceNeeded(f"{shown(marked[0])} may be one state or several; add --split none, or --split lists")
    check_unsplit(cells)
    return False


def check_unsplit(cells: Sequence[str], lines: bool = False) -> None:
    """Refuses a word that looks like a sequence (S-S-U), and a line that looks like one name (Light Rain)."""
    split = {cell: _words(cell) for cell in cells}
    alone = [cell for cell in cells if len(split[cell]) == 1]
    unique = len(set(alone)) == len(alone)
    words = [word for word in dict.fromkeys(alone) if " " not in word and not parse_color(word)]
    words = [word for word in words if not is_figure(word) or (unique and word.isdigit())]
    if 2 * len(words) > len(split) and len(letters := "".join(words)) >= 3 * len(words):
        mark = max("-/>_", key=letters.count)
        marks, repeats = letters.count(mark) / len(words), len(letters) / sum(len(set(word)) for word in words)
        if marks >= 1.5 or repeats >= (1.3 if letters.isupper() else 2) or unique * len(letters) > 3 * len({*letters}):
            advice = f"add --split {shlex.quote(mark if marks >= 1 else 'letters')} if it is, or --split none if not"
            raise ChoiceNeeded(f"{shown(words[0])} may be a whole sequence; {advice}")
    phrases = {cell: words for cell, words in split.items() if len(words) > 1}
    spaced = all(cell.split() == words and len(words) <= 3 for cell, words in phrases.items())
    inner = {word for words in phrases.values() for word in words[1:]}
    if lines and spaced and 0 < len(phrases) < len(cells) and inner.isdisjoint(words[0] for words in phrases.values()):
        raise ChoiceNeeded(f"{shown(min(phrases))} may be one state or several; add --split none, or --split spaces")


def _words(cell: str) -> list[str]:
    text = _plain(cell[:200])
    return [*map(tidy, _separated(text) if SEPARATOR.search(text) else _spaced(text))]


def _cut(text: str, split: str) -> Iterable[str]:
    if split == "letters":
        return "".join(tidy(text).split())
    return [text] if split == "none" else _spaced(text) if split == "spaces" else text.split(split)


def _plain(text: str) -> str:
    """Without the brackets or quotation marks around the list, and with commas for any lesser separator."""
    text = text.strip(_ENDS)
    if text.startswith('"') and text != '""':  # which is how CSV writes the empty cell of a single column
        text = re.sub(r'(?<=[,;\t])""(?=[,;\t]|$)', "", text).strip(_ENDS)
        if text.endswith('"') and '"' not in text[1:-1].replace('""', ""):  # a spreadsheet held the list in one cell
            text = text[1:-1].replace('""', '"').strip(_ENDS)
    if re.fullmatch(r"\[[^\]]*\]|\{[^}]*\}|\([^)]*\)", text):
        text = re.sub(r"\\[rnt]", " ", text[1:-1]).strip(_ENDS)
    if "(" in text:  # the commas of rgb(255, 0, 0) are not separators
        text = _FUNCTION.sub(lambda found: function_hex(found[0]) or found[0], text)
    if SEPARATOR.search(text):
        return text
    return re.sub(" [-–—] ", ",", text) if _DASHED.fullmatch(text) else _LESSER_SEPARATOR.sub(",", text).strip(_ENDS)


def _is_phrase(name: str, known: set[str]) -> bool:
    words = name.split()
    strange = not any(word in known or parse_color(word.rpartition("=")[2]) for word in words)
    return name in PIGMENTS or (strange and len(set(words)) == len(words) <= 6)


def _separated(text: str) -> Iterator[str]:
    if '"' in text and re.search(r'(^|[,;\t]) *"[^",;\t]*[^",;\t ] *[,;\t][^"]*"', text):  # a separator inside quotes
        yield from next(rows_of([text], max(",;\t", key=re.sub(r'"[^"]*"', "", text).count)))[1]
    else:
        for piece in pieces(text, SEPARATOR):
            yield from SEPARATOR.split(piece) if ";" in piece or "\t" in piece else piece.split(",")


def _spaced(text: str) -> Iterator[str]:
    """`sap green` is one word. Words that are each a color, as in `yellow green`, stay apart."""
    for piece in pieces(text, re.compile(r"\s")):
        words = _SPACED_WORD.findall(piece) if re.search('["“]| =|= ', piece) else piece.split()
        parts = {word for word in set(words) if word.lower() in _NAME_PARTS and not parse_color(word)}
        start = 0
        while parts and start < len(words):
            runs = (words[start : start + length] for length in (3, 2))
            run = next((run for run in runs if parts & {*run} and parse_color(" ".join(run))), [words[start]])
            yield " ".join(run)
            start += len(run)
        yield from words[start:] if parts else words
