"""Finds the motifs and tiles of a flat picture that are safe to use, and the steps by which they repeat."""

import numpy as np

from painter.base.arrays import Array
from painter.base.fields import at
from painter.base.masks import dilated, pieces_of, without_holes
from painter.learn.flat_art.cutouts import Cutout, completed, congruent_sets
from painter.learn.flat_art.outlines import polygon_of
from painter.learn.flat_art.silhouettes import SOLID, is_plain, is_rosette, is_suspect, solidity
from painter.model.flat_art import Motif
from painter.model.scene import Outline
from painter.scenes.geometry import lengths

LEAST_PART = 8  # pixels
MOST_MOTIFS, MOST_PARTS = 24, 40
PLAIN_PARTS = 3  # with more, and no symmetry, it is a picture of something
LARGEST = 0.3  # of the picture; a larger shape would bring the sample's composition with it
DOT, DOT_SLACK = 700, 0.7  # pixels; an inner part this small is most likely a dot, however rough
REPEATED, FACE_PARTS = 8, 3  # the fewest copies in a repeat, and parts in a face
SCRAP = 0.02  # of the largest shape
LEAST_COPIES, MOST_PLACES = 5, 150
SLACK, LEAST_TILE = 2.5, 90  # pixels


def find_motifs(cutouts: list[Cutout], suspect: Array) -> tuple[list[Motif], float]:
    """The motifs that are safe to use, and the share of the cutouts' area that is not."""
    whole = [cutout for cutout in cutouts if cutout.whole]
    if len(whole) < 8:
        whole += [disc for cutout in cutouts[:8] if not cutout.whole and (disc := completed(cutout))]
    sets = congruent_sets(whole, by_color=True)
    if len(whole) < 60:  # among few shapes, a lone speck is a scrap of another
        sets = [copies for copies in sets if len(copies) > 2 or copies[0].area > SCRAP * whole[0].area]
    if (spare := len(sets) - MOST_MOTIFS) > 0:  # the commonest, and a range of sizes among the rest
        sets.sort(key=lambda copies: -min(len(copies), 4))
        sets = [sets[place + int(spare * (place / MOST_MOTIFS) ** 4)] for place in range(MOST_MOTIFS)]
    typical = [copies[len(copies) // 2] for copies in sets]
    counts = np.array([*map(len, sets)])
    safe = np.array([_is_safe(*each, suspect) for each in zip(typical, counts, strict=True)], bool)
    if (~safe).sum() >= 3:  # among many letters or figures, a shape that passed is likely one too
        plain = np.array([is_plain(each.mask) for each in typical])
        safe &= plain | (safe[~plain].sum() > 1.5 * (~safe).sum())
    motifs = [_traced(typical[place], [copy.center for copy in sets[place]]) for place in np.flatnonzero(safe)]
    areas = counts * [each.area for each in typical]
    return motifs, areas[~safe].sum() / (areas.sum() + 1)


def _traced(cutout: Cutout, places: list[Array]) -> Motif:
    (inks, masks), height = _parts(cutout), len(cutout.picture.map)
    holes, later = without_holes(cutout.mask) > cutout.mask, cutout.mask.copy()
    polygons: list[Array] = []
    for mask in masks:
        later &= ~mask
        filled = without_holes(mask)
        pierced, slack = (holes & filled).sum() > 0.04 * mask.sum(), DOT_SLACK * (bool(polygons) and mask.sum() < DOT)
        if solidity(filled) < SOLID:  # it reaches under later parts, so that no gap shows
            mask = mask | later & dilated(mask)
        polygons.append((polygon_of(mask, pierced, slack) - cutout.size / 2) / height)
    row = int(np.clip(cutout.center[1], 0, height - 1))
    return Motif(Outline.of(polygons), cutout.picture.shades[inks, row], np.divide(places, height))


def _parts(cutout: Cutout) -> tuple[list[int], list[Array]]:
    """The ink and the mask of each, the outer ones first. Slivers along an edge are blur, and are left out."""
    found, rim = [], dilated(np.pad(cutout.inks, 1) == 0, 9)[1:-1, 1:-1]
    for ink in np.flatnonzero(cutout.areas).tolist():
        label, boxes, areas = pieces_of(cutout.inks == ink)
        for place in np.flatnonzero(areas >= max(LEAST_PART, 0.002 * label.size))[: MOST_PARTS + 1]:
            if areas[place] > 0.05 * cutout.areas.max() or not rim[label == place].all():
                found.append((boxes[place, 2:].prod(), ink, label == place))
    if len(found) < 2:
        return [int(cutout.areas.argmax())], [cutout.mask]
    found.sort(key=lambda part: -part[0])
    return [ink for _, ink, _ in found], [mask for *_, mask in found]


def _is_safe(cutout: Cutout, copies: int, suspect: Array) -> bool:
    """`suspect` is a small map of where the network saw people or lettering."""
    outer, *inner = _parts(cutout)[1]
    if len(inner) >= MOST_PARTS or cutout.area > LARGEST * cutout.picture.map.size:
        return False
    if is_rosette(cutout.inks):
        return True
    marked = at(suspect, cutout.center / len(cutout.picture.map))
    # A sun looks like a head, and a row of one motif like a word. A face has more parts.
    if marked and (len(inner) + 1 >= FACE_PARTS or (copies < REPEATED and not is_plain(cutout.mask))):
        return False
    if any(map(is_suspect, [without_holes(outer) if inner else outer, *inner])):
        return False
    solid = solidity(cutout.mask)
    return solid > SOLID or (len(inner) < PLAIN_PARTS and (solid > 0.68 or not is_suspect(cutout.mask)))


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
                tiles.append(_traced(tile, [(place - place.round()) @ steps]))
                covered += tile.area
    return (tiles, steps) if covered > 0.6 * cell else None
