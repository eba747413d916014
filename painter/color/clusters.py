"""Chooses a few colors that stand for many, by seeded k-means in OKLab with chroma weighted up, and lays them out."""

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import VIVID, nearest, squared_distances, to_lab, to_rgb

_CELL = 0.012  # colors are first pooled in cells of this size, so the time does not grow with their number
_ROUNDS = 25
_TRIES = 8  # candidates for each seed (greedy k-means++, Arthur and Vassilvitskii 2007)
_CROWDING = 0.55  # a cell's weight is raised to this power, or the grays that fill most pictures take every center
_RICH = 0.09  # a cell of this chroma counts four times as much as a gray one
_SHADOW = 0.25  # the lightness below which differences fade from sight, though OKLab still counts them
_FLAT = 0.3  # a cluster with this much of its weight on one exact color keeps that color
ALIKE = 0.022
"""Colors nearer than this in OKLab are too alike to be two states."""

_NEUTRAL = 0.02  # below this chroma a color is a gray
_FIRST_HUE = 350  # degrees in OKLab, where rose turns to red
_FAMILY_ENDS = (42, 78, 112, 175, 225, 285)  # reds, oranges, yellows, greens, teals, blues; then violets


def packed(rgb: Array) -> Array:
    """One integer for each 8-bit color."""
    return rgb.astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32)


def leading_colors(rgb: Array, weights: Array, most: int) -> Array:
    """At most `most` 8-bit colors. If there are no more than that, exactly those given."""
    _, first, place = np.unique(packed(rgb), return_index=True, return_inverse=True)
    rgb, weights = rgb[first], np.bincount(place, weights)
    if len(rgb) <= most:
        return rgb
    lab = to_lab(rgb)
    cell = np.unique(packed(np.floor(lab * VIVID / _CELL) + 64), return_inverse=True)[1]
    cells, say = _means(lab, weights, cell)
    say = say**_CROWDING * (1 + np.hypot(cells[:, 1], cells[:, 2]) / _RICH) ** 2
    points = _as_seen(cells)
    group = np.unique(nearest(points, centers_of(points, say, most)), return_inverse=True)[1]
    colors, cluster = to_rgb(_means(cells, say, group)[0]), group[cell]
    totals = np.bincount(cluster, weights)
    flat = np.flatnonzero(weights >= _FLAT * totals[cluster])
    flat = flat[np.argsort(weights[flat], kind="stable")]
    colors[cluster[flat]] = rgb[flat]
    return distinct(colors[np.argsort(-totals, kind="stable")])


def _as_seen(lab: Array) -> Array:
    lightness = np.hypot(lab[:, :1], np.float32(_SHADOW))
    return np.hstack([lightness, lab[:, 1:] * (lab[:, :1] / lightness)]) * VIVID


def _means(points: Array, weights: Array, group: Array) -> tuple[Array, Array]:
    """The mean and the weight of each group that has any."""
    totals = np.bincount(group, weights)
    sums = np.stack([np.bincount(group, weights * axis) for axis in points.T], axis=1)
    return (sums[totals > 0] / totals[totals > 0, None]).astype(np.float32), totals[totals > 0]


def centers_of(points: Array, weights: Array, count: int, rounds: int = _ROUNDS) -> Array:
    """The centers of at most `count` clusters of weighted points, in any number of dimensions (k-means)."""
    centers = _seeds(points, weights, count)
    for _ in range(rounds):
        scores = np.einsum("pk,kc->pc", points, np.ascontiguousarray(centers.T))
        scores -= (centers * centers).sum(1) / 2
        before, centers = centers, _means(points, weights, scores.argmax(1))[0]
        if np.array_equal(before, centers):
            break
    return centers


def _seeds(points: Array, weights: Array, count: int) -> Array:
    rng, points = np.random.default_rng(0), np.asfortranarray(points)  # distances are quicker so
    chosen = [int(weights.argmax())]
    gaps = squared_distances(points[chosen], points)[0]
    while len(chosen) < count and gaps.any():
        odds = gaps * weights
        tries = rng.choice(len(points), _TRIES, p=odds / odds.sum())
        left = np.minimum(gaps, squared_distances(points[tries], points))
        best = (left * weights).sum(1).argmin()
        chosen.append(int(tries[best]))
        gaps = left[best]
    return points[chosen]


def distinct(rgb: Array) -> Array:
    """Without each color that is nearly the same as an earlier one."""
    lab = to_lab(rgb)
    alike = squared_distances(lab, lab) < ALIKE**2
    kept: list[int] = []
    for index in range(len(rgb)):
        if not alike[index, kept].any():
            kept.append(index)
    return rgb[kept]


def by_family(rgb: Array) -> Array:
    """The order that runs through the hue families and then the grays, each from dark to light."""
    lightness, a, b = to_lab(rgb).T
    hue = (np.degrees(np.arctan2(b, a, dtype=float)) - _FIRST_HUE) % 360
    family = np.searchsorted((np.array(_FAMILY_ENDS) - _FIRST_HUE) % 360, hue)
    return np.lexsort((lightness, np.where(np.hypot(a, b) < _NEUTRAL, len(_FAMILY_ENDS) + 1, family)))
