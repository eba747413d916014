"""Judges whether what lies around an outline is a frame, mat or wall, and not the rest of a composition.

The surround is cut into cells: bands at growing distances from the outline, and stretches along each side. In a true
surround the cells of a band are alike, but for a label, a color bar or a floor, and whatever lies far out is smooth.
"""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.readers.pictures.margins import is_busy, is_plain

WEIGHTS = (0.25, 1, 1)  # of luma and chroma; luma counts little, since light falls unevenly
ALIKE = 14  # how far two colors of a surround may differ, in weighted 8-bit levels
_BANDS = (1.5, 5, 9, 14, 21, 30, 42, 58, 80, 110)  # where each begins, in pixels
_STRETCHES = 5
_STEP = 2  # pixels between those that are looked at
_STRANGE = 0.27  # the share of a surround that may differ from the rest
_BAR = 0.22  # more may differ on one side alone, up to this share of the work's area
_STRAY = 0.06  # what may differ beside such a bar, or close to a work of a few flat colors
_WIDEST_FRAME = 0.3  # as a share of the work's mean side
_SMOOTH, _ROUGH = 14, 0.3  # a wall changes by fewer levels than this from pixel to pixel, but for this share
_GRAIN, _BARE = 20, 0.7  # a surround is bare ground if this share of it is within these levels of one color
_SMALL_WORK = 0.4  # as a share of the picture
_SHOWING = 0.15  # the share of an outline in which the ground shows between shapes
_MARKED = 0.05  # a ground with this share of rough pixels has been drawn on
_DULL = 50  # the most that the channels of paper or a mat differ


def is_surrounded(corners: Array, pixels: Array, colors: Array) -> bool:
    """Whether a frame, mat or wall lies around the outline. `colors` is the picture in YCrCb."""
    (left, top), (right, bottom) = (np.sort(corners, 0)[1:3] + [[2], [-1]]).astype(int).clip(0)
    work, colors = pixels[top:bottom, left:right], colors[::_STEP, ::_STEP]
    depth, stretch = _places(corners, pixels.shape[:2])
    outside = depth >= _BANDS[0]
    if not work.size or not outside.any() or is_plain(work):
        return False
    rough = cv2.morphologyEx(colors, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max(-1) > _SMOOTH
    if _is_part_of_design(work, pixels[::_STEP, ::_STEP][outside], depth[outside], rough[outside], 1 - outside.mean()):
        return False
    far = depth > _WIDEST_FRAME * np.sqrt(work[..., 0].size)
    if (rough & far).sum() > _ROUGH * max(far.sum(), 0.1 * far.size):
        return False
    strange = _strange(colors[outside] * WEIGHTS, np.digitize(depth[outside], _BANDS) - 1, stretch[outside])
    if is_busy(work):
        on_one_side = np.bincount(stretch[outside] // _STRETCHES, strange).max()
        is_bar = on_one_side <= _BAR * (~outside).sum() and strange.sum() - on_one_side <= _STRAY * len(strange)
        return bool(strange.mean() <= _STRANGE or is_bar)
    near = depth[outside] < _BANDS[5]  # the outline may be that of some cells in a grid
    return bool(strange.mean() <= _STRANGE and strange[near].sum() <= _STRAY * near.sum())


def _is_part_of_design(work: Array, around: Array, depth: Array, rough: Array, share: float) -> bool:
    """Whether a plain surround is the ground on which shapes float, or a flat design's own colored border."""
    ground, near = np.median(around[::4], 0), depth < _BANDS[2]
    bare, showing = (np.abs(part - ground).max(-1) <= _GRAIN for part in (around, work[::4, ::4]))
    if bare.mean() < _BARE or bare[near].sum() < _BARE * near.sum():
        return False
    if is_busy(work):
        return share < _SMALL_WORK and ((rough & ~near).mean() > _MARKED or showing.mean() > _SHOWING)
    return share < _SMALL_WORK or np.ptp(ground) > _DULL


def _places(corners: Array, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """How far each pixel is outside the outline, and which stretch of which side it lies beside."""
    rows, columns = np.ogrid[: shape[0] : _STEP, : shape[1] : _STEP]
    depths, shares = [], []
    for (x, y), (dx, dy) in zip(corners, np.roll(corners, -1, 0) - corners, strict=True):
        squared = dx * dx + dy * dy
        depths.append(((columns - x) * dy - (rows - y) * dx) / np.sqrt(squared))
        shares.append(((columns - x) * dx + (rows - y) * dy) / squared)
    side = np.argmax(depths, 0)
    along = (np.choose(side, shares) * _STRETCHES).astype(int).clip(0, _STRETCHES - 1)
    return np.max(depths, 0), side * _STRETCHES + along


def _strange(colors: Array, band: Array, stretch: Array) -> Array:
    """Whether each pixel's cell is unlike its band. One side's frame may be wider, so the next bands count too."""
    cell, shape = band * 4 * _STRETCHES + stretch, (len(_BANDS), 4 * _STRETCHES)
    counts = np.bincount(cell, minlength=shape[0] * shape[1]).reshape(shape)
    sums = np.stack([np.bincount(cell, channel, counts.size).reshape(shape) for channel in colors.T], -1)
    means = sums / np.maximum(counts, 1)[..., None]
    usual = [np.median(means[band, stretch][band == band.min()], 0)]
    for cells, filled in zip(means[1:], counts[1:] > 0, strict=True):
        all_round = filled.sum() > 2.5 * _STRETCHES  # if not, one side goes on where the picture ends on the others
        usual.append(np.median(cells[filled], 0) if all_round else usual[-1])
    near = np.array([usual[:1] + usual[:-1], usual, usual[1:] + usual[-1:]])[:, :, None]
    apart = np.linalg.norm(means - means.clip(near.min(0), near.max(0)), axis=-1)
    return (apart > ALIKE)[band, stretch]
