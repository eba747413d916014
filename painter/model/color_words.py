"""Checks the colors that a recipe names. NumPy is imported only if it names some."""

import re
from os import PathLike
from typing import Any

from painter.base import limits
from painter.model.checks import words_in

_BARE_HEX = re.compile(r"[0-9a-f]{6}")
_BETWEEN = re.compile(r"[,;\n]|[\s-](?=#)|(?<=[0-9a-f]{6})[\s-]+(?=[0-9a-f]{6}\b)", re.IGNORECASE)


def checked_colors(text: Any, name: str = "colors") -> tuple[str, ...]:
    """From a list of names and hex codes, or one text with commas or dashes between them. Each color comes once."""
    parts = [" ".join(part.lower().strip(" -").split()) for part in _BETWEEN.split(",".join(words_in(text, name)))]
    colors = tuple(dict.fromkeys("#" + part if _BARE_HEX.fullmatch(part) else part for part in parts if part))
    limits.check(len(colors), limits.PALETTE_COLORS, "colors")
    if not colors:
        return ()
    from painter.color.names import rgb_of

    different: dict[bytes, str] = {}
    for color in colors:
        different.setdefault(rgb_of(color).tobytes(), color)
    return tuple(different.values())


def names_a_file(palette: Any) -> bool:
    return isinstance(palette, PathLike) or (isinstance(palette, str) and "." in palette)
