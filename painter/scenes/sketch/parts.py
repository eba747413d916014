"""Reads a sketch as a view, in parts. Lengths are in pixels of a canvas of `PIXELS`.

A network says what a drawing stands for. `scripts/train_sketching.py` trains it on sketches that Painter draws.
"""

from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import depth_in, dilated, filled_in, fitted
from painter.base.u_net import COARSEST, log_odds
from painter.color.names import rgb_of
from painter.model.checks import Checked
from painter.model.sketch import BRUSHES, PAPER, PEN, SCENERY, Blob, Label, Sketch

PIXELS = 400 * 300
SPECK, LEAST_OBJECT, LEAST_SCENERY = 24, 150, 900  # the fewest pixels in a mark, and in what the network finds
NAMED_ODDS = 3000  # added under a named stroke
NEAR, DRAWN = 13, 0.5  # a border is drawn if this share of it lies within a square of this side around ink
SPANS = 0.5  # of the width; water that is this wide has a level horizon
WOBBLE = 9  # pixels by which a hand strays from that
OBJECTS = tuple(kind for kind in BRUSHES if kind not in SCENERY)
ALOFT = [1 + OBJECTS.index(kind) for kind in ("sun", "cloud")]  # nothing else is clear of the ground
WIDE, HALO = 0.36, 7  # a narrower blob is set off by a rim of paper from any line that it crosses
SCRIBBLE = 25, 65  # the gaps in one, down and across
SMALL = 60  # nothing lower is split into two objects
INSET = 16  # pixels from the edge of scenery to its label

WEIGHTS = Path(__file__).with_name("network.npz")
BLANK = np.array([128, 128, 128, 96], np.uint8)
NETWORK_PIXELS = 192 * 152


class Box(NamedTuple):
    left: int
    top: int
    wide: int
    tall: int


class Part(Checked):
    mask: Array
    kind: str = ""
    colors: tuple[str, ...] = ()  # that the user chose, from the top down

    @cached_property
    def box(self) -> Box:
        return Box(*cv2.boundingRect(self.mask.view(np.uint8)))

    @property
    def foot(self) -> int:
        return self.box.top + self.box.tall

    @cached_property
    def ridge(self) -> Array:
        """The top row of each column, carried on level to the sides."""
        seen = np.flatnonzero(self.mask.any(0))
        return np.interp(np.arange(self.mask.shape[1]), seen, self.mask.argmax(0)[seen])

    def flanks(self, slope: float) -> Array:
        """Its ridge, falling away to each side at this slope."""
        (left, _, wide, _), columns = self.box, np.arange(len(self.ridge))
        return self.ridge + slope * np.abs(columns - columns.clip(left, left + wide))


@lru_cache(maxsize=2)  # the mood, the scene and the window all read it
def parts_of(sketch: Sketch, aspect: float) -> list[Part]:
    """Back to front. The first is the sky."""
    size, colors = fitted(aspect, PIXELS), list(dict.fromkeys([PAPER, *(blob.color for blob in sketch.blobs)]))
    ink, shown = np.zeros((*size[::-1], 4), np.uint8), np.zeros(size[::-1], np.uint8)
    named: dict[tuple, Array] = {}  # strokes of one kind may join up, but each tap is a thing of its own
    for blob in sketch.blobs:
        mask, natural = mask_of(blob, size), BRUSHES[blob.kind][0] if blob.kind else PEN
        if blob.radius and blob.color != PEN and Part(mask).box.wide < WIDE * size[0]:
            ink[dilated(mask, HALO)] = shown[dilated(mask, HALO)] = 0
        ink[mask] = (*rgb_of(natural if blob.kind else blob.color), 255 * (blob.color != PAPER))
        shown[mask] = colors.index(blob.color) * (blob.color not in (PEN, natural))
        if blob.kind:
            key = blob.kind, not blob.line[2:] and blob.line
            named[key] = named.get(key, False) | mask
        elif blob.color == PAPER:
            named = {key: whole & ~mask for key, whole in named.items()}
    marks = [part for (kind, _), whole in named.items() for part in _pieces(whole, kind)]
    scenery_odds, object_odds = odds_of(ink)
    objects = [part for part in marks if part.kind in OBJECTS]
    kinds, inked = scenery_odds.argmax(2), ink[..., 3] > 0
    objects += _objects(object_odds, kinds > 0, inked, marks)
    marks = _scribbled(kinds, shown) + marks
    parts = _colored(
        [*_scenery(scenery_odds, inked, marks), *sorted(objects, key=lambda part: part.foot)], shown, colors
    )
    for label in sketch.labels:
        row, column = (round(share * (side - 1)) for share, side in zip(label.place[::-1], shown.shape, strict=True))
        chosen = next(part for part in reversed(parts) if part.mask[row, column])
        parts = [replace(part, kind=label.kind) if part is chosen else part for part in parts]
    return _layered(parts)


