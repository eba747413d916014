"""Finds a scene that shows the kinds of thing that a recipe asks for."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from painter.base import limits
from painter.base.errors import PainterError
from painter.model.kinds import STANDING, kind_of, layouts_with
from painter.model.scene import Scene
from painter.scenes import registry
from painter.scenes.built_in.layout import BuiltInLayout
from painter.scenes.edits import borrowed, standing_depth
from painter.scenes.request import SceneRequest
from painter.scenes.things import NOTHING, bounds, foot, thing_map

TRIES = 60  # compositions of each built-in layout
LEAST_SHOWN = 0.0004  # of the canvas, for a kind to count as shown
LAND = ("field", "shore", "land", "foreground")
STANDS_ON = {"boat": ("water",), "tree": LAND, "bush": LAND, "house": LAND, "haystack": LAND}
SITES = 40


def able_layouts(kinds: tuple[str, ...], request: SceneRequest | None = None) -> list[str]:
    """The built-in layouts that can show all of these kinds of thing, the most suitable first."""
    names = layouts_with(kinds)
    if not names:
        raise PainterError(f"no layout shows {_listed(kinds)}{' together' * (len(kinds) > 1)}")
    return sorted(names, key=lambda name: -registry.load(name).suits(request.style.hand)) if request else names


def scene_with(kinds: tuple[str, ...], scene: Scene, name: str, free: bool, request: SceneRequest) -> tuple[str, Scene]:
    """This scene of the named layout, with a thing added if need be; failing that, the first other scene that will do.

    It may be of another layout if the choice is `free`. Gives the name of the layout, too.
    """
    for kind in _missing(kinds, scene):
        scene = _furnished(scene, kind, request)
    if not _missing(kinds, scene):
        return name, scene
    able = able_layouts(kinds, request)
    if not free and name not in able:
        raise PainterError(f"the layout {name} does not show {_listed(kinds)}; choose auto or {' or '.join(able)}")
    for each in sorted(able, key=lambda other: other != name) if free else [name]:
        for scene in _scenes_with(kinds, each, request):
            return each, scene
    raise PainterError(f"in this artist's hand and colors, no scene shows {_listed(kinds)}")


def _scenes_with(kinds: tuple[str, ...], name: str, request: SceneRequest) -> Iterator[Scene]:
    layout = registry.load(name)
    assert isinstance(layout, BuiltInLayout)
    for seed in np.random.default_rng(request.seed).integers(limits.SEED, size=TRIES).tolist():
        other = replace(request, seed=seed)
        if set(kinds) <= layout.kinds(other) and not _missing(kinds, scene := layout.scene(other)):
            yield scene


def _missing(kinds: tuple[str, ...], scene: Scene) -> list[str]:
    if not kinds:
        return []
    shown = thing_map(scene)
    shares = np.bincount(shown[shown != NOTHING], minlength=len(scene.things)) / shown.size
    own = np.array([kind_of(thing.kind) for thing in scene.things])
    return [kind for kind in kinds if shares[own == kind].sum() < LEAST_SHOWN]


def _furnished(scene: Scene, kind: str, request: SceneRequest) -> Scene:
    """With one more thing of this kind, drawn for another scene, if there is open ground for it to stand on."""
    shown = thing_map(scene)
    own = np.array([*(kind_of(thing.kind) for thing in scene.things), ""])[shown]
    rows, columns = np.nonzero(np.isin(own, STANDS_ON.get(kind, ())))
    if len(rows) < 0.04 * shown.size:
        return scene
    number = 1 + max((int(each.id.rpartition("-")[2]) for each in scene.things if each.kind == kind), default=0)
    name = f"{kind}-{number}"
    drawing = replace(request, seed=request.rerolled.get(name, request.seed), rerolled={})
    lenders = (each for layout in layouts_with((kind,)) for each in _scenes_with((kind,), layout, drawing))
    if (lender := next(lenders, None)) is None:
        return scene
    thing = max((each for each in lender.things if each.kind == kind), key=lambda each: np.ptp(bounds(each)[1::2]))
    height, horizon = len(shown), rows.min() / len(shown)
    tall = {"tree": 0.5, "boat": 0.3}.get(kind, 0.16) * min(scene.aspect, 1) ** 0.6
    left, top, right, bottom = bounds(thing)
    taken, open_ground = np.isin(own, list(STANDING)), np.isin(own, STANDS_ON[kind])

    def placing(site: int) -> tuple[float, float, float, float]:
        """How good a site is, then the scale and the foot. The best is clear, mid-ground and well inside the canvas."""
        x, y = columns[site] / height, rows[site] / height
        near = (y - horizon) / (1 - horizon)
        scale = tall * (0.2 + near) / (bottom - top)
        half, rise = (round(scale * side * height) + 1 for side in ((right - left) / 2, bottom - top))
        across = slice(max(columns[site] - half, 0), columns[site] + half)
        hidden = taken[max(rows[site] - rise, 0) : rows[site] + 1, across].mean()
        footing = open_ground[rows[site], across].sum() / (2 * half)
        return 2 * footing - 3 * hidden - abs(near - 0.45) - abs(abs(x / scene.aspect - 0.5) - 0.17), scale, x, y

    _, scale, x, y = max(map(placing, np.random.default_rng(request.seed).integers(len(rows), size=SITES)))
    scene, thing = borrowed(scene, lender, thing.moved((x, y) - scale * foot(thing), scale))
    thing = replace(thing, id=name, depth=standing_depth(thing, scene.things, scene.aspect))
    return replace(scene, things=(*scene.things, thing))


def _listed(kinds: tuple[str, ...]) -> str:
    return " and ".join(map(repr, kinds))
