"""Makes a scene of a sketch. Each part is filled with the artist's material, lit, and set before those behind it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import blur, canvas_size, length, noise, resized
from painter.brush.style import BrushStyle
from painter.color.oklab import to_lab, to_rgb
from painter.model.scene import Fill, Scene, Thing, new_shapes
from painter.model.sketch import Sketch
from painter.scenes.own.quilted.layers import Layer, thing_of
from painter.scenes.photo import in_one_ink
from painter.scenes.request import SceneRequest
from painter.scenes.sketch.material import AIRY, Lender, mottled, nearest_areas, quilted
from painter.scenes.sketch.modeling import modeled
from painter.scenes.sketch.parts import SCENERY, SketchPart, parts_of

MOST_LENDERS = 6
LUCK = 1.1  # by which a seed favors one sample over another, in typical seams
SURROUND = 24  # pixels around a blob in which its new edge may lie
SHADE = np.array([0.115, 0.0, 0.017], np.float32)  # light is warm, and shade is cool
FAITHFUL = 0.2  # how far material goes toward the color that was drawn; more where the artist has nothing like it
EVENED = 0.6  # of the material's own broad patches of color, which would hide the sketch's shapes
QUIET = {
    "sun": 0.35,
    "sky": 0.8,
    "water": 0.8,
    "cloud": 0.7,
    "house": 0.6,
    "roof": 0.6,
    "window": 0.4,
    "boat": 0.6,
}  # how much of their material's contrast these keep
GROUNDED = ("tree", "bush", "trunk", "house", "rock")
MELTING = {"cloud": 13.0, "field": 6.0, "water": 4.0, "sun": 3.0, "hills": 3.0}  # pixels
DISTINCT = 0.15  # the least gap in color between a thing and what it is seen against
SKY_LIGHT = 0.13
HAZE = {"mountain": 0.3, "hills": 0.16}


@dataclass(frozen=True, eq=False)
class Surroundings:
    """What all the parts of one sketch share."""

    request: SceneRequest
    lenders: list[Lender]
    luck: Array
    side: float  # -1 if the light comes from the left, and else 1
    horizon: int  # a row
    sun: tuple[float, float] | None  # in pixels
    light: Array  # the tint of this seed's hour, in OKLab


def scene_of_sketch(sketch: Sketch, request: SceneRequest) -> Scene:
    width, height = canvas_size(request.aspect)
    parts, seeds = parts_of(sketch, request.aspect), request.thing_seeds()
    around, canvas = _surroundings(parts, request, height), np.zeros((height, width, 3), np.float32)
    layers: list[Layer] = []
    swatches = []
    for place, part in enumerate(parts):
        if not part.carried:
            name, seed = seeds.next("tree" if part.kind == "trunk" else part.kind)
            layers.append(Layer(name, seed, np.zeros(canvas.shape, np.uint8), np.zeros((height, width), np.uint8)))
        swatch = _paint(part, layers[-1], around, canvas, np.random.default_rng([seed, place]))
        swatches += [swatch] * (not part.carried)
    things = []
    for place, (part, layer) in enumerate(zip((part for part in parts if not part.carried), layers, strict=True)):
        if thing := thing_of(layer, 1 - place / len(parts)):
            things.append(_finished(thing, part, place, around))
    return Scene(request.aspect, request.seed, tuple(things), own_colors=0.5)


def _surroundings(parts: list[SketchPart], request: SceneRequest, height: int) -> Surroundings:
    artist, rng, scale = request.artist, request.color_rng(), height / len(parts[0].mask)
    places = rng.permutation(np.array(artist.lenders, int)).tolist()
    lent = [forms for place in places if (forms := artist.samples[place].forms) and forms.art is None]
    lenders = [Lender.of(forms, 0, bool(rng.integers(2))) for forms in lent[:MOST_LENDERS]]
    suns = [np.add(part.box[:2], np.divide(part.box[2:], 2)) * scale for part in parts if part.kind == "sun"]
    side = np.sign(suns[0][0] - request.aspect * height / 2 + 1e-3) if suns else request.seed % 2 * 2 - 1
    land = np.any([part.mask for part in parts if part.kind in SCENERY[1:]] or [~parts[0].mask], axis=0)
    horizon = max(int((1 - land.mean()) * height), 1)
    light = (np.array([0.02, 0.005, 0.01]) * rng.uniform(-1, 1, 3)).astype(np.float32)
    luck = rng.uniform(0, LUCK, len(lenders))
    return Surroundings(request, lenders, luck, float(side), horizon, tuple(suns[0]) if suns else None, light)


def _paint(part: SketchPart, layer: Layer, around: Surroundings, canvas: Array, rng: Generator) -> int:
    """Paints the part on its thing's layer and on the canvas, and gives the place of its color area."""
    (height, width), request = canvas.shape[:2], around.request
    rough = resized(part.mask.astype(np.float32), width, height)
    left, top, wide, tall = cv2.boundingRect((rough > 0).view(np.uint8))
    level = (top + tall / 2) / height * (around.horizon / height if part.kind == "sky" else 1)
    left, top = max(left - SURROUND, 0), max(top - SURROUND, 0)
    box = np.s_[top : top + tall + 2 * SURROUND, left : left + wide + 2 * SURROUND]
    form = modeled(part.kind, rough[box], around.side, rng)
    size, aim, areas = (
        form.mask.shape[::-1],
        _as_paint(part.color, part.kind in SCENERY, request),
        request.supply.color_areas,
    )
    suited = nearest_areas(areas, part.kind, aim, level)
    if around.lenders:
        levels = (top + np.arange(size[1])) / height
        levels = levels * 0.3 * height / around.horizon if part.kind == "sky" else levels
        colors = quilted(around.lenders, around.luck, part.kind, aim, levels, size[0], rng)
    else:
        colors = mottled(areas.color[suited[:4]], part.kind, (size[0], size[1]), request.style.flat, rng)
    colors = _tinted(colors, part, aim) + around.light * (1, *[not in_one_ink(request.artist)] * 2)
    colors += form.light[..., None] * SHADE * (1, *[not in_one_ink(request.artist)] * 2)
    colors = _in_its_place(colors.astype(np.float32), part.kind, form.mask, (left, top), around, canvas, rng)
    colors = colors if part.kind == "sky" else _set_off(colors, form.mask, canvas[box], part.kind in AIRY)
    if form.gaps is not None:
        colors += form.gaps[..., None] * (canvas[box] - colors)
    colors = _edged(colors, part.kind, form.mask, canvas[box], request.style, rng)
    canvas[box][form.mask] = colors[form.mask]
    layer.picture[box] = np.where((form.mask | (layer.mask[box] == 0))[..., None], to_rgb(colors), layer.picture[box])
    layer.mask[box] |= np.uint8(255) * form.mask
    return int(suited[0])


