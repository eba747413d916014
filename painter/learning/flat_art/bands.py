"""Finds the bands of a flat picture: a sky with ridges or roofs before it, or stripes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.base.fields import pieces_of
from painter.learning.flat_art.inks import Inks
from painter.learning.flat_art.outlines import polygon_of
from painter.model.flat_art import Band
from painter.scenes.geometry import points

LEAST_BAND, LEAST_PATCH, LEAST_SPAN = 0.012, 0.001, 0.45  # shares of the picture's area, twice, and of its width
LEAST_FIT = 0.93  # the share of the bands' pixels that their edges must explain
MOST_BANDS, MOST_LYING = 60, 0.3
SHADES = 9
FOOT = 30  # pixels below an edge, at which its outline is closed


class Layers(NamedTuple):
    bands: tuple[Band, ...]  # back to front
    tops: Array  # the row of each band's edge in each column
    lying: Array  # the pixels that are no band's

    def band_at(self, x: Array, y: Array) -> Array:
        reached = self.tops[:, x.astype(int).clip(0, self.tops.shape[1] - 1)] <= y.clip(0)
        return len(self.tops) - 1 - reached[::-1].argmax(0)


def find_layers(picture: Inks) -> Layers | None:
    height, width = picture.map.shape
    found = [(ink, mask) for ink in range(1, len(picture.shades)) for mask in _bands_in(picture.map == ink)]
    if not 2 <= len(found) <= MOST_BANDS:
        return None
    inks, masks = zip(*found, strict=True)
    lying = ~np.any(masks, 0)
    tops = np.array([np.where(mask.any(0), mask.argmax(0), height) for mask in masks])
    if lying.mean() > MOST_LYING or (tops[(order := _back_to_front(tops, height))[0]] < height).mean() < 0.8:
        return None
    rows, nearer, wrong = np.arange(height)[:, None], np.full(width, height), 0
    bands: list[Band] = []
    for place in order[::-1]:
        wrong += int(np.count_nonzero(masks[place] & (rows >= nearer)))
        nearer = tops[place] = _bridged(np.minimum(tops[place], nearer), lying) * (place != order[0])
        bands.insert(0, band_of(picture, inks[place], _traced(nearer), masks[place]))
    fits = wrong <= (1 - LEAST_FIT) * np.count_nonzero(~lying > masks[order[0]])
    return Layers(tuple(bands), tops[order], lying) if fits else None


def band_of(picture: Inks, ink: int, edge: Array, mask: Array) -> Band:
    """The colors are those of the rows that the mask spans."""
    height, (top, bottom) = len(mask), np.flatnonzero(mask.any(1))[[0, -1]]
    colors = picture.shades[ink, np.linspace(top, bottom, SHADES, dtype=int)]
    colors = colors if np.ptp(colors, 0).any() else colors[:1]
    return Band(edge / height, colors, top / height, (bottom + 1) / height)


def _bands_in(mask: Array) -> Iterator[Array]:
    """A patch of an ink that runs from side to side is a band. So are its large patches, if they reach as far."""
    height, width = mask.shape
    if mask.any(0).mean() < LEAST_SPAN / 2:
        return
    label, boxes, areas = pieces_of(mask, 4)
    left, top, wide, tall = boxes.T
    crossing, large = np.flatnonzero(wide == width), areas > LEAST_PATCH * mask.size
    if len(crossing) == 1 and top[crossing] == 0:  # a sky is also seen through gaps
        yield mask & ((wide == width) | (tall > 2 * wide)).take(label)
    elif len(crossing):
        yield from (label == patch for patch in crossing)
    elif areas.sum() > LEAST_BAND * mask.size and areas.max() > 0.4 * LEAST_BAND * mask.size:
        sizes = boxes[large, 2:]
        copies = len(sizes) > 3 and (np.abs(sizes - np.median(sizes, 0)).sum(1) < 4).mean() > 0.5
        cut = (left == 0) | (left + wide == width) | (top + tall == height)
        if cut.any() and wide[large].sum() > LEAST_SPAN * width and not copies:
            yield mask & (top >= top[large].min()).take(label)


def _back_to_front(tops: Array, height: int) -> Array:
    """Of two bands, the farther one is more often the higher where both show."""
    above = ((tops[:, None] < tops) & (tops < height)).sum(2)
    return np.lexsort((tops.min(1), np.sign(above.T - above).sum(1)))


def _bridged(top: Array, lying: Array) -> Array:
    """Where a tree or a cap of snow covers an edge, it runs straight on, unless it steps up or down there."""
    columns = np.arange(len(top))
    covered = lying[(top - np.arange(1, 4)[:, None]).clip(0), columns].any(0)
    clear = np.flatnonzero(np.convolve(covered, np.ones(5), "same") == 0)
    if len(clear) < 0.3 * len(top):
        return top
    bridge = np.interp(columns, clear, top[clear])
    return np.where(np.abs(np.gradient(bridge)) > 2, top, np.minimum(top, bridge.round().astype(int)))


def _traced(top: Array) -> Array:
    """The corners of an edge, from left to right."""
    if np.ptp(top) < 3:
        return points([0, len(top)], np.median(top))
    corners = polygon_of(np.arange(top.min(), top.max() + FOOT)[:, None] >= top)[::-1] + (0, top.min())
    x, y = np.roll(corners, -(corners @ (-1, 1)).argmax(), 0).T  # from the lower left
    return points(np.maximum.accumulate(x), y)[y < top.max() + FOOT / 2]
