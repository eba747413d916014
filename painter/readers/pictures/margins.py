"""Trims the plain margin or mat around a scanned work, and a photographer's color bar beside it.

A margin is one color that runs around the work, or around a corner as a scanner's lid does, and ends at a straight
edge. A flat field that belongs to the work fails one of those tests: a sky has one side, and shapes floating on a
ground leave no straight edge. A vivid surround, or a pair of bars, could still be part of a flat design, so those are
trimmed only from a busy picture.
"""

import cv2
import numpy as np

from painter.base.arrays import Array, box
from painter.base.fields import strongest
from painter.color.clusters import packed

SMALLEST_WORK = 0.1  # as a share of the picture
_GRAIN = (8, 20)  # how far, in 8-bit levels, a clean margin and a worn one stray from their color
_PLAIN = 0.96  # the share of a margin that has its color; the rest is dust or a caption
_CROSSING = 0.4  # a line crosses the work if it differs from the margin this much as often as any line does
_EDGE = (0.4, 0.75)  # the share of the work's edge that differs from the margin: on its worst side, and overall
_DULL = 70  # the most that the channels of paper or a mat differ
_FLAT_COLORS = 12  # a picture is busy if this many colors leave a tenth of it uncovered
_BLEED = 0.006  # how far the margin blurs into the work, as a share of the shorter side

_SIDE = 240  # pixels; a bar is sought at about this size
_DEEPEST = 0.22  # how far in it may reach, as a share of the picture
_EVEN, _JUMP = 7, 60  # the levels by which neighbors differ: at most within a patch, and at least between two
_IN_PATCHES = 0.75  # the share of a bar's row that lies inside patches
_PURE = (0, 140, 110)  # the least hue, saturation and value of its patches
_HUES = 5  # of the six: red, yellow, green, cyan, blue and magenta
_PATCH = 0.015  # the least share of its length that each covers


def _stray(pixels: Array) -> float:
    """How far nearly all the pixels are from their usual color."""
    return np.quantile(strongest(np.abs(pixels - np.median(pixels.reshape(-1, 3), 0))), _PLAIN)


def sides_of(image: Array, inset: int = 0) -> list[Array]:
    return [image.take(line, axis) for axis in (0, 1) for line in (inset, -1 - inset)]


def is_plain(pixels: Array) -> bool:
    return _stray(pixels) <= _GRAIN[1]


def is_busy(pixels: Array) -> bool:
    counts = np.sort(np.unique(packed(pixels[::3, ::3] // 12), return_counts=True)[1])
    return counts[-_FLAT_COLORS:].sum() < 0.9 * counts.sum()


def within_margins(pixels: Array) -> Array | None:
    """The corners of the work, as shares of the width and height."""
    height, width = pixels.shape[:2]
    sides = [side for side in sides_of(pixels) if is_plain(side)]
    if len(sides) < 2 or not is_plain(margin := np.vstack(sides)):
        return None
    color = np.median(margin, 0).astype(np.int16)
    differs = strongest(np.abs(pixels - color)) > np.clip(2 * _stray(margin), *_GRAIN)
    (top, bottom), (left, right) = _span(differs.mean(1)), _span(differs.mean(0))
    inside, inset = differs[top:bottom, left:right], 1 + round(_BLEED * min(height, width))
    if not SMALLEST_WORK * differs.size <= inside.size < differs.size or min(inside.shape) <= 4 * inset:
        return None
    outside = (differs.sum() - inside.sum()) / (differs.size - inside.size)
    edges = [edge.mean() for edge in sides_of(inside, inset)]
    if outside > 1 - _PLAIN or min(edges) < _EDGE[0] or np.mean(edges) < _EDGE[1]:
        return None
    work, dull = pixels[top + inset : bottom - inset, left + inset : right - inset], np.ptp(color) <= _DULL
    if len(inside) == height or inside.shape[1] == width:  # a pair of bars
        found = dull and abs(top + bottom - height) + abs(left + right - width) <= 2 and is_busy(work)
    else:  # a plain square on a plain field is a composition
        found = not is_plain(work[::4, ::4]) if dull else len(sides) == 4 and is_busy(work)
    return box(left + inset, top + inset, right - inset, bottom - inset) / (width, height) if found else None


def _span(differing: Array) -> tuple[int, int]:
    """From the first to the last line that crosses the work."""
    lines = np.flatnonzero(differing >= _CROSSING * differing.max())
    return lines[0], lines[-1] + 1


def beside_color_bar(pixels: Array) -> Array | None:
    """The corners of the rest of the picture, as shares of its width and height."""
    step = max(round(max(pixels.shape) / _SIDE), 1)
    top, right, bottom, left = depths = [_bar_depth(np.rot90(pixels[::step, ::step], side)) for side in range(4)]
    return box(left, top, 1 - right, 1 - bottom) if np.count_nonzero(depths) == 1 else None


def _bar_depth(pixels: Array) -> float:
    """The share of the picture that a bar along its top takes, with the gap below it."""
    height, width = pixels.shape[:2]
    if min(height, width) < 1 / _PATCH:
        return 0
    rows = np.ascontiguousarray(pixels[: round(_DEEPEST * height)])
    change, hsv = strongest(cv2.absdiff(rows[:, 1:], rows[:, :-1])), cv2.cvtColor(rows[:, 1:], cv2.COLOR_RGB2HSV)
    even, jumps = change <= _EVEN, (change >= _JUMP).sum(1)
    sector = np.where(even & (cv2.inRange(hsv, _PURE, (255,) * 3) > 0), (hsv[..., 0] + 13) // 30 % 6, 6)
    hues = sum((sector == each).sum(1) >= _PATCH * width for each in range(6))
    bar = np.flatnonzero((even.mean(1) >= _IN_PATCHES) & (np.minimum(hues, jumps) >= _HUES))
    if len(bar) < 2 or not is_busy(pixels[len(rows) :]):
        return 0
    below = range(bar[-1] + 1, bar[-1] + 2 + len(bar))
    return (max((row for row in below if is_plain(pixels[row])), default=below[0]) + 2) / height
