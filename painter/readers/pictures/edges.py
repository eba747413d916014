"""Finds the long, straight edges of a picture that could be the sides of a work, by the Hough transform."""

from dataclasses import dataclass

import cv2
import numpy as np

from painter.base.arrays import Array

_TILT = np.radians(16)  # the most that a side leans
_ANGLE_STEP = np.radians(1 / 3)
_FAINTEST = 12  # the least Sobel response of an edge, which is four times its step in 8-bit levels
_STRAIGHT = 2.5  # how many times stronger an edge's change is across it than along it
_ALONG = 3  # pixels; texture beside an edge is evened out over this length
_RUN = 9  # only edges of about this many pixels vote for lines
_SHORTEST = 0.2  # the least share of the picture's width that an edge spans
_SOLID = 0.85  # the share of that stretch in which it shows
_PEAKS, _MOST_LINES = 600, 24
_APART = 2.5  # pixels; closer lines are one
_OUTSIDE = (2, 3)  # the distances at which the color beside a line is taken, in pixels


@dataclass(frozen=True)
class SideLines:
    """Lines for one side of a work, as y = offset + slope × x. For the left and right, x and y change places."""

    offset: Array
    slope: Array
    edge_sums: Array  # for each line, the running count of its pixels that lie on an edge
    color_sums: Array  # and the running sum of the colors just outside it

    def __len__(self) -> int:
        return len(self.offset)

    def support(self, line: Array, start: Array, stop: Array) -> Array:
        """The share of a stretch that lies on an edge. What is off the picture does not."""
        return self._between(self.edge_sums, line, start, stop) / np.maximum(stop - start, 1)

    def outer_color(self, line: Array, start: Array, stop: Array) -> Array:
        return self._between(self.color_sums, line, start, stop) / np.maximum(stop - start, 1)[..., None]

    def crossings(self, others: "SideLines") -> Array:
        """The x at which each of these meets each line of an adjoining side."""
        return (others.offset + others.slope * self.offset[:, None]) / (1 - self.slope[:, None] * others.slope)

    @staticmethod
    def _between(sums: Array, line: Array, start: Array, stop: Array) -> Array:
        last = sums.shape[1] - 1
        return sums[line, np.clip(stop, 0, last)] - sums[line, np.clip(start, 0, last)]


def opposite_sides(pixels: Array, colors: Array) -> tuple[SideLines, SideLines]:
    """The lines that could be a work's top, and those that could be its bottom."""
    height, width = pixels.shape[:2]
    edges = _level_edges(pixels)
    in_runs = edges & (cv2.boxFilter(edges, -1, (_RUN, 3), normalize=False) >= _RUN - 1)
    found = cv2.HoughLines(
        in_runs.astype(np.uint8),
        1,
        _ANGLE_STEP,
        round(_SHORTEST * width * 0.4),
        min_theta=np.pi / 2 - _TILT,
        max_theta=np.pi / 2 + _TILT,
    )
    distance, angle = np.zeros((2, 0)) if found is None else found[:_PEAKS, 0].astype(float).T
    offset, slope = distance / np.sin(angle), -np.cos(angle) / np.sin(angle)
    near, upper = cv2.dilate(edges, np.ones((3, 1), np.uint8)), offset + slope * width / 2 < height / 2
    return _best(offset[upper], slope[upper], near, colors, -1), _best(offset[~upper], slope[~upper], near, colors, 1)


def _level_edges(pixels: Array) -> Array:
    """1 where the color changes most from top to bottom, and little from side to side."""
    pixels = cv2.blur(pixels, (_ALONG, 1))
    across, down = (strongest(np.abs(cv2.Sobel(pixels, cv2.CV_16S, *order))) for order in ((1, 0), (0, 1)))
    peak = down >= cv2.dilate(down, np.ones((3, 1), np.uint8))
    return (peak & (down >= _FAINTEST) & (down > np.float32(_STRAIGHT) * across)).astype(np.uint8)


def strongest(change: Array) -> Array:
    """The largest of three channels."""
    return np.maximum(np.maximum(change[..., 0], change[..., 1]), change[..., 2])


def _best(offset: Array, slope: Array, edges: Array, colors: Array, outward: int) -> SideLines:
    height, width = edges.shape
    columns = np.arange(width)
    ends = offset[:, None] + slope[:, None] * (width * np.array([0.25, 0.75]))
    kept: list[int] = []
    left = np.ones(len(offset), bool)
    while left.any() and len(kept) < _MOST_LINES:
        kept.append(best := int(left.argmax()))
        gaps = ends - ends[best]
        left &= (np.abs(gaps).min(1) > _APART) & (gaps[:, 0] * gaps[:, 1] > 0)
    offset, slope = offset[kept], slope[kept]
    rows = np.rint(offset[:, None] + slope[:, None] * columns).astype(int)
    on_edge = edges[rows.clip(0, height - 1), columns] * (rows >= 0) * (rows < height)
    sums, stretch = _running(on_edge), round(_SHORTEST * width)
    solid = (sums[:, stretch:] - sums[:, :-stretch]).max(1) >= _SOLID * stretch
    rows = rows[solid]
    outside = sum(colors[(rows + outward * step).clip(0, height - 1), columns] / len(_OUTSIDE) for step in _OUTSIDE)
    return SideLines(offset[solid], slope[solid], sums[solid], _running(np.asarray(outside)))


def _running(values: Array) -> Array:
    return np.insert(np.cumsum(values, 1, dtype=float), 0, 0, axis=1)
