"""A text file, its lines, rows and cells, and numbers as people write them. A whole column is read one way."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.readers.paths import check_file

Row = tuple[int, list[str]]  # a line number and its cells
COMMENT = re.compile(r'[\s"\ufeff]*(#[\s#]|#$|//|>[A-Za-z]|```|sep=.\W*$)')
LINE_END = re.compile(r"\n|\r(?!\n)")
_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32"
_ENCODINGS = f"{_UNICODE} cp932 euc-jp gb18030 big5 cp949 euc-kr cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256"
_HANGUL = re.compile(r"[\0-\x7f가-힣]*")
_PIECE = 1 << 20  # characters split at a time, so that ten million words are never ten million strings
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_MARKUP = {  # whose own words would be learned as states
    "rich text": re.compile(r"\{\\rtf"),
    "HTML or XML": re.compile(r"\s*<(!doctype|html|\?xml|table)\b", re.IGNORECASE),
    "JSON": re.compile(r'\s*(\[\s*[\[{]|\{\s*"[^"]*"\s*:)'),
}

MISSING = frozenset(("", "na", "n/a", "#n/a", "nan", "null", *"-–—?"))
_DRESSING = re.compile(r"^[$€£¥]|(?<=^[-+])[$€£¥]|(?<=\d) ?([%$€£¥]|°[CF]?|mm|cm|in)$|(?<=\d)[ '’](?=\d{3}(\D|$))")
_WITH_POINT = re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(,\d{3})+|(?=\.\d))(\.\d*)?([eE][-+]?\d{1,3})?")
_SWAPPED = str.maketrans(".,", ",.")
_MOST_SPELLINGS = 20_000
_HEX_COST = 0.04  # many more hex codes are let in, since those are merged into a palette


class ChoiceNeeded(PainterError):
    """The text can be read in more than one way. The message names the option that settles it."""


@dataclass(frozen=True, eq=False)
class Text:
    content: str
    encoding: str | None = None  # None for Unicode, about which there is no doubt
    passed: dict[str, list[int]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def pass_over(self, lines: Iterable[int], what: str) -> None:
        self.passed.setdefault(what, []).extend(lines)

    def account(self, found: str) -> str:
        """As in `1,461 rows, 3 states; passed over line 1 as a title`."""
        said = [found]
        for what, (*earlier, last) in ((what, lines) for what, lines in self.passed.items() if lines):
            more = f"{len(earlier) - 3:,} more up to " * (len(earlier) > 3)
            where = f"lines {', '.join(map(str, earlier[:3]))} and {more}{last}" if earlier else f"line {last}"
            said.append(f"passed over {where} as {what}")
        return "; ".join([*said, *self.remarks, *[f"decoded as {self.encoding}"] * bool(self.encoding)])


def read_text(path: Path, encoding: str | None = None) -> Text:
    import chardet

    check_file(path, limits.TEXT_BYTES, "a text file")
    raw, known = re.sub(rb"\x1b\[[\d;]*m", b"", path.read_bytes()), _ENCODINGS.split()  # without a terminal's colors
    encoding = encoding or chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=known)["encoding"]
    if encoding is None:
        raise PainterError("it is neither a picture nor text; save a spreadsheet as CSV, or name its --encoding")
    try:
        content = raw.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise ChoiceNeeded(f"it is not text in {encoding}; name its encoding with --encoding") from None
    if encoding == "GB18030" and _HANGUL.fullmatch(raw.decode("cp949", "replace")):  # a few words fit both
        raise ChoiceNeeded("it may be Korean or Chinese; add --encoding cp949 or --encoding gbk")
    if "\0" in content:
        raise ChoiceNeeded(f"read as {encoding}, it holds NUL characters; remove them, or name its --encoding")
    for kind, opening in _MARKUP.items():
        if opening.match(content):
            raise PainterError(f"it is {kind}; save it as plain text or CSV, with one painting a line")
    return Text(content, None if encoding.lower().startswith(("utf", "ascii")) else encoding)


def pieces(text: str, boundary: re.Pattern[str]) -> Iterator[str]:
    """The text in parts of about a megabyte, cut at boundaries, which are left out."""
    start = 0
    while cut := boundary.search(text, start + _PIECE):
        yield text[start : cut.start()]
        start = cut.end()
    yield text[start:]


def lines_of(text: str) -> Iterator[str]:
    parts = (piece.removesuffix("\r").replace("\r\n", "\n").replace("\r", "\n") for piece in pieces(text, LINE_END))
    return chain.from_iterable(part.split("\n") for part in parts)


def rows_of(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """A quoted cell may span lines, unless it runs to the end of the text or swallows a whole row."""
    ended = chain((line + "\n" for line in lines), ["\0"])
    reader, line = csv.reader(ended, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for row in reader:
            if reader.line_num > line:
                swallowed = (part.count(delimiter) + 1 for cell in row for part in cell.split("\n")[1:])
                if row[-1].endswith("\0") or (delimiter != " " and 1 < len(row) in swallowed):
                    raise csv.Error
            elif row == ["\0"]:
                return
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise PainterError(f"line {line}: a quotation mark is left open, or a cell is far too long") from None


def tidy(cell: str) -> str:
    """A cell without the spaces and invisible marks that typing and pasting leave."""
    return " ".join((cell if cell.isascii() else unicodedata.normalize("NFC", cell).translate(_INVISIBLE)).split())


def folded(name: str) -> str:
    """The same for a name in any letter case or width, with or without a closing period."""
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".") or name


def shown(word: str) -> str:
    """A user's word, as a message quotes it."""
    return repr(word if len(word) <= 40 else word[:37] + "...")


