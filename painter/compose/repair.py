"""Works out what an edit disturbs: the area to paint again, the old strokes to scrape off, and the new regions."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.random import Generator

from painter.base import limits
from painter.base.arrays import Array
from painter.base.cores import together
from painter.base.errors import PainterError
from painter.base.fields import length
from painter.base.masks import without_holes
from painter.brush.style import BrushStyle, Technique
from painter.compose import areas
from painter.compose.compose import style_of_painting
from painter.compose.tracing import labeled, traced_target
from painter.model.edit import Edit
from painter.model.painting import Painting
from painter.model.scene import Scene
from painter.model.strokes import FREE, Regions
from painter.model.target import TargetImage
from painter.target.cutting import INKS, cut
from painter.target.drawing import canvas_size, target_of
from painter.target.stack import MOST_REGIONS, ShapeStack, stack_of

NOTICED = 0.008  # the least change of the target, in OKLab, that is painted again
SLACK = 7  # pixels by which new strokes may overlap the old ones around them
INSET = 4  # pixels inside a brushed area at which its new strokes may start


@dataclass(frozen=True, eq=False)
class Repair:
    target: TargetImage  # its `regions` are those that need a wash
    style: BrushStyle
    within: Array  # the pixels to paint
    allowed: Array  # those that the new strokes may touch
    scraped: Array  # which of the old strokes come off
    regions: Regions  # the painting's, from now on
    numbers: Array  # each region of the target, as a number among those


@dataclass(frozen=True, eq=False)
class SceneChange:
    before: TargetImage
    after: TargetImage
    gone: Array  # which things of the old scene have been changed or removed
    new: Array  # which of the new scene have taken their places

    @property
    def pixels(self) -> Array:
        """Wherever the target differs, which takes in a thing's shadow and its reflection."""
        before, after = self.before, self.after
        changed = (length(after.form - before.form) > NOTICED) | self.gone[before.thing] | self.new[after.thing]
        changed[0, 0] |= not changed.any()  # the thing is hidden before and after, but every edit has its retouch
        return changed


def repainting(painting: Painting, edit: Edit, rng: Generator) -> Repair:
    """An area gets new marks and new strokes. Those that cross its edge stay, which hides the edge."""
    regions, strokes = showing_regions(painting), painting.strokes
    area = areas.brushed_area(edit, painting.aspect, *canvas_size(painting.aspect))
    if painting.scene is None or not painting.has_things:
        target, style = traced_target(painting, area)
    else:
        style = style_of_painting(painting)
        target = target_of(replace(painting.scene, seed=int(rng.integers(limits.SEED))), style)
    target, room, wash = labeled(target, regions), areas.room_in(area), areas.washes(strokes)
    # Between fine strokes, what lies beneath shows. In a picture, or with no wash, that had better be the old strokes.
    underpainted = wash.any() and not (target.pictured and style.technique is Technique.BRUSHED)
    scraped = areas.fit_in(room, strokes.points, strokes.width) & ~wash & ~painting.scraped & underpainted
    return Repair(target, style, room >= min(INSET, room.max()), area, scraped, regions, np.arange(len(target.washes)))


def change(painting: Painting, scene: Scene) -> Repair:
    """The repair that turns the painting's scene into this one."""
    assert painting.scene is not None
    style, old = style_of_painting(painting), painting.scene
    gone, new = _lacking(old, scene), _lacking(scene, old)
    difference = SceneChange(target_of(old, style), target_of(scene, style), gone, new)
    stacks = stack_of(old, style.crisp), stack_of(scene, style.crisp)
    regions = showing_regions(painting), difference.after.regions
    if all(np.array_equal(stack.regions().starts, each.starts) for stack, each in zip(stacks, regions, strict=True)):
        return _restacked(painting, style, difference, *stacks)
    return _patched(painting, style, difference)


def prepare(painting: Painting) -> None:
    """Does ahead of time the part of the next edit that is the same for any."""
    if painting.scene is not None and painting.has_things:
        target_of(painting.scene, style_of_painting(painting))


def showing_regions(painting: Painting) -> Regions:
    """Its regions, without the one off the canvas."""
    return _only(painting.regions, painting.regions.region != painting.scrap_region)


def _lacking(scene: Scene, other: Scene) -> Array:
    """Which of a scene's things the other lacks. One that differs only in some of its picture counts as the same."""
    twins = {thing.id: thing for thing in other.things}
    pairs = ((thing, twins.get(thing.id)) for thing in scene.things)
    return np.array(
        [not (twin and twin.outline is thing.outline and twin.color == thing.color) for thing, twin in pairs]
    )


