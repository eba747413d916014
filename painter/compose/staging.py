"""From a scene to a study, in the colors and marks of a stock."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import angle_of, blur, fitted, noise, resized, structure
from painter.color.oklab import VIVID
from painter.compose import drafting
from painter.compose.casting import TONES, cast, enlivened, shades
from painter.compose.harmony import Harmony
from painter.compose.manner import Manner, ramp, ruled
from painter.compose.plan import Plan
from painter.compose.scene import Scene
from painter.compose.stock import Stock
from painter.compose.study import Study
from painter.model.color_areas import SWATCH, WORKING_PIXELS, ColorAreas
from painter.model.strokes import FREE

SKETCH_PIXELS = 128 * 96
HATCH = -1.05  # the slant of a right-handed hatch
BLOTCH = 0.11  # the most that mottling changes a color
FRAY = 1.2  # pixels by which a loose hand misses an edge
PATCH, PATCH_GAIN = 3, 0.42
MARK_GAIN = 1.8  # strokes average the marks that they cover, so the study overstates them
HARMONY, INSISTENCE = 0.6, 1.0
EDGE_MIX = np.array([[1, 0.8, 0.6]], np.float32)  # one channel in which most edges show
EDGE_PULL = 0.012  # the change per pixel at which an edge turns the brush as much as the layout does


def canvas_size(aspect: float, pixels: int = WORKING_PIXELS) -> tuple[int, int]:
    height = fitted(aspect, pixels)[1]
    return int(np.ceil(height * aspect - 1e-6)), height


def stage(scene: Scene, stock: Stock, edited: bool, rng: Generator) -> Study:
    """An edited matrix is a request for other amounts, so they then outrank the scene's own leanings."""
    plan, manner = Plan.of(scene), scene.manner
    harmony = (INSISTENCE if edited else HARMONY * (1 - 0.3 * manner.flat)) * (1 - ruled(manner.hand))
    return stage_as(scene, plan, stock, _cast(scene, plan, stock.color_areas, rng), harmony, rng)


def stage_as(scene: Scene, plan: Plan, stock: Stock, chosen: Array, harmonize: float, rng: Generator) -> Study:
    """`chosen` gives each pigment its passage; `harmonize` is how far the result moves toward the stock's amounts."""
    manner = scene.manner
    pigments = enlivened(
        stock.color_areas.color[chosen], scene.roles, stock, 1 - 0.6 * manner.flat - 0.4 * ruled(manner.hand)
    )
    colors = _colors(scene, plan, shades(pigments, stock, 0.7 * (1 - manner.flat)))
    width, height = canvas_size(scene.width)
    stream, bands = _current(scene, width, height)
    mottle = 0.75 * noise(scene.rng, width, height, 70, 34) + 0.6 * noise(scene.rng, width, height, 20, 12)
    fields = np.stack([mottle, noise(scene.rng, width, height, 36, 3) * np.float32(1 - 0.8 * manner.flat), bands])
    table = plan.table.copy()
    apart = np.linalg.norm((colors[:, 0] - colors[:, 1]) * VIVID, axis=1)
    table[:, drafting.MOTTLE] *= np.minimum(BLOTCH * (1 + 1.5 * manner.swirl) / (apart + 1e-6), 1)
    form, owner, label, table = replace(plan, table=table).drawn(colors, fields)

    stray = np.float32(manner.wobble * (0.3 + 2 * manner.hand.curl)) * noise(scene.rng, width, height, 16, 16)
    angle = drafting.directions(table, owner, stream) + stray
    pigment = plan.paints[:, 0, 0].astype(int)
    quiet = np.array([role.calm > 0 for role in scene.roles])[pigment]
    if manner.planes:
        patch = noise(np.random.default_rng(len(table)), width, height, 30, 26)
        hatched = patch < 2.6 * manner.planes - 2 - np.float32(1.3) * quiet[owner]
        angle = np.where(hatched, HATCH + 0.3 * np.round(1.5 * mottle) + stray, angle)
    angle = _along_edges(angle, form, EDGE_PULL * (1 - 0.95 * manner.flat))
    form = _frayed(form, manner, scene.rng)
    if scene.focus and not manner.is_print:
        form[..., 0] += _lighting(scene, width, height) * np.float32(stock.atoms[:, 0].std())
    passage = chosen[pigment].astype(np.int16)
    haze = plan.paints[:, :, 2].mean(1).clip(0, 1)
    brush = np.array([part.size for part in scene.parts])
    gain = ((1 - 0.6 * haze) * np.minimum(brush + 0.15, 1) ** 2).astype(np.float32)
    # A busy passage that lands on a calm part, such as the sky, is brushed more quietly than it was.
    pure = np.array([role.pure for role in scene.roles])[pigment]
    allowed = np.select([pure, quiet], [0.45, 0.5 + 0.7 * manner.swirl], 1.15 - 0.35 * manner.planes)
    gain *= np.minimum(allowed * manner.hand.texture / (stock.color_areas.texture[passage] + 1e-4), 1)
    color = marked(form, angle, passage[owner], gain[owner], stock.color_areas, manner, rng)
    harmony = Harmony.between(color, stock.atoms, harmonize)
    color = harmony(color, np.select([pure, quiet], [0.25, max(harmonize, 0.55)], 1).astype(np.float32)[owner])

    calm = np.clip(((manner.hand.texture + 1e-3) / (stock.color_areas.texture[passage] + 1e-3)) ** 0.35, 0.85, 1.5)
    size = brush * calm
    region = table[:, drafting.REGION].astype(int)
    washes = np.zeros((region.max() + 1, 3), np.float32)
    washes[region[region != FREE]] = harmony(colors[region != FREE].mean(1)[None])[0]
    return Study(color, form, angle, size.astype(np.float32)[owner], label, plan.regions, _means(color, label, washes))


