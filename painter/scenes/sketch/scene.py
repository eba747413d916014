"""Makes a scene of a sketch. Scenery follows its lines, and each object is a built-in motif, fitted to its blob."""

from dataclasses import replace
from functools import partial

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import require
from painter.base.fields import contours, depth_in, fitted
from painter.color.names import rgb_of
from painter.color.oklab import to_lab
from painter.model.edit import Edit
from painter.model.kinds import FLOATING, STANDING
from painter.model.scene import MARGIN, Scene
from painter.model.sketch import BRUSHES, SCENERY, Blob, Sketch
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import Motif, SceneBuilder
from painter.scenes.built_in.coloring import Uncolored
from painter.scenes.built_in.layout import NIGHT
from painter.scenes.built_in.motifs import buildings, land, plants, sky, waves
from painter.scenes.geometry import arc, points, roughened, smoothed
from painter.scenes.request import SceneRequest
from painter.scenes.sketch.parts import PIXELS, Part, mask_of, parts_of
from painter.scenes.things import depth_before, next_id, scenery_of, settled, thing_map

UPPER = {  # the roles that take a thing's upper color
    "sky": [roles.SKY],
    "mountain": [roles.DISTANCE, roles.ROCK],
    "hills": [roles.MEADOW],
    "field": [roles.MEADOW],
    "water": [roles.WATER],
    "road": [roles.ROAD],
    "sun": [roles.SUN],
    "cloud": [],
    "tree": [roles.LEAVES, roles.EVERGREEN, roles.BLOSSOM],
    "bush": [roles.LEAVES],
    "flowers": [roles.BLOSSOM],
    "house": [roles.ROOF, roles.ROCK],
    "boat": [roles.SNOW],
    "rock": [roles.ROCK],
}
LOWER = {  # those that take its lower one, and how much lighter that is
    "sky": ([roles.HORIZON], 0.1),
    "hills": ([roles.FIELD, roles.EARTH], 0.07),
    "field": ([roles.FIELD, roles.EARTH], 0.07),
    "cloud": ([roles.CLOUD], 0.15),
    "house": ([roles.WALL], 0.24),
    "boat": ([roles.BARK, roles.ROOF], -0.35),
}
UNDRAWN = {roles.LEAVES: BRUSHES["tree"][0], roles.BARK: "#5a3c26"}  # the colors of hedges and trunks
MOTIFS: dict[str, tuple[Motif, float, float]] = {  # its height at scale 1, and its most width for that; or it is a row
    "tree": (plants.oak, 1.0, 1.1),
    "bush": (plants.bush, 0.45, 2.0),
    "flowers": (plants.bed, 0.3, 2.0),
    "house": (buildings.house, 0.36, 2.2),
    "boat": (waves.boat, 0.6, 3.5),
    "rock": (land.crag, 1.0, 1.9),
    "cloud": (sky.cumulus, 0.8, 4.0),
}
PALER, WARMER = 0.45, 0.015  # a second color that was not drawn has this share of the first's chroma, and more yellow
SUN = 0.06  # its largest radius
STRETCH = 1.5  # the most that a motif is widened or narrowed
OWN_COLORS, DRAWN_MOVE = 0.5, 0.25  # colors that the user chose move only a little toward the artist's
HEIGHTS = {"mountain": 1.0, "hills": 0.3}  # and the slope at which each runs on beyond the ends of a stroke
FLARE = 0.3, 1.5  # how much wider than it was drawn a road or a stream is, at its far end and at its near one
USUAL_PEAK, USUAL_PATCH = points([-0.25, 0, 0.25], [0, -0.3, 0]), arc(0, -0.06, 0.22, 0.06)  # about their base
POINTED, TRUNK = 0.55, 0.4  # a conifer's bulk lies this far down its crown; a trunk is this much narrower


def scene_of_sketch(sketch: Sketch, request: SceneRequest) -> Scene:
    return _scene_of(parts_of(sketch, request.aspect), request)


