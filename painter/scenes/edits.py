"""Edits, as functions from a scene to a scene. Things that an edit leaves alone stay the same Python objects."""

from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.names import rgb_of
from painter.color.oklab import to_lab, to_rgb
from painter.color.recoloring import Recoloring, recolored
from painter.model.edit import BEHIND, COPY, FLIP, RECOLOR, REMOVE, WHOLE, Edit
from painter.model.kinds import STANDING
from painter.model.scene import PAPER, Scene, Thing, snapped
from painter.model.strokes import REACH
from painter.scenes.geometry import canvas_box
from painter.scenes.things import OBJECTS, next_id, one_shape, settled, thing_map
from painter.target.shapes import NOTHING, ShapeStack

BARE_PIXELS = 4  # of the thing map; fewer are only cracks between polygons
KEPT = np.array([0.85, 0.5, 0.5], np.float32)  # of a recolored thing's own changes of lightness and hue
SHADOWS = (-0.26, -0.14)  # this much darker than the rest, a trunk, hull or shadow keeps all or none of its color
SKY_SHARES = ((-0.15, 0, 0.15), (0.65, 0.85, 0.55))  # of a new light, by lightness: a sky keeps its deeps and its glow
SKYLIT = {"cloud": 0.4, "mist": 0.4, "water": 0.35, "wave": 0.2, "mountain": 0.2}  # their shares of that light
ERASED = 0.4  # an object with this much of itself under the eraser goes altogether

MOST_STRETCH = 1.4  # of drawn scenery; a canvas that is wider still is filled by coming closer
MOST_PICTURE_STRETCH = 1.12  # a picture's own marks and forms would show any more
CROPS = 25  # that are tried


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
        return with_things(scene, [*others, thing.moved((2 * thing.foot[0], 0), (-1, 1))])
    if edit.action == BEHIND:
        depth = named(scene, edit.other).depth
        if thing.depth >= depth:
            raise Inapplicable(f"{thing.id} is not in front of {edit.other}")
        deeper = min((each.depth for each in others if each.depth > depth), default=depth + 1)
        return with_things(scene, [*others, replace(thing, depth=(depth + deeper) / 2)])
    moved = thing.stood(thing.foot + np.multiply(edit.shift, (scene.aspect, 1)), edit.scale)
    left, top, right, bottom = moved.bounds
    if min(right, bottom) <= 0 or left >= scene.aspect or top >= 1:
        raise Inapplicable(f"that would put {thing.id} right off the canvas")
    if edit.action == COPY:
        moved, others = replace(moved, id=next_id(scene, thing.kind)), list(scene.things)
    return with_things(scene, [*others, settled(moved, scene.holding(others or [moved]), thing)])


def without(scene: Scene, kinds: tuple[str, ...]) -> Scene:
    kept = [thing for thing in scene.things if thing.category not in kinds]
    return scene if len(kept) == len(scene.things) else with_things(scene, kept)


def erased(scene: Scene, area: Array) -> Scene:
    """Without the objects that lie mostly in an area."""
    shown = ShapeStack.of(scene).thing_map(*area.shape[::-1]).clip(0)
    under, whole = (np.bincount(some.ravel(), minlength=len(scene.things)) for some in (shown[area], shown))
    things = zip(scene.things, under > ERASED * whole, strict=True)
    return with_things(scene, [thing for thing, hit in things if not hit or thing.category not in OBJECTS])


def mirrored(scene: Scene) -> Scene:
    return scene.holding(
        [thing.moved((snapped(scene.aspect), 0), (-1, 1)) for thing in scene.things],
        eddies=scene.eddies * (-1, 1, 1, 1) + (scene.aspect, 0, 0, 0),
        drift=-scene.drift,
        focus=(scene.aspect - scene.focus[0], scene.focus[1]) if scene.focus else (),
    )


