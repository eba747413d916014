"""The choices of an export, and the pages and files that they give. Imports no NumPy."""

import json
import math
import re
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Literal, get_args

from painter.base import limits
from painter.base.errors import PainterError
from painter.export import measures
from painter.export.formats import FORMAT_OPTIONS, FORMATS, Format, format_of
from painter.export.layout import Sheets, lay_out
from painter.export.measures import Paper, checked_size, parse_length, parse_point
from painter.model.page import PRINT_DPI, SLUG, Page, Point, Size
from painter.store.atomic import check_target

Fit = Literal["border", "crop"]
FITS: tuple[Fit, ...] = get_args(Fit)
LOWEST_DPI, HIGHEST_DPI = 1, 9600
MOST_PANELS = 12  # each way
CENTER = 0.5, 0.5


@dataclass(frozen=True)
class Export:
    """The choices of one export, whatever the painting.

    A `paper`, or a `size` of width and height, is that of each panel after trimming. With neither, or with a `size`
    that is the longer side alone, the painting keeps its shape and the margin is added around it.
    """

    size: Size | int | str | None = None
    paper: Paper | str | None = None
    dpi: float | None = None
    fit: Fit | None = None  # see `crops`
    transparent: bool = False
    plain: bool = False
    force: bool = False
    panels: int | str = 1  # side by side, or a grid of so many across and down, such as "2x2"
    margin: str | None = None
    bleed: str | None = None
    crop_at: Point | str | None = None  # the middle of the crop, as shares of the painting's width and height
    marks: bool = False

    def __post_init__(self) -> None:
        if self.size is not None and self.paper is not None:
            raise PainterError("give a size or a paper, not both")
        if self.dpi is not None and not (isinstance(self.dpi, int | float) and LOWEST_DPI <= self.dpi <= HIGHEST_DPI):
            raise PainterError(f"dpi must be from {LOWEST_DPI} to {HIGHEST_DPI:,}, not {self.dpi!r}")
        if self.fit not in (None, *FITS):
            raise PainterError(f"fit must be {' or '.join(FITS)}, not {self.fit!r}")
        across, down = self.grid
        object.__setattr__(self, "panels", across if down == 1 else f"{across}x{down}")
        if self.crop_at is not None:
            parse_point(self.crop_at, "the middle of a crop")
            if self.fit == "border":
                raise PainterError("a painting with a border is whole, so it has no crop to move")
        self._sheets(1.0, FORMATS[0])

    @property
    def grid(self) -> Size:
        """How many panels lie across, and how many down."""
        given = re.fullmatch(r"(\d{1,9})(?: *[x×] *(\d{1,9}))?", str(self.panels).strip().lower())
        across, down = (int(given[1]), int(given[2] or 1)) if given else (0, 0)
        if not (1 <= across <= MOST_PANELS and 1 <= down <= MOST_PANELS):
            wanted = f"a whole number from 1 to {MOST_PANELS}, or two of them for a grid, as in 2x2"
            raise PainterError(f"panels must be {wanted}, not {self.panels!r}")
        return across, down

    @property
    def crops(self) -> bool:
        """Unless `fit` says, a border is added, but not where it would spoil an even margin, a bleed or panels."""
        if self.fit is not None:
            return self.fit == "crop"
        return self.crop_at is not None or self.panels != 1 or self._margin > 0 or self._bleed > 0

    def to_json(self) -> str:
        """The choices that decide the page and are not at their defaults."""
        chosen = {each.name: value for each in fields(self) if (value := getattr(self, each.name)) != each.default}
        return json.dumps({name: value for name, value in chosen.items() if name != "force"}, default=str)

    def pixels(self, aspect: float) -> Size | None:
        """The size of each trimmed page for a painting of this shape, or None if the page follows the painting."""
        if paper := self._paper:
            size = paper.pixels(self._dpi, aspect * self.grid[1] / self.grid[0])
            return checked_size(size, what=f"this paper at {self._dpi:g} DPI")
        return None if self._size is None or isinstance(self._size, int) else checked_size(self._size)

    def area(self, aspect: float) -> Size:
        """The pixels that a painting has to fill, within the margins and across all the panels."""
        return self._sheets(aspect, FORMATS[0]).area

    def suits(self, aspect: float) -> bool:
        """Whether a painting of this shape needs neither a border nor a crop."""
        return self.pixels(aspect) is None or measures.same_shape(self.area(aspect), aspect)

    def files(self, path: str | Path) -> list[Path]:
        return format_of(path).files(Path(path), math.prod(self.grid))

    def check(self, path: str | Path) -> Format:
        """The format that `path` names. Refuses whatever can be known to fail before any painting is done."""
        wanted = format_of(path)
        for option in FORMAT_OPTIONS:
            if getattr(self, option.name) and not option.implied and option not in wanted.options:
                able = ", ".join(known.name for known in FORMATS if option in known.options)
                raise PainterError(f"{path}: {wanted.name} has no {option.label.lower()}; use one of {able}")
        if wanted.animated and (self.panels != 1 or self._bleed):
            raise PainterError(f"{path}: an animation has no panels and no bleed")
        self._sheets(1.0, wanted)
        for each in self.files(path):
            check_target(each, self.force)
        return wanted

    def pages(self, aspect: float, wanted: Format = FORMATS[0]) -> list[Page]:
        """A page for each panel, row by row."""
        crops = self.crops or self.pixels(aspect) is None  # then only rounding is left to crop
        crop_at = parse_point(self.crop_at or CENTER, "the middle of a crop") if crops else None
        dpi = self._dpi if self.dpi or self._paper or self._bleed or self.marks else None
        paper = self._paper.inches(aspect * self.grid[1] / self.grid[0]) if self._paper else None
        pages = lay_out(self._sheets(aspect, wanted), aspect, crop_at)
        slug, bleed, clear = SLUG * self.marks, self._bleed, self.transparent
        return [
            replace(page, dpi=dpi, paper=paper, bleed=bleed, slug=slug, panels=len(pages), transparent=clear)
            for page in pages
        ]

    def _sheets(self, aspect: float, wanted: Format) -> Sheets:
        margin, bleed = round(self._margin * self._dpi), round(self._bleed * self._dpi)
        if trimmed := self.pixels(aspect):
            inside = trimmed[0] - 2 * margin, trimmed[1] - 2 * margin
            if min(inside) < 1:
                raise PainterError(f"a margin of {self.margin} leaves no room for the painting on this page")
        else:
            width, height = self._painting_size(aspect, wanted)
            inside = max(1, round(width / self.grid[0])), max(1, round(height / self.grid[1]))
        sheets = Sheets(inside, self.grid, margin, bleed, round(SLUG * self.marks * self._dpi))
        checked_size(sheets.size, what="a picture with its margin and bleed")
        if wanted.animated:
            checked_size(sheets.size, limits.REPLAY_SIDE_PIXELS, "an animation")
        if max(sheets.size) / self._dpi > wanted.longest_inches:
            raise PainterError(f"a {wanted.name} page is at most {wanted.longest_inches:g} inches a side")
        return sheets

    def _painting_size(self, aspect: float, wanted: Format) -> Size:
        if isinstance(self._size, int):
            checked_size((self._size, self._size))
            return measures.size_with_longer_side(aspect, self._size)
        return measures.default_size(aspect, measures.REPLAY_PIXELS if wanted.animated else measures.DEFAULT_PIXELS)

    @property
    def _size(self) -> Size | int | None:
        return measures.parse_size(self.size) if isinstance(self.size, str) else self.size

    @property
    def _paper(self) -> Paper | None:
        return measures.parse_paper(self.paper) if isinstance(self.paper, str) else self.paper

    @property
    def _dpi(self) -> float:
        return self.dpi or PRINT_DPI

    @property
    def _margin(self) -> float:
        return parse_length(self.margin, "a margin")

    @property
    def _bleed(self) -> float:
        return parse_length(self.bleed, "a bleed")
