"""The records that the rasterizer and the shaders share.

A picture is painted in tiles, and a tile in blocks of 4 by 4 pixels. A block fills the sixteen lanes of a `Vector`.
"""

import numpy as np

from painter.render.simd.records import lane_fields, scalar_fields
from painter.render.simd.vectors import LANES

TILE_WIDTH, TILE_HEIGHT = 256, 128
BLOCK = 4
TILE_BLOCKS = TILE_WIDTH * TILE_HEIGHT // LANES
LANE_X = [lane % BLOCK + 0.5 for lane in range(LANES)]  # the center of each lane's pixel, from the block's corner
LANE_Y = [lane // BLOCK + 0.5 for lane in range(LANES)]

WINDOW = np.dtype(
    scalar_fields("left top step_x step_y", np.float64)  # its corner and a pixel's sides, in canvas units
    + scalar_fields("x width height columns rows", np.int64)  # its place and size in pixels, and its size in blocks
    + scalar_fields("pixel aspect roughness red green blue"),  # a pixel's mean side; the canvas; the ground's color
    align=True,
)
"""The part of the canvas that one tile shows."""

STROKE = np.dtype(
    scalar_fields("red green blue radius length softness dryness")
    + scalar_fields("reach left right")  # how far from its spine it can change a pixel, and between which x
    + scalar_fields("number tip region segments", np.int32),  # `segments` straight pieces follow its curve
    align=True,
)

LAYER = np.dtype(scalar_fields("column row region", np.int32) + lane_fields("share", np.int8), align=True)
"""One region's part of one block. `share` counts each pixel's samples, out of sixteen, that lie in the region."""

STROKE_COORDINATES = np.dtype(lane_fields("along across distance_squared heading_x heading_y"), align=True)
"""Where each pixel of a block lies in a stroke."""

HIT = np.dtype(scalar_fields("coordinates layer", np.int32), align=True)
"""A layer that a stroke touches, and the row that holds its block's STROKE_COORDINATES."""

COLORS = np.dtype(lane_fields("red green blue cover"), align=True)
"""A layer's finished color, and how much of the ground it hides."""
