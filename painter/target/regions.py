"""The regions to which a crisp hand clips its strokes, so that edges and thin lines stay exact at any size.

A drawn shape is its own region. A picture is cut into regions of like color, as a printmaker cuts a block for each ink.
"""

from bisect import bisect
from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array, thinned
from painter.base.errors import require
from painter.base.fields import at, blur, dilated, eroded, filled_in, rings_of, slopes, without_holes
from painter.brush.style import BrushStyle
from painter.color.clusters import centers_of
from painter.color.oklab import VIVID, nearest_on_grid, to_lab, to_rgb
from painter.model.scene import Fill, Scene, Thing
from painter.model.strokes import Regions
from painter.model.target import ScenePicture
from painter.target.shapes import ShapeStack

SEPARATE = 60  # the largest flat shapes, which keep regions of their own
MOST_REGIONS = np.iinfo(np.int16).max
INKS = 13
PROBES = 900  # pixels from which the inks are chosen
GRAY_WEIGHT = 0.05  # a pixel counts by its chroma and this much, so that small vivid shapes get inks of their own
KEY_EDGE, KEY_DEPTH = 0.015, 0.65  # the contrast of an edge that gets a key line, and how much darker that is
CROWDED = 0.3  # the share of an area past which its lines are a texture
FLATTENING, GRADED = 0.6, 0.0012  # of the way to the inks; the change per pixel up to which nothing is flattened
SPECK = 10  # the fewest half pixels around a piece
SMALL, LARGE = 24, 90  # a piece with this many around it is smoothed more, and needs fewer corners
STRIDES = (2, 3, 5)  # half pixels from corner to corner, for small, middling and large pieces
NEIGHBORS = np.arange(-2, 3)[:, None]
HALF = 105  # of 255; a little under half, so that a diagonal line stays whole
GRID_STEP = 0.014  # colors are looked up on a grid this fine
BORDER = 3  # pixels by which the pieces reach past the canvas
RIM = 9  # pixels, more than the longest side of a piece as it is cut
CORNER_GRID = 4096  # coarse enough to pack well


def restacked(
    old: Regions, before: Scene | None, scene: Scene, picture: ScenePicture, area: Array, style: BrushStyle
) -> Regions:
    """The regions of a painting of `scene`, which had the `old` ones while it showed the scene `before`.

    A thing that is in both scenes keeps its regions, and so its strokes. Pictures are cut again within `area`.
    """
    if not (len(old.region) or style.cuts_out or style.is_print or scene.paper):
        return old
    known = {polygon.tobytes(): int(region) for polygon, region in zip(old.polygons(), old.region, strict=True)}
    earlier = before.things if before else ()
    shapes, kept = {each.tobytes() for each in _polygons(earlier)}, {(thing.outline, thing.color) for thing in earlier}
    stays = np.array([(thing.outline, thing.color) in kept for thing in scene.things])
    # Where things have regions already, a changed one needs its own, or a wash of the one behind it would cover it.
    cut_out = (style.cuts_out or scene.paper is not None) | (~stays & (not shapes.isdisjoint(known)))
    polygons, groups, things, pictured = _shape_regions(scene, cut_out, known)
    numbers = [
        known.get(each.tobytes(), -1) if stays[thing] else -1 for each, thing in zip(polygons, things, strict=True)
    ]

    # What was cut from pictures stays, unless it lies wholly in the area, and lies just over the pictured shapes.
    cutting = without_holes(area & picture.pictured) & style.is_print
    inside = np.logical_and.reduceat(at(cutting, old.points), old.starts[:-1])
    pieces = [
        (left, region, 0)
        for polygon, left, region, gone in zip(old.polygons(), _outside(old, cutting), old.region, inside, strict=True)
        if not gone and polygon.tobytes() not in shapes
    ]
    if cutting.any():
        first = groups.max(initial=0) + 1
        pieces += [(polygon, -1, first + ink) for polygon, ink in _cut(to_lab(picture.pixels), cutting)]
    stack = list(zip(polygons, numbers, groups, strict=True))
    stack[(over := np.flatnonzero(pictured).max(initial=-1) + 1) : over] = pieces

    number, group = (np.array([each[column] for each in stack], int) for column in (1, 2))
    fresh, which = np.unique(group[number < 0], return_inverse=True)
    unused = np.setdiff1d(np.arange(MOST_REGIONS), old.region)
    require(len(unused) >= len(fresh), "this painting has too many shapes")
    number[number < 0] = unused[which]
    return Regions.of([each[0] for each in stack], number)


def _outside(regions: Regions, area: Array) -> list[Array]:
    """The polygons, with the corners in an area moved to its rim, so that none still traces what was erased there."""
    points, deep = regions.points, eroded(area, RIM)
    rim = filled_in(np.indices(area.shape[::-1]).T, ~deep)
    short = np.hypot(*np.diff(points.T, prepend=0, append=0)) * len(area) < RIM  # a long side may leave the area
    moves = at(deep, points) & short[1:] & short[:-1]
    return replace(regions, points=np.where(moves[:, None], at(rim, points) / len(area), points)).polygons()


