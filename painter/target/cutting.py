"""Cuts a picture into regions of like color, as a printmaker cuts one block for each ink.

Strokes that are clipped to these regions keep a picture's hard edges and thin lines crisp at any size.
"""

from collections.abc import Sequence
from itertools import chain

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.color.clusters import centers_of
from painter.color.oklab import VIVID, nearest_on_grid
from painter.model.strokes import Regions

INKS = 13
PROBES = 900  # pixels from which the inks are chosen
GRAY_WEIGHT = 0.05  # a pixel counts by its chroma and this much, so that small vivid shapes get inks of their own
SPECK = 10  # the fewest half pixels around a piece
SMALL, LARGE = 24, 90  # a piece with this many around it is smoothed more, and needs fewer corners
STRIDES = (2, 3, 5)  # half pixels from corner to corner, for small, middling and large pieces
HALF = 105  # of 255; a little under half, so that a diagonal line stays whole
GRID_STEP = 0.014  # colors are looked up on a grid this fine
BORDER = 3  # pixels by which the pieces reach past the canvas
CORNER_GRID = 4096  # coarse enough to pack well


def cut(color: Array, inside: Array, first_region: int) -> tuple[Array, Regions]:
    """A map of the regions, which holds where `inside` is true, and their outlines."""
    rows = np.flatnonzero(inside)
    colors = color.reshape(-1, 3)
    probes = colors[rows[:: len(rows) // PROBES + 1]] * VIVID
    inks = centers_of(probes, GRAY_WEIGHT + np.hypot(*probes[:, 1:].T), INKS, rounds=6)
    ink = nearest_on_grid(cv2.transform(color, np.diag(VIVID)).reshape(-1, 3), inks, GRID_STEP).reshape(inside.shape)
    blocks = np.pad(np.where(inside, ink, INKS).astype(np.uint8), BORDER, "edge")
    found = [_rings(blocks == block) for block in range(len(inks))]
    rings = list(chain.from_iterable(found))
    points, sizes = np.concatenate(rings)[:, 0], np.fromiter(map(len, rings), int)
    firsts = sizes.cumsum() - sizes
    following = np.arange(1, len(points) + 1)
    following[firsts + sizes - 1] = firsts
    x, y = points.T
    areas = np.add.reduceat(y * x.take(following) - x * y.take(following), firsts, dtype=int)
    # A hole, whose area is negative, needs no outline: whatever lies in it is smaller, and so is stacked on top.
    kept = np.flatnonzero((areas > 0) & (sizes >= SPECK))
    kept = kept[np.argsort(-areas[kept], kind="stable")]
    corners, counts = _smoothed(points, firsts[kept], sizes[kept])
    corners = np.round((corners / 2 - BORDER) / len(inside) * CORNER_GRID) / CORNER_GRID
    region = np.arange(len(inks)).repeat([*map(len, found)])[kept] + first_region
    return ink + first_region, Regions(corners, np.append(0, counts.cumsum()), region)


def _rings(mask: Array) -> Sequence[Array]:
    """The outlines of a mask, in half pixels."""
    smooth = cv2.resize(cv2.GaussianBlur(mask.view(np.uint8) * np.uint8(255), (3, 3), 0.42), None, fx=2, fy=2)
    # An outline runs through the middles of the outermost pixels, so the piece is first grown by as much as that loses.
    grown = cv2.dilate((smooth > HALF).view(np.uint8), np.ones((2, 2), np.uint8))
    return cv2.findContours(grown, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]


def _smoothed(points: Array, firsts: Array, sizes: Array) -> tuple[Array, Array]:
    """Polygons from the rings of points that begin at `firsts`, and the number of corners of each."""
    reach = np.digitize(sizes, (SMALL, LARGE))
    stride = np.array(STRIDES)[reach]
    counts = -(-sizes // stride)
    ring = np.arange(len(sizes)).repeat(counts)
    place = (np.arange(len(ring)) - (counts.cumsum() - counts)[ring]) * stride[ring]
    first, size, reach = firsts[ring], sizes[ring], reach[ring]
    return np.mean([points.take(first + (place + step * reach) % size, 0) for step in range(-2, 3)], axis=0), counts
