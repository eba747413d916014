"""Finds a work inside its frame, or on a wall.

The work is the innermost four-sided outline that has straight edges which end at its corners, and the same surround on
every side. A horizon or a band of sky fails the last test, and the bars of a grid run on past the corners.
"""

from itertools import product

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import strongest
from painter.readers.pictures.margins import SMALLEST_WORK, is_busy, is_plain

_SIDE, _LEAST_SIDE = 400, 48  # the picture is searched at about this size, and all lengths below are in its pixels

_TILT, _ANGLE_STEP = np.radians([16, 1 / 3])  # the most that a side leans
_FAINTEST = 12  # the least Sobel response of an edge, which is four times its step in 8-bit levels
_STRAIGHT = 2.5  # how many times stronger an edge's change is across it than along it
_RUN = 9  # only edges of about this length vote for lines
_SHORTEST, _SOLID = 0.2, 0.85  # an edge spans this share of the picture, and shows in this share of that stretch
_PEAKS, _MOST_LINES = 1200, 48
_APART = 2.5  # closer lines are one

_SUPPORT = (0.55, 0.78)  # the share of an outline that lies on an edge: on its worst side, and overall
_PAST_CORNER, _RUNS_ON = (14, 40), 0.7  # two edges run on if they show in this share of either length past a corner
_THINNEST = 3.5  # of a surround
_OFF_CENTER = 0.36  # how far a work's middle may be from the picture's, as a share of its size
_MOST_OUTLINES, _TRIES = 2000, 8

_WEIGHTS = (0.25, 1, 1)  # of luma and chroma; luma counts little, since light falls unevenly
_ALIKE = 14  # how far two colors of a surround may differ, in weighted 8-bit levels
_DEPTHS = np.geomspace(2, 200, 30)  # at which a surround is sampled
_CELLS = (4, -1, 3, 5, 12)  # each side is cut into bands of three depths, and those into five stretches of 12 points
_STRANGE, _STRAY = 0.27, 0.06  # the share of cells that may be unlike their band: around a busy work, and a flat one
_WIDEST_FRAME = 0.3  # as a share of the work's mean side; beyond that is wall
_SMOOTH, _ROUGH = 14, 0.3  # a wall changes by fewer levels than this from pixel to pixel, but for this share
_MARKED = 0.03  # with no frame between, a ground that has this share of rough pixels is the work's own
_LIP, _MORE_ALIKE = 9, 0.3  # a frame's faint inner lip is this wide, and has this much more of its color than the work
_INSET = 1.5  # for the blur of an edge
_OUTWARD = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])


def within_frame(pixels: Array) -> Array | None:
    """The work's corners, clockwise from the top left, as shares of the width and height."""
    scale = min(_SIDE / max(pixels.shape), 1)
    size = np.rint(np.multiply(pixels.shape[1::-1], scale)).astype(int)
    if size.min() < _LEAST_SIDE:
        return None
    small = pixels if scale > 0.5 else cv2.blur(pixels, (round(1 / scale) | 1,) * 2)
    small = cv2.resize(small, size.tolist(), interpolation=cv2.INTER_LINEAR_EXACT)
    colors, outlines = cv2.cvtColor(small, cv2.COLOR_RGB2YCrCb), _outlines(small)
    # Just outside a work, each quarter of each side has the same color, but for one.
    rims = _beside(outlines, colors, np.array([2.5]), 40)[0].reshape(-1, 16, 10, 3).mean(2)
    for corners in outlines[_unlike(rims, rims, 1).sum(1) <= 1][:_TRIES]:
        if _is_surrounded(corners, small, colors):
            return ((_past_lip(corners, colors) + 0.5) / size).clip(0, 1)
    return None


def _lines(pixels: Array) -> tuple[Array, Array, Array]:
    """Nearly level lines, by the Hough transform: y = offset + slope × x, and the running count of edge along each."""
    height, width = pixels.shape[:2]
    pixels, upright = cv2.blur(pixels, (3, 1)), np.ones((3, 1))
    across, down = (strongest(np.abs(cv2.Sobel(pixels, cv2.CV_16S, *order))) for order in ((1, 0), (0, 1)))
    edges = ((down >= cv2.dilate(down, upright).clip(_FAINTEST)) & (down > np.float32(_STRAIGHT) * across)).view("u1")
    in_runs = edges & (cv2.boxFilter(edges, -1, (_RUN, 3), normalize=False) >= _RUN - 1)
    stretch = round(_SHORTEST * width)
    found = cv2.HoughLines(
        in_runs, 1, _ANGLE_STEP, round(0.4 * stretch), min_theta=np.pi / 2 - _TILT, max_theta=np.pi / 2 + _TILT
    )
    distance, angle = np.zeros((2, 0)) if found is None else found[:_PEAKS, 0].astype(float).T
    lines, kept = np.column_stack([distance, -np.cos(angle)]) / np.sin(angle)[:, None], list[Array]()
    while len(lines) and len(kept) < _MOST_LINES:  # the strongest, without those that touch or cross it
        kept.append(lines[0])
        gaps = lines[:, :1] - lines[0, 0] + (lines[:, 1:] - lines[0, 1]) * (0.25 * width, 0.75 * width)
        lines = lines[(np.abs(gaps).min(1) > _APART) & (gaps.prod(1) > 0)]
    offset, slope = np.reshape(kept, (-1, 2)).T
    rows = np.rint(offset[:, None] + slope[:, None] * np.arange(width)).astype(int)
    counts = cv2.dilate(edges, upright)[rows.clip(0, height - 1), np.arange(width)].cumsum(1, int)
    solid = (counts[:, stretch:] - counts[:, :-stretch]).max(1) >= _SOLID * stretch
    return offset[solid], slope[solid], counts[solid]


