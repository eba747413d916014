"""Reads a sketch as a picture: which blobs belong together, what each stands for, and what lies behind it."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import canvas_size
from painter.color.names import rgb_of
from painter.color.oklab import to_lab, to_rgb
from painter.model.sketch import PAPER, Blob, Sketch

PIXELS = 320 * 240
SCENERY = ("sky", "mountain", "hills", "water", "field")
MOST_PARTS, SMALLEST = 40, 12  # and the fewest pixels in one
GAP = 0.05  # of the height; narrower gaps in a scribble are closed
WIDE, SHORT_OF_EDGE = 0.42, 0.16  # shares of the width: scenery is this wide, and may stop this short of the edge
USUAL_SKY, USUAL_LAND, USUAL_HORIZON = "#b4d2ea", "#96a860", 0.62  # for what the sketch leaves blank


@dataclass(frozen=True, eq=False)
class SketchPart:
    kind: str
    color: Array  # OKLab, as drawn
    mask: Array  # with what nearer parts hide
    drawn: bool = True  # or only supplied, to fill blank paper
    carried: bool = False  # by the part before it, with which it makes one thing: a crown, a roof or a sail

    @property
    def foot(self) -> int:
        return self.box[1] + self.box[3]

    @cached_property
    def box(self) -> tuple[int, ...]:
        """Left, top, width and height, in pixels."""
        return tuple(cv2.boundingRect(self.mask.view(np.uint8)))


def sketch_picture(sketch: Sketch) -> Array:
    """The colors of its parts, in 8-bit sRGB."""
    parts = parts_of(sketch, sketch.aspect)
    return to_rgb(np.array([part.color for part in parts]))[_labels(parts)]


@lru_cache(maxsize=2)  # the mood and the scene both read it
def parts_of(sketch: Sketch, aspect: float) -> list[SketchPart]:
    """Back to front. The first is the whole canvas."""
    width, height = canvas_size(aspect, PIXELS)
    parts = _drawn_parts(sketch, width, height)
    parts = _rejoined(parts)
    scenery = [_to_edges(part) for part in parts if part.kind in SCENERY]
    objects = [part for part in parts if part.kind not in SCENERY]
    scenery = _without_blanks(scenery, objects, width, height)
    label = _labels(scenery)
    things: list[list[SketchPart]] = []
    for part in sorted(objects, key=lambda part: -part.foot):
        if thing := next((thing for thing in things if _carries(thing[0], part)), None):
            thing.append(replace(part, kind=_carried_kind(part, thing[0]), carried=True))
        else:
            things.append([replace(part, kind=_object_kind(part, scenery, label, objects))])
    things.sort(key=lambda thing: (thing[0].kind != "sun", thing[0].kind != "cloud", thing[0].foot))
    return _run_on(scenery) + [part for thing in things for part in thing]


def _mask(blob: Blob, width: int, height: int) -> Array:
    mask = np.zeros((height, width), np.uint8)
    line = np.round(np.reshape(blob.line, (-1, 2)) * (width - 1, height - 1)).astype(np.int32)
    if blob.filled:
        cv2.fillPoly(mask, [line], 1)
    cv2.polylines(mask, [np.concatenate([line[:1], line])], blob.filled, 1, max(round(2 * blob.radius * height), 1))
    return mask


def _disc(pixels: float) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(pixels) // 2 * 2 + 1,) * 2)


def _drawn_parts(sketch: Sketch, width: int, height: int) -> list[SketchPart]:
    """Blobs of one color that touch are one part."""
    colors = list(dict.fromkeys([PAPER, *(blob.color for blob in sketch.blobs)]))
    shown, whole = np.zeros((height, width), np.uint8), np.zeros((len(colors), height, width), np.uint8)
    for blob in sketch.blobs:
        mask, place = _mask(blob, width, height), colors.index(blob.color)
        shown[mask > 0] = place
        whole[place] |= mask
    parts, disc = [], _disc(GAP * min(width, height))
    for place, color in list(enumerate(colors))[1:]:
        closed = cv2.morphologyEx((shown == place).view(np.uint8), cv2.MORPH_CLOSE, disc)
        loops = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        cv2.drawContours(closed, loops, -1, 1, cv2.FILLED)
        own = (closed > 0) & ((shown == place) | (shown == 0))
        count, group = cv2.connectedComponents((whole[place] & (shown > 0)) | own)
        for number in np.flatnonzero(np.bincount(group[own], minlength=count) >= SMALLEST):
            mask = own & (group == number)
            lab = to_lab(rgb_of(color))
            parts.append(SketchPart(_kind(lab, mask), lab, mask))
    return sorted(parts, key=lambda part: -part.mask.sum())[:MOST_PARTS]


def _hues(color: Array) -> tuple[bool, bool, bool]:
    """Whether it is green, blue, and a bright warm color."""
    light, a, b = color.tolist()
    return (
        a < -max(0.015, 0.42 * b) and b > 0.005,
        b < -0.02 and a < 0.2 * -b,
        b > 0.04 and a > -0.5 * b and light > 0.58,
    )


def _kind(color: Array, mask: Array) -> str:
    """The kind of scenery that a blob stands for, if any. Objects are named later, by where they stand."""
    height, width = mask.shape
    left, top, wide, tall = cv2.boundingRect(mask.view(np.uint8))
    (green, blue, _), middle = _hues(color), np.nonzero(mask)[0].mean() / height
    cornered = (left < 3 or left + wide > width - 3) and (top + tall > height - 3) and wide > tall
    sided = min(left, width - left - wide) < 3 and wide > max(1.3 * tall, 0.28 * width) and middle > 0.3
    ridge = mask.argmax(0)[mask.any(0)]
    shoulders = min(ridge[0], ridge[-1]) - top > 0.7 * tall
    if shoulders and wide > max(0.27 * width, tall) and tall > 0.12 * height and middle < 0.65 and color[0] < 0.85:
        return "hills" if green else "mountain"
    if wide < WIDE * width and not (cornered or sided):
        return "water" if blue and wide > 1.5 * tall and middle > 0.55 else ""
    if tall > 0.9 * wide and wide < 0.6 * width and not blue:
        return ""
    if color[0] > 0.9 and wide < 0.7 * width and middle < 0.4:
        return ""
    if top < 0.2 * height and middle < 0.42 and not green and mask[: top + height // 12].any(0).sum() > 0.55 * wide:
        return "sky"
    if blue and (middle > 0.62 or ridge.std() < 0.04 * height):
        return "water"
    if middle < 0.62 and ridge.std() > 0.035 * height:
        return "hills" if green else "mountain"
    return "field"


def _rejoined(parts: list[SketchPart]) -> list[SketchPart]:
    """Scenery that something nearer cuts in two is one part again. The largest parts come first."""
    joined: list[SketchPart] = []
    for part in parts:
        for place, other in enumerate(joined):
            if (
                other.box[2] > 2 * other.box[3]
                and part.box[2] > 0.4 * part.box[3]
                and (other.color == part.color).all()
            ):
                both: Array = (part.mask | other.mask).view(np.uint8)
                both = cv2.morphologyEx(both, cv2.MORPH_CLOSE, np.ones((1, both.shape[1] // 8 * 2 + 1), np.uint8))
                group = cv2.connectedComponents(both)[1]
                if group[part.mask].max() == group[other.mask].max() and (kind := _kind(part.color, both > 0)):
                    joined[place] = replace(other, mask=both > 0, kind=kind)
                    break
        else:
            joined.append(part)
    return joined


def _to_edges(part: SketchPart) -> SketchPart:
    """Scenery that nearly reaches a side of the canvas runs on to it."""
    (left, _, wide, _), mask, width = part.box, part.mask.copy(), part.mask.shape[1]
    inset = max(wide // 14, 1)
    for view, gap in ((mask, left), (mask[:, ::-1], width - left - wide)):
        if 0 < gap < SHORT_OF_EDGE * width * (1 if wide > 0.68 * width else 0.25):
            view[:, : gap + inset] |= view[:, gap : gap + inset].any(1, keepdims=True)
    return replace(part, mask=mask)


def _without_blanks(scenery: list[SketchPart], objects: list[SketchPart], width: int, height: int) -> list[SketchPart]:
    """Back to front. Scenery that spans the canvas reaches down to the next, and there is always a sky and a ground."""
    rows = np.arange(height)[:, None]
    spanning = [part for part in scenery if part.kind != "sky" and part.box[2] > (1 - SHORT_OF_EDGE) * width]
    if not spanning:
        feet = [part.foot for part in objects + scenery if part.kind != "sky"]
        low = [foot - 0.06 * height for foot in feet if foot > height / 2]
        skies = [part.foot for part in scenery if part.kind == "sky"]
        horizon = max([min([*low, 0.8 * height]) if low else USUAL_HORIZON * height, *skies])
        land = (rows >= horizon).repeat(width, 1)
        for part in scenery:
            land &= ~part.mask
        spanning = [SketchPart("field", to_lab(rgb_of(USUAL_LAND)), land, drawn=False)] if land.any() else []
        scenery = scenery + spanning
    if not any(part.kind == "sky" for part in scenery):
        scenery = [SketchPart("sky", to_lab(rgb_of(USUAL_SKY)), (rows == 0).repeat(width, 1), drawn=False), *scenery]

    def depth(part: SketchPart) -> tuple[bool, bool, float]:
        inside = part not in spanning and part.kind in ("water", "field")
        return part.kind != "sky", inside, float(np.quantile(np.nonzero(part.mask)[0], 0.7))

    scenery, filled = sorted(scenery, key=depth), []
    taken = np.any([part.mask for part in scenery], axis=0)
    ground = min((int(part.mask.argmax(0).max()) + 4 for part in spanning), default=0)
    for part in scenery:
        mask = part.mask
        if part in spanning or part.kind == "sky":
            columns = np.flatnonzero(mask.any(0))
            ridge = np.interp(np.arange(width), columns, _unhidden_ridge(mask, objects)[columns])
            mask = mask | ((rows >= ridge) & ~taken)
        elif part.kind in ("mountain", "hills"):  # an outline is enough, and its slopes run on down to the ground
            mask = mask | ((rows >= _slopes(mask)) & (rows < max(part.foot, ground)) & ~taken)
        filled.append(replace(part, mask=mask))
    return filled


def _slopes(mask: Array) -> Array:
    """The top row of each column, falling away on both sides of the mask."""
    columns, seen = np.arange(mask.shape[1]), np.flatnonzero(mask.any(0))
    beyond = np.maximum(seen[0] - columns, columns - seen[-1]).clip(0)
    return np.interp(columns, seen, mask.argmax(0)[seen]) + 0.7 * beyond


def _unhidden_ridge(mask: Array, objects: list[SketchPart]) -> Array:
    """The top row of each column, carried straight on behind any object that hides it."""
    ridge, columns = mask.argmax(0), np.arange(mask.shape[1])
    seen = mask.any(0)
    for part in objects:
        seen &= ~part.mask[(ridge - 2).clip(0), columns]
    return np.interp(columns, columns[seen], ridge[seen]) if seen.any() else ridge


def _labels(parts: list[SketchPart]) -> Array:
    label = np.zeros(parts[0].mask.shape, np.uint8)
    for place, part in enumerate(parts):
        label[part.mask] = place
    return label


def _run_on(scenery: list[SketchPart]) -> list[SketchPart]:
    """Each part runs on a little behind the nearer ones, so that no gap opens when edges are redrawn."""
    label, whole = _labels(scenery), np.ones_like(scenery[0].mask)
    parts = [replace(scenery[0], mask=whole)]
    for place, part in list(enumerate(scenery))[1:]:
        if (label == place).any():
            around = cv2.dilate((label == place).view(np.uint8), np.ones((21, 13), np.uint8), anchor=(6, 18)) > 0
            parts.append(replace(part, mask=(label == place) | (around & (label > place))))
    return parts


def _carries(base: SketchPart, part: SketchPart) -> bool:
    """Whether the part rests on the base, or lies within it as a window or a fruit does."""
    (left, top, wide, _), (its_left, its_top, its_wide, its_tall) = base.box, part.box
    if base.kind in ("trunk", "house", "boat"):
        lined_up = abs(2 * its_left + its_wide - 2 * left - wide) < max(wide, its_wide)
        return lined_up and part.foot > top - 6 and (base.kind == "trunk" or its_wide < 1.6 * wide)
    within = left <= its_left and its_left + its_wide <= left + wide and top <= its_top
    return within and base.kind in ("tree", "bush") and 4 * its_wide * its_tall < base.mask.sum()


def _carried_kind(part: SketchPart, base: SketchPart) -> str:
    if base.kind == "trunk":
        return "tree"
    if base.kind == "house":
        return "roof" if part.box[1] < base.box[1] else "window"
    return base.kind if base.kind == "boat" else "flowers"


def _object_kind(part: SketchPart, scenery: list[SketchPart], label: Array, objects: list[SketchPart]) -> str:
    left, top, wide, tall = part.box
    (green, _, warm), height = _hues(part.color), len(label)
    under = scenery[label[min(part.foot, height - 1), left + wide // 2]].kind
    aloft = np.mean([scenery[place].kind == "sky" for place in label[part.mask][::7]]) > 0.7
    fullness, chroma = part.mask.sum() / (wide * tall), float(np.hypot(*part.color[1:]))
    above = [other for other in objects if other is not part and other.mask[max(top - 4, 0), left + wide // 2]]
    if any(other.box[2] > 2 * wide for other in above) and tall > 0.8 * wide:
        return "trunk"
    if green:
        return "tree" if tall > 0.6 * wide else "bush"
    if aloft and 0.55 < wide / tall < (2.3 if warm else 1.4) and 0.55 < fullness < 0.9 and (warm or under == "sky"):
        return "sun"
    if aloft and (under == "sky" or part.color[0] > 0.85):
        return "cloud"
    if under == "water" and tall < 0.3 * height:
        return "boat"
    if tall > 3.5 * wide:
        return "trunk"
    if fullness > 0.86 or (above and fullness > 0.72 and not _hues(above[0].color)[0]):
        return "house"
    return "flowers" if chroma > 0.07 else "rock"