def _restacked(
    painting: Painting, style: BrushStyle, difference: SceneChange, old_stack: ShapeStack, stack: ShapeStack
) -> Repair:
    """The repair where regions are the things' own shapes.

    Unchanged things keep their regions, and so their strokes.
    """
    before, after, strokes, old = difference.before, difference.after, painting.strokes, showing_regions(painting)
    labels = after.regions.region
    lost, fresh = difference.gone[old_stack.polygon_things()], difference.new[stack.polygon_things()]
    if np.array_equal(old.points, after.regions.points) and np.array_equal(old.starts, after.regions.starts):
        # Only colors have changed. A new wash would cover the small things in front, so there strokes alone must do.
        lost = fresh = fresh & ~_holding(after.label, ~difference.new[after.thing], len(after.washes))[labels]
    kept, (distinct, which) = old.region[~lost], np.unique(labels[fresh], return_inverse=True)
    region, numbers = np.empty(len(labels), np.int16), np.zeros(len(after.washes), int)
    region[~fresh], region[fresh] = kept, _unused(kept, len(distinct))[which]
    numbers[labels] = region
    numbers[labels[fresh]] = region[fresh]  # the key lines of old and new things share a label

    changed = difference.pixels
    for target, polygons in ((before, lost), (after, fresh)):
        # A wash that comes or goes also lies under the small things in front, which have no regions of their own.
        washed = np.bincount(target.regions.region[polygons], minlength=len(target.washes)) > 0
        changed |= washed[target.label] & (target.label > 0)
    changed = areas.grown(changed, 2)
    clipped = strokes.region != FREE
    homeless = clipped & ~np.isin(strokes.region, kept)
    showing = ~clipped | (numbers[areas.at(after.label, areas.middles(strokes.points))] == strokes.region)
    stale = _stale(painting, difference, changed) & showing & ~homeless
    within, allowed = changed.copy(), np.zeros_like(changed)
    theirs = np.isin(numbers, strokes.region[stale & clipped])[after.label]
    for rows, shown in ((stale & ~clipped, np.ones_like(changed)), (stale & clipped, theirs)):
        if rows.any():
            marks = strokes.points[rows], strokes.width[rows], changed.shape
            under, touched = together(partial(areas.footprint, *marks), partial(areas.footprint, *marks, fringe=True))
            within |= shown & under
            allowed |= areas.grown(shown, 2) & touched

    # A region that the thing hid altogether may never have had a wash.
    uncovered = _holding(after.label, within, len(numbers)) & ~_holding(after.label, ~within, len(numbers))
    bare = uncovered[labels] & ~np.isin(region, strokes.region[areas.washes(strokes) & ~homeless])
    target, regions = replace(after, regions=_only(after.regions, fresh | bare)), replace(after.regions, region=region)
    scraped = (stale | homeless) & ~painting.scraped
    return Repair(target, style, within, allowed | areas.grown(within, SLACK), scraped, regions, numbers)


def _patched(painting: Painting, style: BrushStyle, difference: SceneChange) -> Repair:
    """The repair where regions were cut from a picture, as for a print. The changed area is cut again, over them."""
    after, strokes, old = difference.after, painting.strokes, showing_regions(painting)
    changed = without_holes(areas.grown(difference.pixels, 2))
    inks, pieces = cut(after.form, changed, 1)
    label = np.where(changed, inks, 0).astype(np.int16)
    numbers = np.append(FREE, _unused(old.region, INKS))
    points = np.concatenate([old.points, pieces.points])
    starts = np.append(old.starts, len(old.points) + pieces.starts[1:])
    regions = Regions(points, starts, np.append(old.region, numbers[pieces.region]))
    numbers[~np.isin(numbers, regions.region)] = FREE

    counts = np.bincount(label[changed], minlength=len(numbers))[:, None]
    sums = np.column_stack([np.bincount(label[changed], channel, len(numbers)) for channel in after.color[changed].T])
    things = np.zeros(len(numbers), np.int32)
    things[label[changed]] = after.thing[changed]
    washes = (sums / np.maximum(counts, 1)).astype(np.float32)
    target = replace(after, label=label, regions=pieces, washes=washes, region_things=things)
    scraped = _stale(painting, difference, changed) & (strokes.region == FREE)
    allowed = areas.footprint(strokes.points[scraped], strokes.width[scraped], changed.shape, fringe=True)
    return Repair(target, style, changed, allowed | areas.grown(changed, SLACK), scraped, regions, numbers)


def _stale(painting: Painting, difference: SceneChange, changed: Array) -> Array:
    """The strokes, other than washes, that were aimed at something which is no longer there."""
    assert painting.thing is not None
    aimed = areas.at(changed, areas.middles(painting.strokes.points)) | difference.gone[painting.thing]
    return aimed & ~areas.washes(painting.strokes)


def _holding(label: Array, pixels: Array, count: int) -> Array:
    """Which regions hold any of these pixels."""
    return np.bincount(label[pixels], minlength=count) > 0


def _unused(taken: Array, count: int) -> Array:
    numbers = np.flatnonzero(np.bincount(taken, minlength=MOST_REGIONS - 1)[1:] == 0)[:count] + 1
    if len(numbers) < count:
        raise PainterError("this painting has too many shapes to edit")
    return numbers


def _only(regions: Regions, chosen: Array) -> Regions:
    sizes = np.diff(regions.starts)
    return Regions(regions.points[chosen.repeat(sizes)], np.append(0, sizes[chosen].cumsum()), regions.region[chosen])
