"""Finds the steps by which the motifs of a flat picture repeat."""

import numpy as np

from painter.base.arrays import Array
from painter.learn.forms.flat.cutouts import Cutout, congruent_sets
from painter.learn.forms.flat.motifs import traced
from painter.learn.forms.flat.silhouettes import is_suspect
from painter.model.flat_art import Motif
from painter.scenes.geometry import lengths

LEAST_COPIES, MOST_PLACES = 5, 150
SLACK = 2.5  # pixels
LEAST_TILE = 90  # pixels


def find_steps(cutouts: list[Cutout], least: float) -> Array | None:
    """The two shortest steps, not in line, that each take this share of the cutouts to another."""
    if len(cutouts) < LEAST_COPIES:
        return None
    places = np.array([cutout.center for cutout in cutouts])
    places = places[np.argsort(lengths(places - places.mean(0)), kind="stable")[:MOST_PLACES]]
    steps = (places[:, None] - places).reshape(-1, 2)
    steps = steps[steps @ (1, 0.3) > SLACK]
    steps = steps[np.argsort(lengths(steps), kind="stable")[: 6 * len(places)]]
    near = (np.abs(steps[:, None, 0] - steps[:, 0]) < SLACK) & (np.abs(steps[:, None, 1] - steps[:, 1]) < SLACK)
    votes = near.sum(1)
    common = (near @ steps / votes[:, None])[votes >= max(least * len(places), 3)]
    for step in common[1:]:
        if abs(np.linalg.det([common[0], step])) > 0.4 * lengths(step) * lengths(common[0]):
            return np.array([common[0], step])
    return None


def is_repeat(whole: list[Cutout]) -> bool:
    """Whether most of the cutouts are copies that stand on a lattice."""
    sets = [copies for copies in congruent_sets(whole) if len(copies) >= LEAST_COPIES]
    copied = sum(cutout.area for copies in sets for cutout in copies)
    return copied > 0.7 * sum(cutout.area for cutout in whole) and find_steps(max(sets, key=len), 0.4) is not None


def find_tiling(patches: list[Cutout]) -> tuple[list[Motif], Array] | None:
    """The tiles of one cell, each at its place there, and the steps from cell to cell."""
    sets = congruent_sets([patch for patch in patches if patch.whole and patch.area > LEAST_TILE])
    sets.sort(key=len, reverse=True)
    if not sets or (steps := find_steps(sets[0], 0.2)) is None:
        return None
    cell, tiles, covered = abs(np.linalg.det(steps)), [], 0
    for copies in (copies for copies in sets if len(copies) >= max(LEAST_COPIES, len(sets[0]) / 4)):
        tile = copies[len(copies) // 2]
        if is_suspect(tile.mask):
            return None
        places = np.array([copy.center - sets[0][0].center for copy in copies]) @ np.linalg.inv(steps)
        places = places[np.argsort(lengths(places), kind="stable")]  # an error in the steps grows with distance
        apart = places[:, None] - places
        together = np.abs(apart - apart.round()).max(2) < 0.12
        for place in places[~np.tril(together, -1).any(1) & (together.mean(1) >= 0.2)]:
            if covered + tile.area < 1.08 * cell:
                tiles.append(traced(tile, [(place - place.round()) @ steps]))
                covered += tile.area
    return (tiles, steps) if covered > 0.6 * cell else None
