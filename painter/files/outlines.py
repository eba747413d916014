"""The outline of what shows of each region. A vector file can clip to an outline, but not to a stack of polygons."""

from collections import defaultdict
from itertools import pairwise

import numpy as np
import pyclipper

from painter.base.progress import Progress
from painter.model.strokes import Regions

Ring = list[list[int]]
NONZERO = pyclipper.PFT_NONZERO


def visible_outlines(regions: Regions, wanted: set[int], scale: float, progress: Progress) -> dict[int, list[Ring]]:
    """For each wanted region, rings to fill by the nonzero rule, in canvas units times `scale`."""
    if not wanted:
        return {}
    corners = np.rint(regions.points * scale).astype(int)
    polygons = [corners[start:stop] for start, stop in pairwise(regions.starts)]
    lows, highs = (np.array([pick(polygon, axis=0) for polygon in polygons]) for pick in (np.min, np.max))
    # Untangled, every polygon winds the same way, so that two which overlap cannot cancel out.
    shapes = [pyclipper.SimplifyPolygon(polygon.tolist(), NONZERO) for polygon in polygons]
    pieces: dict[int, list[Ring]] = defaultdict(list)
    for place, region in enumerate(regions.region.tolist()):
        if region in wanted:
            progress(0.0, "Outlining regions")
            above = slice(place + 1, None)
            near = (lows[above] < highs[place]).all(1) & (highs[above] > lows[place]).all(1)
            covering = np.flatnonzero(near & (regions.region[above] != region)) + place + 1
            pieces[region] += _without(shapes[place], [ring for other in covering for ring in shapes[other]])
    return {region: _without(pieces[region], []) for region in sorted(wanted)}


def _without(rings: list[Ring], covers: list[Ring]) -> list[Ring]:
    """The union of `rings`, less that of `covers`."""
    clipper = pyclipper.Pyclipper()
    try:
        clipper.AddPaths(rings, pyclipper.PT_SUBJECT)
    except pyclipper.ClipperException:  # they enclose nothing
        return []
    if covers:
        clipper.AddPaths(covers, pyclipper.PT_CLIP)
    return clipper.Execute(pyclipper.CT_DIFFERENCE, NONZERO, NONZERO)
