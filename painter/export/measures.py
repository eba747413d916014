"""Sizes, papers and lengths as people type them, and the shapes that they have. Imports no NumPy."""

import math
import re
from contextlib import suppress
from typing import Any

from painter.base import limits
from painter.base.errors import PainterError, require
from painter.model.page import Point, Size

DEFAULT_PIXELS = 2048 * 1536
REPLAY_PIXELS = 960 * 720
SHAPE_TOLERANCE = 0.005  # A5 is 0.3% from the other A papers, as its sides are rounded to millimeters
PER_INCH = {"mm": 25.4, "cm": 2.54, "in": 1.0}
NUMBER = r"(\d{1,9}(?:[.,]\d*)?|[.,]\d+)"
UNIT = r"\s*(mm|cm|in)(?:ch|ches)?"
TIMES = r"\s*[x×*]\s*"
A_SIDES_MM = (1189, 841, 594, 420, 297, 210, 148, 105)
PAPERS = {f"A{n}": (A_SIDES_MM[n + 1] / 25.4, A_SIDES_MM[n] / 25.4) for n in range(7)}  # upright, in inches
PAPERS |= {"Letter": (8.5, 11), "Legal": (8.5, 14), "Tabloid": (11, 17)}


def parse_size(size: Any) -> Size | int:
    """`2048x1536` or the longer side alone, as text or as numbers."""
    if isinstance(size, str):
        if not (found := re.fullmatch(rf"(\d{{1,9}})(?:{TIMES}(\d{{1,9}}))?\s*(?:px)?", size.strip().lower())):
            raise PainterError(f"a size is a width and a height in pixels, such as 2048x1536, not {size!r}")
        size = (int(found[1]), int(found[2])) if found[2] else int(found[1])
    return checked_size((size, size))[0] if isinstance(size, int) else checked_size(size)


def checked_size(size: Any, what: str = "a picture", most: int = limits.SIDE_PIXELS) -> Size:
    whole = isinstance(size, tuple | list) and [hasattr(side, "__index__") for side in size] == [True, True]
    require(whole, f"a size is a width and a height in whole pixels, not {size!r}")
    fault = f"each side of {what} must be from 1 to {most:,} pixels, not {size[0]}x{size[1]}"
    require(1 <= min(size) <= max(size) <= most, fault)
    return int(size[0]), int(size[1])


def parse_paper(text: str, wide: bool) -> Point:
    """In inches: `A3`, which turns for a `wide` painting; `A3-portrait` or `A3-landscape`; `30x40cm` or `8x10in`."""
    words = str(text).strip().lower()
    if custom := re.fullmatch(rf"{NUMBER}{TIMES}{NUMBER}{UNIT}", words):
        return _inches(custom[1], custom[3]), _inches(custom[2], custom[3])
    for name, sides in PAPERS.items():
        if named := re.fullmatch(rf"{name.lower()}(?:[ -](portrait|landscape))?", words):
            return sides[::-1] if named[1] == "landscape" or (wide and not named[1]) else sides
    raise PainterError(f"there is no paper {text!r}; use {', '.join(PAPERS)}, or a size such as 30x40cm or 8x10in")


def parse_length(text: str | None, what: str) -> float:
    """`2cm`, `3mm`, `0.5in` or `1/8in`, in inches. Only zero needs no unit."""
    words = str(text).strip().lower().replace('"', "in")
    if text is None or re.fullmatch(r"0+(?:[.,]0*)?", words):
        return 0.0
    if found := re.fullmatch(rf"{NUMBER}(?:/([1-9]\d?))?{UNIT}", words):
        return _inches(found[1], found[3]) / int(found[2] or 1)
    raise PainterError(f"{what} is a length with its unit, such as 2cm, 3mm or 0.5in, not {text!r}")


def parse_point(point: Point | str) -> Point:
    """`0.3,0.5`: shares of the painting's width and height."""
    with suppress(TypeError, ValueError):
        x, y = map(float, point.split(",") if isinstance(point, str) else point)
        if 0 <= x <= 1 and 0 <= y <= 1:
            return x, y
    raise PainterError(f"the middle of a crop is two shares from 0 to 1, across and down, as in 0.3,0.5, not {point!r}")


def _inches(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) / PER_INCH[unit]


def size_with_longer_side(aspect: float, side: int) -> Size:
    return max(1, round(side * min(aspect, 1))), max(1, round(side / max(aspect, 1)))


def default_size(aspect: float, pixels: int = DEFAULT_PIXELS) -> Size:
    height = max(1, round(math.sqrt(pixels / aspect)))
    return max(1, round(height * aspect)), height


def same_shape(size: Size, aspect: float) -> bool:
    """Whether a size has this shape, apart from rounding to whole pixels or millimeters."""
    width, height = size
    return abs(width - height * aspect) <= max((1 + aspect) / 2, SHAPE_TOLERANCE * width)


def shape_of(size: Size) -> float:
    """The shape to compose at for a size: the simplest that it has, so that sizes of one shape agree on it."""
    short, long = sorted(size)
    ratios = [round(long / short * down) / down for down in range(1, 101)]
    ratios.insert(4, math.sqrt(2))  # the A papers
    ratio = min(next(ratio for ratio in ratios if same_shape((long, short), ratio)), limits.ASPECT)
    return ratio if size[0] >= size[1] else 1 / ratio
