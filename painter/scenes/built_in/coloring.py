"""Turns what a built-in layout drew into a scene, in the colors of the artist.

A layout draws in pigments, which have a role but no color. Each gets the color area that suits its role, while the
whole keeps to the amounts that the chain drew and neighbors stay distinct.
"""

import zlib
from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.base.fields import canvas_size
from painter.color.oklab import VIVID, squared_distances, to_rgb
from painter.color.recoloring import transport
from painter.model.artist import ColorAreas
from painter.model.scene import SHAPE, Outline, Scene, Thing, new_shapes
from painter.model.strokes import REACH
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, Shape
from painter.scenes.built_in.roles import Pigment, Role
from painter.scenes.geometry import grown, lengths, polar
from painter.scenes.request import ColorSupply, SceneRequest
from painter.target.shapes import ShapeStack

THUMBNAIL_PIXELS = 128 * 96
LOOK = ("flow", "angle", "mottle", "mirror", "glow", "over", "key")  # what a drawn shape and a stored one both have
BRUSHES = (0.01, 0.1, 0.5), (0.6, 0.8, 1.15)  # the breadth of a shape, and the size of its brush and its contour
KEY_WIDTH = 0.0016
BLOTCH = 0.11  # the most that mottling changes a color
USUAL_MOVE = 0.6  # of the way toward the amounts in the chain
PURE_MOVE, CALM_MOVE = 0.25, 0.55  # the share of that move made by an accent, and by air and water

BALANCE = 26.0  # the cost of areas that differ from what the chain drew
BLUR = 5.0  # the cost of neighbors that cannot be told apart
REPEAT = 0.4  # the cost of two pigments that are the same color
CHANCE = 0.25  # how much the seed sways the choice
ABSURD = 3.5  # how much worse than the best a color area may suit a role before balance stops excusing it
ALIKE, DISTINCT = 0.085, 0.13  # in OKLab, with chroma doubled
GRAY, LEAN = 0.07, 0.04  # chromas
TONES = np.linspace(-2, 2, 33)
TYPICAL_VIEW = {  # shares of the canvas, from top to bottom
    roles.CLOUD: 0.05,
    roles.SKY: 0.17,
    roles.HORIZON: 0.13,
    roles.DISTANCE: 0.08,
    roles.LEAVES: 0.14,
    roles.WATER: 0.1,
    roles.MEADOW: 0.14,
    roles.FIELD: 0.12,
    roles.EARTH: 0.07,
}
SKY_ROLES = 3  # the first of those


