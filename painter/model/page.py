"""Where a painting lies on an exported picture. Imports no NumPy."""

from dataclasses import dataclass

Size = tuple[int, int]
Point = tuple[float, float]
View = tuple[float, float, float, float]
PRINT_DPI = 300
METERS_PER_INCH = 0.0254
SLUG, MARK_LENGTH, MARK_WIDTH = 1 / 3, 1 / 4, 1 / 300  # inches


@dataclass(frozen=True)
class Page:
    size: Size  # of the whole file, in pixels, bleed included
    painted: Size  # of the part inside any margin or border
    corner: Size  # the top left of that part
    view: View  # the left, top, right and bottom of the canvas that shows there
    dpi: float | None = None  # None where no physical size was asked for
    paper: Point | None = None  # its exact size in inches after trimming, which pixels only come near
    bleed: float = 0.0  # the inches that are trimmed off each side
    panels: int = 1  # how many pages the painting is split across
    transparent: bool = False
    slug: float = 0.0  # the inches outside the bleed that hold crop marks

    @classmethod
    def filled(cls, size: Size, transparent: bool = False) -> "Page":
        """The page of a picture that has no border and no crop."""
        return cls(size, size, (0, 0), (0, 0, size[0] / size[1], 1), transparent=transparent)

    @property
    def inches(self) -> tuple[float, ...]:
        """The physical size, with bleed and marks."""
        if self.paper:
            return tuple(side + 2 * (self.bleed + self.slug) for side in self.paper)
        return tuple(side / self.recorded_dpi for side in self.size)

    @property
    def trim(self) -> int:
        """The pixels that are cut off each side."""
        return round(self.bleed * self.recorded_dpi) + round(self.slug * self.recorded_dpi)

    @property
    def marks(self) -> list[tuple[int, int, int, int]]:
        """The left, top, width and height of each crop mark. They lie just outside the lines to cut along."""
        (width, height), dpi = self.size, self.recorded_dpi
        long, thin = int(MARK_LENGTH * dpi), max(round(MARK_WIDTH * dpi), 1)
        upright = [(x, y, thin, long) for x in (self.trim - thin, width - self.trim) for y in (0, height - long)]
        level = [(x, y, long, thin) for y in (self.trim - thin, height - self.trim) for x in (0, width - long)]
        return upright + level if self.slug else []

    @property
    def shape(self) -> tuple[int, ...]:
        """Of an array of its pixels."""
        return *self.size[::-1], 3 + self.transparent

    @property
    def recorded_dpi(self) -> float:
        return self.dpi or PRINT_DPI

    @property
    def scale(self) -> float:
        """Pixels to one canvas unit."""
        return self.painted[1] / (self.view[3] - self.view[1])

    @property
    def origin(self) -> Point:
        """The pixel at the top left of the canvas, which a crop puts outside the page."""
        return self.corner[0] - self.view[0] * self.scale, self.corner[1] - self.view[1] * self.scale
