"""Lays a painting across one or more sheets, inside their margins and into their bleed. Imports no NumPy."""

from dataclasses import dataclass

from painter.base.errors import PainterError
from painter.export.measures import same_shape
from painter.model.page import Page, Point, Size


@dataclass(frozen=True)
class Sheets:
    """Equal sheets in a grid. Lengths are in pixels."""

    inside: Size  # of each one, within its margin
    grid: Size  # how many across, and how many down
    margin: int
    bleed: int
    slug: int  # the room for crop marks, outside the bleed

    @property
    def area(self) -> Size:
        """What the painting has to fill: the insides of all the sheets, pushed together."""
        return self.inside[0] * self.grid[0], self.inside[1] * self.grid[1]

    @property
    def around(self) -> int:
        return self.margin + self.bleed + self.slug

    @property
    def size(self) -> Size:
        """The size of each sheet's file."""
        return self.inside[0] + 2 * self.around, self.inside[1] + 2 * self.around


def lay_out(sheets: Sheets, aspect: float, crop_at: Point | None) -> list[Page]:
    """A page for each sheet, row by row: the part around `crop_at`, or else the whole painting with a border.

    Where the painting meets a trimmed edge it runs on into the bleed. Between panels, that is the next panel's paint.
    At the outer edges there is no more canvas, so the painting is enlarged just enough to cover the bleed.
    """
    wide, high = width, height = sheets.area
    if crop_at is None and not same_shape(sheets.area, aspect):
        wide, high = max(1, min(width, round(height * aspect))), max(1, min(height, round(width / aspect)))
    overrun = 0 if sheets.margin else sheets.bleed
    wide, high = wide + 2 * overrun * (wide == width), high + 2 * overrun * (high == height)

    def cuts(axis: int, painted: int, canvas: float, seen: float) -> list[tuple[int, int, float, float]]:
        """For each sheet along one side: how many pixels are painted, from which one, and their span of the canvas."""
        inside, whole = sheets.inside[axis], sheets.area[axis]
        offset = (whole - painted) // 2
        if whole - painted - offset >= inside:
            shape, count = ("narrow", "low")[axis], sheets.grid[0] * sheets.grid[1]
            raise PainterError(f"this painting is too {shape} to reach all {count} panels; crop it, or use fewer")
        begin, found = min(max((crop_at or (0.5, 0.5))[axis] * canvas - seen / 2, 0.0), canvas - seen), []
        for start in range(0, whole, inside):
            first, last = max(start - overrun, offset), min(start + inside + overrun, offset + painted)
            low, high = (min(begin + seen * ((edge - offset) / painted), canvas) for edge in (first, last))
            found.append((last - first, sheets.around + first - start, low, high))
        return found

    return [
        Page(sheets.size, (across, down), (x, y), (left, top, right, bottom))
        for down, y, top, bottom in cuts(1, high, 1.0, min(1.0, aspect / (wide / high)))
        for across, x, left, right in cuts(0, wide, aspect, min(aspect, wide / high))
    ]
