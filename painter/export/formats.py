"""The registry of export formats. The commands and the dialog are built from it. Imports no NumPy.

A new format is a function `write(file, job)`, and one line in `FORMATS`.
"""

import math
from pathlib import Path

from painter.base.errors import PainterError
from painter.model.checks import Checked


class FormatOption(Checked):
    """A switch that only some formats have. It is off by default, and is the field of `Export` that has its name."""

    name: str
    label: str
    help: str
    implied: bool = False  # whether the formats without this switch already behave as if it were on


TRANSPARENT = FormatOption("transparent", "Transparent ground", "Leave out the ground.")
MARKS = FormatOption("marks", "Crop marks", "Add an edge outside the page, with marks that show where to cut.")
PLAIN = FormatOption(
    "plain", "Pixels only", "Leave the recipe and the strokes out of a PNG, so that it cannot be reopened.", True
)
FORMAT_OPTIONS = MARKS, TRANSPARENT, PLAIN


class Format(Checked):
    name: str
    label: str
    suffixes: tuple[str, ...]
    writer: str  # the module and function within this package, imported when first used
    options: tuple[FormatOption, ...] = ()
    animated: bool = False  # an animation is not printed, so it has no panels and no bleed
    multipage: bool = False  # whether its writer takes a job for each panel, and puts them all in one file
    has_inches: bool = True  # whether it records a size on paper
    longest_inches: float = math.inf  # of a page's side
    medium: str | None = None  # the one that it always looks like, if any


PNG = Format("PNG", "PNG", (".png",), "raster:write_png", FORMAT_OPTIONS)
FORMATS = (
    PNG,
    Format("JPEG", "JPEG", (".jpg", ".jpeg"), "raster:write_jpeg", (MARKS,)),
    Format("TIFF", "TIFF", (".tif", ".tiff"), "raster:write_tiff", (MARKS, TRANSPARENT)),
    Format("PDF", "PDF for printing", (".pdf",), "pdf:write", (MARKS,), multipage=True, longest_inches=200),
    Format("OpenRaster", "OpenRaster, in layers", (".ora",), "openraster:write", (MARKS,)),
    Format("SVG", "SVG, flat paths", (".svg",), "svg:write", (MARKS, TRANSPARENT), medium="flat"),
    Format("JSON", "JSON, the strokes", (".json",), "strokes_json:write", (TRANSPARENT,), has_inches=False),
    Format("WebP", "WebP replay", (".webp",), "animation:write_webp", animated=True, has_inches=False),
    Format("GIF", "GIF replay", (".gif",), "animation:write_gif", animated=True, has_inches=False),
)
SUFFIXES = ", ".join(known.suffixes[0] for known in FORMATS)


def format_of(path: str | Path) -> Format:
    for known in FORMATS:
        if Path(path).suffix.lower() in known.suffixes:
            return known
    raise PainterError(f"cannot tell a format from the name {path}; end it with one of {SUFFIXES}")
