"""Cuts the shapes out of a flat picture, keeps those that are safe to use, and finds the steps by which they repeat."""

from dataclasses import field, replace
from functools import cached_property

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import at, contours, depth_in, dilated, eroded, pieces_of, window_of, without_holes
from painter.learning.flat_art.inks import Inks
from painter.learning.flat_art.outlines import polygon_of
from painter.learning.flat_art.silhouettes import SOLID, is_plain, is_rosette, is_suspect, solidity
from painter.model.checks import Checked
from painter.model.flat_art import Motif
from painter.model.scene import Outline
from painter.scenes.geometry import lengths

LEAST_AREA, LEAST_PIECE, LEAST_HEAP = 14, 84, 2500  # pixels of any cutout, of one from a heap, and of a heap's box
MOST_CUTOUTS = 700
HEAP = 0.04  # of the picture; overlapping shapes that cover more are taken apart
LINE = 16  # the least area of one, in squares of half its width
NECK = 3  # pixels to each side, of the tips at which shapes in a chain touch

LEAST_PART = 8  # pixels
MOST_MOTIFS, MOST_PARTS = 24, 40
PLAIN_PARTS = 3  # with more, and no symmetry, it is a picture of something
LARGEST = 0.3  # of the picture; a larger shape would bring the sample's composition with it
DOT, DOT_SLACK = 700, 0.7  # pixels; an inner part this small is most likely a dot, however rough
REPEATED, FACE_PARTS = 8, 3  # the fewest copies in a repeat, and parts in a face
SCRAP = 0.02  # of the largest shape
LEAST_COPIES, MOST_PLACES = 5, 150
SLACK, LEAST_TILE = 2.5, 90  # pixels


class Cutout(Checked):
    picture: Inks
    inks: Array  # of each pixel; 0 outside
    corner: Array = field(default_factory=lambda: np.zeros(2, int))  # the x and y of its top left pixel
    whole: bool = True  # the edge of the picture does not cut it

    @cached_property
    def mask(self) -> Array:
        return self.inks > 0

    @cached_property
    def area(self) -> int:
        return cv2.countNonZero(self.inks)

    @cached_property
    def areas(self) -> Array:
        """Of each ink."""
        return np.bincount(self.inks[self.mask])

    @cached_property
    def parts(self) -> list[tuple[int, Array]]:
        """The ink and the mask of each, the outer ones first. Slivers along an edge are blur, and are left out."""
        found, rim = [], dilated(np.pad(self.inks, 1) == 0, 9)[1:-1, 1:-1]
        for ink in np.flatnonzero(self.areas).tolist():
            label, boxes, areas = pieces_of(self.inks == ink)
            for place in np.flatnonzero(areas >= max(LEAST_PART, 0.002 * label.size))[: MOST_PARTS + 1]:
                if areas[place] > 0.05 * self.areas.max() or not rim[label == place].all():
                    found.append((boxes[place, 2:].prod(), ink, label == place))
        found.sort(key=lambda part: -part[0])
        return [part[1:] for part in found] if len(found) > 1 else [(int(self.areas.argmax()), self.mask)]

    @property
    def size(self) -> Array:
        return np.array(self.inks.shape[::-1])

    @property
    def center(self) -> Array:
        return self.corner + self.size / 2

    def only(self, mask: Array) -> "Cutout":
        """The part within a mask, trimmed."""
        box = cv2.boundingRect(inks := self.inks * mask)
        corner = self.corner + box[:2]
        whole = min(*corner, *self.picture.map.shape[::-1] - corner - box[2:]) > 0
        return Cutout(self.picture, inks[window_of(box)], corner, whole)

    def pieces(self, neck: int = 0) -> list["Cutout"]:
        """Its connected pieces, the largest first. They are also parted where they are up to twice `neck` wide."""
        label, boxes, areas = pieces_of(eroded(self.mask, 2 * neck + 1), 4)
        found, reach = [], 3 * neck // 2
        for place in np.argsort(-areas, kind="stable")[: min((areas >= LEAST_AREA).sum(), MOST_CUTOUTS)]:
            window, corner = window_of(boxes[place], reach), self.corner + (boxes[place, :2] - reach).clip(0)
            around = Cutout(self.picture, self.inks[window], corner)
            found.append(around.only(dilated(label[window] == place, 2 * reach + 1)))
        return found

    def patches(self, neck: int = 0) -> list["Cutout"]:
        """The pieces of each of its inks."""
        return _largest(
            [piece for ink in np.flatnonzero(self.areas) for piece in self.only(self.inks == ink).pieces(neck)]
        )


def _largest(cutouts: list[Cutout]) -> list[Cutout]:
    return sorted(cutouts, key=lambda cutout: -cutout.area)[:MOST_CUTOUTS]


def find_cutouts(picture: Inks, lying: Array) -> list[Cutout]:
    """The shapes in a mask of all that is not ground, the largest first."""
    found = []
    for cutout in Cutout(picture, picture.map * lying).pieces():
        long = not cutout.whole and cutout.size.max() > 0.6 * min(lying.shape)
        links = cutout.pieces(NECK) if long else []
        if len(links) > 3 and sum(link.area for link in links) > 0.9 * cutout.area:  # a chain of shapes
            found += links
        else:
            found += _taken_apart(cutout) if _is_heap(cutout) else [cutout]
    return _largest(found)