def _outlines(pixels: Array) -> Array:
    """The corners of each closed outline that is placed as a work would be, smallest first."""
    (y0, dy, level), (x0, dx, upright) = _lines(pixels), _lines(cv2.transpose(pixels))
    x = (x0 + dx * y0[:, None]) / (1 - dy[:, None] * dx)  # where each level line meets each upright one
    y = y0[:, None] + dy[:, None] * x
    middle = np.divide(pixels.shape[1::-1], 2)
    above, before = y0 + dy * middle[0] < middle[1], x0 + dx * middle[1] < middle[0]
    halves = [np.flatnonzero(half) for half in (above, ~above, before, ~before)]
    top, bottom, left, right = np.ix_(*halves)
    support = _support(level, x, top, bottom, left, right) + _support(upright, y.T, left, right, top, bottom)
    top, bottom, left, right = map(np.take, halves, np.nonzero(support >= 4 * _SUPPORT[1]))
    corners = np.dstack([x, y])[[top, top, bottom, bottom], [left, right, right, left]].swapaxes(0, 1)
    sides = 2 * np.abs(corners - corners.mean(1, keepdims=True)).mean(1)
    room = np.minimum(corners, 2 * middle - 1 - corners).reshape(-1, 8)
    fits = (sides.prod(1) >= SMALLEST_WORK * pixels[..., 0].size) & (np.median(room, 1) >= _THINNEST)
    fits &= (np.abs(corners.mean(1) - middle) < _OFF_CENTER * sides).all(1)
    return corners[fits][np.argsort(sides[fits].prod(1), kind="stable")][:_MOST_OUTLINES]


def _support(counts: Array, crossings: Array, one: Array, other: Array, start: Array, stop: Array) -> Array:
    """The sum of the shares of edge on two opposite lines, between two that cross them. 0 if they close no outline."""

    def count(shift: int) -> Array:
        return np.take_along_axis(counts, (np.rint(crossings).astype(int) + shift).clip(0, counts.shape[1] - 1), 1)

    shares = [
        (count(0)[line, stop] - count(0)[line, start]) / (crossings[line, stop] - crossings[line, start]).clip(1)
        for line in (one, other)
    ]
    closed = np.minimum(*shares) >= _SUPPORT[0]
    for reach, (way, end) in product(_PAST_CORNER, [(-1, start), (1, stop)]):
        past = (count(way * (2 + reach)) - count(way * 2)) / (way * reach)
        closed &= past[one, end] + past[other, end] < 2 * _RUNS_ON
    return closed * sum(shares)


def _beside(corners: Array, image: Array, depths: Array = _DEPTHS, count: int = 60) -> tuple[Array, Array]:
    """The image by side, by depth outside it and by place along it; and which of those points are in the picture."""
    along = np.linspace(corners, np.roll(corners, -1, -2), count + 2, axis=-2)[..., None, 1:-1, :]
    points = np.rint(along + depths[:, None, None] * _OUTWARD[:, None, None]).astype(int)
    inside = points.clip(0, np.subtract(image.shape[1::-1], 1))
    return image[inside[..., 1], inside[..., 0]], (points == inside).all(-1)


def _unlike(colors: Array, others: Array, axis: int | tuple[int, ...]) -> Array:
    """Whether each color differs from the median of the others along an axis."""
    return np.linalg.norm((colors - np.median(others, axis, keepdims=True)) * _WEIGHTS, axis=-1) > _ALIKE


def _is_surrounded(corners: Array, pixels: Array, colors: Array) -> bool:
    """Whether a frame, mat or wall lies around the outline. `colors` is the picture in YCrCb."""
    (left, top), (right, bottom) = (np.sort(corners, 0)[1:3] + [[2], [-1]]).astype(int).clip(0)
    work, (around, seen) = pixels[top:bottom, left:right], _beside(corners, colors)
    if not (work.size and seen.any()) or is_plain(work[::4, ::4]):
        return False
    if not (busy := is_busy(work)) and is_plain(around[seen]):  # a flat design's own ground, or else a margin
        return False
    rough = _beside(corners, strongest(cv2.morphologyEx(colors, cv2.MORPH_GRADIENT, np.ones((2, 2)))))[0] > _SMOOTH
    wall = seen & (_DEPTHS[:, None] > _WIDEST_FRAME * np.sqrt(work[..., 0].size))
    cells, areas = around.reshape(*_CELLS, 3).mean((2, 4)), (seen * _DEPTHS[:, None]).reshape(_CELLS).sum((2, 4))
    framed = _unlike(np.median(cells, (0, 2)), cells[:, 0], (0, 1)).any()
    is_smooth = rough[wall].sum() <= (_ROUGH if framed else _MARKED) * max(wall.sum(), 100)
    return is_smooth and np.average(_unlike(cells, cells, (0, 2)), weights=areas) <= (_STRANGE if busy else _STRAY)


def _past_lip(corners: Array, colors: Array) -> Array:
    """The outline with each side moved in, past whatever still has the color of the surround."""
    lines = _beside(corners, colors, np.arange(2, -_LIP - 1, -1))[0]
    unlike = _unlike(lines[:, 2:], lines[:, :1], 2).mean(-1)
    lips = ((unlike < unlike[:, -1:] - _MORE_ALIKE) * np.arange(_LIP + 1)).max(1)
    moves = (lips + _INSET)[:, None] * _OUTWARD
    return corners - moves - np.roll(moves, 1, 0)
