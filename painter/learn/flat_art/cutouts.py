"""Cuts the shapes out of a flat picture, parts those that touch, and sorts them into sets of copies."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.masks import contours, depth_in, dilated, eroded, pieces_of, window_of, without_holes
from painter.learn.flat_art.inks import Inks
from painter.learn.flat_art.silhouettes import SOLID, is_rosette, is_suspect, solidity
from painter.scenes.geometry import lengths

LEAST_AREA, LEAST_PIECE, LEAST_HEAP = 14, 84, 2500  # pixels of any cutout, of one from a heap, and of a heap's box
MOST_CUTOUTS = 700
HEAP = 0.04  # of the picture; overlapping shapes that cover more are taken apart
LINE = 16  # the least area of one, in squares of half its width
NECK = 3  # pixels to each side, of the tips at which shapes in a chain touch


@dataclass(frozen=True, eq=False)
class Cutout:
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
            found.append(
                Cutout(self.picture, self.inks[window], corner).only(dilated(label[window] == place, 2 * reach + 1))
            )
        return found

    def patches(self, neck: int = 0) -> list["Cutout"]:
        """The pieces of each of its inks."""
        return largest(
            [piece for ink in np.flatnonzero(self.areas) for piece in self.only(self.inks == ink).pieces(neck)]
        )


def largest(cutouts: list[Cutout]) -> list[Cutout]:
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
    return largest(found)


def congruent_sets(cutouts: list[Cutout], by_color: bool = False) -> list[list[Cutout]]:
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