def sketch_picture(sketch: Sketch) -> Array:
    """The colors of its parts, in 8-bit sRGB."""
    parts = parts_of(sketch, sketch.aspect)
    picture = np.zeros((*parts[0].mask.shape, 3), np.uint8)
    for part in parts:
        picture[part.mask] = rgb_of((part.colors or BRUSHES[part.kind])[0])
    return picture


def labels_of(sketch: Sketch) -> list[Label]:
    """What each part of a sketch is taken for, back to front, and a place at which it shows."""
    parts, labels = parts_of(sketch, sketch.aspect), []
    hidden = np.zeros_like(parts[0].mask)
    for part in reversed(parts):
        depth = depth_in(np.pad(part.mask & ~hidden, 1))[1:-1, 1:-1]
        hidden |= part.mask
        if depth.any():  # that of scenery is at the left, where a later blob is least likely to cover it
            x, y = np.unravel_index((depth.clip(0, INSET) if part.kind in SCENERY else depth).T.argmax(), depth.T.shape)
            labels.append(Label(part.kind, (x / max(depth.shape[1] - 1, 1), y / max(len(depth) - 1, 1))))
    return labels[::-1]


def mask_of(blob: Blob, size: tuple[int, int]) -> Array:
    mask = np.zeros(size[::-1], np.uint8)
    line = np.round(np.reshape(blob.line, (-1, 2)) * np.subtract(size, 1)).astype(np.int32)
    if blob.filled:
        cv2.fillPoly(mask, [line], 1)
    cv2.polylines(mask, [np.concatenate([line[:1], line])], blob.filled, 1, max(round(2 * blob.radius * size[1]), 1))
    return mask > 0


def _pieces(mask: Array, kind: str = "", least: int = SPECK) -> list[Part]:
    group = cv2.connectedComponents(mask.view(np.uint8))[1]
    return [Part(group == number, kind) for number in np.flatnonzero(np.bincount(group[mask]) >= least)]


def _areas(kinds: Array, least: int = SPECK) -> list[Part]:
    return [part for place, kind in enumerate(SCENERY) for part in _pieces(kinds == place, kind, least)]


def _scribbled(kinds: Array, shown: Array) -> list[Part]:
    """Ground that is colored in with one color is all of one kind, but for any water or road across it."""
    parts = []
    for own in (shown == place for place in np.unique(shown[shown > 0])):
        closed = cv2.morphologyEx(own.view(np.uint8), cv2.MORPH_CLOSE, np.ones(SCRIBBLE), borderValue=0) > 0
        for part in _pieces(closed, least=LEAST_SCENERY):
            counts = np.bincount(kinds[part.mask])
            if part.box.wide > SPANS * len(own.T) and counts[0] < counts.sum() / 10:
                parts.append(Part(part.mask & (own | (kinds < SCENERY.index("water"))), SCENERY[counts.argmax()]))
    return parts


def _scenery(odds: Array, inked: Array, named: list[Part]) -> list[Part]:
    """They divide the canvas among them. A scrap goes to its neighbors, unless it was named."""
    strokes = np.zeros(odds.shape, bool)
    for part in named:
        if part.kind in SCENERY:
            strokes[part.mask] = np.array(SCENERY) == part.kind
    kinds = (odds + NAMED_ODDS * strokes).argmax(2)
    kept = strokes.sum(2) > 0
    for part in _areas(kinds, LEAST_SCENERY):
        kept |= part.mask
    kinds, near_ink = filled_in(kinds, kept), dilated(inked, NEAR)
    for part in sorted(_areas(kinds), key=lambda part: part.mask.sum()):  # two grounds need a line between them
        border = dilated(part.mask) & (kinds >= SCENERY.index("hills")) & (kinds != kinds[part.mask][0])
        other = np.bincount(kinds[border & ~near_ink], minlength=1).argmax()
        shared = border & (kinds == other)
        if part.kind in SCENERY[2:] and near_ink[shared].sum() < DRAWN * shared.sum() and not strokes[part.mask].any():
            kinds[part.mask] = other
    road = kinds == SCENERY.index("road")  # the ground runs on under it
    parts = [part for part in _areas(filled_in(kinds, ~road)) if part.kind not in ("sky", "road")]
    parts += _pieces(road, "road")
    parts.sort(key=lambda part: (part.kind == "road", part.kind != "mountain", part.box.top))
    return [Part(np.ones_like(kept), "sky"), *parts]


