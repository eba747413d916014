"""Trims the plain margin or mat around a scanned work.

A margin is one dull color that runs all the way around and ends at a straight edge. A flat field that belongs to the
work fails one of those tests: a sky has one side, and shapes floating on a ground leave no straight edge.
"""

from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import to_lab
from painter.samples.source import Picture

_NESTED = 3  # the scanner's bed, a mat, and the paper's own margin
_GRAIN = 16  # how far, in 8-bit levels, a margin strays from its color
_PLAIN = 0.96  # the share of a margin's line that has its color; the rest is dust
_CAPTION = 0.5  # a line of the margin that holds a caption still has this much
_EDGE = 0.7  # the share of the work's edge that differs from the margin
_CHROMA = 0.075
_SMALLEST_WORK = 0.1
_BLUR = 0.006  # how far the margin bleeds into the work, as a share of the shorter side


def without_margins(picture: Picture) -> Picture:
    if picture.opaque is not None:
        return picture
    pixels = picture.pixels
    for _ in range(_NESTED):
        work = _work_within(pixels)
        if work is None:
            break
        pixels = work
    return replace(picture, pixels=np.ascontiguousarray(pixels))


def _like(pixels: Array, color: Array) -> Array:
    red, green, blue = np.moveaxis(np.abs(pixels.astype(np.int16) - color) <= _GRAIN, -1, 0)
    return red & green & blue


def _usual(pixels: Array) -> Array:
    return np.median(pixels.reshape(-1, 3), axis=0).astype(np.int16)


def _work_within(pixels: Array) -> Array | None:
    if min(pixels.shape[:2]) < 16:
        return None
    sides = (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1])
    color = _usual(np.concatenate(sides))
    if any(_like(side, color).mean() < _PLAIN for side in sides) or np.hypot(*to_lab(color)[1:]) > _CHROMA:
        return None
    differs = ~_like(pixels, color)
    rows, columns = _span(differs.mean(1)), _span(differs.mean(0))
    inset = 1 + round(_BLUR * min(differs.shape))
    inside = differs[rows, columns]
    if inside.size < _SMALLEST_WORK * differs.size or min(inside.shape) <= 4 * inset:
        return None
    outside = (differs.sum() - inside.sum()) / max(1, differs.size - inside.size)
    edges = (inside[inset], inside[-1 - inset], inside[:, inset], inside[:, -1 - inset])
    if outside > 1 - _PLAIN or min(edge.mean() for edge in edges) < _EDGE:
        return None
    work = pixels[rows, columns][inset:-inset, inset:-inset]
    # A plain square on a plain field is a composition, not a framed blank.
    return None if _like(work[::4, ::4], _usual(work[::4, ::4])).mean() > _PLAIN else work


def _span(differing: Array) -> slice:
    """From the first to the last line that crosses the work."""
    lines = np.flatnonzero(differing > _CAPTION * differing.max())
    return slice(lines[0], lines[-1] + 1) if len(lines) else slice(0, 0)
