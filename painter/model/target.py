"""The target picture: a small drawing of a scene, which the strokes aim at. It never reaches the canvas itself."""

from dataclasses import dataclass, replace

from painter.base.arrays import Array
from painter.model.strokes import Regions


@dataclass(frozen=True, eq=False)
class TargetImage:
    color: Array  # OKLab, with the artist's marks
    form: Array  # OKLab, without them; a stroke ends where this changes
    angle: Array  # the direction of the brush
    size: Array  # of the brush, as a multiple of the style's
    label: Array  # each pixel's region
    thing: Array  # each pixel's thing, as a place in the scene
    regions: Regions
    washes: Array  # each region's mean color
    region_things: Array  # each region's thing
    pictured: bool = False  # whether most of it is pictures, whose edges no outline gives
    focus: tuple[float, ...] = ()  # as in the scene

    def halved(self) -> "TargetImage":
        """With every other pixel of every other row."""
        maps = ("color", "form", "angle", "size", "label", "thing")
        return replace(self, **{name: getattr(self, name)[::2, ::2].copy() for name in maps})
