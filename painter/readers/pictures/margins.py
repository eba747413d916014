"""Trims the plain margin or mat around a scanned work, and a photographer's color bar beside it.

A margin is one color that runs around the work, or around a corner as a scanner's lid does, and ends at a straight
edge. A flat field that belongs to the work fails one of those tests: a sky has one side, and shapes floating on a
ground leave no straight edge. A vivid surround, or a pair of bars, could still be part of a flat design, so those are
trimmed only from a busy picture.
"""

from itertools import product

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import strongest
from painter.color.clusters import packed
from painter.color.oklab import to_lab
from painter.model.crop import corners_of

_GRAIN = (8, 20)  # how far, in 8-bit levels, a clean margin and a worn one stray from their color
_PLAIN = 0.96  # the share of a margin that has its color; the rest is dust or a caption
_CROSSING = 0.4  # a line crosses the work if it differs from the margin this much as often as any line does
_EDGE = (0.4, 0.75)  # the share of the work's edge that differs from the margin: on its worst side, and overall
_DULL = 0.075  # chroma
_FLAT_COLORS = 12  # a picture is busy if this many colors leave a tenth of it uncovered
_SMALLEST_WORK = 0.1
_BLEED = 0.006  # how far the margin blurs into the work, as a share of the shorter side

_SIDE = 240  # pixels; the picture is searched at about this size
_DEEPEST = 0.22  # how far in a bar may reach, as a share of the picture
_EVEN, _JUMP = 7, 60  # the levels by which neighbors differ: at most within a patch, and at least between two
_IN_PATCHES = 0.75  # the share of a bar's row that lies inside patches
_PURE = (140, 110)  # the least saturation and value
_HUES = 5  # of the six: red, yellow, green, cyan, blue and magenta
_PATCH = 0.015  # the least share of the row that each covers


def within_margins(pixels: Array) -> Array | None:
    """The corners of the work, as shares of the width and height."""
    if min(pixels.shape[:2]) < 16:
        return None
    top, bottom, left, right = pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]
    corners = product((top, bottom), (left, right))
    ways = [(top, bottom, left, right), *corners, (top, bottom), (left, right)]
    way, margin = next(((at, even) for at, way in enumerate(ways) if (even := _plain(np.vstack(way)))), (0, None))
    if margin is None or (box := _rectangle(strongest(np.abs(pixels - margin[0])) > margin[1])) is None:
        return None
    work, dull = pixels[box], np.hypot(*to_lab(margin[0])[1:]) <= _DULL
    centered = all(abs(span.start - (size - span.stop)) <= 2 for span, size in zip(box, pixels.shape, strict=False))
    on_paper = dull and way < len(ways) - 2 and not is_plain(work)  # a plain square on a plain field is a composition
    found = on_paper or ((not way or (dull and centered)) and is_busy(work))
    rows, columns = box
    return corners_of(columns.start, rows.start, columns.stop, rows.stop) / pixels.shape[1::-1] if found else None


def _plain(pixels: Array) -> tuple[Array, float] | None:
    """The one color that the pixels have, and how far they stray from it."""
    color = np.median(pixels.reshape(-1, 3), axis=0).astype(np.int16)
    grain = float(np.quantile(strongest(np.abs(pixels - color)), _PLAIN))
    return (color, float(np.clip(2 * grain, *_GRAIN))) if grain <= _GRAIN[1] else None


def is_plain(pixels: Array) -> bool:
    return _plain(pixels[::4, ::4]) is not None


def _rectangle(differs: Array) -> tuple[slice, slice] | None:
    """The straight-edged part that differs from the margin."""
    rows, columns = _span(differs.mean(1)), _span(differs.mean(0))
    inset = 1 + round(_BLEED * min(differs.shape))
    inside = differs[rows, columns]
    if not _SMALLEST_WORK * differs.size <= inside.size < differs.size or min(inside.shape) <= 4 * inset:
        return None
    outside = (differs.sum() - inside.sum()) / (differs.size - inside.size)
    edges = [edge.mean() for edge in (inside[inset], inside[-1 - inset], inside[:, inset], inside[:, -1 - inset])]
    if outside > 1 - _PLAIN or min(edges) < _EDGE[0] or np.mean(edges) < _EDGE[1]:
        return None
    return slice(rows.start + inset, rows.stop - inset), slice(columns.start + inset, columns.stop - inset)


def _span(differing: Array) -> slice:
    """From the first to the last line that crosses the work."""
    lines = np.flatnonzero(differing > _CROSSING * differing.max())
    return slice(lines[0], lines[-1] + 1) if len(lines) else slice(0, 0)


def is_busy(pixels: Array) -> bool:
    counts = np.sort(np.unique(packed(pixels[::3, ::3] // 12), return_counts=True)[1])
    return bool(counts[-_FLAT_COLORS:].sum() < 0.9 * counts.sum())


def beside_color_bar(pixels: Array) -> Array | None:
    """The corners of the rest of the picture, as shares of its width and height."""
    step = max(round(max(pixels.shape) / _SIDE), 1)
    small = np.ascontiguousarray(pixels[::step, ::step])
    if min(small.shape[:2]) < 1 / _PATCH:
        return None
    (left, right), (top, bottom) = _rows_without_bar(cv2.transpose(small)), _rows_without_bar(small)
    return None if (left, top, right, bottom) == (0, 0, 1, 1) else corners_of(left, top, right, bottom)


def _rows_without_bar(pixels: Array) -> tuple[float, float]:
    height, width = pixels.shape[:2]
    change = strongest(cv2.absdiff(pixels[:, 1:], pixels[:, :-1]))
    even = change <= _EVEN
    flat = (even.mean(1) >= _IN_PATCHES) & ((change >= _JUMP).sum(1) >= _HUES)
    if not flat.any():
        return 0, 1
    hue, saturation, value = cv2.split(cv2.cvtColor(pixels[flat, 1:], cv2.COLOR_RGB2HSV))
    sector = np.where(even[flat] & (saturation >= _PURE[0]) & (value >= _PURE[1]), (hue + 13) // 30 % 6, 6)
    hues = sum((sector == each).sum(1) >= _PATCH * width for each in range(6))
    bar = np.flatnonzero(flat)[np.asarray(hues) >= _HUES]
    upper, lower = bar[bar < _DEEPEST * height], bar[bar >= (1 - _DEEPEST) * height]
    if len(bar) < 2 or len(bar) not in (len(upper), len(lower)):
        return 0, 1
    inward = np.arange(bar[-1] + 2, height) if len(upper) else np.arange(bar[0] - 2, -1, -1)
    gap = max((count for count, row in enumerate(inward[: len(bar)], 1) if is_plain(pixels[row, :, None])), default=0)
    top, bottom = (inward[gap + 1], height) if len(upper) else (0, inward[gap])
    return (top / height, bottom / height) if is_busy(pixels[top:bottom]) else (0, 1)
