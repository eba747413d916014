"""From a scene to a study, in the colors and marks of a stock."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import angle_of, blur, fitted, noise, resized, slopes, structure
from painter.compose import drafting
from painter.compose.casting import TONES, cast, shades
from painter.compose.harmony import Harmony
from painter.compose.manner import Manner
from painter.compose.scene import Scene
from painter.compose.stock import Stock
from painter.compose.study import Study
from painter.model.passages import SWATCH, WORKING_PIXELS, Passages
from painter.model.strokes import REACH, Regions

SKETCH_PIXELS = 128 * 96
MARK_GAIN = 1.35  # strokes average the marks that they cover, so the study overstates them
HARMONY = 0.7
EDGE_PULL = 0.012  # the change per pixel at which an edge turns the brush as much as the layout does


@dataclass(frozen=True, eq=False)
class Plan:
    """A scene as arrays."""

    regions: Regions
    region: Array  # of each part
    firsts: Array
    table: Array
    paints: Array  # (parts, 2, 3): pigment, tone and haze

    @classmethod
    def of(cls, scene: Scene) -> "Plan":
        parts = scene.parts
        polygons = [polygon for part in parts for polygon in part.polygons]
        counts = [len(part.polygons) for part in parts]
        own = np.array([bool(part.polygons) and not part.key for part in parts])
        region = np.where(own, np.cumsum(own), 0).astype(np.int16)
        starts = np.cumsum([0, *map(len, polygons)])
        regions = Regions(np.concatenate(polygons).clip(-REACH, REACH), starts, region.repeat(counts))
        table = np.array(
            [
                (*p.span, p.round, p.flow, p.angle, p.mottle + (p.glow > 0) * 0.3, p.mirror, p.glow, p.over)
                for p in parts
            ],
            np.float32,
        )
        straight = table[:, drafting.ROUND] == 0
        table[straight, drafting.DX : drafting.DY + 1] -= table[straight, : drafting.Y + 1]
        table[:, drafting.MOTTLE] *= 1 - 0.92 * scene.manner.flat
        paints = np.array([(part.paint, part.to) for part in parts])
        return cls(regions, region, np.cumsum([0, *counts]), table, paints)

    def drawn(self, colors: Array, fields: Array) -> tuple[Array, Array, Array]:
        """The form, each pixel's part, and the table in pixels."""
        height, width = fields.shape[1:]
        table = self.table.copy()
        table[:, : drafting.DY + 1] *= height
        form, owner = np.zeros((height, width, 3), np.float32), np.zeros((height, width), np.int32)
        corners = self.regions.points * np.float32(height)
        drafting.draft(corners, self.regions.starts, self.firsts, table, colors, fields, form, owner)
        return form, owner, table


def canvas_size(aspect: float, pixels: int = WORKING_PIXELS) -> tuple[int, int]:
    height = fitted(aspect, pixels)[1]
    return int(np.ceil(height * aspect - 1e-6)), height


def stage(scene: Scene, stock: Stock, rng: Generator, chosen: Array | None = None) -> Study:
    """`chosen` gives each pigment its passage, where the caller has colors of its own in mind."""
    plan, manner = Plan.of(scene), scene.manner
    chosen = _cast(scene, plan, stock.passages, rng) if chosen is None else chosen
    colors = _colors(scene, plan, shades(stock.passages.color[chosen], stock))
    width, height = canvas_size(scene.width)
    stream, bands = _current(scene, width, height)
    mottle = 0.75 * noise(scene.rng, width, height, 70, 34) + 0.6 * noise(scene.rng, width, height, 20, 12)
    fields = np.stack([mottle, noise(scene.rng, width, height, 36, 3) * np.float32(1 - 0.8 * manner.flat), bands])
    form, owner, table = plan.drawn(colors, fields)

    angle = along_edges(drafting.directions(table, owner, stream), form)
    passage = chosen[plan.paints[:, 0, 0].astype(int)].astype(np.int16)
    haze = plan.paints[:, :, 2].mean(1).clip(0, 1)
    gain = (1 - 0.6 * haze).astype(np.float32)
    color = marked(form, angle, passage[owner], gain[owner], stock.passages, manner, rng)
    harmony = Harmony.between(color, stock.atoms, HARMONY * (1 - manner.flat))
    color = harmony(color)

    calm = np.clip(((manner.hand.texture + 1e-3) / (stock.passages.texture[passage] + 1e-3)) ** 0.35, 0.85, 1.5)
    size = np.array([part.size for part in scene.parts]) * calm
    label = plan.region[owner]
    washes = np.zeros((plan.region.max() + 1, 3), np.float32)
    shapes = np.diff(plan.firsts) > 0
    washes[plan.region[shapes]] = harmony(colors[shapes].mean(1)[None])[0]
    return Study(color, form, angle, size.astype(np.float32)[owner], label, plan.regions, _means(color, label, washes))


