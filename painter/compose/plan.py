"""A scene as arrays, ready for the kernels, and the regions that its strokes may be clipped to."""

from dataclasses import dataclass

import numpy as np

from painter.base.arrays import Array
from painter.compose import drafting
from painter.compose.geometry import grown
from painter.compose.manner import Manner, ramp
from painter.compose.roles import SUN
from painter.compose.scene import CUT, Scene
from painter.model.strokes import FREE, REACH, Regions

KEY_WIDTH = 0.0016
CORNER_GRID = 2**15  # finer than a pixel of the largest print, and it packs well
MASS = 0.09  # the least width of a large mass


@dataclass(frozen=True, eq=False)
class Plan:
    corners: Array
    starts: Array  # each polygon's first corner
    firsts: Array  # each part's first polygon
    table: Array  # a row for each part, in the columns of `drafting`
    paints: Array  # (parts, 2, 3): pigment, tone and haze
    regions: Regions

    @classmethod
    def of(cls, scene: Scene) -> "Plan":
        parts, manner = scene.parts, scene.manner
        polygons = [polygon for part in parts for polygon in part.polygons]
        counts, sizes = np.array([len(part.polygons) for part in parts]), np.array([*map(len, polygons)])
        starts = np.append(0, sizes.cumsum())
        corners = np.concatenate(polygons, dtype=np.float32)
        weights = np.array([part.line for part in parts]).repeat(counts)
        if weights.any():
            lined = weights > 0
            rows = lined.repeat(sizes)
            widths = _line_widths(weights[lined], sizes[lined], manner)
            corners[rows] = grown(corners[rows], np.append(0, sizes[lined].cumsum()), widths)
        corners = np.round(corners.clip(-REACH, REACH) * CORNER_GRID) / CORNER_GRID

        # A loose hand washes in only the large masses, and finds everything smaller with the brush.
        extents = np.maximum.reduceat(corners, starts[:-1]) - np.minimum.reduceat(corners, starts[:-1])
        extent = np.maximum(extents.min(1), extents[:, 1] / 2.5)  # a tall trunk is a mass too
        largest = np.zeros(len(parts))
        np.maximum.at(largest, np.arange(len(parts)).repeat(counts), extent)
        key = np.array([part.key for part in parts])
        # A sun counts as large, or the sky's wash would show through it in flecks.
        mass = np.array([MASS / 3 if scene.roles[part.paint.pigment] is SUN else MASS for part in parts])
        own = (counts > 0) & ~key & (largest >= mass * ramp(manner.crisp, CUT, 0.2))
        region = np.where(own, np.cumsum(own), np.where(key & (manner.crisp >= CUT), 0, FREE)).astype(np.int16)
        kept = region.repeat(counts) != FREE
        regions = Regions(corners[kept.repeat(sizes)], np.append(0, sizes[kept].cumsum()), region.repeat(counts)[kept])

        columns = [(*p.span, p.round, p.flow, p.angle, p.mottle, p.mirror, p.glow, p.over) for p in parts]
        table = np.column_stack([columns, region]).astype(np.float32)
        place, reach = table[:, : drafting.DX], table[:, drafting.DX : drafting.ROUND]
        reach -= place * (1 - table[:, drafting.ROUND, None])
        table[:, drafting.MOTTLE] *= 1 - 0.92 * manner.flat
        paints = np.array([(*part.paint, *part.to) for part in parts]).reshape(-1, 2, 3)
        return cls(corners, starts, np.append(0, counts.cumsum()), table, paints, regions)

    def drawn(self, colors: Array, fields: Array) -> tuple[Array, Array, Array, Array]:
        """The form, each pixel's part and region, and the table in pixels."""
        height, width = fields.shape[1:]
        table = self.table.copy()
        table[:, : drafting.ROUND] *= height
        form, owner = np.zeros((height, width, 3), np.float32), np.zeros((height, width), np.int32)
        label = np.zeros((height, width), np.int16)
        corners = self.corners * np.float32(height)
        drafting.draft(corners, self.starts, self.firsts, table, colors, fields, form, owner, label)
        return form, owner, label, table


def _line_widths(weights: Array, sizes: Array, manner: Manner) -> Array:
    """At each corner. A printmaker's line is even; a painter's swells, breaks off and comes again."""
    swells = 5 + np.arange(len(sizes)) * 3.7 % 9
    pressure = np.sin(np.cumsum((swells / sizes).repeat(sizes)))
    brushed = np.clip(3 * (pressure + 2 * manner.outline - 0.6), 0, 3.2 - 1.8 * manner.crisp)
    return KEY_WIDTH * weights.repeat(sizes) * (manner.flat * (1 + 0.25 * pressure) + (1 - manner.flat) * brushed)
