"""Sorts what was drawn into areas, small shapes and skylines. Lengths are in pixels of a canvas of `PIXELS`."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import filled_in, fitted
from painter.model.sketch import PAPER, PEN, SCENERY, Blob, Sketch

PIXELS = 400 * 300
SPECK = 24  # the fewest pixels in a mark
SCRIBBLE, GAP = 15, 9  # the gaps that are closed in a scribble, and in an outline
STACK = 21  # twice the gap that may lie between the pieces of one object
LINE, LONG = 13, 6  # a line is thinner than this, and this many times as long as it is thick
WIDE = 0.36  # of the width; nothing wider is an object
PEAK = 0.16  # of the width; a wider triangle is a mountain, unless it is a roof
SKYLINE = 0.18  # of the width; no shorter line is scenery
CLIMB = 4  # the steepest slope of a skyline
_HIDDEN = 0.8  # what the first skyline gains behind an object, beside 1 along a line
_EFFORT = 0.05, 1.0  # what a skyline pays for each pixel that it climbs: along a line, and across a gap


@dataclass(frozen=True, eq=False)
class Part:
    mask: Array
    colors: tuple[str, ...] = ()  # from the top down; none if it was drawn in pen
    kind: str = ""  # empty until it is known
    named: bool = False  # by the user

    @cached_property
    def box(self) -> tuple[int, ...]:
        """Left, top, width and height."""
        return tuple(cv2.boundingRect(self.mask.view(np.uint8)))

    @property
    def foot(self) -> int:
        return self.box[1] + self.box[3]

    @property
    def middle(self) -> float:
        return self.box[0] + self.box[2] / 2

    @cached_property
    def ridge(self) -> Array:
        """The top row of each column, carried on level to the sides."""
        seen = np.flatnonzero(self.mask.any(0))
        seen = seen[len(seen) // 40 : len(seen) - len(seen) // 40]  # the ends of a band are ragged
        return np.interp(np.arange(self.mask.shape[1]), seen, self.mask.argmax(0)[seen])

    @cached_property
    def thickness(self) -> float:
        left, top, wide, tall = self.box
        mask = np.pad(self.mask[top : top + tall, left : left + wide], 1).view(np.uint8)
        return 4 * cv2.distanceTransform(mask, cv2.DIST_L1, 3).sum(dtype=float) / mask.sum() - 2

    @property
    def is_long(self) -> bool:
        return bool(self.mask.sum() > LONG * self.thickness**2)

    @property
    def is_wide(self) -> bool:
        (left, _, wide, tall), width = self.box, self.mask.shape[1]
        return wide > WIDE * width * (0.6 if min(left, width - left - wide) < 3 and wide > 1.3 * tall else 1)


def morphed(mask: Array, operation: int, across: int, down: int = 0) -> Array:
    """With an ellipse of this size."""
    shape = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (across | 1, down or across | 1))
    return cv2.morphologyEx(mask.view(np.uint8), operation, np.ones((1, across | 1)) if down == 1 else shape) > 0


def pieces(mask: Array, joined_by: Array | None = None) -> list[Array]:
    count, group = cv2.connectedComponents((mask if joined_by is None else mask | joined_by).view(np.uint8))
    return [mask & (group == number) for number in np.flatnonzero(np.bincount(group[mask], minlength=count) >= SPECK)]


def outlines(mask: Array) -> list[Array]:
    return list(cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0])


def solid(mask: Array, convex: bool = False) -> Array:
    rings = [cv2.convexHull(np.concatenate(outlines(mask)))] if convex else outlines(mask)
    return cv2.fillPoly(np.zeros(mask.shape, np.uint8), rings, 1) > 0


def marks_of(sketch: Sketch, aspect: float) -> tuple[list[Part], list[Part], list[Part]]:
    """The wide areas, the objects, and the short level lines, which may be waves."""
    width, height = fitted(aspect, PIXELS)
    # Strokes of one color and kind that touch are one mark, but each tap of a named brush is a thing of its own.
    keys = [(blob.color, blob.kind, blob.line if blob.kind and not blob.line[2:] else ()) for blob in sketch.blobs]
    inks = list(dict.fromkeys([(PAPER, None, ()), *keys]))
    shown, whole = np.zeros((height, width), np.uint8), np.zeros((len(inks), height, width), bool)
    for blob, key in zip(sketch.blobs, keys, strict=True):
        mask, place = _mask(blob, width, height), inks.index(key)
        shown[mask] = place
        whole[place] |= mask
    areas, shapes, lines = list[Part](), list[Part](), np.zeros(shown.shape, bool)
    for place, (color, kind, _) in list(enumerate(inks))[1:]:
        colors, own = (color,) * (color != PEN), whole[place] & (shown > 0) if kind else shown == place
        strokes = [part.mask for part in map(Part, pieces(own)) if part.is_long and color != PEN]
        closed = own | (morphed(np.any([own & False, *strokes], 0), cv2.MORPH_CLOSE, SCRIBBLE) & (shown == 0))
        behind = morphed(own, cv2.MORPH_CLOSE, width // 4, 1) & (shown > 0) & (not kind)
        for group in pieces(closed, behind):
            found = [Part(mask, colors, kind or "", bool(kind)) for mask in pieces(group)]
            if any(part.is_wide for part in found):  # and whatever stands in front has cut it in pieces
                found = [replace(found[0], mask=group)]
            for part in found:
                if not kind and part.thickness < (LINE if part.is_long else GAP if color == PEN else GAP / 2):
                    lines |= part.mask & own
                elif kind in SCENERY or (part.is_wide and not kind):
                    areas.append(replace(part, mask=solid(part.mask)))
                else:
                    shapes.append(replace(part, mask=solid(part.mask)))
    beneath = np.pad(filled_in(shown[..., None].repeat(3, 2), ~lines)[..., 0], 1)
    lines &= cv2.morphologyEx(beneath, cv2.MORPH_GRADIENT, np.ones((GAP, GAP)))[1:-1, 1:-1] == 0  # or it edges an area

    def drawn(mask: Array, kind: str = "") -> Part:
        color = inks[np.bincount(shown[lines & morphed(mask, cv2.MORPH_DILATE, 5)], minlength=1).argmax()][0]
        return Part(mask, (color,) * (color not in (PEN, PAPER)), kind)

    enclosed = _enclosed(lines)
    skylines, rest = _skylines(lines & ~morphed(enclosed, cv2.MORPH_DILATE, GAP), enclosed)
    loose = [Part(mask) for mask in pieces(rest, morphed(rest, cv2.MORPH_CLOSE, GAP, 2 * SCRIBBLE + 1))]
    dashes = [part for part in loose if part.box[2] > 2 * part.box[3]]
    shapes += [
        drawn(morphed(solid(part.mask, convex=True), cv2.MORPH_DILATE, 3, GAP), "line")
        for part in loose
        if part not in dashes
    ]
    shapes += map(drawn, pieces(enclosed))
    areas += map(drawn, skylines)
    # What is left of a line, and is small, is a ray, a bird or a stray mark.
    objects = [part for part in _stacked(_stacked(shapes)) if part.colors or part.named or min(part.box[2:]) > SCRIBBLE]
    objects = [part for part in objects if part.kind != "line" or min(part.box[2:]) > 2 * SCRIBBLE]
    return [_unhidden(part, objects) for part in areas], objects, dashes


def _unhidden(area: Part, objects: list[Part]) -> Part:
    """With its top edge carried straight on behind whatever hides it."""
    rows, columns = np.arange(len(area.mask))[:, None], np.arange(len(area.ridge))
    hidden = np.zeros_like(area.mask)
    for part in objects:
        hidden |= part.mask
    hidden = morphed(hidden, cv2.MORPH_DILATE, 5)
    seen = area.mask.any(0) & ~hidden[(area.ridge - 1).astype(int).clip(0), columns]
    ridge = np.interp(columns, columns[seen], area.ridge[seen]) if seen.any() else area.ridge
    whole = area.mask | ((rows >= ridge) & (rows < area.mask.argmax(0)))
    return replace(area, mask=whole | (morphed(whole, cv2.MORPH_CLOSE, len(columns) // 4, 1) & hidden))


def _mask(blob: Blob, width: int, height: int) -> Array:
    mask = np.zeros((height, width), np.uint8)
    line = np.round(np.reshape(blob.line, (-1, 2)) * (width - 1, height - 1)).astype(np.int32)
    if blob.filled:
        cv2.fillPoly(mask, [line], 1)
    cv2.polylines(mask, [np.concatenate([line[:1], line])], blob.filled, 1, max(round(2 * blob.radius * height), 1))
    return mask > 0


def _enclosed(lines: Array) -> Array:
    """The small shapes that lines close, or nearly close, with those lines."""
    inside, (height, width) = np.zeros_like(lines), lines.shape
    for gap in (3, GAP, 2 * GAP + 1):
        cells = [Part(mask) for mask in pieces(~morphed(lines, cv2.MORPH_DILATE, gap))]
        known = morphed(inside, cv2.MORPH_DILATE, GAP)
        for cell in cells:
            left, top, wide, tall = cell.box
            below = min(cell.foot + gap + GAP, height - 1), int(cell.middle)
            is_roof = any(other.mask[below] and not other.is_wide for other in cells)
            is_peak = wide + 2 * gap > PEAK * width and cell.mask.sum() < 0.65 * wide * min(tall, wide) and not is_roof
            if min(left, top, width - left - wide, height - cell.foot) > 0 and not (cell.is_wide or is_peak):
                grown = morphed(cell.mask, cv2.MORPH_DILATE, gap + 2)
                if known[morphed(grown, cv2.MORPH_GRADIENT, 3)].mean() < 0.55:  # or it only lies between two shapes
                    inside |= grown
    inside |= lines & morphed(inside, cv2.MORPH_DILATE, GAP)
    return solid(morphed(inside, cv2.MORPH_OPEN, GAP))


def _skylines(lines: Array, objects: Array) -> tuple[list[Array], Array]:
    """The long lines that run across, even behind objects, and the rest of the lines."""
    width, found = lines.shape[1], list[Array]()
    strokes = [Part(mask) for mask in pieces(lines, morphed(lines, cv2.MORPH_CLOSE, GAP))]
    by_object = morphed(objects, cv2.MORPH_DILATE, GAP + SCRIBBLE)
    long = np.zeros_like(lines)
    for part in strokes:
        if part.box[2] > (2 * SCRIBBLE if (part.mask & by_object).any() else SKYLINE * width):
            long |= part.mask
    while (path := _levelest(long, objects & (not found))).sum() > SKYLINE * width:
        bridges = morphed(long, cv2.MORPH_DILATE, 3 * SCRIBBLE, SCRIBBLE) | by_object
        path = max(pieces(path, bridges), key=np.sum, default=path)
        line, aside = Part(long & morphed(path, cv2.MORPH_DILATE, 3, LINE)), ~morphed(path, cv2.MORPH_DILATE, 2 * LINE)
        long &= aside
        if line.box[2] > (SKYLINE if line.box[3] > 2 * LINE else WIDE) * width:
            found.append(line.mask)
            lines = lines & aside
    return found, lines


def _levelest(ink: Array, objects: Array) -> Array:
    """The ink along the path from side to side that meets the most and climbs the least (Viterbi)."""
    rows, steps = np.arange(len(ink)), np.arange(-CLIMB, CLIMB + 1)[:, None]
    gain, sources, came_from = np.zeros(len(ink)), (rows + steps).clip(0, len(ink) - 1), []
    for column, hidden in zip(ink.T, objects.T, strict=True):
        options = gain[sources] - np.abs(steps) * np.where(column, *_EFFORT)
        came_from.append(sources[options.argmax(0), rows])
        gain = options.max(0) + column + _HIDDEN * hidden
    path = [gain.argmax()]
    for before in came_from[:0:-1]:
        path.append(before[path[-1]])
    return ink & (rows[:, None] == path[::-1])


def _stacked(shapes: list[Part]) -> list[Part]:
    """A crown and its trunk are one object, as are a roof, a wall and its door, or a sail and a hull."""
    objects: list[Part] = []
    for part in sorted(shapes, key=lambda part: (part.kind == "line", -part.mask.sum())):
        near = morphed(part.mask, cv2.MORPH_DILATE, GAP, 3 * STACK if part.kind == "line" else STACK)
        for place, other in enumerate(objects):
            apart = abs(part.middle - other.middle) / max(part.box[2], other.box[2])
            twins = part.colors == other.colors and np.allclose(part.box[2:], other.box[2:], rtol=0.15)
            if twins or part.named or other.named or not (near & other.mask).any():
                continue
            if part.kind == "line" and other.kind != "line" and part.foot < other.foot + SCRIBBLE:
                break  # a ray, a mast or a stroke that overshot
            beside = part.colors and min(part.foot, other.foot) - max(part.box[1], other.box[1]) > 0.3 * other.box[3]
            if apart < (0.3 if beside else 0.55):
                upper, lower = (part, other) if part.box[1] < other.box[1] else (other, part)
                colors = upper.colors + lower.colors if (part.mask & ~other.mask).sum() > SPECK else other.colors
                both = morphed(part.mask | other.mask, cv2.MORPH_CLOSE, 1, STACK)
                between = np.maximum.accumulate(both, 1) & np.maximum.accumulate(both[:, ::-1], 1)[:, ::-1]
                objects[place] = Part(between, colors, other.kind)
                break
        else:
            objects.append(part)
    return objects