def _objects(odds: Array, ground: Array, inked: Array, named: list[Part]) -> list[Part]:
    """Where the network is in two minds about one object, it takes the kind that is likelier over the whole of it."""
    found, parts, taken = odds.argmax(2), [], np.zeros_like(inked)
    for part in named:
        taken |= part.mask
    for piece in _pieces(found > 0, least=LEAST_OBJECT):
        whole = piece.mask
        if not ground[dilated(whole, NEAR)].any():
            found[whole] = max(ALOFT, key=lambda kind: odds[whole, kind].sum(dtype=int))
        counts = np.bincount(found[whole])
        least = counts.max() / (1 if piece.box.tall < SMALL else 3)
        sure = whole & (counts >= least)[found * whole]
        kinds = filled_in(found, sure)
        for kind in np.unique(kinds[sure]):
            parts += _pieces(whole & (kinds == kind), OBJECTS[kind - 1], LEAST_OBJECT)
    return [part for part in parts if taken[part.mask].sum() < inked[part.mask].sum() / 2]


def _colored(parts: list[Part], shown: Array, colors: list[str]) -> list[Part]:
    """Each patch of color belongs to the part that holds most of it."""
    owner, owned = np.zeros(shown.shape, int), [list[tuple[int, int, str]]() for _ in parts]
    for place, part in enumerate(parts):
        owner[part.mask] = place
    for place, color in list(enumerate(colors))[1:]:
        for patch in _pieces(shown == place):
            shares = np.bincount(owner[patch.mask]) / patch.mask.sum()
            shares[0] -= 0.4  # a line along a ridge lies half in the sky
            part = parts[shares.argmax()]
            if part.kind != "tree" or patch.box.top < part.box.top + part.box.tall / 3:  # or it is only the trunk
                owned[shares.argmax()].append((patch.box.top, patch.mask.sum(), color))
    colored = []
    for part, patches in zip(parts, owned, strict=True):
        # A door or a cap of snow does not count.
        least = max((area for _, area, _ in patches), default=0) / (12 if part.kind == "sky" else 4)
        colored.append(replace(part, colors=tuple(color for _, area, color in sorted(patches) if area >= least)))
    return colored


def _layered(parts: list[Part]) -> list[Part]:
    """Scenery runs on down behind what is nearer, and the sun and clouds go behind all but the sky."""
    sky = parts[0] if parts[0].kind == "sky" else Part(parts[0].mask, "sky")
    rows, nearer, scenery = np.arange(len(sky.mask))[:, None], np.zeros_like(sky.mask), list[Part]()
    for part in reversed([part for part in parts[1:] if part.kind in SCENERY[1:]]):
        ridge = part.flanks(1)
        if part.kind == "water" and part.box.wide > SPANS * len(ridge) and part.mask[:, [0, -1]].any():
            ridge -= (ridge - np.median(ridge)).clip(-WOBBLE, WOBBLE)
        nearer = nearer | part.mask | ((rows >= ridge) & (rows < part.ridge))
        scenery.insert(0, replace(part, mask=nearer & (rows >= ridge)))
    aloft = [part for part in parts if part.kind in ("sun", "cloud") and (part.mask & ~nearer).any()]
    standing = [part for part in parts if part.kind in OBJECTS and part not in aloft]
    aloft.sort(key=lambda part: part.kind != "sun")
    return [part for part in (sky, *aloft, *scenery, *standing) if part.mask.any()]


def network_input(ink: Array, size: tuple[int, int]) -> Array:
    """The color and opacity of the ink, on middle gray, and each pixel's height."""
    small = cv2.resize(np.where(ink[..., 3:], ink, BLANK), size, interpolation=cv2.INTER_AREA)
    return np.dstack([small, (np.indices(size[::-1])[0] * 255 // size[1]).astype(np.uint8)])


def odds_of(ink: Array) -> list[Array]:
    """At each pixel of an RGBA drawing, the log odds of each kind of scenery; and of no object and of each kind."""
    height, width = ink.shape[:2]
    columns, rows = (max(round(side / COARSEST), 1) * COARSEST for side in fitted(width / height, NETWORK_PIXELS))
    small, both = network_input(ink, (columns, rows)), np.zeros((rows // 4, columns // 4, 1 + len(BRUSHES)), np.int16)
    for way in (1, -1):  # the second time mirrored. Whole numbers are enlarged alike on every processor
        quarters = log_odds(small[:, ::way], WEIGHTS).reshape(rows // 8, columns // 8, -1, 2, 2)
        both += np.rint(128 * quarters.transpose(0, 3, 1, 4, 2)).astype(np.int16).reshape(both.shape)[:, ::way]
    return np.split(cv2.resize(both, (width, height), interpolation=cv2.INTER_LINEAR_EXACT), [len(SCENERY)], 2)
