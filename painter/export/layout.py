"""Lays a painting across one or more sheets, inside their margins and into their bleed. Imports no NumPy."""

from dataclasses import dataclass

from painter.base.errors import PainterError
from painter.export.measures import same_shape
from painter.model.page import Page, Point, Size


@dataclass(frozen=True)
class Sheets:
    """Equal sheets side by side. Lengths are in pixels."""

    inside: Size  # of each one, within its margin
    count: int
    margin: int
    bleed: int

    @property
    def area(self) -> Size:
        """What the painting has to fill: the insides of all the sheets, pushed together."""
        return self.inside[0] * self.count, self.inside[1]

    @property
    def size(self) -> Size:
        """The size of each sheet's file, with margin and bleed."""
        around = 2 * (self.margin + self.bleed)
        return self.inside[0] + around, self.inside[1] + around


def lay_out(sheets: Sheets, aspect: float, crop_at: Point | None) -> list[Page]:
    """A page for each sheet, never stretched: the part around `crop_at`, or else the whole painting with a border.

    Where the painting meets a trimmed edge it runs on into the bleed. Between panels, that is the next panel's paint.
    At the outer edges there is no more canvas, so the painting is enlarged just enough to cover the bleed.
    """
    wide, high = width, height = sheets.area
    if crop_at is None and not same_shape(sheets.area, aspect):
        wide, high = max(1, min(width, round(height * aspect))), max(1, min(height, round(width / aspect)))
    left, top = (width - wide) // 2, (height - high) // 2
    if left >= sheets.inside[0]:
        raise PainterError(f"this painting is too narrow to reach all {sheets.count} panels; crop it, or use fewer")
    overrun = 0 if sheets.margin else sheets.bleed
    if wide == width:
        left, wide = -overrun, wide + 2 * overrun
    if high == height:
        top, high = -overrun, high + 2 * overrun

    x, y = crop_at or (0.5, 0.5)
    across, down = min(aspect, wide / high), min(1.0, aspect / (wide / high))
    view_left = min(max(x * aspect - across / 2, 0.0), aspect - across)
    view_top = min(max(y - down / 2, 0.0), 1 - down)

    def page(start: int) -> Page:
        first, last = max(start - overrun, left), min(start + sheets.inside[0] + overrun, left + wide)
        begin, end = (min(view_left + across * (edge - left) / wide, aspect) for edge in (first, last))
        around = sheets.margin + sheets.bleed
        corner = around + first - start, around + top
        return Page(sheets.size, (last - first, high), corner, (begin, view_top, end, min(view_top + down, 1.0)))

    return [page(start) for start in range(0, width, sheets.inside[0])]
