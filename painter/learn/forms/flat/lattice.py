"""Finds the steps by which the motifs of a flat picture repeat."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.masks import pieces_of, square, window_of
from painter.learn.forms.flat.inks import Inks
from painter.learn.forms.flat.motifs import MOST_CUTOUTS, Cutout, congruent_sets, traced
from painter.learn.forms.flat.silhouettes import is_suspect
from painter.model.flat_art import Motif
from painter.scenes.geometry import lengths

LEAST_COPIES, MOST_PLACES = 5, 150
SLACK = 2.5  # pixels
LEAST_TILE = 60  # pixels


def find_steps(places: Array, least: float) -> Array | None:
    """The two shortest steps, not in line, that each take this share of the places to another."""
    places = places[np.argsort(np.square(places - places.mean(0)).sum(1), kind="stable")[:MOST_PLACES]]
    if len(places) < LEAST_COPIES:
        return None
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


def is_repeat(cutouts: list[Cutout]) -> bool:
    """Whether most of the whole cutouts are copies that stand on a lattice."""
    whole = [cutout for cutout in cutouts if cutout.whole]
    sets = [copies for copies in congruent_sets(whole, by_color=False) if len(copies) >= LEAST_COPIES]
    if not sets or sum(cutout.area for copies in sets for cutout in copies) < 0.7 * sum(each.area for each in whole):
        return False
    return find_steps(np.array([cutout.center for cutout in max(sets, key=len)]), 0.4) is not None


def _tiles(inks: Inks) -> list[Cutout]:
    """The whole patches, parted where they touch at their tips."""
    ink = inks.by_pixel()
    label, boxes, areas = pieces_of(cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, square(3)) == 0, 4)
    tiles = []
    for place in np.flatnonzero(areas > LEAST_TILE)[:MOST_CUTOUTS]:
        corner, size, window = boxes[place, :2], boxes[place, 2:], window_of(boxes[place], 1)
        if min(*corner, *(ink.shape[::-1] - corner - size)) > 1:
            tiles.append(Cutout(corner - 1, cv2.dilate((label[window] == place) * (ink[window] + 1), square(3)), True))
    return tiles


def find_tiling(inks: Inks) -> tuple[list[Motif], Array] | None:
    """The tiles of one cell, each at its place there, and the steps from cell to cell."""
    sets = sorted(congruent_sets(_tiles(inks), by_color=False), key=len, reverse=True)
    steps = find_steps(np.array([tile.center for tile in sets[0]]), 0.2) if sets else None
    if steps is None:
        return None
    cell, tiles, covered = abs(np.linalg.det(steps)), [], 0.0
    origin = sets[0][len(sets[0]) // 2].center
    for copies in (copies for copies in sets if len(copies) >= max(LEAST_COPIES, len(sets[0]) / 4)):
        typical = copies[len(copies) // 2]
        places = np.array([tile.center - origin for tile in copies]) @ np.linalg.inv(steps)
        apart = places[:, None] - places
        together = np.abs(apart - apart.round()).max(2) < 0.12
        while together.sum(1).max() >= 0.2 * len(copies) and covered + typical.area < 1.08 * cell:
            if is_suspect(typical.parts > 0):
                return None
            first = int(together.sum(1).argmax())
            nearest = places[together[first]][np.square(places[together[first]]).sum(1).argmin()]
            tiles.append(traced(inks, typical, ((nearest - nearest.round()) @ steps)[None]))
            covered += typical.area
            together[:, together[first].copy()] = False
    return (tiles, steps / len(inks.label)) if covered > 0.6 * cell else None
