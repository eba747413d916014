"""Cuts strokes to their regions as true outlines.

A vector file could clip each stroke instead, but thousands of clips take a viewer half a minute to draw.
"""

import math
from functools import lru_cache

import numpy as np
import shapely

from painter.base import cores
from painter.base.arrays import Array
from painter.base.progress import Progress
from painter.model.strokes import FREE, Regions, Strokes, Tip
from painter.render.curves import spines, tapered_outlines

TOLERANCE = 7e-5  # how far, in canvas units, an outline may stray from the true curve
HAIRLINE = 0.006  # a region's mean width
ARC_STEPS = 12  # to a quarter of a circle
NOTHING = shapely.Polygon()
FEW_CORNERS = 200  # a piece with more is cut down to the stroke's surroundings first
KEPT_WINDOWS = 8192
PIECES_BETWEEN_REPORTS = 200


class VisibleRegions:
    """What shows of some regions, as separate pieces."""

    def __init__(self, regions: Regions, wanted: Array, progress: Progress) -> None:
        stack, layer, region = _stacked(regions)
        index, places = shapely.STRtree(stack), np.flatnonzero(np.isin(region, wanted))
        uncovered = stack[places]
        for done, place in enumerate(places.tolist()):
            if done % PIECES_BETWEEN_REPORTS == 0:
                progress(done / len(places), "Cutting regions")
            near = index.query(stack[place])
            covers = stack[near[(layer[near] > layer[place]) & (region[near] != region[place])]]
            uncovered[done] = _without(stack[place], covers)
        self._pieces, source = shapely.get_parts(uncovered, return_index=True)
        self._region, self._index = region[places][source], shapely.STRtree(self._pieces)
        self._intricate = shapely.get_num_coordinates(self._pieces) > FEW_CORNERS
        self._bounds = shapely.bounds(self._pieces).tolist()
        self._window = lru_cache(KEPT_WINDOWS)(self._cut_window)
        shapely.prepare(self._pieces)

    def cut(self, strokes: Strokes, scale: float) -> dict[int, list[Array]]:
        """For each stroke that its region cuts, the rings that are left, if any, scaled and in whole numbers."""
        whole = strokes.region == FREE
        shapes = _shapes(strokes, ~whole)
        stroke, piece = self._index.query(shapes)
        own = self._region[piece] == strokes.region[stroke]
        stroke, piece = stroke[own], piece[own]
        whole[stroke[shapely.contains(self._pieces[piece], shapes[stroke])]] = True
        stroke, piece = stroke[~whole[stroke]], piece[~whole[stroke]]
        meets = shapely.intersects(self._pieces[piece], shapes[stroke])
        stroke, piece = stroke[meets], piece[meets]
        near, boxes = self._pieces[piece], shapely.bounds(shapes[stroke]).tolist()
        for pair in np.flatnonzero(self._intricate[piece]).tolist():
            near[pair] = self._around(int(piece[pair]), *boxes[pair])
        shares = zip(*(np.array_split(each, cores.count()) for each in (near, shapes[stroke])), strict=True)
        polygons, pair_of = shapely.get_parts(np.concatenate(list(cores.spread(_overlaps, shares))), return_index=True)
        rings, polygon_of = shapely.get_rings(polygons, return_index=True)
        corners = np.rint(shapely.get_coordinates(rings) * scale).astype(int)
        left: dict[int, list[Array]] = {row: [] for row in np.flatnonzero(~whole).tolist()}
        for row, ring in zip(
            stroke[pair_of[polygon_of]], np.split(corners, shapely.get_num_coordinates(rings).cumsum()), strict=False
        ):
            if len(ring):
                left[row].append(ring[:-1])  # its last corner is its first again
        return left

    def hairlines(self) -> Array:
        """The regions that are as thin as a line."""
        area, outline = (np.bincount(self._region, measure(self._pieces)) for measure in (shapely.area, shapely.length))
        return np.flatnonzero(2 * area < HAIRLINE * outline)

    def _around(self, piece: int, left: float, top: float, right: float, bottom: float) -> shapely.Geometry:
        """A part of a piece that has all of it within this box. A ground may have thousands of holes elsewhere."""
        level = math.ceil(math.log2(max(right - left, bottom - top, TOLERANCE)))
        return self._window(piece, level, math.floor(left / 2**level), math.floor(top / 2**level))

    def _cut_window(self, piece: int, level: int, column: int, row: int) -> shapely.Geometry:
        """The piece within two by two cells of a grid of side `2**level`, cut from a window of twice that size."""
        side = 2.0**level
        left, top, right, bottom = self._bounds[piece]
        if 4 * side >= max(right - left, bottom - top):
            return self._pieces[piece]
        wider = self._window(piece, level + 1, column // 2, row // 2)
        if shapely.get_num_coordinates(wider) <= FEW_CORNERS:
            return wider
        window = shapely.box(column * side, row * side, (column + 2) * side, (row + 2) * side)
        parts = shapely.get_parts(shapely.intersection(wider, window))
        return shapely.MultiPolygon(list(parts[shapely.area(parts) > 0]))  # not the lines where it only touches


def _stacked(regions: Regions) -> tuple[Array, Array, Array]:
    """The pieces of all regions from back to front, whether they show or not, and the layer and region of each."""
    sizes = np.diff(regions.starts)
    corners = regions.points[regions.starts[0] : regions.starts[-1]]
    polygons = _filled(shapely.linearrings(corners, indices=np.arange(len(sizes)).repeat(sizes)))
    # A run of polygons in one region, such as the leaves of a tree, is one layer with far fewer edges.
    firsts = np.flatnonzero(np.diff(regions.region, prepend=FREE))
    layers = [run[0] if len(run) == 1 else shapely.union_all(run) for run in np.split(polygons, firsts)[1:]]
    pieces, layer = shapely.get_parts(layers, return_index=True)
    return pieces, layer, regions.region[firsts][layer]


def _without(piece: shapely.Geometry, covers: Array) -> shapely.Geometry:
    """The largest covers go first, and more of them each round. Most of the rest then miss what is left."""
    covers, at_once = covers[np.argsort(-shapely.area(covers), kind="stable")], 1
    shapely.prepare(piece)
    while len(covers := covers[shapely.intersects(piece, covers)]):
        shapely.prepare(piece := shapely.difference(piece, shapely.union_all(covers[:at_once])))
        covers, at_once = covers[at_once:], 2 * at_once
    return piece


def _overlaps(pairs: tuple[Array, ...]) -> Array:
    return shapely.orient_polygons(shapely.simplify(shapely.intersection(*pairs), TOLERANCE, preserve_topology=False))


def _shapes(strokes: Strokes, wanted: Array) -> Array:
    shapes, lines = np.full(len(strokes), NOTHING), shapely.linestrings(spines(strokes))
    for tip, cap in ((Tip.ROUND, "round"), (Tip.SQUARE, "flat")):
        rows = wanted & (strokes.tip == tip)
        shapes[rows] = shapely.buffer(lines[rows], strokes.width[rows] / 2, quad_segs=ARC_STEPS, cap_style=cap)
    if (rows := wanted & (strokes.tip == Tip.POINTED)).any():
        shapes[rows] = _filled(shapely.linearrings(tapered_outlines(strokes[rows])))
    return shapes


def _filled(rings: Array) -> Array:
    """By the nonzero rule, however the rings cross themselves."""
    return shapely.make_valid(shapely.polygons(np.asarray(rings, object)), method="structure", keep_collapsed=False)
