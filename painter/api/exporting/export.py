"""The choices of an export, and the pages and files that they give. Imports no NumPy."""

import json
import math
import re
from dataclasses import replace
from pathlib import Path

from painter.base import limits
from painter.base.errors import require
from painter.export import measures
from painter.export.formats import FORMAT_OPTIONS, FORMATS, PNG, Format, format_of
from painter.export.measures import checked_size, parse_length, parse_point, same_shape
from painter.model.checks import Checked, given_fields, within
from painter.model.page import PRINT_DPI, SLUG, Page, Point, Size
from painter.store.atomic import check_target

FITS = "border", "crop"
LOWEST_DPI, HIGHEST_DPI = 1, 9600
MOST_PANELS = 12  # each way


class Export(Checked, eq=True):
    """The choices of one export, whatever the painting.

    A `paper`, or a `size` of width and height, is that of each panel after trimming. With neither, or with a `size`
    that is the longer side alone, the painting keeps its shape and the margin is added around it.
    """

    size: Size | int | str | None = None
    paper: str | None = None
    dpi: float | None = None
    fit: str | None = None  # one of FITS; see `crops`
    transparent: bool = False
    plain: bool = False
    force: bool = False
    panels: int | str = 1  # side by side, or a grid of so many across and down, such as "2x2"
    margin: str | None = None
    bleed: str | None = None
    crop_at: Point | str | None = None  # the middle of the crop, as shares of the painting's width and height
    marks: bool = False

    def _check(self) -> None:
        if self.size is not None:
            require(self.paper is None, "give a size or a paper, not both")
            vars(self)["size"] = measures.parse_size(self.size)
        if self.dpi is not None:
            vars(self)["dpi"] = within(LOWEST_DPI, HIGHEST_DPI)(self.dpi, "dpi")
        if self.crop_at is not None:
            require(self.fit != "border", "a painting with a border is whole, so it has no crop to move")
            parse_point(self.crop_at)
        require(self.fit in (None, *FITS), f"fit must be border or crop, not {self.fit!r}")
        self._sheet(1.0)

    @property
    def grid(self) -> Size:
        """How many panels lie across, and how many down."""
        given = re.fullmatch(r"(\d{1,9})(?: *[x×] *(\d{1,9}))?", str(self.panels).strip().lower())
        grid = (int(given[1]), int(given[2] or 1)) if given else (0, 0)
        wanted = f"a whole number from 1 to {MOST_PANELS}, or two of them for a grid, as in 2x2"
        require(1 <= min(grid) <= max(grid) <= MOST_PANELS, f"panels must be {wanted}, not {self.panels!r}")
        return grid

    @property
    def panel_count(self) -> int:
        return math.prod(self.grid)

    @property
    def crops(self) -> bool:
        """Unless `fit` says, a border is added, but not where it would spoil an even margin, a bleed or panels."""
        return self.fit == "crop" if self.fit else any([self.crop_at, self.panel_count > 1, self._margin, self._bleed])

    def to_json(self) -> str:
        """The choices that decide the page and are not at their defaults."""
        return json.dumps(given_fields(replace(self, force=False)), default=str)

    def pixels(self, aspect: float) -> Size | None:
        """The size of each trimmed page for a painting of this shape, or None if the page follows the painting."""
        if paper := self._inches(aspect):
            return checked_size([round(side * self._dpi) for side in paper], f"this paper at {self._dpi:g} DPI")
        return self.size if isinstance(self.size, tuple) else None

    def area(self, aspect: float, wanted: Format = PNG) -> Size:
        """The pixels that a painting has to fill, within the margins and across all the panels."""
        ((width, height), _), (across, down) = self._sheet(aspect, wanted), self.grid
        return width * across, height * down

    def suits(self, aspect: float) -> bool:
        """Whether a painting of this shape needs neither a border nor a crop."""
        return not self.pixels(aspect) or same_shape(self.area(aspect), aspect)

    def files(self, path: str | Path) -> list[Path]:
        """Those that an export to `path` writes, with the panels row by row."""
        path, count = Path(path), self.panel_count
        if format_of(path).multipage or count == 1:
            return [path]
        return [path.with_stem(f"{path.stem}-{panel + 1:0{len(str(count))}}-of-{count}") for panel in range(count)]

    def check(self, path: str | Path) -> Format:
        """The format that `path` names. Refuses whatever can be known to fail before any painting is done."""
        wanted = format_of(path)
        for option in FORMAT_OPTIONS:
            able = ", ".join(known.name for known in FORMATS if option in known.options)
            works = option in wanted.options or option.implied or not getattr(self, option.name)
            require(works, f"{path}: {wanted.name} has no {option.label.lower()}; use one of {able}")
        if wanted.animated:
            require(self.panel_count == 1 and not self._bleed, f"{path}: an animation has no panels and no bleed")
        self._sheet(1.0, wanted)
        for each in self.files(path):
            check_target(each, self.force)
        return wanted

    def pages(self, aspect: float, wanted: Format = PNG) -> list[Page]:
        """A page for each panel, row by row: the part around `crop_at`, or else the whole painting with a border.

        Where the painting meets a trimmed edge it runs on into the bleed. Between panels, that is the next panel's
        paint. At the outer edges there is no more canvas, so the painting is enlarged just enough to cover the bleed.
        """
        inside, size = self._sheet(aspect, wanted)
        wide, high = width, height = self.area(aspect, wanted)
        if not (self.crops or self.suits(aspect)):
            wide, high = max(1, min(width, round(height * aspect))), max(1, min(height, round(width / aspect)))
        overrun = 0 if self._margin else round(self._bleed * self._dpi)
        wide, high = wide + 2 * overrun * (wide == width), high + 2 * overrun * (high == height)

        def cuts(
            axis: int, whole: int, painted: int, canvas: float, seen: float
        ) -> list[tuple[int, int, float, float]]:
            """For each page along one side: how many pixels are painted, from which one, and what span they show."""
            side, offset, found = inside[axis], (whole - painted) // 2, []
            fault = f"this painting is too {('narrow', 'low')[axis]} to reach all {self.panel_count} panels"
            require(whole - painted - offset < side, f"{fault}; crop it, or use fewer")
            begin = min(max(parse_point(self.crop_at or "0.5,0.5")[axis] * canvas - seen / 2, 0.0), canvas - seen)
            for start in range(0, whole, side):
                first, last = max(start - overrun, offset), min(start + side + overrun, offset + painted)
                low, high = (min(begin + seen * ((edge - offset) / painted), canvas) for edge in (first, last))
                found.append((last - first, (size[axis] - side) // 2 + first - start, low, high))
            return found

        dpi = self._dpi if self.paper or self._bleed or self.marks else self.dpi
        shared = dpi, self._inches(aspect), self._bleed, self.panel_count, self.transparent, SLUG * self.marks
        return [
            Page(size, (across, down), (x, y), (left, top, right, bottom), *shared)
            for down, y, top, bottom in cuts(1, height, high, 1.0, min(1.0, aspect / (wide / high)))
            for across, x, left, right in cuts(0, width, wide, aspect, min(aspect, wide / high))
        ]

    def _sheet(self, aspect: float, wanted: Format = PNG) -> tuple[Size, Size]:
        """The pixels of each panel: within its margin, and with that, its bleed and the room for crop marks."""
        margin, *outside = (round(inches * self._dpi) for inches in (self._margin, self._bleed, SLUG * self.marks))
        if trimmed := self.pixels(aspect):
            width, height = inside = trimmed[0] - 2 * margin, trimmed[1] - 2 * margin
            require(min(inside) > 0, f"a margin of {self.margin} leaves no room for the painting on this page")
        else:
            usual = measures.default_size(
                aspect, measures.REPLAY_PIXELS if wanted.animated else measures.DEFAULT_PIXELS
            )
            whole = measures.size_with_longer_side(aspect, self.size) if isinstance(self.size, int) else usual
            width, height = (max(1, round(side / count)) for side, count in zip(whole, self.grid, strict=True))
        around = 2 * sum(outside, margin)
        size = checked_size((width + around, height + around), "a picture with its margin and bleed")
        if wanted.animated:
            checked_size(size, "an animation", limits.REPLAY_SIDE_PIXELS)
        longest = wanted.longest_inches
        require(max(size) / self._dpi <= longest, f"a {wanted.name} page is at most {longest:g} inches a side")
        return (width, height), size

    def _inches(self, aspect: float) -> Point | None:
        across, down = self.grid
        return None if self.paper is None else measures.parse_paper(self.paper, aspect * down > across)

    @property
    def _dpi(self) -> float:
        return self.dpi or PRINT_DPI

    @property
    def _margin(self) -> float:
        return parse_length(self.margin, "a margin")

    @property
    def _bleed(self) -> float:
        return parse_length(self.bleed, "a bleed")
