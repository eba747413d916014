"""The smooth curve through a stroke's points: for the rasterizer, and as paths for vector files."""

import math

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import kernel
from painter.model.strokes import Strokes

MOST_SEGMENTS = 1024
_PIECE_STEPS, _SPINE_STEPS = 6, 24  # about the fewest segments that a polyline gives each piece, and a whole spine
_LONGEST_TANGENT = 1.5  # in shorter neighboring chords; past this, unevenly spaced points would make loops


@kernel(_nrt=False, fastmath=True)
def _fit(points: Array, tangents: Array, boxes: Array, bends: Array) -> None:
    last = points.shape[1] - 1
    for stroke in range(len(points)):
        knots, slopes = points[stroke], tangents[stroke]
        for k in range(last + 1):
            before, after = max(k, 1), min(k + 1, last)
            in_x, in_y = knots[before, 0] - knots[before - 1, 0], knots[before, 1] - knots[before - 1, 1]
            out_x, out_y = knots[after, 0] - knots[after - 1, 0], knots[after, 1] - knots[after - 1, 1]
            x, y = (in_x + out_x) / 2, (in_y + out_y) / 2
            shorter = min(in_x * in_x + in_y * in_y, out_x * out_x + out_y * out_y)
            scale = min(1.0, _LONGEST_TANGENT * math.sqrt(shorter / (x * x + y * y + 1e-30)))
            slopes[k, 0], slopes[k, 1] = x * scale, y * scale
        bend = 0.0
        for axis in range(2):
            low = high = knots[0, axis] * 1.0
            for k in range(last):
                start, end = knots[k, axis], knots[k + 1, axis]
                leaving, arriving = start + slopes[k, axis] / 3, end - slopes[k + 1, axis] / 3
                low, high = min(low, leaving, arriving, end), max(high, leaving, arriving, end)
                bend = max(bend, abs(start - 2 * leaving + arriving), abs(leaving - 2 * arriving + end))
            boxes[axis, stroke], boxes[axis + 2, stroke] = low, high
        bends[stroke] = 6 * bend * last * last


def fit(strokes: Strokes) -> tuple[Array, Array, Array]:
    """Catmull-Rom tangents; each curve's left, top, right and bottom, as four rows; and its largest acceleration."""
    tangents = np.empty(strokes.points.shape, np.float32)
    boxes, bends = np.empty((4, len(strokes)), np.float32), np.empty(len(strokes), np.float32)
    _fit(strokes.points, tangents, boxes, bends)
    return tangents, boxes, bends


def beziers(strokes: Strokes) -> Array:
    """Each spine as cubic Bézier pieces, (strokes, pieces, 4, 2).

    Stroked with round joins, and round or butt caps, this is the shape of a round or square stroke.
    """
    points, handles = strokes.points, fit(strokes)[0] / 3
    return np.stack([points[:, :-1], (points + handles)[:, :-1], (points - handles)[:, 1:], points[:, 1:]], axis=2)


def spines(strokes: Strokes) -> Array:
    """Each spine as a polyline, (strokes, points, 2)."""
    pieces = beziers(strokes)
    steps = max(_PIECE_STEPS, _SPINE_STEPS // pieces.shape[1])
    t = (np.arange(steps) / steps)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3])
    spine = (weights @ pieces).reshape(len(strokes), pieces.shape[1] * steps, 2)
    return np.concatenate([spine, strokes.points[:, -1:]], axis=1)


def tapered_outlines(strokes: Strokes) -> Array:
    """The polygon of each stroke as a pointed one, (strokes, corners, 2)."""
    spine = spines(strokes)
    along = np.linalg.norm(np.diff(spine, axis=1, prepend=spine[:, :1]), axis=2).cumsum(axis=1)
    share = along / np.maximum(along[:, -1:], 1e-12)
    normal = np.flip(np.gradient(spine, axis=1), axis=2) * [-1, 1]
    normal /= np.maximum(np.linalg.norm(normal, axis=2, keepdims=True), 1e-12)
    side = normal * (2 * strokes.width[:, None] * share * (1 - share))[..., None]
    return np.concatenate([spine + side, (spine - side)[:, -2:0:-1]], axis=1)
