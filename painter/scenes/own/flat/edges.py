"""Draws new edges for bands, out of the rises, falls and roofs of a sample's."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.model.flat_art import Band
from painter.model.scene import MARGIN
from painter.scenes.geometry import level_at, points

WALL = 0.022  # an upright step that is this high parts two buildings
NARROWEST = 0.03  # a narrower roof is a mast, or a glimpse of a hidden one
SUMMIT = 2.0  # how much higher a few peaks are
FOOT = 0.97  # an edge below this level has dropped out of the picture
LEVEL = 0.004  # an edge with less relief is a straight line
PROMINENCE = 0.22  # of the relief; a smaller bump is part of a slope


def level_of(band: Band) -> float:
    """The mean height of its edge."""
    return float(level_at(band.edge, np.linspace(band.edge[0, 0], band.edge[-1, 0], 64)).mean())


def roofs_of(band: Band) -> list[Array]:
    """The edge between its walls, if it is a row of buildings: one that goes up and down by upright walls."""
    across, down = np.abs(np.diff(band.edge, axis=0)).T
    walls, level = (down > WALL / 2) & (across < 0.06 * down), down < 0.1 * across
    if walls.sum() < 3 or down[walls].sum() < 0.7 * down.sum() or across[level].sum() < 0.5 * across.sum():
        return []
    # A low block between two walls of one height stands on a roof, and stays with it.
    places = np.flatnonzero(walls)
    rises = np.diff(band.edge[:, 1])[places]
    blocks = (np.abs(rises[1:] + rises[:-1]) < LEVEL) & (rises[1:] > 0) & (rises[1:] < 3 * WALL)
    roofs = np.split(band.edge.astype(float), places[np.convolve(blocks, (1, 1)) == 0] + 1)
    return [roof for roof in roofs if np.ptp(roof[:, 0]) > NARROWEST and roof[:, 1].max() < FOOT]


def slopes_of(band: Band) -> list[Array]:
    """The edge, cut at its peaks and valleys."""
    heights = band.edge[:, 1]
    if np.ptp(heights) < LEVEL:
        return []
    least, turns, low, high, way = PROMINENCE * np.ptp(heights), {0, len(heights) - 1}, 0, 0, 0
    for place, height in enumerate(heights):
        low, high = (place if height > heights[low] else low), (place if height < heights[high] else high)
        if way <= 0 and height - heights[high] > least:
            turns, way, low = turns | {high}, 1, place
        elif way >= 0 and heights[low] - height > least:
            turns, way, high = turns | {low}, -1, place
    slopes = [band.edge[start : end + 1].astype(float) for start, end in pairwise(sorted(turns))]
    slopes = [slope for slope in slopes if (np.abs(slope[-1] - slope[0]) > (0, least / 2)).all()]
    return slopes[1:-1] if len(slopes) > 3 else slopes  # the picture cuts the first and the last short


def is_regular(slopes: list[Array]) -> bool:
    """Whether every second one is alike."""
    spans = np.array([np.abs(slope[-1] - slope[0]) for slope in slopes])
    return len(slopes) >= 3 and bool((np.abs(spans[2:] - spans[:-2]).mean(0) < 0.15 * spans.mean(0)).all())


def wave(slopes: list[Array], left: float, right: float, scale: Array | float, phase: float) -> Array:
    """One fall and rise of a regular edge, repeated about the level 0."""
    if not slopes:
        return points([left, right], 0.0)
    first, second = slopes[len(slopes) // 2 - 1], slopes[len(slopes) // 2]
    if (first[-1] != second[0]).any():
        second = first[::-1] * (-1, 1) + (2 * first[-1, 0], 0)
    x, y = ((np.concatenate([first, second[1:]]) - first[0]) * scale).T
    y -= y[-1] * x / x[-1]
    length = max(x[-1], (right - left) / 400)
    starts = np.arange(left - (1 + phase % 1) * length, right + length, length)
    return _within(points(x + starts[:, None], y - y.min() - np.ptp(y) / 2)[:, :-1].reshape(-1, 2), left, right)


def ridge(slopes: list[Array], relief: float, aspect: float, scale: float, rng: Generator) -> Array:
    """Slopes end to end, each stretched to reach a new peak or valley, about the level 0."""
    way, x = rng.choice([-1, 1]), -MARGIN - rng.random() * scale * np.ptp(slopes[0][:, 0])
    y, pieces = -way * relief * rng.uniform(0.1, 0.5), []
    while x < aspect + MARGIN:
        slope = slopes[rng.integers(len(slopes))]
        across, down = slope[-1] - slope[0]
        shape = (slope - slope[0]) / (across, down)
        shape = shape if down * way > 0 else 1 - shape[::-1]
        rise = way * relief * rng.uniform(0.1, 0.55) * (SUMMIT if way < 0 and rng.random() < 0.25 else 1) - y
        run = max(across * (abs(rise / down) / scale) ** 0.6 * scale * rng.uniform(0.85, 1.25), aspect / 400)
        pieces.append(shape[:-1] * (run, rise) + (x, y))
        x, y, way = x + run, y + rise, -way
    return _within(np.concatenate([*pieces, [(x, y)]]), -MARGIN, aspect + MARGIN)


def _within(edge: Array, left: float, right: float) -> Array:
    start, end = points([left, right], level_at(edge, [left, right]))
    return np.vstack([start, edge[(edge[:, 0] > left) & (edge[:, 0] < right)], end])
