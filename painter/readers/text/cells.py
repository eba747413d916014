"""A text file, its lines and cells, and numbers as people write them."""

import io
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import chain, count
from pathlib import Path

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.readers.paths import check_file

Row = tuple[int, list]  # a line number, and the line's cells or words
HEAD = 300  # the first lines, which tell how a file is laid out
DELIMITERS = "\t;|, "
COMMENT = re.compile(r'[\s"]*(#[\s#]|#$|//|>[A-Za-z]|```|sep=.\W*$)')
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", *"-–—?"}
_ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 "
    "cp932 euc-jp gb18030 big5 cp949 euc-kr cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256"
)
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
_MARKUP = {  # whose own words would be learned as states
    "rich text": r"\{\\rtf",
    "HTML or XML": r"(?i)\s*<(!doctype|html|\?xml|table)\b",
    "JSON": r'\s*(\[\s*[\[{]|\{\s*"[^"]*"\s*:)',
}
_DRESSING = re.compile(r"^'|[$€£¥]|(?<=\d) ?(%|°[cf]?|mm|cm|in)$|(?<=\d)[ '’](?=\d{3}(\D|$))")
_WITH_POINT = re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(,\d{3})+(?!e)|(?=\.\d))(\.\d*)?([eE][-+]?\d{1,3})?")
_SWAPPED = str.maketrans(".,", ",.")


class ChoiceNeeded(PainterError):
    """The text can be read in more than one way. The message names the option that settles it."""


class Text:
    """A file's content, with notes on what is passed over as it is read."""

    def __init__(self, content: str, encoding: str | None = None) -> None:
        self.content, self.encoding = content, encoding  # None for Unicode, about which there is no doubt
        self.passed = defaultdict[str, set[int]](set)
        self.remarks = [f"decoded as {encoding}"] if encoding else []

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(piece.split("\n") for piece in pieces(self.content, "\n"))

    def account(self, found: str) -> str:
        """As in `1,461 rows, 3 states; passed over line 1 as a title`."""
        passed = (f"passed over {_listed(*sorted(lines))} as {what}" for what, lines in self.passed.items() if lines)
        return "; ".join([found, *passed, *self.remarks])


def _listed(first: int, *others: int) -> str:
    return f"{len(others) + 1:,} lines from {first} to {others[-1]}" if others else f"line {first}"


def read_text(path: Path, encoding: str | None = None) -> Text:
    import chardet

    check_file(path, limits.TEXT_BYTES, "a text file")
    raw = re.sub(rb"\x1b\[[\d;]*m", b"", path.read_bytes())  # without a terminal's colors
    encoding = encoding or chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=_ENCODINGS.split())["encoding"]
    if encoding is None:
        raise PainterError("it is neither a picture nor text; save a spreadsheet as CSV, or name its --encoding")
    try:
        content = unicodedata.normalize("NFC", _UNSEEN.sub("", io.TextIOWrapper(io.BytesIO(raw), encoding).read()))
    except UnicodeError:
        raise ChoiceNeeded(f"it is not text in {encoding}; name its encoding with --encoding") from None
    if encoding == "GB18030" and re.fullmatch(r"[\0-\x7f가-힣]*", raw.decode("cp949", "replace")):
        raise ChoiceNeeded("it may be Korean or Chinese; add --encoding cp949 or --encoding gbk")
    if "\0" in content:
        raise ChoiceNeeded(f"read as {encoding}, it holds NUL characters; remove them, or name its --encoding")
    for kind, opening in _MARKUP.items():
        if re.match(opening, content):
            raise PainterError(f"it is {kind}; save it as plain text or CSV, with one painting a line")
    return Text(content, None if re.match("(?i)utf|ascii", encoding) else encoding)


def pieces(text: str, boundary: str) -> Iterator[str]:
    """The text cut at a boundary about every megabyte, so that ten million words are never ten million strings."""
    start = 0
    while len(text) > start + 2**20 and (cut := re.compile(boundary).search(text, start + 2**20)):
        yield text[start : cut.start()]
        start = cut.end()
    yield text[start:]


def coded(items: Iterable) -> tuple[list, Array]:
    """The different items in the order in which they first come, and each item's place among them."""
    places: dict = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, items), np.int32)
    return list(places), codes


def cells_of(line: str, delimiter: str) -> list[str]:
    """The cells of one line, cut at a pattern, but not within quotation marks."""
    return re.findall(rf'(?s) *("(?:[^"]|"")*+"|.*?) *?(?:{delimiter}|\0)', line + "\0")


@lru_cache(1024)
def tidy(cell: str) -> str:
    """A cell without the spaces and quotation marks that typing and pasting leave."""
    text = " ".join(cell.split())
    return (
        text[1:-1].strip().replace('""', '"') if text[1:] and text[0] + text[-1] in ('""', "''", "“”", "‘’") else text
    )


@lru_cache(1024)
def folded(name: str) -> str:
    """The same for a name in any letter case or width, with or without a closing period."""
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".") or name


def shown(word: str) -> str:
    """A user's word, as a message quotes it."""
    return repr(word if len(word) <= 40 else word[:37] + "...")


class CellError(PainterError):
    """A cell or word cannot be read."""

    def __init__(self, cell: object, fault: str) -> None:
        super().__init__(f"{shown(str(cell))} {fault}")
        self.cell = cell


@contextmanager
def located(rows: Iterable[Row]) -> Iterator[None]:
    """A cell that cannot be read is reported with its line. The rows are gone through only then."""
    try:
        yield
    except CellError as error:
        place = next((f"line {line}: " for line, row in rows if error.cell in row), "")
        raise (ChoiceNeeded if "--" in str(error) else PainterError)(f"{place}{error}") from None


def is_missing(cell: str) -> bool:
    return tidy(cell).casefold() in MISSING


@lru_cache(1024)
def ways_of(cell: str) -> list[float | None]:
    """Its value with a decimal point, and with a decimal comma."""
    text = _DRESSING.sub("", folded(tidy(cell)).replace("−", "-"))
    spellings = text, text.translate(_SWAPPED)
    return [float(each.replace(",", "")) if _WITH_POINT.fullmatch(each) else None for each in spellings]


def is_number(cell: str) -> bool:
    return ways_of(cell) != [None, None]


def numbers_of(cells: list[str]) -> list[float]:
    """NaN where a cell is empty. The decimal mark is the one that every cell can have."""
    with suppress(ValueError):
        if math.inf not in map(abs, plain := [float(cell or "nan") for cell in cells]):
            return plain
    points, commas = zip(*([math.nan] * 2 if is_missing(cell) else ways_of(cell) for cell in cells), strict=True)
    if None in points and None in commas:
        cell = cells[max(points.index(None), commas.index(None))]
        mixed = "has another decimal mark than the numbers before it; use one throughout"
        raise CellError(cell, mixed if is_number(cell) else "is not a number")
    if None not in points + commas:
        for cell, point, comma in zip(cells, points, commas, strict=True):
            if "," in cell:
                raise CellError(cell, f"could mean {comma:g} or {point:g}; write it as one of those")
    return list(commas if None in points else points)
