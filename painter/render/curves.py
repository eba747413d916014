"""The smooth curve through a stroke's points: for the rasterizer, and as paths for vector files."""

import numpy as np

from painter.base.arrays import Array
from painter.model.strokes import Strokes

_PIECE_STEPS, _SPINE_STEPS = 6, 24  # about the fewest segments that a polyline gives each piece, and a whole spine
_LONGEST_TANGENT = 1.5  # in shorter neighboring chords; past this, unevenly spaced points would make loops


def beziers(strokes: Strokes) -> Array:
    """Each spine, a Catmull-Rom spline through the stroke's points, as cubic Bézier pieces: (strokes, pieces, 4, 2).

    Stroked with round joins, and round or butt caps, this is the shape of a round or square stroke.
    """
    points = strokes.points.T.copy()  # NumPy is quickest along the last axis
    chords = np.diff(points, axis=1)
    chords = np.hstack([chords[:, :1], chords, chords[:, -1:]])
    tangents = (chords[:, :-1] + chords[:, 1:]) / 2
    squared = np.square(chords).sum(0)
    shorter, own = np.minimum(squared[:-1], squared[1:]), np.square(tangents).sum(0)
    tangents *= np.minimum(1, _LONGEST_TANGENT * np.sqrt(shorter / (own + 1e-30)))
    start, end = points[:, :-1], points[:, 1:]
    return np.stack([start, start + tangents[:, :-1] / 3, end - tangents[:, 1:] / 3, end]).transpose(3, 2, 0, 1)


def spines(strokes: Strokes) -> Array:
    """Each spine as a polyline, (strokes, points, 2)."""
    pieces = beziers(strokes)
    steps = max(_PIECE_STEPS, _SPINE_STEPS // pieces.shape[1])
    t = np.arange(steps)[:, None] / steps
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3])
    spine = (weights @ pieces).reshape(len(strokes), pieces.shape[1] * steps, 2)
    return np.hstack([spine, strokes.points[:, -1:]])


def tapered_outlines(strokes: Strokes) -> Array:
    """The polygon of each stroke as a pointed one, (strokes, corners, 2)."""
    spine = spines(strokes)
    along = np.linalg.norm(np.diff(spine, axis=1, prepend=spine[:, :1]), axis=2).cumsum(axis=1)
    share = along / along[:, -1:].clip(1e-12)
    normal = np.gradient(spine, axis=1)[..., ::-1] * [-1, 1]
    normal /= np.linalg.norm(normal, axis=2, keepdims=True).clip(1e-12)
    side = normal * (2 * strokes.width[:, None] * share * (1 - share))[..., None]
    return np.hstack([spine + side, (spine - side)[:, -2:0:-1]])
