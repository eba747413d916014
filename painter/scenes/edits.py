"""Edits, as functions from a scene to a scene. Things that an edit leaves alone stay the same Python objects."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.oklab import to_lab
from painter.model.edit import MOVE, RECOLOR, REMOVE, Edit
from painter.model.kinds import FLOATING, STANDING, kind_of
from painter.model.scene import MARGIN, Outline, Scene, Thing, new_shapes
from painter.scenes.geometry import box
from painter.scenes.recoloring import recolored
from painter.scenes.things import NOTHING, bounds, foot, thing_map

BACKDROP = "backdrop"
ON_TOP = FLOATING | {"block"}  # when moved, these come in front of the others of their kind
FOOTING = 0.004  # how far above its lowest point a thing touches the ground
BARE_PIXELS = 4  # of the thing map; fewer are only cracks between polygons


class Inapplicable(PainterError):
    """An edit that is sound in itself does not fit this painting."""


def place_of(scene: Scene, name: str) -> int:
    ids = [thing.id for thing in scene.things]
    if name not in ids:
        alike = [each for each in ids if each.rpartition("-")[0] == name.partition("-")[0]]
        raise Inapplicable(f"the painting has no thing {name!r}; it has {', '.join(alike or ids)}")
    return ids.index(name)


def edited(scene: Scene, edit: Edit, ground: Array) -> Scene:
    """The scene after a removal, a move or a recoloring. `ground`, in 8-bit sRGB, fills any place left empty."""
    place = place_of(scene, edit.thing)
    thing, others = scene.things[place], scene.things[:place] + scene.things[place + 1 :]
    if edit.action == REMOVE:
        return _backed(scene, others, ground)
    if edit.action == RECOLOR:
        return recolored(scene, thing, edit.color)
    assert edit.action == MOVE
    thing = thing.moved(foot(thing) * (1 - edit.scale) + np.multiply(edit.shift, (scene.aspect, 1)), edit.scale)
    left, top, right, bottom = bounds(thing)
    if min(right, bottom) <= 0 or left >= scene.aspect or top >= 1:
        raise Inapplicable(f"that would move {thing.id} right off the canvas; remove it instead")
    if kind_of(thing.kind) in STANDING:
        thing = replace(thing, depth=standing_depth(thing, others, scene.aspect))
    elif thing.kind in ON_TOP and (peers := [place for place, each in enumerate(others) if each.kind == thing.kind]):
        thing = replace(thing, depth=min(thing.depth, _just_before(others, peers[-1])))
    return _backed(scene, _with_thing(scene, thing).things, ground)


def without(scene: Scene, kinds: tuple[str, ...], ground: Array) -> Scene:
    kept = [thing for thing in scene.things if kind_of(thing.kind) not in kinds]
    return scene if len(kept) == len(scene.things) else _backed(scene, kept, ground)


def rerolled(scene: Scene, redrawn: Scene, name: str, earlier: Iterable[Edit], ground: Array) -> Scene:
    """With one thing taken from another drawing of the scene, and moved and recolored as the `earlier` edits say."""
    old = scene.things[place_of(scene, name)]
    scene, new = borrowed(scene, redrawn, redrawn.things[place_of(redrawn, name)])
    if kind_of(old.kind) in STANDING:  # it takes the old one's very place and height
        (_, top, _, bottom), (_, old_top, _, old_bottom) = bounds(new), bounds(old)
        scale = (old_bottom - old_top) / max(bottom - top, 1e-6)
        new = new.moved(foot(old) - scale * foot(new), scale)
        earlier = [edit for edit in earlier if edit.action != MOVE]
    scene = _backed(scene, _with_thing(scene, replace(new, depth=old.depth)).things, ground)
    for edit in earlier:
        if edit.thing == name and edit.action in (MOVE, RECOLOR):
            scene = edited(scene, edit, ground)
    return scene


def borrowed(scene: Scene, lender: Scene, thing: Thing) -> tuple[Scene, Thing]:
    """The scene with the swatches that a thing of another scene needs, and that thing made to use them."""
    shapes, swatches = thing.shapes.copy(), list(scene.swatches)
    used, which = np.unique(shapes["swatch"].astype(int).clip(0, len(lender.swatches) - 1), return_inverse=True)
    known = {swatch.tobytes(): place for place, swatch in enumerate(swatches)}
    swatches += [swatch for swatch in lender.swatches[used] if swatch.tobytes() not in known]
    known = {swatch.tobytes(): place for place, swatch in enumerate(swatches)}
    shapes["swatch"] = np.array([known[swatch.tobytes()] for swatch in lender.swatches[used]])[which]
    return replace(scene, swatches=np.array(swatches)), replace(thing, table=shapes)


def standing_depth(thing: Thing, others: tuple[Thing, ...], aspect: float) -> float:
    """Just in front of the ground under its foot, and of every neighbor whose own foot is higher on the canvas."""
    left, top, right, bottom = bounds(thing)
    touch = float(np.clip((left + right) / 2, 0, aspect)), float(np.clip(bottom - FOOTING, 0, 1 - FOOTING))
    for place in reversed(range(len(others))):
        other = others[place]
        its_left, its_top, its_right, its_bottom = bounds(other)
        if its_left > right or its_right < left or its_top > bottom or its_bottom < top:
            continue
        if kind_of(other.kind) in STANDING:
            behind = its_bottom <= bottom
        else:
            behind = any(cv2.pointPolygonTest(polygon, touch, False) > 0 for polygon in other.outline.polygons())
        if behind:
            return _just_before(others, place)
    return thing.depth


def _just_before(things: tuple[Thing, ...], place: int) -> float:
    """A depth between that thing's and the next one's."""
    depth = things[place].depth
    return (depth + max((each.depth for each in things[place:] if each.depth < depth), default=depth - 1)) / 2


def _with_thing(scene: Scene, thing: Thing) -> Scene:
    return replace(scene, things=tuple(thing if each.id == thing.id else each for each in scene.things))


def _backed(scene: Scene, things: Iterable[Thing], ground: Array) -> Scene:
    """The scene with these things, over a plain backdrop if they leave some of the canvas bare."""
    things = tuple(things)
    if things and (thing_map(changed := replace(scene, things=things)) == NOTHING).sum() < BARE_PIXELS:
        return changed
    ids = {thing.id for thing in scene.things}
    name = next(name for number in range(1, len(ids) + 2) if (name := f"{BACKDROP}-{number}") not in ids)
    outline = Outline.of([box(-MARGIN, -MARGIN, scene.aspect + MARGIN, 1 + MARGIN)])
    shapes = new_shapes(1, start=to_lab(ground), end=to_lab(ground), marks=0.5, calm=1)
    backdrop = Thing(name, BACKDROP, scene.things[0].depth + 1, tuple(ground.tolist()), 0, outline, shapes)
    return replace(scene, things=(backdrop, *things))
