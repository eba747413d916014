"""The scene of a painting whose samples are flat art: things with exact outlines, and a brush that keeps to them."""

from painter.model.flat_art import LAYERED, OVALS, REPEAT, SHAPES, STRIPES, TILING, FlatArt
from painter.model.scene import Scene
from painter.scenes.own.flat.colors import InkSupply
from painter.scenes.own.flat.layered import layered_things
from painter.scenes.own.flat.ovals import oval_scene
from painter.scenes.own.flat.repeats import repeat_things, stripe_things, tiling_things
from painter.scenes.own.flat.shapes import shape_things
from painter.scenes.own.flat.things import FlatThing
from painter.scenes.request import SceneRequest

THINGS_OF = {
    LAYERED: layered_things,
    STRIPES: stripe_things,
    REPEAT: repeat_things,
    TILING: tiling_things,
    SHAPES: shape_things,
}


def flat_scene(kind: str, arts: list[FlatArt], request: SceneRequest, move: float) -> Scene:
    """A new scene of this kind, from the shapes in `arts`.

    `move` is how far the colors go toward those that the chain drew: 1 unless they are the samples' own.
    """
    if kind == OVALS:
        return oval_scene(arts, request, move)
    own_colors = move < 1
    inks = InkSupply(request, own_colors)
    things = THINGS_OF[kind](arts, request, inks)
    if kind == LAYERED and not own_colors:
        things = inks.transposed(things, _scene(things, request))
    return _scene(things, request)


def _scene(things: list[FlatThing], request: SceneRequest) -> Scene:
    stack = tuple(thing.at_depth(1 - place / len(things)) for place, thing in enumerate(things))
    return Scene(request.aspect, request.seed, stack, crisp=1.0, flat=True)