def _polygons(things: tuple[Thing, ...]) -> list[Array]:
    return [polygon for thing in things for polygon in thing.outline.polygons()]


def _shape_regions(scene: Scene, cut_out: Array, known: dict[bytes, int]) -> tuple[list[Array], Array, Array, Array]:
    """The polygons that need a region or have one. For each: the group that shares it, its thing, and if pictured."""
    stack = ShapeStack.of(scene)
    shapes, polygons = stack.shapes, _polygons(scene.things)
    shape = np.arange(len(shapes)).repeat(np.diff(stack.firsts))
    needed = ((shapes["edged"] > 0) & cut_out[stack.thing])[shape]
    chosen = np.flatnonzero(needed | np.array([polygon.tobytes() in known for polygon in polygons], bool))

    # Key lines share one region. So do the small shapes of one flat color, if there are very many.
    sizes, pictured = np.zeros(len(shapes)), shapes["fill"] == Fill.PICTURE
    low, high = (extreme.reduceat(stack.corners, stack.starts[:-1]) for extreme in (np.minimum, np.maximum))
    np.maximum.at(sizes, shape[chosen], (high - low).min(1)[chosen])
    flat = np.flatnonzero((sizes > 0) & (shapes["start"] == shapes["end"]).all(1) & ~pictured & (shapes["key"] == 0))
    small = flat[np.argsort(-sizes[flat], kind="stable")[SEPARATE:]]
    _, first, color = np.unique(shapes["start"][small], axis=0, return_index=True, return_inverse=True)
    group = np.arange(1, len(shapes) + 1) * (shapes["key"] == 0)
    group[small] = group[small[first[color]]]
    shape = shape[chosen]
    return [polygons[place] for place in chosen], group[shape], stack.thing[shape], pictured[shape]


def as_printed(pixels: Array, lined: float) -> Array:
    """A photo as a printmaker would cut it: with key lines, in a few inks, though a sky stays graded."""
    color = to_lab(pixels)
    lightness = color[..., 0].copy()
    line = ((blur(lightness, 1.9) - blur(lightness, 0.9)) * (2 / KEY_EDGE) - 2).clip(0, lined)
    line *= (1 - blur(line, 5.0) / CROWDED).clip(0)
    color *= (1 - KEY_DEPTH * (1.6 * line).clip(0, 1))[..., None]
    inks, ink = _inks(color, np.ones(line.shape, bool))
    steep = (blur(cv2.magnitude(*slopes(blur(lightness, 2.0))), 6.0) / GRADED - 1).clip(0, 1)
    return to_rgb(color + ((inks / VIVID)[ink] - color) * (FLATTENING * steep)[..., None])


def _inks(color: Array, inside: Array) -> tuple[Array, Array]:
    """The inks of a part of a picture, with their chroma doubled, and the nearest one to each pixel."""
    rows, colors = np.flatnonzero(inside), cv2.transform(color, np.diag(VIVID)).reshape(-1, 3)
    probes = colors[thinned(rows, PROBES)]
    inks = centers_of(probes, GRAY_WEIGHT + np.hypot(*probes[:, 1:].T), INKS, rounds=6)
    return inks, nearest_on_grid(colors, inks, GRID_STEP).reshape(inside.shape)


def _cut(color: Array, inside: Array) -> list[tuple[Array, int]]:
    """The pieces of the picture where `inside` is true, from back to front: each one's outline and ink."""
    inks, ink = _inks(color, inside)
    blocks = np.pad(np.where(inside, ink, INKS).astype(np.uint8), BORDER, "edge")
    found = [(ring, block) for block in range(len(inks)) for ring in _rings(blocks == block)]
    found.sort(key=lambda piece: -cv2.contourArea(piece[0]))
    scale = CORNER_GRID / len(inside)
    return [(np.rint((_smoothed(ring[:, 0]) / 2 - BORDER) * scale) / CORNER_GRID, block) for ring, block in found]


def _rings(mask: Array) -> list[Array]:
    """The outlines of a mask, in half pixels. A hole needs none: what lies in it is smaller, and is stacked on top."""
    smooth = cv2.resize(cv2.GaussianBlur(mask.view(np.uint8) * np.uint8(255), (3, 3), 0.42), None, fx=2, fy=2)
    # An outline runs through the middles of the outermost pixels, so the piece is first grown by as much as that loses.
    rings = rings_of(dilated(smooth > HALF, 2))
    return [ring for ring in rings if len(ring) >= SPECK and cv2.contourArea(ring, oriented=True) < 0]


def _smoothed(ring: Array) -> Array:
    """A polygon, each of whose corners is the mean of a few points of the ring."""
    reach = bisect((SMALL, LARGE), len(ring))
    return ring.take(np.arange(0, len(ring), STRIDES[reach]) + reach * NEIGHBORS, 0, mode="wrap").mean(0)
