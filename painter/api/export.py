"""What an export can be asked for: formats, sizes, papers, and how a painting fits them. Imports no NumPy."""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from painter.base import limits
from painter.base.errors import PainterError
from painter.model.page import PRINT_DPI, Page, Size
from painter.store.atomic import check_target

Fit = Literal["border", "crop"]
FITS: tuple[Fit, ...] = get_args(Fit)
DEFAULT_PIXELS = 2048 * 1536
REPLAY_PIXELS = 960 * 720
SHAPE_TOLERANCE = 0.005  # A5 is 0.3% from the other A papers, as its sides are rounded to millimeters
LOWEST_DPI, HIGHEST_DPI = 1, 9600
PER_INCH = {"mm": 25.4, "cm": 2.54, "in": 1.0}
NUMBER = r"(\d{1,9}(?:[.,]\d*)?)"
TIMES = r"\s*[x×*]\s*"


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    transparent: bool = False  # whether it can leave the ground out
    animated: bool = False


FORMATS = (
    Format("PNG", (".png",), transparent=True),
    Format("JPEG", (".jpg", ".jpeg")),
    Format("TIFF", (".tif", ".tiff"), transparent=True),
    Format("SVG", (".svg",), transparent=True),
    Format("JSON", (".json",), transparent=True),
    Format("WebP", (".webp",), animated=True),
    Format("GIF", (".gif",), animated=True),
)


@dataclass(frozen=True)
class Paper:
    width: float  # in inches
    height: float
    turns: bool = False  # whether it turns to lie the same way as the painting

    def pixels(self, dpi: float, aspect: float) -> Size:
        sides = (self.height, self.width) if self.turns and aspect > 1 else (self.width, self.height)
        return round(sides[0] * dpi), round(sides[1] * dpi)


A_SIDES_MM = (1189, 841, 594, 420, 297, 210, 148, 105)
PAPERS = {
    **{f"A{n}": Paper(A_SIDES_MM[n + 1] / 25.4, A_SIDES_MM[n] / 25.4, turns=True) for n in range(7)},
    "Letter": Paper(8.5, 11, turns=True),
    "Legal": Paper(8.5, 14, turns=True),
    "Tabloid": Paper(11, 17, turns=True),
}


def format_of(path: str | Path) -> Format:
    for known in FORMATS:
        if Path(path).suffix.lower() in known.suffixes:
            return known
    suffixes = ", ".join(known.suffixes[0] for known in FORMATS)
    raise PainterError(f"cannot tell a format from the name {path}; end it with one of {suffixes}")


def parse_size(text: str) -> Size:
    found = re.fullmatch(rf"(\d{{1,9}}){TIMES}(\d{{1,9}})\s*(?:px)?", text.strip().lower())
    if not found:
        raise PainterError(f"a size is a width and a height in pixels, such as 2048x1536, not {text!r}")
    return checked_size((int(found[1]), int(found[2])))


def checked_size(size: Size, most: int = limits.SIDE_PIXELS, what: str = "a picture") -> Size:
    if not isinstance(size, tuple | list) or len(size) != 2 or not all(hasattr(side, "__index__") for side in size):
        raise PainterError(f"a size is a width and a height in whole pixels, not {size!r}")
    if not all(1 <= side <= most for side in size):
        raise PainterError(f"each side of {what} must be from 1 to {most:,} pixels, not {size[0]}x{size[1]}")
    return int(size[0]), int(size[1])


def parse_paper(text: str) -> Paper:
    """`A3`, which turns to suit the painting; `A3-portrait` or `A3-landscape`; or `30x40cm`, `8x10in`."""
    words = text.strip().lower()
    if custom := re.fullmatch(rf"{NUMBER}{TIMES}{NUMBER}\s*(mm|cm|in)(?:ch|ches)?", words):
        width, height = (float(side.replace(",", ".")) / PER_INCH[custom[3]] for side in custom.group(1, 2))
        return Paper(width, height)
    for name, paper in PAPERS.items():
        if named := re.fullmatch(rf"{name.lower()}(?:[ -](portrait|landscape))?", words):
            if named[1] == "landscape":
                return Paper(paper.height, paper.width)
            return Paper(paper.width, paper.height, turns=not named[1])
    raise PainterError(f"there is no paper {text!r}; use {', '.join(PAPERS)}, or a size such as 30x40cm or 8x10in")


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


@dataclass(frozen=True)
class Export:
    """The choices of one export, whatever the painting."""

    size: Size | str | None = None
    paper: Paper | str | None = None
    dpi: float | None = None
    fit: Fit = "border"
    transparent: bool = False
    plain: bool = False
    force: bool = False

    def __post_init__(self) -> None:
        if self.size is not None and self.paper is not None:
            raise PainterError("give a size or a paper, not both")
        if self.dpi is not None and not (isinstance(self.dpi, int | float) and LOWEST_DPI <= self.dpi <= HIGHEST_DPI):
            raise PainterError(f"dpi must be from {LOWEST_DPI} to {HIGHEST_DPI:,}, not {self.dpi!r}")
        if self.fit not in FITS:
            raise PainterError(f"fit must be {' or '.join(FITS)}, not {self.fit!r}")
        self.pixels(1.0)

    def pixels(self, aspect: float) -> Size | None:
        """The size asked for, if any, for a painting of this shape."""
        if self.paper is not None:
            paper = parse_paper(self.paper) if isinstance(self.paper, str) else self.paper
            dpi = self.dpi or PRINT_DPI
            return checked_size(paper.pixels(dpi, aspect), what=f"this paper at {dpi:g} DPI")
        if self.size is None:
            return None
        return parse_size(self.size) if isinstance(self.size, str) else checked_size(self.size)

    def check(self, path: str | Path) -> Format:
        """The format that `path` names. Refuses whatever can be known to fail before any painting is done."""
        wanted = format_of(path)
        if self.transparent and not wanted.transparent:
            raise PainterError(f"{path}: {wanted.name} is written with its ground; use PNG, TIFF or SVG for none")
        if wanted.animated and (size := self.pixels(1.0)):
            checked_size(size, limits.REPLAY_SIDE_PIXELS, "an animation")
        check_target(path, self.force)
        return wanted

    def page(self, aspect: float, wanted: Format = FORMATS[0]) -> Page:
        """Lays a canvas of this shape on the picture, centered and never stretched."""
        usual = default_size(aspect, REPLAY_PIXELS if wanted.animated else DEFAULT_PIXELS)
        size = width, height = self.pixels(aspect) or usual
        dpi = self.dpi or (None if self.paper is None else PRINT_DPI)
        painted = size
        if self.fit == "border" and not same_shape(size, aspect):
            painted = max(1, min(width, round(height * aspect))), max(1, min(height, round(width / aspect)))
        shape = painted[0] / painted[1]
        across, down = min(aspect, shape), min(1.0, aspect / shape)
        view = (aspect - across) / 2, (1 - down) / 2, (aspect + across) / 2, (1 + down) / 2
        return Page(size, painted, view, dpi, self.transparent)
