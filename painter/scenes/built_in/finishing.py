"""Turns what a built-in layout drew into a scene, in the colors of the artist."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from painter.base.arrays import Array
from painter.base.fields import canvas_size
from painter.color.oklab import VIVID, to_rgb
from painter.color.recoloring import transport
from painter.model.scene import EVERYTHING, Fill, Outline, Scene, Thing, new_shapes
from painter.model.strokes import REACH
from painter.scenes.built_in.builder import SceneBuilder
from painter.scenes.built_in.coloring import TONES, assign_areas, enlivened, shades
from painter.scenes.geometry import grown
from painter.scenes.request import SceneRequest
from painter.scenes.supply import ColorSupply
from painter.target.shapes import ShapeStack

SKETCH_PIXELS = 128 * 96
KEY_WIDTH = 0.0016
BLOTCH = 0.11  # the most that mottling changes a color
USUAL_MOVE = 0.6  # of the way toward the amounts in the chain
PURE_MOVE, CALM_MOVE = 0.25, 0.55  # the share of that move made by an accent, and by air and water


class Uncolored:
    """A layout's drawing as arrays. Each shape has two paints: a pigment, a tone and a haze."""

    def __init__(self, drawn: SceneBuilder) -> None:
        self.drawn = drawn
        self.paints = np.array([(*shape.paint, *shape.to) for shape in drawn.shapes]).reshape(-1, 2, 3)
        self.pigment = self.paints[:, 0, 0].astype(int)
        self.pure = np.array([role.pure for role in drawn.roles])[self.pigment]
        self.calm = np.array([role.calm > 0 for role in drawn.roles])[self.pigment]
        self.shapes = self._shapes()
        self.scene = self._scene()
        self.stack = ShapeStack.of(self.scene)

    def _shapes(self) -> Array:
        drawn = self.drawn
        columns = [
            (len(s.polygons), s.round, *s.span, s.mottle, s.mirror, s.glow, s.over, s.flow, s.angle, s.size, s.key)
            for s in drawn.shapes
        ]
        names = "polygons fill x y dx dy mottle mirror glow over flow angle brush key".split()  # noqa: SIM905
        shapes = new_shapes(len(columns), **dict(zip(names, np.array(columns).T, strict=True)))
        for place, reach in (("x", "dx"), ("y", "dy")):
            shapes[reach] -= shapes[place] * (shapes["fill"] == Fill.LINEAR)
        return shapes

    def _scene(self) -> Scene:
        drawn, counts = self.drawn, self.shapes["polygons"].astype(int)
        polygons = [polygon for shape in drawn.shapes for polygon in shape.polygons]
        sizes, corners = np.array([*map(len, polygons)]), np.concatenate(polygons, dtype=np.float32)
        weights = np.array([shape.line for shape in drawn.shapes]).repeat(counts)
        if weights.any():
            lined = weights > 0
            rows, widths = lined.repeat(sizes), _line_widths(weights[lined], sizes[lined])
            corners[rows] = grown(corners[rows], np.append(0, sizes[lined].cumsum()), widths)
        corners = corners.clip(-REACH, REACH)
        firsts, starts = np.append(0, counts.cumsum()), np.append(0, sizes.cumsum())
        things = []
        ends = pairwise([*(begun.first for begun in drawn.things), len(counts)])
        for begun, (first, last) in zip(drawn.things, ends, strict=True):
            if first < last:
                name, seed = (begun.id, begun.seed) if begun.id else drawn.seeds.next(begun.kind)
                own = self.shapes[first:last]
                own["over"] = np.where(own["over"] < max(first, 1), EVERYTHING, own["over"] - first)
                outline = Outline(
                    corners[starts[firsts[first]] : starts[firsts[last]]], sizes[firsts[first] : firsts[last]]
                )
                things.append(Thing(name, begun.kind, 1 - first / len(counts), (0, 0, 0), seed, outline, own))
        return Scene(
            drawn.width,
            drawn.seeds.scene,
            tuple(things),
            eddies=np.reshape(drawn.eddies, (-1, 4)),
            drift=drawn.drift,
            focus=tuple(map(float, drawn.focus or ())),
            crisp=drawn.crisp,
        )

    def sketch(self, colors: Array, plain: bool = False) -> tuple[Array, Array]:
        """A thumbnail in these colors, two for each shape, and each pixel's shape. A plain one has no glows."""
        shapes = self.stack.shapes.copy()
        shapes["start"], shapes["end"] = colors[:, 0], colors[:, 1]
        if plain:
            shapes["glow"] = shapes["mirror"] = 0
        stack = self.stack._replace(shapes=shapes)
        drawing = stack.shaded(stack.outlined(*canvas_size(self.scene.aspect, SKETCH_PIXELS)))
        return drawing.color, drawing.owner.clip(0)


