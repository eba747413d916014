"""The study: a small picture of what the strokes will aim at. It never reaches the canvas itself."""

from dataclasses import dataclass

from painter.base.arrays import Array
from painter.model.strokes import Regions


@dataclass(frozen=True, eq=False)
class Study:
    color: Array  # OKLab, with the artist's marks
    form: Array  # OKLab, without them; a stroke ends where this changes
    angle: Array  # the direction of the brush
    size: Array  # of the brush, as a multiple of the manner's
    label: Array  # each pixel's region
    regions: Regions
    washes: Array  # each region's mean color
