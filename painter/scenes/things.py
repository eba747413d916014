"""Where a scene's things are, which of them shows at each place, and where one more could stand."""

from dataclasses import replace
from typing import Any

import numpy as np

from painter.base.arrays import Array
from painter.base.fields import canvas_size
from painter.model.kinds import FLOATING, RESTS_ON, STANDING
from painter.model.scene import Outline, Scene, Thing, new_shapes
from painter.target.shapes import NOTHING, ShapeStack

OBJECTS = STANDING | FLOATING | {"flowers"}  # which keep their shape, and are erased whole
MAP_PIXELS = 320 * 240
FOOTING = 0.004  # how far above its lowest point a thing touches the ground
STEP = 0.15  # the farthest that a thing is moved up or down to find its ground


def one_shape(name: str, depth: float, rgb: Array, polygon: Array, **look: Any) -> Thing:
    """A thing that is a single polygon. `look` holds fields of its shape."""
    kind = name.rpartition("-")[0]
    return Thing(name, kind, depth, tuple(rgb.tolist()), 0, Outline.of([polygon]), new_shapes(1, **look))


def thing_map(scene: Scene, pixels: int = MAP_PIXELS) -> Array:
    """The place among the scene's things of the one that shows at each pixel, or NOTHING."""
    return ShapeStack.of(scene).thing_map(*canvas_size(scene.aspect, pixels))


def showing(scene: Scene, shown: Array, kinds: tuple[str, ...] | frozenset[str]) -> Array:
    """Where, in this map of the scene's things, any of these kinds shows."""
    return np.array([*(thing.category in kinds for thing in scene.things), False])[shown]


def scenery_of(scene: Scene) -> Scene:
    scenery = [thing for thing in scene.things if thing.is_scenery]
    return scene.holding(scenery or scene.things[:1])


def next_id(scene: Scene, kind: str) -> str:
    numbers = (int(each.id.rpartition("-")[2]) for each in scene.things if each.id.rpartition("-")[0] == kind)
    return f"{kind}-{max(numbers, default=0) + 1}"


def depth_before(scene: Scene, thing: Thing) -> float:
    """Between that thing's depth and the next nearer one's."""
    nearer = (each.depth for each in scene.things if each.depth < thing.depth)
    return (thing.depth + max(nearer, default=thing.depth - 1)) / 2


def settled(thing: Thing, scene: Scene, was: Thing | None = None) -> Thing:
    """A thing that has come to a new place in a scene which lacks it, on its ground and at the depth that suits that.

    If its foot `was` hidden behind some scenery, it stays so, since it may end there in a straight cut.
    """
    kind = thing.category
    if kind in FLOATING or kind == "block":  # it comes in front of the others of its kind, or else of the sky
        peers = [each for each in scene.things if each.kind == thing.kind] or scene.things[:1]
        return replace(thing, depth=min(thing.depth, depth_before(scene, peers[-1])))
    if kind not in STANDING:
        return thing
    scenery = scenery_of(scene)
    shown = thing_map(scenery)
    depths, rows = np.array([*(each.depth for each in scenery.things), np.inf])[shown], np.arange(len(shown))

    def under(each: Thing) -> tuple[int, slice, int]:
        left, _, right, bottom = np.clip((each.bounds - FOOTING) * len(shown), 0, np.tile(shown.shape[::-1], 2) - 1)
        return int(bottom), slice(int(left), int(right) + 1), int(left + right) // 2

    row, columns, column = under(thing)
    hiding = np.flatnonzero((depths[row:, columns] < thing.depth).all(axis=1))
    if was and depths[under(was)[::2]] < was.depth and len(hiding):
        return thing.moved((0, hiding[0] / len(shown)))
    steps = np.where(showing(scenery, shown[:, column], RESTS_ON[kind]), rows - row, len(shown))
    if abs(step := steps[np.abs(steps).argmin()]) < STEP * len(shown):
        thing, row = thing.moved((0, step / len(shown))), row + step
    left, top, right, bottom = thing.bounds
    behind = [scenery.things[shown[row, column]]] if shown[row, column] != NOTHING else []
    for other in scene.things:
        its_left, _, its_right, its_bottom = other.bounds
        if other.category in STANDING and its_left < right and its_right > left and top < its_bottom <= bottom:
            behind.append(other)
    nearest = min(behind, key=lambda each: each.depth, default=scene.things[0])
    return replace(thing, depth=depth_before(scene, nearest))
