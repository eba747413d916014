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


def is_built(band: Band) -> bool:
    """Whether a band is a row of buildings: its edge goes up and down by upright walls."""
    across, down = np.abs(np.diff(band.edge, axis=0)).T
    walls = (down > WALL) & (across < 0.06 * down)
    return bool(
        walls.sum() >= 3
        and down[walls].sum() > 0.7 * down.sum()
        and across[down < 0.1 * across].sum() > 0.5 * across.sum()
    )


def roofs_of(band: Band) -> list[Array]:
    """The edge between its walls. A narrow roof that stands on a wider one stays with it."""
    edge = band.edge.astype(float)
    across, down = np.diff(edge, axis=0).T
    roofs = np.split(edge, np.flatnonzero((np.abs(down) > WALL / 2) & (across < 0.06 * np.abs(down))) + 1)
    found, place = [], 0
    while place < len(roofs):
        three = roofs[place : place + 3]
        topped = len(three) == 3 and _is_topped(*three)
        found.append(np.concatenate(three) if topped else three[0])
        place += 3 if topped else 1
    found = [
        points(roof[[0, -1], 0], np.median(roof[:, 1])) if np.ptp(roof[:, 1]) < 2 * LEVEL else roof for roof in found
    ]
    return [roof for roof in found if np.ptp(roof[:, 0]) > NARROWEST and roof[:, 1].max() < FOOT]


def _is_topped(left: Array, top: Array, right: Array) -> bool:
    """Whether three roofs in a row are one narrow building, with a low block near the middle of its roof."""
    widths, level = [np.ptp(roof[:, 0]) for roof in (left, top, right)], left[-1, 1]
    stands = abs(level - right[0, 1]) < LEVEL < level - top[0, 1] < 3 * WALL
    return stands and sum(widths) < 0.2 and level < FOOT and max(widths[::2]) < 4 * min(widths[::2])


def slopes_of(band: Band) -> list[Array]:
    """The edge, cut at its peaks and valleys."""
    edge = band.edge.astype(float)
    heights = edge[:, 1]
    least = PROMINENCE * np.ptp(heights)
    if np.ptp(heights) < LEVEL:
        return []
    turns, low, high, way = [0], 0, 0, 0
    for place, height in enumerate(heights):
        low, high = (place if height > heights[low] else low), (place if height < heights[high] else high)
        if way <= 0 and height - heights[high] > least:
            turns, way, low = [*turns, high], 1, place
        elif way >= 0 and heights[low] - height > least:
            turns, way, high = [*turns, low], -1, place
    turns = sorted({*turns, len(edge) - 1})
    slopes = [edge[start : end + 1] for start, end in pairwise(turns)]
    slopes = [slope for slope in slopes if abs(slope[-1, 1] - slope[0, 1]) > least / 2 and np.ptp(slope[:, 0]) > 0]
    return slopes[1:-1] if len(slopes) > 3 else slopes  # the picture cuts the first and the last short


def is_regular(slopes: list[Array]) -> bool:
    spans = np.array([np.abs(slope[-1] - slope[0]) for slope in slopes])
    return len(slopes) >= 3 and bool(
        (np.concatenate([spans[::2].std(0), spans[1::2].std(0)]) < 0.15 * np.tile(spans.mean(0), 2)).all()
    )


def wave(slopes: list[Array], left: float, right: float, scale: tuple[float, float], phase: float) -> Array:
    """One fall and rise of a regular edge, repeated about the level 0."""
    if not slopes:
        return points([left, right], 0.0)
    first, second = slopes[len(slopes) // 2 - 1], slopes[len(slopes) // 2]
    if len(slopes) < 2 or (first[-1] != second[0]).any():
        second = first[::-1] * (-1, 1) + (2 * first[-1, 0], 0)
    period = np.concatenate([first, second[1:]]) - first[0]
    period[:, 1] -= period[-1, 1] * period[:, 0] / period[-1, 0]
    period = (period - (0, (period[:, 1].min() + period[:, 1].max()) / 2)) * scale
    length = max(period[-1, 0], (right - left) / 400)
    starts = np.arange(left - (1 + phase % 1) * length, right + length, length)
    return within((period[:-1] + points(starts, 0)[:, None]).reshape(-1, 2), left, right)


def ridge(slopes: list[Array], relief: float, aspect: float, scale: float, rng: Generator) -> Array:
    """Slopes end to end, each stretched to reach a new peak or valley, about the level 0."""
    way, x = rng.choice([-1, 1]), -MARGIN - rng.uniform(0, 1) * scale * np.ptp(slopes[0][:, 0])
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
    return within(np.concatenate([*pieces, [(x, y)]]), -MARGIN, aspect + MARGIN)


def within(edge: Array, left: float, right: float) -> Array:
    ends = points([left, right], level_at(edge, [left, right]))
    return np.concatenate([ends[:1], edge[(edge[:, 0] > left) & (edge[:, 0] < right)], ends[1:]])


def level_of(band: Band) -> float:
    """The mean height of its edge."""
    return float(np.interp(np.linspace(band.edge[0, 0], band.edge[-1, 0], 64), *band.edge.T).mean())
