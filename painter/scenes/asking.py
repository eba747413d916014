"""Adds a thing of some kind to a scene, or finds a scene that shows the kinds which a recipe asks for."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.model.kinds import FLOATING, RESTS_ON, STANDING, layouts_with
from painter.model.scene import Scene, Thing
from painter.scenes import registry
from painter.scenes.edits import Inapplicable
from painter.scenes.request import SceneRequest
from painter.scenes.things import next_id, settled, showing, thing_map

SPECIMENS, NEAR = 3, 0.6  # scenes that are searched for a thing of this share of its height at the front
TRIES = 60  # compositions of each built-in layout
LEAST_SHOWN, LEAST_GROUND = 0.0004, 0.03  # of the canvas, for a kind to count as shown, and to have room for a thing
SITES, OPEN_GROUND = 80, 4  # places tried, on the first few kinds of ground that would bear the thing
BROW = 0.07  # on other ground, such as a cliff, it stands no farther than this below the top
HEIGHTS = {"tree": 0.5, "boat": 0.3, "bush": 0.16, "house": 0.2, "haystack": 0.16, "rock": 0.14}  # at the front
FARTHEST, BEST_NEARNESS, OFF_CENTER = 0.3, 0.45, 0.17  # a thing's size on the horizon, and where it looks best


def able_layouts(kinds: tuple[str, ...]) -> list[str]:
    """The built-in layouts that can show all of these kinds of thing."""
    require(names := layouts_with(kinds), f"no layout shows {_listed(kinds)}{' together' * (len(kinds) > 1)}")
    return names


def scene_with(kinds: tuple[str, ...], scene: Scene, free: bool, request: SceneRequest) -> Scene:
    """This scene, with a thing added if need be; failing that, the first other scene that will do.

    It may be of another layout if the choice is `free`.
    """
    for kind in _missing(kinds, scene):
        if showing(scene, thing_map(scene), RESTS_ON.get(kind, ())[:OPEN_GROUND]).mean() > LEAST_GROUND:
            scene = added(scene, kind, request)
    if not _missing(kinds, scene):
        return scene
    able = able_layouts(kinds)
    fault = f"the layout {scene.source} does not show {_listed(kinds)}; choose auto or {' or '.join(able)}"
    require(free or scene.source in able, fault)
    names = sorted(able, key=lambda other: other != scene.source) if free else [scene.source]
    if found := next(_scenes_with(kinds, names, request), None):
        return found
    raise PainterError(f"in this artist's hand and colors, no scene shows {_listed(kinds)}")


def specimen(kind: str, request: SceneRequest) -> Thing:
    """A thing of this kind from some built-in scene: a near one, since a far one is hazy and has little detail."""
    found: list[Thing] = []
    for scene in islice(_scenes_with((kind,), layouts_with((kind,)), request), SPECIMENS):
        found += [each for each in scene.things if each.kind == kind]
        if max(each.height for each in found) > NEAR * HEIGHTS.get(kind, 0):
            break
    if not found:
        raise Inapplicable(f"Painter cannot draw {kind!r} for this painting")
    return max(found, key=lambda each: each.height)


def added(scene: Scene, kind: str, request: SceneRequest, place: Array | None = None, scale: float = 1.0) -> Scene:
    """With one more thing of this kind, whose foot is at `place`; or with none, where there is room for it."""
    thing, shown = replace(specimen(kind, request), id=next_id(scene, kind), depth=np.inf), thing_map(scene)
    ground, rough = (showing(scene, shown, RESTS_ON.get(kind, ())[:count]) for count in (OPEN_GROUND, None))
    if ground.mean() < LEAST_GROUND:
        ground |= rough & ~np.roll(rough, round(BROW * len(shown)), 0)
    taken = showing(scene, shown, STANDING | FLOATING | {"hedge"}) | (shown > shown.max(initial=0, where=ground))
    if place is None and kind in RESTS_ON and not ground.any():
        raise Inapplicable(f"there is no {RESTS_ON[kind][0]} in this painting for a {kind}; give it a place")
    rows, columns = np.nonzero(ground | ~ground.any())
    horizon, (left, _, right, _) = np.quantile(rows, 0.02) / len(shown), thing.bounds

    def size_at(y: float) -> float:
        nearness = FARTHEST + max(y - horizon, 0) / (1 - horizon)
        return HEIGHTS[kind] * nearness * min(scene.aspect, 1) ** 0.6 / thing.height if kind in HEIGHTS else 1.0

    def merit(site: int) -> float:
        """The best site is clear, in the middle distance and well inside the canvas."""
        row, column = rows[site], columns[site]
        x, y, size = column / len(shown), row / len(shown), size_at(row / len(shown))
        half, rise = (round(size * side * len(shown)) + 1 for side in ((right - left) / 2, thing.height))
        across, footing = slice(max(column - half, 0), column + half), max(half, len(shown) // 12)
        hidden = taken[max(row - rise, 0) : row + 1, across].mean() + max(1 - row / rise, 0)
        astray = abs((y - horizon) / (1 - horizon) - BEST_NEARNESS) + abs(abs(x / scene.aspect - 0.5) - OFF_CENTER)
        return float(ground[row, max(column - footing, 0) : column + footing].sum() / footing - 3 * hidden - astray)

    if place is None and kind not in RESTS_ON:
        place = thing.foot  # where its own scene had it
    elif place is None:
        site = max(np.random.default_rng(request.seed).integers(len(rows), size=SITES), key=merit)
        place = np.array([columns[site], rows[site]]) / len(shown)
    thing = settled(thing.stood(place, scale * size_at(place[1])), scene)
    depth = thing.depth if np.isfinite(thing.depth) else scene.things[-1].depth - 1
    return scene.holding([*scene.things, replace(thing, depth=depth)])


def _scenes_with(kinds: tuple[str, ...], names: list[str], request: SceneRequest) -> Iterator[Scene]:
    """Those that show these kinds, from each of the named layouts in turn."""
    for name, seed in product(names, np.random.default_rng(request.seed).integers(limits.SEED, size=TRIES).tolist()):
        layout, other = registry.load(name), replace(request, seed=seed)
        drawn = layout.drawn(other)  # which is quicker than coloring it
        begun = {each.kind for each in drawn.things}
        if set(kinds) <= begun and not _missing(kinds, scene := layout.finished(drawn, other)):
            yield replace(scene, source=name)


def _missing(kinds: tuple[str, ...], scene: Scene) -> list[str]:
    return [kind for kind in kinds if showing(scene, thing_map(scene), (kind,)).mean() < LEAST_SHOWN]


def _listed(kinds: tuple[str, ...]) -> str:
    return " and ".join(map(repr, kinds))
