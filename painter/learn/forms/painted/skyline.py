"""Finds the line between sky and land."""

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import VIVID, squared_distances
from painter.learn.forms.painted.survey import Survey

FIRST_SKY, FIRST_LAND, LOWEST = 0.16, 0.55, 0.8  # shares of the height
PROBES, KINSHIP = 48, 0.035  # how many colors stand for the sky or the land, and how near one a pixel must be
ROUNDS = 3
EDGE_REWARD, CLIMB = 3.0, 0.35  # in pixels that lie on the wrong side


def find_skyline(survey: Survey) -> Array:
    """The first row of land in each column.

    It guesses that the top is sky and the bottom land, learns the colors of each, finds the line that best parts
    those colors along an edge, and repeats.
    """
    height, width = survey.edge.shape
    features = np.dstack([survey.lab * VIVID, np.sqrt(survey.rough)])
    edge = survey.edge / (np.quantile(survey.edge, 0.8) + 0.004)
    leaning = 0.3 * survey.skyness() - 0.1 - 0.25 * np.clip(edge - 1, 0, 2)
    rows = np.arange(height)[:, None]
    line, low = np.full(width, int(FIRST_SKY * height)), np.full(width, int(FIRST_LAND * height))
    for _ in range(ROUNDS):
        sky, land = features[rows < line - 1], features[rows > low + 1]
        if min(len(sky), len(land)) < PROBES:
            break
        odds = (_density(features[:, ::2], sky) + 0.002) / (_density(features[:, ::2], land) + 0.004)
        odds = odds.repeat(2, 1)[:, :width]
        cost = -np.cumsum(np.clip(np.log(odds, dtype=float) / 2, -1, 1) + leaning, 0) - EDGE_REWARD * edge.clip(0, 1.5)
        line = low = _cheapest_line(np.round(100 * cost[: int(LOWEST * height)]).astype(int), round(100 * CLIMB))
    return line


def _density(features: Array, examples: Array) -> Array:
    probes = examples[(np.arange(PROBES) * 0.6180339887 % 1 * len(examples)).astype(int)]
    near = 1 / (1 + squared_distances(probes, features.reshape(-1, features.shape[2])) / np.float32(8 * KINSHIP**2))
    near *= near
    near *= near
    return (near * near).mean(0).reshape(features.shape[:2])


def _cheapest_line(cost: Array, climb: int) -> Array:
    """One row in each column, by dynamic programming. Each row climbed between two columns costs `climb`."""
    slope = climb * np.arange(len(cost))
    totals = [cost[:, 0]]
    for column in cost.T[1:]:
        from_above = np.minimum.accumulate(totals[-1] - slope) + slope
        from_below = np.minimum.accumulate((totals[-1] + slope)[::-1])[::-1] - slope
        totals.append(np.minimum(from_above, from_below) + column)
    line = [totals[-1].argmin()]
    for total in totals[-2::-1]:
        line.append((total + np.abs(slope - slope[line[-1]])).argmin())
    return np.array(line[::-1])
