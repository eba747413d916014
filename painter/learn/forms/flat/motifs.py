"""Chooses the cutouts of a flat picture that are safe to use, and traces one of each."""

import numpy as np

from painter.base.arrays import Array
from painter.base.masks import dilated, pieces_of, without_holes
from painter.learn.forms.flat.cutouts import Cutout, completed, congruent_sets
from painter.learn.forms.flat.outlines import polygon_of
from painter.learn.forms.flat.silhouettes import SOLID, is_plain, is_rosette, is_suspect, solidity
from painter.model.flat_art import Motif
from painter.model.scene import Outline
from painter.scenes.geometry import steps

LEAST_PART = 8  # pixels
MOST_MOTIFS, MOST_PARTS = 24, 40
PLAIN_PARTS = 3  # with more, and no symmetry, it is a picture of something
LARGEST = 0.3  # of the picture; a larger shape would bring the sample's composition with it
DOT, DOT_SLACK = 700, 0.7  # pixels; an inner part this small is most likely a dot, however rough
REPEATED, FACE_PARTS = 8, 3  # the fewest copies in a repeat, and parts in a face
SCRAP = 0.02  # of the largest shape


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
        sets = [sets[place + int(spare * share**4)] for place, share in enumerate(steps(MOST_MOTIFS))]
    typical = [copies[len(copies) // 2] for copies in sets]
    counts = np.array([*map(len, sets)])
    safe = np.array([_is_safe(*each, suspect) for each in zip(typical, counts, strict=True)], bool)
    if (~safe).sum() >= 3:  # among many letters or figures, a shape that passed is likely one too
        plain = np.array([is_plain(each.mask) for each in typical])
        safe &= plain | (safe[~plain].sum() > 1.5 * (~safe).sum())
    motifs = [traced(typical[place], [copy.center for copy in sets[place]]) for place in np.flatnonzero(safe)]
    areas = counts * [each.area for each in typical]
    return motifs, areas[~safe].sum() / (areas.sum() + 1)


def traced(cutout: Cutout, places: list[Array]) -> Motif:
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
    """`suspect` is where the network saw people or lettering."""
    outer, *inner = _parts(cutout)[1]
    if len(inner) >= MOST_PARTS or cutout.area > LARGEST * suspect.size:
        return False
    if is_rosette(cutout.inks):
        return True
    x, y = cutout.center.astype(int).clip(0, np.subtract(suspect.shape[::-1], 1))
    # A sun looks like a head, and a row of one motif like a word. A face has more parts.
    if suspect[y, x] and (len(inner) + 1 >= FACE_PARTS or (copies < REPEATED and not is_plain(cutout.mask))):
        return False
    if any(map(is_suspect, [without_holes(outer) if inner else outer, *inner])):
        return False
    solid = solidity(cutout.mask)
    return solid > SOLID or (len(inner) < PLAIN_PARTS and (solid > 0.68 or not is_suspect(cutout.mask)))
