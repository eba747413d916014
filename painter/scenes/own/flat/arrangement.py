"""Where motifs go on a plain ground. A spot is an x, a y and a radius."""

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array

TRIES = 48
SIZES = (1, 0.68, 0.56, 0.44, 0.38, 0.33, 0.28, 0.24, 0.21, 0.18, 0.16, 0.14, 0.12, 0.11, 0.1, 0.09, 0.08, 0.07, 0.06)
"""The radii in one group, beside that of its dominant."""
LONGEST_GROUP = 1.7  # a longer canvas holds several groups
MOST_STREWN = 420


def composed(aspect: float, dominant: float, fullness: float, rng: Generator) -> Array:
    """One large spot off the center, and smaller ones along a curve from it. One side of the canvas stays empty.

    `dominant` is a share of a group's side, and `fullness` runs from 0 to 1.
    """
    canvas = np.array([aspect, 1.0])
    long = int(canvas.argmax())
    groups = int(np.ceil(canvas.max() / canvas.min() / LONGEST_GROUP))
    size = canvas.copy()
    size[long] /= groups
    side, spots = float(np.sqrt(size.prod())), np.zeros((0, 3))
    for group in range(groups):
        origin, corner = group * size * (np.arange(2) == long), rng.choice([-1, 1], 2)
        start = origin + size * (0.5 + corner * rng.uniform(0.08, 0.2, 2))
        end = origin + size * (0.5 - corner * rng.uniform(0.24, 0.38, 2))
        bend = corner * (1, -1) * rng.choice([-1, 1])
        along = np.linspace(-0.25, 1.1, 24)[:, None]
        curve = start + (end - start) * along + 0.8 * along * (1 - along) * bend * size
        rest = origin + size * (0.5 - 0.3 * bend)
        first = dominant * side * rng.uniform(0.88, 1.1) * (1 if group % 2 == 0 else 0.75)
        spots = np.vstack([spots, (*start, min(first, 0.46 * size.min()))])
        extra = rng.choice(SIZES[3:12], round(16 * fullness))
        for number, share in enumerate(np.sort([*SIZES[1:], *extra])[::-1]):
            radius = first * share * rng.uniform(0.9, 1.1)
            tried = origin + size * rng.uniform(0.02, 0.98, (TRIES, 2))
            gaps = (np.hypot(*(tried[:, None] - spots[:, :2]).T).T - spots[:, 2]) / radius - 1
            wanted = rng.choice([-0.45, -0.2, 0.25, 0.9]) if share > 0.15 else rng.choice([-0.8, 0.5, 1.5])
            cost = np.abs(gaps.min(1) - wanted).clip(0, 2) + 3 * (-0.7 - gaps).clip(0).sum(1) + 0.5 * (gaps < 0).sum(1)
            cost += (7 - 4.5 * fullness) * np.hypot(*(tried[:, None] - curve).T).min(0) / side
            cost += 9 * (0.3 - np.hypot(*(tried - rest).T) / side).clip(0)
            cost += 1.5 * (1 - np.minimum(tried, canvas - tried).min(1) / radius).clip(0)
            if number == 0:  # the counterweight
                cost += 8 * np.hypot(*(tried - end).T) / side
            spots = np.vstack([spots, (*tried[cost.argmin()], radius)])
    return spots


def strewn(aspect: float, radii: Array, rng: Generator) -> Array:
    """Largest first, each where it has just enough room. One that finds none is left out."""
    spots, count = np.zeros((len(radii), 3)), 0
    for radius in np.sort(radii)[::-1]:
        tried = rng.uniform(-0.01, 1.01, (TRIES, 2)) * (aspect, 1)
        taken = spots[:count]
        room = (np.hypot(tried[:, :1] - taken[:, 0], tried[:, 1:] - taken[:, 1]) - taken[:, 2]).min(1, initial=9)
        if room.max() > radius:
            spots[count], count = (
                (*tried[np.argsort(-room, kind="stable")[(room > radius).sum() // 4]], radius),
                count + 1,
            )
    return spots[:count]
