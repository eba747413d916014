"""The two small pictures between a scene and its strokes. Neither reaches the canvas itself."""

from painter.base.arrays import Array
from painter.model.checks import Checked
from painter.model.strokes import Regions


class ScenePicture(Checked):
    """A scene as drawn, and then as restyled and recolored, with what the scene says of each pixel."""

    pixels: Array  # 8-bit sRGB
    thing: Array  # as a place in the scene
    freedom: Array  # from 0 to 1, how freely it may be restyled
    pictured: Array  # whether it comes from a picture, whose edges no outline gives
    angle: Array  # the direction of the brush in the open
    size: Array  # of the brush, as a multiple of the style's

    def halved(self) -> "ScenePicture":
        """With every other pixel of every other row."""
        return ScenePicture(*(layer[::2, ::2].copy() for layer in vars(self).values()))


class Target(Checked):
    """What the strokes aim at."""

    color: Array  # OKLab
    angle: Array  # the direction of the brush
    size: Array  # of the brush, as a multiple of the style's
    reach: Array  # how long a stroke may be, as a share of the style's length
    freedom: Array  # as in the scene's picture
    label: Array  # each pixel's region
    thing: Array  # each pixel's thing, as a place in the scene
    unwashed: Regions  # the regions that no stroke fills yet
    washes: Array  # each region's mean color
    pictured: bool = False  # whether most of it has no outlines to keep to
    focus: tuple[float, ...] = ()  # as in the scene
