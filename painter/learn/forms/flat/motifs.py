"""Finds the shapes that lie on the ground of a flat picture, and traces one of each."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.masks import contours, depth_in, dilated, pieces_of, square, window_of, without_holes
from painter.learn.forms.flat.inks import Inks
from painter.learn.forms.flat.outlines import circle_through, off_ellipse, polygon_of, rings_of
from painter.learn.forms.flat.silhouettes import SOLID, is_plain, is_rosette, is_suspect, solidity
from painter.model.flat_art import Motif
from painter.model.scene import Outline

LEAST_AREA, LEAST_PART = 14, 8  # pixels
MOST_MOTIFS, MOST_PARTS, MOST_CUTOUTS = 24, 40, 700
PLAIN_PARTS = 3  # with more, and no symmetry, it is a picture of something
LARGEST = 0.3  # of the picture; a larger shape would bring the sample's composition with it
HEAP = 0.04  # of the picture; overlapping shapes that cover more are taken apart
HEART, HEART_SLACK = 700, 0.7  # pixels; an inner part this small is most likely a dot, however rough
REPEATED, FACE_PARTS = 8, 3  # the fewest copies in a repeat, and parts in a face
SCRAP = 0.02  # of the largest shape


@dataclass(frozen=True, eq=False)
class Cutout:
    corner: Array  # the x and y of its top left pixel
    parts: Array  # each pixel's ink, plus 1; 0 outside
    whole: bool  # the edge of the picture does not cut it

    @property
    def center(self) -> Array:
        return self.corner + np.array(self.parts.shape[::-1]) / 2

    @cached_property
    def area(self) -> int:
        return int(np.count_nonzero(self.parts))


def find_cutouts(inks: Inks, lying: Array) -> list[Cutout]:
    """Groups of touching patches, from among those that are `lying` on the ground. The largest come first."""
    ink = np.where(lying, inks.ink + 1, 0).astype(np.uint8).take(inks.label)
    group, boxes, areas = pieces_of(ink > 0, 4)
    found = []
    for place in np.argsort(-areas, kind="stable")[:MOST_CUTOUTS]:
        if areas[place] >= LEAST_AREA:
            window = window_of(boxes[place])
            cutout = _cutout(ink[window] * (group[window] == place), boxes[place, :2], ink.shape)
            links = (
                _unchained(cutout, ink.shape)
                if max(cutout.parts.shape) > 0.6 * min(ink.shape) and not cutout.whole
                else []
            )
            found += links or (_taken_apart(cutout, ink.shape) if _is_heap(cutout.parts, ink.size) else [cutout])
    return sorted(found, key=lambda cutout: -cutout.area)[:MOST_CUTOUTS]


def congruent_sets(cutouts: list[Cutout], by_color: bool = True) -> list[list[Cutout]]:
    """Sets of copies, in the order of the cutouts."""
    if not cutouts:
        return []
    sizes = np.array([cutout.parts.shape for cutout in cutouts])
    areas = np.array([cutout.area for cutout in cutouts])
    main = np.array([np.bincount(cutout.parts.ravel())[1:].argmax() * by_color for cutout in cutouts])
    # Where its area lies tells a shape from the same one turned.
    moments = [cv2.moments(cutout.parts, True) for cutout in cutouts]
    middles = np.array([(each["m10"], each["m01"]) for each in moments]) / areas[:, None]
    slants = np.array([each["nu11"] for each in moments])
    waiting, sets = np.ones(len(cutouts), bool), []
    while waiting.any():
        first = int(waiting.argmax())
        same = waiting & (main == main[first]) & (np.abs(sizes - sizes[first]) <= 1.5 + 0.04 * sizes[first]).all(1)
        same &= (np.abs(areas - areas[first]) < 0.08 * areas[first] + 22) & (np.abs(slants - slants[first]) < 0.02)
        same &= (np.abs(middles - middles[first]) < 1 + 0.03 * sizes[first].max()).all(1)
        same[first] = True
        sets.append([cutouts[place] for place in np.flatnonzero(same)])
        waiting &= ~same
    return sets


def find_motifs(inks: Inks, cutouts: list[Cutout], suspect: Array) -> tuple[list[Motif], float]:
    """The motifs that are safe to use, and the share of the cutouts' area that is not."""
    whole = [cutout for cutout in cutouts if cutout.whole]
    if len(whole) < 8:
        whole += [disc for cutout in cutouts[:8] if not cutout.whole and (disc := completed(cutout))]
    sets = congruent_sets(whole)
    if len(whole) < 60:  # among few shapes, a lone speck is a scrap of another
        sets = [copies for copies in sets if len(copies) > 2 or copies[0].area > SCRAP * whole[0].area]
    if len(sets) > MOST_MOTIFS:  # the commonest, and a range of sizes among the rest
        sets.sort(key=lambda copies: -min(len(copies), 4))
        rest = np.linspace(0, 1, MOST_MOTIFS // 2) ** 2 * (len(sets) - MOST_MOTIFS // 2 - 1)
        sets = sets[: MOST_MOTIFS // 2] + [sets[MOST_MOTIFS // 2 + place] for place in np.unique(rest.astype(int))]
    typical = [copies[len(copies) // 2] for copies in sets]
    areas = np.array([each.area * len(copies) for each, copies in zip(typical, sets, strict=True)])
    safe = np.array([each.area < LARGEST * inks.pixels and _is_safe(each.parts) for each in typical], bool)
    for place, each in enumerate(typical):
        x, y = each.center.astype(int).clip(0, np.subtract(suspect.shape[::-1], 1))
        if safe[place] and suspect[y, x] and not is_rosette(each.parts):
            # A sun looks like a head, and a row of one motif like a word. A face has more parts.
            harmless = len(sets[place]) >= REPEATED or is_plain(each.parts > 0)
            safe[place] = harmless and len(_parts(each.parts)) < FACE_PARTS
    if (~safe).sum() >= 3:  # among many letters or figures, a shape that passed is likely one too
        plain = np.array([is_plain(each.parts > 0) for each in typical])
        safe &= plain | (safe[~plain].sum() > 1.5 * (~safe).sum())
    places = [np.array([copy.center for copy in copies]) for copies in sets]
    motifs = [traced(inks, typical[place], places[place]) for place in np.flatnonzero(safe)]
    return motifs, float(areas[~safe].sum() / (areas.sum() + 1))


def traced(inks: Inks, cutout: Cutout, places: Array) -> Motif:
    parts, height = _parts(cutout.parts), len(inks.label)
    holes = without_holes(cutout.parts > 0) & (cutout.parts == 0)
    polygons: list[Array] = []
    later = cutout.parts > 0
    for _, mask in parts:
        later &= ~mask
        pierced = (holes & without_holes(mask)).sum() > 0.04 * mask.sum()
        if later.any() and solidity(without_holes(mask)) < SOLID:  # it reaches under later parts, so that no gap shows
            mask = mask | (later & dilated(mask))
        slack = HEART_SLACK * (bool(polygons) and mask.sum() < HEART)
        polygons.append((polygon_of(mask, pierced, slack) - np.array(mask.shape[::-1]) / 2) / height)
    row = int(np.clip(cutout.center[1], 0, height - 1))
    return Motif(
        Outline.of(polygons), inks.rows[[ink for ink, _ in parts], row].round().astype(np.uint8), places / height
    )


def _cutout(parts: Array, corner: Array, shape: tuple[int, ...]) -> Cutout:
    box = cv2.boundingRect(parts)
    start = corner + box[:2]
    return Cutout(start, parts[window_of(box)].copy(), min(*start, *(shape[::-1] - start - box[2:])) > 0)


def _inks_in(parts: Array) -> Array:
    return np.flatnonzero(np.bincount(parts.ravel())[1:] >= LEAST_PART) + 1


def _parts(parts: Array) -> list[tuple[int, Array]]:
    """The ink and mask of each, the outer ones first. Slivers along an edge are blur, and are left out."""
    found = []
    for ink in _inks_in(parts):
        label, boxes, areas = pieces_of(parts == ink)
        for place in np.flatnonzero(areas >= max(LEAST_PART, 0.002 * parts.size))[: MOST_PARTS + 1]:
            found.append((boxes[place, 2:].prod(), int(ink) - 1, label == place))
    found.sort(key=lambda part: -part[0])
    if len(found) < 2:
        return [(found[0][1] if found else int(parts.max()) - 1, parts > 0)]
    rim = dilated(np.pad(parts, 1) == 0, 9)[1:-1, 1:-1]
    kept = [(ink, mask) for _, ink, mask in found if mask.sum() > 0.05 * found[0][2].sum() or not rim[mask].all()]
    return kept if len(kept) > 1 else [(kept[0][0], parts > 0)]


def _is_nested(parts: Array) -> bool:
    """Whether one ink runs around nearly all the rest."""
    x, y = contours(parts > 0)[0].T
    return np.bincount(parts[y, x]).max() > 0.93 * len(x)


def _is_safe(parts: Array) -> bool:
    pieces = [mask for _, mask in _parts(parts)]
    if len(pieces) > MOST_PARTS:
        return False
    if len(pieces) == 1:
        return not is_suspect(pieces[0])
    if is_rosette(parts):
        return True
    if is_suspect(without_holes(pieces[0])) or any(map(is_suspect, pieces[1:])):
        return False
    return solidity(parts > 0) > SOLID or (
        len(pieces) <= PLAIN_PARTS and (solidity(parts > 0) > 0.68 or not is_suspect(parts > 0))
    )


def _is_heap(parts: Array, pixels: int) -> bool:
    if parts.size < 2500 or len(_inks_in(parts)) == 1 or _is_nested(parts):
        return False
    return (parts.size > HEAP * pixels or solidity(parts > 0) < 0.55) and not is_rosette(parts)


def _unchained(chain: Cutout, shape: tuple[int, ...]) -> list[Cutout]:
    """Shapes that touch only at their tips, if that is all that it holds."""
    inside = (chain.parts > 0).view(np.uint8)
    cores = cv2.erode(inside, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7)), borderValue=0)
    if cv2.connectedComponents(cores)[0] < 5 or cores.sum() < 0.6 * inside.sum():
        return []
    label = cv2.distanceTransformWithLabels(1 - cores, cv2.DIST_L2, 3)[1] * inside
    found = []
    for box in pieces_of(cores)[1][:MOST_CUTOUTS]:
        window, place = window_of(box, 9), np.bincount(label[window_of(box)].ravel())[1:].argmax() + 1
        found.append(
            _cutout(chain.parts[window] * (label[window] == place), chain.corner + (box[:2] - 9).clip(0), shape)
        )
    return found


def _taken_apart(heap: Cutout, shape: tuple[int, ...]) -> list[Cutout]:
    """Each shape of a heap that shows well enough: whole shapes, discs made whole, and lines with round ends."""
    inside, found = np.pad(heap.parts > 0, 2), []
    for ink in _inks_in(heap.parts):
        label, boxes, areas = pieces_of(heap.parts == ink, 4)
        for place in np.flatnonzero(areas > 6 * LEAST_AREA)[:MOST_MOTIFS]:
            mask, corner = label[window_of(boxes[place])] == place, heap.corner + boxes[place, :2]
            piece = _cutout(mask * np.uint8(ink), corner, shape)
            if (disc := completed(piece)) is not None:
                found.append(disc)
            elif (line := _line_in(mask)) is not None:
                found.append(_cutout(line * np.uint8(ink), corner, shape))
            elif solidity(mask) > SOLID + 0.1 or _bared(mask, inside[window_of(boxes[place] + (0, 0, 4, 4))]):
                found.append(piece)
    return found


def _bared(mask: Array, inside: Array) -> bool:
    """Whether nearly all of a shape's outline lies against the ground, so that little of it can be hidden."""
    padded = np.pad(mask, 2)
    return inside[dilated(padded) > padded].mean() < 0.04


def _line_in(mask: Array) -> Array | None:
    """The longest part of a piece that a round brush could have drawn, if that is a line and most of the piece."""
    depth = depth_in(np.pad(mask, 1))[1:-1, 1:-1]
    radius = 0.8 * float(np.median(depth[mask & (depth >= cv2.dilate(depth, square(3)))]))
    if depth.max() > 2.4 * radius:
        return None
    label, _, areas = pieces_of(depth >= radius)
    line = depth_in(label != areas.argmax()) < radius
    return line if line.sum() > max(22 * radius**2, 0.5 * mask.sum()) else None


def completed(piece: Cutout) -> Cutout | None:
    """The disc of which a piece is the part that shows, if it is one."""
    mask = piece.parts > 0
    ring = rings_of(mask)[0]
    if len(ring) < 60 or piece.area < 0.3 * np.count_nonzero(without_holes(mask)):
        return None
    for start in range(0, len(ring), len(ring) // 6):
        arc = np.roll(ring, -start, 0)[: len(ring) // 3]
        for _ in range(2):
            x, y, radius, _, _ = circle_through(arc)
            off = off_ellipse(ring, (x, y, radius, radius, 0))
            arc = ring[np.abs(off) < 1 + 0.02 * radius]
            if len(arc) < 0.4 * len(ring) or off.max() > 2 + 0.04 * radius or radius > max(mask.shape):
                break
        else:
            if piece.area < 0.36 * np.pi * radius**2:  # an arc, or too little to tell
                return None
            side = 2 * round(radius)
            parts = (np.hypot(*np.indices((side, side)) + 0.5 - side / 2) < side / 2) * piece.parts.max()
            return Cutout(piece.corner + np.round([x, y]).astype(int) - side // 2, parts, True)
    return None
