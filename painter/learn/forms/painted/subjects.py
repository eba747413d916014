"""Tells open country, which can be cut anywhere, from boats, buildings and other subjects, which cannot."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, structure, summed
from painter.learn.forms.painted.strays import UNLIKE
from painter.learn.forms.painted.survey import CLEAN, EDGE_WEIGHTS, Survey

WALL = 0.012  # the change per pixel at an upright edge
DARK = 0.33
MOST_BUILT, MOST_SUBJECT = 0.052, 0.175  # shares of the picture
GATHERED = 0.62  # the share of a subject that lies within less than half the width
FEW_MARKS, LUMPY, VERY_LUMPY = 0.6 * CLEAN, 0.36, 0.44


def not_ground(survey: Survey, rare: Array) -> Array:
    """Walls, trunks, boats, water and bare road, which would spoil the foreground of another view."""
    things = (rare > UNLIKE) | (survey.across > np.maximum(1.5 * survey.down, WALL**2))
    water = survey.lab[..., 2] < -0.01
    bare = blur(survey.rough, 2.0) < 0.8 * np.median(survey.rough)
    return (blur((((things | bare) & ~survey.foliage()) | water).astype(np.float32), 2.0) > 0.35) | (
        blur(survey.across, 2.0) > 4 * blur(survey.down, 2.0) + WALL**2
    )


def _built_edges(survey: Survey) -> Array:
    """Long, strong edges that are not level, and belong to no tree: roofs, walls, hulls and masts."""
    cosine, sine, energy = cv2.split(structure(blur(survey.lab * EDGE_WEIGHTS, 0.6), 2.5))
    aligned = np.sqrt(cosine * cosine + sine * sine)
    trees = survey.foliage() | (cv2.erode(survey.lab[..., 0].copy(), np.ones((7, 7), np.uint8)) < DARK)
    return (aligned > 0.6 * energy) & (cosine < 0.4 * aligned) & (energy > np.quantile(energy, 0.6)) & ~trees


def has_subject(survey: Survey, land: Array, rare: Array) -> bool:
    """Whether much of a view is one thing that would be recognized if it were kept whole, and spoiled if cut."""
    variance, other = survey.smooth.reshape(-1, 3).var(0).sum() + 1e-6, ~survey.foliage()
    lumps = blur(survey.smooth - np.median(survey.smooth, 1, keepdims=True), 4)
    if summed(lumps * lumps).mean() > (LUMPY if survey.cleanness() > FEW_MARKS else VERY_LUMPY) * variance:
        return True  # separate things; brushwork between them hides a seam, up to a point
    odd = ((rare * rare > 0.56 * variance) & other & land).view(np.uint8)
    areas = cv2.connectedComponentsWithStats(cv2.morphologyEx(odd, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8)))[2][
        1:, 4
    ]
    edges, built = blur(survey.edge, 2.5), _built_edges(survey)
    busy = (edges > 2 * np.median(edges, 1, keepdims=True)) & other
    # What goes on from side to side, such as a range of cliffs or a street of houses, can be cut anywhere.
    weights = (built | busy | (odd > 0)).sum(0)
    if np.convolve(weights, np.ones(int(0.45 * len(weights)), int)).max() < GATHERED * weights.sum():
        return bool(built.mean() > 2 * MOST_BUILT)
    share = areas.max(initial=0) / rare.size + busy.mean() + built.mean()
    return bool(built.mean() > MOST_BUILT or share > MOST_SUBJECT)
