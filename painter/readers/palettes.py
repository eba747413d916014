"""Reads a palette: a GIMP file, a list of hex codes, or a picture of swatches."""

import re
from pathlib import Path

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.color.clusters import packed
from painter.color.names import rgb_of
from painter.color.oklab import to_hex
from painter.model.recipe import checked_colors
from painter.readers.paths import check_file, is_picture, naming, path_of
from painter.readers.pictures.decoding import read_picture
from painter.readers.pictures.margins import sides_of
from painter.readers.text.cells import read_text, shown, tidy

_ACCEPTED = "a palette is a .gpl file, a .hex file with a code on each line, or a picture of swatches"
_NO_COLOR = re.compile(r"$|GIMP Palette|[#;]|//|```|(Name|Columns|Channels):")
_LEVELS = re.compile(r"([01]?\d?\d|2[0-4]\d|25[0-5]) " * 3 + r"(0 )?", re.ASCII)
_CODES = re.compile(r"#?[0-9a-f]{6}|#[0-9a-f]{3}\b", re.IGNORECASE)
_SWATCH = 0.05  # as a share of the usual one's area; anything smaller is a label, or a blend along an edge
_NOISE = 2  # levels


def read_palette(path: str | Path) -> tuple[str, ...]:
    """The different colors as `#rrggbb`, in the file's order. Clear ones are left out."""
    with naming(path := path_of(path)):
        colors = tuple(dict.fromkeys(map(to_hex, _swatches(path) if is_picture(path) else _listed(path))))
        limits.check(len(colors), limits.PALETTE_COLORS, "colors")
        require(colors, "the palette holds no colors")
    return colors


def _listed(path: Path) -> list[Array]:
    check_file(path, limits.MATRIX_BYTES, "a palette")
    try:
        text = read_text(path)
    except PainterError:
        raise PainterError(_ACCEPTED) from None
    gimp, colors = "GIMP Palette" in text.content[:200], []
    for number, line in enumerate(map(tidy, text.lines()), 1):
        if not gimp and _CODES.match(line):
            colors += [rgb_of(color) for color in checked_colors(line)]
        elif gimp and (found := _LEVELS.match(line + " ")):
            colors += [] if found[4] and "RGBA" in text.content[:200] else [np.array(found.groups()[:3], np.uint8)]
        elif not _NO_COLOR.match(line):
            fault = "red, green and blue, each from 0 to 255" if gimp else f"a code such as ffaa00; {_ACCEPTED}"
            raise PainterError(f"line {number}: {shown(line)} is not {fault}")
    return colors


def _swatches(path: Path) -> list[Array]:
    picture = read_picture(path, trim=False)
    codes, painted = packed(picture.pixels), picture.opaque
    if painted is None:  # one color all the way around is the page
        around = np.concatenate(sides_of(codes))
        page = np.median(around)
        painted = (codes != page) | ((around == page).mean() < 0.9) | (codes == page).all()
    rgb = picture.pixels[painted].astype(int)
    _, first, which, areas = np.unique(codes[painted], return_index=True, return_inverse=True, return_counts=True)
    large = rgb[np.sort(first[areas >= _SWATCH * np.median(areas[which])])]
    require(len(large) <= limits.PALETTE_COLORS, f"it shows no swatches of even color; {_ACCEPTED}")
    return [color for at, color in enumerate(large) if (np.abs(large[:at] - color).max(1) > _NOISE).all()]
