"""A matrix, or any table of figures, as CSV that a spreadsheet opens safely, or as a LaTeX array for math mode."""

import csv
import io
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from painter.base.spreadsheet import guarded
from painter.store.atomic import replacing

Rows = Sequence[Sequence[object]]
TABLE_SUFFIXES = ".csv", ".tex"
CORNER = "from\\to"
SPECIAL = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": "$<$", ">": "$>$"}
    | {"|": "$|$"}
    | {raised: f"$^{digit}$" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
)


def write_table(rows: Rows, path: str | Path, force: bool) -> None:
    """Without the mark that opens the CSV, Excel would misread accents."""
    text = latex_text(rows) if Path(path).suffix.lower() == ".tex" else "\ufeff" + csv_text(rows)
    with replacing(path, force) as file:
        file.write(text.encode())


def csv_text(rows: Rows, delimiter: str = ",") -> str:
    """Floats keep every digit, and None is an empty cell."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would read the fraction 1/2 as a date, so it gets the decimal."""
    return guarded(cell) if isinstance(cell, str) else float(cell) if isinstance(cell, Fraction) else cell


def latex_text(table: Rows) -> str:
    """The first row and the first column are ruled off. Fractions stay exact, and floats keep four digits."""
    header, *rows = (" & ".join(map(_latex, row)) + r" \\" for row in table if row)
    columns = "c" * (max(map(len, table)) - 1)
    return "\n".join([rf"\begin{{array}}{{r|{columns}}}", rf"{header} \hline", *rows, r"\end{array}", ""])


def _latex(cell: object) -> str:
    if cell in (None, CORNER) or cell != cell:
        return ""
    if isinstance(cell, str):
        return rf"\text{{{cell.translate(SPECIAL)}}}"
    if isinstance(cell, Fraction) and cell.denominator > 1:
        return "-" * (cell < 0) + rf"\tfrac{{{abs(cell.numerator)}}}{{{cell.denominator}}}"
    if not isinstance(cell, float):
        return str(cell)
    digits, _, exponent = f"{cell:.4g}".replace("inf", r"\infty").partition("e")
    return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
