"""The records that the rasterizer and the shaders share.

A picture is painted in tiles, and a tile in blocks of 4 by 4 pixels. A block fills the sixteen lanes of a `Vector`.
"""

from typing import Any

import numpy as np

from painter.render.simd import LANES, Vector, record

TILE_WIDTH, TILE_HEIGHT = 256, 128
BLOCK = 4
TILE_BLOCKS = TILE_WIDTH * TILE_HEIGHT // LANES
MOST_LAYERS = TILE_BLOCKS * LANES * LANES  # if every sample of every pixel lay in a region of its own

WINDOW = record(
    "i8 columns rows",  # its size in blocks
    "f8 left top step_x step_y",  # its corner and a pixel's sides, in canvas units
    "f4 pixel aspect roughness red green blue",  # a pixel's mean side; the canvas; the ground's color
)
"""The part of the canvas that one tile shows."""

STROKE = record(
    "f4 red green blue radius length softness dryness",
    "f4 reach left right",  # how far from its spine it can change a pixel, and between which x
    "i4 number tip region segments",  # `segments` straight pieces follow its curve
)

LAYER = record("i4 column row region", "16i1 share")
"""One region's part of one block. `share` counts each pixel's samples, out of sixteen, that lie in the region."""

STROKE_COORDINATES = record("16f4 along across distance_squared heading_x heading_y")
"""Where each pixel of a block lies in a stroke."""

HIT = record("i8 coordinates layer")
"""A layer that a stroke touches, and the row that holds its block's STROKE_COORDINATES."""

COLORS = record("16f4 red green blue cover")
"""A layer's finished color, and how much of the ground it hides."""


def places(window: Any, column: Vector, row: Vector) -> tuple[Vector, Vector]:
    """The x and y of the center of each pixel in a block, from the tile's corner, in canvas units."""
    y, x = (row.per_lane(lanes + 0.5) for lanes in divmod(np.arange(LANES), BLOCK))
    return (column * BLOCK + x) * window.step_x, (row * BLOCK + y) * window.step_y
