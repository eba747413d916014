"""A text file, its lines and CSV rows, and the account of which lines were passed over."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from painter.base import limits
from painter.base.errors import PainterError
from painter.readers.paths import check_file

Row = tuple[int, list[str]]  # a line number and its cells
COMMENT = re.compile(r'[\s"\ufeff]*(#[\s#]|#$|//|>[A-Za-z]|```|sep=.\W*$)')
LINE_END = re.compile(r"\n|\r(?!\n)")
_ASIAN = ("cp932", "euc-jp", "gb18030", "big5", "cp949", "euc-kr")
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *_ASIAN)
_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256")
_HANGUL = re.compile(r"[\0-\x7f가-힣]*")
_PIECE = 1 << 20  # characters split at a time, so that ten million words are never ten million strings
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_MARKUP = {  # whose own words would be learned as states
    "rich text": re.compile(r"\{\\rtf"),
    "HTML or XML": re.compile(r"\s*<(!doctype|html|\?xml|table)\b", re.IGNORECASE),
    "JSON": re.compile(r'\s*(\[\s*[\[{]|\{\s*"[^"]*"\s*:)'),
}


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
    raw, known = path.read_bytes(), _ENCODINGS + _CODE_PAGES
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
