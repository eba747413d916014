"""Edits, as functions from a scene to a scene. Things that an edit leaves alone stay the same Python objects."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.names import rgb_of
from painter.color.oklab import to_lab, to_rgb
from painter.color.recoloring import Recoloring, recolored
from painter.model.edit import BEHIND, COPY, FLIP, RECOLOR, REMOVE, WHOLE, Edit
from painter.model.kinds import STANDING, kind_of
from painter.model.scene import MARGIN, PAPER, Outline, Scene, Thing, new_shapes, snapped
from painter.scenes.geometry import box
from painter.scenes.things import OBJECTS, bounds, foot, next_id, settled, stood, thing_map
from painter.target.shapes import NOTHING, ShapeStack

BACKDROP = "backdrop"
BARE_PIXELS = 4  # of the thing map; fewer are only cracks between polygons
KEPT = np.array([0.85, 0.5, 0.5], np.float32)  # of a recolored thing's own changes of lightness and hue
SHADOWS = (-0.26, -0.14)  # this much darker than the rest, a trunk, hull or shadow keeps all or none of its color
SKY_SHARES = ((-0.15, 0, 0.15), (0.65, 0.85, 0.55))  # of a new light, by lightness: a sky keeps its deeps and its glow
SKYLIT = {"cloud": 0.4, "mist": 0.4, "water": 0.35, "wave": 0.2, "mountain": 0.2}
"""Their shares of a sky's new light."""
ERASED = 0.4  # an object with this much of itself under the eraser goes altogether


class Inapplicable(PainterError):
    """An edit that is sound in itself does not fit this painting."""


def named(scene: Scene, name: str) -> Thing:
    things = {thing.id: thing for thing in scene.things}
    if name not in things:
        alike = [each for each in things if each.rpartition("-")[0] == name.partition("-")[0]]
        raise Inapplicable(f"the painting has no thing {name!r}; it has {', '.join(alike or things)}")
    return things[name]


def edited(scene: Scene, edit: Edit) -> Scene:
    """The scene after any edit that needs no new drawing."""
    if edit.action == FLIP and edit.thing == WHOLE:
        return mirrored(scene)
    thing = named(scene, edit.thing)
    others = [each for each in scene.things if each is not thing]
    if edit.action == REMOVE:
        return with_things(scene, others)
    if edit.action == RECOLOR:
        return _in_color(scene, thing, to_lab(rgb_of(edit.color)), edit.strength)
    if edit.action == FLIP:
        return with_things(scene, [*others, thing.moved((2 * foot(thing)[0], 0), (-1, 1))])
    if edit.action == BEHIND:
        depth = named(scene, edit.other).depth
        if thing.depth >= depth:
            raise Inapplicable(f"{thing.id} is not in front of {edit.other}")
        deeper = min((each.depth for each in others if each.depth > depth), default=depth + 1)
        return with_things(scene, [*others, replace(thing, depth=(depth + deeper) / 2)])
    moved = stood(thing, foot(thing) + np.multiply(edit.shift, (scene.aspect, 1)), edit.scale)
    left, top, right, bottom = bounds(moved)
    if min(right, bottom) <= 0 or left >= scene.aspect or top >= 1:
        raise Inapplicable(f"that would put {thing.id} right off the canvas")
    if edit.action == COPY:
        moved, others = replace(moved, id=next_id(scene, thing.kind)), list(scene.things)
    return with_things(scene, [*others, settled(moved, replace(scene, things=tuple(others or [moved])), thing)])


def without(scene: Scene, kinds: tuple[str, ...]) -> Scene:
    kept = [thing for thing in scene.things if kind_of(thing.kind) not in kinds]
    return scene if len(kept) == len(scene.things) else with_things(scene, kept)


def erased(scene: Scene, area: Array) -> Scene:
    """Without the objects that lie mostly in an area."""
    shown = ShapeStack.of(scene).thing_map(*area.shape[::-1]).clip(0)
    under, whole = (np.bincount(some.ravel(), minlength=len(scene.things)) for some in (shown[area], shown))
    things = zip(scene.things, under > ERASED * whole, strict=True)
    return with_things(scene, [thing for thing, hit in things if not hit or kind_of(thing.kind) not in OBJECTS])


def mirrored(scene: Scene) -> Scene:
    return replace(
        scene,
        things=tuple(thing.moved((snapped(scene.aspect), 0), (-1, 1)) for thing in scene.things),
        eddies=scene.eddies * (-1, 1, 1, 1) + (scene.aspect, 0, 0, 0),
        drift=-scene.drift,
        focus=(scene.aspect - scene.focus[0], scene.focus[1]) if scene.focus else (),
    )


def with_things(scene: Scene, things: Iterable[Thing]) -> Scene:
    """The scene with these things, over a plain backdrop if they leave some of the canvas bare."""
    things = tuple(things)
    if things and (thing_map(changed := replace(scene, things=things)) == NOTHING).sum() < BARE_PIXELS:
        return changed
    color = np.median([thing.color for thing in scene.things], axis=0).astype(np.uint8)
    outline = Outline.of([box(-MARGIN, -MARGIN, scene.aspect + MARGIN, 1 + MARGIN)])
    shapes, depth = new_shapes(1, start=to_lab(color), end=to_lab(color)), scene.things[0].depth + 2
    backdrop = Thing(next_id(scene, BACKDROP), BACKDROP, depth, tuple(color.tolist()), 0, outline, shapes)
    return replace(scene, things=(backdrop, *things))


def recolored_scene(scene: Scene, change: Recoloring) -> Scene:
    things = [each if each.kind == PAPER else recolored_thing(each, change) for each in scene.things]
    return replace(scene, things=tuple(things))


def recolored_thing(thing: Thing, change: Recoloring, key_lines: bool = True) -> Thing:
    shapes = thing.shapes.copy()
    rows = key_lines | (shapes["key"] == 0)
    old = np.vstack([to_lab(np.array(thing.color, np.uint8)), shapes["start"][rows], shapes["end"][rows]])
    new = to_rgb(change(old))
    shapes["start"][rows], shapes["end"][rows] = np.split(to_lab(new[1:]), 2)
    picture = None if thing.picture is None else recolored(thing.picture, change)
    return replace(thing, table=shapes, color=tuple(new[0].tolist()), picture=picture)


def _in_color(scene: Scene, thing: Thing, color: Array, strength: float) -> Scene:
    """The thing's main color goes toward this one, and it keeps its light and shade. A sky lights what is under it."""
    main = to_lab(np.array(thing.color, np.uint8))

    def turned(lab: Array) -> Array:
        lighter = lab[:, :1] - main[0]
        if thing.kind == "sky":
            return lab + strength * np.interp(lighter, *SKY_SHARES) * (color - main)
        lit = np.interp(lighter, SHADOWS, (0, 1)) if kind_of(thing.kind) in STANDING else 1
        return lab + strength * lit * (color + (lab - main) * KEPT - lab)

    def relit(other: Thing) -> Thing:
        share = strength * SKYLIT.get(kind_of(other.kind), 0) * (thing.kind == "sky")
        return recolored_thing(other, lambda lab: lab + share * (color - main), False) if share else other

    things = [recolored_thing(each, turned, False) if each is thing else relit(each) for each in scene.things]
    return replace(scene, things=tuple(things))