def _congruent_sets(cutouts: list[Cutout], by_color: bool = False) -> list[list[Cutout]]:
    """Sets of copies, in the order of the cutouts."""

    def measures(cutout: Cutout) -> Array:
        """In pixels. Where its area lies tells a shape from the same one turned."""
        moments, side = cv2.moments(cutout.inks, True), cutout.area**0.5
        lean = moments["m10"] / cutout.area, moments["m01"] / cutout.area, 2 * side * moments["nu11"]
        return np.array([*cutout.size, 1.5 * side, *lean, 1000 * by_color * cutout.areas.argmax()])

    measured, waiting, sets = np.array([*map(measures, cutouts)]), np.ones(len(cutouts), bool), []
    while waiting.any():
        first = measured[waiting.argmax()]
        same = waiting & (np.abs(measured - first).max(1) <= 1.5 + 0.04 * first[:2].min())
        sets.append([cutouts[place] for place in np.flatnonzero(same)])
        waiting &= ~same
    return sets


def completed(piece: Cutout) -> Cutout | None:
    """The disc of which a piece of one ink is the part that shows, if it is one."""
    ring = contours(piece.mask)[0]
    if len(ring) < 50 or piece.areas.max() < 0.95 * without_holes(piece.mask).sum():
        return None
    arc = cv2.convexHull(ring)[:, 0].astype(float)  # a straight cut or a bite leaves few corners on the hull
    for _ in range(3):
        center = np.linalg.lstsq(np.column_stack([2 * arc, np.ones(len(arc))]), np.square(arc).sum(1))[0][:2]
        off = np.abs(lengths(arc - center) - (radius := np.median(lengths(arc - center))))
        arc = arc[off <= max(off.max() / 2, off.min(), 1)]
    off = lengths(ring - center) - radius
    on_circle = (np.abs(off) < 1 + 0.02 * radius).mean() > 0.4 and off.max() < 2 + 0.04 * radius
    if not on_circle or piece.area < 0.36 * np.pi * radius**2:
        return None
    side = round(2 * radius + 0.5)
    disc = np.hypot(*np.indices((side, side)) + 0.5 - side / 2) < side / 2
    corner = piece.corner + np.round(center + 0.5 - side / 2).astype(int)
    return replace(piece, inks=disc * np.uint8(piece.areas.argmax()), corner=corner, whole=True)


def _is_heap(cutout: Cutout) -> bool:
    """Whether it is large or straggling, and is not one motif, as it is if one ink runs around nearly all the rest."""
    if cutout.inks.size < LEAST_HEAP:
        return False
    x, y = contours(cutout.mask)[0].T
    nested = np.bincount(cutout.inks[y, x]).max() > 0.93 * len(x)
    loose = cutout.inks.size > HEAP * cutout.picture.map.size or solidity(cutout.mask) < 0.55
    return loose and not nested and not is_rosette(cutout.inks)


def _taken_apart(heap: Cutout) -> list[Cutout]:
    """Each shape of a heap that shows well enough: discs made whole, lines, convex shapes, and those that lie clear."""
    found, inside = [], np.pad(heap.mask, 1)
    for piece in (patch for patch in heap.patches() if patch.area > LEAST_PIECE):
        mask = np.pad(piece.mask, 1)
        touched = inside[window_of((*piece.corner - heap.corner, *piece.size + 2))][dilated(mask) > mask].mean()
        line = piece.area > LINE * depth_in(mask).max() ** 2 and not is_suspect(mask)
        if (disc := completed(piece)) or line or touched < 0.04 or solidity(mask) > SOLID + 0.1:
            found.append(disc or piece)
    return found


def find_motifs(cutouts: list[Cutout], suspect: Array) -> tuple[list[Motif], float]:
    """The motifs that are safe to use, and the share of the cutouts' area that is not."""
    whole = [cutout for cutout in cutouts if cutout.whole]
    if len(whole) < 8:
        whole += [disc for cutout in cutouts[:8] if not cutout.whole and (disc := completed(cutout))]
    sets = _congruent_sets(whole, by_color=True)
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
    (inks, masks), height = zip(*cutout.parts, strict=True), len(cutout.picture.map)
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


def _is_safe(cutout: Cutout, copies: int, suspect: Array) -> bool:
    """`suspect` is a small map of where the network saw people or lettering."""
    outer, *inner = (mask for _, mask in cutout.parts)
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
    sets = [copies for copies in _congruent_sets(whole) if len(copies) >= LEAST_COPIES]
    copied = sum(cutout.area for copies in sets for cutout in copies)
    return copied > 0.7 * sum(cutout.area for cutout in whole) and find_steps(max(sets, key=len), 0.4) is not None


def find_tiling(patches: list[Cutout]) -> tuple[list[Motif], Array] | None:
    """The tiles of one cell, each at its place there, and the steps from cell to cell."""
    sets = _congruent_sets([patch for patch in patches if patch.whole and patch.area > LEAST_TILE])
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
