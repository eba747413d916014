"""Cuts strokes to their regions as true outlines.

A vector file could clip each stroke instead, but thousands of clips take a viewer half a minute to draw.
"""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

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


class Cuts(NamedTuple):
    whole: Array  # for each stroke, whether all of it lies in its region
    corners: Array  # of the other strokes' rings, end to end; each ring ends with its first corner again
    ring: Array  # of each corner
    stroke: Array  # of each ring


class VisibleRegions:
    """What shows of some regions, as separate pieces."""

    def __init__(self, regions: Regions, wanted: Array, progress: Progress) -> None:
        stack = _Stack(regions)
        places = np.flatnonzero(np.isin(stack.region, wanted))
        uncovered = np.empty(len(places), object)
        for done, place in enumerate(places.tolist()):
            if done % PIECES_BETWEEN_REPORTS == 0:
                progress(done / len(places), "Cutting regions")
            uncovered[done] = stack.uncovered(place)
        self._pieces, source = shapely.get_parts(uncovered, return_index=True)
        self._region, self._index = stack.region[places][source], shapely.STRtree(self._pieces)
        self._intricate = shapely.get_num_coordinates(self._pieces) > FEW_CORNERS
        self._bounds = shapely.bounds(self._pieces).tolist()
        self._window = lru_cache(KEPT_WINDOWS)(self._cut_window)
        shapely.prepare(self._pieces)

    def cut(self, strokes: Strokes) -> Cuts:
        shapes, whole = _shapes(strokes), np.zeros(len(strokes), bool)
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
        corners, ring = shapely.get_coordinates(rings, return_index=True)
        return Cuts(whole, corners, ring, stroke[pair_of[polygon_of]])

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


class _Stack:
    """The polygons of all regions from back to front, whether they show or not."""

    def __init__(self, regions: Regions) -> None:
        sizes = np.diff(regions.starts)
        corners = regions.points[regions.starts[0] : regions.starts[-1]]
        polygons = _filled(shapely.linearrings(corners, indices=np.repeat(np.arange(len(sizes)), sizes)))
        # A run of polygons in one region, such as the leaves of a tree, is one layer with far fewer edges.
        firsts = np.flatnonzero(np.diff(regions.region, prepend=FREE))
        layers = polygons[firsts]
        for layer, (start, stop) in enumerate(pairwise([*firsts, len(polygons)])):
            if stop - start > 1:
                layers[layer] = shapely.union_all(polygons[start:stop])
        self._pieces, self._layer = shapely.get_parts(layers, return_index=True)
        self.region, self._index = regions.region[firsts][self._layer], shapely.STRtree(self._pieces)

    def uncovered(self, place: int) -> shapely.Geometry:
        """The largest covers go first, and more of them each round. Most of the rest then miss what is left."""
        left = self._pieces[place]
        near = self._index.query(left)
        above = near[(self._layer[near] > self._layer[place]) & (self.region[near] != self.region[place])]
        covers = self._pieces[above]
        covers, at_once = covers[np.argsort(-shapely.area(covers), kind="stable")], 1
        while len(covers):
            shapely.prepare(left)
            covers = covers[shapely.intersects(left, covers)]
            if len(covers):
                left = shapely.difference(left, shapely.union_all(covers[:at_once]))
            covers, at_once = covers[at_once:], 2 * at_once
        return left


def _overlaps(pairs: tuple[Array, ...]) -> Array:
    return shapely.orient_polygons(shapely.simplify(shapely.intersection(*pairs), TOLERANCE, preserve_topology=False))


def _shapes(strokes: Strokes) -> Array:
    shapes, lines = np.full(len(strokes), NOTHING), shapely.linestrings(spines(strokes))
    for tip, cap in ((Tip.ROUND, "round"), (Tip.SQUARE, "flat")):
        rows = strokes.tip == tip
        shapes[rows] = shapely.buffer(lines[rows], strokes.width[rows] / 2, quad_segs=ARC_STEPS, cap_style=cap)
    if (rows := strokes.tip == Tip.POINTED).any():
        shapes[rows] = _filled(shapely.linearrings(tapered_outlines(strokes[rows])))
    return shapes


def _filled(rings: Array) -> Array:
    """By the nonzero rule, however the rings cross themselves."""
    return shapely.make_valid(shapely.polygons(np.asarray(rings, object)), method="structure", keep_collapsed=False)
