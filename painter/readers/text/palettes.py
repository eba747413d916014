"""Reads a palette in the `.gpl` format of GIMP, Krita and Inkscape."""

import re
from pathlib import Path

from painter.base import limits
from painter.base.errors import PainterError
from painter.readers.paths import naming
from painter.readers.text.lines import lines_of, read_text, shown, tidy

SIGNATURE = "GIMP Palette"
_NO_COLOR = re.compile(r"$|#|```|(Name|Columns|Channels):")
_COLOR = re.compile(r"([0-9]{1,3}) ([0-9]{1,3}) ([0-9]{1,3})(?: |$)")


def read_palette(path: str | Path, encoding: str | None = None) -> tuple[str, ...]:
    """The different colors as `#rrggbb`, in the file's order."""
    with naming(Path(path)):
        lines = enumerate(map(tidy, lines_of(read_text(Path(path), encoding).content)), 1)
        said = ((number, line) for number, line in lines if not _NO_COLOR.match(line))
        if next(said, (0, ""))[1] != SIGNATURE:
            raise PainterError(f"it is not a GIMP palette, whose first line is {SIGNATURE!r}")
        colors: dict[str, None] = {}
        for number, line in said:
            if not (found := _COLOR.match(line)) or max(map(int, found.groups())) > 255:
                raise PainterError(f"line {number}: {shown(line)} is not red, green and blue, each from 0 to 255")
            colors["#" + bytes(map(int, found.groups())).hex()] = None
            limits.check(len(colors), limits.COLORS, "colors")
        if not colors:
            raise PainterError("the palette holds no colors")
    return tuple(colors)
