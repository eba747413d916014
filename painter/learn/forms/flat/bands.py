"""Finds the bands of a flat picture: a sky with ridges or roofs before it, or stripes."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.learn.forms.flat.inks import Inks, patches_of
from painter.learn.forms.flat.outlines import lines_and_curves, rings_of
from painter.model.flat_art import Band

LEAST_BAND, LEAST_SPAN = 0.012, 0.45  # shares of the picture's area and width
LEAST_FIT = 0.93  # the share of the bands' pixels that their edges must explain
MOST_BANDS, MOST_LYING = 60, 0.3
SHADES = 9
FOOT = 30  # pixels below the picture, at which a band's outline is closed


def ground_of(inks: Inks, ink: int) -> Band:
    height, width = inks.label.shape
    return _band(np.array([(0, 0), (width, 0)]), inks.rows[ink], 0, height)


def find_bands(inks: Inks) -> tuple[list[Band], Array, Array] | None:
    """The bands from back to front; each patch's band, or -1; and the row of each band's edge in each column."""
    height, width = inks.label.shape
    band = _grouped(inks)
    count = band.max() + 1
    if not 2 <= count <= MOST_BANDS or inks.areas[band < 0].sum() > MOST_LYING * inks.pixels:
        return None
    shown = band.astype(np.int8).take(inks.label)
    # Going down a column, each pixel that is no band's goes with the next band, since things stand on what is below.
    columns, rows = np.nonzero(np.diff(shown, axis=0, prepend=np.int8(-2)).T)
    runs: Array = shown[rows, columns]
    ends = np.where(np.diff(columns, append=-1) == 0, np.roll(rows, -1), height)
    banded = runs >= 0
    columns, rows, runs, ends = columns[banded], rows[banded], runs[banded], ends[banded]
    follows = np.flatnonzero(np.diff(columns) == 0)
    above = np.zeros((count, count))
    np.add.at(above, (runs[follows], runs[follows + 1]), 1)
    order = _back_to_front(above, np.bincount(runs, rows) / np.bincount(runs))
    rank = np.argsort(order, kind="stable")
    runs = rank[runs]
    tops = np.full((count, width), height)
    np.minimum.at(tops, (runs, columns), rows)
    hidden = np.minimum.accumulate(np.vstack([tops[1:], np.full(width, height)])[::-1])[::-1]
    wrong = (ends - np.maximum(hidden[runs, columns], rows)).clip(0).sum()
    if wrong > (1 - LEAST_FIT) * (ends - rows)[runs > 0].sum() or (tops[0] < height).mean() < 0.8:
        return None
    band = np.where(band < 0, -1, rank[band])
    bands: list[Band] = []
    nearer = np.full(width, height)
    for place in reversed(range(count)):
        own = runs == place
        tops[place] = _bridged(np.minimum(tops[place], hidden[place]), shown, nearer) if place else 0
        ink, nearer = inks.ink[np.where(band == place, inks.areas, 0).argmax()], tops[place]
        bands.insert(0, _band(_traced(nearer), inks.rows[ink], int(rows[own].min()), int(ends[own].max())))
    return bands, band, tops


def turned_level(inks: Inks) -> tuple[Inks, float] | None:
    """The middle of a picture of upright or slanting stripes, turned so that they lie level; and their angle."""
    crossing = np.flatnonzero((inks.sides().sum(1) >= 2) & (inks.areas > 0.004 * inks.pixels))
    if len(crossing) < 4 or inks.areas[crossing].sum() < 0.85 * inks.pixels:
        return None
    longest = crossing[np.argsort(-inks.areas[crossing], kind="stable")[:3]]
    moments = [cv2.moments((inks.label == patch).view(np.uint8), True) for patch in longest]
    angle = float(np.angle(sum(complex(each["mu20"] - each["mu02"], 2 * each["mu11"]) for each in moments))) / 2
    square = round(angle / (np.pi / 2)) * np.pi / 2
    angle = square if abs(angle - square) < 0.04 else angle
    height, width = inks.label.shape
    side = int(min(height, width) / (abs(np.cos(angle)) + abs(np.sin(angle)))) - 2
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), np.degrees(angle), 1)
    turn[:, 2] += (side - width) / 2, (side - height) / 2
    ink = cv2.warpAffine(inks.by_pixel(), turn, (side, side), flags=cv2.INTER_NEAREST)
    return patches_of(ink, inks.colors, inks.colors[:, None].repeat(side, 1).astype(np.float32)), angle


def _grouped(inks: Inks) -> Array:
    """A patch that runs from side to side is a band. So are the large patches of one ink, if they reach as far."""
    sides, width = inks.sides(), inks.label.shape[1]
    band, count = np.full(len(inks.ink), -1), 0
    for patch in np.flatnonzero(sides[:, 0] & sides[:, 2]):
        band[patch], count = count, count + 1
    for ink in np.unique(inks.ink):
        own = (inks.ink == ink) & (band < 0)
        _, top, wide, tall = inks.boxes[own & (inks.areas > 0.001 * inks.pixels)].T
        through = np.flatnonzero((inks.ink == ink) & (band >= 0))
        if len(through) == 1 and sides[through[0], 1] and len(inks.ink[band >= 0]) < 5:  # sky, seen through gaps
            band[own & (inks.boxes[:, 3] > 2 * inks.boxes[:, 2])] = band[through[0]]
        elif len(wide) and inks.areas[own].sum() > LEAST_BAND * inks.pixels and sides[own][:, [0, 2, 3]].any():
            large = inks.areas[own].max() > 0.4 * LEAST_BAND * inks.pixels
            if large and wide.sum() > LEAST_SPAN * width and not len(through) and not _are_copies(wide, tall):
                band[own & (inks.boxes[:, 1] >= top.min())], count = count, count + 1
    return band


def _are_copies(wide: Array, tall: Array) -> bool:
    return len(wide) > 3 and (np.abs(wide - np.median(wide)) + np.abs(tall - np.median(tall)) < 4).mean() > 0.5


def _back_to_front(above: Array, heights: Array) -> Array:
    """Next comes the band that the fewest of the remaining ones lie directly above; of equals, the highest."""
    np.fill_diagonal(above, 0)
    waiting, order = list(np.argsort(heights, kind="stable")), []
    while waiting:
        among = above[np.ix_(waiting, waiting)]
        order.append(waiting.pop(int((among - among.T).clip(0).sum(0).argmin())))
    return np.array(order)


def _bridged(top: Array, shown: Array, hidden: Array) -> Array:
    """Where a tree or a cap of snow covers an edge, it runs straight on. Behind nearer bands, it keeps out of sight."""
    columns = np.arange(len(top))
    covered = (shown[(top - np.arange(1, 4)[:, None]).clip(0), columns] < 0).any(0)
    covered, top = np.convolve(covered, np.ones(5), "same") > 0, np.minimum(top, hidden)
    if not covered.any() or covered.mean() > 0.7:
        return top
    clear = np.flatnonzero(~covered)
    after = np.searchsorted(clear, columns).clip(1, len(clear) - 1)
    stepped = np.abs(top[clear[after]] - top[clear[after - 1]]) > 2 * (clear[after] - clear[after - 1])
    return np.where(stepped, top, np.minimum(top, np.interp(columns, clear, top[clear]).round().astype(int)))


def _traced(top: Array) -> Array:
    high = int(top.min())
    if np.ptp(top) < 3:
        return np.array([(0, np.median(top)), (len(top), np.median(top))])
    low = int(top.max()) + FOOT
    corners = lines_and_curves(rings_of(np.arange(high, low)[:, None] >= top)[0]) + np.array([0, high])
    foot = corners[:, 1] > low - FOOT / 2
    corners = np.roll(corners, -int(np.flatnonzero(foot & ~np.roll(foot, -1))[0]) - 1, 0)[: (~foot).sum()]
    corners = corners[::-1] if corners[0, 0] > corners[-1, 0] else corners
    return np.column_stack([np.maximum.accumulate(corners[:, 0]), corners[:, 1]])


def _band(edge: Array, shades: Array, top: int, bottom: int) -> Band:
    colors = shades[np.linspace(top, bottom - 1, SHADES).astype(int)].round().astype(np.uint8)
    height = len(shades)
    return Band(edge / height, colors if np.ptp(colors, axis=0).any() else colors[:1], top / height, bottom / height)