def marked(
    form: Array, angle: Array, passage: Array, gain: Array, passages: Passages, manner: Manner, rng: Generator
) -> Array:
    cells = (form.shape[0] // drafting.CELL + 2, form.shape[1] // drafting.CELL + 2)
    offsets = np.dstack([*rng.uniform(0.3 * SWATCH, 0.7 * SWATCH, (2, *cells)), rng.choice([-1, 1], cells)])
    gain = gain * np.float32(MARK_GAIN * (1 - 0.9 * manner.flat))
    return drafting.mark(form, angle, passage, gain, passages.swatch, offsets.astype(np.float32))


def along_edges(angle: Array, form: Array) -> Array:
    """The brush keeps its direction in the open, and follows an edge when it is near one."""
    edges = structure(form, 1.6)
    pull = np.float32(EDGE_PULL**2)
    edges[..., 0] += pull * np.cos(2 * angle)
    edges[..., 1] += pull * np.sin(2 * angle)
    return angle_of(edges)


def _cast(scene: Scene, plan: Plan, passages: Passages, rng: Generator) -> Array:
    # A sketch whose only color is how far each pixel has turned from its part's first paint to its second.
    turn = np.zeros((len(plan.table), 2, 3), np.float32)
    turn[:, 1] = 1
    shapes_only = plan.table.copy()
    shapes_only[:, [drafting.GLOW, drafting.MIRROR]] = 0
    sketch = Plan(plan.regions, plan.region, plan.firsts, shapes_only, plan.paints)
    form, owner, _ = sketch.drawn(turn, np.zeros((3, *canvas_size(scene.width, SKETCH_PIXELS)[::-1]), np.float32))
    pigment = plan.paints[owner, (form[..., 0] > 0.5).astype(int), 0].astype(int)
    count = len(scene.roles)
    borders = np.zeros(count * count)
    for first, second in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        edge = (owner[first] != owner[second]) & (pigment[first] != pigment[second])
        borders += np.bincount(pigment[first][edge] * count + pigment[second][edge], minlength=count * count)
    borders = borders.reshape(count, count) / (borders.sum() + 1)
    areas = np.bincount(pigment.ravel(), minlength=count) / pigment.size
    return cast(scene.roles, areas, borders + borders.T, passages, rng)


def _colors(scene: Scene, plan: Plan, shaded: Array) -> Array:
    pigment, tone, haze = np.moveaxis(plan.paints, 2, 0)
    place = np.interp(tone, TONES, np.arange(len(TONES)))
    lower = np.minimum(place.astype(int), len(TONES) - 2)
    dark, light = (shaded[pigment.astype(int), step] for step in (lower, lower + 1))
    colors = dark + (place - lower)[..., None] * (light - dark)
    air = shaded[scene.air.pigment, len(TONES) // 2]
    return (colors + haze.clip(0, 1)[..., None] * (air - colors)).astype(np.float32)


def _current(scene: Scene, width: int, height: int) -> tuple[Array, Array]:
    """The direction of the scene's current, and bands of light and dark that run with it."""
    small = width // 2 + 2, height // 2 + 2
    y, x = np.mgrid[: small[1], : small[0]].astype(np.float32) / small[1]
    level = scene.current(x, y) + (0.006 + 0.012 * scene.manner.swirl) * noise(scene.rng, *small, 60, 45)
    level = resized(blur(level.astype(np.float32), 1.5), width, height)
    across, down = slopes(level)
    bands = 0.9 * np.sin(level * np.float32(75)) + 0.7 * np.sin(level * np.float32(31))
    share = np.float32(max(scene.manner.swirl, bool(scene.eddies) * 0.7, 0.25))
    return np.arctan2(-across, down), share * bands + (1 - 0.6 * share) * noise(scene.rng, width, height, 80, 24)


def _means(color: Array, label: Array, unseen: Array) -> Array:
    """A region too thin to own a pixel keeps the color that it was given."""
    label, color = label[::2, ::2].ravel(), color[::2, ::2].reshape(-1, 3)
    sums = np.column_stack([np.bincount(label, channel, len(unseen)) for channel in color.T])
    return ((sums + 1e-3 * unseen) / (np.bincount(label, minlength=len(unseen))[:, None] + 1e-3)).astype(np.float32)
