"""The part of a canvas that a retouch may touch, as masks over the pixels of the target picture."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import at, depth_in
from painter.brush.marks import Marks
from painter.model.edit import Edit
from painter.model.scene import Scene
from painter.model.strokes import Strokes, Tip
from painter.render.medium import BROAD

FRINGE = 0.9  # the most that any medium's mark reaches past its shape, as a share of its radius up to BROAD
SHRINKINGS = 6
SCUMBLED = 0.05  # a wash that is laid dry is broader than this
CELL = 4  # pixels to a cell of the grid that a retouch keeps


def brushed_area(edit: Edit, aspect: float, width: int, height: int) -> Array:
    """The box or the brushed line of a repainting. It holds one pixel at least."""
    area, scale = np.zeros((height, width), np.uint8), (aspect * height, height)
    if edit.line:
        line = np.round(np.reshape(edit.line, (-1, 2)) * scale).astype(np.int32).clip(0, (width - 1, height - 1))
        cv2.polylines(area, [np.concatenate([line[:1], line])], False, 1, max(round(2 * edit.radius * height), 1))
    else:
        left, top = np.minimum(np.ceil(np.multiply(edit.box[:2], scale)).astype(int), (width - 1, height - 1))
        right, bottom = np.ceil(np.multiply(edit.box[2:], scale)).astype(int)
        area[top : max(bottom - (edit.box[3] < 1), top + 1), left : max(right - (edit.box[2] < 1), left + 1)] = 1
    return area.view(bool)


def grown(area: Array, pixels: int) -> Array:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * pixels + 1,) * 2)
    return cv2.dilate(area.view(np.uint8), disc).view(bool)


def coarse(area: Array) -> Array:
    """The area on a coarser grid, with a cell to spare all round because outlines waver."""
    size = -(-area.shape[1] // CELL), -(-area.shape[0] // CELL)
    return grown(cv2.resize(area.astype(np.float32), size, interpolation=cv2.INTER_AREA) > 0, 1)


def inked(scene: Scene, thing: Array) -> Array:
    """Where a map of the scene's things is not bare paper."""
    return thing != (scene.things.index(scene.paper) if scene.paper else -1)


def washes(strokes: Strokes) -> Array:
    """Which strokes fill a whole region, or the whole canvas."""
    filling = (strokes.region >= 0) & (strokes.softness == 0) & ((strokes.dryness == 0) | (strokes.width > SCUMBLED))
    return (strokes.tip == Tip.SQUARE) & (filling | (strokes.width >= 1))


def footprint(points: Array, width: Array, shape: tuple[int, ...], fringe: bool = False) -> Array:
    """The pixels under these strokes; with `fringe`, all that they could touch."""
    area, height = np.zeros(shape, np.uint8), shape[0]
    spines = np.round(points * height - 0.5).astype(np.int32)
    thickness = np.ceil(2 * _reach(width, height) if fringe else width * height).astype(int).clip(1, 2 * height)
    for each in np.unique(thickness).tolist():
        cv2.polylines(area, list(spines[thickness == each]), False, 1, each)
    return area.view(bool)


def outlines(polygons: list[Array], shape: tuple[int, ...]) -> Array:
    rings = [np.round(polygon * shape[0]).astype(np.int32) for polygon in polygons]
    return cv2.polylines(np.zeros(shape, np.uint8), rings, True, 1).view(bool)


def fit_in(room: Array, points: Array, width: Array) -> Array:
    """Which strokes lie wholly inside an area, fringe and all."""
    between = (points[:, 1:] + points[:, :-1]) / 2
    clear = np.minimum(at(room, points).min(1), at(room, between).min(1))
    # A long stroke could cross a gap between the points that are looked at.
    gaps = np.linalg.norm(points[:, 1:] - points[:, :-1], axis=2).max(1) * len(room) / 4
    return clear >= np.hypot(_reach(width, len(room)), gaps)


def confined(placed: Marks, area: Array, exempt: Array) -> Marks:
    """Shortens and narrows each stroke that would leave the area, unless it is `exempt`."""
    room, points, width = depth_in(area), placed.points.copy(), placed.width.copy()
    astray = np.flatnonzero(~exempt & ~fit_in(room, points, width))
    anchors = points[astray, at(room, points[astray]).argmax(1)][:, None]
    for _ in range(SHRINKINGS):
        points[astray] = anchors + 0.7 * (points[astray] - anchors)
        width[astray] *= 0.87
        still = ~fit_in(room, points[astray], width[astray])
        astray, anchors = astray[still], anchors[still]
    points[astray] = anchors
    spare = np.maximum(at(room, anchors[:, 0]) - 1.5, 0) / len(room)
    width[astray] = np.minimum(width[astray], 2 * spare / (1 + FRINGE))
    return placed._replace(points=points, width=width)


def _reach(width: Array, height: int) -> Array:
    """How far from its spine a stroke can change the picture, in pixels."""
    return (width / 2 + FRINGE * np.minimum(width / 2, BROAD)) * height + 1.5
