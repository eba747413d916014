"""Cuts a picture into regions of like color, as a printmaker cuts one block for each ink.

Strokes that are clipped to these regions keep a picture's hard edges and thin lines crisp at any size.
"""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.color.clusters import centers_of
from painter.color.oklab import VIVID, nearest_on_grid
from painter.model.strokes import Regions

INKS = 14
PROBES = 1500  # pixels from which the inks are chosen
GRAY_WEIGHT = 0.05  # a pixel counts by its chroma and this much, so that small vivid shapes get inks of their own
SPECK = 9  # the fewest half pixels around a piece
SMALL, LARGE = 24, 90  # a piece with this many around it is smoothed more, and needs fewer corners
HALF = 105  # of 255; a little under half, so that a diagonal line stays whole
BORDER = 3  # pixels by which the pieces reach past the canvas
CORNER_GRID = 4096  # coarse enough to pack well


def cut(color: Array, inside: Array, first_region: int) -> tuple[Array, Regions]:
    """A map of the regions, which holds where `inside` is true, and their outlines."""
    rows = np.flatnonzero(inside)
    colors = color.reshape(-1, 3)
    probes = colors[rows[:: len(rows) // PROBES + 1]] * VIVID
    inks = centers_of(probes, GRAY_WEIGHT + np.hypot(*probes[:, 1:].T), INKS, rounds=6)
    ink = nearest_on_grid(cv2.multiply(color, (*VIVID.tolist(), 0)).reshape(-1, 3), inks, 0.014).reshape(inside.shape)
    blocks = np.pad(np.where(inside, ink, INKS).astype(np.uint8), BORDER, "edge")
    rings = [(ring, block) for block in range(len(inks)) for ring in _rings(blocks == block)]
    if not rings:
        return ink + first_region, Regions.none()
    # Holes need no outlines, since whatever lies in one is smaller, and so is stacked on top.
    rings.sort(key=lambda piece: -cv2.contourArea(piece[0]))
    outlines, stacked = zip(*rings, strict=True)
    corners, sizes = _smoothed(np.concatenate(outlines)[:, 0].astype(np.float32), np.array([*map(len, outlines)]))
    corners = np.round((corners / 2 - BORDER) / len(inside) * CORNER_GRID) / CORNER_GRID
    return ink + first_region, Regions(corners, np.append(0, sizes.cumsum()), np.array(stacked) + first_region)


def _rings(mask: Array) -> list[Array]:
    """The outer outline of each piece, in half pixels."""
    smooth = cv2.GaussianBlur(cv2.resize(mask.view(np.uint8) * np.uint8(255), None, fx=2, fy=2), (3, 3), 0.6)
    # An outline runs through the middles of the outermost pixels, so the piece is first grown by as much as that loses.
    grown = cv2.dilate(cv2.compare(smooth, HALF, cv2.CMP_GT), np.ones((2, 2), np.uint8))
    found = cv2.findContours(grown, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    return [ring for ring in found if len(ring) >= SPECK and cv2.contourArea(ring, oriented=True) < 0]


def _smoothed(points: Array, sizes: Array) -> tuple[Array, Array]:
    """Polygons from rings of pixels, which lie end to end, and the number of corners of each."""
    firsts, size = (sizes.cumsum() - sizes).repeat(sizes), sizes.repeat(sizes)
    place = np.arange(len(points)) - firsts
    kept = place % np.select([size < SMALL, size < LARGE], [2, 3], 5) == 0
    counts = np.add.reduceat(kept, sizes.cumsum() - sizes, dtype=int)
    firsts, size, place = firsts[kept], size[kept], place[kept]
    reach = np.select([size < SMALL, size < LARGE], [0, 1], 2)
    return sum(points.take(firsts + (place + step * reach) % size, 0) for step in range(-2, 3)) / 5, counts