def _set_off(colors: Array, mask: Array, behind: Array, lighter: bool) -> Array:
    """A thing that would be lost against what lies behind it is made darker, or lighter."""
    rim = mask & (cv2.erode(mask.view(np.uint8), np.ones((15, 15), np.uint8)) == 0)
    gap = (colors[rim] - behind[rim]).mean(0) if rim.any() else np.ones(3)
    lacking = max(DISTINCT - float(np.linalg.norm(gap)), 0)
    colors[..., 0] += lacking if lighter or gap[0] > 0.03 else -lacking
    return colors


def _edged(colors: Array, kind: str, mask: Array, behind: Array, style: BrushStyle, rng: Generator) -> Array:
    """A hand that draws contours draws them here. A soft one lets its edges melt into what lies behind."""
    if kind in ("sky", "flowers"):
        return colors
    depth, size = cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 3), mask.shape[::-1]
    broken = noise(rng, size[0], size[1], 22, 16)
    melting = (1 - 0.8 * style.flat) * MELTING.get(kind, 1.5) * (1 + 0.6 * broken).clip(0.1)
    colors += (1 - depth / (1 + melting)).clip(0, 0.85)[..., None] * (behind - colors)
    if kind not in AIRY:
        line = (2.6 - depth).clip(0, 1) * (style.flat * 2 + (1 - style.flat) * (0.5 * broken - 0.3)).clip(0, 1)
        colors *= 1 - (line * min(2 * style.flat, 1))[..., None] * np.array([0.45, 0.3, 0.3], np.float32)
    return colors


def _as_paint(color: Array, scenery: bool, request: SceneRequest) -> Array:
    """Sketches are drawn in loud colors, so each is brought within the artist's range."""
    palette = request.artist.learned_palette.lab
    light = np.clip(color[0], palette[:, 0].min() + 0.05, palette[:, 0].max() + 0.04)
    if in_one_ink(request.artist):
        return np.array([light, *palette[np.abs(palette[:, 0] - light).argmin(), 1:]], np.float32)
    most, chroma = max(1.25 * float(np.hypot(*palette[:, 1:].T).max()), 0.11), float(np.hypot(*color[1:]))
    most *= 1 if scenery else 1.6  # a small thing can be an accent
    return np.array([light, *color[1:] * most / np.hypot(most, chroma)], np.float32)


