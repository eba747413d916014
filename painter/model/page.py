"""Where a painting lies on an exported picture. Imports no NumPy."""

from dataclasses import dataclass

Size = tuple[int, int]
Point = tuple[float, float]
View = tuple[float, float, float, float]
PRINT_DPI = 300
METERS_PER_INCH = 0.0254


@dataclass(frozen=True)
class Page:
    size: Size  # of the whole file, in pixels, bleed included
    painted: Size  # of the part inside any margin or border
    corner: Size  # the top left of that part
    view: View  # the left, top, right and bottom of the canvas that shows there
    dpi: float | None = None  # None where no physical size was asked for
    paper: tuple[float, float] | None = None  # its exact size in inches after trimming, which pixels only come near
    bleed: float = 0.0  # the inches that are trimmed off each side
    panels: int = 1  # how many pages the painting is split across
    transparent: bool = False

    @classmethod
    def filled(cls, size: Size, transparent: bool = False) -> "Page":
        """The page of a picture that has no border and no crop."""
        return cls(size, size, (0, 0), (0, 0, size[0] / size[1], 1), transparent=transparent)

    @property
    def inches(self) -> tuple[float, float]:
        """The physical size, bleed included."""
        if self.paper is None:
            return self.size[0] / self.recorded_dpi, self.size[1] / self.recorded_dpi
        return self.paper[0] + 2 * self.bleed, self.paper[1] + 2 * self.bleed

    @property
    def channels(self) -> int:
        return 4 if self.transparent else 3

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
