"""How figures are written for people to read."""

import math
from fractions import Fraction
from typing import Any

from painter.base.arrays import Array

LONGEST_FRACTION = 15  # characters; a longer one says less than its decimal
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPTS = str.maketrans("0123456789-", "₀₁₂₃₄₅₆₇₈₉₋")


def percent(share: float) -> str:
    """Never 0% or 100% for what is merely rare or merely likely."""
    if share <= 0 or share > 1 - 1e-14:
        return f"{abs(share):.0%}"
    if not 0.001 <= share <= 0.999:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}"


def chance(value: Fraction | float) -> str:
    """A Fraction as it is. A float has three places, but is never 0 or 1 for what is merely near them."""
    if isinstance(value, Fraction):
        return str(value)
    if value == 0 or value > 1 - 1e-14:
        return f"{value:.0f}"
    return (
        ">0.999"
        if value >= 0.9995
        else f"{value + 1e-14:.3f}"
        if value >= 0.0005
        else f"{value:.0e}".replace("e-0", "e-")
    )


def interval(bounds: Array) -> str:
    return "{1:.{0}f}–{2:.{0}f}".format(2 if bounds[1] >= 0.1 else 3, *bounds)


def amount(value: float) -> str:
    if math.isinf(value):
        return "∞"
    if value >= 1e9 or 0 < value < 0.1:
        return f"{value:.2g}"
    return f"{value:,.0f}" if value >= 100 or abs(value - round(value)) < 1e-9 else f"{value:.{1 + (value < 10)}f}"


def several(count: float, noun: str) -> str:
    return f"{amount(count)} {noun}{'' if amount(count) == '1' else 's'}"


def figure(value: Fraction | float) -> str:
    """A Fraction as it is, and a float to about four digits."""
    if isinstance(value, Fraction):
        return str(value)
    if not math.isfinite(value):
        return "∞"
    return f"{value:,.0f}" if 1_000 <= value < 1e7 else f"{value:.{4 if 0.1 <= value < 1e3 else 3}g}"


def signed(difference: float) -> str:
    return f"{difference:+.3f}" if abs(difference) >= 0.0005 else "0"


def eigenvalue(value: Fraction | complex) -> str:
    """To four places, or as many as it takes to tell its modulus from 1."""
    if isinstance(value, Fraction):
        return str(value).replace("-", "−")
    places = max(4, math.ceil(-math.log10(abs(round(1 - abs(value), 13)) or 1)) + 1)
    imaginary = f" {'-' if value.imag < 0 else '+'} {abs(value.imag):.{places}f}i" if value.imag else ""
    return f"{value.real:z.{places}f}{imaginary}".replace("-", "−")


def readable(exact: Any, rough: Array) -> Array:
    """The Fractions, if there are any and all are short enough to read; or else the floats."""
    return rough if exact is None or max(len(str(value)) for value in exact.flat) > LONGEST_FRACTION else exact


def raised(steps: int) -> str:
    return f"T{str(steps).translate(SUPERSCRIPTS)}"


def is_numeral(state: str) -> bool:
    return state[:1].isdigit() or state[:1] in "+-."


def called(state: str) -> str:
    """A state in a sentence, where a bare number could be taken for a count."""
    return f"state {state}" if is_numeral(state) else state


def unknown(state: str) -> str:
    """What stands for a state in an equation."""
    if state.isascii() and state.removeprefix("-").isdecimal():
        return f"x{state.translate(SUBSCRIPTS)}"
    return f"x({state})" if is_numeral(state) else state