def _tinted(colors: Array, part: SketchPart, aim: Array) -> Array:
    mean = colors.mean((0, 1))
    gap = float(np.linalg.norm((aim - mean) * (0.6, 2, 2)))
    pull = min(FAITHFUL + 2 * gap + 0.35 * (part.kind not in SCENERY), 0.9) if part.drawn else 0.45
    marks = colors - mean - EVENED * (0.5 if part.kind in SCENERY else 1) * (blur(colors, 26.0) - mean)
    if part.kind in ("water", "sky"):  # nothing that the material shows may stand out, or it would seem afloat
        marks /= np.sqrt(1 + np.square(length(blur(marks, 2.5)) / (0.05 if part.kind == "water" else 0.11)))[..., None]
        marks[..., 0] = marks[..., 0].clip(-0.06, None)
    # Hues that suited the material's own color would clash with a very different one.
    marks[..., 1:] *= max(1 - 2 * gap, 0.5)
    return mean + pull * (aim - mean) + QUIET.get(part.kind, 1.0) * marks


def _in_its_place(
    colors: Array, kind: str, mask: Array, corner: tuple[int, int], around: Surroundings, canvas: Array, rng: Generator
) -> Array:
    """The sky pales toward the horizon and the sun, the distance takes its color, and water mirrors what is above."""
    (left, top), (tall, wide), height = corner, mask.shape, len(canvas)
    y, x = np.indices(mask.shape, np.float32) + np.array([top, left], np.float32)[:, None, None]
    hued = np.array([1, *[not in_one_ink(around.request.artist)] * 2], np.float32)
    if kind not in AIRY:  # all that is under one sky is in its light
        air = canvas[: max(around.horizon // 4, 1)].mean((0, 1))
        colors[..., 0] *= min(0.66 + 0.5 * air[0], 1)
        colors[..., 1:] += SKY_LIGHT * (air[1:] - colors[..., 1:].mean((0, 1)))
    if kind == "sky":
        colors += (np.minimum(y / around.horizon, 1.1) - 0.5)[..., None] * hued * (0.11, 0.008, 0.032)
        if around.sun:
            glow = 1 / (1 + (np.square(x - around.sun[0]) + np.square(y - around.sun[1])) / (0.17 * height) ** 2)
            colors += glow[..., None] * hued * (0.06, 0.008, 0.04)
    elif kind in HAZE:
        air = canvas[: around.horizon].mean((0, 1))
        colors += HAZE[kind] * (0.3 + np.linspace(0, 1, tall, dtype=np.float32))[:, None, None] * (air - colors)
    elif kind == "water":
        shore = top + float(np.quantile(mask.argmax(0)[mask.any(0)], 0.3)) if mask.any() else top
        below = (y - shore).clip(0)
        ripple = noise(rng, wide, tall, 40, 2.5) * (2 + 0.06 * below)
        mirrored = cv2.remap(
            canvas, x + ripple, shore - 4 - below + ripple, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
        mirrored = cv2.blur(mirrored, (7, 5))
        colors += 0.4 * (mirrored - mirrored.mean((0, 1))) + 0.12 * (mirrored.mean((0, 1)) - colors.mean((0, 1)))
        if around.sun:
            path = (1 - np.abs(x + 2.5 * ripple - around.sun[0]) / (0.04 * height + 0.2 * below)).clip(0)
            colors += (path * (ripple > 0))[..., None] * hued * (0.16, 0.02, 0.09)
    return colors


def _finished(thing: Thing, part: SketchPart, swatch: int, around: Surroundings) -> Thing:
    """With the artist's marks, and a shadow at its foot."""
    shapes = thing.shapes.copy()
    left, top, wide, tall = np.divide(part.box, len(part.mask)).tolist()
    if part.kind not in (*GROUNDED, "boat") or (top + tall) * canvas_size(around.request.aspect)[1] < around.horizon:
        return replace(thing, table=shapes)
    dark = to_lab(np.array(thing.color, np.uint8)) * (0.6, 0.3, 0.3)
    reach = max(0.65 * wide, 0.4 * tall)
    foot = {"x": left + wide / 2 - 0.45 * around.side * reach, "y": top + tall, "dx": reach, "dy": 0.012 + 0.13 * reach}
    shadow = new_shapes(1, polygons=0, fill=Fill.RADIAL, start=dark, end=dark, glow=0.6, mottle=0.3, **foot)
    return replace(thing, table=np.concatenate([shadow, shapes]))
