"""Finds a work inside its frame, on a wall, or on a scanner's bed beside a color bar.

The work is the innermost four-sided shape that has straight edges which end at its corners, and the same surround on
every side. A horizon or a band of sky fails the last test, and the bars of a grid run on past the corners.
"""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.readers.pictures.edges import SideLines, opposite_sides
from painter.readers.pictures.surrounds import ALIKE, WEIGHTS, is_surrounded

_SIDE = 400  # pixels; the picture is searched at about this size, and all lengths below are in its pixels
_SMALLEST_PICTURE = 48
_SMALLEST_WORK = 0.1  # as a share of the picture
_OFF_CENTER = 0.36  # how far its middle may be from the picture's, as a share of its size
_THINNEST = 3.5  # of a surround
_SUPPORT = (0.55, 0.78)  # the share of the outline that lies on an edge: on its worst side, and overall
_PAST_CORNER = (10, 16, 24, 40, 64)  # the stretches over which an edge is followed past its corner
_CHANCE, _RUNS_ON = 0.62, 5  # two edges run on if they lie on this many more pixels of edge than this share
_STRETCHES = 4  # of each side, whose surrounds are compared
_TRIES = 8
_INSET = 1.5  # for the blur of the edge
_LIP = 9  # the widest inner lip of a frame whose own edge is too faint to find
_MORE_ALIKE = 0.3  # a lip has this much more of the frame's color than the work beside it has


def within_frame(pixels: Array) -> Array | None:
    """The work's corners, clockwise from the top left, as shares of the width and height."""
    scale = min(_SIDE / max(pixels.shape), 1)
    width, height = round(pixels.shape[1] * scale), round(pixels.shape[0] * scale)
    if min(width, height) < _SMALLEST_PICTURE:
        return None
    small = pixels if scale > 0.5 else cv2.blur(pixels, (round(1 / scale) | 1,) * 2)
    small = cv2.resize(small, (width, height), interpolation=cv2.INTER_LINEAR_EXACT)
    colors = cv2.cvtColor(small, cv2.COLOR_RGB2YCrCb)
    top, bottom = opposite_sides(small, colors)
    if not (top and bottom):
        return None
    left, right = opposite_sides(cv2.transpose(small), colors.swapaxes(0, 1))
    if not (left and right):
        return None
    for corners in _outlines((top, right, bottom, left), width, height)[:_TRIES]:
        if is_surrounded(corners, small, colors):
            return ((_past_lip(corners, colors) + 0.5) / (width, height)).clip(0, 1)
    return None


def _past_lip(corners: Array, colors: Array) -> Array:
    """The outline with each side moved in, past whatever still has the color of the surround."""
    moved = corners.copy()
    for side, inward in enumerate(np.array([(0, 1), (-1, 0), (0, -1), (1, 0)])):
        ends = [side, (side + 1) % 4]
        points = (
            np.linspace(corners[side], corners[ends[1]], 60)[5:-5] + np.arange(-2, _LIP + 1)[:, None, None] * inward
        )
        x, y = np.moveaxis(np.rint(points).astype(int).clip(0, np.subtract(colors.shape[1::-1], 1)), -1, 0)
        lines = colors[y, x] * WEIGHTS
        alike = (np.linalg.norm(lines[2:] - np.median(lines[0], 0), axis=-1) <= ALIKE).mean(1)
        lip = np.flatnonzero(alike > alike[-1] + _MORE_ALIKE).max(initial=0)
        moved[ends] += (lip + _INSET) * inward
    return moved


def _outlines(sides: tuple[SideLines, ...], width: int, height: int) -> Array:
    """The corners of each closed outline with an even surround, smallest first."""
    chosen = _closed(sides)
    spans = [_span(sides, chosen, side) for side in range(4)]
    colors = []
    for lines, line, (start, stop) in zip(sides, chosen, spans, strict=True):
        cuts = np.linspace(start, stop, _STRETCHES + 1).astype(int)
        colors.append(lines.outer_color(line, cuts[:-1], cuts[1:]) * WEIGHTS)
    around = np.concatenate(colors)
    apart = np.sort(np.linalg.norm(around - np.median(around, 0), axis=-1), 0)[-2]
    (x0, x1), (y1, y2), (x3, x2), (y0, y3) = spans
    corners = np.array([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]).transpose(2, 0, 1)
    areas = (x1 - x0 + x2 - x3) * (y3 - y0 + y2 - y1) / 4
    fits = (apart <= ALIKE) & (areas >= _SMALLEST_WORK * width * height)
    room = np.minimum(corners, (width - 1, height - 1) - corners)
    fits &= (room.min((1, 2)) > -_THINNEST) & (np.median(room.reshape(-1, 8), 1) >= _THINNEST)
    fits &= (np.abs(corners.mean(1) - (width / 2, height / 2)) < _OFF_CENTER * np.ptp(corners, axis=1)).all(1)
    return corners[fits][np.argsort(areas[fits], kind="stable")]


def _span(sides: tuple[SideLines, ...], chosen: tuple[Array, ...], side: int) -> tuple[Array, Array]:
    """Where one side's lines meet the two that adjoin them: from left to right, or from top to bottom."""
    first, last = (0, 2) if side % 2 else (3, 1)
    start, stop = (sides[side].crossings(sides[other])[chosen[side], chosen[other]] for other in (first, last))
    return start, stop


def _closed(sides: tuple[SideLines, ...]) -> tuple[Array, ...]:
    """The choices of a line for each side that lie on edges from corner to corner, and no further."""
    every = np.ix_(*(np.arange(len(lines)) for lines in sides))
    support, before, after = [], [], []
    reach = np.reshape(_PAST_CORNER, (-1, 1, 1, 1, 1))
    for side, (lines, line) in enumerate(zip(sides, every, strict=True)):
        start, stop = (np.rint(end).astype(int) for end in _span(sides, every, side))
        support.append(lines.support(line, start, stop).astype(np.float32))
        before.append((lines.support(line, start - reach, start - 2) - _CHANCE) * (reach - 2))
        after.append((lines.support(line, stop + 2, stop + reach) - _CHANCE) * (reach - 2))
    closed = np.asarray(sum(support)) >= 4 * _SUPPORT[1]
    for side in range(4):
        closed &= support[side] >= _SUPPORT[0]
    for past in (before, after):
        for side in range(2):
            closed &= (past[side] + past[side + 2]).max(0) < _RUNS_ON
    return np.nonzero(closed)
