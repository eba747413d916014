"""Reads a sketch as a view: what each mark stands for, and what fills the blank paper."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from painter.base.arrays import Array
from painter.base.fields import fitted
from painter.color.names import rgb_of
from painter.color.oklab import VIVID, to_lab
from painter.model.sketch import BRUSHES, SCENERY, Label, Sketch
from painter.scenes.sketch.marks import LINE, PIXELS, Part, marks_of, morphed, solid

OTHER_COLORS = {  # that each kind is often drawn in, beside its natural ones
    "mountain": "#6b4529 #777777",
    "water": "#9cc8ea",
    "sun": "#f29b54 #ffffcc #e04020",
    "cloud": "#aaaaaa #b4d2ea",
    "tree": "#7fae4e #1d4a28",
    "bush": "#7fae4e",
    "flowers": "#eba6b4 #f2cb45 #802080",
    "house": "#e02020 #eba6b4 #6b4529 #f2cb45 #3570b0 #777777",
    "boat": "#c8402f #f2cb45",
    "rock": "#6b4529 #444444",
}
SILHOUETTES = (  # a kind, its widths from top to bottom in ninths, its width over its height, and where it is found
    ("sun", "58999985", 1.0, "sky"),
    ("sun", "35788999", 2.0, "sky"),
    ("cloud", "36899986", 2.2, "sky"),
    ("mountain", "12345789", 1.7, "sky land"),
    ("mountain", "24567899", 1.2, "sky"),
    ("house", "99999999", 1.2, "land"),
    ("house", "14799999", 0.9, "land"),
    ("house", "15899999", 0.6, "land"),
    ("house", "25887777", 1.0, "land"),
    ("house", "78988888", 1.4, "land"),
    ("tree", "69996222", 0.65, "land"),
    ("tree", "58999852", 0.75, "land"),
    ("tree", "13467922", 0.55, "land"),
    ("tree", "12356789", 0.5, "land"),
    ("tree", "47999974", 0.4, "land"),
    ("bush", "58999985", 1.4, "land"),
    ("flowers", "58999985", 1.3, "land"),
    ("rock", "47899997", 1.6, "land water"),
    ("water", "58999985", 3.0, "land"),
    ("boat", "12345297", 1.0, "water land"),
    ("boat", "11246397", 1.1, "water land"),
    ("boat", "12344198", 0.9, "water land"),
    ("boat", "99887765", 3.0, "water"),
    ("boat", "12356789", 0.9, "water"),
)
SHAPE, PROPORTION, COLOR = 0.45, 0.7, 4.0  # the weights of each misfit, beside that of 1 for being out of place
SQUARE = 0.92  # a lower half that fills this share of its box has walls
LARGE = 0.3  # of the height; no bush, flower bed or rock is so tall
SPANS = 0.72  # of the width; scenery that is this wide runs on to both sides
USUAL_HORIZON = 0.6
INSET = 16  # pixels from the edge of scenery to its label
RELIEF, STEEP = 0.09, 0.5  # the least height of hills, as a share of the canvas's, and the least slope of a mountain
HEIGHTS = {"mountain": 1.0, "hills": 0.3}  # and the slope at which each runs on beyond its ends
GROUNDS = {"hills": 6, "field": 15, "water": 60}  # and the pixels over which the edge of each is evened out
RIPPLE = 1.0  # pixels by which a wavy line strays from a smooth one


@lru_cache(maxsize=2)  # the mood, the scene and the window all read it
def parts_of(sketch: Sketch, aspect: float) -> list[Part]:
    """Back to front. The first is the sky."""
    areas, objects, dashes = marks_of(sketch, aspect)
    shape = fitted(aspect, PIXELS)[::-1]
    parts = [part if part.named else replace(part, kind=_scenery_kind(part, areas)) for part in areas]
    backdrop = _completed(_with_water(_with_ground(parts, shape), dashes), shape)
    for part in sorted(objects, key=lambda part: -part.mask.sum()):
        parts.append(part if part.named else replace(part, kind=_object_kind(part, backdrop, parts)))
    parts = _with_ground(parts, shape)
    for label in sketch.labels:
        shown = _completed(parts, shape)
        found = shown[part_at(shown, *label.place)]
        chosen = max(
            parts, key=lambda part: (part.kind == found.kind) * (part.mask & found.mask).sum() / part.mask.sum()
        )
        parts = [replace(part, kind=label.kind, named=True) if part is chosen else part for part in parts]
    return _completed(_with_water(_with_ground(parts, shape), dashes), shape)


def part_at(parts: list[Part], x: float, y: float) -> int:
    """The place of the part that shows at this point, given as shares of the canvas."""
    row, column = (round(share * (side - 1)) for share, side in zip((y, x), parts[0].mask.shape, strict=True))
    return next(place for place in reversed(range(len(parts))) if _reach(parts[place])[row, column])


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
        depth = cv2.distanceTransform(np.pad(part.mask & ~hidden, 1).view(np.uint8), cv2.DIST_L1, 3)[1:-1, 1:-1]
        hidden |= _reach(part)
        if depth.any():  # that of scenery is at the left, where a later blob is least likely to cover it
            x, y = np.unravel_index((depth.clip(0, INSET) if part.kind in SCENERY else depth).T.argmax(), depth.T.shape)
            labels.append(Label(part.kind, (x / max(depth.shape[1] - 1, 1), y / max(len(depth) - 1, 1))))
    return labels[::-1]


def _reach(part: Part) -> Array:
    return part.mask if part.kind in SCENERY else solid(part.mask, convex=True)


def _hues(part: Part) -> tuple[float, bool, bool]:
    """Its lightness, and whether it is green and whether blue."""
    light, a, b = to_lab(rgb_of(part.colors[0])) if part.colors else (0, 0, 0)
    return light, a < -max(0.015, 0.42 * b) and b > 0.005, b < -0.02 and a < 0.2 * -b


def _scenery_kind(part: Part, others: list[Part]) -> str:
    """By its color, and by the level and relief of its top edge, as shares of the height."""
    (height, width), (left, top, wide, tall) = part.mask.shape, part.box
    light, green, blue = _hues(part)
    ridge = part.ridge[left : left + wide]
    smooth = cv2.blur(ridge[None], (width // 12 | 1, 1), borderType=cv2.BORDER_REPLICATE)[0]
    relief, level = np.ptp(smooth) / height, ridge.mean() / height
    if light > 0.9 and wide < SPANS * width and part.foot < height / 2:
        return "cloud"
    above_land = any(other.ridge.mean() > part.foot - 9 for other in others)
    if part.colors and not green and (level < 0.15 or (level < 0.4 and light > 0.7 and above_land and relief < RELIEF)):
        return "sky"
    if relief < RELIEF * (1 if part.colors else wide / width):
        return "water" if blue or (not part.colors and np.abs(ridge - smooth).mean() > RIPPLE) else "field"
    if wide < SPANS * width and green and tall > 0.8 * wide:
        return "tree"
    if blue and (level > USUAL_HORIZON or part.foot > 0.95 * height):
        return "water"
    if part.foot > 0.95 * height and tall > 0.6 * wide and not green and any(o.ridge.mean() < top + 9 for o in others):
        return "road"  # its sides meet on the horizon
    steep = np.abs(np.gradient(smooth)).mean() > STEEP
    return "field" if level > 0.75 else "mountain" if (not green if part.colors else steep) else "hills"


def _object_kind(part: Part, backdrop: list[Part], known: list[Part]) -> str:
    """The kind whose usual shape, color and place fit best."""
    (_, top, wide, tall), (height, width) = part.box, part.mask.shape
    behind, under, below = (
        backdrop[part_at(backdrop, part.middle / width, min(row / height, 1))].kind
        for row in (top + 0.7 * tall, part.foot + 3, part.foot + 15)
    )
    under = below if below == "mountain" else under  # it may be a cap of snow
    aloft = under == "sky" or (under == "mountain" and part.foot < height / 2)
    ground = "sky" if aloft and part.foot < USUAL_HORIZON * height else "water" if under == "water" else "land"
    if part.colors and part.is_long and part.foot > 0.95 * height and wide > 0.12 * width:  # it winds toward us
        return "water" if _hues(part)[2] else "road"
    body = morphed(part.mask, cv2.MORPH_OPEN, min(wide, tall) // 3) if under == "sky" else part.mask  # without rays
    widths, wide = np.trim_zeros(body.sum(1, np.float32)), body.any(0).sum()
    if not len(widths):
        return "cloud"
    tall, widths = len(widths), cv2.resize(widths[None], (8, 1), interpolation=cv2.INTER_AREA)[0]

    def misfit(kind: str, profile: str, proportion: float, places: str) -> float:
        cost = SHAPE * np.abs(9 * widths / widths.max() - np.array([*profile], int)).mean()
        cost += PROPORTION * abs(np.log(wide / tall / proportion))
        cost += 0 if ground in places else 0.3 if behind in places else 1 + (ground == "sky" and not part.colors)
        if part.colors:
            usual = to_lab(np.array([rgb_of(color) for color in (*BRUSHES[kind], *OTHER_COLORS[kind].split())]))
            cost += COLOR * np.linalg.norm((usual - to_lab(rgb_of(part.colors[0]))) * VIVID, axis=1).min()
        cost += 0.4 * (kind in ("flowers", "bush", "rock", "water") and len(set(part.colors)) != 1)  # known by color
        cost += kind in ("bush", "flowers", "rock") and widths[4:].mean() > SQUARE * widths[4:].max()
        cost += kind in ("bush", "flowers", "rock", "sun") and tall > LARGE * height
        cost += kind == "mountain" and ((wide < 0.15 * width and under != "mountain") or top > height / 2)
        return cost + 4 * (kind == "sun" and any(other.kind == "sun" for other in known))

    return min(SILHOUETTES, key=lambda row: misfit(*row))[0]


def _spans(part: Part) -> bool:
    is_horizon = part.kind != "hills" and part.box[2] > 0.5 * part.mask.shape[1] and part.thickness < LINE
    return part.kind in GROUNDS and (is_horizon or part.box[2] > SPANS * part.mask.shape[1])


def _with_ground(parts: list[Part], shape: tuple[int, ...]) -> list[Part]:
    """There is always a sky, and a ground that begins behind whatever stands on it."""
    height, rows = shape[0], np.indices(shape)[0]
    skies = sorted((part for part in parts if part.kind == "sky"), key=lambda part: part.box[1])
    sky = Part(rows == 0, tuple(color for part in skies for color in part.colors), "sky")
    parts = [sky, *(part for part in parts if part.kind != "sky")]
    if any(_spans(part) for part in parts):
        return parts
    feet = [part.foot - 0.08 * height for part in parts if part.kind not in (*SCENERY, "sun", "cloud")]
    feet += [part.foot if part.kind in HEIGHTS else part.box[1] for part in parts[1:] if part.kind in SCENERY]
    horizon = np.clip(min(feet, default=USUAL_HORIZON * height) - 2, 0.25 * height, 0.75 * height)
    return [*parts, Part(rows >= horizon, kind="field")]


def _with_water(parts: list[Part], dashes: list[Part]) -> list[Part]:
    """Boats and waves on ground that has no color make water of it, up to anything that stands there."""
    shown, (height, width) = _completed(parts, parts[0].mask.shape), parts[0].mask.shape
    scenery = [part for part in shown if part.kind in SCENERY]

    def on_land(part: Part) -> bool:
        under = scenery[part_at(scenery, part.middle / width, (part.foot - 1) / height)]
        return under.kind in ("field", "hills") and not under.named and (not under.colors or part.kind == "boat")

    boats = [part for part in parts if part.kind == "boat"]
    wet = [*filter(on_land, boats + dashes * (len(dashes) > 1))]
    if not wet:
        return parts
    dry = [part for part in parts if part.kind in ("tree", "bush", "flowers", "house")]
    shore, rows = min(part.foot for part in wet) - 0.05 * height, np.indices((height, width))[0]
    if all(part.foot < shore for part in dry):
        fields = [part for part in parts if part.kind == "field" and not (part.colors or part.named or dry)]
        if fields:
            return [replace(part, kind="water") if part in fields else part for part in parts]
        return [*parts, Part(rows >= shore, kind="water")]
    pond = solid(np.any([part.mask & (rows > part.foot - 5) for part in wet], 0), convex=True)
    return [*parts, Part(morphed(pond, cv2.MORPH_DILATE, width // 5, height // 8 | 1), kind="water")]


def _completed(parts: list[Part], shape: tuple[int, ...]) -> list[Part]:
    """Back to front, with the scenery run on to the edges and down behind what is nearer."""
    height, (rows, columns) = shape[0], np.indices(shape)
    parts, placed = _with_ground(parts, shape), []
    horizon = min(part.ridge.mean() for part in parts if _spans(part))
    for part in parts:
        (left, _, wide, _), ridge, mask = part.box, part.ridge, part.mask
        depth: tuple[float, float] = 3, part.foot
        if part.kind == "sky":
            depth, mask = (0, 0), rows >= 0
        elif _spans(part):
            ridge = np.median(
                sliding_window_view(np.pad(ridge, GROUNDS[part.kind], "edge"), 2 * GROUNDS[part.kind] + 1), 1
            )
            depth, mask = (1, ridge.mean()), rows >= ridge
        elif part.kind in HEIGHTS:
            beyond = np.maximum(left - columns, columns - left - wide).clip(0)
            stands = part.foot > horizon + RELIEF * height and part.mask.sum() > 10 * wide
            depth = (2, part.foot) if stands else (1, ridge[left : left + wide].mean())
            mask = (rows >= ridge + HEIGHTS[part.kind] * beyond) & (rows < (part.foot if stands else height))
        elif part.kind in SCENERY:
            depth, mask = (2, -part.mask.sum()), solid(mask, convex=not part.colors)
        elif part.kind in ("sun", "cloud") and part.box[1] < horizon:
            depth = 0.5, part.kind == "cloud"
        placed.append((depth, replace(part, mask=mask)))
    parts = [part for _, part in sorted(placed, key=lambda each: each[0])]
    waves = [
        near for far, near in pairwise(parts) if far.kind == near.kind == "water" and _spans(far) and not near.colors
    ]
    return [part for part in parts if part not in waves]