class Uncolored:
    """A layout's drawing as a scene whose shapes each have two paints, but no colors."""

    def __init__(self, drawn: SceneBuilder) -> None:
        self.drawn = drawn
        paints = [paint for thing in drawn.things for shape in thing.shapes for paint in (shape.paint, shape.to)]
        places = {drawn.air.pigment: 0}
        self.pigment = np.reshape([places.setdefault(paint.pigment, len(places)) for paint in paints], (-1, 2))
        self.tone, self.haze = np.transpose([paint[1:] for paint in paints]).reshape(2, -1, 2)
        self.pigments = list(places)  # the air's is the first
        things = tuple(
            Thing(name, kind, 1 - place / len(drawn.things), (0, 0, 0), seed, *_stored(shapes))
            for place, (name, seed, kind, shapes) in enumerate(drawn.things)
            if shapes
        )
        eddies = np.reshape(drawn.eddies, (-1, 4))
        self.scene = Scene(drawn.width, drawn.seeds.scene, things, eddies, drawn.drift, drawn.focus, crisp=drawn.crisp)
        self.stack = ShapeStack.of(self.scene)

    def finished(self, request: SceneRequest, move: float | None = None) -> Scene:
        """Each pigment's color area is chosen by how much of the picture it covers, and what it borders."""
        # From black to white, the thumbnail shows how far each pixel has turned from its shape's first paint.
        form, owner = self._thumbnail(start=0, end=1, glow=0, mirror=0)
        pigment, count = self.pigment[owner, (form[..., 0] > 0.5).astype(int)], len(self.pigments)
        borders = np.zeros((count, count))
        for pigments, owners in ((pigment, owner), (pigment.T, owner.T)):
            edge = (owners[1:] != owners[:-1]) & (pigments[1:] != pigments[:-1])
            np.add.at(borders, (pigments[1:][edge], pigments[:-1][edge]), 1)
        shares = np.bincount(pigment.ravel(), minlength=count) / pigment.size
        borders = (borders + borders.T) / (borders.sum() + 1)
        areas = _assign_areas(self.pigments, shares, borders, request.supply.color_areas, request.color_seed)
        usual = USUAL_MOVE * (1 - 0.3 * request.style.flat) * (1 - request.style.ruled)
        return self.colored(request.supply, areas, move or usual)

    def colored(self, supply: ColorSupply, areas: Array, move: float) -> Scene:
        """`areas` gives each pigment its color area, and `move` is how far colors go toward the supply's amounts."""
        style, used = self.drawn.style, [role for role, _ in self.pigments]
        chosen = _enlivened(supply.color_areas.color[areas], used, supply, 1 - 0.6 * style.flat - 0.4 * style.ruled)
        pigments = np.array([role.color or color for role, color in zip(used, chosen, strict=True)])
        shaded = _shades(pigments, supply, 0.7 * (1 - style.flat))
        colors = shaded[self.pigment, np.abs(self.tone[..., None] - TONES).argmin(2)]
        colors += self.haze.clip(0, 1)[..., None] * (shaded[0, len(TONES) // 2] - colors)
        form, owner = self._thumbnail(start=colors[:, 0], end=colors[:, 1])
        shares = np.array([PURE_MOVE if role.pure else CALM_MOVE if role.calm > 0 else 1 for role in used])
        moved = transport(form, supply.canvas_colors, move, enrich=bool(move))(colors.reshape(-1, 3))
        colors += shares[self.pigment[:, :1, None]] * (moved.reshape(colors.shape) - colors)
        shapes = np.concatenate([each.table for each in self.scene.things]).view(SHAPE)[:, 0]
        shapes["start"], shapes["end"] = colors.swapaxes(0, 1)
        apart = np.linalg.norm((colors[:, 0] - colors[:, 1]) * VIVID, axis=1)
        shapes["mottle"] *= (1 - 0.92 * style.flat) * np.minimum(BLOTCH * (1 + 1.5 * style.swirl) / (apart + 1e-6), 1)

        thing = self.stack.thing
        seen = np.bincount(owner.ravel(), minlength=len(shapes)) + 1e-3
        sums = np.column_stack([np.bincount(thing, seen * channel) for channel in colors.mean(1).T])
        mains = to_rgb(sums / np.bincount(thing, seen)[:, None]).tolist()
        things = [
            replace(each, table=shapes[thing == place], color=tuple(mains[place]))
            for place, each in enumerate(self.scene.things)
        ]
        lighting = 0.0 if style.is_print else float(supply.canvas_colors[:, 0].std())
        return self.scene.holding(things, lighting=lighting)

    def _thumbnail(self, **columns: Array | float) -> tuple[Array, Array]:
        """With these columns of its shapes replaced; and each pixel's shape."""
        shapes = self.stack.shapes.copy()
        for name, values in columns.items():
            shapes[name] = values
        stack = self.stack._replace(shapes=shapes)
        drawing = stack.shaded(stack.outlined(*canvas_size(self.scene.aspect, THUMBNAIL_PIXELS)))
        return drawing.color, drawing.owner.clip(0)


def _stored(shapes: list[Shape]) -> tuple[Outline, Array]:
    """One thing's shapes, as a scene holds them."""
    table = new_shapes(len(shapes), **{name: [getattr(shape, name) for shape in shapes] for name in LOOK})
    table["polygons"], table["fill"], weights = np.transpose([(len(s.sizes), s.round, s.line) for s in shapes])
    start, end = np.stack([shape.span for shape in shapes], 1)
    (table["x"], table["y"]), (table["dx"], table["dy"]) = start.T, (end - start).T
    corners = np.concatenate([shape.corners for shape in shapes])
    sizes = np.array([size for shape in shapes for size in shape.sizes], int)
    starts, owner = np.append(0, sizes.cumsum()), np.arange(len(shapes)).repeat(table["polygons"].astype(int))
    breadths = lengths(end - start)  # ground runs on behind what is nearer, so its shading tells how much of it shows
    extents = np.maximum.reduceat(corners, starts[:-1]) - np.minimum.reduceat(corners, starts[:-1])
    np.minimum.at(breadths, owner, extents.min(1))
    table["brush"] = np.interp(breadths, *BRUSHES)
    if weights.any():
        corners = grown(corners, starts, KEY_WIDTH * (weights * table["brush"])[owner].repeat(sizes))
    return Outline(corners.clip(-REACH, REACH), sizes), table


def _assign_areas(pigments: list[Pigment], areas: Array, borders: Array, color_areas: ColorAreas, seed: int) -> Array:
    """The color area that paints each pigment. `borders` holds the share of all edges between each two pigments.

    The sky's colors are chosen for a typical view and not for this one, so that a color seed keeps its time of day.
    """
    typical = [(role, 0) for role in TYPICAL_VIEW]
    touching = np.eye(len(typical), k=1) * 0.05
    usual = _balanced(typical, np.array([*TYPICAL_VIEW.values()]), touching + touching.T, color_areas, seed, {})
    hour = dict(zip(typical[:SKY_ROLES], usual, strict=False))
    return _balanced(pigments, areas, borders, color_areas, seed, hour)


def _balanced(
    pigments: list[Pigment], areas: Array, borders: Array, color_areas: ColorAreas, seed: int, fixed: dict[Pigment, int]
) -> Array:
    gaps = squared_distances(color_areas.color * VIVID, color_areas.color * VIVID)
    alike = np.exp(-gaps / ALIKE**2, dtype=float)
    blurred = np.maximum(1 - np.sqrt(gaps) / DISTINCT, 0)
    fit = np.array(
        [_fit(role, color_areas) + _random_bias(role, variety, seed, len(gaps)) for role, variety in pigments]
    )
    stake = 0.14 + areas
    available = alike @ (color_areas.area / max(color_areas.area.sum(), 1e-9))
    chosen = np.array([fixed.get(pigment, best) for pigment, best in zip(pigments, fit.argmax(1), strict=True)])
    free = [place for place in np.argsort(-areas, kind="stable") if pigments[place] not in fixed]
    for _ in range(4):
        for pigment in free:
            others = np.arange(len(pigments)) != pigment
            theirs = chosen[others]
            surplus = alike[:, theirs] @ areas[others] - available
            cost = BALANCE * areas[pigment] * surplus + BLUR * blurred[:, theirs] @ borders[pigment, others]
            cost += REPEAT * stake[pigment] * np.minimum(alike[:, theirs].sum(1), 2)
            cost += np.maximum(fit[pigment].max() - fit[pigment] - ABSURD, 0) * stake[pigment] * 3
            chosen[pigment] = (cost - stake[pigment] * fit[pigment]).argmin()
    return chosen


def _random_bias(role: Role, variety: int, seed: int, count: int) -> Array:
    """For each color area. It depends on the pigment and the seed alone, so a new composition keeps its colors."""
    return CHANCE * np.random.default_rng([seed, zlib.crc32(f"{role} {variety}".encode())]).gumbel(size=count)


def _fit(role: Role, color_areas: ColorAreas) -> Array:
    lightness, a, b = color_areas.color.T.astype(float)
    chroma = np.hypot(a, b)
    fit = role.light * _standard(lightness, 0.03) + role.vivid * _standard(chroma, 0.01)
    fit += role.hued * np.tanh(chroma / 0.035) * np.maximum(2.6 * np.cos(np.arctan2(b, a) - role.hue) - 1.0, -1.5)
    fit += role.common * 0.35 * np.log(color_areas.area + 0.004, dtype=float)
    fit -= role.calm * _standard(color_areas.texture, 0.003)
    fit -= role.airy * np.tanh(np.maximum(b - 0.005, 0) / 0.03) * np.clip((0.85 - lightness) / 0.2 - a / 0.06, 0, 1.5)
    return fit if role.height is None else fit - np.square((color_areas.height - role.height) / 0.33)


def _standard(values: Array, floor: float) -> Array:
    return (values - values.mean()) / (values.std() + floor)


def _enlivened(colors: Array, used: list[Role], supply: ColorSupply, amount: float) -> Array:
    """Shifts a dull or black color toward the hue of its role, such as sky or leaves, if the artist uses color."""
    amount *= min(lengths(supply.canvas_colors[:, 1:]).mean() / 0.03, 1)
    hue, hued = np.array([(role.hue, min(role.hued, 1)) for role in used]).T
    lean = amount * hued * np.maximum(1 - lengths(colors[:, 1:]) / GRAY, 0)
    lift = np.clip(np.array([role.darkest for role in used]) - colors[:, 0], 0, 0.12) / 2
    return colors + np.column_stack([amount * lift, polar(LEAN * lean, hue)])


def _shades(colors: Array, supply: ColorSupply, modeled: float) -> Array:
    """Each color at each of `TONES`: lighter and darker the way that this artist's colors go."""
    canvas_colors = supply.canvas_colors
    darkest, lightest = np.quantile(np.append(supply.color_areas.color[:, 0], canvas_colors[:, 0]), (0, 1))
    step = np.clip(0.85 * canvas_colors[:, 0].std(), 0.085, 0.15)
    # Light needs room above a color, so the lightest ones take their shadows deeper instead.
    crowded = np.clip((colors[:, :1] + 0.8 * step - lightest) / step, 0, 0.8) * modeled
    lightness = np.clip(colors[:, :1] + (TONES - crowded) * step, darkest - 0.02, lightest + 0.04)
    hue_gap = squared_distances(colors[:, 1:], canvas_colors[:, 1:])[:, None]
    pull = np.exp(-np.square((lightness[..., None] - canvas_colors[:, 0]) / 0.06) - hue_gap / 0.04**2, dtype=float)
    hue = (pull @ canvas_colors[:, 1:] + 0.5 * colors[:, None, 1:]) / (pull.sum(2, keepdims=True) + 0.5)
    hue = colors[:, None, 1:] + np.minimum(np.abs(TONES), 0.7)[:, None] * (hue - colors[:, None, 1:])
    return np.concatenate([lightness[..., None], hue], axis=2).astype(np.float32)