def marked(
    form: Array, angle: Array, passage: Array, gain: Array, passages: ColorAreas, manner: Manner, rng: Generator
) -> Array:
    cells = (form.shape[0] // drafting.CELL + 2, form.shape[1] // drafting.CELL + 2)
    offsets = np.dstack([*rng.uniform(0.3 * SWATCH, 0.7 * SWATCH, (2, *cells)), rng.choice([-1, 1], cells)])
    gain = gain * np.float32(MARK_GAIN * manner.marks)
    offsets = offsets.astype(np.float32)
    # Marks gather into patches, so the same swatches are laid again, enlarged.
    small = [
        np.ascontiguousarray(field[1::PATCH, 1::PATCH])
        for field in (angle, passage, gain * np.float32(PATCH_GAIN * (1 + 0.35 * manner.planes)))
    ]
    patches = drafting.mark(np.zeros((*small[0].shape, 3), np.float32), *small, passages.swatch, offsets[::-1].copy())
    return drafting.mark(form + resized(patches, *form.shape[1::-1]), angle, passage, gain, passages.swatch, offsets)


def _along_edges(angle: Array, form: Array, steep: float) -> Array:
    """The brush keeps its direction in the open, and follows an edge when it is near one."""
    edges = structure(cv2.transform(form, EDGE_MIX), 1.6)
    pull = np.float32(steep**2)
    edges[..., 0] += pull * np.cos(2 * angle)
    edges[..., 1] += pull * np.sin(2 * angle)
    return angle_of(edges)


def _lighting(scene: Scene, width: int, height: int) -> Array:
    """A pool of light at the focus, and shade toward the foot of the picture, in deviations of lightness."""
    y, x = np.mgrid[0:1:24j, 0 : scene.width : 32j]
    across, down = scene.focus or (0, 0)
    pool = np.exp(-np.square((x - across) / (0.45 * scene.width)) - np.square((y - down) / 0.3))
    light = 0.5 * pool - 0.55 * y**4 * (0.4 + np.abs(x - across) / scene.width)
    return resized((light - light.mean()).astype(np.float32), width, height)


def _frayed(form: Array, manner: Manner, rng: Generator) -> Array:
    """Edges as a loose hand sees them: ragged, and as soft as the artist's."""
    height, width = form.shape[:2]
    loose = max(1 - 1.4 * manner.crisp, 0)
    if not loose:
        return form
    fray = np.float32(FRAY * loose * ramp(manner.hand.coherence, 0.43, 0.35))  # dabs fray; long strokes do not
    x, y = (
        place + fray * noise(rng, width, height, 4, 4)
        for place in (np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None])
    )
    frayed = cv2.remap(form, x, y, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    return blur(frayed, 0.1 + 1.5 * manner.softness * loose)


def _cast(scene: Scene, plan: Plan, passages: ColorAreas, rng: Generator) -> Array:
    # A sketch whose only color is how far each pixel has turned from its part's first paint to its second.
    turn = np.zeros((len(plan.table), 2, 3), np.float32)
    turn[:, 1] = 1
    shapes_only = plan.table.copy()
    shapes_only[:, [drafting.GLOW, drafting.MIRROR]] = 0
    form, owner, _, _ = replace(plan, table=shapes_only).drawn(
        turn, np.zeros((3, *canvas_size(scene.width, SKETCH_PIXELS)[::-1]), np.float32)
    )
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
    level = blur(level.astype(np.float32), 1.5)
    down, across = (resized(np.gradient(level, axis=axis), width, height) for axis in (0, 1))
    level = resized(level, width, height)
    bands = 0.9 * np.sin(level * np.float32(75)) + 0.7 * np.sin(level * np.float32(31))
    share = np.float32(max(scene.manner.swirl, bool(scene.eddies) * 0.7, 0.25))
    return np.arctan2(-across, down), share * bands + (1 - 0.6 * share) * noise(scene.rng, width, height, 80, 24)


def _means(color: Array, label: Array, unseen: Array) -> Array:
    """A region too thin to own a pixel keeps the color that it was given."""
    label, color = label[::2, ::2].ravel(), color[::2, ::2].reshape(-1, 3)
    sums = np.column_stack([np.bincount(label, channel, len(unseen)) for channel in color.T])
    return ((sums + 1e-3 * unseen) / (np.bincount(label, minlength=len(unseen))[:, None] + 1e-3)).astype(np.float32)
