"""Reads what is typed or pasted by hand: a probability, a row or block of them, or sequences of states."""

import math
import re
import unicodedata
from dataclasses import dataclass

from painter.base.errors import PainterError

_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")
_WRAPPING = re.compile(r"\\(begin|end)\{\w+\}(\{[lcr|]+\})?|\\hline|(np\.)?array(?=\()|[\[\](){}]|\\text")
_ROW_BREAK = re.compile(r"\\\\|[\]})] *, *[\[{(]")
_DECIMAL_COMMA = re.compile(r"\d+,\d+ ?%?")


@dataclass(frozen=True)
class TypedRows:
    """Cells as they were typed, so that a wrong one can be pointed out."""

    cells: list[list[str]]
    names: list[str] | None = None


def probability_of(cell: str) -> float:
    """From 0.25, 0,25, 1/4, ¼ or 25%. An empty cell is 0."""
    if not cell.strip():
        return 0.0
    value = _number(cell)
    if value is None or not 0 <= value <= 1:
        raise PainterError(f"“{cell.strip()}” is not a probability; type one such as 0.25, 1/4 or 25%")
    return value


def _number(cell: str) -> float | None:
    text = unicodedata.normalize("NFKC", cell).strip().replace(",", ".").replace("⁄", "/")
    top, slash, bottom = text.removesuffix("%").partition("/")
    try:
        value = float(top) / (float(bottom) if slash else 1) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        return None
    return value if math.isfinite(value) else None


def rows_of(text: str) -> TypedRows:
    """One cell, a row or a block, as a spreadsheet, Python, R, MATLAB or LaTeX writes it, with any names split off."""
    text = _WRAPPING.sub("", _ROW_BREAK.sub("\n", _LATEX_FRACTION.sub(r"\1/\2", text)))
    lines = [line.rstrip("; ") for line in text.splitlines() if line.strip(" \t,;")]
    if len(lines) == 1:
        if _DECIMAL_COMMA.fullmatch(lines[0].strip()):
            return TypedRows([[lines[0].strip()]])
        parts = [_cells(part) for part in lines[0].split(";")]
        decimal_commas = all(_DECIMAL_COMMA.fullmatch(part.strip()) for part in lines[0].split(";"))
        if len(parts) > 1 and all(len(part) > 1 for part in parts) and not (decimal_commas and _is_one_row(lines[0])):
            return _with_names(parts)
    return _with_names([_cells(line) for line in lines])


def _is_one_row(line: str) -> bool:
    """Tells 0,5;0,5 from the two rows of 0,1;1,0."""
    return any(cell not in ("0", "1") for cell in re.split(r"[,; ]+", line.strip()))


def _cells(line: str) -> list[str]:
    line = re.sub(r" */ *", "/", line).replace(" %", "%")
    for separator in "\t&;":
        if separator in line:
            return [cell.strip(' "') for cell in line.split(separator)]
    words = line.split()
    spaced = len(words) > 1 and all("," not in word or _DECIMAL_COMMA.fullmatch(word) for word in words)
    return [cell.strip(' "') for cell in (words if spaced else line.removesuffix(",").split(","))]


def _with_names(rows: list[list[str]]) -> TypedRows:
    def is_name(cell: str) -> bool:
        return bool(cell) and _number(cell) is None

    if len(rows) < 2:
        return TypedRows(rows)
    top, *rest = rows
    labels = [row[0] for row in rest]
    # A word above one numbered row is a slip of the finger, as in "l 0; 0 1", and not the corner of a table.
    cornered = len(top) == len(rest) or not top[0] or (is_name(top[0]) and (len(rest) > 1 or is_name(labels[0])))
    if cornered and all(labels) and top[-len(rest) :] == labels and all(len(row) > len(rest) for row in rest):
        return TypedRows([row[1:] for row in rest], labels)
    if len(top) == len(rest) and all(map(is_name, top)):
        return TypedRows(rest, top)
    if all(is_name(row[0]) and len(row) > len(rows) for row in rows):
        return TypedRows([row[1:] for row in rows], [row[0] for row in rows])
    return TypedRows(rows)


def names_of(text: str) -> list[str]:
    """Split at commas, semicolons, tabs or arrows; or if there are none, at spaces."""
    parts = re.split(r"[,;\t→]|->", text)
    return [" ".join(part.split()) for part in (parts if len(parts) > 1 else text.split()) if part.strip()]


def sequences_of(text: str) -> list[list[str]]:
    """One sequence a line. A state is spelled as it was at first, whatever its letter case later."""
    spelling: dict[str, str] = {}
    lines = filter(None, map(names_of, text.splitlines()))
    return [[spelling.setdefault(name.casefold(), name) for name in line] for line in lines]
