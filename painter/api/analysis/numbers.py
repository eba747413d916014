"""How figures are written for people to read."""

import math
from collections.abc import Iterable
from fractions import Fraction

from painter.base.arrays import Array

LONGEST_FRACTION = 15  # characters; a longer one says less than its decimal
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPTS = str.maketrans("0123456789-", "₀₁₂₃₄₅₆₇₈₉₋")
FRACTION_SIGNS = dict(zip(["1/2", "1/3", "2/3", "1/4", "3/4", "1/5", "2/5", "3/5", "4/5"], "½⅓⅔¼¾⅕⅖⅗⅘", strict=True))


def percent(share: float) -> str:
    """Never 0% or 100% for what is merely rare or merely likely."""
    if share <= 0 or share > 1 - 1e-14:
        return f"{abs(share):.0%}"
    if not 0.001 <= share <= 0.999:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}"


def decimal(chance: float) -> str:
    """A probability to three places, or if that would hide it, in scientific form."""
    if chance in (0, 1):
        return f"{chance:.0f}"
    return f"{chance:.3f}" if chance >= 0.0005 else f"{chance:.0e}".replace("e-0", "e-")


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


def chance(value: Fraction | float) -> str:
    return str(value) if isinstance(value, Fraction) else decimal(value)


def signed(difference: float) -> str:
    return f"{difference:+.3f}" if abs(difference) >= 0.0005 else "0"


def eigenvalue(value: Fraction | complex) -> str:
    if isinstance(value, Fraction):
        return str(value).replace("-", "−")
    imaginary = f" {'-' if value.imag < 0 else '+'} {abs(value.imag):.4f}i" if value.imag else ""
    return f"{value.real:z.4f}{imaginary}".replace("-", "−")


def readable(exact: Array | None, rough: Array) -> Array:
    """The Fractions, if there are any and all are short enough to read; or else the floats."""
    return rough if exact is None or any(len(str(value)) > LONGEST_FRACTION for value in exact.flat) else exact


def raised(steps: int) -> str:
    return f"T{str(steps).translate(SUPERSCRIPTS)}"


def unknowns(states: Iterable[str]) -> list[str]:
    """What stands for each state in an equation: its name, unless some name could be taken for a number."""
    states = list(states)
    if not any(state[:1].isdigit() or state[:1] in "+-." for state in states):
        return states
    whole = [state.isascii() and state.removeprefix("-").isdecimal() for state in states]
    return [f"x{s.translate(SUBSCRIPTS)}" if number else f"x({s})" for s, number in zip(states, whole, strict=True)]
