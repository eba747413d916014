"""All the shapes of a scene in one set of arrays, and the regions that its strokes may be clipped to."""

from typing import NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.brush.style import CUT
from painter.brush.traits import ramp
from painter.model.scene import EVERYTHING, SHAPE, Fill, Scene
from painter.model.strokes import FREE, Regions

CORNER_GRID = 2**15  # finer than a pixel of the largest print, and it packs well
MASS = 0.09  # the least width of a large mass
SEPARATE = 60  # the largest flat shapes, which keep regions of their own
MOST_REGIONS = np.iinfo(np.int16).max


class ShapeStack(NamedTuple):
    corners: Array
    starts: Array  # each polygon's first corner
    firsts: Array  # each shape's first polygon
    shapes: Array  # rows of SHAPE, back to front; `over` counts from the back of the stack
    thing: Array  # each shape's thing
    region: Array  # each shape's region, or FREE

    def in_pixels(self, height: int) -> "ShapeStack":
        shapes = self.shapes.copy()
        for length in ("x", "y", "dx", "dy"):
            shapes[length] *= height
        return self._replace(corners=self.corners * np.float32(height), shapes=shapes)

    def polygon_things(self) -> Array:
        """The thing of each polygon in `regions`."""
        return self.thing.repeat(np.diff(self.firsts) * (self.region != FREE))

    def regions(self) -> Regions:
        sizes, region = np.diff(self.starts), self.region.repeat(np.diff(self.firsts))
        kept = region != FREE
        return Regions(self.corners[kept.repeat(sizes)], np.append(0, sizes[kept].cumsum()), region[kept])


def stack_of(scene: Scene, crisp: float) -> ShapeStack:
    """Gathers a scene's shapes. With a crisp hand each becomes a region, and with a loose one only the large do."""
    things = scene.things
    shapes = np.concatenate([thing.table for thing in things]).view(SHAPE)[:, 0]
    lengths = np.array([len(thing.table) for thing in things])
    thing = np.arange(len(things), dtype=np.int32).repeat(lengths)
    shapes["over"] = np.where(shapes["over"] == EVERYTHING, 0, shapes["over"] + (lengths.cumsum() - lengths)[thing])
    shapes["swatch"] = shapes["swatch"].clip(0, len(scene.swatches) - 1)
    corners = np.round(np.concatenate([each.outline.corners for each in things]) * CORNER_GRID) / CORNER_GRID
    starts = np.append(0, np.concatenate([each.outline.sizes for each in things]).cumsum())
    counts = shapes["polygons"].astype(int)

    largest = np.zeros(len(shapes))
    if len(corners):
        extents = np.maximum.reduceat(corners, starts[:-1]) - np.minimum.reduceat(corners, starts[:-1])
        extent = np.maximum(extents.min(1), extents[:, 1] / 2.5)  # a tall trunk is a mass too
        np.maximum.at(largest, np.arange(len(shapes)).repeat(counts), extent)
    key = shapes["key"] > 0
    own = (counts > 0) & ~key & (largest * shapes["edged"] >= MASS * ramp(crisp, CUT, 0.2))
    own &= own.cumsum() < MOST_REGIONS
    number = _numbered(shapes, largest, own)
    region = np.where(own, number, np.where(key & (crisp >= CUT), 0, FREE)).astype(np.int16)
    return ShapeStack(corners, starts, np.append(0, counts.cumsum()), shapes, thing, region)


def _numbered(shapes: Array, sizes: Array, own: Array) -> Array:
    """Regions from 1. Among very many shapes, the small ones of one flat color share a region, and so one stroke."""
    flat = own & (shapes["start"] == shapes["end"]).all(1) & (shapes["fill"] != Fill.PICTURE)
    shared = np.flatnonzero(flat)[np.argsort(-sizes[flat], kind="stable")[SEPARATE:]]
    _, first, color = np.unique(shapes["start"][shared], axis=0, return_index=True, return_inverse=True)
    leader = np.arange(len(shapes))
    leader[shared] = shared[first[color]]
    return (own & (leader == np.arange(len(shapes)))).cumsum()[leader]
