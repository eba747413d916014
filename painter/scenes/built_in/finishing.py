"""Turns what a built-in layout drew into a scene, in the colors of the artist."""

from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.base.fields import canvas_size
from painter.color.oklab import VIVID, to_rgb
from painter.color.recoloring import transport
from painter.model.scene import Outline, Scene, Thing, new_shapes
from painter.model.strokes import REACH
from painter.scenes.built_in.builder import SceneBuilder, Shape
from painter.scenes.built_in.coloring import TONES, assign_areas, enlivened, shades
from painter.scenes.geometry import grown, lengths
from painter.scenes.supply import ColorSupply
from painter.target.shapes import ShapeStack

THUMBNAIL_PIXELS = 128 * 96
LOOK = ("flow", "angle", "mottle", "mirror", "glow", "over", "key")  # what a drawn shape and a stored one both have
BRUSHES = (0.01, 0.1, 0.5), (0.6, 0.8, 1.15)  # the breadth of a shape, and the size of its brush and its contour
KEY_WIDTH = 0.0016
BLOTCH = 0.11  # the most that mottling changes a color
USUAL_MOVE = 0.6  # of the way toward the amounts in the chain
PURE_MOVE, CALM_MOVE = 0.25, 0.55  # the share of that move made by an accent, and by air and water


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

    def finished(self, supply: ColorSupply, seed: int, move: float | None = None) -> Scene:
        style = self.drawn.style
        usual = USUAL_MOVE * (1 - 0.3 * style.flat) * (1 - style.ruled)
        return self.colored(supply, self._areas(supply, seed), move or usual)

    def colored(self, supply: ColorSupply, areas: Array, move: float) -> Scene:
        """`areas` gives each pigment its color area, and `move` is how far colors go toward the supply's amounts."""
        style, roles = self.drawn.style, [role for role, _ in self.pigments]
        chosen = enlivened(supply.color_areas.color[areas], roles, supply, 1 - 0.6 * style.flat - 0.4 * style.ruled)
        pigments = np.array([role.color or color for role, color in zip(roles, chosen, strict=True)])
        shaded = shades(pigments, supply, 0.7 * (1 - style.flat))
        colors = shaded[self.pigment, np.abs(self.tone[..., None] - TONES).argmin(2)]
        colors += self.haze.clip(0, 1)[..., None] * (shaded[0, len(TONES) // 2] - colors)
        form, owner = self._thumbnail(start=colors[:, 0], end=colors[:, 1])
        shares = np.array([PURE_MOVE if role.pure else CALM_MOVE if role.calm > 0 else 1 for role in roles])
        moved = transport(form, supply.canvas_colors, move, enrich=bool(move))(colors.reshape(-1, 3))
        colors += shares[self.pigment[:, :1, None]] * (moved.reshape(colors.shape) - colors)
        shapes = np.concatenate([each.shapes for each in self.scene.things])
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
        return replace(self.scene, things=tuple(things), lighting=lighting)

    def _areas(self, supply: ColorSupply, seed: int) -> Array:
        """The color area for each pigment, chosen by how much of the picture it covers and what it borders."""
        # From black to white, the thumbnail shows how far each pixel has turned from its shape's first paint.
        form, owner = self._thumbnail(start=0, end=1, glow=0, mirror=0)
        pigment, count = self.pigment[owner, (form[..., 0] > 0.5).astype(int)], len(self.pigments)
        borders = np.zeros((count, count))
        for pigments, owners in ((pigment, owner), (pigment.T, owner.T)):
            edge = (owners[1:] != owners[:-1]) & (pigments[1:] != pigments[:-1])
            np.add.at(borders, (pigments[1:][edge], pigments[:-1][edge]), 1)
        shares = np.bincount(pigment.ravel(), minlength=count) / pigment.size
        return assign_areas(
            self.pigments, shares, (borders + borders.T) / (borders.sum() + 1), supply.color_areas, seed
        )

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
