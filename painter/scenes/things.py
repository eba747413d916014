"""Where a scene's things are, and which of them shows at each place."""

import numpy as np

from painter.base.arrays import Array
from painter.model.scene import Scene, Thing
from painter.target.drawing import canvas_size, owners
from painter.target.stack import stack_of

MAP_PIXELS = 320 * 240
NOTHING = -1


def bounds(thing: Thing) -> Array:
    """The left, top, right and bottom of its outline; or of its glows, if it is only light or mist."""
    corners, shapes = thing.outline.corners, thing.shapes
    if not len(corners):
        corners = np.concatenate(
            [np.column_stack([shapes["x"] + way * shapes["dx"], shapes["y"] + way * shapes["dy"]]) for way in (-1, 1)]
        )
    return np.concatenate([corners.min(0), corners.max(0)]).astype(float)


def foot(thing: Thing) -> Array:
    """The middle of its lower edge."""
    left, _, right, bottom = bounds(thing)
    return np.array([(left + right) / 2, bottom])


def thing_map(scene: Scene, pixels: int = MAP_PIXELS) -> Array:
    """The place among the scene's things of the one that shows at each pixel, or NOTHING."""
    stack = stack_of(scene, 0)
    return np.append(stack.thing, NOTHING)[owners(stack, *canvas_size(scene.aspect, pixels))]
