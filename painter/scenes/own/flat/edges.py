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
    return level_at(band.edge, np.linspace(band.edge[0, 0], band.edge[-1, 0], 64)).mean()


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
    least = PROMINENCE * np.ptp(heights)
    turns = np.flatnonzero(np.diff(np.diff(heights) > 0, prepend=-1, append=-1))
    while len(turns) > 3 and (rises := np.abs(np.diff(heights[turns]))).min() < least:
        turns = np.delete(turns, rises.argmin() + np.arange(2))
    slopes = [band.edge[start : end + 1].astype(float) for start, end in pairwise(turns)]
    slopes = [slope for slope in slopes if (np.abs(slope[-1] - slope[0]) > (0, least / 2)).all()]
    return slopes[1:-1] if len(slopes) > 3 else slopes  # the picture cuts the first and the last short


def is_regular(slopes: list[Array]) -> bool:
    """Whether every second one is alike."""
    spans = np.array([np.abs(slope[-1] - slope[0]) for slope in slopes])
    return len(slopes) >= 3 and bool((np.abs(spans[2:] - spans[:-2]).mean(0) < 0.15 * spans.mean(0)).all())


def wave(slopes: list[Array], reach: float, scale: Array | float, phase: float) -> Array:
    """One fall and rise of a regular edge, repeated about the level 0, from `-reach` to `reach`."""
    middle = len(slopes) // 2
    moves = scale * np.vstack([np.diff(slope, axis=0) for slope in slopes[middle - 1 : middle + 1]] or [points(1, 0)])
    moves *= max(reach / 200 / moves[:, 0].sum(), 1)
    length, drift = moves.sum(0)
    moves[:, 1] -= drift * moves[:, 0] / length
    x, y = np.tile(moves, (int(2 * reach / length) + 4, 1)).cumsum(0).T
    return _within(points(x - reach - (1 + phase % 1) * length, y - y.min() - np.ptp(y) / 2), -reach, reach)


def ridge(slopes: list[Array], relief: float, aspect: float, scale: float, rng: Generator) -> Array:
    """Slopes end to end, each stretched to reach a new peak or valley, about the level 0."""
    way = rng.choice([-1, 1])
    edge = points([-MARGIN - rng.random() * scale * np.ptp(slopes[0][:, 0])], -way * relief * rng.uniform(0.1, 0.5))
    while edge[-1, 0] < aspect + MARGIN:
        moves = np.diff(slopes[rng.integers(len(slopes))], axis=0)
        across, down = moves.sum(0)
        rise = way * relief * rng.uniform(0.1, 0.55) * (SUMMIT if way < 0 and rng.random() < 0.25 else 1) - edge[-1, 1]
        run = max(across * (abs(rise / down) / scale) ** 0.6 * scale * rng.uniform(0.85, 1.25), aspect / 400)
        moves = moves[:: 1 if down * way > 0 else -1] * (run / across, rise / down)
        edge, way = np.vstack([edge, edge[-1] + moves.cumsum(0)]), -way
    return _within(edge, -MARGIN, aspect + MARGIN)


def _within(edge: Array, left: float, right: float) -> Array:
    start, end = points([left, right], level_at(edge, [left, right]))
    return np.vstack([start, edge[(edge[:, 0] > left) & (edge[:, 0] < right)], end])
