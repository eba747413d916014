"""Cuts strokes to their regions as true outlines.

A vector file could clip each stroke instead, but thousands of clips take a viewer half a minute to draw.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np
import shapely

from painter.base.arrays import Array
from painter.model.strokes import FREE, Regions, Strokes, Tip
from painter.render.curves import spines, tapered_outlines

TOLERANCE = 7e-5  # how far, in canvas units, an outline may stray from the true curve
HAIRLINE = 0.006  # a region's mean width
ARC_STEPS = 12  # to a quarter of a circle
NOTHING = shapely.Polygon()


class Stencils:
    """What shows of each region, worked out when it is first needed."""

    def __init__(self, regions: Regions) -> None:
        polygons = _filled(
            [shapely.linearrings(regions.points[start:stop]) for start, stop in pairwise(regions.starts)]
        )
        # A run of polygons in one region, such as the leaves of a tree, is one layer with far fewer edges.
        firsts = np.flatnonzero(np.diff(regions.region, prepend=FREE))
        layers = [shapely.union_all(polygons[start:stop]) for start, stop in pairwise([*firsts, len(polygons)])]
        self._pieces, self._layer = shapely.get_parts(np.array(layers, object), return_index=True)
        self._region, self._index = regions.region[firsts][self._layer], shapely.STRtree(self._pieces)
        self._visible = cache(self._visible_pieces)

    def cut(self, strokes: Strokes) -> Iterator[list[Array] | None]:
        """The rings of each stroke's part in its region, or None if all of it lies there."""
        for shape, region in zip(_shapes(strokes), strokes.region.tolist(), strict=True):
            visible = self._visible(region)
            near = visible.geometries[visible.query(shape)]
            if shapely.contains(near, shape).any():
                yield None
                continue
            parts = shapely.intersection(near[shapely.intersects(near, shape)], shape)
            parts = shapely.orient_polygons(shapely.simplify(parts, TOLERANCE, preserve_topology=False))
            corners, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(parts)), return_index=True)
            yield [closed[:-1] for closed in np.split(corners, np.flatnonzero(np.diff(ring)) + 1) if len(closed)]

    def is_hairline(self, region: int) -> bool:
        pieces = self._visible(region).geometries
        return bool(2 * shapely.area(pieces).sum() < HAIRLINE * shapely.length(pieces).sum())

    def _visible_pieces(self, region: int) -> shapely.STRtree:
        uncovered = [self._uncovered(place) for place in np.flatnonzero(self._region == region).tolist()]
        pieces = shapely.get_parts(np.array(uncovered, object))
        shapely.prepare(pieces)
        return shapely.STRtree(pieces)

    def _uncovered(self, place: int) -> shapely.Geometry:
        """The largest covers go first, and more of them each round. Most of the rest then miss what is left."""
        left = self._pieces[place]
        near = self._index.query(left)
        above = near[(self._layer[near] > self._layer[place]) & (self._region[near] != self._region[place])]
        covers = self._pieces[above]
        covers, at_once = covers[np.argsort(-shapely.area(covers), kind="stable")], 1
        while len(covers):
            shapely.prepare(left)
            covers = covers[shapely.intersects(left, covers)]
            left = shapely.difference(left, shapely.union_all(covers[:at_once]))
            covers, at_once = covers[at_once:], 2 * at_once
        return left


def _shapes(strokes: Strokes) -> Array:
    shapes, lines = np.full(len(strokes), NOTHING), shapely.linestrings(spines(strokes))
    for tip, cap in ((Tip.ROUND, "round"), (Tip.SQUARE, "flat")):
        rows = strokes.tip == tip
        shapes[rows] = shapely.buffer(lines[rows], strokes.width[rows] / 2, quad_segs=ARC_STEPS, cap_style=cap)
    if (rows := strokes.tip == Tip.POINTED).any():
        shapes[rows] = _filled(shapely.linearrings(tapered_outlines(strokes[rows])))
    return shapes


def _filled(rings: Array | list[shapely.LinearRing]) -> Array:
    """By the nonzero rule, however the rings cross themselves."""
    return shapely.make_valid(shapely.polygons(np.array(rings, object)), method="structure", keep_collapsed=False)
