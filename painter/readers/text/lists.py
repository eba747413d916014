"""Splits a typed list of colors or states into words: a line of a sequence file, or a cell that holds a list."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from painter.base.arrays import Array
from painter.color.names import function_hex, parse_color
from painter.color.paints import PIGMENTS
from painter.readers.text.cells import is_figure
from painter.readers.text.lines import SEPARATOR, Lexicon, pieces, rows_of, tidy

_SPACE = re.compile(r"\s")
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|\S+')
_LOOSE_DEFINITION = re.compile(r" ?= ?(?=#)")
_ENDS = ",; \t\xa0\ufeff\x1a"
_ESCAPED_SPACE = re.compile(r"\\[rnt]")
_FUNCTION = re.compile(r"\b(?:rgb|hsl)\([\d.,% ]{5,40}\)", re.IGNORECASE)
_OTHER_SEPARATOR = re.compile(r"--?>|=>|[→|，、；]| > ")
_DASHED = re.compile(r"[^\s–—-]+(?: [-–—] [^\s–—-]+)++")
_PHRASE_WORDS = 6


def split_lists(lists: Sequence[str]) -> tuple[list[str], list[Array]]:
    """The different words, and each list as places among them.

    Commas, semicolons and tabs outrank spaces. A list with none of them is split at spaces, unless the other lists
    show that it is one name, such as Partly Cloudy.
    """
    lists = [_with_commas(_with_hex_codes(_unwrapped(text))) for text in lists]
    lexicon = Lexicon()
    separated = {place: _separated(text, lexicon) for place, text in enumerate(lists) if SEPARATOR.search(text)}
    known = {tidy(cell).strip("\"'").casefold() for cell in lexicon}
    usual = 2 * len(separated) >= len(lists)

    def is_one_name(text: str) -> bool:
        name = tidy(text[:200]).strip("\"'").casefold()
        if name in known or (usual and name in PIGMENTS):
            return True
        words = name.split()
        phrase = usual and len(set(words)) == len(words) <= _PHRASE_WORDS
        return phrase and not any(word in known or parse_color(word.rpartition("=")[2]) for word in words)

    def unseparated(text: str) -> Array:
        return lexicon.codes([text]) if known and is_one_name(text) else _spaced(text, lexicon)

    codes = [separated[place] if place in separated else unseparated(text) for place, text in enumerate(lists)]
    return list(lexicon), codes


def is_list(cell: str) -> bool:
    """Whether a table's cell holds a whole painting. Words that only spaces part must be colors, or repeat."""
    cell = _with_commas(_with_hex_codes(cell[:200].strip()))
    if cell.startswith("[") or SEPARATOR.search(cell):
        return not is_figure(cell)
    words = cell.split()
    colors = len(words) > 1 and all(map(parse_color, words)) and not parse_color(cell)
    return colors or len(words) > max(len(set(words)), 2)


def _unwrapped(text: str) -> str:
    """Without separators at the ends, or the brackets of a Python or JSON list."""
    text = text.strip(_ENDS)
    if text.startswith('"'):
        text = re.sub(r'(?<=[,;\t])""(?=[,;\t]|$)', "", text).strip(_ENDS)
        if text.endswith('"') and '"' not in text[1:-1].replace('""', ""):  # a spreadsheet held the list in one cell
            text = text[1:-1].replace('""', '"').strip(_ENDS)
    if text[:1] + text[-1:] in ("[]", "{}", "()"):
        return _ESCAPED_SPACE.sub(" ", text[1:-1]).strip(_ENDS)
    return text


def _with_hex_codes(text: str) -> str:
    """The commas of `rgb(255, 0, 0)` are not separators."""
    return _FUNCTION.sub(lambda found: function_hex(found[0]) or found[0], text) if "(" in text else text


def _with_commas(text: str) -> str:
    """Arrows, bars and dashes separate the words of a list that has nothing better."""
    if SEPARATOR.search(text):
        return text
    if _DASHED.fullmatch(text):
        return re.sub(" [-–—] ", ",", text)
    return _OTHER_SEPARATOR.sub(",", text).strip(_ENDS)


def _separated(text: str, lexicon: Lexicon) -> Array:
    if '"' in text and re.search(r'(^|[,;\t]) *"[^",;\t]*[^",;\t ] *[,;\t]', text):  # a separator inside quotes
        delimiter = max(",;\t", key=re.sub(r'"[^"]*"', "", text).count)
        return lexicon.codes(next(rows_of([text], delimiter))[1])
    only = [mark for mark in ",;\t" if mark in text]
    parts = (piece.split(only[0]) if len(only) == 1 else SEPARATOR.split(piece) for piece, _ in pieces(text, SEPARATOR))
    return _joined([lexicon.codes(part) for part in parts])


def _spaced(text: str, lexicon: Lexicon) -> Array:
    if "=" in text:
        text = _LOOSE_DEFINITION.sub("=", text)
    split = _QUOTED.findall if '"' in text or "“" in text else str.split
    return _joined([lexicon.codes(_with_long_names(split(piece))) for piece, _ in pieces(text, _SPACE)])


def _joined(parts: list[Array]) -> Array:
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


@cache
def _name_parts() -> frozenset[str]:
    """Words that are no color alone, but are part of a color's name."""
    parts = {part for name in PIGMENTS for part in name.split()} | {"dark", "deep", "pale", "sky", "hot", "forest"}
    return frozenset(part for part in parts if parse_color(part) is None)


def _with_long_names(words: list[str]) -> list[str]:
    """Joins `sap green` into one word. Words that are each a color, as in `yellow green`, stay apart."""
    parts = _name_parts()
    if parts.isdisjoint(map(str.lower, set(words))):
        return words
    joined, start = [], 0
    while start < len(words):
        runs = (words[start : start + length] for length in (3, 2))
        names = (run for run in runs if not parts.isdisjoint(map(str.lower, run)) and parse_color(" ".join(run)))
        run = next(names, words[start : start + 1])
        joined.append(" ".join(run))
        start += len(run)
    return joined
