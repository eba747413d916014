"""The lines of a text file, and the words on a line."""

import csv
import logging
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.readers.paths import check_file

logging.getLogger("bs4").addHandler(logging.NullHandler())  # what it would warn of is raised as an error

_PIECE = 1 << 20  # characters split at a time, so that ten million words are never ten million strings
_MOST_SPELLINGS = 20_000
_HEX_COST = 0.04  # many more hex codes are let in, since those are merged into a palette
_LINE_END = re.compile(r"\n|\r(?!\n)")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_MARKUP = {  # whose own words would be learned as states
    "rich text": re.compile(r"\{\\rtf"),
    "HTML or XML": re.compile(r"\s*<(!doctype|html|\?xml|table)\b", re.IGNORECASE),
    "JSON": re.compile(r'\s*(\[\s*[\[{]|\{\s*"[^"]*"\s*:)'),
}
SEPARATOR = re.compile(r"[,;](?: *\t)?|\t(?: *[,;])?")


def read_text(path: Path) -> str:
    from bs4.dammit import UnicodeDammit

    check_file(path, limits.TEXT_BYTES, "a text file")
    decoded = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text or (text and decoded.contains_replacement_characters):
        raise PainterError("it is neither a picture nor text; save a spreadsheet as CSV, in UTF-8")
    for kind, opening in _MARKUP.items():
        if opening.match(text):
            raise PainterError(f"it is {kind}; save it as plain text or CSV, with one painting a line")
    return text


def pieces(text: str, boundary: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """The text in parts of about a megabyte, each with the boundary that ends it."""
    start = 0
    while cut := boundary.search(text, start + _PIECE):
        yield text[start : cut.start()], cut[0]
        start = cut.end()
    yield text[start:], ""


def lines_of(text: str) -> Iterator[str]:
    for piece, end in pieces(text, _LINE_END):
        yield from (piece + end).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")


def tidy(cell: str) -> str:
    """A cell without the spaces and invisible marks that typing and pasting leave."""
    return " ".join((cell if cell.isascii() else unicodedata.normalize("NFC", cell).translate(_INVISIBLE)).split())


def folded(name: str) -> str:
    """The same for a name in any letter case or width, with or without a closing period."""
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".") or name


def rows_of(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each CSV row, with its line number."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield reader.line_num, row
    except csv.Error:
        raise PainterError(f"line {reader.line_num}: a cell is too long; is a quotation mark left open?") from None


def shown(word: str) -> str:
    """A user's word, as a message quotes it."""
    return repr(word if len(word) <= 40 else word[:37] + "...")


class Lexicon(dict[str, int]):
    """Numbers each different word as it is met, so that it is checked once however often it occurs."""

    def __init__(self, states: bool = True) -> None:
        """If the words are `states`, far too many of them are refused before the rest of the file is read."""
        super().__init__()
        self.room = _MOST_SPELLINGS if states else math.inf

    def __missing__(self, word: str) -> int:
        self.room -= _HEX_COST if "#" in word else 1
        if self.room < 0:
            raise PainterError(
                f"it has thousands of different values, such as {shown(tidy(word))}, past the limit of "
                f"{limits.COLORS} states; --bins turns a column of numbers into a few"
            )
        self[word] = code = len(self)
        return code

    def codes(self, words: list[str]) -> Array:
        return np.fromiter(map(self.__getitem__, words), np.int32, len(words))
