"""Writes a table of figures as a LaTeX array, for use in math mode with amsmath."""

import math
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from painter.export.matrix_csv import CORNER
from painter.store.atomic import replacing

SPECIAL = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": "$<$", ">": "$>$"}
    | {"|": "$|$"}
    | {raised: f"$^{digit}$" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
)


def latex_text(table: Sequence[Sequence[object]]) -> str:
    """The first row and the first column are ruled off. Fractions stay exact, and floats keep four digits."""
    header, *rows = (" & ".join(map(_cell, row)) + r" \\" for row in table if row)
    columns = "c" * (max(map(len, table)) - 1)
    return "\n".join([rf"\begin{{array}}{{r|{columns}}}", rf"{header} \hline", *rows, r"\end{array}", ""])


def write_latex(table: Sequence[Sequence[object]], path: str | Path, force: bool = False) -> None:
    with replacing(path, force) as file:
        file.write(latex_text(table).encode())


def _cell(cell: object) -> str:
    if cell is None or cell == CORNER:
        return ""
    if isinstance(cell, Fraction):
        sign = "-" * (cell < 0)
        return rf"{sign}\tfrac{{{abs(cell.numerator)}}}{{{cell.denominator}}}" if cell.denominator > 1 else str(cell)
    if not isinstance(cell, float):
        return rf"\text{{{cell.translate(SPECIAL)}}}" if isinstance(cell, str) else str(cell)
    if not math.isfinite(cell):
        return "" if math.isnan(cell) else r"\infty"
    digits, _, exponent = f"{cell:.4g}".partition("e")
    return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
