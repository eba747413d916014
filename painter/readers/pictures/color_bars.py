"""Finds a photographer's color bar along one side of a work: a row of flat patches in all the pure hues."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.model.crop import corners_of
from painter.readers.pictures.edges import strongest
from painter.readers.pictures.margins import is_busy, is_plain

_SIDE = 240  # pixels; the picture is searched at about this size
_DEEPEST = 0.22  # how far in a bar may reach, as a share of the picture
_EVEN, _JUMP = 7, 60  # the levels by which neighbors differ: at most within a patch, and at least between two
_FLAT = 0.75  # the share of a bar's row that lies inside patches
_PURE = (140, 110)  # the least saturation and value
_HUES = 5  # of the six: red, yellow, green, cyan, blue and magenta
_PATCH = 0.015  # the least share of the row that each covers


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
    flat = (even.mean(1) >= _FLAT) & ((change >= _JUMP).sum(1) >= _HUES)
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