def drawn_into(scene: Scene, edit: Edit, request: SceneRequest) -> Scene:
    """With one more thing, which is drawn as its stroke would be in a sketch of its own."""
    kind = edit.thing
    require(kind != "sky", "a painting has only one sky; recolor or reroll it instead")
    usual = USUAL_PEAK if kind in HEIGHTS else USUAL_PATCH
    line = edit.line or tuple((edit.shift + usual * edit.scale).clip(0, 1).ravel())
    blob = Blob(BRUSHES[kind][0], line, edit.radius, filled=not edit.line or line[:2] == line[-2:])
    mask = mask_of(blob, fitted(scene.aspect, PIXELS))
    if kind in HEIGHTS:
        mask = np.arange(len(mask))[:, None] >= Part(mask).flanks(HEIGHTS[kind])
    drawn = _scene_of([Part(np.ones_like(mask), "sky"), Part(mask, kind, BRUSHES[kind])], request).things[-1]
    require(drawn.kind == kind, f"that stroke is too small for a {kind}")
    thing, scenery = replace(drawn, id=next_id(scene, kind), depth=scene.things[-1].depth - 1), scenery_of(scene)
    shown, corners = thing_map(scenery), np.reshape(line, (-1, 2))
    depths = np.array([each.depth for each in scenery.things])[shown]
    x, y = (corners * np.subtract(shown.shape[::-1], 1)).astype(int).T
    limit = depths[y.min(), x[y.argmin()]] if kind in HEIGHTS else depths[y, x].min()
    behind = [each for each in scene.things if each.depth >= limit or each.kind in FLOATING]
    depth = min(depth_before(scene, behind[-1]), settled(thing, scene).depth if kind in STANDING else np.inf)
    if kind in HEIGHTS and depths[-1, x[y.argmin()]] >= limit:  # no nearer ground hides its foot, so it ends as drawn
        cut = thing.outline.corners.clip(None, (np.inf, corners[:, 1].max()))
        thing = replace(thing, outline=replace(thing.outline, corners=cut))
    return scene.holding([*scene.things, replace(thing, depth=depth)])


def _scene_of(parts: list[Part], request: SceneRequest) -> Scene:
    night = bool(parts[0].colors) and to_lab(rgb_of(parts[0].colors[0]))[0] < NIGHT
    scene, rows = SceneBuilder(request.aspect, request.style, request.thing_seeds(), night), len(parts[0].mask)
    horizon = min((part.ridge.mean() / rows for part in parts if part.kind in ("field", "water", "hills")), default=0.8)
    for part in parts:
        if part.kind == "sun":
            scene.light = 1 if (part.box.left + part.box.wide / 2) / rows > scene.width / 2 else -1
    ground = next((part for part in parts[1:] if part.kind in SCENERY), None)
    for part in parts:
        scene.in_motif = False
        if part is ground and part.kind not in HEIGHTS and part.box.wide == part.mask.shape[1]:
            land.far_hills(scene, part.ridge.max() / rows, 0.06)
        scene.begin(part.kind)
        scene.in_motif = True
        if part.kind == "sky":
            sky.sky(scene, max(horizon, 0.1), 0, 0.7 * all(other.kind not in FLOATING for other in parts))
        elif part.kind in SCENERY:
            _scenery(scene, part, horizon)
        else:
            _object(scene, part, horizon)
        _color(scene, part)
    colored = any(part.colors for part in parts)
    finished = Uncolored(scene).finished(request, DRAWN_MOVE if colored else None)
    return replace(finished, own_colors=OWN_COLORS * colored)


def _color(scene: SceneBuilder, part: Part) -> None:
    """Gives the last thing the colors that its part was drawn in, or else those that such things have."""
    lower, lighter = LOWER.get(part.kind, ([], 0))
    codes = part.colors or BRUSHES[part.kind]
    first, last = to_lab(rgb_of(codes[0])), to_lab(rgb_of(codes[-1]))
    if len(set(codes)) == 1:  # ground turns toward straw
        last = first * (1, PALER, PALER) + (lighter, 0, WARMER * (3 if roles.FIELD in lower else 1))
    colors = {role: to_lab(rgb_of(code)) for role, code in UNDRAWN.items()}
    colors |= dict.fromkeys(UPPER[part.kind], first) | dict.fromkeys(lower, last)
    given = {role: role._replace(color=tuple(color.tolist())) for role, color in colors.items()}

    def colored(paint: roles.Paint) -> roles.Paint:
        role, variety = paint.pigment
        return given.get(role, role)(paint.tone, paint.haze, variety)

    scene.air = colored(scene.air)
    for shape in scene.shapes:
        shape.paint, shape.to = colored(shape.paint), colored(shape.to)


def _outline(mask: Array) -> list[Array]:
    """Smoothed, and run on past the edges of the canvas."""
    reach = round(MARGIN * len(mask)) + 4
    return [
        (smoothed(ring, 7)[::2] - reach) / len(mask) for ring in contours(np.pad(mask, reach, "edge")) if len(ring) > 9
    ]


