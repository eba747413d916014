"""Makes a scene of a sketch. Scenery follows its lines, and each object is a built-in motif, fitted to its blob."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.fields import fitted
from painter.base.masks import contours
from painter.color.names import rgb_of
from painter.color.oklab import to_lab
from painter.model.edit import Edit
from painter.model.kinds import FLOATING, STANDING
from painter.model.scene import MARGIN, Scene
from painter.model.sketch import BRUSHES, SCENERY, Blob, Sketch
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import Paint, SceneBuilder
from painter.scenes.built_in.finishing import Uncolored, assigned, colored, finished
from painter.scenes.built_in.layout import NIGHT
from painter.scenes.built_in.motifs import buildings, flowers, land, shore, sky, trees, waves
from painter.scenes.built_in.roles import Role
from painter.scenes.geometry import arc, box, in_disc, points, under, wander
from painter.scenes.request import SceneRequest
from painter.scenes.sketch.parts import PIXELS, Part, mask_of, parts_of
from painter.scenes.things import depth_before, next_id, scenery_of, settled, thing_map

PAINTED = {  # the roles that take a thing's upper color, those that take its lower one, and how much lighter that is
    "sky": ([roles.SKY], [roles.HORIZON], 0.1),
    "mountain": ([roles.DISTANCE, roles.ROCK], [], 0),
    "hills": ([roles.MEADOW], [roles.FIELD], 0.07),
    "field": ([roles.MEADOW], [roles.FIELD], 0.07),
    "water": ([roles.WATER], [], 0),
    "road": ([roles.ROAD], [], 0),
    "sun": ([roles.SUN], [], 0),
    "cloud": ([], [roles.CLOUD], 0.15),
    "tree": ([roles.LEAVES, roles.EVERGREEN, roles.BLOSSOM], [], 0),
    "bush": ([roles.LEAVES], [], 0),
    "flowers": ([roles.BLOSSOM], [], 0),
    "house": ([roles.ROOF, roles.ROCK], [roles.WALL], 0.24),
    "boat": ([roles.SNOW], [roles.BARK, roles.ROOF], -0.35),
    "rock": ([roles.ROCK], [], 0),
}
UNDRAWN = {roles.LEAVES: BRUSHES["tree"][0], roles.BARK: "#5a3c26"}  # the colors of hedges and trunks
WIDEST = {"tree": 1.1, "house": 1.9, "boat": 3.5, "bush": 2.0, "rock": 2.2, "cloud": 4.0}  # or it is a row of them
PALER, WARMER = 0.45, 0.015  # a second color that was not drawn has this share of the first's chroma, and more yellow
SUN, GLOW = 0.06, 0.55  # the largest radius of a sun, and the size of its glow beside that of a small one
STRETCH = 1.5  # the most that a motif is widened or narrowed
OWN_COLORS, DRAWN_MOVE = 0.5, 0.25  # colors that the user chose move only a little toward the artist's
HEIGHTS = {"mountain": 1.0, "hills": 0.3}  # and the slope at which each runs on beyond the ends of a stroke
FLARE = 0.3, 1.5  # how much wider than it was drawn a road or a stream is, at its far end and at its near one
FOLDS = 0.06, 0.16, 0.32, 0.58  # of the ground, which widen as they near
USUAL_PEAK, USUAL_PATCH = points([-0.25, 0, 0.25], [0, -0.3, 0]), arc(0, -0.06, 0.22, 0.06)  # about their base
POINTED, TRUNK = 0.55, 0.4  # a conifer's bulk lies this far down its crown; a trunk is this much narrower


class _Builder(SceneBuilder):
    """Its pigments take the colors that the thing at hand was drawn in."""

    colors: dict[Role, tuple[float, ...]]

    def pigment(self, role: Role, variety: int = 0) -> Paint:
        color = getattr(self, "colors", {}).get(role)
        return super().pigment(replace(role, color=color) if color else role, variety)


def scene_of_sketch(sketch: Sketch, request: SceneRequest) -> Scene:
    return _scene_of(parts_of(sketch, request.aspect), request)


def _scene_of(parts: list[Part], request: SceneRequest) -> Scene:
    night = bool(parts[0].colors) and to_lab(rgb_of(parts[0].colors[0]))[0] < NIGHT
    scene, rows = _Builder(request.aspect, request.style, request.thing_seeds(), night), len(parts[0].mask)
    horizon = min((part.ridge.mean() / rows for part in parts if part.kind in ("field", "water", "hills")), default=0.8)
    for part in parts:
        if part.kind == "sun":
            scene.light = 1 if (part.box[0] + part.box[2] / 2) / rows > scene.width / 2 else -1
    ground = next((part for part in parts[1:] if part.kind in SCENERY), None)
    for part in parts:
        scene.in_motif, scene.colors = False, {}
        if part is ground and part.kind not in HEIGHTS and part.box[2] == part.mask.shape[1]:
            land.far_hills(scene, part.ridge.max() / rows, 0.07 if part.kind == "field" else 0.035, 2)
        scene.begin(part.kind)
        scene.in_motif, scene.colors = True, _colors(part)
        if part.kind == "sky":
            sky.sky(scene, max(horizon, 0.1), sun=0, clouds=not any(other.kind in ("cloud", "sun") for other in parts))
        elif part.kind in SCENERY:
            _scenery(scene, part)
        else:
            _object(scene, part, horizon)
    if not any(part.colors for part in parts):
        return finished(scene, request)
    uncolored = Uncolored(scene)
    areas = assigned(uncolored, request.supply, request.color_seed)
    return replace(colored(uncolored, request.supply, areas, DRAWN_MOVE), own_colors=OWN_COLORS)


def drawn_into(scene: Scene, edit: Edit, request: SceneRequest) -> Scene:
    """With one more thing, which is drawn as its stroke would be in a sketch of its own."""
    kind = edit.thing
    if kind == "sky":
        raise PainterError("a painting has only one sky; recolor or reroll it instead")
    usual = USUAL_PEAK if kind in HEIGHTS else USUAL_PATCH
    line = edit.line or tuple((edit.shift + usual * edit.scale).clip(0, 1).ravel())
    part = Part(
        mask_of(
            Blob(BRUSHES[kind][0], line, edit.radius, not edit.line or line[:2] == line[-2:]),
            fitted(scene.aspect, PIXELS),
        ),
        kind,
    )
    if kind in HEIGHTS:
        (left, _, wide, _), (rows, columns) = part.box, np.indices(part.mask.shape)
        part = Part(
            rows >= part.ridge + HEIGHTS[kind] * np.maximum(left - columns, columns - left - wide).clip(0), kind
        )
    things = _scene_of([Part(np.ones_like(part.mask), "sky"), part], request).things
    if not (things := tuple(thing for thing in things if thing.kind == kind)):
        raise PainterError(f"that stroke is too small for a {kind}")
    thing, scenery = replace(things[-1], id=next_id(scene, kind), depth=scene.things[-1].depth - 1), scenery_of(scene)
    shown, corners = thing_map(scenery), np.reshape(line, (-1, 2))
    x, y = (corners * np.subtract(shown.shape[::-1], 1)).astype(int).T
    under = np.array([each.depth for each in scenery.things])[shown[y, x]]
    limit = under[y.argmin()] if kind in HEIGHTS else under.min()  # nearer ground hides the foot of a height
    behind = [each for each in scene.things if each.depth >= limit or each.kind in FLOATING]
    depth = min(depth_before(scene, behind[-1]), settled(thing, scene).depth if kind in STANDING else np.inf)
    if (
        kind in HEIGHTS and shown[-1, x[y.argmin()]] <= shown[y, x][y.argmin()]
    ):  # nothing does, so it ends where it was drawn
        cut = thing.outline.corners.clip(None, (np.inf, corners[:, 1].max()))
        thing = replace(thing, outline=replace(thing.outline, corners=cut))
    return replace(scene, things=(*scene.things, replace(thing, depth=depth)))


def _colors(part: Part) -> dict[Role, tuple[float, ...]]:
    upper, lower, lighter = PAINTED[part.kind]
    colors = part.colors or BRUSHES[part.kind]
    drawn = to_lab(np.array([rgb_of(color) for color in colors]))
    ground = roles.FIELD in lower  # its folds turn from the drawn color toward straw
    last = drawn[-1] if len(set(colors)) > 1 else drawn[0] * (1, PALER, PALER) + (lighter, 0, WARMER * (1 + 2 * ground))
    usual = {role: tuple(to_lab(rgb_of(color)).tolist()) for role, color in UNDRAWN.items()}
    return usual | dict.fromkeys(upper, tuple(drawn[0].tolist())) | dict.fromkeys(lower, tuple(last.tolist()))


def _outline(mask: Array) -> list[Array]:
    """Smoothed, and run on past the edges of the canvas."""
    reach = round(MARGIN * len(mask)) + 4
    rings = [ring.astype(float) for ring in contours(np.pad(mask, reach, "edge")) if len(ring) > 9]
    return [(np.mean([np.roll(ring, step, 0) for step in range(7)], 0)[::2] - reach) / len(mask) for ring in rings]


def _in_perspective(part: Part) -> Array:
    rows, columns = np.indices(part.mask.shape)
    widths = part.mask.sum(1, keepdims=True)
    middles = (part.mask * columns).sum(1, keepdims=True) / widths.clip(1)
    return 2 * abs(columns - middles) < widths * np.interp(rows, (part.box[1], part.foot), FLARE)


def _scenery(scene: SceneBuilder, part: Part) -> None:
    rows, first = len(part.mask), len(scene.shapes)
    left, top, wide, tall = np.divide(part.box, rows)
    winding = part.kind in ("road", "water") and tall > 0.6 * wide and wide < 0.6 * scene.width
    shape = _outline(_in_perspective(part) if winding else part.mask)
    if winding:
        shape = [
            ring + points(0.022 * (ring[:, 1] - top) / tall * wander(scene.rng, ring.sum(1), 0.12, 3), 0)
            for ring in shape
        ]
    ridge = points(scene.across(), np.interp(scene.across() * rows, np.arange(len(part.ridge)), part.ridge) / rows)
    spans = wide > 0.99 * scene.width and top + tall > 0.99
    if part.kind == "mountain" and top + tall > 0.99:
        _range(scene, ridge)
    elif part.kind == "mountain":
        land.crag(scene, left + wide / 2, top + tall, tall, wide / 2, scene.pigment(roles.ROCK))
    elif part.kind == "water":
        scene.shapes[waves.sea(scene, top, 0.4)].polygons = shape
        waves.ripples(scene, top + 0.05, scene.several(10, 18) * spans)
    elif part.kind == "road":
        paint = scene.pigment(roles.ROAD)
        scene.fill(shape, paint(0.4, 0.2), paint(-0.25), (0, top, 0, 1), mottle=0.35, outline=0.8)
        for verge in (ring[::9][ring[::9, 1] > top + 0.3 * tall] for ring in shape):
            land.grass(scene, verge, 0.022, scene.pigment(roles.MEADOW))
    else:
        near, far = scene.pigment(roles.MEADOW), scene.pigment(roles.FIELD)
        scene.fill(
            shape, far(0.3, 0.35 * (1 - top)), near(-0.5), (0, top, 0, min(top + 0.5, 1)), mottle=0.35, outline=0.8
        )
        for share in (0, *FOLDS[2 * (part.kind == "hills") :]) * int(spans):
            fold = scene.swell(0, 0.06 * share**0.6, 1.6) + ridge * (0, 1 - share) + (0, share)
            fold[:, 1] = np.maximum(fold[:, 1], ridge[:, 1] + 0.004)
            paint, level = (near if scene.chance(0.5) else far)(scene.between(-0.3, 0.3)), fold[:, 1].mean()
            haze = (0.12 if part.colors else 0.4) * (1 - share) ** 4
            scene.fill(under(fold), paint(0.45, haze), near(-0.5, haze), (0, level, 0, level + 0.1 + 0.4 * share))
            if share < 0.3:
                trees.tree_line(scene, fold, 0.02 + 0.1 * share, haze, 0.45)
        for x, y in in_disc(scene.rng, scene.several(8, 14)) * (wide / 2, tall / 2) + (left + wide / 2, top + tall / 2):
            scene.glow((x, y, 0.2, 0.03), far(scene.between(-1, 1)), 0.6, first)
        roots = scene.rng.random((scene.several(12, 20), 2)) * (scene.width, 0.12) + (0, 0.9)
        x, y = np.minimum((roots * rows).astype(int), np.subtract(part.mask.shape[::-1], 1)).T
        land.grass(scene, roots[part.mask[y, x]], 0.05, near)


def _range(scene: SceneBuilder, ridge: Array) -> None:
    """Each peak runs on down behind its neighbors, so that it has a lit side and a shaded one."""
    x, y = ridge.T
    y = cv2.blur(y[None], (5, 1))[0] + 0.004 * wander(scene.rng, x, 0.12)
    smooth, reach = cv2.blur(y[None], (15, 1))[0], np.ones((1, 41))
    peaks = np.flatnonzero(smooth == cv2.erode(smooth[None], reach)[0])
    valleys = [0, *(start + smooth[start:stop].argmax() for start, stop in pairwise(peaks)), len(x) - 1]
    for start, stop in sorted(pairwise(valleys), key=lambda ends: y[ends[0] : ends[1] + 1].min()):
        within = np.arange(len(x)).clip(start, stop)
        line = points(x, np.minimum(y[within] + 0.8 * np.abs(x - x[within]), 1 + MARGIN))
        foot = min(line[:, 1].min() + 0.45, 1)
        paint = scene.pigment(roles.DISTANCE)(scene.between(0, 0.4), 0.15)
        land.peak(scene, line, x[line[:, 1].argmin()], foot, 0.5, paint, snow=False)


def _object(scene: SceneBuilder, part: Part, horizon: float) -> None:
    rows = len(part.mask)
    left, top, wide, tall = np.divide(part.box, rows).tolist()
    if part.kind == "sun":  # its rays are left out
        depth = cv2.distanceTransform(np.pad(part.mask, 1).view(np.uint8), cv2.DIST_L1, 3)
        y, x = np.argwhere(depth >= 0.8 * depth.max()).mean(0) / rows
        sky.sun_at(scene, x, y, min(1.25 * float(depth.max()) / rows, wide / 2, SUN))
        if (glow := scene.shapes[-2]).glow and not scene.style.is_print:
            glow.span, glow.mottle, glow.glow = (x, y, GLOW * glow.span[2], GLOW * glow.span[3]), 0.05, 0.4
    elif part.kind == "flowers":
        count = int(np.clip(wide * tall * 1800, 6, 150))
        centers = in_disc(scene.rng, count) * (wide / 2, tall / 2) + (left + wide / 2, top + tall / 2)
        trees.foliage(scene, left + wide / 2, top + 0.7 * tall, 0.6 * wide, 0.6 * tall, scene.pigment(roles.LEAVES), 14)
        land.grass(scene, centers[::4] + (0, 0.03), 0.04, scene.pigment(roles.LEAVES))
        flowers.drift(scene, centers, 0.015, scene.pigment(roles.BLOSSOM))
    else:
        foot = max(top + tall, (horizon + 0.03) * (part.kind == "tree"))
        tall = foot - top
        count = int(np.ceil(wide / tall / WIDEST[part.kind]))
        for place in range(count):
            size = 1 if count == 1 else scene.between(0.75, 1)
            draw = _motif(scene, part, wide / count / tall, horizon)
            _fitted(scene, draw, left + wide * (place + 0.5) / count, foot, wide / count, tall * size, part.kind)
        if part.kind == "house" and not scene.style.is_print:  # or it would look pasted on
            trees.bush(scene, left + (0.5 + 0.3 * scene.light) * wide, foot - 0.06 * tall, 0.35 * tall, 0)
            land.grass(scene, points(np.linspace(left, left + wide, 7), foot), 0.03, scene.pigment(roles.LEAVES))


def _motif(
    scene: SceneBuilder, part: Part, proportion: float, horizon: float
) -> Callable[[float, float, float], object]:
    """A function of where it stands and how tall it is."""
    rock, widths = scene.pigment(roles.ROCK), np.trim_zeros(part.mask.sum(1))
    crown = widths[: np.flatnonzero(widths >= TRUNK * widths.max())[-1] + 1]
    pointed = np.average(np.linspace(0, 1, len(crown)), weights=crown**2) > POINTED
    narrow, broad = (
        (trees.cypress, _fir) if pointed else (trees.poplar, trees.pine if scene.style.is_print else trees.oak)
    )
    tree = narrow if proportion < 0.35 else broad
    return {
        "tree": lambda x, y, tall: tree(scene, x, y, tall, 0),
        "bush": lambda x, y, tall: trees.bush(scene, x, y, 1.6 * tall, 0),
        "house": lambda x, y, tall: _house(scene, x, y, 0.7 * tall, max(1 / proportion, 1) ** 0.7),
        "boat": lambda x, y, tall: shore.boat(scene, x, y, tall, 0),
        "rock": lambda x, y, tall: land.crag(scene, x, y, tall, proportion * tall / 2, rock),
        "cloud": lambda x, y, tall: sky.cumulus(scene, x, y, 1.2 * tall, max(horizon, y)),
    }[part.kind]


def _house(scene: SceneBuilder, x: float, y: float, size: float, tall: float) -> None:
    """It is seen from nearer than in a layout, so its middle window becomes a door."""
    first = len(scene.shapes)
    buildings.house(scene, x, y, size, 0, tall)
    for shape in scene.shapes[first:]:
        if shape.paint.pigment == scene.key.pigment and not scene.style.is_print:
            middles = np.mean(shape.polygons, 1)
            across, down = middles[place := np.abs(middles - (middles[:, 0].mean(), y)).sum(1).argmin()]
            shape.polygons[place] = box(across - 0.11 * size, down - 0.11 * size, across + 0.11 * size, y - 0.04 * size)


def _fir(scene: SceneBuilder, x: float, y: float, height: float, haze: float) -> None:
    trees.shadow(scene, x, y, 0.3 * height)
    trees.limb(scene, np.array([(x, y), (x, y - 0.5 * height)]), 0.05 * height, 0.03 * height, haze)
    for up in np.linspace(0.22, 0.95, 9):
        trees.foliage(
            scene, x, y - up * height, 0.3 * (1.03 - up) * height, 0.05 * height, scene.pigment(roles.EVERGREEN), 9
        )


def _fitted(
    scene: SceneBuilder, draw: Callable[..., object], x: float, foot: float, wide: float, tall: float, kind: str
) -> None:
    """Draws a motif, and then scales it about its foot to this size. A bare hull gets room for its sail."""
    first, tall = len(scene.shapes), max(tall, 0.9 * wide) if kind == "boat" else tall
    draw(x, foot, tall)
    shapes = scene.shapes[first:]
    corners = np.concatenate(
        [polygon for shape in shapes[: -1 if kind == "boat" else None] for polygon in shape.polygons]
    )
    (left, top), (right, _) = corners.min(0), corners.max(0)
    down = tall / max(foot - top, 1e-3)
    scale = np.array([np.clip(wide / (right - left), down / STRETCH, down * STRETCH), down])
    shift = (x, foot) - scale * ((left + right) / 2, foot)
    for shape in shapes:
        shape.polygons = [polygon * scale + shift for polygon in shape.polygons]
        shape.span = (*(shape.span[:2] * scale + shift), *(shape.span[2:] * scale + shift * (not shape.round)))