def with_things(scene: Scene, things: list[Thing]) -> Scene:
    """The scene with these things, over a plain backdrop if they leave some of the canvas bare."""
    if things and (thing_map(changed := scene.holding(things)) == NOTHING).sum() < BARE_PIXELS:
        return changed
    color = np.median([thing.color for thing in scene.things], axis=0).astype(np.uint8)
    lab, depth = to_lab(color), scene.things[0].depth + 2
    backdrop = one_shape(next_id(scene, "backdrop"), depth, color, canvas_box(scene.aspect), start=lab, end=lab)
    return scene.holding([backdrop, *things])


def recolored_scene(scene: Scene, change: Recoloring) -> Scene:
    return scene.holding(each if each.kind == PAPER else recolored_thing(each, change) for each in scene.things)


def recolored_thing(thing: Thing, change: Recoloring, key_lines: bool = True) -> Thing:
    shapes = thing.shapes.copy()
    rows = key_lines | (shapes["key"] == 0)
    old = np.vstack([to_lab(np.array(thing.color)), shapes["start"][rows], shapes["end"][rows]])
    new = to_rgb(change(old))
    shapes["start"][rows], shapes["end"][rows] = np.split(to_lab(new[1:]), 2)
    picture = None if thing.picture is None else recolored(thing.picture, change)
    return replace(thing, table=shapes, color=tuple(new[0].tolist()), picture=picture)


def _in_color(scene: Scene, thing: Thing, color: Array, strength: float) -> Scene:
    """The thing's main color goes toward this one, and it keeps its light and shade. A sky lights what is under it."""
    main = to_lab(np.array(thing.color))

    def turned(lab: Array) -> Array:
        lighter = lab[:, :1] - main[0]
        if thing.kind == "sky":
            return lab + strength * np.interp(lighter, *SKY_SHARES) * (color - main)
        lit = np.interp(lighter, SHADOWS, (0, 1)) if thing.category in STANDING else 1
        return lab + strength * lit * (color + (lab - main) * KEPT - lab)

    def relit(other: Thing) -> Thing:
        if other is thing:
            return recolored_thing(thing, turned, False)
        share = strength * SKYLIT.get(other.category, 0) * (thing.kind == "sky")
        return recolored_thing(other, lambda lab: lab + share * (color - main), False) if share else other

    return scene.holding(map(relit, scene.things))


def reframed(scene: Scene, aspect: float) -> Scene:
    """A narrower canvas crops the sides. On a wider one, objects keep their shape and move apart."""
    if aspect == scene.aspect:
        return scene
    most = MOST_PICTURE_STRETCH if any(thing.is_pictured for thing in scene.things) else MOST_STRETCH
    across = max(aspect / scene.aspect, 1)
    down = max(across / most, 1)
    focus = np.array(scene.focus or (scene.aspect / 2, 0.5))
    scale, canvas = np.array([across, down]), np.array([aspect, 1])
    shift = np.clip(canvas / 2 - focus * scale, np.minimum(canvas - scale * (scene.aspect, 1), 0), 0)

    if aspect < scene.aspect:
        shift[0] = -_best_crop(scene, aspect, -shift[0])

    def fitted(thing: Thing) -> Thing:
        if thing.category in OBJECTS:
            return thing.moved(thing.foot * (scale - down) + shift, down)
        return thing.moved(shift, scale)

    eddies = (scene.eddies * (across, down, down, 1) + (*shift, 0, 0)).clip(-REACH, REACH)
    focused = tuple((focus * scale + shift).tolist()) if scene.focus else ()
    return scene.holding(map(fitted, scene.things), aspect=aspect, eddies=eddies, focus=focused)


def _best_crop(scene: Scene, width: float, on_focus: float) -> float:
    """The left edge of the crop that keeps the most objects whole, and otherwise stays near the focus."""
    boxes = np.reshape([thing.bounds for thing in scene.things if thing.category in OBJECTS], (-1, 4))
    lefts = np.append(on_focus, np.linspace(0, scene.aspect - width, CROPS))[:, None]
    wide, tall = (boxes[:, 2:] - boxes[:, :2]).T + 1e-6
    inside = (np.minimum(boxes[:, 2], lefts + width) - np.maximum(boxes[:, 0], lefts)).clip(0) / wide
    return float(lefts[(inside**3 @ (wide * tall) - 0.03 * np.abs(lefts[:, 0] - on_focus)).argmax(), 0])