def finished(drawn: SceneBuilder, request: SceneRequest) -> Scene:
    uncolored, style = Uncolored(drawn), drawn.style
    areas = assigned(uncolored, request.supply, request.color_seed)
    return colored(uncolored, request.supply, areas, USUAL_MOVE * (1 - 0.3 * style.flat) * (1 - style.ruled))


def assigned(uncolored: Uncolored, supply: ColorSupply, seed: int) -> Array:
    """The color area that paints each pigment, chosen by how much of the picture it covers and what it borders."""
    turn = np.zeros((len(uncolored.shapes), 2, 3), np.float32)
    turn[:, 1] = 1  # so the sketch shows how far each pixel has turned from its shape's first paint to its second
    form, owner = uncolored.sketch(turn, plain=True)
    pigment = uncolored.paints[owner, (form[..., 0] > 0.5).astype(int), 0].astype(int)
    count = len(uncolored.drawn.roles)
    borders = np.zeros(count * count)
    for first, second in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        edge = (owner[first] != owner[second]) & (pigment[first] != pigment[second])
        borders += np.bincount(pigment[first][edge] * count + pigment[second][edge], minlength=count * count)
    borders = borders.reshape(count, count) / (borders.sum() + 1)
    shares = np.bincount(pigment.ravel(), minlength=count) / pigment.size
    return assign_areas(uncolored.drawn.pigments, shares, borders + borders.T, supply.color_areas, seed)


def colored(uncolored: Uncolored, supply: ColorSupply, areas: Array, move: float) -> Scene:
    """`areas` gives each pigment its color area, and `move` is how far the colors go toward the supply's amounts."""
    drawn, style, shapes = uncolored.drawn, uncolored.drawn.style, uncolored.shapes.copy()
    liveliness = 1 - 0.6 * style.flat - 0.4 * style.ruled
    pigments = enlivened(supply.color_areas.color[areas], drawn.roles, supply, liveliness)
    pigments = np.array([role.color or pigment for role, pigment in zip(drawn.roles, pigments, strict=True)])
    colors = _paint_colors(uncolored, shades(pigments, supply, 0.7 * (1 - style.flat)))
    form, owner = uncolored.sketch(colors)
    share = np.select([uncolored.pure, uncolored.calm], [PURE_MOVE, CALM_MOVE], 1)[:, None, None]
    moved = transport(form, supply.canvas_colors, move, enrich=bool(move))(colors.reshape(-1, 3))
    colors += share * (moved.reshape(colors.shape) - colors)
    shapes["start"], shapes["end"] = colors[:, 0], colors[:, 1]
    apart = np.linalg.norm((colors[:, 0] - colors[:, 1]) * VIVID, axis=1)
    shapes["mottle"] *= (1 - 0.92 * style.flat) * np.minimum(BLOTCH * (1 + 1.5 * style.swirl) / (apart + 1e-6), 1)

    thing = uncolored.stack.thing
    seen = np.bincount(owner.ravel(), minlength=len(shapes)) + 1e-3
    sums = np.column_stack([np.bincount(thing, seen * channel) for channel in colors.mean(1).T])
    mains = to_rgb(sums / np.bincount(thing, seen)[:, None]).tolist()
    tables = np.split(shapes, np.flatnonzero(np.diff(thing)) + 1)
    things = zip(uncolored.scene.things, tables, mains, strict=True)
    return replace(
        uncolored.scene,
        things=tuple(replace(each, table=table, color=tuple(main)) for each, table, main in things),
        lighting=0.0 if style.is_print else float(supply.canvas_colors[:, 0].std()),
    )


def _paint_colors(uncolored: Uncolored, shaded: Array) -> Array:
    pigment, tone, haze = np.moveaxis(uncolored.paints, 2, 0)
    place = np.interp(tone, TONES, np.arange(len(TONES)))
    lower = np.minimum(place.astype(int), len(TONES) - 2)
    dark, light = (shaded[pigment.astype(int), step] for step in (lower, lower + 1))
    colors = dark + (place - lower)[..., None] * (light - dark)
    air = shaded[uncolored.drawn.air.pigment, len(TONES) // 2]
    return (colors + haze.clip(0, 1)[..., None] * (air - colors)).astype(np.float32)


def _line_widths(weights: Array, sizes: Array) -> Array:
    """At each corner. A cut line swells a little, and narrows again."""
    swells = 5 + np.arange(len(sizes)) * 3.7 % 9
    return KEY_WIDTH * weights.repeat(sizes) * (1 + 0.25 * np.sin(np.cumsum((swells / sizes).repeat(sizes))))