class CellError(PainterError):
    """The cell at `place` cannot be read. Whoever knows its line says where it is."""

    def __init__(self, place: int, cell: str, fault: str) -> None:
        super().__init__(f"{shown(tidy(cell))} {fault}")
        self.place = place


class Lexicon(dict[str, int]):
    """Numbers each different word as it is met, so that it is checked once however often it occurs."""

    def __init__(self, states: bool = True) -> None:
        """If the words are `states`, far too many of them are refused before the rest of the file is read."""
        super().__init__()
        self.room = _MOST_SPELLINGS if states else math.inf

    def __missing__(self, word: str) -> int:
        self.room -= _HEX_COST if "#" in word else 1
        if self.room < 0:
            advice = f"the limit is {limits.COLORS} states, and --bins turns a column of numbers into a few"
            raise ChoiceNeeded(f"it has thousands of different values, such as {shown(tidy(word))}; {advice}")
        self[word] = code = len(self)
        return code

    def codes(self, words: Iterable[str]) -> Array:
        return np.fromiter(map(self.__getitem__, words), np.int32)


@dataclass(frozen=True, eq=False)
class Column:
    cells: list[str]  # the different ones
    codes: Array  # each row's place among them
    lines: Array  # and its line number

    @contextmanager
    def located(self) -> Iterator[None]:
        """A cell that cannot be read is reported with its line."""
        try:
            yield
        except CellError as error:
            kind = ChoiceNeeded if "--" in str(error) else PainterError
            raise kind(f"line {self.lines[np.argmax(self.codes == error.place)]}: {error}") from None


def _bare(cell: str) -> str:
    return _DRESSING.sub("", unicodedata.normalize("NFKC", tidy(cell)).replace("−", "-").lstrip("'"))


def _number(text: str) -> float | None:
    return float(text.replace(",", "")) if _WITH_POINT.fullmatch(text) else None


def is_missing(cell: str) -> bool:
    return tidy(cell).casefold() in MISSING


def is_number(cell: str) -> bool:
    text = _bare(cell)
    return _number(text) is not None or _number(text.translate(_SWAPPED)) is not None


def numbers_of(cells: Sequence[str]) -> Array:
    """NaN where a cell is empty. The decimal mark is the one that every cell can have."""
    with suppress(ValueError):
        if np.isfinite(plain := np.array([float(cell or 0) for cell in cells])).all():
            return np.where([bool(cell) for cell in cells], plain, np.nan)
    texts = {place: _bare(cell) for place, cell in enumerate(cells) if not is_missing(cell)}
    points = {place: _number(text) for place, text in texts.items()}
    commas = {place: _number(text.translate(_SWAPPED)) for place, text in texts.items()}
    for place in texts:
        if points[place] is None and commas[place] is None:
            raise CellError(place, cells[place], "is not a number")
    if None in points.values() and None in commas.values():
        place = max(next(place for place in texts if way[place] is None) for way in (points, commas))
        raise CellError(place, cells[place], "has another decimal mark than the numbers before it; use one throughout")
    if None not in points.values() and None not in commas.values():
        for place in (place for place, text in texts.items() if "," in text):
            ways = f"{commas[place]:g} or {points[place]:g}"
            raise CellError(place, cells[place], f"could mean {ways}; write it as one of those")
    chosen = commas if None in points.values() else points
    return np.array([chosen.get(place) for place in range(len(cells))], float)