def _in_perspective(part: Part) -> Array:
    rows, columns = np.indices(part.mask.shape)
    widths = part.mask.sum(1, keepdims=True)
    middles = (part.mask * columns).sum(1, keepdims=True) / widths.clip(1)
    return 2 * abs(columns - middles) < widths * np.interp(rows, (part.box.top, part.foot), FLARE)


def _scenery(scene: SceneBuilder, part: Part, horizon: float) -> None:
    rows = len(part.mask)
    left, top, wide, tall = np.divide(part.box, rows)
    shape, foot = _outline(part.mask), top + tall
    if part.kind in ("road", "water") and tall > 0.6 * wide and wide < 0.6 * scene.width:  # it winds toward us
        shape = [roughened(scene.rng, ring, 0.006) for ring in _outline(_in_perspective(part))]
    drawn = part.ridge.take((scene.across() * rows).astype(int), mode="clip") / rows
    ridge = scene.swell(drawn, 0.013 * (part.kind == "mountain"), 0.25, 4)
    spans = wide > 0.99 * scene.width and foot > 0.99
    if part.kind == "mountain" and foot > 0.99:
        land.mountain_range(scene, ridge, max(horizon, top + 0.3))
    elif part.kind == "mountain":
        land.crag(scene, left + wide / 2, foot, tall, girth=wide / tall / 2)
    elif part.kind == "water":
        waves.sea(scene, top, 0.4, 14 * spans, shape)
    elif part.kind == "road":
        scene.fill(shape, roles.ROAD(0.4, 0.2), roles.ROAD(-0.25), mottle=0.35)
        scene.dapple(12, (top, foot), (0.2, 0.016), roles.ROAD(-0.8))
    elif spans:
        land.fields(scene, ridge)
    else:
        scene.fill(shape, roles.FIELD(0.3, 0.35 * (1 - top)), roles.MEADOW(-0.5), mottle=0.35)
        scene.dapple(10, (top, foot), (0.2, 0.03), roles.FIELD())


def _object(scene: SceneBuilder, part: Part, horizon: float) -> None:
    rows = len(part.mask)
    left, top, wide, tall = np.divide(part.box, rows)
    if part.kind == "sun":  # its rays are left out
        depth = depth_in(part.mask)
        y, x = np.argwhere(depth >= 0.8 * depth.max()).mean(0) / rows
        sky.sun_at(scene, x, y, min(depth.max() / rows, wide / 2, SUN))
        return
    foot = max(top + tall, (horizon + 0.03) * (part.kind == "tree"))
    tall, (motif, height, widest) = foot - top, MOTIFS[part.kind]
    count = int(np.ceil(wide / tall / widest))
    wide /= count
    if part.kind == "tree":
        motif = _tree(scene, part, slender=wide < 0.35 * tall)
    elif part.kind == "house":
        motif = partial(motif, tall=max(tall / wide, 1) ** 0.7)
    elif part.kind == "boat":  # a bare hull gets room for its sail
        tall = max(tall, 0.9 * wide)
    for x in left + wide * (np.arange(count) + 0.5):
        first, size = len(scene.shapes), tall * (1 if count == 1 else scene.between(0.75, 1))
        motif(scene, 0, 0, size / height)
        _fit(scene, first, x, foot, wide, size)
        if part.kind == "house":  # or it would look pasted on
            plants.bush(scene, x + 0.28 * scene.light * wide, foot - 0.02 * tall, 0.45 * min(tall, wide))
            plants.tree_line(scene, points(x + wide * np.array([-0.5, 0.5]), foot - 0.04 * tall), 0.14 * tall, 0, 0.8)


def _tree(scene: SceneBuilder, part: Part, slender: bool) -> Motif:
    widths = np.trim_zeros(part.mask.sum(1))
    crown = widths[: np.flatnonzero(widths >= TRUNK * widths.max())[-1] + 1]
    if np.average(np.linspace(0, 1, len(crown)), weights=crown**2) > POINTED:
        return plants.cypress if slender else plants.fir
    return plants.poplar if slender else plants.pine if scene.is_print else plants.oak


def _fit(scene: SceneBuilder, first: int, x: float, foot: float, wide: float, tall: float) -> None:
    """Scales the shapes from `first` on, which stand on (0, 0), to this size and place."""
    corners = np.concatenate([shape.corners for shape in scene.shapes[first:]])
    (left, top), (right, _) = corners.min(0), corners.max(0)
    down = tall / -top
    across = np.clip(wide / (right - left), down / STRETCH, down * STRETCH)
    scene.move(first, (x - across * (left + right) / 2, foot), points(across, down))
